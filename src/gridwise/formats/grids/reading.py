"""The one way in for a grid: the quick path, then the exact formats, then the layouts of text."""

import codecs
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.errors import GridError, quote
from gridwise.formats.cells import Cells, Row, packed, rectangle, row_of_letters
from gridwise.formats.grids import MAX_TITLE_LENGTH
from gridwise.formats.options import GRID_FORMATS
from gridwise.formats.source import Document
from gridwise.formats.symbols import Symbols
from gridwise.formats.values import GRID_NAMES, Value, Values

if TYPE_CHECKING:
    from gridwise.formats.files import Content
    from gridwise.formats.files.literals import Literal

T = TypeVar("T")
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.*"
_SIZE = re.compile(rb"\d+([xX]\d+)+")
_TITLE_OR_COUNT = re.compile(rb"[A-Z][a-z]+|[A-Za-z]*\d+")


class Grid(NamedTuple):
    """A grid as a file has it, for a game to make its own result of."""

    cells: Cells
    size_line: str = ""
    """The line above it that states its size, and perhaps more."""
    words: list[str] | None = None
    """Those of a list beside it."""
    values: Values | None = None
    """All the values of a literal that holds it."""


class Example(NamedTuple):
    """What a pasted programming problem says of its own answer."""

    is_exact: bool = False
    """There is such a problem, so capitals differ from small letters."""
    output: Value = None

    @classmethod
    def of(cls, grid: Grid) -> "Example":
        return cls(grid.values.is_problem, grid.values.get("output")) if grid.values else cls()

    def verdict(self, ours: object) -> str:
        """`ours` is a bool, a number, a set of words, or the rows of a board."""
        if isinstance(ours, set | list) and isinstance(self.output, list):
            matches = ours == type(ours)("".join(map(str, item or "")) for item in self.output)
        else:
            matches = str(ours).lower() == self.output
        if matches:
            return "our answer matches the example's output"
        return f"our answer differs from the example's output, {quote(self.output, 100)}"


def read_with(document: Document, symbols: Symbols, build: Callable[[Grid], T]) -> T:
    """What `build` makes of the file's grid. It rejects a reading by raising a GridError."""
    document.options.check_format(GRID_FORMATS)
    symbols.given(document.options)
    if (codes := clean_codes(document, symbols)) is not None:
        return build(Grid(symbols.applied(codes, document.options)))
    from gridwise.formats.files import load

    return read_content(load(document), document, symbols, build)


def read_content(
    content: "Content",
    document: Document,
    symbols: Symbols,
    build: Callable[[Grid], T],
) -> T:
    """As `read_with`, for a file that is loaded already."""
    from gridwise.formats.files import npy, office
    from gridwise.formats.grids.choosing import PageReader

    options = document.options

    def finish(grid: Grid) -> T:
        return build(grid._replace(cells=symbols.applied(grid.cells, options)))

    if isinstance(content, list):
        return PageReader(options, symbols, finish).read(office.only_page(content))
    if isinstance(content, np.ndarray):
        options.choose_case(1, "grids")
        return finish(Grid(npy.array_cells(content)))
    return finish(_literal_grid(content, document))


def clean_codes(document: Document, symbols: Symbols) -> Codes | None:
    """The quick path: a file that is just equal lines of ASCII cells is never decoded or split."""
    options, data = document.options, document.data
    if options.format not in (None, "plain") or options.encoding not in (None, "utf-8"):
        return None
    if (options.case, options.sheet, options.skip_lines) != (None, None, None):
        return None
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
    first = data[start : start + cols] if cols < MAX_TITLE_LENGTH else b""
    if _SIZE.fullmatch(first) or (not symbols.known and _TITLE_OR_COUNT.fullmatch(first)):
        return None
    allowed = symbols.either_case.replace(" ", "") or _LETTERS
    if data.translate(None, allowed.encode()) != data[:start] + ending * endings + blank:
        return None
    for offset, byte in enumerate(ending, start + cols):
        if data[offset::stride].count(byte, 0, endings) != endings:
            return None
    return np.ndarray((endings + 1, cols), np.uint8, data, start, (stride, 1)).copy()


def _literal_grid(literal: "Literal", document: Document) -> Grid:
    from gridwise.formats.grids.words import saved_entry, word_finder

    values = literal.case(document.options)
    if isinstance(values.get("grid"), list) and isinstance(values.get("board"), list):
        raise GridError("there is both a grid and a board here: keep only one")
    grid = values.main(GRID_NAMES, "a grid")
    rows: list[Value] = (
        [*grid.strip("\n").split("\n")] if isinstance(grid, str) else list(grid or ())
    )
    if all(isinstance(row, str) and re.fullmatch(r"\w(?:[ ,]\w)++", row) for row in rows):
        rows = [str(row)[::2] for row in rows]  # Each has a separator between its cells.
    cells = rectangle([_literal_row(row, number) for number, row in enumerate(rows)])
    if not (literal.saved_lines and rows and rows[0]):
        return Grid(cells, values=values)
    finds = word_finder(cells)
    words = [saved_entry(line, finds) or line for line in literal.saved_lines if line.strip()]
    return Grid(cells, words=words)


def _literal_row(row: Value, number: int) -> Row:
    if isinstance(row, str):
        return row_of_letters(row)
    if not isinstance(row, list):
        raise GridError(f"row {number} must be a string or a list of strings, not {quote(row)}")
    cells = [cell or "" for cell in row if cell is None or isinstance(cell, str)]
    if len(cells) < len(row):
        col = next(col for col, cell in enumerate(row) if isinstance(cell, list | dict))
        fault = f"must be a string, not {quote(row[col])}"
        raise GridError(f"the cell at row {number}, column {col} {fault}")
    return packed(cells)
