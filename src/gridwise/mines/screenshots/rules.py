"""What the rules of the game say of a reading."""

from itertools import permutations
from time import monotonic

import numpy as np

from gridwise.core.errors import GaveUp
from gridwise.core.grids import cells_where, mask_of
from gridwise.mines.field import MINE, PRESETS, Mask, View
from gridwise.mines.solver._counting import numbers_fit, possible_totals
from gridwise.mines.solver.clues import clash, count_around, fewest, is_number

_SIZES = (*PRESETS.values(), (8, 8, 10), (8, 10, 10), (14, 18, 40), (20, 24, 99))
USUAL_MINES = {shape: count for *size, count in _SIZES for shape in permutations(size)}
"""By shape: the presets, the older beginner board and Google's three, each either way up."""
_SECONDS = 0.1


def beside(cells: Mask) -> Mask:
    return np.asarray(count_around(cells) > 0)


def unmet(view: View) -> Mask:
    """The numbers with too many mines, or too little room for them."""
    shown, hidden = count_around(view == MINE), count_around(view < 0)
    return np.asarray(is_number(view) & ((view < shown) | (view > shown + hidden)))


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


def usual_total(view: View) -> int | None:
    """The mines that a board of this size usually has, unless its numbers rule that out."""
    if (count := USUAL_MINES.get(view.shape)) is None:
        return None
    try:
        totals = possible_totals(view, _SECONDS)
    except GaveUp:
        return count
    return count if any(least <= count <= most for least, most in totals) else None
