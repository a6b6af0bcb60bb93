"""Finds which format a board is in, and reads it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell, check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.mines.board import (
    KIND_NAMED,
    WON,
    Board,
    Kind,
    from_symbols,
    guess_kind,
    with_total,
)
from gridwise.mines.field import FLAG, HIDDEN, MINE, Field
from gridwise.mines.formats.mbf import is_mbf, parse_mbf
from gridwise.mines.formats.meanings import SYMBOLS, guess
from gridwise.mines.formats.replays import is_replay
from gridwise.mines.formats.tatham import is_game_id, parse_game_id
from gridwise.mines.screenshots import NO_SIZE, Size, is_picture, read_screenshot
from gridwise.reading.grids import GRID_FORMATS, binary_kind, clean_codes, read_text_with, read_with
from gridwise.reading.source import Document, Source, SymbolsGiven
from gridwise.reading.table import Table, translate

BOARD_FORMATS = ("counts", "letters", "stars", "mine", "mbf", "id", *GRID_FORMATS)
_LETTERS = Option("format", "letters")
_HEADER = r'(?i)[\s"]*+(\d{1,9}) ?[x×] ?(\d{1,9}) ?[x×] ?(\d{1,18})[\s,;"]*+'


def read_board(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
    mines: int | None = None,
    rows: int | None = None,
    cols: int | None = None,
    cut: str | None = None,
) -> Board:
    """Read a board in any format, from a game ID or whatever `gridwise.read_grid` takes.

    `format` is one of counts, letters, stars, mine, mbf and id, or a format of `read_grid`. The
    roles of `symbols` are hidden, mine, empty (or safe), flag, and the numbers 0 to 8.

    A screenshot or a replay is read too. `mines` is the total of mines, which overrules a header.
    `rows` and `cols` are the size of a board that runs off a screenshot. Where the picture does not
    show which sides are cut off, `cut` names them, such as "bottom" or "top,left".
    """
    size = Size(rows, cols, cut)
    if isinstance(source, str) and is_game_id(source):
        source += "\n"
    document = Document.open(source, "", format, encoding, sheet, symbols, column, case)
    with document.naming_errors():
        board, _ = board_with_extras(document, size)
    document.warn()
    return board if mines is None else with_total(board, check_int(mines, "mines"))


def board_with_extras(document: Document, size: Size = NO_SIZE) -> tuple[Board, Mapping[str, Any]]:
    """The board, and the other values of a JSON object or a pasted problem."""
    board, extras = _read(document, size)
    size.check_is(board.view.shape)
    return board, extras


def _read(document: Document, size: Size) -> tuple[Board, Mapping[str, Any]]:
    document.check_format(BOARD_FORMATS)
    format = document.format
    if format == "mbf" or (format is None and (document.suffix == ".mbf" or is_mbf(document.data))):
        return Board.of(parse_mbf(document.data)), {}
    if format is None and is_picture(document.data):
        return _screenshot(document, size), {}
    is_saved_game = re.search(rb'"format": *"gridwise-game"', document.data[:200])
    if is_saved_game or (format is None and is_replay(document.data, document.name)):
        from gridwise.mines.formats.games import recording_in

        return Board.of(recording_in(document).game), {}
    kind = KIND_NAMED.get(format)
    if kind or format == "id":
        document.format = None  # These name the symbols, which may still be laid out in any way.

    def finish(table: Table, document: Document) -> tuple[Board, Mapping[str, Any]]:
        return _board(SYMBOLS.applied(table, document), kind, document), table.extras

    if (container := binary_kind(document)) == "npy":
        return finish(_array_table(document.data), document)
    if container or document.column:
        return read_with(document, SYMBOLS, finish)
    if format != "id" and (codes := clean_codes(document, SYMBOLS)) is not None:
        return finish(Table(codes), document)
    text = _text(document)
    if format == "id" or (format is None and is_game_id(text)):
        several = text.split() if all(map(is_game_id, text.split(maxsplit=2)[:2])) else []
        return Board.of(parse_game_id((several or [text])[document.choose(len(several) or 1)])), {}
    if re.fullmatch(_HEADER, text):
        raise GridError("the position is cut off: no row follows its size")
    if text.startswith(WON):
        kind, text = kind or "letters", text.removeprefix(WON).lstrip(",;")
    return read_text_with(text, document, SYMBOLS, finish)


def pasted_cell(value: Any, name: str) -> Cell:
    """A [row, col] pair out of a literal, where numbers are still strings."""
    if not isinstance(value, list) or len(value) != 2:
        raise GridError(f"{name} must be [row, col], not {quote(value)}")
    return _whole(value[0], f"the row of {name}"), _whole(value[1], f"the column of {name}")


def _screenshot(document: Document, size: Size) -> Board:
    view, exploded, unseen = read_screenshot(document.data, size)
    if unseen:
        document.tell(f"the {unseen:,} cells off the picture are unknown, and are shown as hidden")
    return Board(view, None, None, exploded)


def _whole(value: Any, name: str) -> int:
    if not isinstance(value, str) or not re.fullmatch(r"-?[0-9]{1,4000}(\.0)?", value):
        raise GridError(f"{name} must be a whole number, not {quote(value)}")
    return int(value.removesuffix(".0"))


def _text(document: Document) -> str:
    from gridwise.reading.decoding import read_text

    head = document.data[:4]
    try:
        return read_text(document)
    except GridError as error:
        if len(head) == 4 and all(head[:2]) and head[2] < 8 and head[0] < 0xFE:
            advice = ", or for a damaged .mbf file give ", Option("format", "mbf")
            raise GridError(Message(error.message, *advice)) from None
        raise


def _array_table(data: bytes) -> Table:
    """Besides symbols: a mask, the cells of a Field, or a view."""
    from gridwise.reading.arrays import array_table, load_array

    array = load_array(data)
    if array.ndim == 2 and array.size and array.dtype.kind in "biu":
        if array.dtype == bool:
            return Table(translate(array != 0, b"\0\1", b".*"))
        if FLAG <= array.min() <= array.max() <= MINE:
            numbers = bytes([FLAG % 256, HIDDEN % 256, *range(MINE + 1)])
            return Table(translate(array.astype(np.int8), numbers, b"FH012345678M"))
    return array_table(array)


def _board(table: Table, kind: Kind | None, document: Document) -> Board:
    """The board in our own symbols if it can be, or else under a meaning that fits."""
    kind = kind or KIND_NAMED.get(str(table.extras.get("symbols")))
    try:
        return _spelled(table, kind, document)
    except GridError:
        quiet = replace(document, notices=[])
        build = partial(_spelled, kind=kind, document=quiet)
        if "version" not in table.extras and (board := guess(table, document, build)):
            return board
        raise


def _spelled(table: Table, kind: Kind | None, document: Document) -> Board:
    codes, extras = SYMBOLS.codes(table), table.extras
    if not codes.size:
        raise GridError("the board has no cells")
    held = {*Table(codes).symbols()}
    total = _whole(extras["mines"], "mines") if isinstance(extras.get("mines"), str) else None
    listed = extras["flags"] if isinstance(extras.get("flags"), list) else []
    flags = [pasted_cell(flag, "a flag") for flag in listed]
    if header := re.fullmatch(_HEADER, str(extras.get("counts"))):
        cols, rows, total = map(int, header.groups())
        if codes.shape != (rows, cols):
            raise GridError(f"the position has another size than {cols} columns and {rows} rows")
        kind = kind or (None if held & {*"M*"} and not held & {*"HF?"} else "mine")
    names = {}
    if "M" in held and held & {*"HF?"} and (header or document.symbols):
        # JSMinesweeper plays such a file if it marks every mine, and otherwise takes M for a flag.
        names = {"M": "F"}
        marked = np.count_nonzero(translate(codes, b"MF?", b"111"))
        if total == marked or (total is None and kind == "letters"):
            flags = [(row, col) for row, col in np.argwhere(codes == ord("F")).tolist()]
            names, kind = dict(zip("HF?0.", "EMXBB", strict=True)), "letters"
        elif total is None:
            note = "read the mines as flags, since more may be hidden; if there are no more, give "
            document.tell(Message(note, _LETTERS))
    elif kind is None and "?" in held and "H" not in held:
        names = {"?": "H"}  # Only the .mine format shows a mine so.
    elif kind is None and held == {"M", "X"} and np.count_nonzero(codes == ord("X")) > 1:
        names = {"X": "."}
        document.tell(Message("read 'X' as safe; for opened mines, give ", _LETTERS))
    codes = np.asarray(Table(codes).renamed(names).cells)
    kind = kind or guess_kind(codes) or ("letters" if extras.keys() & {"click", "state"} else None)
    start = None if extras.get("start") is None else pasted_cell(extras["start"], "start")
    board = from_symbols(codes, kind or "counts", start)
    if kind is None:
        note = "read as a counts board, with nothing opened; if its numbers are opened cells, give "
        document.tell(Message(note, _LETTERS))
    if board.field is not None:
        board.field = _with_origin(board.field, extras)
    elif len(stated := re.findall("[0-9]{1,18}", str(extras.get("counts")))) == 3:
        total = int(stated[2])  # A judge's line: rows, columns and mines
    for flag in flags:
        cell = check_cell(flag, codes.shape, "the flag")
        if board.view[cell] >= 0:
            raise GridError(f"the flag at {cell} is on an opened cell")
        board.view[cell] = FLAG
    return board if total is None else with_total(board, total)


def _with_origin(field: Field, extras: Mapping[str, Any]) -> Field:
    """How the field was made, which only gridwise's own JSON says."""
    if "version" not in extras:
        return field
    seed = None if extras.get("seed") is None else _whole(extras["seed"], "seed")
    no_guess = extras.get("no_guess") == "true" and field.start is not None
    return Field._trusted(field.cells, field.count, field.start, seed, no_guess)
