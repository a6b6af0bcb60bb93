# A LetterGrid's codes, read where they lie, and the steps between cells.

from libc.stdint cimport uint8_t, uint32_t


cdef struct Cells:
    const uint8_t* narrow  # NULL if the codes are wide
    const uint32_t* wide
    Py_ssize_t rows, cols


cdef inline Cells cells_of(object codes) except *:
    """The caller keeps `codes` alive."""
    cdef const uint8_t[:, ::1] narrow
    cdef const uint32_t[:, ::1] wide
    cdef Cells cells = Cells(NULL, NULL, codes.shape[0], codes.shape[1])
    if codes.itemsize == 1:
        narrow = codes
        cells.narrow = &narrow[0, 0]
    else:
        wide = codes
        cells.wide = &wide[0, 0]
    return cells


cdef inline uint32_t code_at(const Cells* cells, Py_ssize_t cell) noexcept nogil:
    return cells.narrow[cell] if cells.narrow != NULL else cells.wide[cell]


# A way is one of the eight steps to a neighbour, numbered in reading order.
cdef inline int way_down(int way) noexcept nogil:
    return ((0b10_10_10_01_01_00_00_00 >> (2 * way)) & 3) - 1


cdef inline int way_right(int way) noexcept nogil:
    return ((0b10_01_00_10_00_10_01_00 >> (2 * way)) & 3) - 1


cdef inline int ways_from(
    const Cells* cells, Py_ssize_t row, Py_ssize_t col, bint diagonal
) noexcept nogil:
    """A bit for each way that stays on the grid."""
    cdef int ways = 0b111_11_111 if diagonal else 0b010_11_010
    if row == 0:
        ways &= 0b111_11_000
    if row == cells.rows - 1:
        ways &= 0b000_11_111
    if col == 0:
        ways &= 0b110_10_110
    if col == cells.cols - 1:
        ways &= 0b011_01_011
    return ways
