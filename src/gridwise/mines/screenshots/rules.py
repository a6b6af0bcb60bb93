"""What the rules of the game say of a reading."""

from time import monotonic

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.core.errors import GaveUp
from gridwise.core.grids import cells_where, mask_of
from gridwise.mines.field import View
from gridwise.mines.solver._counting import numbers_fit
from gridwise.mines.solver.clashes import clash, fewest
from gridwise.mines.solver.numbers import beside, is_number, unmet

_SECONDS = 0.1


def fits(view: View) -> bool:
    """False if no layout of mines gives these numbers."""
    try:
        return not unmet(view).any() and numbers_fit(np.ascontiguousarray(view, np.int8), _SECONDS)
    except GaveUp:
        return True


def clashing(view: View) -> Mask:
    """In a view that does not fit, numbers that cannot all be right."""
    if (alone := unmet(view)).any():
        return alone
    deadline = monotonic() + 3 * _SECONDS
    suspects = cells_where(is_number(view) & beside(view < 0))
    return mask_of(
        fewest(suspects, lambda cells: clash(view, cells, deadline), deadline), view.shape
    )
