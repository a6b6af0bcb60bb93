"""The sizes and totals that most games have. They are for a user to confirm, never to assume."""

from itertools import permutations

from gridwise.core.errors import GaveUp
from gridwise.mines.field import PRESETS, View
from gridwise.mines.solver._counting import possible_totals

_GOOGLE = (8, 10, 10), (14, 18, 40), (20, 24, 99)
_SIZES = (*PRESETS.values(), (8, 8, 10), *_GOOGLE)
USUAL_MINES = {shape: count for *size, count in _SIZES for shape in permutations(size)}
"""By shape: the presets, the older beginner board and Google's three, each either way up."""
CHEQUERED_SHAPES = {shape for *size, _ in _GOOGLE for shape in permutations(size)}
_SECONDS = 0.1


def usual_total(view: View) -> int | None:
    """The mines that a board of this size usually has, unless its numbers rule that out."""
    count = USUAL_MINES.get(view.shape)
    return count if count is not None and allows_total(view, count) else None


def allows_total(view: View, count: int) -> bool:
    """False if the numbers rule a total out. A position that is too tangled to count allows any."""
    try:
        return any(least <= count <= most for least, most in possible_totals(view, _SECONDS))
    except GaveUp:
        return True
