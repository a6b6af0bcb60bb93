"""Counts the clicks that clear a field, in one pass and with memory for a few rows."""

from libc.stdint cimport uint8_t

from gridwise.core.budget cimport Budget, spend, start_budget
from gridwise.mines._counts cimport MINE

import numpy as np


cdef inline int root_of(int* parents, int label) noexcept nogil:
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label


cdef inline bint touches_zero(const uint8_t[:, :] cells, int row, int col) noexcept nogil:
    cdef int r, c
    for r in range(max(row - 1, 0), min(row + 2, cells.shape[0])):
        for c in range(max(col - 1, 0), min(col + 2, cells.shape[1])):
            if cells[r, c] == 0:
                return True
    return False


def count_clicks(const uint8_t[:, :] cells):
    """One click for each patch of zeros, and one for each number that no patch opens."""
    cdef int rows = cells.shape[0], cols = cells.shape[1]
    # Zeros are joined in a forest over two rows, which take turns in its two halves.
    cdef int[::1] forest = np.empty(2 * cols, np.intc)
    cdef int* parents = &forest[0]
    cdef int row, col, other, root, here = 0, above = cols
    cdef long long clicks = 0
    cdef Budget budget = start_budget(float("inf"))
    with nogil:
        for row in range(rows):
            spend(&budget, cols)
            for col in range(cols):
                if cells[row, col]:
                    clicks += cells[row, col] != MINE and not touches_zero(cells, row, col)
                    continue
                clicks += 1
                parents[here + col] = here + col
                if col and cells[row, col - 1] == 0:
                    parents[root_of(parents, here + col - 1)] = here + col
                    clicks -= 1
                for other in range(max(col - 1, 0), min(col + 2, cols)):
                    if row and cells[row - 1, other] == 0:
                        # The newest cell is always the root, so no link leads to an older row.
                        root = root_of(parents, above + other)
                        clicks -= root != here + col
                        parents[root] = here + col
            here, above = above, here
    return clicks
