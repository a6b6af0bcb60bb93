"""Reads a bomb grid from a file."""

from gridwise.core.grids import Codes
from gridwise.reading.grids import read_table
from gridwise.reading.source import Document, Source
from gridwise.reading.table import Symbols

FILE_SYMBOLS = Symbols(
    "WE0O.", "W (wall), E (enemy), or 0, O or . (empty)", read_as="WE000", empty="0Oo."
)


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Codes:
    """Read a bomb grid, in either letter case, as a uint8 array of the codes of W, E and 0.

    The arguments are those of `gridwise.read_grid`.
    """
    document = Document.open(source, format=format, encoding=encoding, sheet=sheet)
    with document.naming_errors():
        codes = bomb_codes(document)
    document.warn()
    return codes


def bomb_codes(document: Document) -> Codes:
    return FILE_SYMBOLS.codes(read_table(document, FILE_SYMBOLS))
