"""Writes a grid of letters as text."""

from collections.abc import Iterable, Sequence
from unicodedata import category

from gridwise.core.text import letters
from gridwise.formats.pages import FORMULA_STARTS


def grid_lines(rows: Sequence[Sequence[str]], *, spaced: bool = False) -> list[str]:
    """The plainest form that holds the grid: run together (unless `spaced`), spaced, CSV or JSON.

    Only JSON holds punctuation, an edge with no letter, or digits that pass for a size or labels.
    """
    grid = [list(row) for row in rows]
    cells = {cell for row in grid for cell in row}
    edges = [*grid[:1], *grid[-1:], *([row[col] for row in grid if row] for col in (0, -1))]
    is_plain = all(map(_is_letter, cells - {"", "Qu", *"+#&@%*/=$"}))
    is_plain = is_plain and all(any(map(_is_letter, edge)) or "Qu" in edge for edge in edges)
    if is_plain and any(map(str.isdigit, cells)):
        is_labelled = "".join(grid[0])[0] in "01" and not all(map(str.isdigit, cells))
        is_plain, spaced = len(grid[0]) > 2 and not is_labelled, True
    if not is_plain or (len(grid[0]) == 1 and not all(map(_is_letter, cells))):
        import json

        return [json.dumps(grid)]
    if "" in cells:
        return [csv_line(row) for row in grid]
    is_joined = not spaced and all(letters("".join(row)) == row and "/" not in row for row in grid)
    return [("" if is_joined else " ").join(row) for row in grid]


def _is_letter(cell: str) -> bool:
    """Of any script, or a digit or an emoji, but nothing that draws a frame."""
    is_sign = category(cell[:1] or " ")[0] == "S" and not cell.isascii() and not "─" <= cell <= "▟"
    return (cell[:1].isalnum() or is_sign) and cell != "¦" and letters(cell) == [cell]


def csv_line(cells: Iterable[str]) -> str:
    """One row of CSV, in which no cell can become a formula."""
    return ",".join(map(_csv_cell, cells))


def _csv_cell(cell: str) -> str:
    if cell.lstrip(" ").startswith(FORMULA_STARTS):
        cell = "'" + cell
    if any(mark in cell for mark in '",;|\t\r\n'):
        return '"' + cell.replace('"', '""') + '"'
    return cell
