"""Counts the clicks that clear a field, in one pass and with memory for a few rows."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport calloc, free

from gridwise.core.budget cimport Budget, spend, start_budget
from gridwise.mines._counts cimport MINE


cdef enum:
    SMALL = 1 << 14  # cells; taking the GIL back from another thread would cost more than these


cdef inline int root_of(int* parents, int label) noexcept nogil:
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label


cdef inline int count_lone_numbers(const uint8_t[:, :] cells, int row) noexcept nogil:
    """The numbers of a row that touch no zero."""
    cdef int col, count = 0, cols = cells.shape[1]
    cdef int above = max(row - 1, 0), under = min(row + 1, cells.shape[0] - 1)
    cdef bint left = False, here = False, right  # whether that column has a zero nearby
    for col in range(cols + 1):
        right = col < cols and (
            (cells[above, col] == 0) | (cells[row, col] == 0) | (cells[under, col] == 0)
        )
        if col:
            count += (cells[row, col - 1] != MINE) & ~(left | here | right)
        left, here = here, right
    return count


cdef int64_t count_all(const uint8_t[:, :] cells, int* parents, Budget budget) except -1 nogil:
    """Zeros are joined in a forest over two rows, which take turns in the halves of `parents`."""
    cdef int cols = cells.shape[1], row, col, other, root, here = 0, above = cols
    cdef int64_t clicks = 0
    for row in range(cells.shape[0]):
        spend(&budget, cols)
        clicks += count_lone_numbers(cells, row)
        for col in range(cols):
            if cells[row, col]:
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


def count_clicks(const uint8_t[:, :] cells):
    """One click for each patch of zeros, and one for each number that no patch opens."""
    cdef Budget budget = start_budget(INFINITY)
    cdef int64_t clicks
    cdef int* parents = <int*>calloc(2 * cells.shape[1], sizeof(int))
    if parents == NULL:
        raise MemoryError
    try:
        if cells.shape[0] * cells.shape[1] <= SMALL:
            return count_all(cells, parents, budget)
        with nogil:
            clicks = count_all(cells, parents, budget)
        return clicks
    finally:
        free(parents)
