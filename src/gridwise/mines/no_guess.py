"""Boards that logic alone wins."""

from collections.abc import Callable

import numpy as np

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_area, check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import Codes
from gridwise.core.limits import MAX_BOARDS_COMPARED, MAX_NO_GUESS_WORK, MAX_SOLVER_CELLS
from gridwise.core.seeds import seed_bits
from gridwise.mines._clicks import count_clicks
from gridwise.mines.field import Field
from gridwise.mines.grades import LEVELS, Difficulty
from gridwise.mines.solver._repair import Workshop

FLOOR = 0.9
"""The 3BV to reach, as a share of a random board's. Repairs clump mines, which lowers it."""

# Work is counted in the kernel, at about a nanosecond a unit, not timed: a seed gives one board.
WORK_A_CELL = 4_000
RESTART = 1000
TRIES = 1_000
WORK_FOR_A_CHOICE = 20_000_000


def generate_no_guess(
    rows: int,
    cols: int,
    count: int,
    seed: int,
    start: Cell | None,
    difficulty: Difficulty | None,
    timeout: float | None,
    progress: Callable[[int, int], object] | None,
) -> Field:
    """A field that logic clears from its start: of this difficulty, or else easy or medium."""
    check_area(rows, cols, MAX_SOLVER_CELLS)
    if start is None:
        start = _choose_start(rows, cols, count)
    workshop = Workshop(rows, cols, count, start, seed_bits(seed), check_timeout(timeout))
    search = _Search(workshop, (rows, cols), progress)
    cells = search.any_board() if difficulty is None else search.graded_board(LEVELS[difficulty])
    if cells is not None:
        return Field._trusted(cells, count, start, seed, True)
    board = f"{rows}x{cols} board with {count:,} mine{'s' * (count != 1)}"
    if not search.has_mended:
        raise GaveUp(f"found no {board} that logic alone wins from {start}: try fewer mines")
    raise GaveUp(
        f"found no {difficulty} {board}: that grade is out of reach at this size. Try an easier "
        "grade, or a board of 9x9 or more with a mine in about every fifth cell"
    )


class _Search:
    """Asks the workshop for boards until one will do, or the work allowed is used up."""

    def __init__(
        self, workshop: Workshop, shape: Cell, progress: Callable[[int, int], object] | None
    ) -> None:
        self.workshop, self.progress = workshop, progress
        self.cells: Codes = np.empty(shape, np.uint8)
        self.first_try = WORK_A_CELL * self.cells.size
        self.patience = max(self.first_try, min(TRIES * self.first_try, MAX_NO_GUESS_WORK))
        self.clicks = 0
        self.has_mended = False

    def any_board(self) -> Codes | None:
        best, best_clicks = None, 0
        for _ in range(MAX_BOARDS_COMPARED):
            if not self._start_afresh():
                break
            if (clicks := count_clicks(self.cells)) > best_clicks:
                best, best_clicks = self.cells.copy(), clicks
            if best_clicks >= FLOOR * self.clicks:
                break
            self.patience = WORK_FOR_A_CHOICE
        return best

    def graded_board(self, levels: range) -> Codes | None:
        """Climb to the grade and then to the 3BV floor, by moves of a mine that do no harm."""
        workshop, goal = self.workshop, levels.start
        workshop.allow(0, min(levels[-1], 2**30))
        best, best_score, misses = None, (-1, 0.0), 0
        mended = self._start_afresh()
        while True:
            if mended and (level := min(workshop.level, goal)) >= best_score[0]:
                score = level, min(count_clicks(self.cells), self.clicks) if level == goal else 0
                if score > best_score:
                    misses = 0
                if score >= best_score:
                    workshop.keep()
                    best_score = score
                    if level == goal:
                        best = self.cells.copy()
            enough = self.clicks if workshop.work < WORK_FOR_A_CHOICE else FLOOR * self.clicks
            if best_score >= (goal, enough) or workshop.work >= self.patience:
                return best
            misses += 1
            if best is None and misses > RESTART:
                best_score = -1, 0.0
                mended = self._start_afresh()
            else:
                workshop.vary(best is None)
                mended = self._mend()

    def _start_afresh(self) -> bool:
        """Lay mines at random and mend the board; again, if repairs go round in circles."""
        while self.workshop.work < self.patience:
            self.workshop.scatter(self.cells)
            self.clicks = self.clicks or count_clicks(self.cells)
            if self._mend():
                self.has_mended = True
                return True
        return False

    def _mend(self) -> bool:
        limit = min(self.patience, self.workshop.work * 5 // 4 + self.first_try)
        while self.workshop.work < limit:
            if self.progress is not None:
                self.progress(self.workshop.work, self.patience)
            if self.workshop.mend(self.cells, limit):
                return True
        return False


def _choose_start(rows: int, cols: int, count: int) -> Cell:
    """The middle; or an edge or a corner, if only its smaller opening leaves room for the mines."""
    for start in (rows // 2, cols // 2), (0, cols // 2), (rows // 2, 0), (0, 0):
        room = rows * cols - 1 - len(list(neighbours(start, (rows, cols))))
        if count <= room:
            return start
    raise GridError(
        f"a {rows}x{cols} board with an opening holds at most {room:,} mines, not {quote(count)}"
    )
