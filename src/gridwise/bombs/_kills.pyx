"""Counts a bomb's kills for every cell, a row at a time, with memory that follows the width."""

import itertools

cimport cython
from libc.stdint cimport int16_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from gridwise.bombs.strips cimport (
    LANES, ROOM, Step, best_lane, count_row, segment_in, start_strips,
)
from gridwise.core.budget cimport INFINITY, Budget, spend, start_budget
from gridwise.core.vectors cimport has_avx2, prefetch, void_avx2

from gridwise.core.grids import unknown_symbol


cdef bint HAS_AVX2 = has_avx2()

cdef enum:
    NO_CELL = -2147483647  # stays negative whatever count is added to it
    LEAST_FOR_STRIPS = 112  # columns
    CHUNK = 512  # columns that are tested together for a better bomb
    BAND_CELLS = 1 << 17  # few enough to stay in the cache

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


cdef inline Py_ssize_t count_known(const uint8_t* cells, Py_ssize_t size) noexcept nogil:
    """How many cells come before the first that is not a wall, an enemy or empty."""
    cdef Py_ssize_t start = 0, stop, index
    cdef uint8_t known = 1
    while known and start < size:
        stop = min(start + 4096, size)
        for index in range(start, stop):
            known &= is_known(cells[index])
        start = stop if known else start
    while start < size and is_known(cells[start]):
        start += 1
    return start


def first_unknown(const uint8_t[:, ::1] grid):
    """The first cell that is not a wall, an enemy or empty, or None."""
    cdef Py_ssize_t known, size = grid.shape[0] * grid.shape[1]
    with nogil:
        known = count_known(&grid[0, 0], size)
    return None if known == size else divmod(known, grid.shape[1])


cdef inline void count_along(const uint8_t* line, Py_ssize_t cols, int32_t* kills) noexcept nogil:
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


cdef inline void add_sides(
    const uint8_t* line, Py_ssize_t cols, int32_t* kills, int32_t left, int32_t right
) noexcept nogil:
    cdef Py_ssize_t col
    for col in range(first_wall(line, cols)):
        kills[col] += left if kills[col] >= 0 else 0
    for col in range(after_last_wall(line, cols), cols):
        kills[col] += right if kills[col] >= 0 else 0


cdef inline void extend_segments(
    const uint8_t* line, Py_ssize_t cols, int32_t row, const int32_t* in_row,
    int32_t* enemies, int32_t* across, int32_t* where,
) noexcept nogil:
    # Masks in place of branches let the compiler use vector instructions.
    cdef Py_ssize_t col
    cdef int32_t wall, better, enemy, here, most
    for col in range(cols):
        wall, enemy = -<int32_t>(line[col] == WALL), line[col] == ENEMY
        here, most = in_row[col], across[col]
        better = -<int32_t>(here > most)
        enemies[col] = (enemies[col] + enemy) & ~wall
        across[col] = most ^ ((most ^ here) & (better | wall))
        where[col] = where[col] ^ ((where[col] ^ row) & better)


cdef inline void keep_better(Sweep sweep, Segment segment, int32_t col) noexcept nogil:
    cdef Best* best = &sweep.best
    cdef int32_t kills = segment.enemies + segment.across
    cdef bint by_col
    if kills >= max(best.kills, 0):
        by_col = col != best.col if sweep.sideways else segment.where == best.row
        if kills > best.kills or (col < best.col if by_col else segment.where < best.row):
            best[0] = Best(kills, segment.where, col)


cdef inline void keep_best_of_columns(Sweep sweep) noexcept nogil:
    cdef const int32_t* enemies = sweep.enemies
    cdef const int32_t* across = sweep.across
    cdef Py_ssize_t col, stop, first = 0
    cdef int32_t least, found
    while first < sweep.cols:
        stop, least, found = min(first + CHUNK, sweep.cols), max(sweep.best.kills, 0), 0
        for col in range(first, stop):
            found |= enemies[col] + across[col] >= least
        for col in range(first, stop if found else first):
            keep_better(sweep, Segment(enemies[col], across[col], sweep.where[col]), col)
        first = stop


cdef void_avx2 count_row_avx2(
    Strips* strips, const uint8_t* line, int32_t row, int32_t left, int32_t right, bint* fits
) noexcept nogil:
    fits[0] = count_row(strips, line, row, left, right)


cdef inline void keep_best_of_strips(Sweep sweep) noexcept nogil:
    cdef Py_ssize_t lane, at, length = sweep.strips.length
    cdef const Step* steps = sweep.strips.steps
    cdef int16_t most = -1
    for lane in range(LANES):
        most = max(most, sweep.strips.most[lane])
    if most >= max(sweep.best.kills, 0):
        lane = best_lane(&sweep.strips, most, not sweep.sideways)
        for at in range(length):
            if steps[at].enemies[lane] + steps[at].across[lane] == most:
                keep_better(sweep, segment_in(steps + at, lane, sweep.row), lane * length + at)


cdef void leave_strips(Sweep sweep) noexcept nogil:
    cdef Py_ssize_t col
    cdef Segment segment
    for col in range(sweep.cols):
        segment = sweep.segment(col)
        sweep.enemies[col], sweep.where[col] = segment.enemies, segment.where
        sweep.across[col] = segment.across if segment.across >= 0 else NO_CELL
    sweep.in_strips = False


@cython.final
cdef class Sweep:
    """Finds the best bomb of unlimited reach, in rows that are added one by one.

    It keeps each column's open Segment: in strips, which are quicker, for as long as they can hold
    the counts. If the grid lies `sideways`, a tie goes to the first column, not the first row.
    """

    def __cinit__(self, int32_t cols, bint sideways):
        cdef Py_ssize_t col
        self.cols, self.sideways, self.best = cols, sideways, Best(-1, 0, 0)
        self.in_strips = LEAST_FOR_STRIPS <= cols <= LANES * ROOM // 2
        cdef Columns scratch = Columns(4, cols)
        self.scratch, self.in_row, self.enemies = scratch, scratch.array(0), scratch.array(1)
        self.across, self.where = scratch.array(2), scratch.array(3)
        if self.in_strips:
            start_strips(&self.strips, cols)
        else:
            for col in range(cols):
                self.across[col] = NO_CELL

    def __dealloc__(self):
        free(self.strips.block)

    cdef void add_row(self, const uint8_t* line, int32_t left, int32_t right) noexcept nogil:
        """`left` and `right` are the enemies that a blast kills once it has left the row."""
        cdef bint fits = True
        if self.in_strips and HAS_AVX2:
            count_row_avx2(&self.strips, line, self.row, left, right, &fits)
        elif self.in_strips:
            fits = count_row(&self.strips, line, self.row, left, right)
        if not fits:
            leave_strips(self)
        if self.in_strips:
            keep_best_of_strips(self)
        else:
            count_along(line, self.cols, self.in_row)
            if left or right:
                add_sides(line, self.cols, self.in_row, left, right)
            extend_segments(
                line, self.cols, self.row, self.in_row, self.enemies, self.across, self.where
            )
            keep_best_of_columns(self)
        self.row += 1

    cdef Segment segment(self, Py_ssize_t col) noexcept nogil:
        if not self.in_strips:
            return Segment(self.enemies[col], self.across[col], self.where[col])
        cdef uint32_t length = self.strips.length, lane = <uint32_t>col // length
        return segment_in(self.strips.steps + (col - lane * length), lane, self.row - 1)


cdef inline int32_t count_enemies(const uint8_t* cells, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t index
    cdef int32_t enemies = 0
    for index in range(size):
        enemies += cells[index] == ENEMY
    return enemies


cdef inline void add_part(
    Sweep sweep, const uint8_t* line, Py_ssize_t cols, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    """Add some columns of a row, with the enemies that a blast reaches beyond them."""
    cdef Py_ssize_t col, wall = after_last_wall(line, first)
    for col in range(first, end, 64):
        prefetch(line + 2 * cols + col)  # the processor does not foresee the jump to another row
    sweep.add_row(
        line + first,
        count_enemies(line + wall, first - wall),
        count_enemies(line + end, first_wall(line + end, cols - end)),
    )


def best_bomb(const uint8_t[:, ::1] grid, str expected):
    """((row, col), kills) of the best bomb of unlimited reach, or None.

    It checks the symbols itself, a band at a time, so that they come from memory only once.
    """
    cdef Py_ssize_t rows = grid.shape[0], cols = grid.shape[1], top = 0, known = 0, row, bottom
    cdef Sweep sweep = Sweep.__new__(Sweep, cols, False)
    cdef Budget budget = start_budget(INFINITY)
    with nogil:
        while top < rows:
            bottom = min(top + BAND_CELLS // max(cols, 1) + 1, rows)
            known = top * cols + count_known(&grid[top, 0], (bottom - top) * cols)
            if known < bottom * cols:
                break
            for row in range(top, bottom):
                sweep.add_row(&grid[row, 0], 0, 0)
            spend(&budget, (bottom - top) * (cols // 4 + 1))
            top = bottom
    if top < rows:
        raise unknown_symbol(chr(grid[known // cols, known % cols]), *divmod(known, cols), expected)
    return answer(sweep.best)


def best_in_columns(const uint8_t[:, ::1] grid, Py_ssize_t first, Py_ssize_t end):
    """Whether all symbols in these columns are known, and `best_bomb` among them."""
    cdef Py_ssize_t row = 0, rows = grid.shape[0], width = end - first
    cdef Sweep sweep = Sweep.__new__(Sweep, width, False)
    cdef Budget budget = start_budget(INFINITY)
    with nogil:
        while row < rows and count_known(&grid[row, first], width) == width:
            add_part(sweep, &grid[row, 0], grid.shape[1], first, end)
            spend(&budget, width // 64 + 1)
            row += 1
    sweep.best.col += first
    return row == rows, answer(sweep.best)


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
