"""Reads a bomb grid from a file."""

from typing import NamedTuple

from gridwise.core.arrays import Codes
from gridwise.formats.cells import distinct_cells, renamed
from gridwise.formats.grids.reading import Example, Grid, read_with
from gridwise.formats.options import ReadOptions, SymbolsGiven
from gridwise.formats.source import Document, Source
from gridwise.formats.symbols import Symbols

FILE_SYMBOLS = Symbols(
    {"wall": "W", "enemy": "E", "empty": "0"},
    known="WE0O.",
    read_as="WE000",
    expected="W (wall), E (enemy), or 0, O or . (empty)",
    empty="0Oo.",
    is_map=True,
)


class BombFile(NamedTuple):
    codes: Codes
    """The ASCII codes of W, E and 0."""
    example: Example


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
    skip_lines: int | None = None,
) -> Codes:
    """Read a bomb grid, in either letter case, as a uint8 array of the codes of W, E and 0.

    The arguments are those of `gridwise.read_grid`. The roles of `symbols` are wall, enemy and
    empty.
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        sheet=sheet,
        symbols=symbols,
        column=column,
        case=case,
        skip_lines=skip_lines,
    )
    return read_bomb_file(Document.open(source, options)).codes


def read_bomb_file(document: Document) -> BombFile:
    with document.naming_messages():
        document.options.refuse(["column"], "is for a word list, and this is not one")
        return read_with(document, FILE_SYMBOLS, _bomb_file)


def _bomb_file(grid: Grid) -> BombFile:
    cells = grid.cells
    if isinstance(cells, list):
        held = {FILE_SYMBOLS.plain(cell) for cell in distinct_cells(cells)}
        if held.isdisjoint(FILE_SYMBOLS.empty):
            cells = renamed(cells, {"": "0", " ": "0"})  # It has no other way to write one.
    return BombFile(FILE_SYMBOLS.codes(cells), Example.of(grid))
