"""What the symbols of someone else's board mean: the one meaning that its numbers allow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from gridwise.core.errors import GridError, quote
from gridwise.formats.cells import Cells, distinct_cells, renamed
from gridwise.formats.questions import ask, when
from gridwise.formats.symbols import Symbols
from gridwise.mines.board import Board
from gridwise.mines.field import FLAG, HIDDEN, Field
from gridwise.mines.symbols import COUNTS, DIGITS, EXPLODED, LETTERS, POSITION, STARS


def _fill_spaces(lines: list[tuple[int, str]]) -> list[tuple[int, str]] | None:
    from gridwise.mines.formats.spaces import fill_spaces

    return fill_spaces(lines)


_KNOWN = bytes(dict.fromkeys(LETTERS + EXPLODED + COUNTS + STARS + POSITION)).decode()
SYMBOLS = Symbols(
    {"hidden": "H", "mine": "M", "empty": ".", "safe": ".", "flag": "F"}
    | {number: number for number in DIGITS.decode()},
    known=_KNOWN + " ",
    read_as=_KNOWN + ".",
    expected="M, E, B, X or a digit to 8; * or . for stars; H, F or ? in a position",
    spellings={str(FLAG): "F", "true": "*", "false": "."},  # a view, or a mask
    empty="0.BEbe",
    fill_spaces=_fill_spaces,
)
# The roles that people give each symbol. Any other stands for hidden cells.
_ROLES = {
    **{"E": "", "=": "", "0": ".", "B": "M.", "": ".H", "#": "HM", "P": "F", str(HIDDEN): "HM"},
    **dict.fromkeys("M💣💥☀☼✹✸¤", "M"),
    **dict.fromkeys("F!🚩⚑⚐⛳🏴", "F"),
    **dict.fromkeys("*X@9", "MHF"),
    **dict.fromkeys(".·O-_⬛", ".H"),
}
_NAMES = {
    "H": ("hidden", "a hidden cell"),
    "M": ("mine", "a mine"),
    ".": ("empty", "an empty cell"),
    "F": ("flag", "a flag"),
}
_MINES_IF_THEY_FIT = {*"*X@9B"}
_SAFE_BESIDE_MINES = {*".·O0-_⬜", ""}


def with_meaning(cells: Cells, build: Callable[[Cells], Board]) -> Board | None:
    """The board under the one meaning that fits; None if none does. If several do, it asks."""
    held = {cell: SYMBOLS.plain(cell).upper() for cell in distinct_cells(cells)}
    fitting: list[tuple[dict[str, str], Board]] = []
    for meaning in _meanings(list(dict.fromkeys(held.values()))):
        names = {cell: meaning[key] for cell, key in held.items() if key in meaning}
        empty = "." if "M" in meaning.values() else "0"
        with suppress(GridError):
            board = build(renamed(cells, {old: names[old].replace(".", empty) for old in names}))
            if board.field is not None or _is_possible(board, meaning):
                fitting.append((names, board))
    for names, board in fitting if {*held.values()} & {*"12345678"} else ():
        # Every number counts exactly these cells, as in no game that is still being played.
        if any(held[cell] in _MINES_IF_THEY_FIT and names[cell] == "M" for cell in names):
            return board
    for cell in fitting[0][0] if len(fitting) > 1 else ():
        if len(roles := dict.fromkeys(names[cell] for names, _ in fitting)) > 1:
            choices = [
                when(f"it is {_NAMES[r][1]}", symbols=f"{_NAMES[r][0]}={cell}") for r in roles
            ]
            raise ask(f"{quote(cell)} may mean two things", *choices)
    return fitting[0][1] if fitting else None


def _is_possible(position: Board, meaning: dict[str, str]) -> bool:
    view, shown = position.view, position.view > 0
    around = Field.from_mask(view < 0).cells.view("i1")
    if "*" in meaning and 3 * (view != around)[shown].sum() <= shown.sum():
        return False  # Stars that nearly all the numbers take for mines are counts with a mistake.
    if (Field.from_mask(view == FLAG).cells.view("i1") > view)[shown].any():
        return False
    is_zero_guessed = any(role == "." and symbol != "0" for symbol, role in meaning.items())
    return not (view > around).any() and not (is_zero_guessed and around[view == 0].any())


def _meanings(held: list[str]) -> Iterator[dict[str, str]]:
    """Each way to give the symbols different roles, as a layout's or as a position's."""
    others = [symbol for symbol in held if symbol not in [*"12345678"]]
    if "1" in held and {*held} <= {"0", "1"}:
        yield {"0": ".", "1": "M"}
    elif len(others) == len(held) == 2:  # With no numbers, they can only be mines and safe cells.
        for mine, safe in (held, held[::-1]):
            is_mine = _ROLES.get(mine) == "M" or mine == "*" or safe in _SAFE_BESIDE_MINES
            is_safe = _ROLES.get(safe) == "M" or safe == "*" or mine in _SAFE_BESIDE_MINES
            if (is_mine or not is_safe) and len(mine + safe) <= 2 and not {*held} & {*"EHF?="}:
                yield {mine: "M", safe: "."}
    elif len(others) <= 4 and all(len(symbol) < 2 or symbol in _ROLES for symbol in others):
        for roles in product(*(_ROLES.get(symbol, "H") for symbol in others)):
            # A position has hidden cells, perhaps with flags; a layout has neither.
            is_whole = "H" in roles or "F" not in roles
            if len(set(roles)) == len(roles) and is_whole and not {"M", "H"} <= {*roles}:
                yield dict(zip(others, roles, strict=True))
