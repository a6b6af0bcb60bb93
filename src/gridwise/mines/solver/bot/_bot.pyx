"""The bot: which guess to make, and whole games played by those choices."""

cimport cython
from libc.math cimport INFINITY, log
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gridwise.mines.solver.bot._coins cimport find_chain, weigh_coins
from gridwise.mines.solver._counting cimport Counter, risk_of
from gridwise.mines.solver.bot._endgame cimport MAX_CELLS, MAX_LAYOUTS, Effort, Endgame
from gridwise.mines.solver.bot._features cimport MAX_OPTIONS, Features, feature_count
from gridwise.mines.solver.bot._lookahead cimport Lookahead
from gridwise.mines.solver.bot._network cimport WIDTH, run_network, weight_rows
from gridwise.mines.solver._position cimport (
    HIDDEN, MINE, SAFE, Position, cell_at, is_number, row_and_col, zeroed
)
from gridwise.mines.solver._sweep cimport FITS

from functools import cache
from pathlib import Path

import numpy as np


# Why a cell was chosen; guesses.py has the same list.
cdef enum Motive:
    FIRST
    COIN
    SEARCH
    POCKET
    LOOKAHEAD
    SAFEST
    ESTIMATE
    NARROW_SEARCH


cdef enum:
    LOOKAHEAD_WORK = 100_000_000
    WORK_BETWEEN_STOPS = 10_000_000


cdef double SLACK = 0.04  # the network chooses among cells that score this near the best

WEIGHTS = Path(__file__).with_name("weights.npy")


@cache
def load_weights():
    weights = np.load(WEIGHTS).astype(np.float64, order="C")
    if weights.shape != (weight_rows(feature_count()), WIDTH):
        raise ValueError(f"{WEIGHTS} was trained for other features")
    return weights


@cython.final
cdef class Bot:
    cdef Position position
    cdef Counter counter
    cdef Endgame endgame
    cdef Lookahead lookahead
    cdef Features features
    cdef const double[:, ::1] weights
    cdef double* risks
    cdef double* relief
    cdef int* cells
    cdef signed char* marks
    cdef uint8_t* truth
    cdef Motive motive
    cdef object stopped
    cdef long long next_look
    cdef Effort exact, narrow

    def __cinit__(self, int rows, int cols, double seconds, stopped=None, bint quick=False):
        """A `quick` bot, which plays the games for training, has no network and searches less."""
        self.weights = None if quick else load_weights()
        self.exact = Effort(400, 500_000, False) if quick else Effort(4000, 10_000_000, False)
        self.narrow = Effort(0 if quick else MAX_LAYOUTS, 60_000_000, True)
        self.stopped = stopped
        self.position = Position(rows, cols, seconds)
        self.counter = Counter(self.position)
        self.endgame = Endgame(self.position)
        self.lookahead = Lookahead(self.counter)
        self.features = Features(self.lookahead)
        self.risks = <double*>zeroed(self.position.size, sizeof(double))
        self.relief = <double*>zeroed(2 * self.position.size, sizeof(double))
        self.cells = <int*>zeroed(self.position.size, sizeof(int))
        self.marks = <signed char*>zeroed(self.position.size, 2)
        self.truth = <uint8_t*>zeroed(self.position.size, 1)

    def __dealloc__(self):
        free(self.risks)
        free(self.relief)
        free(self.cells)
        free(self.marks)
        free(self.truth)

    def guess(self, const int8_t[:, ::1] view, int mines):
        """For a view that has no safe cell: (cell, motive, chance of winning if searched)."""
        cdef int cell
        with nogil:
            self.position.load(&view[0, 0], mines)
            self.settle_certain()
            cell = self.choose()
        return row_and_col(self.position, cell), self.motive, self.endgame.chance

    def estimate(self, const int8_t[:, ::1] view, int mines, double[:, ::1] risks):
        """Write rough risks, without counting: 0 or 1 only where nearby numbers prove it.

        If they show instead that some number cannot be met, return its cell.
        """
        cdef int row, col, cell
        self.position.load(&view[0, 0], mines)
        self.position.deduce(NULL)
        cell = self.position.find_clash()
        if cell:
            return row_and_col(self.position, cell)
        self.choose_roughly()
        for row in range(self.position.rows):
            for col in range(self.position.cols):
                cell = cell_at(self.position, row, col)
                if self.position.state[cell] == HIDDEN:
                    risks[row, col] = self.risks[cell]
                else:
                    risks[row, col] = self.position.state[cell] == MINE

    def play(self, const uint8_t[:, ::1] field, int mines, int row, int col):
        """Play a game from a safe first click: (won, the cells guessed after it)."""
        cdef int cell = cell_at(self.position, row, col)
        self.load_truth(field)
        self.position.cover(mines)
        guesses = []
        while cell and self.truth[cell] != MINE:
            with nogil:
                cell = self.choose() if self.open_until_stuck(cell) else 0
            if cell:
                guesses.append(row_and_col(self.position, cell))
        return cell == 0, guesses

    def advance(self, const uint8_t[:, ::1] field, const int8_t[:, ::1] view, int mines, cell):
        """For training: the view, with its certain mines, at the guess after this one; or None."""
        self.load_truth(field)
        self.position.load(&view[0, 0], mines)
        self.position.opened = self.position.settled
        if not self.open_until_stuck(cell_at(self.position, cell[0], cell[1])):
            return None
        cdef int8_t[:, ::1] after = np.empty_like(view)
        cdef int row
        for row in range(self.position.rows):
            memcpy(
                &after[row, 0], self.position.state + cell_at(self.position, row, 0), view.shape[1]
            )
        return after.base

    def options(self, const int8_t[:, ::1] view, int mines):
        """For training: what the network gets, for a view from `advance` whose motive is LOOKAHEAD.

        That is the cells, their scores, and for each number that they may show its chance and row.
        """
        self.position.load(&view[0, 0], mines)
        self.find_risks()
        self.find_coins()
        cdef int count = self.shortlist(self.list_hidden(), self.relief, SLACK)
        count = self.features.describe(count, self.risks, self.relief, LOOKAHEAD_WORK)
        return (
            [row_and_col(self.position, self.lookahead.candidates[i].cell) for i in range(count)],
            np.array([self.lookahead.candidates[i].score for i in range(count)]),
            np.array(<double[:count, :9]>&self.features.chances[0][0]),
            np.array(<double[:count, :9, :feature_count()]><double*>self.features.rows),
        )

    cdef void load_truth(self, const uint8_t[:, ::1] field) noexcept:
        cdef int row
        for row in range(self.position.rows):
            memcpy(self.truth + cell_at(self.position, row, 0), &field[row, 0], self.position.cols)

    cdef int open_until_stuck(self, int cell) except -1 nogil:
        """Open this cell and all that is then safe. False if that wins the game."""
        self.position.settle(cell, SAFE)
        while True:
            if self.position.work > self.next_look:
                self.check_stop()
            self.position.deduce(self.truth)
            if self.position.hidden == self.position.mines:
                return False
            if not self.settle_certain():
                return True

    cdef int check_stop(self) except -1 with gil:
        self.next_look = self.position.work + WORK_BETWEEN_STOPS
        if self.stopped is not None and self.stopped.is_set():
            raise KeyboardInterrupt
        return 0

    cdef int settle_certain(self) except -1 nogil:
        """Settle all that the count proves, and return how many of those cells are safe."""
        return self.counter.settle_certain() if self.counter.count(True) == FITS else 0

    cdef int choose(self) except -1 nogil:
        """The guess for a position with all its certain mines settled, and no safe cell."""
        cdef int cell, count, safest = self.find_risks()
        if not safest:
            return self.choose_roughly()
        if self.position.settled == 0:
            self.motive = FIRST
            return safest  # a corner: the likeliest cell to open others

        self.motive = SEARCH
        if self.search_all(self.exact):
            return self.endgame.best
        self.motive = POCKET
        if self.search_pocket():
            return self.endgame.best

        self.motive = COIN
        count = find_chain(self.position, self.cells, self.marks) or self.find_coins()
        if count:
            return self.look_ahead(count, NULL) or self.cells[0]
        self.motive = NARROW_SEARCH
        if self.search_all(self.narrow):
            return self.endgame.best

        cell = self.look_ahead(self.list_hidden(), self.relief)
        self.motive = LOOKAHEAD if cell else SAFEST
        return cell or safest

    cdef int find_risks(self) except -1 nogil:
        """Return the safest cell, or 0 if the layouts cannot be counted."""
        cdef int cell, safest = 0
        self.position.propagate()
        if self.counter.count(True) != FITS:
            return 0
        self.counter.find_sways()
        for cell in range(self.position.size):
            if self.position.state[cell] == HIDDEN:
                self.risks[cell] = risk_of(self.counter, cell)
                if safest == 0 or self.risks[cell] < self.risks[safest]:
                    safest = cell
        return safest

    cdef int find_coins(self) except -1 nogil:
        cdef int count = weigh_coins(
            self.counter, self.risks, self.relief, self.cells, LOOKAHEAD_WORK
        )
        self.counter.count(True)
        self.counter.find_sways()
        return count

    cdef int look_ahead(self, int count, const double* relief) except -1 nogil:
        """The best of the listed cells, or 0 if none can teach anything."""
        cdef bint plain = relief == NULL or self.weights is None
        count = self.shortlist(count, relief, 0 if plain else SLACK)
        if count > 1 and not plain:
            count = self.features.describe(count, self.risks, relief, LOOKAHEAD_WORK)
            return self.lookahead.candidates[self.best_option(count)].cell
        return self.lookahead.candidates[0].cell if count else 0

    cdef int shortlist(self, int count, const double* relief, double slack) except -1 nogil:
        if not self.lookahead.list_candidates(self.cells, count, self.risks, relief):
            return 0
        return min(self.lookahead.shortlist(self.risks, slack, LOOKAHEAD_WORK), MAX_OPTIONS)

    cdef int best_option(self, int count) noexcept nogil:
        """The network corrects the logarithm of each score, by an average over the numbers."""
        cdef double score, best_score = -INFINITY
        cdef int option, value, best = 0
        for option in range(count):
            score = log(self.lookahead.candidates[option].score)
            for value in range(9):
                if self.features.chances[option][value]:
                    score += self.features.chances[option][value] * run_network(
                        &self.weights[0, 0],
                        <double*>&self.features.rows[option][value],
                        feature_count(),
                    )
            if score > best_score + 1e-9:
                best, best_score = option, score
        return best

    cdef int list_hidden(self) noexcept nogil:
        """List the hidden cells, the frontier first, and return how many there are."""
        cdef int cell, count = self.counter.sweep.cell_count
        memcpy(self.cells, self.counter.sweep.cells, count * sizeof(int))
        for cell in range(self.position.size):
            if self.position.state[cell] == HIDDEN and not self.counter.sweep.slot[cell]:
                self.cells[count] = cell
                count += 1
        return count

    cdef int search_all(self, Effort effort) except -1 nogil:
        if self.position.hidden > MAX_CELLS or self.counter.log_layouts > log(effort.layouts + 0.5):
            return False
        return self.endgame.solve(self.cells, self.list_hidden(), self.position.mines, effort)

    cdef int search_pocket(self) except -1 nogil:
        """Solve a walled-off group of cells with a known number of mines, as a game apart."""
        cdef int i, k, count
        cdef uint64_t sway
        cdef double mines
        memset(self.marks, 0, self.position.size)
        for i in range(self.counter.sweep.cell_count):
            if self.marks[self.counter.sweep.cells[i]]:
                continue
            count = self.position.list_linked(self.counter.sweep.cells[i], self.cells, self.marks)
            if count > MAX_CELLS or count == self.position.hidden:
                continue
            sway, mines = 0, 0.5
            for k in range(count):
                sway += self.counter.sway(self.cells[k])
                mines += self.risks[self.cells[k]]
            if sway == 0 and self.endgame.solve(self.cells, count, <int>mines, self.exact):
                return True
        return False

    cdef int choose_roughly(self) noexcept nogil:
        """The hidden cell whose worst number looks best, or 0 if no cell is hidden."""
        cdef int i, cell, number, best = 0
        cdef double risk, need
        self.motive = ESTIMATE
        for cell in range(self.position.size):
            if self.position.state[cell] != HIDDEN:
                continue
            risk = 0
            for i in range(8):
                number = cell + self.position.around[i]
                if is_number(self.position.state[number]):
                    need = self.position.state[number] - self.position.near[number]
                    risk = max(risk, need / self.position.room[number])
            if risk == 0:
                risk = self.position.mines / <double>self.position.hidden
            self.risks[cell] = risk = min(max(risk, 0.001), 0.999)
            if best == 0 or risk < self.risks[best]:
                best = cell
        return best
