"""Searches for a board that logic wins, with enough clicks, and of a given grade."""

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.core.types import Progress
from gridwise.mines._clicks import count_clicks
from gridwise.mines.solver._repair import Repairer

MAX_BOARDS_COMPARED = 16
"""Dense no-guess boards cannot reach the 3BV floor; the best of this many is taken."""

MAX_NO_GUESS_WORK = 1_000_000_000
"""In the kernel's units of about a nanosecond."""


FLOOR = 0.9
"""The 3BV to reach, as a share of a random board's. Repairs clump mines, which lowers it."""

# Work is counted in the kernel, at about a nanosecond per unit, not timed: a seed gives one board.
WORK_A_CELL = 4_000
TRIES = 1_000
TRIES_FOR_A_GRADE = 3_000
WORK_FOR_A_CHOICE = 20_000_000

MAX_IDLE_MOVES = 2_500
"""Moves of a mine in a row that bring the grade, or the 3BV, no nearer."""

# Each move of a mine costs a whole solve, so a large board that is slow to reach its grade gets a
# small graded board planted in a corner.
LARGE = 800
"""With more cells than this, the corner farthest from the start stays clear of its opening."""
WORK_BEFORE_PLANTING = 80_000_000
CORNER_SIDE, CORNER_MINES = 9, 18
MARGIN = 3
"""Empty cells beside a planted corner. The middle ones are zeros, which open all around it."""


class BoardSearch:
    """Asks the repairer for boards until one will do, or the work allowed is used up."""

    def __init__(
        self,
        repairer: Repairer,
        shape: tuple[int, int],
        count: int,
        start: Cell,
        progress: Progress | None = None,
    ) -> None:
        self.repairer, self.count, self.start, self.progress = repairer, count, start, progress
        self.cells: Codes = np.empty(shape, np.uint8)
        self.first_try = WORK_A_CELL * self.cells.size
        self.work_limit = self._allowance = self._work_for(TRIES)
        """The work at which it stops. It falls once there is a board, unlike `_allowance`."""
        self.random_clicks = 0
        """The 3BV of the first random layout."""
        self.has_repaired = False

    def any_board(self) -> Codes | None:
        """An easy or medium board: the first to reach the 3BV floor, or the best of a few."""
        best, best_clicks = None, 0
        for _ in range(MAX_BOARDS_COMPARED):
            if not self._start_afresh():
                break
            if (clicks := count_clicks(self.cells)) > best_clicks:
                best, best_clicks = self.cells.copy(), clicks
            if best_clicks >= FLOOR * self.random_clicks:
                break
            self.work_limit = WORK_FOR_A_CHOICE
        return best

    def graded_board(self, levels: range) -> Codes | None:
        """A board that takes one of these levels, with about as many clicks as a random one."""
        if not self._reach(levels):
            return None
        best, best_clicks = self.cells.copy(), count_clicks(self.cells)
        moves = 0  # a small board may have no layout with enough clicks
        while self.repairer.work < min(self.work_limit, MAX_NO_GUESS_WORK):
            share = 1 if self.repairer.work < WORK_FOR_A_CHOICE else FLOOR
            if best_clicks >= share * self.random_clicks or moves > MAX_IDLE_MOVES:
                break
            moves += 1
            self.repairer.vary(False)
            is_graded = self._repair() and self.repairer.level in levels
            if is_graded and (clicks := count_clicks(self.cells)) >= best_clicks:
                self.repairer.keep()
                moves = 0 if clicks > best_clicks else moves
                best, best_clicks = self.cells.copy(), clicks
        return best

    def _reach(self, levels: range) -> bool:
        """Raise the level by moves of a mine, keeping each one that does not lower it."""
        repairer = self.repairer
        repairer.allow(0, levels[-1])
        self.work_limit = self._allowance = self._work_for(TRIES_FOR_A_GRADE)
        level, moves = -1, 0
        repaired = self._start_afresh()
        while repairer.work < self.work_limit or repaired:
            if repaired and repairer.level >= level:
                moves = 0 if repairer.level > level else moves
                level = repairer.level
                repairer.keep()
                if level in levels:
                    return True
            moves += 1
            if moves > MAX_IDLE_MOVES:
                level, repaired = -1, self._start_afresh()
                continue
            if self.cells.size <= LARGE or repairer.work < WORK_BEFORE_PLANTING:
                repairer.vary(True)
            elif not self._plant_corner(levels):
                break
            repaired = self._repair()
        return False

    def _plant_corner(self, levels: range) -> bool:
        """Find a small board of these levels, and put it in the corner farthest from the start.

        An empty margin keeps it apart, so it plays the same whatever lies beyond.
        """
        rows, cols = self.cells.shape
        side = CORNER_SIDE + MARGIN
        height, width = min(rows, max(side, side**2 // cols)), min(cols, max(side, side**2 // rows))
        margin = (MARGIN if height < rows else 0), (MARGIN if width < cols else 0)
        room = (height - margin[0]) * (width - margin[1])
        count = min(self.count, CORNER_MINES * room // CORNER_SIDE**2)
        repairer = self.repairer.corner(height, width, count, margin)
        search = BoardSearch(repairer, (height, width), count, (0, 0))
        if not search._reach(levels):
            return False
        corner, top, left = search.cells, rows - height, cols - width
        if 2 * self.start[0] >= rows:
            corner, top = corner[::-1], 0
        if 2 * self.start[1] >= cols:
            corner, left = corner[:, ::-1], 0
        self.repairer.plant(corner, top, left)
        return True

    def _work_for(self, tries: int) -> int:
        return max(self.first_try, min(tries * self.first_try, MAX_NO_GUESS_WORK))

    def _start_afresh(self) -> bool:
        """Lay mines at random and repair the board; again, if repairs go round in circles."""
        while self.repairer.work < self.work_limit:
            self.repairer.scatter(self.cells)
            self.random_clicks = self.random_clicks or count_clicks(self.cells)
            if self._repair():
                self.has_repaired = True
                return True
        return False

    def _repair(self) -> bool:
        """Repair until a whole solve needs no repair; `cells` is then that board."""
        limit = min(self.work_limit, self.repairer.work * 5 // 4 + self.first_try)
        report = None if self.progress is None else self._report
        return self.repairer.repair(self.cells, limit, report)

    def _report(self) -> None:
        if self.progress is not None:
            self.progress(min(self.repairer.work, self._allowance), self._allowance)
