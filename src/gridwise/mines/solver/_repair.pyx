"""Lays mines, then moves them until logic clears the board.

The rules for one number and for two stay valid when a cell that is still hidden changes, since
they rest only on settled cells and on differences between numbers. So a solve goes on after each
repair. Only a whole solve with no repair counts as a win.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free
from libc.string cimport memcpy, memset

from gridwise.core.rng cimport Rng, below, draw, seeded
from gridwise.mines.solver._grading cimport TWO_NUMBERS, Grader
from gridwise.mines.solver._position cimport (
    HIDDEN, MINE, Position, cell_at, charge, is_number, zeroed
)


cdef enum:
    REPAIRS_WITH_STALLS = 50  # a stall reads the whole board, so a solve tries only so many
    REPAIRS_BETWEEN_REPORTS = 10_000


cdef inline int tell(report) except -1 nogil:
    if report is not None:
        with gil:
            report()
    return 0


@cython.final
cdef class Repairer:
    cdef Position position
    cdef Grader grader
    cdef uint8_t* truth  # MINE, or the cell's number
    cdef uint8_t* around  # mines around each cell, mines included
    cdef uint8_t* kept  # a copy of `truth`, then one of `around`
    cdef int* places  # the cells that may hold a mine: all but the opening
    cdef uint8_t* is_place
    cdef int* stuck  # settled cells that may still have hidden neighbours
    cdef int place_count, stuck_count, start, mines
    cdef int focus  # a cell that the last hard step settled, in the layout that was kept
    cdef int lowest, highest  # the level that a solve starts at, and the last that it may use
    cdef int surplus  # mines on the board beyond the number wanted
    cdef Rng rng

    def __cinit__(
        self, int rows, int cols, int mines, start, uint64_t seed, double seconds, margin=(0, 0)
    ):
        self.position = Position(rows, cols, seconds)
        self.grader = Grader(self.position)
        self.lowest = self.highest = TWO_NUMBERS
        self.kept = <uint8_t*>zeroed(self.position.size, 2)
        self.truth = <uint8_t*>zeroed(self.position.size, 1)
        self.around = <uint8_t*>zeroed(self.position.size, 1)
        self.places = <int*>zeroed(self.position.size, sizeof(int))
        self.is_place = <uint8_t*>zeroed(self.position.size, 1)
        self.stuck = <int*>zeroed(self.position.size, sizeof(int))
        self.rng = seeded(seed)
        self.mines = mines
        cdef int row, col, start_row = start[0], start_col = start[1]
        self.start = cell_at(self.position, start_row, start_col)
        for row in range(<int>margin[0], rows):
            for col in range(<int>margin[1], cols):
                if abs(row - start_row) > 1 or abs(col - start_col) > 1:
                    self.places[self.place_count] = cell_at(self.position, row, col)
                    self.is_place[self.places[self.place_count]] = True
                    self.place_count += 1

    def __dealloc__(self):
        free(self.truth)
        free(self.around)
        free(self.kept)
        free(self.places)
        free(self.is_place)
        free(self.stuck)

    @property
    def work(self):
        return self.position.work

    @property
    def level(self):
        """The level that the last solve needed."""
        return self.grader.level

    def allow(self, int lowest, int highest):
        """Start each solve at the level `lowest`, and repair where `highest` is not enough."""
        self.lowest, self.highest = lowest, highest

    def keep(self):
        """Remember the layout, which must be repaired."""
        memcpy(self.kept, self.truth, self.position.size)
        memcpy(self.kept + self.position.size, self.around, self.position.size)
        self.focus = self.position.trail[self.grader.last_step]

    def vary(self, bint focused):
        """Go back to the layout that was kept, and change one cell; `repair` makes up the count.

        If `focused`, the cell is usually near the last hard step of the solve.
        """
        self.go_back()
        if self.place_count == 0:
            return
        cdef int cell = self.focus + self.position.nearby[below(&self.rng, 24)]
        cell += self.position.around[below(&self.rng, 8)]
        cdef bint is_near = focused and below(&self.rng, 8) and 0 <= cell < self.position.size
        if not (is_near and self.is_place[cell]):
            cell = self.places[below(&self.rng, self.place_count)]
        self.flip(cell)

    def corner(self, int rows, int cols, int mines, margin):
        """A small repairer on the same clock. Its first `margin` rows and columns are empty."""
        cdef Repairer small = Repairer(rows, cols, mines, (0, 0), draw(&self.rng), 0, margin)
        small.position.budget = self.position.budget
        return small

    def plant(self, const uint8_t[:, :] cells, int top, int left):
        """Go back to the layout that was kept, lay these cells over it, and make up the count."""
        cdef int row, col, cell
        self.go_back()
        for row in range(cells.shape[0]):
            for col in range(cells.shape[1]):
                cell = cell_at(self.position, top + row, left + col)
                if (cells[row, col] == MINE) != (self.truth[cell] == MINE):
                    self.flip(cell)
                self.is_place[cell] = False
        self.restore_count()
        for row in range(cells.shape[0]):
            memset(self.is_place + cell_at(self.position, top + row, left), True, cells.shape[1])

    cdef void go_back(self) noexcept:
        memcpy(self.truth, self.kept, self.position.size)
        memcpy(self.around, self.kept + self.position.size, self.position.size)
        self.surplus = 0

    def scatter(self, uint8_t[:, ::1] cells):
        """Start again from mines laid at random, and write that field."""
        self.position.cover(self.mines)
        memset(self.truth, 0, self.position.size)
        memset(self.around, 0, self.position.size)
        self.surplus = -self.mines
        self.restore_count()
        self.write(cells)

    def repair(self, uint8_t[:, ::1] cells, int64_t work, report):
        """Solve with repairs until a solve needs none; then write the field and return True.

        It stops when `work`, counted since the repairer was made, runs out. It calls `report()`,
        unless that is None, before each solve and now and then during a long one.
        """
        cdef bint clean = False
        with nogil:
            while self.position.work < work and not clean:
                tell(report)
                self.restore_count()
                clean = self.solve(work, report) == 0
            if clean:
                self.write(cells)
        return clean

    cdef void write(self, uint8_t[:, ::1] cells) noexcept nogil:
        cdef int row
        for row in range(self.position.rows):
            memcpy(&cells[row, 0], self.truth + cell_at(self.position, row, 0), cells.shape[1])

    cdef void flip(self, int cell) noexcept nogil:
        """Add a mine to the cell or take it away, and correct the numbers that are showing."""
        cdef int i, other, change = -1 if self.truth[cell] == MINE else 1
        self.surplus += change
        self.position.mines += change
        self.truth[cell] = MINE if change > 0 else self.around[cell]
        for i in range(8):
            other = cell + self.position.around[i]
            self.around[other] += change
            if self.truth[other] != MINE:
                self.truth[other] = self.around[other]
                if is_number(self.position.state[other]):
                    self.position.state[other] = self.truth[other]
                    self.position.wake(other)

    cdef int restore_count(self) except -1 nogil:
        """Add or remove mines at random until there are as many as wanted."""
        cdef int i, pick, cell
        for i in range(self.place_count):
            if self.surplus == 0:
                break
            charge(self.position, 20)
            pick = i + below(&self.rng, self.place_count - i)
            cell = self.places[pick]
            self.places[pick], self.places[i] = self.places[i], cell
            if (self.truth[cell] == MINE) == (self.surplus > 0) and self.is_place[cell]:
                self.flip(cell)
        return 0

    cdef int solve(self, int64_t work, report) except -1 nogil:
        """Play from the start, and repair each spot where logic fails. Return how many did."""
        cdef int repairs = 0, listed = 0, highest = self.highest, pick, cell
        self.grader.begin(self.start, self.mines, self.lowest)
        self.stuck_count = 0
        while True:
            if repairs == REPAIRS_WITH_STALLS:
                highest = min(highest, TWO_NUMBERS)
            if self.grader.play(self.truth, highest):
                return repairs
            repairs += 1
            if repairs % REPAIRS_BETWEEN_REPORTS == 0:
                tell(report)
            if self.position.work > work:
                return repairs
            while listed < self.position.settled:
                cell = self.position.trail[listed]
                listed += 1
                if self.position.room[cell] and self.position.state[cell] != MINE:
                    self.stuck[self.stuck_count] = cell
                    self.stuck_count += 1
            cell = 0
            while self.stuck_count and not cell:
                pick = below(&self.rng, self.stuck_count)
                if self.position.room[self.stuck[pick]]:
                    cell = self.stuck[pick]
                else:
                    self.stuck_count -= 1
                    self.stuck[pick] = self.stuck[self.stuck_count]
            if cell:
                self.move_mine(cell)
            else:
                self.breach()
            self.make_up()

    cdef int move_mine(self, int number) except -1 nogil:
        """Bring a number one mine nearer to having all its hidden neighbours safe, or all mines."""
        cdef int need = self.position.state[number] - self.position.near[number]
        cdef int spare = self.position.room[number] - need
        # Always following the surplus could add and remove one mine forever.
        cdef bint follow = self.surplus and below(&self.rng, 4)
        cdef bint remove = self.surplus > 0 if follow else need <= spare
        cdef int i, cell, skip = below(&self.rng, need if remove else spare)
        charge(self.position, 100)
        for i in range(8):
            cell = number + self.position.around[i]
            if self.position.state[cell] == HIDDEN and (self.truth[cell] == MINE) == remove:
                if skip == 0:
                    self.flip(cell)
                    break
                skip -= 1
        return 0

    cdef int make_up(self) except -1 nogil:
        """Work off the surplus where no number can see it, if such cells are soon found."""
        cdef int cell, tries = 0
        while self.surplus and tries < 200:
            tries += 1
            cell = self.places[below(&self.rng, self.place_count)]
            if self.is_unseen(cell) and (self.truth[cell] == MINE) == (self.surplus > 0):
                self.flip(cell)
        return charge(self.position, 5 * tries)

    cdef bint is_unseen(self, int cell) noexcept nogil:
        cdef int i
        if self.position.state[cell] != HIDDEN:
            return False
        for i in range(8):
            if is_number(self.position.state[cell + self.position.around[i]]):
                return False
        return True

    cdef int breach(self) except -1 nogil:
        """All that is hidden lies behind known mines: take one of those away."""
        cdef uint8_t* near = self.position.near
        cdef int i, cell = self.start
        while self.position.state[cell] != MINE or not self.position.room[cell]:
            charge(self.position, 5)
            cell = self.position.trail[below(&self.rng, self.position.settled)]
        self.flip(cell)
        self.position.mines += 1  # it was not one of the hidden mines
        self.position.state[cell] = self.truth[cell]
        for i in range(8):
            near[cell + self.position.around[i]] -= 1
        self.position.wake(cell)
        self.stuck[self.stuck_count] = cell
        self.stuck_count += 1
        return 0
