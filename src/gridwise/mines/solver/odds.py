"""Each hidden cell's exact chance of a mine."""

from contextlib import suppress
from time import monotonic

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import argmax_cell, cells_where
from gridwise.core.stopwatch import seconds_until
from gridwise.core.text import counted, joined
from gridwise.mines.field import FLAG, MINE, View
from gridwise.mines.solver._counting import fill_certain, fill_risks, possible_totals
from gridwise.mines.solver.clashes import clash, clashing_window, fewest
from gridwise.mines.solver.numbers import count_around, is_number, unmet
from gridwise.mines.solver.phrases import MAX_CELLS_NAMED, named
from gridwise.mines.solver.views import Position, Risks, check_position

MAX_CLASH_SECONDS = 2

MAX_CLASH_SUSPECTS = 20_000
"""Numbers among which the few that contradict each other are sought."""


MIN_CLASH_SECONDS = 0.3


def probabilities(
    view: Position, count: int | None = None, *, timeout: float | None = None
) -> Risks:
    """Work out each cell's chance of a mine, over all layouts that fit the numbers and the total.

    A chance is exactly 0 or 1 if, and only if, the cell is certain. Opened cells have 0. Flags are
    the player's opinion, and count as hidden.

    Args:
        view: What a player sees: a `Game`, a `Board`, or a 2-D array of 0 to 8, `HIDDEN` and
            `FLAG`, with `MINE` for a mine that is showing. A game's hidden mines are never looked
            at.
        count: The total of mines. By default it is that of the game or board.
        timeout: Seconds after which `GaveUp` is raised.

    Returns:
        A float64 array in the shape of the view.

    Raises:
        GridError: If no layout fits. It names the numbers that clash, also as `cells`, or the
            totals that are possible.
        GaveUp: If time runs out, or the position is too tangled to count in about 400 MB.
    """
    view, count = check_position(view, count)
    return exact_risks(view, count, check_timeout(timeout))


def wrong_flags(
    view: Position, count: int | None = None, *, timeout: float | None = None
) -> list[Cell]:
    """List the flags that stand on provably safe cells, in reading order.

    The arguments and errors are those of `probabilities`.
    """
    view, count = check_position(view, count)
    risks = exact_risks(view, count, check_timeout(timeout))
    return cells_where((view == FLAG) & (risks == 0))


def exact_risks(view: View, count: int, seconds: float) -> Risks:
    risks, deadline = np.empty(view.shape), monotonic() + seconds
    try:
        if count <= view.size and fill_risks(view, count, risks, seconds):
            return risks
    except GaveUp:
        if count <= np.count_nonzero(~is_number(view)):
            raise
    fault = _wrong_total(view, count, deadline)
    raise _no_layout(fault, []) if fault else _no_layout(*_clash(view, deadline))


def certain_risks(view: View, seconds: float) -> Risks:
    """0 or 1 for each cell that is the same for every total of mines, and NaN for the others."""
    risks, deadline = np.empty(view.shape), monotonic() + seconds
    if not fill_certain(view, risks, seconds):
        raise _no_layout(*_clash(view, deadline))
    return risks


def check_total(view: View, count: int) -> None:
    """Refuse a total of mines that the numbers are quickly shown to rule out."""
    with suppress(GaveUp):
        totals = possible_totals(view, MAX_CLASH_SECONDS)
        if totals and not any(least <= count <= most for least, most in totals):
            raise GridError(_allowed(totals, count))


def _no_layout(fault: str, cells: list[Cell]) -> GridError:
    error = GridError(f"no layout fits: {fault}")
    error.cells = tuple(cells)
    return error


def _wrong_total(view: View, count: int, deadline: float) -> str | None:
    """None if the numbers clash whatever the total is."""
    try:
        totals = possible_totals(view, seconds_until(deadline))
    except GaveUp:
        if count <= (room := int(np.count_nonzero(~is_number(view)))):
            return f"the numbers cannot be met with {counted(count, 'mine')}"
        return f"there is room for {counted(room, 'mine')}, not {quote(count)}"
    return _allowed(totals, count) if totals else None


def _allowed(totals: list[tuple[int, int]], count: int) -> str:
    runs = [str(low) if low == high else f"{low} to {high}" for low, high in totals]
    if len(runs) > MAX_CELLS_NAMED:
        runs[2:-2] = ["..."]
    allowed = joined(runs, "or")
    return f"the total of mines must be {allowed} in this position, not {quote(count)}"


def _clash(view: View, deadline: float) -> tuple[str, list[Cell]]:
    """Names a few numbers that cannot all be right, or else where they are."""
    shown, hidden = count_around(view == MINE), count_around(view < 0)
    if (wrong := unmet(view)).any():
        cell = argmax_cell(wrong)
        if view[cell] < shown[cell]:
            mines = counted(int(shown[cell]), "mine")
            return f"{named(view, [cell])} touches {mines}", [cell]
        room = counted(int(shown[cell] + hidden[cell]), "mine")
        return f"{named(view, [cell])} has room for {room} around it", [cell]

    seconds = min(max(seconds_until(deadline), MIN_CLASH_SECONDS), MAX_CLASH_SECONDS)
    deadline = monotonic() + seconds
    rows, cols = clashing_window(view, deadline)
    suspects = np.argwhere((is_number(view) & (hidden > 0))[rows, cols])
    suspects += rows.start, cols.start
    if len(suspects) <= MAX_CLASH_SUSPECTS:
        cells = [(row, col) for row, col in suspects.tolist()]
        cells = fewest(cells, lambda some: clash(view, some, deadline), deadline)
        if monotonic() < deadline or len(cells) <= MAX_CELLS_NAMED:
            each = "both" if len(cells) == 2 else "all"
            return f"{named(view, cells)} cannot {each} be right", cells
    where = f"rows {rows.start} to {rows.stop - 1}, columns {cols.start} to {cols.stop - 1}"
    return f"the numbers in {where} cannot all be right", []
