"""A search that reasons at every step, for the paths on which plain backtracking stalls."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.core.budget cimport Budget, spend
from gridwise.core.rng cimport Rng, seeded
from gridwise.core._clock cimport Clock
from gridwise.words.hard.beliefs cimport Beliefs, Option, estimate
from gridwise.words.hard.blocks cimport ANYWHERE, NEVER, Blocks, Visit, explore
from gridwise.words.hard.choices cimport Choice, likeliest, tightest
from gridwise.words.hard.greedy cimport walk_greedily
from gridwise.words.hard.matching cimport Matching, keep_distinct
from gridwise.words.hard.table cimport (
    Table, add_cells, drop, keep, keep_bits, narrow, nth_cell, set_of, toggle, undo,
)

import numpy as np


cdef enum:
    MAX_TRAIL = 1 << 26  # 256 MB
    MAX_OPTIONS = 20_000  # pairs of a position and a cell; with more, estimates are too slow
    MAX_CLAIMS = 1 << 22
    SHORT_GAP = 6  # narrowing sees well enough whether fewer positions than this have room


cdef enum:
    IMPOSSIBLE = 0
    FOUND = 1
    UNDECIDED = 2


@cython.final
cdef class Reasoner:
    cdef Table table
    cdef Matching matching
    cdef Blocks blocks
    cdef Beliefs beliefs
    cdef Rng rng
    cdef Budget* budget
    cdef int64_t work_left
    cdef const int32_t[:, ::1] stretches
    cdef Choice* choices
    cdef int32_t* conflicts
    cdef int32_t* positions
    cdef uint64_t* region
    cdef uint64_t* unexplored
    cdef list memory

    def __dealloc__(self):
        free(self.table.trail.items)

    cdef void* zeros(self, Py_ssize_t size) except NULL:
        cdef uint64_t[::1] block = np.zeros(size // sizeof(uint64_t) + 1, np.uint64)
        self.memory.append(block)
        return &block[0]

    cdef int32_t* new_ints(self, Py_ssize_t count) except NULL:
        return <int32_t*>self.zeros(sizeof(int32_t) * count)

    cdef float* new_floats(self, Py_ssize_t count) except NULL:
        return <float*>self.zeros(sizeof(float) * count)

    cdef uint64_t* new_sets(self, Py_ssize_t count) except NULL:
        cdef Py_ssize_t margin = self.table.pitch - self.table.words
        cdef Py_ssize_t words = count * self.table.pitch + margin
        return <uint64_t*>self.zeros(sizeof(uint64_t) * words) + margin

    cdef int lay_out(
        self, const uint64_t[:, ::1] holders, const int32_t[::1] word, Py_ssize_t stride, int ways
    ) except -1:
        cdef Table* t = &self.table
        cdef Matching* m = &self.matching
        cdef Py_ssize_t position, i, length = word.shape[0], cells = 64 * holders.shape[1]
        self.memory = []
        t.length, t.words, t.stride, t.ways = length, holders.shape[1], stride, ways
        t.pitch = t.words + stride // 64 + 2
        t.offsets = [1, -1, stride, -stride, stride + 1, -stride - 1, stride - 1, 1 - stride]
        t.sets, t.sizes = self.new_sets(length), self.new_ints(length)
        t.stale = <uint8_t*>self.zeros(length + 2) + 1
        m.cell, m.owner = self.new_ints(length), self.new_ints(cells)
        m.queue, m.sent_by = self.new_ints(length), self.new_ints(length)
        m.spare, m.seen, m.group = self.new_sets(1), self.new_sets(1), self.new_sets(1)
        self.blocks.visits = <Visit*>self.zeros(sizeof(Visit) * cells)
        self.blocks.met = self.new_ints(cells)
        self.blocks.path = self.new_ints(cells)
        self.blocks.found = self.new_ints(cells)
        self.choices = <Choice*>self.zeros(sizeof(Choice) * length)
        self.conflicts = self.new_ints(length)
        self.positions = self.new_ints(length)
        self.region, self.unexplored = self.new_sets(1), self.new_sets(1)
        memset(m.spare, 0xFF, sizeof(uint64_t) * t.words)
        for position in range(length):
            m.cell[position], t.stale[position] = -1, length > 1
            memcpy(set_of(t, position), &holders[word[position], 0], sizeof(uint64_t) * t.words)
            for i in range(t.words):
                t.sizes[position] += count_bits(set_of(t, position)[i])
        return 0

    cdef bint lay_out_beliefs(self) except -1 with gil:
        """False if the table is too large for them."""
        cdef Table* t = &self.table
        cdef Beliefs* b = &self.beliefs
        cdef Py_ssize_t position, options = 0, cells = 64 * t.words, margin = 8 * (t.stride + 1)
        for position in range(t.length):
            options += t.sizes[position]
        if options > MAX_OPTIONS or t.length * cells > MAX_CLAIMS:
            return False
        b.options = <Option*>self.zeros(sizeof(Option) * options)
        b.starts = self.new_ints(t.length + 1)
        b.claims = self.new_floats(t.length * cells)
        b.claimed = <double*>self.zeros(sizeof(double) * cells)
        b.last = self.new_floats(8 * cells + 2 * margin) + margin
        b.walks = self.new_floats(8 * cells + 2 * margin) + margin
        return True

    cdef int pay(self) except -1 nogil:
        self.work_left -= self.table.work
        spend(self.budget, self.table.work // 4)
        self.table.work = 0
        return 0

    cdef void unite(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
        """Make `region` the cells that can hold any of these positions."""
        cdef Py_ssize_t position
        memset(self.region, 0, sizeof(uint64_t) * self.table.words)
        for position in range(first, end):
            add_cells(&self.table, position, self.region)

    cdef int drop_small_pieces(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
        """Keep a stretch of the word out of the pieces of the grid that are too small for it."""
        cdef Table* t = &self.table
        cdef Blocks* b = &self.blocks
        cdef Py_ssize_t i, met, position
        cdef int64_t began
        self.unite(first, end)
        memcpy(self.unexplored, self.region, sizeof(uint64_t) * t.words)
        for i in range(t.words):
            while self.unexplored[i]:
                began = b.clock
                explore(t, b, self.region, 64 * i + lowest_bit(self.unexplored[i]), ANYWHERE, NEVER)
                for met in range(b.clock - began):
                    toggle(self.unexplored, b.met[met])
                    if b.longest < end - first:
                        toggle(self.region, b.met[met])
        for position in range(first, end):
            keep(t, position, self.region)
        return self.pay()

    cdef bint gap_has_room(self, Py_ssize_t first, Py_ssize_t end, bint thorough) except -1 nogil:
        """Can these open positions go on from the settled cell beside them? If `thorough`, also
        keep the rest of the word off a cut cell that they cannot do without."""
        cdef Table* t = &self.table
        cdef Blocks* b = &self.blocks
        cdef bint from_left = first > 0 and t.sizes[first - 1] == 1
        cdef bint from_right = end < t.length and t.sizes[end] == 1
        if not (from_left or from_right):
            return True
        first, end = first - from_left, end + from_right
        t.culprit = first if from_left else end - 1
        self.unite(first, end)
        cdef Py_ssize_t position, start = nth_cell(set_of(t, t.culprit), 0)
        cdef Py_ssize_t goal = ANYWHERE
        if from_left and from_right:
            goal = nth_cell(set_of(t, end - 1), 0)
        if not thorough:
            return explore(t, b, self.region, start, goal, end - first)
        explore(t, b, self.region, start, goal, NEVER)
        if b.visits[start].beyond + 1 < end - first:
            return False
        if b.without_gate + 1 < end - first:
            for position in range(t.length):
                if not first <= position < end:
                    drop(t, position, b.gate)
        return True

    cdef bint gaps_have_room(self, bint thorough) except -1 nogil:
        """Check each run of open positions in each stretch."""
        cdef Py_ssize_t i, first, position
        for i in range(self.stretches.shape[0]):
            first = self.stretches[i, 0]
            for position in range(first, self.stretches[i, 1] + 1):
                if position == self.stretches[i, 1] or self.table.sizes[position] <= 1:
                    if position - first >= SHORT_GAP:
                        if not self.gap_has_room(first, position, thorough):
                            return False
                    first = position + 1
        return True

    cdef bint propagate(self, bint thorough) except -1 nogil:
        """Draw all conclusions; False at a contradiction."""
        cdef Table* t = &self.table
        cdef int64_t changes = -1
        while changes != t.changes:
            self.pay()
            changes = t.changes
            if not (narrow(t) and keep_distinct(t, &self.matching, self.positions)):
                return False
            if changes == t.changes and not self.gaps_have_room(thorough):
                return False
        return True

    cdef bint try_walks(self) except -1 nogil:
        """Spend about a round of reasoning on greedy walks. One that fits becomes the matching."""
        cdef Table* t = &self.table
        cdef Py_ssize_t position, _, anchor = 0
        for position in range(t.length):
            if t.sizes[position] < t.sizes[anchor]:
                anchor = position
        self.unite(0, t.length)
        for _ in range(4 + t.words):
            memcpy(self.unexplored, self.region, sizeof(uint64_t) * t.words)
            if walk_greedily(t, anchor, self.unexplored, self.positions, &self.rng):
                memcpy(self.matching.cell, self.positions, sizeof(int32_t) * t.length)
                return True
            self.pay()
        return False

    cdef int descend(self, int64_t failures, bint guided) except -1 nogil:
        """Search until the answer is known or this many choices have failed."""
        cdef Table* t = &self.table
        cdef Py_ssize_t i, depth = 0
        cdef Choice c
        while failures > 0 and self.work_left > 0 and t.trail.count < MAX_TRAIL:
            if guided:
                estimate(t, &self.beliefs, 1 if depth else 10)
                c = likeliest(t, &self.beliefs, &self.rng)
            else:
                c = tightest(t, self.conflicts, self.region, &self.rng)
            if c.position < 0:
                return FOUND
            self.choices[depth] = c
            depth += 1
            t.recording = True
            for i in range(t.words):
                keep_bits(t, c.position, i, <uint64_t>(i == c.cell >> 6) << (c.cell & 63))
            while not self.propagate(depth <= 1):
                if depth == 0:
                    return IMPOSSIBLE
                self.conflicts[t.culprit] += 1
                failures -= 1
                depth -= 1
                c = self.choices[depth]
                undo(t, c.mark)
                t.recording = depth > 0  # what fails with no choice made is ruled out for good
                drop(t, c.position, c.cell)
        if t.trail.count >= MAX_TRAIL:
            self.work_left = 0
        undo(t, 0)
        return UNDECIDED

    cdef int solve(self) except -1 nogil:
        cdef Py_ssize_t i
        cdef double failures = 30
        cdef int64_t before, owed = 0
        cdef int outcome = UNDECIDED
        if not self.propagate(True):
            return IMPOSSIBLE
        for i in range(self.stretches.shape[0]):
            self.drop_small_pieces(self.stretches[i, 0], self.stretches[i, 1])
        if not self.propagate(True):
            return IMPOSSIBLE
        if self.try_walks():
            return FOUND
        # Plain descents grow until one is long enough to be a proof. Between them, short guided
        # ones get twice as much work.
        while outcome == UNDECIDED and self.work_left > 0:
            before = self.work_left
            if owed > 0 and (self.beliefs.options != NULL or self.lay_out_beliefs()):
                outcome = self.descend(12 + <int64_t>failures // 16, True)
                owed -= before - self.work_left
            else:
                outcome = self.descend(<int64_t>failures, False)
                owed = min(owed, 0) + 2 * (before - self.work_left)
                failures *= 1.3
        return outcome


def reason(
    holders, word, Py_ssize_t stride, stretches, bint diagonal, int64_t work, uint64_t seed,
    Clock clock,
):
    """The path, an empty list if there is none, or None if the work ran out.

    `holders` has the set of cells for each letter, laid out as table.pxd describes, and `word`
    indexes it. `stretches` are the (first, end) parts of the word to find room for.
    """
    cdef Reasoner r = Reasoner()
    cdef int outcome
    r.lay_out(holders, word, stride, 8 if diagonal else 4)
    r.stretches, r.work_left, r.rng, r.budget = stretches, work, seeded(seed), &clock.budget
    with nogil:
        outcome = r.solve()
    if outcome != FOUND:
        return [] if outcome == IMPOSSIBLE else None
    return [divmod(r.matching.cell[i], stride) for i in range(r.table.length)]
