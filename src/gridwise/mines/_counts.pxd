from libc.stdint cimport uint8_t


cdef enum:
    MINE = 9


cdef int count_in_place(uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil
