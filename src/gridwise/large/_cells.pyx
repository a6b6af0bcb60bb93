"""Reads a tile's bytes and prepares them for a game's kernel."""

from cpython.exc cimport PyErr_SetFromErrno
from libc.errno cimport EINTR, errno
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from gridwise.core.vectors cimport has_avx2, void_avx2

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


cdef bint HAS_AVX2 = has_avx2()

cdef enum:
    LONGEST_READ = 1 << 30  # bytes: Windows counts them in an int
    BLOCK = 32  # cells a side: a block is copied from cache, whichever way its rows lie
    PIECE = 1 << 14  # cells that are translated together


def read_rows(int file, int64_t offset, int64_t stride, Py_ssize_t rows, Py_ssize_t cols):
    """`cols` bytes of each of `rows` rows, `stride` bytes apart; zeros past the file's end."""
    block = np.empty((rows, cols), np.uint8)
    cdef uint8_t[:, ::1] out = block
    cdef Py_ssize_t row
    with nogil:
        for row in range(rows):
            read_row(file, offset + row * stride, &out[row, 0], cols)
    return block


def read_translated(
    int file, int64_t offset, int64_t stride, Py_ssize_t rows, Py_ssize_t cols,
    const uint8_t[::1] table,
):
    """`translated(read_rows(...))` and its greatest code. Each row is done while in the cache."""
    block = np.empty((rows, cols), np.uint8)
    cdef uint8_t[:, ::1] out = block
    cdef Py_ssize_t row
    cdef uint8_t most = 0
    with nogil:
        for row in range(rows):
            read_row(file, offset + row * stride, &out[row, 0], cols)
            most = max(most, translate_cells(&out[row, 0], cols, &table[0]))
    return block, most


cdef int read_row(int file, int64_t offset, uint8_t* out, Py_ssize_t size) except -1 nogil:
    cdef Py_ssize_t count, done = 0
    while done < size:
        count = min(size - done, <Py_ssize_t>LONGEST_READ)
        count = read_at(file, out + done, <int>count, offset + done)
        if count > 0:
            done += count
        elif count == 0:
            memset(out + done, 0, size - done)
            break
        elif errno != EINTR:
            with gil:
                PyErr_SetFromErrno(OSError)
    return 0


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


cdef uint8_t translate_cells(uint8_t* cells, Py_ssize_t size, const uint8_t* table) noexcept nogil:
    cdef Py_ssize_t first = 0, half
    cdef uint8_t most = 0
    while size - first > 1:
        half = min(<Py_ssize_t>PIECE, size - first) // 2
        most = max(most, translate_halves(cells + first, half, table))
        first += 2 * half
    if first < size:
        cells[first] = table[cells[first]]
        most = max(most, cells[first])
    return most


cdef inline uint8_t translate_halves(
    uint8_t* cells, Py_ssize_t half, const uint8_t* table
) noexcept nogil:
    """Letters of one case all move by the same step, which a compiler can vectorise. So try the
    first cell's step on all of them, and use the table only if that was wrong."""
    cdef uint8_t low = cells[0], high = low, most
    cdef Py_ssize_t at
    while low > 0 and table[low - 1] + 1 == table[low]:
        low -= 1
    while high < 255 and table[high] + 1 == table[high + 1]:
        high += 1
    cdef uint8_t code = table[low], step = code - low
    if HAS_AVX2:
        shift_halves_avx2(cells, half, low, code, &most)
    else:
        shift_halves(cells, half, low, code, &most)
    if most <= high - low:
        return code + most
    for at in range(2 * half):
        cells[at] -= step
    for at in range(2 * half):
        cells[at] = table[cells[at]]
    most = 0
    for at in range(2 * half):
        most = max(most, cells[at])
    return most


cdef void_avx2 shift_halves_avx2(
    uint8_t* cells, Py_ssize_t half, uint8_t low, uint8_t code, uint8_t* furthest
) noexcept nogil:
    shift_halves(cells, half, low, code, furthest)


cdef inline void shift_halves(
    uint8_t* cells, Py_ssize_t half, uint8_t low, uint8_t code, uint8_t* furthest
) noexcept nogil:
    """Move all cells as `low` moves to `code`, and find how far above `low` they reached."""
    cdef uint8_t most = 0, one, other
    cdef Py_ssize_t at
    # Two cells at a time, so that fewer wait for `most`.
    if code != low:
        for at in range(half):
            one, other = cells[at] - low, cells[half + at] - low
            cells[at], cells[half + at] = one + code, other + code
            most = max(most, max(one, other))
    else:
        for at in range(half):
            one, other = cells[at] - low, cells[half + at] - low
            most = max(most, max(one, other))
    furthest[0] = most
