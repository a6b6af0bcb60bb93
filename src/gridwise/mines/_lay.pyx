"""Lays mines. A seed's board is a promise, so the order of random draws here must never change."""

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from gridwise.core.rng cimport Rng, below, draw, seeded
from gridwise.mines._counts cimport MINE, count_in_place


cdef enum:
    SPARED = 2
    SPARSE = 256  # with more cells a mine than this, visiting the mines beats a pass over all

cdef struct Box:
    Py_ssize_t top, bottom, left, right


def lay_mines(uint8_t[:, ::1] zeros, Py_ssize_t count, uint64_t seed, tuple spare):
    """Make `zeros` a field with no mine in `spare`, which is (top, bottom, left, right)."""
    cdef Py_ssize_t rows = zeros.shape[0], cols = zeros.shape[1]
    cdef Box box = Box(spare[0], spare[1], spare[2], spare[3])
    cdef Rng rng = seeded(seed)
    with nogil:
        if count * SPARSE < rows * cols:
            lay_few(&zeros[0, 0], rows, cols, count, box, &rng)
        else:
            lay_many(&zeros[0, 0], rows, cols, count, box, &rng)
            count_in_place(&zeros[0, 0], rows, cols)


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
    cdef Py_ssize_t room = size - (spare.bottom - spare.top) * (spare.right - spare.left)
    cdef bint inverted = 2 * count > room
    cdef Py_ssize_t wanted = room - count if inverted else count
    cdef Py_ssize_t picked = 0
    if wanted and wanted * 256 >= room:
        picked = toss(cells, size, wanted * 256 // room, rng)
    picked -= overwrite(cells, cols, spare, SPARED)
    cdef uint8_t surplus = picked > wanted, hit
    cdef Py_ssize_t flips = picked - wanted if surplus else wanted - picked
    while flips:
        index = below(rng, size)
        hit = cells[index] == surplus
        cells[index] ^= hit
        flips -= hit
    if inverted:
        for index in range(size):
            cells[index] ^= 1
    overwrite(cells, cols, spare, 0)


cdef Py_ssize_t toss(uint8_t* cells, Py_ssize_t size, uint8_t odds, Rng* source) noexcept nogil:
    """Set each cell to 1 with a chance of odds/256, from one random byte; count them."""
    cdef uint8_t[240] noise  # few enough that a byte can count them, which vectorises well
    cdef Rng rng = source[0]
    cdef Py_ssize_t start = 0, length, word, index, picked = 0
    cdef uint64_t bits
    cdef uint8_t tally
    while start < size:
        length = min(size - start, 240)
        for word in range((length + 7) // 8):
            bits = draw(&rng)
            for index in range(8):  # by shifts, so that byte order does not matter
                noise[8 * word + index] = <uint8_t>(bits >> (8 * index))
        tally = 0
        for index in range(length):
            cells[start + index] = noise[index] < odds
            tally += noise[index] < odds
        picked += tally
        start += length
    source[0] = rng
    return picked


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
