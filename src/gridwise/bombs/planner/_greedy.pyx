"""Takes the best bomb again and again, and recounts only the bombs that could be the best."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t

from gridwise.core.bits cimport count_bits
from gridwise.core.budget cimport Budget, now, spend, start_budget

import numpy as np


cdef enum:
    BLOCK = 64  # bombs that a pass skips together, if none of them can be the best


@cython.final
@cython.internal
cdef class Living:
    """The enemies still alive along one axis: a bit each, under a Fenwick tree of the words."""

    cdef const int32_t[::1] enemies, first, stop
    cdef int32_t[::1] tree, place_of
    cdef uint64_t[::1] bits

    def __init__(self, arms, const uint8_t[::1] alive):
        self.enemies, self.first, self.stop = arms.enemies, arms.first, arms.stop
        cdef Py_ssize_t at, words = len(alive) // 64 + 1
        self.place_of = np.empty(len(alive), np.int32)
        self.bits, self.tree = np.zeros(words, np.uint64), np.zeros(words + 1, np.int32)
        for at in range(alive.shape[0]):
            self.place_of[self.enemies[at]] = at
            self.bits[at >> 6] |= <uint64_t>alive[self.enemies[at]] << (at & 63)
        for at in range(1, words + 1):
            self.tree[at] += count_bits(self.bits[at - 1])
            if at + (at & -at) <= words:
                self.tree[at + (at & -at)] += self.tree[at]

    cdef inline int32_t before(self, int32_t place) noexcept nogil:
        """Those that come before this place in its own word."""
        return count_bits(self.bits[place >> 6] & ((1ULL << (place & 63)) - 1))

    cdef inline int32_t count(self, Py_ssize_t bomb) noexcept nogil:
        cdef int32_t first = self.first[bomb] >> 6, stop = self.stop[bomb] >> 6
        cdef int32_t total = self.before(self.stop[bomb]) - self.before(self.first[bomb])
        while stop > first:
            total += self.tree[stop]
            stop &= stop - 1
        while first > stop:
            total -= self.tree[first]
            first &= first - 1
        return total

    cdef inline void remove(self, Py_ssize_t place) noexcept nogil:
        cdef Py_ssize_t at = (place >> 6) + 1
        self.bits[place >> 6] ^= 1ULL << (place & 63)
        while at < self.tree.shape[0]:
            self.tree[at] -= 1
            at += at & -at


cdef void fire(Living arm, Living other, Py_ssize_t bomb) noexcept:
    cdef int32_t at
    for at in range(arm.first[bomb], arm.stop[bomb]):
        if arm.bits[at >> 6] >> (at & 63) & 1:
            arm.remove(at)
            other.remove(other.place_of[arm.enemies[at]])


def best_bombs(
    arms, const uint8_t[::1] alive, int32_t[::1] gains, Py_ssize_t count, double deadline
):
    """Up to `count` bombs. `gains` is what each kills of the `alive`, and is used up.

    Past the deadline it settles for any bomb that kills half as many as the best might, and in
    one last pass for any that kills at all.
    """
    cdef Living across = Living(arms[0], alive), down = Living(arms[1], alive)
    cdef Budget budget = start_budget(INFINITY)
    cdef Py_ssize_t block, bomb, taken = 0, left = np.count_nonzero(alive)
    cdef int32_t[::1] tops = np.maximum.reduceat(gains, np.arange(0, len(gains), BLOCK), dtype="i4")
    cdef int32_t most, enough, in_row, late = 0
    chosen = np.empty(min(count, len(alive)), np.intp)
    cdef Py_ssize_t[::1] bombs = chosen
    # Gains only fall, so an old count is a ceiling, and one pass takes all that still gain enough.
    while taken < count and left and (most := np.max(tops, initial=0)):
        late += now() > deadline
        enough = most if not late else (most + 1) // 2 if late == 1 else 1
        for block in range(tops.shape[0]):
            if tops[block] < enough or taken == count or not left:
                continue
            tops[block] = 0
            for bomb in range(block * BLOCK, min((block + 1) * BLOCK, gains.shape[0])):
                if gains[bomb] >= enough:
                    in_row = across.count(bomb)
                    gains[bomb] = in_row + down.count(bomb)
                    if gains[bomb] >= enough and taken < count:
                        if in_row:
                            fire(across, down, bomb)
                        if gains[bomb] > in_row:
                            fire(down, across, bomb)
                        left -= gains[bomb]
                        gains[bomb], bombs[taken] = 0, bomb
                        taken += 1
                tops[block] = max(tops[block], gains[bomb])
            spend(&budget, BLOCK)
    return chosen[:taken]


def needed(arms, const Py_ssize_t[::1] bombs, int32_t[::1] hits):
    """Which bombs are left after dropping, from the last, each that kills no enemy alone.

    `hits` counts the bombs that kill each enemy, and is used up.
    """
    cdef const int32_t[::1] left = arms[0].first, right = arms[0].stop
    cdef const int32_t[::1] top = arms[1].first, bottom = arms[1].stop, by_column = arms[1].enemies
    cdef Budget budget = start_budget(INFINITY)
    cdef Py_ssize_t place, bomb, across, down
    mask = np.ones(bombs.shape[0], bool)
    cdef uint8_t[::1] kept = mask.view(np.uint8)
    for place in range(bombs.shape[0] - 1, -1, -1):
        bomb = bombs[place]
        across, down = left[bomb], top[bomb]
        while across < right[bomb] and hits[across] > 1:
            across += 1
        while across == right[bomb] and down < bottom[bomb] and hits[by_column[down]] > 1:
            down += 1
        spend(&budget, 1 + across - left[bomb] + down - top[bomb])
        if across == right[bomb] and down == bottom[bomb]:
            kept[place] = False
            for across in range(left[bomb], right[bomb]):
                hits[across] -= 1
            for down in range(top[bomb], bottom[bomb]):
                hits[by_column[down]] -= 1
    return mask
