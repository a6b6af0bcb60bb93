from typing import Any

import numpy as np

from gridwise.bombs.grid import Counts
from gridwise.core.grids import Codes

def row_ends(tile: Codes) -> Counts: ...
def column_ends(
    tile: Codes, beside: Counts | None, sideways: bool
) -> tuple[tuple[int, int, int], Counts, Counts, np.ndarray[Any, np.dtype[np.bool_]]]: ...
def kills_ahead(
    lines: Codes, width: int, radius: int, between: np.ndarray[Any, Any], is_open: Counts
) -> np.ndarray[Any, np.dtype[np.int64]]: ...
