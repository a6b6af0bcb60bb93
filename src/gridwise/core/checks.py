"""Checks on arguments, made once at the edge of the library."""

import math
import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import TypeVar, cast

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_CELLS
from gridwise.core.text import joined

Choice = TypeVar("Choice", bound=str)


def argument_error(name: str, problem: str) -> GridError:
    """The error for an argument. `name` is its keyword, or else a phrase that describes it."""
    return GridError(Message(Option(name) if name.isidentifier() else name, f" {problem}"))


def check_int(value: object, name: str, *, least: int | None = 0) -> int:
    """`value` as a Python int of at least `least`; NumPy integers pass, bools and floats do not."""
    if type(value) is int:
        number = value
    else:
        try:
            if isinstance(value, bool):
                raise TypeError
            number = operator.index(value)  # type: ignore[arg-type]
        except TypeError:
            raise argument_error(name, f"must be a whole number, not {quote(value)}") from None
    if least is not None and number < least:
        raise argument_error(name, f"must be {least} or more, not {quote(number)}")
    return number


def check_choice(value: object, name: str, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if isinstance(value, str) and value == choice:
            return choice
    raise argument_error(name, f"must be {joined(choices, 'or')}, not {quote(value)}")


def check_shape(rows: object, cols: object) -> tuple[int, int]:
    """The size of a grid that is to be made in memory."""
    rows, cols = check_int(rows, "rows", least=1), check_int(cols, "cols", least=1)
    check_area(rows, cols)
    return rows, cols


def check_area(rows: int, cols: int, most: int = MAX_CELLS) -> None:
    """Refuse a grid before its memory is taken."""
    if (rows or 1) * (cols or 1) > most:  # an empty grid still costs memory along its other side
        raise GridError(f"a {quote(rows)}x{quote(cols)} grid is past the limit of {most:,} cells")


def check_pair(cell: object, name: str) -> Cell:
    """`cell` as two Python ints. This can run a caller's code, so it comes before any array."""
    try:
        if type(cell) not in (tuple, list) and isinstance(cell, str | bytes | Set | Mapping):
            raise TypeError
        row, col = cast("Iterable[object]", cell)
    except (TypeError, ValueError):
        raise argument_error(name, f"must be a (row, col) pair, not {quote(cell)}") from None
    if type(row) is int and type(col) is int:
        return row, col
    return (
        check_int(row, f"the row of {name}", least=None),
        check_int(col, f"the column of {name}", least=None),
    )


def check_cell(cell: object, shape: tuple[int, ...], name: str = "cell") -> Cell:
    """`cell` as a (row, col) pair on a grid of this shape."""
    if type(cell) is tuple and len(cell) == 2 and type(cell[0]) is type(cell[1]) is int:
        row, col = cell
    else:
        row, col = check_pair(cell, name)
    rows, cols = shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise off_grid((row, col), shape, name)
    return row, col


def off_grid(cell: Cell, shape: tuple[int, ...], name: str) -> GridError:
    (row, col), (rows, cols) = map(quote, cell), shape
    expected = f"rows are 0 to {rows - 1} and columns 0 to {cols - 1}"
    fault = f"({row}, {col}) is off the {rows}x{cols} grid"
    return argument_error(name, f"{fault}: {expected if rows and cols else 'it has no cells'}")


def check_timeout(timeout: object) -> float:
    """A time limit in seconds; infinity for None."""
    if timeout is None:
        return math.inf
    try:
        is_number = hasattr(timeout, "__float__") and not getattr(timeout, "ndim", 0)
        seconds = cast(float, timeout)
        if is_number and not isinstance(timeout, bool) and seconds >= 0:
            return float(seconds) if seconds < 1e300 else math.inf
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise argument_error("timeout", f"must be a number of seconds, 0 or more, not {quote(timeout)}")


def check_callback(callback: object, name: str = "progress") -> None:
    if callback is not None and not callable(callback):
        raise argument_error(name, f"must be a function, not {quote(callback)}")
