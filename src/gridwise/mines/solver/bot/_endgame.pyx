"""Perfect play when few layouts remain: the move that wins the most of them."""

cimport cython
from libc.stdlib cimport free as release
from libc.string cimport memset

from gridwise.core.bits cimport lowest_bit
from gridwise.core.rng cimport mix
from gridwise.mines.solver._position cimport HIDDEN, MINE, SAFE, charge, zeroed


cdef enum:
    MEMOS = 1 << 16
    # What a narrow search tries: so many first moves, and later ones that are nearly the safest.
    FIRST_MOVES = 16
    LATER_MOVES = 6
    LATER_PERCENT = 95


cdef inline uint64_t survey(
    const uint8_t* shown, const uint16_t* group, int size, int count, int* safe
) noexcept nogil:
    """Count the layouts in which each cell is safe; return the cells whose number varies."""
    # Sixteen cells at a time, and in bytes, so that the compiler uses vector instructions.
    cdef uint8_t[16] low, high, mines
    cdef const uint8_t* row
    cdef uint64_t varying = 0
    cdef int first, start, i, k
    cdef uint8_t value, below
    for first in range(0, count, 16):
        for k in range(16):
            low[k], high[k], safe[first + k] = 255, 0, size
        for start in range(0, size, 255):
            memset(mines, 0, 16)
            for i in range(start, min(size, start + 255)):
                row = shown + group[i] * MAX_CELLS + first
                for k in range(16):
                    value = row[k]
                    below = value - 1
                    mines[k] += value == 0
                    high[k] = value if value > high[k] else high[k]
                    low[k] = below if below < low[k] else low[k]
            for k in range(16):
                safe[first + k] -= mines[k]
        for k in range(min(16, count - first)):
            varying |= <uint64_t>(low[k] + 1 < high[k]) << (first + k)
    return varying


@cython.final
cdef class Endgame:
    def __cinit__(self, Position position):
        self.position = position
        self.shown = <uint8_t*>zeroed(MAX_LAYOUTS, MAX_CELLS)
        self.mined = <uint64_t*>zeroed(MAX_LAYOUTS, sizeof(uint64_t))
        self.keys = <uint64_t*>zeroed(MAX_LAYOUTS, sizeof(uint64_t))
        self.stack = <uint16_t*>zeroed(MAX_LAYOUTS * (MAX_CELLS + 2), sizeof(uint16_t))
        self.memos = <Memo*>zeroed(MEMOS, sizeof(Memo))

    def __dealloc__(self):
        release(self.shown)
        release(self.mined)
        release(self.keys)
        release(self.stack)
        release(self.memos)

    cdef int solve(self, const int* cells, int count, int mines, Effort effort) except -1 nogil:
        """Find `best` among cells that nothing else bears on. False if that is too much work."""
        cdef int i, wins
        self.cells, self.cell_count = cells, count
        self.layout_count = 0
        self.effort, self.work_limit = effort, self.position.work + effort.work
        self.search += 1
        if not self.list_layouts(0, self.position.mines - mines, self.position.hidden - count):
            return False
        for i in range(self.layout_count):
            self.stack[i], self.keys[i] = i, mix(i + 1)
        self.best = 0
        wins = self.wins(self.stack, self.layout_count, 0, self.stack + self.layout_count)
        self.chance = wins / <double>self.layout_count
        return self.position.work <= self.work_limit

    cdef int list_layouts(self, int first, int spare_mines, int spare_cells) except -1 nogil:
        """Record every way to settle the cells from `first` on; the spares belong elsewhere."""
        cdef int i, state, fine = True, settled = self.position.settled
        cdef int mines = self.position.mines - spare_mines
        cdef int hidden = self.position.hidden - spare_cells
        cdef uint8_t* row = self.shown + self.layout_count * MAX_CELLS
        if not 0 <= mines <= hidden:
            return True
        charge(self.position, 60)
        if self.position.work > self.work_limit:
            return False
        if hidden == 0:
            if self.layout_count == self.effort.layouts:
                return False
            self.mined[self.layout_count] = 0
            for i in range(self.cell_count):
                state = self.position.state[self.cells[i]]
                row[i] = 0 if state == MINE else self.position.near[self.cells[i]] + 1
                self.mined[self.layout_count] |= <uint64_t>(state == MINE) << i
            self.layout_count += 1
            return True
        while self.position.state[self.cells[first]] != HIDDEN:
            first += 1
        for state in range(MINE, SAFE + 1):
            self.position.settle(self.cells[first], state)
            if fine and self.position.propagate():
                fine = self.list_layouts(first + 1, spare_mines, spare_cells)
            self.position.undo(settled)
        return fine

    cdef int wins(self, uint16_t* group, int size, int floor, uint16_t* free) except -1 nogil:
        """How many of these layouts the best play wins; if at most `floor`, a bound on that."""
        cdef int[MAX_CELLS] safe
        cdef int i, cell, wins, best = 1, tries = MAX_CELLS, least = 0
        cdef uint64_t key = 0, moves, outdone
        cdef bint is_root = group == self.stack
        if size == 1 or size <= floor or self.position.work > self.work_limit:
            return size
        for i in range(size):
            key += self.keys[group[i]]
        cdef Memo* memo = self.memos + key % MEMOS
        if memo.key == key and memo.search == self.search and (memo.exact or memo.wins <= floor):
            return memo.wins

        charge(self.position, 100 + size * (4 + self.cell_count // 8))
        # A cell whose number is known beforehand is never worth a risk while another is left.
        moves = survey(self.shown, group, size, self.cell_count, safe)
        if is_root:
            self.best = self.cells[safest(safe, moves or ~0ULL >> (64 - self.cell_count))]
        if moves and self.effort.narrow:
            tries = FIRST_MOVES if is_root else LATER_MOVES
            least = 0 if is_root else safe[safest(safe, moves)] * LATER_PERCENT // 100
        while moves and tries:
            cell, tries = safest(safe, moves), tries - 1
            if safe[cell] < least:
                break
            if safe[cell] <= max(best, floor):
                best = max(best, safe[cell])
                break
            wins = self.wins_after(group, size, cell, max(best, floor), free)
            if wins > best:
                best = wins
                if is_root:
                    self.best = self.cells[cell]
            # This cell is as good as any that is a mine whenever it is: all, if it is safe.
            outdone = ~0ULL
            for i in range(size):
                if self.mined[group[i]] >> cell & 1:
                    outdone &= self.mined[group[i]]
            moves &= ~outdone
        memo[0] = Memo(key, self.search, best, best > floor)
        return best

    cdef int wins_after(
        self, uint16_t* group, int size, int cell, int floor, uint16_t* free
    ) except -1 nogil:
        """As `wins`, with this cell opened first."""
        cdef int[10] sizes, ends
        cdef int i, value, bound = 0
        cdef const uint8_t* shown = self.shown + cell
        charge(self.position, 30 + 4 * size)
        memset(sizes, 0, sizeof(sizes))
        for i in range(size):
            sizes[shown[group[i] * MAX_CELLS]] += 1
        for value in range(10):
            ends[value] = bound
            bound += sizes[value]
        for i in range(size):
            value = shown[group[i] * MAX_CELLS]
            free[ends[value]] = group[i]
            ends[value] += 1
        bound = size - sizes[0]
        for value in range(1, 10):
            if sizes[value] and bound > floor:
                bound -= sizes[value]
                bound += self.wins(
                    free + ends[value] - sizes[value], sizes[value], floor - bound, free + size
                )
        return bound


cdef inline int safest(const int* safe, uint64_t cells) noexcept nogil:
    cdef int best = lowest_bit(cells)
    while cells:
        if safe[lowest_bit(cells)] > safe[best]:
            best = lowest_bit(cells)
        cells &= cells - 1
    return best
