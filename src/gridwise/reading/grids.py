"""The one way in for a grid: finds the kind of file, and calls its reader."""

import codecs
import math
import re
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from gridwise.core.errors import GridError, Message, Option
from gridwise.core.grids import Codes
from gridwise.core.limits import MAX_TITLE_LENGTH
from gridwise.reading.source import Document, Source, SymbolsGiven
from gridwise.reading.symbols import LETTERS, Symbols
from gridwise.reading.table import Table, check_lines

T = TypeVar("T")
GRID_FORMATS = ("plain", "spaces", "csv", "tsv", "markdown", "json", "xlsx", "npy")
_SIGNATURES = {b"PK\x03\x04": "xlsx", b"\x93NUMPY": "npy"}
_SLASHED = r"[^/\[<]++(?:/[^/]++)++"
_EXCEL_HINT = r"\A(\s*+)sep=[,;|\t] *+(?=\n)"
_PLAIN_CELLS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.*"


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
) -> list[list[str]]:
    """Read a grid from a path, an open file, bytes, JSON, or text with a line break in it.

    The format and the encoding are detected; where they are in doubt, a GridError says which
    option to give. `sheet` is a workbook's sheet, by name or by number from 1. `symbols` says
    what a file's symbols mean, as in {"hole": "."}. `case` picks one of several grids, from 1.
    `column` is for a word list in the same file. A hole is "", and letter case is kept. What is
    skipped, such as a title, is reported as a FormatWarning.
    """
    document = Document.open(source, "", format, encoding, sheet, symbols, column, case)
    with document.naming_errors():
        table = read_table(document)
    if "output" in table.extras:
        document.tell("skipped the example's answer")
    document.warn()
    return table.rows()


def read_table(document: Document) -> Table:
    """A grid of letters, with the words or the problem that came with it."""
    return read_with(document, LETTERS, LETTERS.applied)


def read_boggle(document: Document) -> Table:
    """A Boggle board may be one string of letters, and a file may hold one on each line."""
    from gridwise.reading.cells import qu_tiles

    case, document.case = document.case, None
    data, table = document.data, read_table(document)
    count, width = len(table.cells), len(table.cells[0]) if len(table.cells) else 0
    if document.format is None and (count == 1 or (width in (16, 25, 36) and count != width)):
        document.case = case
        index = document.choose(count, "boards")
        (row,) = Table(table.cells[index : index + 1]).rows()
        for tiles in (row, qu_tiles("".join(row))):
            if (side := math.isqrt(len(tiles))) > 2 and side**2 == len(tiles):
                rows = [tiles[at : at + side] for at in range(0, len(tiles), side)]
                return Table(rows, table.extras)
        document.tell(f"read one row of {width} letters: a board as one string has 16, 25 or 36")
    elif case is not None:
        document.data, document.case, document.notices = data, case, []
        return read_table(document)
    return table


def read_with(document: Document, symbols: Symbols, finish: Callable[[Table, Document], T]) -> T:
    """What `finish` makes of the grid. It raises a GridError for one that breaks a rule."""
    document.check_format(GRID_FORMATS)
    symbols.given(document)
    if document.column is not None and symbols.known:
        raise GridError(Message(Option("column"), " is for a word list, and this is not one"))
    kind = binary_kind(document)
    if kind == "npy":
        from gridwise.reading.arrays import array_table, load_array

        document.choose(1)
        return finish(array_table(load_array(document.data)), document)
    if kind is None and (codes := clean_codes(document, symbols)) is not None:
        return finish(Table(codes), document)
    from gridwise.reading.decoding import check_cells_ahead, read_text
    from gridwise.reading.proposals import Reader

    if kind == "xlsx":
        from gridwise.reading.workbooks import read_sheets
        from gridwise.reading.writing import csv_line

        document.format, ((_, rows),) = "xlsx", read_sheets(document)
        lines = [(number, csv_line(cells).replace("\n", " ")) for number, cells in rows]
        return Reader(document, symbols, finish).read(lines)
    check_cells_ahead(document)
    return read_text_with(read_text(document), document, symbols, finish)


def read_text_with(
    text: str, document: Document, symbols: Symbols, finish: Callable[[Table, Document], T]
) -> T:
    from gridwise.reading.proposals import Reader
    from gridwise.reading.splitting import plain_separators

    if is_literal(re.split(r'\n"?Words:"?,*\n', text[:4096])[0], document):
        from gridwise.reading.pastes import literal_table

        return finish(literal_table(text, document), document)
    if document.format != "plain":
        text = re.sub(_EXCEL_HINT, r"\1", plain_separators(text))
    lines = [line for line in enumerate(text.split("\n"), 1) if line[1]]
    if document.format is None and len(lines) == 1 and re.fullmatch(_SLASHED, lines[0][1]):
        check_lines(text.count("/"))
        lines = list(enumerate(lines[0][1].split("/"), 1))
    del text
    return Reader(document, symbols, finish).read(lines)


def is_literal(text: str, document: Document) -> bool:
    if document.format is not None:
        return document.format == "json"
    if not any(bracket in text[:4096] for bracket in "[{("):
        return False
    from gridwise.reading.pastes import looks_like_literal

    return looks_like_literal(text)


def binary_kind(document: Document) -> str | None:
    """The format of a workbook or an array; None for text."""
    found = (kind for start, kind in _SIGNATURES.items() if document.data.startswith(start))
    kind = next(found, None)
    if document.format != kind and document.format in _SIGNATURES.values():
        raise GridError(f"this is not an .{document.format} file")
    if kind is not None and document.format not in (None, kind):
        raise GridError(f"this is an .{kind} file, not {document.format}")
    if document.sheet is not None and kind != "xlsx":
        raise GridError(Message(Option("sheet"), " is for an .xlsx workbook, and this is not one"))
    return kind


def clean_codes(document: Document, symbols: Symbols) -> Codes | None:
    """The quick way: a file that is just equal lines of ASCII cells is never decoded or split."""
    if document.format not in (None, "plain") or document.encoding or document.case:
        return None
    data = document.data
    start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    stride = data.find(b"\n") + 1 - start
    if stride <= 1:
        return None
    ending = b"\r\n" if data[start + stride - 2] == ord("\r") else b"\n"
    cols = stride - len(ending)
    blank = data[-100:][len(data[-100:].rstrip(b"\r\n")) :]  # after the last cell
    endings, rest = divmod(len(data) - len(blank) - start, stride)
    if cols == 0 or rest != cols:
        return None
    allowed = symbols.either_case.replace(" ", "") or _PLAIN_CELLS
    first, last = (
        data[at : at + min(cols, MAX_TITLE_LENGTH)] for at in (start, start + endings * stride)
    )
    if last.translate(None, allowed.encode()):
        return None
    is_word = first.istitle() or (last.isalpha() and first[-1:].isdigit())
    if re.fullmatch(rb"\d+([xX]\d+){1,2}", first) or (
        is_word and not symbols.known and cols < MAX_TITLE_LENGTH
    ):
        return None
    if data.translate(None, allowed.encode()) != data[:start] + ending * endings + blank:
        return None
    for offset, byte in enumerate(ending, start + cols):
        if data[offset::stride].count(byte, 0, endings) != endings:
            return None
    document.data = b""
    return np.ndarray((endings + 1, cols), np.uint8, data, start, (stride, 1)).copy()
