cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memchr

from gridwise.bombs.strips cimport Segment, Strips


cdef enum:
    EMPTY = 48  # "0"
    ENEMY = 69  # "E"
    WALL = 87  # "W"

cdef struct Best:
    int32_t kills, row, col


cdef inline Py_ssize_t first_wall(const uint8_t* line, Py_ssize_t cols) noexcept nogil:
    cdef const uint8_t* wall = <const uint8_t*>memchr(line, WALL, cols)
    return cols if wall == NULL else wall - line


cdef inline Py_ssize_t after_last_wall(const uint8_t* line, Py_ssize_t cols) noexcept nogil:
    while cols >= 256 and memchr(line + cols - 256, WALL, 256) == NULL:
        cols -= 256
    while cols and line[cols - 1] != WALL:
        cols -= 1
    return cols


@cython.final
cdef class Sweep:
    cdef Py_ssize_t cols
    cdef int32_t row  # the next
    cdef bint sideways
    cdef Best best  # so far; its kills are -1 while no cell is empty

    cdef bint in_strips
    cdef Strips strips
    # Otherwise the counts have 32 bits, and lie in the order of the columns.
    cdef object scratch
    cdef int32_t* in_row
    cdef int32_t* enemies
    cdef int32_t* across
    cdef int32_t* where

    cdef void add_row(self, const uint8_t* line, int32_t left, int32_t right) noexcept nogil
    cdef Segment segment(self, Py_ssize_t col) noexcept nogil
