"""Writes a grid of letters as text that the readers take back unchanged."""

from collections.abc import Iterable, Sequence

from gridwise.core.errors import GridError
from gridwise.core.text import printable
from gridwise.reading.grids import read_table
from gridwise.reading.source import Document
from gridwise.reading.splitting import FORMULA_STARTS


def grid_lines(rows: Sequence[Sequence[str]], *, spaced: bool = False) -> list[str]:
    """The plainest form that reads back: run together (unless `spaced`), spaces, CSV or JSON."""
    cells = [list(row) for row in rows]
    forms = (map(" ".join, cells), map(csv_line, cells))
    with_notice = None
    for form in forms if spaced else (map("".join, cells), *forms):
        lines = list(form)
        document = Document("".join(line + "\n" for line in lines).encode(errors="replace"))
        if all(printable(line) == line for line in lines) and _read(document) == cells:
            if not document.notices:
                return lines
            with_notice = lines
    if with_notice:
        return with_notice
    import json

    return [json.dumps(cells)]


def csv_line(cells: Iterable[str]) -> str:
    """One row of CSV, in which no cell can become a formula."""
    return ",".join(map(_csv_cell, cells))


def _csv_cell(cell: str) -> str:
    if cell.lstrip(" ").startswith(FORMULA_STARTS):
        cell = "'" + cell
    if any(mark in cell for mark in '",;|\t\r\n'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _read(document: Document) -> list[list[str]] | None:
    try:
        return read_table(document).rows()
    except GridError:
        return None
