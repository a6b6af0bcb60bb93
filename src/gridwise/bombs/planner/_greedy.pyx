"""Takes the best bomb again and again, and recounts only the bombs that could be the best."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from gridwise.core.budget cimport Budget, spend, start_budget

import numpy as np


cdef enum:
    BLOCK = 64  # bombs that a pass skips together, if none of them can be the best


@cython.final
@cython.internal
cdef class Living:
    """The enemies still alive along one axis, in a Fenwick tree so that a range is counted fast."""

    cdef const int32_t[::1] enemies, first, stop
    cdef int32_t[::1] tree, place_of

    def __init__(self, arms, const uint8_t[::1] alive):
        self.enemies, self.first, self.stop = arms.enemies, arms.first, arms.stop
        self.tree, self.place_of = np.zeros((2, len(alive) + 1), np.int32)
        cdef Py_ssize_t at, size = len(alive)
        for at in range(1, size + 1):
            self.place_of[self.enemies[at - 1]] = at
            self.tree[at] += alive[self.enemies[at - 1]]
            if at + (at & -at) <= size:
                self.tree[at + (at & -at)] += self.tree[at]

    cdef inline int32_t count(self, Py_ssize_t bomb) noexcept nogil:
        cdef int32_t first = self.first[bomb], stop = self.stop[bomb], total = 0
        while stop > first:
            total += self.tree[stop]
            stop &= stop - 1
        while first > stop:
            total -= self.tree[first]
            first &= first - 1
        return total

    cdef inline void remove(self, int32_t enemy) noexcept nogil:
        cdef Py_ssize_t at = self.place_of[enemy]
        while at < self.tree.shape[0]:
            self.tree[at] -= 1
            at += at & -at


cdef void fire(Living arm, Living other, Py_ssize_t bomb, uint8_t[::1] alive) noexcept:
    cdef int32_t at, enemy
    for at in range(arm.first[bomb], arm.stop[bomb]):
        enemy = arm.enemies[at]
        if alive[enemy]:
            alive[enemy] = False
            arm.remove(enemy)
            other.remove(enemy)


def best_bombs(arms, uint8_t[::1] alive, int32_t[::1] gains, Py_ssize_t count):
    """Up to `count` bombs. `gains` is what each kills of the `alive`; both are used up."""
    cdef Living across = Living(arms[0], alive), down = Living(arms[1], alive)
    cdef Budget budget = start_budget(INFINITY)
    cdef Py_ssize_t block, bomb
    cdef int32_t[::1] tops = np.maximum.reduceat(gains, np.arange(0, len(gains), BLOCK), dtype="i4")
    cdef int32_t most
    cdef list chosen = []
    # Gains only fall, so an old count is a ceiling, and one pass takes all that still gain `most`.
    while len(chosen) < count and (most := np.max(tops, initial=0)):
        for block in range(tops.shape[0]):
            if tops[block] < most:
                continue
            tops[block] = 0
            for bomb in range(block * BLOCK, min((block + 1) * BLOCK, gains.shape[0])):
                if gains[bomb] == most:
                    gains[bomb] = across.count(bomb) + down.count(bomb)
                if gains[bomb] == most and len(chosen) < count:
                    fire(across, down, bomb, alive)
                    fire(down, across, bomb, alive)
                    gains[bomb] = 0
                    chosen.append(bomb)
                tops[block] = max(tops[block], gains[bomb])
            spend(&budget, BLOCK)
    return chosen
