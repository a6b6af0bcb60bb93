"""Turns a layout of mines into the numbers that a player would see."""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from gridwise.core.vectors cimport has_avx2, void_avx2


cdef bint HAS_AVX2 = has_avx2()

cdef enum:
    SMALL = 4096  # cells, with a row to spare above and below
    WIDE = 128  # columns; shorter rows fill too few of AVX2's vectors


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


cdef inline void add_down(
    uint8_t* cells, Py_ssize_t size,
    const uint8_t* above, const uint8_t* level, const uint8_t* under,
) noexcept nogil:
    cdef Py_ssize_t at
    cdef uint8_t total
    for at in range(size):
        total = above[at] + level[at] + under[at]
        # No total is above MINE. Clang would not vectorise this as a condition.
        cells[at] = max(total, <uint8_t>(MINE * cells[at]))


cdef void count_small(uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Short rows fill few vectors, so add along the whole board, and then mend the rows' ends."""
    cdef uint8_t[SMALL] padded
    cdef uint8_t* sums = &padded[cols]
    cdef Py_ssize_t row, size = rows * cols
    memset(padded, 0, cols)
    memset(sums + size, 0, cols)
    add_across(cells, size, sums)
    for row in range(1, rows):
        sums[row * cols - 1] -= cells[row * cols]
        sums[row * cols] -= cells[row * cols - 1]
    add_down(cells, size, padded, sums, sums + cols)


cdef inline void count_rows(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, uint8_t* zeros
) noexcept nogil:
    """`zeros` is room for three rows of sums."""
    cdef uint8_t* above = zeros
    cdef uint8_t* level = zeros + cols
    cdef uint8_t* under = zeros + 2 * cols
    cdef Py_ssize_t row
    for row in range(rows + 1):
        if row < rows:
            add_across(cells + row * cols, cols, under)
        else:
            memset(under, 0, cols)
        if row:
            add_down(cells + (row - 1) * cols, cols, above, level, under)
        above, level, under = level, under, above


cdef void_avx2 count_rows_avx2(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, uint8_t* zeros
) noexcept nogil:
    count_rows(cells, rows, cols, zeros)


cdef int count_in_place(uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil:
    """Replace 1 by MINE, and 0 by the count of neighbouring mines."""
    if (rows + 2) * cols <= SMALL:
        count_small(cells, rows, cols)
        return 0
    cdef uint8_t* zeros = <uint8_t*>calloc(3, cols)
    if zeros == NULL:
        raise MemoryError
    if HAS_AVX2 and cols >= WIDE:
        count_rows_avx2(cells, rows, cols, zeros)
    else:
        count_rows(cells, rows, cols, zeros)
    free(zeros)
    return 0


def count_band(uint8_t[:, ::1] cells):
    with nogil:
        count_in_place(&cells[0, 0], cells.shape[0], cells.shape[1])
