"""Sums up a tile of a bomb grid: what crosses its borders, and the best bomb within it."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memchr, memcpy

from gridwise.bombs._kills cimport ENEMY, WALL, Best, add_row, count_along

import numpy as np


cdef enum:
    NO_CELL = -1  # any negative count of kills
    WALL_BIT = 2  # of the three symbols, only a wall has it


cdef inline Py_ssize_t first_wall(const uint8_t* line, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* wall = <const uint8_t*>memchr(line, WALL, cols)
    return cols if wall == NULL else wall - line


cdef inline Py_ssize_t after_last_wall(const uint8_t* line, Py_ssize_t cols) noexcept nogil:
    while cols and line[cols - 1] != WALL:
        cols -= 1
    return cols


cdef inline int32_t enemies_in(const uint8_t* line, Py_ssize_t count) noexcept nogil:
    cdef int32_t total = 0
    cdef Py_ssize_t at
    for at in range(count):
        total += line[at] == ENEMY
    return total


def row_ends(const uint8_t[:, ::1] tile):
    """For each row: the enemies before its first wall, those after its last, and 1 if no wall."""
    cdef Py_ssize_t row, at, cols = tile.shape[1]
    result = np.empty((3, tile.shape[0]), np.int32)
    cdef int32_t[:, ::1] ends = result
    cdef const uint8_t* line
    with nogil:
        for row in range(tile.shape[0]):
            line = &tile[row, 0]
            at = first_wall(line, cols)
            ends[0, row] = ends[1, row] = enemies_in(line, at)
            ends[2, row] = at == cols
            if at < cols:
                at = after_last_wall(line, cols)
                ends[1, row] = enemies_in(line + at, cols - at)
    return result


def kills_ahead(
    const uint8_t[:, ::1] lines, Py_ssize_t width, Py_ssize_t radius,
    const int64_t[::1] between, const int32_t[::1] is_open,
):
    """The enemies within `radius` to the right of each of the first `width` cells of each line.

    A stretch has been cut out after those cells. A blast that gets there kills `between` more, and
    goes on only if the stretch `is_open`.
    """
    result = np.empty((lines.shape[0], width), np.int64)
    cdef int64_t[:, ::1] kills = result
    cdef Py_ssize_t row, col, stop
    cdef int64_t count
    cdef const uint8_t* line
    with nogil:
        for row in range(lines.shape[0]):
            line, stop = &lines[row, 0], width
            if is_open[row]:
                stop += first_wall(line + width, lines.shape[1] - width)
            count = between[row] + enemies_in(line + width, stop - width)
            for col in range(width - 1, -1, -1):
                if stop > col + radius + 1:
                    stop -= 1
                    count -= line[stop] == ENEMY
                kills[row, col] = count
                count += line[col] == ENEMY
                if line[col] == WALL:
                    count, stop = 0, col
    return result


def column_ends(const uint8_t[:, ::1] tile, const int32_t[:, ::1] beside, bint sideways):
    """(best, head, tail, is_open) of a tile; `beside` is each row's enemies to its left and right.

    `head` describes each column down to its first wall and `tail` from its last wall on, in three
    rows: the enemies, the most that an empty cell kills along its row (negative if none is empty),
    and the first row where one does. `best` is (kills, row, col) without the enemies above and
    below the tile. If the tile lies `sideways`, a tie goes to the first column, not the first row.
    """
    cdef Py_ssize_t col, cols = tile.shape[1]
    head_array, tail_array = np.empty((3, cols), np.int32), np.zeros((3, cols), np.int32)
    tail_array[1] = NO_CELL
    open_array = np.full(cols, WALL_BIT, np.uint8)
    cdef int32_t[:, ::1] head = head_array, tail = tail_array
    cdef uint8_t[::1] is_open = open_array
    cdef int32_t[::1] kills = np.empty(cols + 4, np.int32)
    cdef int32_t* enemies = &tail[0, 0]
    cdef int32_t* across = &tail[1, 0]
    cdef int32_t* where = &tail[2, 0]
    cdef const uint8_t* line
    cdef Py_ssize_t still_open = cols
    cdef Best best = Best(-1, 0, 0)
    cdef bint has_sides = beside is not None
    cdef int32_t row
    with nogil:
        for row in range(tile.shape[0]):
            line = &tile[row, 0]
            count_along(line, cols, &kills[0])
            if has_sides:
                add_sides(line, cols, &kills[0], beside[0, row], beside[1, row])
            if still_open:
                still_open -= close_heads(line, cols, &is_open[0], enemies, &head[0, 0])
            add_row(line, cols, row, &kills[0], enemies, across, where)
            keep_best(&best, enemies, across, where, cols, sideways)
        for col in range(cols):
            if is_open[col]:
                head[0, col], head[1, col], head[2, col] = enemies[col], across[col], where[col]
    return (best.kills, best.row, best.col), head_array, tail_array, open_array != 0


cdef inline void add_sides(
    const uint8_t* line, Py_ssize_t cols, int32_t* kills, int32_t left, int32_t right
) noexcept nogil:
    cdef Py_ssize_t col, wall = first_wall(line, cols)
    for col in range(wall):
        kills[col] += left if kills[col] >= 0 else 0
    for col in range(after_last_wall(line, cols) if wall < cols else 0, cols):
        kills[col] += right if kills[col] >= 0 else 0


cdef inline Py_ssize_t close_heads(
    const uint8_t* line, Py_ssize_t cols, uint8_t* is_open, const int32_t* tail, int32_t* head
) noexcept nogil:
    """Where a column meets its first wall, what was its tail is its head. Returns how many."""
    cdef Py_ssize_t col, first = 0, closed = 0
    cdef uint64_t cells, opens
    while first < cols:
        if first + 8 <= cols:
            memcpy(&cells, line + first, 8)
            memcpy(&opens, is_open + first, 8)
            if not cells & opens:
                first += 8
                continue
        for col in range(first, min(first + 8, cols)):
            if line[col] & is_open[col]:
                is_open[col] = 0
                head[col], head[cols + col] = tail[col], tail[cols + col]
                head[2 * cols + col] = tail[2 * cols + col]
                closed += 1
        first += 8
    return closed


cdef inline void keep_best(
    Best* best, const int32_t* enemies, const int32_t* across, const int32_t* where,
    Py_ssize_t cols, bint sideways,
) noexcept nogil:
    cdef Py_ssize_t col, stop, first = 0
    cdef int32_t least, found, kills
    cdef bint earlier
    while first < cols:
        stop, least, found = min(first + 512, cols), max(best.kills, 0), 0
        for col in range(first, stop):
            found |= (enemies[col] + across[col] >= least) & (across[col] >= 0)
        for col in range(first, stop if found else first):
            kills = enemies[col] + across[col]
            if kills >= best.kills and across[col] >= 0:
                if col != best.col and (sideways or where[col] == best.row):
                    earlier = col < best.col
                else:
                    earlier = where[col] < best.row
                if kills > best.kills or earlier:
                    best[0] = Best(kills, where[col], col)
        first = stop
