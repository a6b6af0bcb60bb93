"""Turns a mask of mines into a field's cells, on every core if it is large."""

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.machine import in_parts
from gridwise.mines._counts import count_band

CELLS_A_THREAD = 2_000_000
ROWS_A_THREAD = 64


def count_mines(cells: Codes) -> None:
    """Replace 1 by `MINE`, and 0 by the count of neighbouring mines."""

    def count(top: int, bottom: int) -> int:
        count_band(cells[top:bottom])
        return top

    rows, cols = cells.shape
    _, *seams = in_parts(count, rows, max(CELLS_A_THREAD // cols, ROWS_A_THREAD))
    for row in seams:
        # Each band was counted as a board of its own, so add the mines across the seam.
        pair = cells[row - 1 : row + 1]
        is_mine = pair > 8
        facing = np.pad(is_mine[::-1].view(np.uint8), ((0, 0), (1, 1)))
        pair += (facing[:, :-2] + facing[:, 1:-1] + facing[:, 2:]) * ~is_mine
