"""A grid of letters from any file: text, a table, a PDF or a picture."""

from typing import TYPE_CHECKING

from gridwise.core.errors import GridError
from gridwise.formats.grids.letters import read_letters
from gridwise.formats.options import ReadOptions, SymbolsGiven
from gridwise.formats.source import Document, Source
from gridwise.words.scans import is_scan

if TYPE_CHECKING:
    from gridwise.words.scans.scan import Scan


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
    puzzle: int | None = None,
) -> list[list[str]]:
    """Read a grid from a path, an open file, bytes, JSON, or text with a line break in it.

    The format and the encoding are detected; where they are in doubt, a GridError says which
    option to give. `sheet` is a workbook's sheet, by name or by number from 1. `symbols` says
    what a file's symbols mean, as in {"hole": "."}. `case` picks one of several grids, from 1.
    `skip_lines` is the number of lines above the grid. `column` is for a word list in the same
    file. A hole is "", and letter case is kept. What is skipped, such as a title, is reported as a
    FormatWarning.

    A PDF or a picture is read as by `words.read_scan`: `case` is the page, and `puzzle` one of its
    grids. If any letter is in doubt, a GridError names the cells.
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        sheet=sheet,
        symbols=symbols,
        column=column,
        case=case,
        skip_lines=skip_lines,
        puzzle=puzzle,
    )
    document = Document.open(source, options)
    if (scan := scan_in(document)) is None:
        return read_letters(document).rows
    if scan.doubts:
        with document.naming_messages():
            error = GridError(
                f"{scan.doubts_text()}: gridwise.words.read_scan gives the grid with its doubts"
            )
            error.cells = tuple(scan.doubts)
            raise error
    return scan.grid


def scan_in(document: Document) -> "Scan | None":
    """None if the file is neither a PDF nor a picture."""
    if not is_scan(document.data):
        document.options.refuse(["puzzle"], "is for a PDF or a picture, and this is neither")
        return None
    from gridwise.words.scans.reading import scan_of

    return scan_of(document)
