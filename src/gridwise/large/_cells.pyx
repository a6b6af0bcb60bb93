"""Reads a tile's bytes and prepares them for a game's kernel."""

from cpython.exc cimport PyErr_SetFromErrno
from libc.errno cimport EINTR, errno
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

import numpy as np


cdef extern from *:
    """
    #ifdef _WIN32
    #include <io.h>
    #define gridwise_read_at(file, out, count, offset) \\
        (_lseeki64(file, offset, SEEK_SET) < 0 ? -1 : _read(file, out, count))
    #else
    #include <unistd.h>
    #define gridwise_read_at pread
    #endif
    """
    # Windows has no pread. There this moves the file's position, so threads must not share a file.
    int read_at "gridwise_read_at"(int file, void* out, int count, int64_t offset) noexcept nogil


cdef enum:
    LONGEST_READ = 1 << 30  # bytes: Windows counts them in an int
    BLOCK = 32  # cells a side: a block is copied from cache, whichever way its rows lie


def read_rows(int file, int64_t offset, int64_t stride, Py_ssize_t rows, Py_ssize_t cols):
    """`cols` bytes of each of `rows` rows, `stride` bytes apart; zeros past the file's end."""
    block = np.empty((rows, cols), np.uint8)
    cdef uint8_t[:, ::1] out = block
    cdef Py_ssize_t row, col, count
    with nogil:
        for row in range(rows):
            col = 0
            while col < cols:
                count = min(cols - col, <Py_ssize_t>LONGEST_READ)
                count = read_at(file, &out[row, col], <int>count, offset + row * stride + col)
                if count > 0:
                    col += count
                elif count == 0:
                    memset(&out[row, col], 0, cols - col)
                    break
                elif errno != EINTR:
                    with gil:
                        PyErr_SetFromErrno(OSError)
    return block


def packed(const uint8_t[:, :] cells):
    """A C-ordered copy; several times as fast as NumPy's for a transposed or very narrow array."""
    cdef Py_ssize_t rows = cells.shape[0], cols = cells.shape[1], top = 0, left, row, col
    cdef Py_ssize_t step = cells.strides[1]
    cdef const uint8_t* source
    cdef uint8_t* target
    copy = np.empty((rows, cols), np.uint8)
    cdef uint8_t[:, ::1] out = copy
    with nogil:
        while top < rows:
            left = 0
            while left < cols:
                for row in range(top, min(top + BLOCK, rows)):
                    source, target = &cells[row, left], &out[row, left]
                    for col in range(min(<Py_ssize_t>BLOCK, cols - left)):
                        target[col] = source[col * step]
                left += BLOCK
            top += BLOCK
    return copy


def translated(const uint8_t[:, ::1] cells, const uint8_t[::1] table):
    """`table[cells]`, without the array of wide indices that NumPy would make."""
    cdef Py_ssize_t at, size = cells.shape[0] * cells.shape[1]
    copy = np.empty((cells.shape[0], cells.shape[1]), np.uint8)
    cdef uint8_t[:, ::1] out = copy
    cdef const uint8_t* source = &cells[0, 0]
    cdef const uint8_t* codes = &table[0]
    cdef uint8_t* target = &out[0, 0]
    with nogil:
        for at in range(size):
            target[at] = codes[source[at]]
    return copy
