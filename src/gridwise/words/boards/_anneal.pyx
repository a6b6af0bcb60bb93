"""Changes and swaps a board's letters at random, toward a range of scores."""

cimport cython
from libc.math cimport pow
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from gridwise.core._clock cimport Clock
from gridwise.core.budget cimport spend
from gridwise.core.rng cimport Rng, below, draw, mix, seeded
from gridwise.words.trie._boggle cimport Scorer

import numpy as np


cdef enum:
    REMEMBERED = 1 << 16  # a cold search tries the same few boards again and again


@cython.final
cdef class Annealer:
    """For one thread. `bag` holds each tile's code as often as it is to be drawn, and
    `score_slowly` gets the bytes of a board that the scorer declines."""

    cdef Scorer scorer
    cdef object score_slowly
    cdef const uint8_t[::1] bag
    cdef uint64_t[::1] keys
    cdef int64_t[::1] scores
    cdef uint8_t[::1] board, kept
    cdef double low, high, kept_worth
    cdef readonly int64_t score  # of the board that is nearest the range so far, or -1

    def __cinit__(self, Scorer scorer, score_slowly, rows, cols, bag, double low, double high):
        self.scorer, self.score_slowly, self.bag = scorer, score_slowly, bag
        self.low, self.high, self.score = low, high, -1
        scorer.set_shape(rows, cols)
        self.keys, self.scores = np.zeros(REMEMBERED, np.uint64), np.zeros(REMEMBERED, np.int64)
        self.board, self.kept = np.zeros((2, rows * cols), np.uint8)

    @property
    def nearest(self):
        return bytes(self.kept)

    def run(
        self, const uint8_t[::1] start, const int32_t[::1] loose, int64_t moves, double hot,
        double cold, uint64_t seed, Clock clock,
    ):
        """Anneal the `loose` cells of a board, and stop early at a score in the range.

        A loss of the share `hot` is often accepted at first, and one of `cold` at the end.
        """
        cdef Rng rng = seeded(seed)
        cdef Py_ssize_t one, other, count = loose.shape[0]
        cdef int64_t _
        cdef int kind
        cdef uint8_t was_one, was_other
        cdef double worth, after, heat = hot, cooling = pow(cold / hot, 1.0 / max(moves, 1))
        self.board[:] = start
        self.score = -1
        with nogil:
            worth = self.weigh(self.look_up(clock))
            for _ in range(moves if count else 0):
                if self.low <= self.score <= self.high:
                    break
                one, other = loose[below(&rng, count)], loose[below(&rng, count)]
                was_one, was_other = self.board[one], self.board[other]
                kind = below(&rng, 8)
                if kind >= 3:
                    self.board[one], self.board[other] = was_other, was_one
                if kind <= 3:
                    self.board[one] = self.bag[below(&rng, self.bag.shape[0])]
                after = self.weigh(self.look_up(clock))
                heat *= cooling
                if after >= worth or after >= worth * pow((draw(&rng) >> 11) / 2.0 ** 53, heat):
                    worth = after
                else:
                    self.board[one], self.board[other] = was_one, was_other

    cdef inline double weigh(self, int64_t score) noexcept nogil:
        """It rises to the range, and falls beyond. The worthiest board is kept."""
        cdef double worth = score + 1
        if score > self.high:
            worth = self.low * (self.high + 1) / (score + 1) if self.low else 1 / (score + 1.0)
        if self.score < 0 or worth > self.kept_worth:
            memcpy(&self.kept[0], &self.board[0], self.board.shape[0])
            self.score, self.kept_worth = score, worth
        return worth

    cdef inline int64_t look_up(self, Clock clock) except -1 nogil:
        cdef uint64_t key = 1
        cdef Py_ssize_t cell
        for cell in range(self.board.shape[0]):
            key = (key ^ self.board[cell]) * 0x9E3779B97F4A7C15ULL
            key ^= key >> 29
        key = mix(key) | 1
        cdef Py_ssize_t slot = (key >> 1) % REMEMBERED
        cdef int64_t score = self.scores[slot]
        if self.keys[slot] != key:
            score = self.scorer.score_of(&self.board[0])
            if score < 0:
                with gil:
                    score = self.score_slowly(bytes(self.board))
            self.keys[slot], self.scores[slot] = key, score
        if self.score >= 0:
            spend(&clock.budget, 200 + score)
        return score
