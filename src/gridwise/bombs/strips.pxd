# Counts kills in 16 bits, with each row cut into strips that lie side by side.
#
# A count along a row depends on the cell before, so a compiler can't vectorise it. But it can take
# one step along every strip at once, with a strip in each lane of a vector. The columns keep their
# counts in that same order.

from libc.stdint cimport INT16_MIN, int16_t, int32_t, int64_t, uint8_t, uint16_t
from libc.stdlib cimport calloc
from libc.string cimport memcpy, memset


cdef enum:
    LANES = 16  # strips in a row
    ROOM = 1 << 14  # a row's count and a column's each stay below this
    SEES_END = ROOM  # marks a count that no wall has cut since the end of its strip
    ROWS_UNCHECKED = 1 << 10

cdef struct Segment:  # the part of a column since its last wall
    int32_t enemies
    int32_t across  # the most that one of its empty cells kills along a row; negative for none
    int32_t where  # the first row that does so

cdef struct Step:  # a column of each strip
    int16_t[LANES] ahead  # the enemies from here rightwards, and the sign bit unless it is empty
    int16_t[LANES] no_wall  # all ones or 0; at first, in an even step, its cells and the next's
    int16_t[LANES] enemies, across, age  # the Segment, with the rows since `where`

cdef struct Strips:
    Py_ssize_t cols, length  # of a row, and of a strip
    char* block  # holds the steps and the line
    Step* steps
    uint8_t* line  # the row, with walls to fill the last strips
    int16_t[LANES] most  # the kills of the best bomb on an open segment of each strip


cdef inline int start_strips(Strips* strips, Py_ssize_t cols) except -1:
    """The caller frees `strips.block`."""
    cdef Py_ssize_t at, lane, length = (cols + 2 * LANES - 1) // (2 * LANES) * 2
    strips.block = <char*>calloc(length + 1, sizeof(Step) + LANES)
    if strips.block == NULL:
        raise MemoryError
    # Aligned, so that no vector lies across two cache lines.
    cdef Step* steps = <Step*>(strips.block + (-<size_t>strips.block & 63))
    strips.cols, strips.length, strips.steps = cols, length, steps
    strips.line = <uint8_t*>(steps + length)
    memset(strips.line + cols, c"W", LANES * length - cols)
    for at in range(length):
        for lane in range(LANES):
            steps[at].across[lane] = INT16_MIN
    return 0


cdef inline Segment segment_in(const Step* step, Py_ssize_t lane, int32_t row) noexcept nogil:
    """`row` is the one that was counted last."""
    return Segment(step.enemies[lane], step.across[lane], row - step.age[lane])


cdef inline bint count_row(
    Strips* strips, const uint8_t* line, int32_t row, int32_t left, int32_t right
) noexcept nogil:
    """Add a row to the segments; or, if 16 bits may not do, leave them and return False."""
    cdef int16_t[LANES] firsts, lasts, lefts, rights
    cdef Py_ssize_t lane
    cdef int32_t run = 0, longest = 0
    if row % ROWS_UNCHECKED == ROWS_UNCHECKED - 1 and not has_room(strips):
        return False
    memcpy(strips.line, line, strips.cols)
    deal_cells(strips)
    count_leftwards(strips, firsts)
    for lane in range(LANES - 1, -1, -1):
        rights[lane] = run
        run = firsts[lane] + ((run - SEES_END) & -<int32_t>(firsts[lane] >= SEES_END))
        longest = max(longest, run)
    if <int64_t>left + strips.length + longest + right >= ROOM:
        return False
    add_past_strips(strips, rights, lasts)
    for lane in range(LANES):
        lefts[lane] = left
        left = lasts[lane] - SEES_END + (left & -<int32_t>(firsts[lane] >= SEES_END))
    if right:
        add_past_row(strips, right)
    count_rightwards(strips, lefts)
    return True


cdef inline bint has_room(const Strips* strips) noexcept nogil:
    """Can the columns take the rows up to the next check?"""
    cdef Py_ssize_t at, lane
    cdef int16_t most = 0, age
    cdef const Step* step
    for at in range(strips.length):
        step = strips.steps + at
        for lane in range(LANES):
            age = step.age[lane] & ~(step.across[lane] >> 15)
            most = max(most, step.enemies[lane], age)
    return most < ROOM - ROWS_UNCHECKED


cdef inline void deal_cells(const Strips* strips) noexcept nogil:
    """Move the cells into their lanes, two at a time, since two fill 16 bits."""
    cdef Py_ssize_t half, pair, lane, length = strips.length
    cdef Step* steps = strips.steps
    cdef const uint8_t* line = strips.line
    cdef const uint8_t* cells
    cdef uint16_t[8] pairs
    for half in range(LANES // 8):
        for pair in range(length // 2):
            for lane in range(8):
                cells = line + (8 * half + lane) * length + 2 * pair
                pairs[lane] = cells[0] | cells[1] << 8
            memcpy(&steps[2 * pair].no_wall[8 * half], pairs, sizeof(pairs))


cdef inline int16_t bit_as_mask(uint16_t bits, int bit) noexcept nogil:
    return <int16_t>(bits << (15 - bit)) >> 15


cdef inline int16_t look_ahead(
    Step* step, Py_ssize_t lane, int16_t run, uint16_t flipped, int bit
) noexcept nogil:
    # Of the three symbols' codes, only an empty cell's lacks bit 0, and only a wall's has bit 1.
    cdef int16_t taken = bit_as_mask(flipped, bit), no_wall = bit_as_mask(flipped, bit + 1)
    run = (run - taken) & no_wall
    step.ahead[lane], step.no_wall[lane] = run | (taken & INT16_MIN), no_wall
    return run


cdef inline void count_leftwards(const Strips* strips, int16_t* firsts) noexcept nogil:
    """Fill `ahead` as far as each strip goes. `firsts` gets the enemies before its first wall."""
    cdef Py_ssize_t pair, lane
    cdef int16_t[LANES] runs
    cdef uint16_t flipped
    cdef Step* steps = strips.steps
    cdef Step* step
    for lane in range(LANES):
        runs[lane] = SEES_END
    for pair in range(strips.length // 2 - 1, -1, -1):
        step = steps + 2 * pair
        for lane in range(LANES):
            flipped = step.no_wall[lane] ^ 0x0202
            runs[lane] = look_ahead(step + 1, lane, runs[lane], flipped, 8)
            runs[lane] = look_ahead(step, lane, runs[lane], flipped, 0)
    memcpy(firsts, runs, sizeof(runs))


cdef inline void add_past_strips(
    const Strips* strips, const int16_t* rights, int16_t* lasts
) noexcept nogil:
    """Replace the mark SEES_END by the enemies on the strip's right.

    `lasts` gets the enemies after each strip's last wall, with that mark.
    """
    cdef Py_ssize_t at, lane
    cdef int16_t[LANES] gains, most
    cdef int16_t ahead, marks
    cdef Step* steps = strips.steps
    for lane in range(LANES):
        gains[lane], most[lane] = rights[lane] - SEES_END, SEES_END
    for at in range(strips.length - 1, -1, -1):
        marks = 0
        for lane in range(LANES):
            ahead = steps[at].ahead[lane]
            steps[at].ahead[lane] = ahead + (gains[lane] & bit_as_mask(ahead, 14))
            most[lane] = max(most[lane], <int16_t>(ahead & ~INT16_MIN))
            marks |= ahead
        if not marks & SEES_END:
            break
    memcpy(lasts, most, sizeof(most))


cdef inline void add_past_row(const Strips* strips, int16_t right) noexcept nogil:
    cdef Py_ssize_t col = strips.cols - 1, lane = col // strips.length, at = col % strips.length
    while col >= 0 and strips.line[col] != c"W":
        strips.steps[at].ahead[lane] += right
        col, lane, at = col - 1, lane - (at == 0), (at or strips.length) - 1


cdef inline void count_rightwards(Strips* strips, const int16_t* lefts) noexcept nogil:
    """Complete each cell's count along the row, and extend its column's segment by it."""
    cdef Py_ssize_t at, lane
    cdef int16_t[LANES] runs, most
    cdef int16_t ahead, taken, no_wall, here, held, enemies, across
    cdef Step* steps = strips.steps
    cdef Step* step
    for lane in range(LANES):
        runs[lane], most[lane] = lefts[lane], -1
    for at in range(strips.length):
        step = steps + at
        for lane in range(LANES):
            ahead, no_wall, held = step.ahead[lane], step.no_wall[lane], step.across[lane]
            taken, here = ahead >> 15, runs[lane] + ahead
            runs[lane] = (runs[lane] - taken) & no_wall
            enemies = (step.enemies[lane] - taken) & no_wall
            across = max(here, held) | (ahead & ~no_wall)  # a wall's sign bit
            step.enemies[lane], step.across[lane] = enemies, across
            step.age[lane] = (step.age[lane] + 1) & ~-<int16_t>(here > held)
            most[lane] = max(most[lane], <int16_t>(enemies + across))
    memcpy(strips.most, most, sizeof(most))


cdef inline Py_ssize_t best_lane(const Strips* strips, int16_t kills, bint by_row) noexcept nogil:
    """The first strip with a bomb of these `kills`; `by_row`, with one in the earliest row."""
    cdef Py_ssize_t at, lane, first = 0, ties = 0
    cdef int16_t[LANES] oldest
    cdef int16_t differs
    cdef const Step* step
    for lane in range(LANES - 1, -1, -1):
        oldest[lane] = -1
        if strips.most[lane] == kills:
            first, ties = lane, ties + 1
    if ties == 1 or not by_row:
        return first
    for at in range(strips.length):
        step = strips.steps + at
        for lane in range(LANES):
            differs = -<int16_t>(<int16_t>(step.enemies[lane] + step.across[lane]) != kills)
            oldest[lane] = max(oldest[lane], <int16_t>(step.age[lane] | differs))
    for lane in range(LANES):
        first = lane if oldest[lane] > oldest[first] else first
    return first
