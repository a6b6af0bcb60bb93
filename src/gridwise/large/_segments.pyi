import numpy as np

from gridwise.bombs.grid import Counts
from gridwise.core.arrays import Array, ArrayOf, Codes, Mask

def row_ends(tile: Codes) -> Counts: ...
def column_ends(
    tile: Codes, beside: Counts | None, sideways: bool
) -> tuple[tuple[int, int, int], Counts, Counts, Mask]: ...
def kills_ahead(
    lines: Codes, width: int, radius: int, between: Array, is_open: Counts
) -> ArrayOf[np.int64]: ...
