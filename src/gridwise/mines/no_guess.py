"""Boards that logic alone wins."""

import numpy as np

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_area, check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import Codes
from gridwise.core.limits import MAX_BOARDS_COMPARED, MAX_NO_GUESS_WORK, MAX_SOLVER_CELLS
from gridwise.core.seeds import seed_bits
from gridwise.mines._clicks import count_clicks
from gridwise.mines.field import Field
from gridwise.mines.solver._repair import Workshop

FLOOR = 0.9
"""The 3BV to reach, as a share of a random board's. Repairs clump mines, which lowers it."""

# Work is counted in the kernel, at about a nanosecond a unit, not timed: a seed gives one board.
WORK_A_CELL = 4_000
TRIES = 1_000
WORK_FOR_A_CHOICE = 20_000_000


def generate_no_guess(
    rows: int, cols: int, count: int, *, seed: int, start: Cell | None, timeout: float | None
) -> Field:
    """A field that the rules for one number and for two, and the count, clear from its start."""
    check_area(rows, cols, MAX_SOLVER_CELLS)
    if start is None:
        start = _choose_start(rows, cols, count)
    workshop = Workshop(rows, cols, count, start, seed_bits(seed), check_timeout(timeout))
    first_try = WORK_A_CELL * rows * cols
    patience = max(first_try, min(TRIES * first_try, MAX_NO_GUESS_WORK))
    best: Codes | None = None
    floor = best_clicks = boards = 0.0
    while workshop.work < patience and boards < MAX_BOARDS_COMPARED:
        cells = np.empty((rows, cols), np.uint8)
        workshop.scatter(cells)
        floor = floor or FLOOR * count_clicks(cells)
        # Repairs can go round in circles, so a board that takes long is started afresh.
        if workshop.mend(cells, min(patience, workshop.work * 5 // 4 + first_try)):
            if (clicks := count_clicks(cells)) > best_clicks:
                best, best_clicks = cells, clicks
            if best_clicks >= floor:
                break
            boards, patience = boards + 1, WORK_FOR_A_CHOICE
    if best is None:
        raise GaveUp(
            f"found no {rows}x{cols} board with {count:,} mines that logic alone wins from "
            f"{start}: try fewer mines"
        )
    return Field._trusted(best, count, start, seed, True)


def _choose_start(rows: int, cols: int, count: int) -> Cell:
    """The middle; or an edge or a corner, if only its smaller opening leaves room for the mines."""
    for start in (rows // 2, cols // 2), (0, cols // 2), (rows // 2, 0), (0, 0):
        room = rows * cols - 1 - len(list(neighbours(start, (rows, cols))))
        if count <= room:
            return start
    raise GridError(
        f"a {rows}x{cols} board with an opening holds at most {room:,} mines, not {quote(count)}"
    )
