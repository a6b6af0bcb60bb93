"""Each hidden cell's exact chance of a mine."""

from time import monotonic
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import cells_where
from gridwise.core.limits import MAX_CELLS_NAMED
from gridwise.mines.field import FLAG, MINE, View
from gridwise.mines.solver import clues
from gridwise.mines.solver._counting import fill_risks, possible_totals
from gridwise.mines.solver.views import Risks, check_position

SECONDS_TO_NARROW_A_CLASH = 2


def probabilities(view: Any, count: int, *, timeout: float | None = None) -> Risks:
    """Each cell's chance of a mine, over all layouts that fit the numbers and the total.

    It is exactly 0 or 1 when, and only when, the cell is certain; opened cells have 0. Flags count
    as hidden, and MINE as a mine that is showing. Raises GridError if no layout fits, and GaveUp if
    the position is too tangled to count or `timeout` seconds pass.
    """
    view, count = check_position(view, count)
    return exact_risks(view, count, check_timeout(timeout))


def wrong_flags(view: Any, count: int, *, timeout: float | None = None) -> list[Cell]:
    """The flags that stand on provably safe cells, in reading order."""
    view, count = check_position(view, count)
    risks = exact_risks(view, count, check_timeout(timeout))
    return cells_where((view == FLAG) & (risks == 0))


def exact_risks(view: View, count: int, seconds: float) -> Risks:
    risks = np.empty(view.shape)
    try:
        if count <= view.size and fill_risks(view, count, risks, seconds):
            return risks
        fault = _fault(view, count, seconds)
    except GaveUp:
        room = np.count_nonzero(~clues.is_number(view))
        if count <= room:
            raise
        fault = f"there is room for {clues.mines_phrase(int(room))}, not {quote(count)}"
    raise GridError(f"no layout fits: {fault}")


def _fault(view: View, count: int, seconds: float) -> str:
    if totals := possible_totals(view, seconds):
        runs = [str(low) if low == high else f"{low} to {high}" for low, high in totals]
        if len(runs) > MAX_CELLS_NAMED:
            runs[2:-2] = ["..."]
        allowed = " or ".join(filter(None, [", ".join(runs[:-1]), runs[-1]]))
        return f"the total of mines must be {allowed} in this position, not {quote(count)}"

    numbers = clues.is_number(view)
    shown, hidden = clues.count_around(view == MINE), clues.count_around(view < 0)
    for cell in cells_where(numbers & ((view < shown) | (view > shown + hidden)))[:1]:
        if view[cell] < shown[cell]:
            return f"{clues.named(view, [cell])} touches {clues.mines_phrase(int(shown[cell]))}"
        room = clues.mines_phrase(int(shown[cell] + hidden[cell]))
        return f"{clues.named(view, [cell])} has room for {room} around it"

    deadline = monotonic() + min(seconds, SECONDS_TO_NARROW_A_CLASH)
    suspects = cells_where(numbers & (hidden > 0))
    clashing = clues.fewest(suspects, lambda cells: clues.clash(view, cells, deadline), deadline)
    return (
        f"{clues.named(view, clashing)} cannot {'both' if len(clashing) == 2 else 'all'} be right"
    )
