from libc.stdint cimport uint8_t, uint64_t


cdef struct Box:
    Py_ssize_t top, bottom, left, right


cdef inline Py_ssize_t area_of(Box box) noexcept nogil:
    return (box.bottom - box.top) * (box.right - box.left)


cdef inline Box box_around(
    Py_ssize_t row, Py_ssize_t col, Py_ssize_t reach, Py_ssize_t rows, Py_ssize_t cols
) noexcept nogil:
    return Box(
        max(row - reach, 0), min(row + reach + 1, rows),
        max(col - reach, 0), min(col + reach + 1, cols),
    )


cdef int lay(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t count, uint64_t seed, Box spare
) except -1 nogil
