# Clang would vectorise the 64-bit multiplications, which makes them slower.
# distutils: extra_compile_args = -fno-tree-vectorize
"""A seeded permutation of a field's cell numbers: a cell is a mine if its rank is below the count.

It is a Feistel network on the two digits of a number in base `side`. A result past the last cell
is sent through again, which keeps it a permutation. Boards are pinned to it: it must never change.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint64_t

from gridwise.core.budget cimport Budget, spend, start_budget
from gridwise.core.rng cimport Rng, draw, mix, seeded

from math import isqrt


cdef enum:
    ROUNDS = 6
    LEAST_SIDE = 64  # digits that are any smaller leave pairs of cells correlated
    BATCH = 256  # numbers that go through a round together, so that their multiplications overlap


cdef inline uint64_t scatter(uint64_t digit, uint64_t key, uint64_t side) noexcept nogil:
    return ((mix(digit + key) >> 32) * side) >> 32


cdef inline uint64_t wrap(uint64_t digit, uint64_t side) noexcept nogil:
    return min(digit, digit - side)


@cython.final
cdef class Shuffle:
    cdef uint64_t cols, size, side
    cdef uint64_t[ROUNDS] keys

    def __init__(self, rows, cols, uint64_t seed):
        cdef Rng rng = seeded(seed)
        self.cols, self.size = cols, rows * cols
        self.side = max(isqrt(rows * cols - 1) + 1, LEAST_SIDE)
        for turn in range(ROUNDS):
            self.keys[turn] = draw(&rng)

    cdef void scramble(self, uint64_t* numbers, Py_ssize_t count, bint back) noexcept nogil:
        cdef uint64_t[BATCH] highs, lows
        cdef uint64_t* high = highs
        cdef uint64_t* low = lows
        cdef uint64_t key, side = self.side
        cdef Py_ssize_t i, turn
        for i in range(count):
            high[i], low[i] = numbers[i] // side, numbers[i] % side
        for turn in range(ROUNDS):
            if back:
                high, low, key = low, high, self.keys[ROUNDS - 1 - turn]
                for i in range(count):
                    high[i] = wrap(high[i] + side - scatter(low[i], key, side), side)
            else:
                key = self.keys[turn]
                for i in range(count):
                    high[i] = wrap(high[i] + scatter(low[i], key, side), side)
                high, low = low, high
        for i in range(count):
            numbers[i] = high[i] * side + low[i]

    cdef void permute(
        self, uint64_t first, Py_ssize_t count, bint back, uint64_t* out
    ) noexcept nogil:
        """The ranks of up to BATCH cells from `first` on; with `back`, the cells of such ranks."""
        cdef Py_ssize_t i
        for i in range(count):
            out[i] = first + i
        self.scramble(out, count, back)
        for i in range(count):
            while out[i] >= self.size:
                self.scramble(out + i, 1, back)

    def list_cells(self, int64_t[::1] numbers):
        """Fill `numbers` with the cells of the lowest ranks."""
        cdef Budget budget = start_budget(INFINITY)
        cdef Py_ssize_t count, first = 0
        with nogil:
            while first < numbers.shape[0]:
                count = min(<Py_ssize_t>BATCH, numbers.shape[0] - first)
                self.permute(first, count, True, <uint64_t*>&numbers[first])
                spend(&budget, count)
                first += count

    def mark_by_cell(self, uint8_t[:, ::1] window, uint64_t top, uint64_t left, uint64_t mines):
        """Set the window's mines to 1 and its other cells to 0, by asking each cell's rank."""
        cdef Budget budget = start_budget(INFINITY)
        cdef uint64_t[BATCH] ranks
        cdef Py_ssize_t row, col, count, i
        with nogil:
            for row in range(window.shape[0]):
                col = 0
                while col < window.shape[1]:
                    count = min(<Py_ssize_t>BATCH, window.shape[1] - col)
                    self.permute((top + row) * self.cols + left + col, count, False, ranks)
                    for i in range(count):
                        window[row, col + i] = ranks[i] < mines
                    spend(&budget, count)
                    col += count

    def flip_by_rank(
        self, uint8_t[:, ::1] window, uint64_t top, uint64_t left, uint64_t first, uint64_t stop
    ):
        """Flip each cell of the window whose rank is in [first, stop), by visiting those ranks."""
        cdef Budget budget = start_budget(INFINITY)
        cdef uint64_t[BATCH] cells
        cdef uint64_t row, col, rows = window.shape[0], cols = window.shape[1]
        cdef Py_ssize_t count, i
        with nogil:
            while first < stop:
                count = min(<uint64_t>BATCH, stop - first)
                self.permute(first, count, True, cells)
                for i in range(count):
                    # A cell above or left of the window wraps round to a huge number.
                    row, col = cells[i] // self.cols - top, cells[i] % self.cols - left
                    if row < rows and col < cols:
                        window[row, col] ^= 1
                spend(&budget, count)
                first += count
