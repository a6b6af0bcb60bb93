"""The sizes and totals that most games have. They are for a user to confirm, never to assume."""

from itertools import permutations

from gridwise.core.errors import GaveUp
from gridwise.mines.field import PRESETS, View
from gridwise.mines.solver._counting import possible_totals

_SIZES = (*PRESETS.values(), (8, 8, 10), (8, 10, 10), (14, 18, 40), (20, 24, 99))
USUAL_MINES = {shape: count for *size, count in _SIZES for shape in permutations(size)}
"""By shape: the presets, the older beginner board and Google's three, each either way up."""
_SECONDS = 0.1


def usual_total(view: View) -> int | None:
    """The mines that a board of this size usually has, unless its numbers rule that out."""
    if (count := USUAL_MINES.get(view.shape)) is None:
        return None
    try:
        totals = possible_totals(view, _SECONDS)
    except GaveUp:
        return count
    return count if any(least <= count <= most for least, most in totals) else None
