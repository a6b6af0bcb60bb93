"""Turns a layout of mines into the numbers that a player would see."""

from libc.stdlib cimport calloc, free


cdef inline void add_across(const uint8_t* line, Py_ssize_t cols, uint8_t* sums) noexcept nogil:
    """For each cell, the mines in it and on its left and right."""
    cdef Py_ssize_t col
    if cols == 1:
        sums[0] = line[0]
        return
    sums[0] = line[0] + line[1]
    for col in range(1, cols - 1):
        sums[col] = line[col - 1] + line[col] + line[col + 1]
    sums[cols - 1] = line[cols - 2] + line[cols - 1]


cdef int count_in_place(uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil:
    """Replace 1 by MINE, and 0 by the count of neighbouring mines."""
    cdef uint8_t* sums = <uint8_t*>calloc(4, cols)
    if sums == NULL:
        raise MemoryError
    cdef uint8_t* above = sums
    cdef uint8_t* level = sums + cols
    cdef uint8_t* under = sums + 2 * cols
    cdef uint8_t* line
    cdef uint8_t total
    cdef Py_ssize_t row, col
    add_across(cells, cols, level)
    for row in range(rows):
        line = cells + row * cols
        if row + 1 < rows:
            add_across(line + cols, cols, under)
        else:
            under = sums + 3 * cols  # never written, so all zeros
        for col in range(cols):
            total = above[col] + level[col] + under[col]
            # No total is above MINE. Clang would not vectorise this as a condition.
            line[col] = max(total, <uint8_t>(MINE * line[col]))
        above, level, under = level, under, above
    free(sums)
    return 0


def count_mines(uint8_t[:, ::1] cells):
    with nogil:
        count_in_place(&cells[0, 0], cells.shape[0], cells.shape[1])
