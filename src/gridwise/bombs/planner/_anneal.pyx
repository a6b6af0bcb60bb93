"""Moves bombs about at random, keeping every gain and now and then a loss."""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int32_t, uint32_t, uint64_t

import numpy as np

from gridwise.core.rng cimport Rng, below, draw, seeded


cdef enum:
    LONGEST_SHIFT = 8
    WORST_LOSS = 4  # a greater loss is too unlikely to be worth a draw


@cython.final
cdef class Annealer:
    """A plan's worth is its kills, less its bombs if `count_is_free`."""

    cdef const int32_t[:, ::1] bomb_at, ends
    cdef const int32_t[::1] cells, by_column, promising
    cdef int32_t[::1] standing, hits
    cdef Py_ssize_t count
    cdef bint count_is_free
    cdef uint32_t[WORST_LOSS + 1] chances
    cdef Rng rng

    def __init__(self, bomb_at, cells, ends, by_column, promising, start, count_is_free):
        self.bomb_at, self.cells, self.ends, self.by_column = bomb_at, cells, ends, by_column
        self.promising, self.count_is_free = promising, count_is_free
        self.standing = np.zeros(2 * len(start), np.int32)
        self.hits = np.zeros(len(by_column), np.int32)
        self.rng = seeded(0)
        for bomb in start:
            self.standing[self.count] = bomb
            self.count += 1
            self.place(bomb, 1)

    def bombs(self):
        return np.unique(self.standing[:self.count])

    def run(self, Py_ssize_t moves, double heat):
        cdef Py_ssize_t loss, slot
        cdef uint64_t kind
        for loss in range(1, WORST_LOSS + 1):
            self.chances[loss] = <uint32_t>(4294967295.0 * exp(-loss / heat))
        with nogil:
            for _ in range(moves):
                slot, kind = below(&self.rng, self.count), draw(&self.rng) % 8
                if kind > 1:
                    self.move(slot, self.along_an_arm(self.standing[slot]))
                elif not self.count_is_free:
                    self.move(slot, self.any_promising())
                elif kind:
                    self.add(self.any_promising())
                else:
                    self.remove(slot)

    cdef inline int place(self, int32_t bomb, int32_t change) noexcept nogil:
        """Put down (1) or take up (-1) a bomb; returns how many enemies it alone kills."""
        cdef int32_t at, alone = 0, before = change < 0
        for at in range(self.ends[bomb, 0], self.ends[bomb, 1]):
            alone += self.hits[at] == before
            self.hits[at] += change
        for at in range(self.ends[bomb, 2], self.ends[bomb, 3]):
            alone += self.hits[self.by_column[at]] == before
            self.hits[self.by_column[at]] += change
        return alone

    cdef inline bint accepts(self, int loss) noexcept nogil:
        return loss <= 0 or (loss <= WORST_LOSS and draw(&self.rng) >> 32 < self.chances[loss])

    cdef inline int32_t any_promising(self) noexcept nogil:
        return self.promising[below(&self.rng, self.promising.shape[0])]

    cdef inline int32_t along_an_arm(self, int32_t bomb) noexcept nogil:
        """A cell in the same row or column, which tends to keep half of the blast; or -1."""
        cdef uint32_t cell = self.cells[bomb], cols = self.bomb_at.shape[1]
        cdef Py_ssize_t row = cell // cols, col = cell % cols
        cdef uint64_t bits = draw(&self.rng)
        cdef Py_ssize_t shift = 1 + (bits >> 2) % LONGEST_SHIFT
        if bits & 1:
            shift = -shift
        if bits & 2:
            row += shift
        else:
            col += shift
        if 0 <= row < self.bomb_at.shape[0] and 0 <= col < cols:
            return self.bomb_at[row, col]
        return -1

    cdef inline void move(self, Py_ssize_t slot, int32_t bomb) noexcept nogil:
        if bomb < 0:
            return
        cdef int loss = self.place(self.standing[slot], -1)
        if self.accepts(loss - self.place(bomb, 1)):
            self.standing[slot] = bomb
        else:
            self.place(bomb, -1)
            self.place(self.standing[slot], 1)

    cdef inline void add(self, int32_t bomb) noexcept nogil:
        if self.accepts(1 - self.place(bomb, 1)) and self.count < self.standing.shape[0]:
            self.standing[self.count] = bomb
            self.count += 1
        else:
            self.place(bomb, -1)

    cdef inline void remove(self, Py_ssize_t slot) noexcept nogil:
        if self.accepts(self.place(self.standing[slot], -1) - 1) and self.count > 1:
            self.count -= 1
            self.standing[slot] = self.standing[self.count]
        else:
            self.place(self.standing[slot], 1)
