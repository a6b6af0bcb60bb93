"""The one way in for a grid: finds the kind of file, and calls its reader."""

import codecs
import re

import numpy as np

from gridwise.core.errors import GridError, Message, Option
from gridwise.core.grids import Codes
from gridwise.core.limits import MAX_TITLE_LENGTH
from gridwise.reading.source import Document, Source
from gridwise.reading.table import Line, Symbols, Table

GRID_FORMATS = ("plain", "spaces", "csv", "tsv", "markdown", "json", "xlsx", "npy")
_SIGNATURES = {b"PK\x03\x04": "xlsx", b"\x93NUMPY": "npy"}
_PLAIN_CELLS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.*"


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> list[list[str]]:
    """Read a grid from a path, an open file, bytes, or text with a line break in it.

    The format and the encoding are detected; where they are in doubt, a GridError says which
    option to give. `sheet` is a workbook's sheet, by name or by number from 1. A hole is "", and
    letter case is kept. What is skipped, such as a title, is reported as a FormatWarning.
    """
    document = Document.open(source, format=format, encoding=encoding, sheet=sheet)
    with document.naming_errors():
        rows = read_table(document).rows()
    document.warn()
    return rows


def read_table(document: Document, symbols: Symbols | None = None) -> Table:
    """A grid of letters, or of a game's symbols, which the caller checks with `Symbols.codes`."""
    document.check_format(GRID_FORMATS)
    kind = binary_kind(document)
    if kind == "npy":
        from gridwise.reading.arrays import array_table, load_array

        return array_table(load_array(document.data))
    if kind == "xlsx":
        from gridwise.reading.delimited import Delimited
        from gridwise.reading.workbooks import read_sheets

        document.format = None  # It names the file's kind, and says nothing of the cells.
        lines = [Line(*row) for row in read_sheets(document)[0][1]]
        return Delimited(document, symbols).from_sheet(lines)
    if (codes := clean_codes(document, symbols)) is not None:
        return Table(codes)
    from gridwise.reading.decoding import check_cells_ahead, read_text

    check_cells_ahead(document)
    return text_table(read_text(document), document, symbols)


def text_table(text: str, document: Document, symbols: Symbols | None) -> Table:
    if symbols is None and ":" in text:
        text, words = puzzle_parts(text)
        if words:
            return Table(_text_table(text, document, symbols).cells, {"words": words})
    return _text_table(text, document, symbols)


def puzzle_parts(text: str) -> tuple[str, list[str]]:
    """The grid and the words of a saved puzzle, which has a Title: line and a Words: list."""
    from gridwise.reading.entries import records
    from gridwise.reading.splitting import split_line

    grid, *lists = re.split(r'\n"?(?:Words|WORDS|words):"?(?!\s*+\[\s*+["\'\]])', text, maxsplit=2)
    if len(lists) > 1:
        raise GridError("this file holds several puzzles: keep only one")
    lines = [split_line(line, ",", n) for n, line in records(enumerate("".join(lists).split("\n")))]
    words = [word for cells in lines for cell in cells if (word := cell.strip(";\t "))]
    return re.sub(r'\A"?Title:.*', "", grid), words


def _text_table(text: str, document: Document, symbols: Symbols | None) -> Table:
    if is_literal(text, document):
        from gridwise.reading.pastes import literal_table

        return literal_table(text, document)
    from gridwise.reading.delimited import Delimited

    return Delimited(document, symbols).from_text(text)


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


def clean_codes(document: Document, symbols: Symbols | None) -> Codes | None:
    """The quick way: a file that is just equal lines of ASCII cells is never decoded or split."""
    if document.format not in (None, "plain") or document.encoding is not None:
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
    allowed = symbols.either_case.replace(" ", "") if symbols else _PLAIN_CELLS
    first, last = (
        data[at : at + min(cols, MAX_TITLE_LENGTH)] for at in (start, start + endings * stride)
    )
    if last.translate(None, allowed.encode()):
        return None
    if symbols is None and cols < MAX_TITLE_LENGTH and _may_be_heading(first, last):
        return None
    if data.translate(None, allowed.encode()) != data[:start] + ending * endings + blank:
        return None
    for offset, byte in enumerate(ending, start + cols):
        if data[offset::stride].count(byte, 0, endings) != endings:
            return None
    document.data = b""
    return np.ndarray((endings + 1, cols), np.uint8, data, start, (stride, 1)).copy()


def _may_be_heading(first: bytes, last: bytes) -> bool:
    is_size = re.fullmatch(rb"\d+[xX]\d+", first) is not None
    return is_size or first.istitle() or (last.isalpha() and first[-1:].isdigit())
