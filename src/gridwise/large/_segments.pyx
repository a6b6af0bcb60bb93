"""Sums up a tile of a bomb grid: what crosses its borders, and the best bomb within it."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from gridwise.bombs._kills cimport ENEMY, WALL, Sweep, after_last_wall, first_wall
from gridwise.bombs.strips cimport Segment

import numpy as np


cdef enum:
    WALL_BIT = 2  # of the three symbols, only a wall has it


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
    cdef Py_ssize_t row, col, cols = tile.shape[1], still_open = cols
    head_array, tail_array = np.empty((2, 3, cols), np.int32)
    open_array = np.full(cols, WALL_BIT, np.uint8)
    cdef int32_t[:, ::1] head = head_array, tail = tail_array
    cdef uint8_t[::1] is_open = open_array
    cdef Sweep sweep = Sweep.__new__(Sweep, cols, sideways)
    cdef bint has_sides = beside is not None
    with nogil:
        for row in range(tile.shape[0]):
            if still_open:
                still_open -= close_heads(&tile[row, 0], &is_open[0], sweep, &head[0, 0])
            if has_sides:
                sweep.add_row(&tile[row, 0], beside[0, row], beside[1, row])
            else:
                sweep.add_row(&tile[row, 0], 0, 0)
        for col in range(cols):
            report(sweep, col, &tail[0, 0])
            if is_open[col]:
                report(sweep, col, &head[0, 0])
    best = sweep.best.kills, sweep.best.row, sweep.best.col
    return best, head_array, tail_array, open_array != 0


cdef inline void report(Sweep sweep, Py_ssize_t col, int32_t* ends) noexcept nogil:
    cdef Segment segment = sweep.segment(col)
    ends[col], ends[sweep.cols + col] = segment.enemies, segment.across
    ends[2 * sweep.cols + col] = segment.where


cdef inline Py_ssize_t close_heads(
    const uint8_t* line, uint8_t* is_open, Sweep sweep, int32_t* head
) noexcept nogil:
    """Where a column meets its first wall, its open segment is its head. Returns how many."""
    cdef Py_ssize_t col, first = 0, closed = 0, cols = sweep.cols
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
                report(sweep, col, head)
                closed += 1
        first += 8
    return closed
