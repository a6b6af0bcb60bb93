"""Finds the few numbers that a conclusion rests on, and names them."""

from collections.abc import Callable, Sequence
from time import monotonic

import numpy as np

from gridwise.core.arrays import ArrayOf
from gridwise.core.cells import AROUND, Cell, cell_name
from gridwise.core.errors import GaveUp
from gridwise.mines.field import MINE, Mask, View
from gridwise.mines.solver._counting import numbers_fit

MAX_CELLS_NAMED = 6
"""In one sentence of a hint or an error."""


UNREAD = 10
"""An opened cell whose number is left out of account; the kernels call it SAFE."""


def count_around(mask: Mask) -> ArrayOf[np.int8]:
    """For each cell, how many of its neighbours are in the mask."""
    rows, cols = mask.shape
    padded = np.zeros((rows + 2, cols + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    counts = np.zeros(mask.shape, np.int8)
    for down, right in AROUND:
        counts += padded[1 + down : 1 + down + rows, 1 + right : 1 + right + cols]
    return counts


def is_number(view: View) -> Mask:
    return (view >= 0) & (view < MINE)


def seconds_until(deadline: float) -> float:
    return max(deadline - monotonic(), 0)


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


def place(*cells: Cell) -> str:
    """Cells in words, such as "0,1; 2,3 and 4,5"."""
    return _listed(list(map(cell_name, cells)), "; ")


def _listed(names: Sequence[str], between: str = ", ") -> str:
    """Names joined as in "a, b and c". A long list is cut short."""
    words = list(names[:MAX_CELLS_NAMED])
    if len(names) > MAX_CELLS_NAMED:
        words[-1] = f"{len(names) - MAX_CELLS_NAMED + 1:,} more"
    return " and ".join(filter(None, [between.join(words[:-1]), words[-1]]))


def named(view: View, numbers: Sequence[Cell]) -> str:
    """Numbers in words, such as "the 1 at 0,0 and the 2 at 0,1"."""
    return _listed([f"the {view[cell]} at {place(cell)}" for cell in numbers])


def mines_phrase(count: int) -> str:
    return "1 mine" if count == 1 else f"{count:,} mines"
