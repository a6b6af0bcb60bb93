"""Checks a player's view on its way into the solver."""

from typing import Any, TypeAlias

import numpy as np

from gridwise.core.checks import check_area, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_SOLVER_CELLS
from gridwise.mines.field import FLAG, MINE, View

Risks: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[np.float64]]
"""Each cell's chance of a mine."""


def check_position(view: Any, count: Any) -> tuple[View, int]:
    """A view as the kernels read it, and its total of mines."""
    try:
        array = np.asarray(view)
    except ValueError:
        raise GridError("the rows of a view must be equally long") from None
    if array.ndim != 2 or array.size == 0 or array.dtype.kind not in "iuf":
        raise GridError(
            "a view must be a 2-D array of numbers with cells, such as Game.view, "
            f"not {quote(view)}"
        )
    check_area(array.shape[0], array.shape[1], MAX_SOLVER_CELLS)
    if array.dtype.kind == "f" or array.min() < FLAG or array.max() > MINE:
        odd = ~np.isin(array, range(FLAG, MINE + 1))
        if odd.any():
            row, col = np.argwhere(odd)[0]
            raise GridError(
                f"the view holds {array[row, col]} at row {row}, column {col}: "
                "expected 0 to 8, HIDDEN (-1), FLAG (-2) or MINE (9)"
            )
    return np.ascontiguousarray(array, np.int8), check_int(count, "the count of mines")
