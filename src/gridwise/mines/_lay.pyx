"""Lays mines. A seed's board is a promise, so the order of random draws here must never change."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from gridwise.core.rng cimport Rng, below, draw, seeded
from gridwise.core.rng_skip cimport skip
from gridwise.core.vectors cimport has_avx2, void_avx2
from gridwise.mines._counts cimport MINE, count_in_place

from functools import partial

import numpy as np

from gridwise.core.machine import in_parts
from gridwise.mines.counts import CELLS_A_THREAD, count_mines


cdef enum:
    SPARED = 2
    SPARSE = 256  # with more cells a mine than this, visiting the mines beats a pass over all
    SMALL_SIDE = 256
    BLOCK = 224  # cells: whole vectors of 32, and few enough that a byte can count them

# The coin picks whichever of mines and safe cells is rarer.
cdef struct Coin:
    bint inverted
    Py_ssize_t wanted
    uint8_t odds  # in 256ths. They err low, so that a flip seldom misses.

cdef bint HAS_AVX2 = has_avx2()
cdef object new_zeros = np.zeros, BYTE = np.dtype(np.uint8)


def lay_mines(uint8_t[:, ::1] zeros, Py_ssize_t count, uint64_t seed, tuple spare):
    """Make `zeros` a field with no mine in `spare`, which is (top, bottom, left, right)."""
    cdef Box box = Box(spare[0], spare[1], spare[2], spare[3])
    cdef Py_ssize_t rows = zeros.shape[0], cols = zeros.shape[1], size = rows * cols
    if size < 2 * CELLS_A_THREAD or count * SPARSE < size:
        with nogil:
            lay(&zeros[0, 0], rows, cols, count, seed, box)
        return
    # The same steps as in `lay`, on every core. Each draw is good for eight cells.
    cdef Coin coin = coin_for(count, size - area_of(box))
    cdef Rng rng = seeded(seed)
    cdef Py_ssize_t picked = 0, draws = (size + 7) // 8
    if coin.odds:
        toss_cells = partial(toss_part, zeros, coin.odds, seed)
        picked = sum(in_parts(toss_cells, draws, CELLS_A_THREAD // 8))
        skip(&rng, draws)
    with nogil:
        make_exact(&zeros[0, 0], rows, cols, coin, picked, box, rng)
    count_mines(np.asarray(zeros))


def toss_part(uint8_t[:, ::1] zeros, uint8_t odds, uint64_t seed, Py_ssize_t first, Py_ssize_t end):
    """Toss for the cells that these draws decide, and count those that are picked."""
    cdef Py_ssize_t picked, size = min(8 * end, zeros.shape[0] * zeros.shape[1]) - 8 * first
    cdef Rng rng = seeded(seed)
    with nogil:
        skip(&rng, first)
        picked = toss(&zeros[0, 0] + 8 * first, size, odds, &rng)
    return picked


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
        box = box_around(row, col, opening, height, width)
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


cdef int lay(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t count, uint64_t seed, Box spare
) except -1 nogil:
    """Toss a coin for each cell, then flip random cells until the count is exact.

    No step favours one cell over another, so every layout is equally likely.
    """
    cdef Rng rng = seeded(seed)
    if count * SPARSE < rows * cols:
        lay_few(cells, rows, cols, count, spare, &rng)
        return 0
    cdef Coin coin = coin_for(count, rows * cols - area_of(spare))
    cdef Py_ssize_t picked = toss(cells, rows * cols, coin.odds, &rng) if coin.odds else 0
    make_exact(cells, rows, cols, coin, picked, spare, rng)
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


cdef inline Coin coin_for(Py_ssize_t count, Py_ssize_t room) noexcept nogil:
    cdef Py_ssize_t wanted = min(count, room - count)
    return Coin(2 * count > room, wanted, wanted * 256 // room if wanted else 0)


cdef void make_exact(
    uint8_t* cells, Py_ssize_t rows, Py_ssize_t cols, Coin coin, Py_ssize_t picked, Box spare,
    Rng rng,
) noexcept nogil:
    """From the tossed cells, make a mask of the mines."""
    cdef Py_ssize_t index, size = rows * cols
    picked -= overwrite(cells, cols, spare, SPARED)
    cdef uint8_t surplus = picked > coin.wanted, hit
    cdef Py_ssize_t flips = picked - coin.wanted if surplus else coin.wanted - picked
    while flips:
        index = below(&rng, size)
        hit = cells[index] == surplus
        cells[index] ^= hit
        flips -= hit
    if coin.inverted:
        for index in range(size):
            cells[index] ^= 1
    overwrite(cells, cols, spare, 0)


cdef Py_ssize_t toss(uint8_t* cells, Py_ssize_t size, uint8_t odds, Rng* rng) noexcept nogil:
    """Set each cell to 1 with a chance of odds/256, from one random byte; count them."""
    cdef Py_ssize_t picked = 0
    if HAS_AVX2:
        toss_blocks_avx2(cells, size, odds, rng, &picked)
    else:
        picked = toss_blocks(cells, size, odds, rng)
    return picked


cdef void_avx2 toss_blocks_avx2(
    uint8_t* cells, Py_ssize_t size, uint8_t odds, Rng* rng, Py_ssize_t* picked
) noexcept nogil:
    picked[0] = toss_blocks(cells, size, odds, rng)


cdef inline Py_ssize_t toss_blocks(
    uint8_t* cells, Py_ssize_t size, uint8_t odds, Rng* source
) noexcept nogil:
    cdef Rng rng = source[0]  # a write to a cell can't alias it, so it stays in registers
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
