"""The bot: which guess to make, and whole games played by those choices."""

cimport cython
from libc.math cimport log
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gridwise.mines.solver._coins cimport find_chain, weigh_coins
from gridwise.mines.solver._counting cimport Counter, risk_of
from gridwise.mines.solver._endgame cimport MAX_CELLS, MAX_LAYOUTS, Endgame
from gridwise.mines.solver._lookahead cimport Lookahead
from gridwise.mines.solver._position cimport (
    HIDDEN, MINE, SAFE, Position, cell_at, is_number, row_and_col, zeroed
)
from gridwise.mines.solver._sweep cimport FITS


# Why a cell was chosen; guesses.py has the same list.
cdef enum Motive:
    FIRST
    COIN
    SEARCH
    POCKET
    LOOKAHEAD
    SAFEST
    ESTIMATE


cdef enum:
    LOOKAHEAD_WORK = 100_000_000
    SEARCH_WORK = 10_000_000
    WORK_BETWEEN_STOPS = 10_000_000


@cython.final
cdef class Bot:
    cdef Position position
    cdef Counter counter
    cdef Endgame endgame
    cdef Lookahead lookahead
    cdef double* risks
    cdef double* relief
    cdef int* cells
    cdef signed char* marks
    cdef uint8_t* truth
    cdef Motive motive
    cdef object stopped
    cdef long long next_look

    def __cinit__(self, int rows, int cols, double seconds, stopped=None):
        self.stopped = stopped
        self.position = Position(rows, cols, seconds)
        self.counter = Counter(self.position)
        self.endgame = Endgame(self.position)
        self.lookahead = Lookahead(self.counter)
        self.risks = <double*>zeroed(self.position.size, sizeof(double))
        self.relief = <double*>zeroed(self.position.size, sizeof(double))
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
        for row in range(self.position.rows):
            for col in range(self.position.cols):
                self.truth[cell_at(self.position, row, col)] = field[row, col]
        self.position.cover(mines)
        guesses = []
        while cell and self.truth[cell] != MINE:
            with nogil:
                cell = self.open_until_stuck(cell)
            if cell:
                guesses.append(row_and_col(self.position, cell))
        return cell == 0, guesses

    cdef int open_until_stuck(self, int cell) except -1 nogil:
        """Open this cell and all that is then safe. Return the next guess, or 0 after a win."""
        self.position.settle(cell, SAFE)
        while True:
            if self.position.work > self.next_look:
                self.check_stop()
            self.position.deduce(self.truth)
            if self.position.hidden == self.position.mines:
                return 0
            if not self.settle_certain():
                return self.choose()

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
        cdef int cell, count, safest = 0
        self.position.propagate()
        if self.counter.count(True) != FITS:
            return self.choose_roughly()
        self.counter.find_sways()
        for cell in range(self.position.size):
            if self.position.state[cell] == HIDDEN:
                self.risks[cell] = risk_of(self.counter, cell)
                if safest == 0 or self.risks[cell] < self.risks[safest]:
                    safest = cell
        if self.position.settled == 0:
            self.motive = FIRST
            return safest  # a corner: the likeliest cell to open others

        self.motive = SEARCH
        if self.search_all():
            return self.endgame.best
        self.motive = POCKET
        if self.search_pocket():
            return self.endgame.best

        self.motive = COIN
        count = find_chain(self.position, self.cells, self.marks)
        if not count:
            count = weigh_coins(self.counter, self.risks, self.relief, self.cells, LOOKAHEAD_WORK)
            self.counter.count(True)
            self.counter.find_sways()
        if count:
            return self.look_ahead(count, NULL) or self.cells[0]

        cell = self.look_ahead(self.list_hidden(), self.relief)
        self.motive = LOOKAHEAD if cell else SAFEST
        return cell or safest

    cdef int look_ahead(self, int count, const double* relief) except -1 nogil:
        """The best of the listed cells, or 0 if none can teach anything."""
        if self.lookahead.list_candidates(self.cells, count, self.risks, relief):
            return self.lookahead.choose(self.risks, LOOKAHEAD_WORK)
        return 0

    cdef int list_hidden(self) noexcept nogil:
        """List the hidden cells, the frontier first, and return how many there are."""
        cdef int cell, count = self.counter.sweep.cell_count
        memcpy(self.cells, self.counter.sweep.cells, count * sizeof(int))
        for cell in range(self.position.size):
            if self.position.state[cell] == HIDDEN and not self.counter.sweep.slot[cell]:
                self.cells[count] = cell
                count += 1
        return count

    cdef int search(self, int count, int mines) except -1 nogil:
        return self.endgame.solve(self.cells, count, mines, SEARCH_WORK)

    cdef int search_all(self) except -1 nogil:
        if self.position.hidden > MAX_CELLS or self.counter.log_layouts > log(MAX_LAYOUTS):
            return False
        return self.search(self.list_hidden(), self.position.mines)

    cdef int search_pocket(self) except -1 nogil:
        """Solve a walled-off group of cells with a known number of mines, as a game apart."""
        cdef int i, k, count
        cdef uint64_t sway
        cdef double mines
        memset(self.marks, 0, self.position.size)
        for i in range(self.counter.sweep.cell_count):
            if self.marks[self.counter.sweep.cells[i]]:
                continue
            count = self.list_linked(self.counter.sweep.cells[i])
            if count > MAX_CELLS or count == self.position.hidden:
                continue
            sway, mines = 0, 0.5
            for k in range(count):
                sway += self.counter.sway(self.cells[k])
                mines += self.risks[self.cells[k]]
            if sway == 0 and self.search(count, <int>mines):
                return True
        return False

    cdef int list_linked(self, int cell) noexcept nogil:
        """List and mark the hidden cells that reach this one by touch or by shared numbers."""
        cdef int i, other, done = 0, count = 1, hidden = 0
        self.cells[0], self.marks[cell] = cell, True
        while done < count:
            cell = self.cells[done]
            done += 1
            for i in range(8):
                other = cell + self.position.around[i]
                if not self.marks[other] and (
                    self.position.state[other] == HIDDEN
                    or is_number(self.position.state[other])
                    and self.position.state[cell] == HIDDEN
                ):
                    self.cells[count], self.marks[other] = other, True
                    count += 1
            if self.position.state[cell] == HIDDEN:
                self.cells[hidden] = cell
                hidden += 1
        return hidden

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
