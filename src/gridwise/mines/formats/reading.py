"""Finds which format a board is in, and reads it."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import Codes
from gridwise.mines.field import FLAG, HIDDEN, MINE, Field
from gridwise.mines.formats.board import (
    KIND_NAMED,
    SYMBOLS,
    WON,
    Board,
    Kind,
    from_symbols,
    guess_kind,
    with_total,
)
from gridwise.mines.formats.mbf import is_mbf, parse_mbf
from gridwise.mines.formats.tatham import is_game_id, parse_game_id
from gridwise.reading.grids import (
    GRID_FORMATS,
    binary_kind,
    clean_codes,
    read_table,
    text_table,
)
from gridwise.reading.source import Document, Source
from gridwise.reading.table import Table, translate

BOARD_FORMATS = ("counts", "letters", "stars", "mine", "mbf", "id", *GRID_FORMATS)
_POSITION_HEADER = r"(?im)^[ \"]*+(\d{1,9}) ?[x×] ?(\d{1,9}) ?[x×] ?(\d{1,18})[ \t,;\"]*+$"


def read_board(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Board:
    """Read a board in any format, from a game ID or whatever `gridwise.read_grid` takes.

    `format` is one of counts, letters, stars, mine, mbf and id, or a format of `read_grid`.
    """
    if isinstance(source, str) and is_game_id(source):
        source += "\n"
    document = Document.open(source, format=format, encoding=encoding, sheet=sheet)
    with document.naming_errors():
        board, _ = board_with_extras(document)
    document.warn()
    return board


def board_with_extras(document: Document) -> tuple[Board, Mapping[str, Any]]:
    """The board, and the other values of a JSON object or a pasted problem."""
    document.check_format(BOARD_FORMATS)
    format = document.format
    if format == "mbf" or (format is None and (document.suffix == ".mbf" or is_mbf(document.data))):
        return Board.of(parse_mbf(document.data)), {}
    kind = KIND_NAMED.get(format)
    if kind or format == "id":
        document.format = None  # These name the symbols, which may still be laid out in any way.
    container = binary_kind(document)
    has_size = re.search(rb"\d[xX]\d", document.data[:30])
    may_be_plain = format != "id" and not has_size
    if container == "npy":
        table = _array_table(document.data)
    elif container:
        table = read_table(document, SYMBOLS)
    elif may_be_plain and (codes := clean_codes(document, SYMBOLS)) is not None:
        table = Table(codes)
    else:
        text = _text(document)
        if format == "id" or (format is None and is_game_id(text)):
            return Board.of(parse_game_id(text)), {}
        if kind in (None, "mine") and (header := re.search(_POSITION_HEADER, text[:2000])):
            return _position(text, header, document), {}
        if text.startswith(WON):
            kind, text = kind or "letters", text.removeprefix(WON).lstrip(",;")
        table = _text_table(text, document)
    return _board(table, kind, document), table.extras


def pasted_cell(value: Any, name: str) -> Cell:
    """A [row, col] pair out of a literal, where numbers are still strings."""
    if not isinstance(value, list) or len(value) != 2:
        raise GridError(f"{name} must be [row, col], not {quote(value)}")
    return _whole(value[0], f"the row of {name}"), _whole(value[1], f"the column of {name}")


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


def _text_table(text: str, document: Document) -> Table:
    if document.format is None and " " in text:
        from gridwise.mines.formats.spaces import spaced_table

        # Contest problems end their input with the size 0 0.
        if re.fullmatch(r"\s*+\d++ ++\d++[*. \n]++0 0\s*+", text) and "." in text:
            text = text.rstrip().removesuffix("0 0")
        if table := spaced_table(text, document):
            return table
    return text_table(text, document, SYMBOLS)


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


def _position(text: str, header: re.Match[str], document: Document) -> Board:
    cols, rows, count = map(int, header.groups())
    before = text[: header.start()]
    if before.strip():
        document.tell(f"skipped the title {quote(before.strip())}")
    body = "\n" * before.count("\n") + text[header.end() :]
    stated = f"its first line says {cols} columns and {rows} rows"
    if not body.strip():
        raise GridError(f"the position is cut off: {stated}, and no row follows")
    codes = _codes(text_table(body, document, SYMBOLS))
    if codes.shape != (rows, cols):
        fault = "is cut off" if codes.size < rows * cols else "has another size"
        raise GridError(
            f"the position {fault}: {stated}, but there are {codes.shape[1]} and {len(codes)}"
        )
    return with_total(from_symbols(codes, "mine"), count)


def _codes(table: Table) -> Codes:
    codes = SYMBOLS.codes(table)
    if not codes.size:
        raise GridError("the board has no cells")
    return codes


def _board(table: Table, kind: Kind | None, document: Document) -> Board:
    codes, extras = _codes(table), table.extras
    kind = kind or KIND_NAMED.get(str(extras.get("symbols"))) or guess_kind(codes)
    if kind is None:
        kind = "letters" if "click" in extras or "state" in extras else "counts"
        if kind == "counts":
            document.tell(
                Message(
                    "read as a counts board, with nothing opened; "
                    "if its numbers are opened cells, give ",
                    Option("format", "letters"),
                )
            )
    start = None if extras.get("start") is None else pasted_cell(extras["start"], "start")
    board = from_symbols(codes, kind, start)
    if isinstance(extras.get("mines"), str):
        board = with_total(board, _whole(extras["mines"], "mines"))
    if board.field is not None:
        board.field = _with_origin(board.field, extras)
    if isinstance(flags := extras.get("flags"), list):
        for flag in flags:
            cell = check_cell(pasted_cell(flag, "a flag"), codes.shape, "the flag")
            if board.view[cell] >= 0:
                raise GridError(f"the flag at {cell} is on an opened cell")
            board.view[cell] = FLAG
    return board


def _with_origin(field: Field, extras: Mapping[str, Any]) -> Field:
    """How the field was made, which only gridwise's own JSON says."""
    if "version" not in extras:
        return field
    seed = None if extras.get("seed") is None else _whole(extras["seed"], "seed")
    no_guess = extras.get("no_guess") == "true" and field.start is not None
    return Field._trusted(field.cells, field.count, field.start, seed, no_guess)
