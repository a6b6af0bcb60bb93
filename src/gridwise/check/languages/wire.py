"""What passes between the checker and a harness, which needs no parser for it.

A request is whole numbers. A list is its length and then its items, and a string or a row of
characters is a list of their codes. A reply is a line: `MARK`, and then `[answer, nanoseconds]` as
JSON. A harness begins with a reply of its own, to say that it is ready.
"""

from typing import Any

from gridwise.core.errors import GridError, quote
from gridwise.problems.inputs import Case
from gridwise.problems.signature import Signature, Type

MARK = "@gridwise "
EMPTY_CELL = "."
"""A character cannot be empty, so this stands in."""
DEPTHS = {
    Type.INT: 0,
    Type.BOOL: 0,
    Type.STRING: 1,
    Type.CELL: 1,
    Type.STRINGS: 2,
    Type.CHAR_GRID: 2,
    Type.INT_GRID: 2,
}
"""Of lists within lists. Any other type is for Python only."""
TEXTS = Type.STRING, Type.STRINGS, Type.CHAR_GRID
"""Their numbers are the codes of characters."""


def can_carry(signature: Signature) -> bool:
    return {signature.returns, *(each.type for each in signature.parameters)} <= DEPTHS.keys()


def request(signature: Signature, case: Case) -> bytes:
    numbers: list[int] = []
    for parameter in signature.parameters:
        _add(numbers, case[parameter.name], DEPTHS[parameter.type], parameter.type in TEXTS)
    return f"{' '.join(map(str, numbers))}\n".encode()


def _add(numbers: list[int], value: Any, depth: int, is_text: bool) -> None:
    if depth == 0:
        numbers += _checked([int(value)])
        return
    numbers.append(len(value))
    if depth > 1:
        for item in value:
            _add(numbers, item, depth - 1, is_text)
    elif is_text:
        text = "".join(value)
        if len(text) != len(value):
            text = "".join(cell or EMPTY_CELL for cell in value)
        if len(text) != len(value) or not text.isascii():
            raise GridError(f"outside Python, a letter is one ASCII character: not {quote(value)}")
        numbers += text.encode()
    else:
        numbers += _checked(value)


def _checked(numbers: list[int]) -> list[int]:
    if max(map(abs, numbers), default=0) >= 2**31:
        raise GridError(f"outside Python, a number has 32 bits: not {quote(max(numbers, key=abs))}")
    return numbers
