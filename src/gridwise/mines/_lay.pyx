"""Lays mines. A seed's board is a promise, so the order of random draws here must never change."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from gridwise.core.rng cimport Rng, below, draw, seeded
from gridwise.mines._counts cimport MINE, count_in_place

import numpy as np


cdef enum:
    SPARED = 2
    SPARSE = 256  # with more cells a mine than this, visiting the mines beats a pass over all
    SMALL_SIDE = 256
    BLOCK = 224  # cells: whole vectors of 32, and few enough that a byte can count them

cdef struct Box:
    Py_ssize_t top, bottom, left, right

cdef object new_zeros = np.zeros, BYTE = np.dtype(np.uint8)


def lay_mines(uint8_t[:, ::1] zeros, Py_ssize_t count, uint64_t seed, tuple spare):
    """Make `zeros` a field with no mine in `spare`, which is (top, bottom, left, right)."""
    cdef Box box = Box(spare[0], spare[1], spare[2], spare[3])
    with nogil:
        lay(&zeros[0, 0], zeros.shape[0], zeros.shape[1], count, seed, box)


def small_field(rows, cols, count, seed, start, bint opening):
    """The cells of a small field; None unless the arguments are plain ints that need no message.

    Checking them in Python takes several times as long as laying the mines.
    """
    cdef Py_ssize_t height = index_below(rows, SMALL_SIDE), width = index_below(cols, SMALL_SIDE)
    cdef Py_ssize_t row, col
    cdef Box box = Box(0, 0, 0, 0)
    if height < 1 or width < 1 or seed >> 64:
        return None
    if type(start) is tuple and len(<tuple>start) == 2:
        row, col = index_below(start[0], height), index_below(start[1], width)
        if row < 0 or col < 0:
            return None
        box = Box(
            max(row - opening, 0), min(row + opening + 1, height),
            max(col - opening, 0), min(col + opening + 1, width),
        )
    elif start is not None or opening:
        return None
    cdef Py_ssize_t mines = index_below(count, height * width - area_of(box) + 1)
    if mines < 0:
        return None
    cdef uint64_t bits = seed
    cdef Py_buffer buffer
    cells = new_zeros((rows, cols), BYTE)
    PyObject_GetBuffer(cells, &buffer, PyBUF_WRITABLE)
    try:
        lay(<uint8_t*>buffer.buf, height, width, mines, bits, box)
    finally:
        PyBuffer_Release(&buffer)
    return cells


cdef inline Py_ssize_t index_below(object number, Py_ssize_t stop) except -2:
    """A plain int from 0 up to `stop`, or else -1."""
    cdef int overflow
    cdef long value = PyLong_AsLongAndOverflow(number, &overflow) if type(number) is int else -1
    return value if 0 <= value < stop else -1


cdef inline Py_ssize_t area_of(Box box) noexcept nogil:
    return (box.bottom - box.top) * (box.right - box.left)


cdef int lay(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t count, uint64_t seed, Box spare
) except -1 nogil:
    cdef Rng rng = seeded(seed)
    if count * SPARSE < rows * cols:
        lay_few(cells, rows, cols, count, spare, &rng)
        return 0
    lay_many(cells, rows, cols, count, spare, &rng)
    return count_in_place(cells, rows, cols)


cdef void lay_few(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t count, Box spare, Rng* rng
) noexcept nogil:
    cdef Py_ssize_t row, col, r, c
    cdef uint32_t index
    while count:
        index = below(rng, rows * cols)
        row, col = index // <uint32_t>cols, index % <uint32_t>cols
        if cells[index] == MINE or (
            spare.top <= row < spare.bottom and spare.left <= col < spare.right
        ):
            continue
        cells[index] = MINE
        count -= 1
        for r in range(max(row - 1, 0), min(row + 2, rows)):
            for c in range(max(col - 1, 0), min(col + 2, cols)):
                cells[r * cols + c] += cells[r * cols + c] != MINE


cdef void lay_many(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t count, Box spare, Rng* rng
) noexcept nogil:
    """Toss a coin for each cell, then flip random cells until the count is exact.

    No step favours one cell over another, so every layout is equally likely. The coin picks
    whichever of mines and safe cells is rarer, and errs low, so that a flip seldom misses.
    """
    cdef Py_ssize_t index, size = rows * cols
    cdef Py_ssize_t room = size - area_of(spare)
    cdef bint inverted = 2 * count > room
    cdef Py_ssize_t wanted = room - count if inverted else count
    cdef Py_ssize_t picked = 0
    if wanted and wanted * 256 >= room:
        picked = toss(cells, size, wanted * 256 // room, rng)
    picked -= overwrite(cells, cols, spare, SPARED)
    cdef uint8_t surplus = picked > wanted, hit
    cdef Py_ssize_t flips = picked - wanted if surplus else wanted - picked
    cdef Rng local = rng[0]  # a write to a cell can't alias it, so it stays in registers
    while flips:
        index = below(&local, size)
        hit = cells[index] == surplus
        cells[index] ^= hit
        flips -= hit
    if inverted:
        for index in range(size):
            cells[index] ^= 1
    overwrite(cells, cols, spare, 0)


cdef Py_ssize_t toss(uint8_t* cells, Py_ssize_t size, uint8_t odds, Rng* source) noexcept nogil:
    """Set each cell to 1 with a chance of odds/256, from one random byte; count them."""
    cdef Rng rng = source[0]
    cdef Py_ssize_t start = 0, picked = 0
    while size - start >= BLOCK:  # a constant length, which compilers unroll
        picked += toss_block(cells + start, BLOCK, odds, &rng)
        start += BLOCK
    picked += toss_block(cells + start, size - start, odds, &rng)
    source[0] = rng
    return picked


cdef inline uint8_t toss_block(
    uint8_t* cells, Py_ssize_t length, uint8_t odds, Rng* rng
) noexcept nogil:
    cdef uint8_t[BLOCK] noise
    cdef Py_ssize_t word, index
    cdef uint64_t bits
    cdef uint8_t tally = 0
    for word in range((length + 7) // 8):
        bits = draw(rng)
        for index in range(8):  # by shifts, so that byte order does not matter
            noise[8 * word + index] = <uint8_t>(bits >> (8 * index))
    for index in range(length):
        cells[index] = noise[index] < odds
        tally += noise[index] < odds
    return tally


cdef Py_ssize_t overwrite(uint8_t* cells, Py_ssize_t cols, Box box, uint8_t value) noexcept nogil:
    """Fill a box, and return the sum of what it held."""
    cdef Py_ssize_t row, col, held = 0
    for row in range(box.top, box.bottom):
        for col in range(box.left, box.right):
            held += cells[row * cols + col]
            cells[row * cols + col] = value
    return held


cdef tuple SYMBOLS = tuple("012345678M")


def symbol_rows(const uint8_t[:, ::1] cells):
    """A field's cells as lists of "0" to "8" and "M"."""
    cdef list board = [], line
    cdef Py_ssize_t row, col
    for row in range(cells.shape[0]):
        line = PyList_New(cells.shape[1])
        for col in range(cells.shape[1]):
            symbol = SYMBOLS[cells[row, col]]
            Py_INCREF(symbol)
            PyList_SET_ITEM(line, col, symbol)
        board.append(line)
    return board
