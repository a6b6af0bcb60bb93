"""Writes a grid of letters as text that the readers take back unchanged."""

from collections.abc import Iterable, Sequence

from gridwise.core.errors import GridError
from gridwise.core.reading.grids import read_table
from gridwise.core.reading.source import Document
from gridwise.core.reading.splitting import FORMULA_STARTS
from gridwise.core.text import printable


def grid_lines(rows: Sequence[Sequence[str]], *, spaced: bool = False) -> list[str]:
    """The plainest form that reads back: run together (unless `spaced`), spaces, CSV or JSON."""
    cells = [list(row) for row in rows]
    forms = (map(" ".join, cells), map(csv_line, cells))
    for form in forms if spaced else (map("".join, cells), *forms):
        lines = list(form)
        if all(printable(line) == line for line in lines) and _reads_as(lines, cells):
            return lines
    import json

    return [json.dumps(cells)]


def csv_line(cells: Iterable[str]) -> str:
    """One row of CSV, in which no cell can become a formula."""
    return ",".join(map(_csv_cell, cells))


def _csv_cell(cell: str) -> str:
    if cell.lstrip(" ").startswith(FORMULA_STARTS):
        cell = "'" + cell
    # A spreadsheet of another locale splits at semicolons or tabs, unless they are in quotes.
    if any(mark in cell for mark in '",;|\t\r\n'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _reads_as(lines: list[str], cells: list[list[str]]) -> bool:
    document = Document("".join(line + "\n" for line in lines).encode())
    try:
        return read_table(document).rows() == cells
    except GridError:
        return False
