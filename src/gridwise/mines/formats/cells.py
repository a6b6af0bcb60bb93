"""The board that a grid of symbols stands for, with what its file says beside the grid."""

import re

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.notices import collect_notices, notify
from gridwise.formats.cells import Cells, distinct_cells, renamed, translate
from gridwise.formats.grids.reading import Grid
from gridwise.formats.values import NO_VALUES, Values, as_cell, as_number
from gridwise.mines.board import (
    KIND_NAMED,
    Board,
    Kind,
    from_symbols,
    guess_kind,
    with_total,
)
from gridwise.mines.field import FLAG, Field
from gridwise.mines.formats.meanings import SYMBOLS, with_meaning

_LETTERS = Option("format", "letters")
_MINE_HEADER = re.compile(r"(?i)(\d{1,9}) ?[x×] ?(\d{1,9}) ?[x×] ?(\d{1,18})")


def board_of(grid: Grid, kind: Kind | None, *, has_symbols: bool) -> Board:
    """In our own symbols if it can be, or else under the one meaning that fits."""
    values = grid.values or NO_VALUES
    kind = kind or KIND_NAMED.get(str(values.get("symbols")))

    def build(cells: Cells) -> Board:
        with collect_notices():
            return _board(grid._replace(cells=cells), kind, has_symbols)

    try:
        return _board(grid, kind, has_symbols)
    except GridError as error:
        if values.get("version") is None and (board := with_meaning(grid.cells, build)):
            return board
        if "*" in distinct_cells(grid.cells) and Option("symbols", ...) in error.message.parts:
            hidden = "; if each * is a hidden cell, give ", Option("symbols", "hidden=*")
            raise GridError(Message(error.message, *hidden)) from None
        raise


def _board(grid: Grid, kind: Kind | None, has_symbols: bool) -> Board:
    codes, values = SYMBOLS.codes(grid.cells), grid.values or NO_VALUES
    header = _MINE_HEADER.fullmatch(grid.size_line)
    if not codes.size:
        raise GridError("the board has no cells")
    held, total, flags = set(distinct_cells(codes)), _total(grid, codes), _flags(values)
    if header and kind is None and (held & {*"HF?"} or not held & {*"M*"}):
        kind = "mine"
    if "M" in held and held & {*"HF?"} and (header or has_symbols):
        # JSMinesweeper plays such a file if it marks every mine, and otherwise takes M for a flag.
        marked = np.count_nonzero(translate(codes, b"MF?", b"111"))
        if total == marked or (total is None and kind == "letters"):
            flags = [(row, col) for row, col in np.argwhere(codes == ord("F")).tolist()]
            codes, kind = _renamed(codes, "HF?0.", "EMXBB"), "letters"
        else:
            codes = _renamed(codes, "M", "F")
            if total is None:
                note = "read the mines as flags, since more may be hidden; if none is, give "
                notify(Message(note, _LETTERS))
    elif kind is None and "?" in held and "H" not in held:
        codes = _renamed(codes, "?", "H")  # Only the .mine format shows a mine so.
    elif kind is None and held == {"M", "X"} and np.count_nonzero(codes == ord("X")) > 1:
        codes = _renamed(codes, "X", ".")  # A game ends when one mine is opened.
    elif has_symbols and "." in held and held & {*"HF"}:
        codes = _renamed(codes, ".", "0")
    is_played = values.get("click") is not None or values.get("state") is not None
    kind = kind or guess_kind(codes) or ("letters" if is_played else "counts")
    board = from_symbols(codes, kind, values.cell("start"))
    if board.field is not None and values.get("version") is not None:
        board.field = _with_origin(board.field, values)
    for flag in flags:
        cell = check_cell(flag, codes.shape, "the flag")
        if board.view[cell] >= 0:
            raise GridError(f"the flag at {cell} is on an opened cell")
        board.view[cell] = FLAG
    if board.field is not None and not header and values.get("mines") is None:
        return board  # A layout shows its total, so a third number above it may be anything.
    return board if total is None else with_total(board, total)


def _total(grid: Grid, codes: Codes) -> int | None:
    """From `WxHxM`, a judge's `rows cols mines`, or a literal's "mines"."""
    if header := _MINE_HEADER.fullmatch(grid.size_line):
        cols, rows, total = map(int, header.groups())
        if codes.shape != (rows, cols):
            raise GridError(f"the position has another size than {cols} columns and {rows} rows")
        return total
    if len(numbers := re.findall("[0-9]+", grid.size_line)) == 3:
        return int(numbers[2]) if tuple(map(int, numbers[:2])) == codes.shape else None
    stated = grid.values.get("mines") if grid.values else None
    return as_number(stated, "mines") if isinstance(stated, str) else None


def _flags(values: Values) -> list[Cell]:
    listed = values.get("flags")
    return [as_cell(flag, "a flag") for flag in listed] if isinstance(listed, list) else []


def _renamed(codes: Codes, old: str, new: str) -> Codes:
    return np.asarray(renamed(codes, dict(zip(old, new, strict=True))))


def _with_origin(field: Field, values: Values) -> Field:
    """How the field was made, which only gridwise's own JSON says."""
    seed = None if values.get("seed") is None else as_number(values.get("seed"), "seed")
    no_guess = values.get("no_guess") == "true" and field.start is not None
    return Field._trusted(field.cells, field.count, field.start, seed, no_guess)
