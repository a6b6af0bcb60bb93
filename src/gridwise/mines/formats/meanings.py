"""Proposes what the symbols of someone else's board mean, and keeps a meaning that fits."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.mines.board import Board
from gridwise.mines.field import FLAG, HIDDEN, Field
from gridwise.reading.source import Document
from gridwise.reading.splitting import Texts
from gridwise.reading.symbols import Symbols
from gridwise.reading.table import Table


def _fill_spaces(lines: Texts, document: Document) -> Texts | None:
    from gridwise.mines.formats.spaces import fill_spaces

    return fill_spaces(lines, document)


_NAMES = {"H": "hidden", "M": "mine", ".": "empty", "F": "flag"}
SYMBOLS = Symbols(
    {role: cell for cell, role in _NAMES.items()} | {"safe": "."} | {n: n for n in "012345678"},
    known="MEBX012345678*. HF?",
    read_as="MEBX012345678*..HF?",
    expected="M, E, B, X or a digit to 8; * or . for stars; H, F or ? in a position",
    spellings={str(HIDDEN): "H", str(FLAG): "F", "true": "*", "false": "."},  # a view, or a mask
    fill_spaces=_fill_spaces,
)
# The roles that people give a symbol, from the most usual. Any other is first of all hidden.
_USUAL = {
    **{"E": "", "=": "", "H": "H", "?": "H", "0": ".", "B": "M.", "": ".H"},
    **dict.fromkeys("M💣💥☀☼✹✸¤", "M"),
    **dict.fromkeys("F!🚩⚑⚐⛳🏴", "F"),
    **dict.fromkeys("*X@9", "MHF"),
    **dict.fromkeys(".·O", ".HM"),
    **dict.fromkeys("-_", "H."),
    "P": "FH",
    "⬛": "HM.",
}


def guess(table: Table, document: Document, build: Callable[[Table], Board]) -> Board | None:
    """The board under the most usual meaning that its numbers allow; None if there is none."""
    held = {old: _key(old) for old in table.symbols()}
    fitting: dict[int, list[tuple[dict[str, str], Board]]] = {}
    for rarity, meaning in _meanings(list(dict.fromkeys(held.values()))):
        names = {old: meaning[key] for old, key in held.items() if key in meaning}
        empty = "." if "M" in meaning.values() else "0"
        with suppress(GridError):
            board = build(table.renamed({old: names[old].replace(".", empty) for old in names}))
            if (doubt := _doubt(board, has_stars="*" in meaning)) is not None:
                fitting.setdefault(rarity + doubt, []).append((names, board))
    if not fitting:
        return None
    (names, board), *others = fitting[min(fitting)]
    for old, new in names.items():
        if others and others[0][0][old] != new:
            one, other = (Option("symbols", f"{_NAMES[n]}={old}") for n in (new, others[0][0][old]))
            raise GridError(Message(f"{quote(old)} may mean two things: give ", one, " or ", other))
    told = [f"{quote(o)} as {_NAMES[new]}" for o, new in names.items() if held[o] not in (new, "0")]
    note = f"read {', '.join(told) or 'each . as empty'}; if that is wrong, give "
    document.tell(Message(note, Option("symbols", ...)))
    return board


def _doubt(board: Board, has_stars: bool) -> int | None:
    """How unlikely a position is; None if it cannot be. A layout's numbers are checked already."""
    if board.field is not None:
        return 0
    view, shown = board.view, board.view > 0
    around = Field.from_mask(view < 0).cells.view("i1")
    # Stars that nearly all the numbers take for mines are counts with a mistake.
    if (view > around).any() or (has_stars and 3 * (view != around)[shown].sum() <= shown.sum()):
        return None
    return 3 * bool(around[view == 0].any())  # A zero opens its neighbours.


def _key(cell: str) -> str:
    return SYMBOLS.plain(cell).upper()


def _meanings(held: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each way to give the symbols different roles, with how unusual it is."""
    if "1" in held and {*held} <= {"0", "1"}:
        yield 0, {"0": ".", "1": "M"}
        return
    others = [symbol for symbol in held if symbol not in [*"12345678"]]
    if len(others) > 4 or any(len(symbol) > 1 for symbol in others):
        return
    choices = [_USUAL.get(symbol, "HM" if symbol.isalnum() else "HMF") for symbol in others]
    if is_pair := len(others) == len(held) == 2:  # With no numbers, most symbols may be safe.
        choices = [roles + "." * (len(roles) > 1 and "." not in roles) for roles in choices]
    for roles in product(*choices):
        is_layout, is_position = "M" in roles, "H" in roles or "F" in roles
        meaning = dict(zip(others, roles, strict=True))
        if len(set(roles)) == len(roles) and is_layout != is_position and meaning.get("*") != ".":
            yield sum(map(str.index, choices, roles)) + 9 * (is_position and is_pair), meaning
