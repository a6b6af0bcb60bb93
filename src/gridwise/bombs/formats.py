"""Reads a bomb grid from a file."""

from collections.abc import Mapping
from typing import Any

from gridwise.core.grids import Codes
from gridwise.reading.grids import read_with
from gridwise.reading.source import Document, Source, SymbolsGiven
from gridwise.reading.symbols import Symbols
from gridwise.reading.table import Table

FILE_SYMBOLS = Symbols(
    {"wall": "W", "enemy": "E", "empty": "0"},
    known="WE0O.",
    read_as="WE000",
    expected="W (wall), E (enemy), or 0, O or . (empty)",
)


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
) -> Codes:
    """Read a bomb grid, in either letter case, as a uint8 array of the codes of W, E and 0.

    The arguments are those of `gridwise.read_grid`. The roles of `symbols` are wall, enemy and
    empty.
    """
    document = Document.open(source, "", format, encoding, sheet, symbols, column, case)
    with document.naming_errors():
        codes, _ = codes_with_extras(document)
    document.warn()
    return codes


def codes_with_extras(document: Document) -> tuple[Codes, Mapping[str, Any]]:
    """The grid, and the other values of a JSON object or a pasted problem."""

    def finish(table: Table, document: Document) -> tuple[Codes, Mapping[str, Any]]:
        return FILE_SYMBOLS.codes(FILE_SYMBOLS.applied(table, document)), table.extras

    return read_with(document, FILE_SYMBOLS, finish)
