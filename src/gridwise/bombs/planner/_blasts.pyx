"""Numbers the enemies along both axes, and finds the range of numbers that each bomb kills."""

from libc.stdint cimport int32_t, uint8_t

from gridwise.bombs._kills cimport EMPTY, ENEMY, WALL

import numpy as np


def ranges(
    const uint8_t[:, ::1] grid, Py_ssize_t radius, const int32_t[::1] in_column, Py_ssize_t bombs
):
    """The bombs' first and stop along rows, and along columns; and the enemies column by column.

    `in_column` counts each column's enemies, and `bombs` the empty cells.
    """
    columns = np.cumsum(in_column, dtype=np.int32)
    cdef int32_t total = columns[len(columns) - 1]
    ends = np.empty((4, bombs + 1), np.int32)
    by_column = np.empty(total + 1, np.int32)
    sweep(grid, radius, 1, 0, 0, np.tile(columns - in_column, (3, 1)), ends[0], ends[2], by_column)
    sweep(grid, radius, -1, total, bombs, np.tile(columns, (3, 1)), ends[1], ends[3], None)
    # Each sweep writes a spare entry past the end that it runs to.
    return ends[0, :bombs], ends[1, 1:], ends[2, :bombs], ends[3, 1:], by_column[:total]


cdef void sweep(
    const uint8_t[:, ::1] grid, Py_ssize_t radius, int32_t way, int32_t seen, Py_ssize_t bomb,
    int32_t[:, ::1] columns, int32_t[::1] across, int32_t[::1] down, int32_t[::1] by_column,
):
    """Forwards (1) or backwards (-1) through the grid: the end of each range that lies behind.

    Along a line it keeps three counts of enemies: up to this cell, up to the last wall, and up to
    where the radius ends. The nearer of the last two ends the range.
    """
    cdef Py_ssize_t rows = grid.shape[0], cols = grid.shape[1], r, c, row, col
    cdef int32_t at_wall, at_radius, is_enemy, is_wall
    cdef bint lists = by_column is not None
    with nogil:
        for r in range(rows):
            row = r if way > 0 else rows - 1 - r
            at_wall = at_radius = seen
            for c in range(cols):
                col = c if way > 0 else cols - 1 - c
                is_enemy, is_wall = grid[row, col] == ENEMY, grid[row, col] == WALL
                if lists:
                    by_column[columns[0, col] if is_enemy else by_column.shape[0] - 1] = seen
                seen += way * is_enemy
                columns[0, col] += way * is_enemy
                at_wall = seen if is_wall else at_wall
                columns[1, col] = columns[0, col] if is_wall else columns[1, col]
                if c > radius:
                    at_radius += way * (grid[row, col - way * (radius + 1)] == ENEMY)
                if r > radius:
                    columns[2, col] += way * (grid[row - way * (radius + 1), col] == ENEMY)
                across[bomb] = way * max(way * at_wall, way * at_radius)
                down[bomb] = way * max(way * columns[1, col], way * columns[2, col])
                bomb += way * (grid[row, col] == EMPTY)


def count_hits(arms, const Py_ssize_t[::1] bombs, int32_t[::1] hits):
    """Add to each enemy's `hits` the number of these bombs, or of all, whose arm kills it."""
    cdef const int32_t[::1] enemies = arms.enemies, first = arms.first, stop = arms.stop
    cdef int32_t[::1] change = np.zeros(enemies.shape[0] + 1, np.int32)
    cdef Py_ssize_t at, bomb
    cdef int32_t running = 0
    cdef bint every = bombs is None
    with nogil:
        for at in range(first.shape[0] if every else bombs.shape[0]):
            bomb = at if every else bombs[at]
            change[first[bomb]] += 1
            change[stop[bomb]] -= 1
        for at in range(enemies.shape[0]):
            running += change[at]
            hits[enemies[at]] += running
