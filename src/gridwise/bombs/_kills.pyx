"""Counts a bomb's kills for every cell, a row at a time, with memory that follows the width."""

import itertools

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from gridwise.core.budget cimport INFINITY, Budget, spend, start_budget


cdef enum:
    NO_CELL = -2147483647  # stays negative whatever count is added to it

# A row is counted four cells at a time, from a table of what any four can be.
cdef struct Four:
    int32_t[4] kills  # within the four; NO_CELL where no bomb can stand
    int32_t[4] sees_left, sees_right  # all ones if a blast from the cell leaves that way
    int32_t first_run, last_run  # the enemies before the first wall, and after the last
    int32_t no_wall, unused  # all ones or 0; and padding to a cache line

cdef Four[256] FOURS


cdef inline uint8_t four_code(const uint8_t* cells) noexcept nogil:
    """The low two bits tell the symbols apart, and one multiplication gathers them."""
    cdef uint32_t packed
    memcpy(&packed, cells, 4)
    return <uint32_t>((packed & 0x03030303U) * 0x01041040U) >> 24


cdef void describe_four(bytes cells):
    cdef Four* four = &FOURS[four_code(cells)]
    runs = [run.count(b"E") for run in cells.split(b"W")]
    for at in range(4):
        four.kills[at] = runs[cells.count(b"W", 0, at)] if cells[at] == EMPTY else NO_CELL
        four.sees_left[at] = -1 if cells[at] == EMPTY and b"W" not in cells[:at] else 0
        four.sees_right[at] = -1 if cells[at] == EMPTY and b"W" not in cells[at:] else 0
    four.first_run, four.last_run = runs[0], runs[len(runs) - 1]
    four.no_wall = 0 if b"W" in cells else -1


for symbols in itertools.product(b"0EW", repeat=4):
    describe_four(bytes(symbols))


@cython.final
@cython.internal
cdef class Columns:
    """Zeroed scratch space: `count` numbers for each column."""

    cdef int32_t* numbers
    cdef Py_ssize_t cols

    def __cinit__(self, Py_ssize_t count, Py_ssize_t cols):
        self.cols = cols + 16  # keeps the arrays from sharing cache sets
        self.numbers = <int32_t*>calloc(count * self.cols, sizeof(int32_t))
        if self.numbers == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.numbers)

    cdef inline int32_t* array(self, Py_ssize_t index) noexcept nogil:
        return self.numbers + index * self.cols


cdef inline object answer(Best best):
    return None if best.kills < 0 else ((best.row, best.col), best.kills)


cdef inline uint8_t is_known(uint8_t cell) noexcept nogil:
    # A sum, since the compiler makes "or" a bit test that it cannot vectorise.
    return (cell == EMPTY) + (cell == ENEMY) + (cell == WALL)


def first_unknown(const uint8_t[:, ::1] grid):
    """The first cell that is not a wall, an enemy or empty, or None."""
    cdef const uint8_t* cells = &grid[0, 0]
    cdef Py_ssize_t start = 0, stop, index, size = grid.shape[0] * grid.shape[1]
    cdef uint8_t known = 1
    with nogil:
        while known and start < size:
            stop = min(start + 4096, size)
            for index in range(start, stop):
                known &= is_known(cells[index])
            start = stop if known else start
    if known:
        return None
    while is_known(cells[start]):
        start += 1
    return divmod(start, grid.shape[1])


cdef void count_along(const uint8_t* line, Py_ssize_t cols, int32_t* kills) noexcept nogil:
    """Each empty cell's kills along its row, and NO_CELL for the others.

    `kills` must have room for `cols` + 4 numbers.
    """
    cdef Py_ssize_t group, at, whole = cols // 4
    cdef uint8_t[4] rest
    cdef int32_t[4] sums
    cdef const Four* four
    cdef int32_t run = 0
    memset(rest, WALL, 4)
    memcpy(rest, line + 4 * whole, cols % 4)
    for group in range(whole + 1):
        four = &FOURS[four_code(line + 4 * group if group < whole else &rest[0])]
        for at in range(4):
            sums[at] = four.kills[at] + (run & four.sees_left[at])
        memcpy(kills + 4 * group, sums, 16)
        run = (run & four.no_wall) + four.last_run
    run = four.first_run
    for group in range(whole - 1, -1, -1):
        four = &FOURS[four_code(line + 4 * group)]
        for at in range(4):
            sums[at] = kills[4 * group + at] + (run & four.sees_right[at])
        memcpy(kills + 4 * group, sums, 16)
        run = (run & four.no_wall) + four.first_run


def best_bomb(const uint8_t[:, ::1] grid):
    """((row, col), kills) of the best bomb of unlimited reach, or None."""
    cdef Py_ssize_t cols = grid.shape[1]
    cdef Columns scratch = Columns(4, cols)
    cdef int32_t* in_row = scratch.array(0)
    # For each column's open segment: its enemies, the most that one of its empty cells kills
    # along a row, and the first row that does so.
    cdef int32_t* enemies = scratch.array(1)
    cdef int32_t* across = scratch.array(2)
    cdef int32_t* where = scratch.array(3)
    cdef Budget budget = start_budget(INFINITY)
    cdef Best best = Best(-1, 0, 0)
    cdef int32_t row, col, kills
    with nogil:
        for col in range(cols):
            across[col] = NO_CELL
        for row in range(grid.shape[0]):
            count_along(&grid[row, 0], cols, in_row)
            add_row(&grid[row, 0], cols, row, in_row, enemies, across, where)
            if any_reaches(enemies, across, cols, max(best.kills, 0)):
                for col in range(cols):
                    kills = enemies[col] + across[col]
                    if kills >= best.kills:
                        keep_better(&best, kills, where[col], col)
            spend(&budget, cols // 4 + 1)
    return answer(best)


cdef inline bint any_reaches(
    const int32_t* enemies, const int32_t* across, Py_ssize_t cols, int32_t kills
) noexcept nogil:
    cdef int32_t found = 0
    cdef Py_ssize_t col
    for col in range(cols):
        found |= enemies[col] + across[col] >= kills
    return found


cdef inline void keep_better(Best* best, int32_t kills, int32_t row, int32_t col) noexcept nogil:
    if kills > best.kills or row < best.row or (row == best.row and col < best.col):
        best[0] = Best(kills, row, col)


def fill_kill_map(const uint8_t[:, ::1] grid, int32_t[:, ::1] kills):
    """Every empty cell's kills with unlimited reach: one pass down, and one back up."""
    cdef Py_ssize_t row, col, rows = grid.shape[0], cols = grid.shape[1]
    cdef Columns scratch = Columns(3, cols)
    cdef int32_t* in_row = scratch.array(0)
    cdef int32_t* above = scratch.array(1)
    cdef int32_t* under = scratch.array(2)
    cdef const uint8_t* line
    cdef int32_t* out
    cdef Budget budget = start_budget(INFINITY)
    with nogil:
        for row in range(rows):
            line, out = &grid[row, 0], &kills[row, 0]
            count_along(line, cols, in_row)
            for col in range(cols):
                above[col] = (above[col] + (line[col] == ENEMY)) & -<int32_t>(line[col] != WALL)
                out[col] = in_row[col] + above[col]
            spend(&budget, cols // 4 + 1)
        for row in range(rows - 1, -1, -1):
            line, out = &grid[row, 0], &kills[row, 0]
            for col in range(cols):
                under[col] = (under[col] + (line[col] == ENEMY)) & -<int32_t>(line[col] != WALL)
                out[col] = (out[col] + under[col]) & -<int32_t>(line[col] == EMPTY)
            spend(&budget, cols // 4 + 1)


cdef inline void slide(
    const uint8_t* line, Py_ssize_t stride, Py_ssize_t length, Py_ssize_t at, Py_ssize_t radius,
    int32_t* first, int32_t* stop, int32_t* enemies,
) noexcept nogil:
    """Move the blast [first, stop) along a row or column to `at`. Each end passes a cell once."""
    if line[at * stride] == WALL:
        first[0] = stop[0] = at + 1
        enemies[0] = 0
        return
    cdef Py_ssize_t end = stop[0], limit = min(length, at + radius + 1)
    cdef int32_t count = enemies[0]
    while end < limit and line[end * stride] != WALL:
        count += line[end * stride] == ENEMY
        end += 1
    if first[0] < at - radius:
        count -= line[first[0] * stride] == ENEMY
        first[0] += 1
    stop[0], enemies[0] = end, count


def sweep_radius(const uint8_t[:, ::1] grid, Py_ssize_t radius, int32_t[:, ::1] kills=None):
    """Like best_bomb for a limited reach; it also fills `kills`, which starts as zeros."""
    cdef Py_ssize_t row, col, rows = grid.shape[0], cols = grid.shape[1]
    cdef Columns scratch = Columns(3, cols)
    cdef int32_t* tops = scratch.array(0)
    cdef int32_t* bottoms = scratch.array(1)
    cdef int32_t* in_column = scratch.array(2)
    cdef int32_t first, stop, in_row, total
    cdef bint wants_map = kills is not None
    cdef Budget budget = start_budget(INFINITY)
    cdef Best best = Best(-1, 0, 0)
    with nogil:
        for row in range(rows):
            first = stop = in_row = 0
            for col in range(cols):
                slide(&grid[row, 0], 1, cols, col, radius, &first, &stop, &in_row)
                slide(
                    &grid[0, col], cols, rows, row, radius,
                    tops + col, bottoms + col, in_column + col,
                )
                total = (in_row + in_column[col]) | -<int32_t>(grid[row, col] != EMPTY)
                if total > best.kills:
                    best = Best(total, row, col)
                if wants_map:
                    kills[row, col] = max(total, 0)
            spend(&budget, 2 * cols)
    return answer(best)
