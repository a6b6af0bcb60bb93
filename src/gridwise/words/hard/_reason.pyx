"""A search that reasons at every step, for the paths on which plain backtracking stalls."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.core.rng cimport Rng, seeded
from gridwise.core._clock cimport Clock
from gridwise.words.hard.beam cimport Beam, lay_out_beam, search_beam
from gridwise.words.hard.beliefs cimport Beliefs, estimate, lay_out_beliefs
from gridwise.words.hard.blocks cimport ANYWHERE, NEVER, Blocks, Visit, explore
from gridwise.words.hard.choices cimport Choice, blame, tightest
from gridwise.words.hard.greedy cimport walk_greedily
from gridwise.words.hard.matching cimport Matching, keep_distinct
from gridwise.words.hard.memory cimport new_ints, new_sets, zeros
from gridwise.words.hard.repair cimport Repair, lay_out_repair, repair_walk
from gridwise.words.hard.table cimport (
    FOUND, IMPOSSIBLE, UNDECIDED, Table, add_cells, count_options, drop, has, keep, keep_bits,
    narrow, nth_cell, pay, set_of, toggle, undo,
)


cdef enum:
    MAX_TRAIL = 1 << 26  # 256 MB
    # With more pairs of a position and a cell, possible or in all, only descents are quick.
    MAX_OPTIONS = 20_000
    MAX_PAIRS = 1 << 22
    MAX_BEAM = 1 << 22  # steps and words of sets, of 8 bytes each
    SHORT_GAP = 6  # narrowing sees well enough whether fewer positions than this have room


@cython.final
@cython.no_gc  # the collector could empty `memory` before __dealloc__ reads it
cdef class Reasoner:
    """One question, and the methods that work at it, in any order, until there is an `answer`.

    `holders` has the set of cells for each letter, laid out as table.pxd describes, and `word`
    indexes it. `stretches` are the (first, end) parts of the word to find room for.
    """

    cdef Table table
    cdef Matching matching
    cdef Blocks blocks
    cdef Beliefs beliefs
    cdef int outcome
    cdef Rng rng
    cdef Clock clock
    cdef const int32_t[:, ::1] stretches
    cdef Choice* choices
    cdef double* conflicts
    cdef int32_t* positions
    cdef uint64_t* region
    cdef uint64_t* unexplored
    cdef list memory

    def __cinit__(
        self, holders, word, Py_ssize_t stride, stretches, bint diagonal, uint64_t seed,
        Clock clock not None,
    ):
        self.lay_out(holders, word, stride, 8 if diagonal else 4)
        self.stretches, self.rng = stretches, seeded(seed)
        self.clock, self.table.budget = clock, &clock.budget
        with nogil:
            self.outcome = self.prepare()

    def __dealloc__(self):
        free(self.table.trail.items)

    cdef int lay_out(
        self, const uint64_t[:, ::1] holders, const int32_t[::1] word, Py_ssize_t stride, int ways
    ) except -1:
        cdef Table* t = &self.table
        cdef Matching* m = &self.matching
        cdef Py_ssize_t position, i, length = word.shape[0], cells = 64 * holders.shape[1]
        memory = self.memory = []
        t.length, t.words, t.stride, t.ways = length, holders.shape[1], stride, ways
        t.pitch = t.words + stride // 64 + 2
        t.offsets = [1, -1, stride, -stride, stride + 1, -stride - 1, stride - 1, 1 - stride]
        t.sets, t.sizes = new_sets(memory, t, length), new_ints(memory, length)
        t.stale = <uint8_t*>zeros(memory, length + 2) + 1
        m.cell, m.owner = new_ints(memory, length), new_ints(memory, cells)
        m.queue, m.sent_by = new_ints(memory, length), new_ints(memory, length)
        m.spare, m.seen = new_sets(memory, t, 1), new_sets(memory, t, 1)
        m.group = new_sets(memory, t, 1)
        self.blocks.visits = <Visit*>zeros(memory, sizeof(Visit) * cells)
        self.blocks.met = new_ints(memory, cells)
        self.blocks.path = new_ints(memory, cells)
        self.blocks.found = new_ints(memory, cells)
        self.choices = <Choice*>zeros(memory, sizeof(Choice) * length)
        self.conflicts = <double*>zeros(memory, sizeof(double) * length)
        self.positions = new_ints(memory, length)
        self.region, self.unexplored = new_sets(memory, t, 1), new_sets(memory, t, 1)
        memset(m.spare, 0xFF, sizeof(uint64_t) * t.words)
        for position in range(length):
            m.cell[position], t.stale[position] = -1, length > 1
            memcpy(set_of(t, position), &holders[word[position], 0], sizeof(uint64_t) * t.words)
            for i in range(t.words):
                t.sizes[position] += count_bits(set_of(t, position)[i])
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
        return pay(t)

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
            pay(t)
            changes = t.changes
            if not (narrow(t) and keep_distinct(t, &self.matching, self.positions)):
                return False
            if changes == t.changes and not self.gaps_have_room(thorough):
                return False
        return True

    cdef bint try_walks(self) except -1 nogil:
        """Spend about a round of reasoning on greedy walks. One that fits is in `positions`."""
        cdef Table* t = &self.table
        cdef Py_ssize_t position, _, anchor = 0
        for position in range(t.length):
            if t.sizes[position] < t.sizes[anchor]:
                anchor = position
        self.unite(0, t.length)
        for _ in range(4 + t.words):
            memcpy(self.unexplored, self.region, sizeof(uint64_t) * t.words)
            if walk_greedily(t, anchor, self.unexplored, self.positions, &self.rng):
                return True
            pay(t)
        return False

    cdef int search(self, int64_t failures, int64_t until) except -1 nogil:
        """Search until the answer is known or this many choices have failed, or work is up."""
        cdef Table* t = &self.table
        cdef Py_ssize_t i, depth = 0
        cdef Choice c
        while failures > 0 and t.paid < until and t.trail.count < MAX_TRAIL:
            c = tightest(t, self.conflicts, self.region, &self.rng)
            if c.position < 0:
                memcpy(self.positions, self.matching.cell, sizeof(int32_t) * t.length)
                return FOUND
            self.choices[depth] = c
            depth += 1
            t.recording = True
            for i in range(t.words):
                keep_bits(t, c.position, i, <uint64_t>(i == c.cell >> 6) << (c.cell & 63))
            while not self.propagate(depth <= 1):
                if depth == 0:
                    return IMPOSSIBLE
                failures -= 1
                depth -= 1
                c = self.choices[depth]
                blame(t, self.conflicts, c)
                undo(t, c.mark)
                t.recording = depth > 0  # what fails with no choice made is ruled out for good
                drop(t, c.position, c.cell)
        if t.trail.count >= MAX_TRAIL:
            t.paid = max(t.paid, until)
        undo(t, 0)
        return UNDECIDED

    cdef int prepare(self) except -1 nogil:
        cdef Py_ssize_t i
        if not self.propagate(True):
            return IMPOSSIBLE
        for i in range(self.stretches.shape[0]):
            self.drop_small_pieces(self.stretches[i, 0], self.stretches[i, 1])
        if not self.propagate(True):
            return IMPOSSIBLE
        return FOUND if self.try_walks() else UNDECIDED

    @property
    def answer(self):
        """The path, an empty list if there is none, or None if that is still open."""
        if self.outcome != FOUND:
            return [] if self.outcome == IMPOSSIBLE else None
        return [divmod(self.positions[i], self.table.stride) for i in range(self.table.length)]

    @property
    def work(self):
        """Done so far."""
        return self.table.paid + self.table.work

    @property
    def is_small(self):
        """Only then is anything but a descent of use."""
        cdef Table* t = &self.table
        return count_options(t) <= MAX_OPTIONS and t.length * 64 * t.words <= MAX_PAIRS

    @property
    def cells(self):
        """How many can hold some position."""
        self.unite(0, self.table.length)
        return sum([count_bits(self.region[i]) for i in range(self.table.words)])

    def cells_for(self, Py_ssize_t first, Py_ssize_t end):
        """The cells that can hold any of these positions, as `row * stride + col`."""
        self.unite(first, end)
        return [cell for cell in range(64 * self.table.words) if has(self.region, cell)]

    def rule_out(self, Py_ssize_t first, Py_ssize_t end, cells):
        """None of these positions lies on any of these cells."""
        cdef Py_ssize_t position
        if self.outcome != UNDECIDED:
            return
        self.table.recording = False
        for cell in cells:
            for position in range(first, end):
                drop(&self.table, position, cell)
        if not self.propagate(True):
            self.outcome = IMPOSSIBLE

    def descend(self, int64_t failures, int64_t until):
        if self.outcome != UNDECIDED:
            return
        with nogil:
            self.outcome = self.search(failures, until)

    def beam(self, Py_ssize_t width, bint backwards):
        cdef Table* t = &self.table
        cdef Beam beam
        if self.outcome != UNDECIDED:
            return
        if self.beliefs.walks == NULL:
            lay_out_beliefs(t, &self.beliefs, self.memory)
        memory = []
        lay_out_beam(t, &beam, max(1, min(width, MAX_BEAM // (t.length + 2 * t.pitch))), memory)
        with nogil:
            estimate(t, &self.beliefs, 30, 0.25)
            if search_beam(t, &beam, &self.beliefs, backwards, self.positions, &self.rng):
                self.outcome = FOUND

    def repair(self, Py_ssize_t repairs):
        cdef Repair repair
        if self.outcome != UNDECIDED:
            return
        memory = []
        lay_out_repair(&self.table, &repair, memory)
        with nogil:
            if repair_walk(&self.table, &repair, repairs, self.positions, &self.rng):
                self.outcome = FOUND
