"""Checks a player's view on its way into the solver."""

from typing import Any, TypeAlias

import numpy as np

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import number_array
from gridwise.core.limits import MAX_SOLVER_CELLS
from gridwise.mines.field import FLAG, MINE, View

Risks: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[np.float64]]
"""Each cell's chance of a mine."""
_KNOWN = np.arange(FLAG, MINE + 1, dtype=np.int8).tobytes()


def check_position(view: Any, count: Any) -> tuple[View, int]:
    """A view as the kernels read it, and its total of mines."""
    count = check_int(count, "the count of mines")
    return check_view(view), count


def check_view(view: Any) -> View:
    array = number_array(view, "a view", MAX_SOLVER_CELLS)
    if array is None or array.dtype.kind == "b":
        raise GridError(
            "a view must be a 2-D array of numbers with cells, such as Game.view, "
            f"not {quote(view)}"
        )
    array = array.copy(order="C")  # another thread may change the caller's while a kernel runs
    if array.dtype != np.int8 or array.tobytes().translate(None, _KNOWN):
        odd = (array < FLAG) | (array > MINE)
        if array.dtype.kind == "f":
            odd |= array != np.trunc(array)
        if odd.any():
            row, col = np.argwhere(odd)[0]
            raise GridError(
                f"the view holds {array[row, col]} at row {row}, column {col}: "
                "expected 0 to 8, HIDDEN (-1), FLAG (-2) or MINE (9)"
            )
    return array.astype(np.int8, copy=False)
