from libc.stdint cimport int32_t, uint8_t


cdef enum:
    EMPTY = 48  # "0"
    ENEMY = 69  # "E"
    WALL = 87  # "W"


cdef void count_along(const uint8_t* line, Py_ssize_t cols, int32_t* kills) noexcept nogil
