"""Cells, numbers and chances in words, for hints and errors."""

from collections.abc import Sequence

from gridwise.core.cells import Cell, cell_name
from gridwise.core.text import joined
from gridwise.mines.field import View

MAX_CELLS_NAMED = 6
"""Cells that one sentence of a hint or an error lists."""


def place(*cells: Cell) -> str:
    """Cells in words, such as "0,1; 2,3 and 4,5"."""
    return _listed(list(map(cell_name, cells)), "; ")


def _listed(names: Sequence[str], between: str = ", ") -> str:
    """Names joined as in "a, b and c". A long list is cut short."""
    words = list(names[:MAX_CELLS_NAMED])
    if len(names) > MAX_CELLS_NAMED:
        words[-1] = f"{len(names) - MAX_CELLS_NAMED + 1:,} more"
    return joined(words, between=between)


def named(view: View, numbers: Sequence[Cell]) -> str:
    """Numbers in words, such as "the 1 at 0,0 and the 2 at 0,1"."""
    return _listed([f"the {view[cell]} at {place(cell)}" for cell in numbers])


def percent(chance: float) -> str:
    """To a tenth of a percent, but never 0% or 100% unless it is certain."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"
