"""Pictures of letter grids with words marked on them."""

from collections.abc import Sequence

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.grids import Grid, ascii_codes, cell_rows
from gridwise.draw.picture import PAPER, Look, Picture

LOOKS = (Look("#eef1f5"), Look(PAPER, text=""))


def words_picture(
    grid: Grid,
    paths: Sequence[Sequence[Cell]] = (),
    *,
    ring_starts: bool = False,
    caption: str = "",
) -> Picture:
    """The grid with a line along each path, and with a ring where each begins if asked."""
    codes = ascii_codes(grid)
    rows = cell_rows(grid) if codes is None else []
    if codes is None:
        holes = np.array([[not cell for cell in row] for row in rows], bool, ndmin=2)
    else:
        holes = codes == 0

    def label(row: int, col: int) -> str:
        return rows[row][col] if codes is None else chr(codes[row, col])

    rings = [path[0] for path in paths if ring_starts]
    kinds = holes.view(np.uint8)
    return Picture(kinds, LOOKS, label, paths, rings, caption=caption)
