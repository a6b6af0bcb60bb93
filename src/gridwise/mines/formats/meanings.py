"""Proposes what the symbols of someone else's board mean, and keeps a meaning that fits."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.mines.field import FLAG, HIDDEN, Field
from gridwise.mines.formats.board import Board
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
    fitting: dict[int, list[tuple[dict[str, str], Board]]] = {}
    for rarity, meaning in _meanings(table):
        with suppress(GridError):
            names = {old: meaning[key] for old in table.symbols() if (key := _key(old)) in meaning}
            zeros = "H" in meaning.values()
            board = build(
                table.renamed(
                    {old: "0" if zeros and new == "." else new for old, new in names.items()}
                )
            )
            if board.field is None:
                around = Field.from_mask(board.view < 0).cells.view("i1")
                shown = board.view > 0
                if (board.view > around).any():
                    continue
                if (
                    meaning.get("*", "M") != "M"
                    and 3 * (board.view != around)[shown].sum() <= shown.sum()
                ):
                    continue  # These are counts with a mistake.
                rarity += 3 * bool(around[board.view == 0].any())  # A zero opens its neighbours.
            fitting.setdefault(rarity, []).append((names, board))
    if not fitting:
        return None
    (names, board), *others = fitting[min(fitting)]
    for old, new in names.items():
        if others and others[0][0][old] != new:
            one, other = (Option("symbols", f"{_NAMES[n]}={old}") for n in (new, others[0][0][old]))
            raise GridError(Message(f"{quote(old)} may mean two things: give ", one, " or ", other))
    told = ", ".join(
        f"{quote(old)} as {_NAMES[new]}"
        for old, new in names.items()
        if _key(old) not in (new, "0")
    )
    document.tell(
        Message(
            f"read {told or 'each . as empty'}; if that is wrong, give ", Option("symbols", ...)
        )
    )
    return board


def _key(cell: str) -> str:
    return SYMBOLS.plain(cell).upper()


def _meanings(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    """Each way to give the symbols different roles, with how unusual it is."""
    held = list(dict.fromkeys(map(_key, table.symbols())))
    if "1" in held and {*held} <= {"0", "1"}:
        yield 0, {"0": ".", "1": "M"}
        return
    others = [symbol for symbol in held if symbol not in [*"12345678"]]
    if len(others) > 4 or any(len(symbol) > 1 for symbol in others):
        return
    choices = [_USUAL.get(symbol, "HM" if symbol.isalnum() else "HMF") for symbol in others]
    if len(others) == len(held) == 2:  # With no numbers, nearly anything may be the safe cell.
        choices = [
            roles + "." * (len(roles) > 1 and symbol != "*" and "." not in roles)
            for symbol, roles in zip(others, choices, strict=True)
        ]
    for roles in product(*choices):
        is_layout, is_position = "M" in roles, "H" in roles or "F" in roles
        if len(set(roles)) == len(roles) and is_layout != is_position:
            rarity = sum(map(str.index, choices, roles))
            yield (
                rarity + 9 * (is_position and len(others) == len(held) == 2),
                dict(zip(others, roles, strict=True)),
            )
