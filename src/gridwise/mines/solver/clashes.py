"""Finds the few numbers of a view that cannot all be right."""

from collections.abc import Callable, Sequence
from time import monotonic

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.core.stopwatch import seconds_until
from gridwise.mines.field import View
from gridwise.mines.solver._counting import numbers_fit
from gridwise.mines.solver.numbers import UNREAD, is_number


def reading_only(view: View, numbers: Sequence[Cell]) -> View:
    """The view with every other number left unread."""
    rest = view.copy()
    rest[is_number(view)] = UNREAD
    for cell in numbers:
        rest[cell] = view[cell]
    return rest


def clash(view: View, numbers: Sequence[Cell], deadline: float) -> bool:
    """Whether these numbers are shown to allow no layout, whatever the total of mines."""
    if not numbers:
        return False
    rows, cols = zip(*numbers, strict=True)
    top, left = max(min(rows) - 1, 0), max(min(cols) - 1, 0)
    window = view[top : max(rows) + 2, left : max(cols) + 2]
    window = reading_only(window, [(row - top, col - left) for row, col in numbers])
    return _has_no_layout(window, seconds_until(deadline))


def clashing_window(view: View, deadline: float) -> tuple[slice, slice]:
    """For a view that allows no layout: rows and columns whose numbers allow none either."""

    def clashes(rows: slice, cols: slice, seconds: float) -> bool:
        top, left = max(rows.start - 1, 0), max(cols.start - 1, 0)
        around = view[top : rows.stop + 1, left : cols.stop + 1]
        window = np.where(is_number(around), np.int8(UNREAD), around)
        window[rows.start - top : rows.stop - top, cols.start - left : cols.stop - left] = view[
            rows, cols
        ]
        return _has_no_layout(np.ascontiguousarray(window), seconds)

    found = slice(0, view.shape[0]), slice(0, view.shape[1])
    while monotonic() < deadline:
        parts = [(half, found[1]) for half in _halves(found[0])]
        parts += [(found[0], half) for half in _halves(found[1])]
        # Most clashes show at once, so no part is counted at length until all have had a look.
        tries = ((part, share) for share in (0, 0.2) for part in parts if monotonic() < deadline)
        smaller = next(
            (part for part, share in tries if clashes(*part, share * seconds_until(deadline))), None
        )
        if smaller is None:
            break
        found = smaller
    return found


def _halves(span: slice) -> list[slice]:
    """The first, middle and last half, so that a short stretch lies whole in one of them."""
    half = (span.stop - span.start + 1) // 2
    starts = span.start, span.start + half // 2, span.stop - half
    return [slice(start, start + half) for start in starts if half >= 16]


def _has_no_layout(view: View, seconds: float) -> bool:
    try:
        return not numbers_fit(view, seconds)
    except GaveUp:
        return False


def fewest(cells: list[Cell], enough: Callable[[list[Cell]], bool], deadline: float) -> list[Cell]:
    """Drop cells while the rest are still `enough`, until none can go or time is up."""
    step = len(cells)
    while step:
        for start in reversed(range(0, len(cells), step)):  # so the early ones are kept
            if monotonic() > deadline:
                return cells
            if enough(rest := cells[:start] + cells[start + step :]):
                cells = rest
        step = 0 if step == 1 else (min(step, len(cells)) + 1) // 2
    return cells
