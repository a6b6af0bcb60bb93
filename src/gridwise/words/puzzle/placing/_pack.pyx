"""Packs words into a grid: each takes its cheapest place, and evicts the words in its way.

A word that had to evict others gains weight, so evicting it costs more; weights fade, so
the search does not circle. Cells are numbered within a border of OUTSIDE cells.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from gridwise.core.budget cimport Budget, spend, start_budget
from gridwise.core.rng cimport Rng, below, seeded

import numpy as np


cdef enum:
    OUTSIDE = -1
    EMPTY = 0
    NOBODY = -1
    AXES = 4
    BANS = 16
    FADING = 6  # an eviction takes one part in this many from every gained weight
    # For each direction, a word's first move looks at a few starts, and a later one at more.
    FEW_STARTS = 400
    MAX_STARTS = 2500

# Costs are in cells. They are integers so that a seed gives one puzzle on every platform.
cdef enum:
    CELL = 1000
    GAIN = 7 * CELL
    CROWDING = CELL // 4
    LURE = 5 * CELL
    OFF_GRID = 1 << 22
    NEVER = 1 << 30


cdef struct Place:
    int64_t cost
    int direction
    int start
    int displaced  # a word that must go only to keep the directions even


cdef struct Taste:
    int new_cell  # the cost of each cell that a word does not share
    int no_crossing  # the cost of sharing none


@cython.final
cdef class Packing:
    """`letters[word]` holds codes from 1, `allowed[word]` a flag for each of `strides`.

    Words may cross where their codes agree. They never overlap along one line.
    """

    cdef const int32_t[:, ::1] letters
    cdef const uint8_t[:, ::1] allowed
    cdef const int32_t[::1] lengths, strides, axes
    cdef readonly int32_t[::1] grid, direction, start, counts
    cdef readonly int32_t[:, ::1] owners
    cdef public int lure  # a cell that words are drawn to
    cdef readonly uint8_t[::1] changed
    cdef int32_t[::1] weights  # each is one place on, so that NOBODY weighs nothing
    # For each axis and cell, the weight of the word along it, and of those that run across it.
    cdef int32_t[:, ::1] along, across
    cdef int32_t[::1] floors, heaviest  # scratch, for each start
    cdef int32_t[:, ::1] bans  # the places that each word was last banished from
    cdef uint8_t[::1] tried
    cdef Rng rng

    def __init__(self, grid, letters, allowed, strides, axes, uint64_t seed):
        count = len(letters)
        self.grid, self.letters, self.allowed = grid, letters, allowed
        self.strides, self.axes = strides, axes
        self.lengths = np.count_nonzero(letters, axis=1).astype(np.int32)
        self.direction = np.full(count, NOBODY, np.int32)
        self.start = np.zeros(count, np.int32)
        self.counts = np.zeros(len(strides), np.int32)
        self.owners = np.full((len(grid), AXES), NOBODY, np.int32)
        self.bans = np.zeros((count, BANS), np.int32)
        self.changed = np.zeros(len(grid), np.uint8)
        self.weights = CELL * np.pad(self.lengths, (1, 0))
        self.along = np.zeros((AXES, len(grid)), np.int32)
        self.across = np.tile(np.int32(OFF_GRID) * (grid == OUTSIDE), (AXES, 1))
        self.floors, self.heaviest = np.zeros((2, len(grid)), np.int32)
        self.tried = np.zeros(count, np.uint8)
        self.rng = seeded(seed)

    def settle(self, int64_t moves, int most_excess):
        """Place every word. Returns the moves left over, or -1 if they ran out."""
        cdef Budget budget = start_budget(INFINITY)
        cdef Place place
        cdef int word
        cdef bint is_new
        with nogil:
            while True:
                word = self.heaviest_waiting()
                if word == NOBODY or moves <= 0:
                    break
                moves -= 1
                is_new = not self.tried[word]
                place = self.cheapest(word, most_excess, FEW_STARTS if is_new else MAX_STARTS)
                if place.cost >= NEVER:
                    place = self.cheapest(word, most_excess, self.grid.shape[0])
                if place.cost < NEVER:
                    self.move(word, place)
                spend(&budget, 20 * min(self.grid.shape[0], MAX_STARTS))
        return moves if word == NOBODY else -1

    def excess(self):
        """How many words would have to turn for the directions to be even."""
        return self.count_excess()

    def lift(self, int word):
        """Take a word off the grid, if it is on it."""
        self.take_off(word)

    def banish(self, int word):
        """Lift a word that is on the grid, and keep it from that place for some time."""
        self.bans[word, below(&self.rng, BANS)] = 2 * AXES * self.start[word] + self.direction[word]
        self.tried[word] = False
        self.take_off(word)

    cdef int count_excess(self) noexcept nogil:
        cdef int share = self.lengths.shape[0] // self.counts.shape[0]
        cdef int over = 0, ahead = 0, way
        for way in range(self.counts.shape[0]):
            over += max(self.counts[way] - share, 0)
            ahead += self.counts[way] > share
        return over - min(ahead, self.lengths.shape[0] % self.counts.shape[0])

    cdef void take_off(self, int word) noexcept nogil:
        cdef int way = self.direction[word], cell = self.start[word], axis
        cdef bint covered
        if way == NOBODY:
            return
        self.press(word, -self.weight(word))
        for _ in range(self.lengths[word]):
            covered = False
            for axis in range(AXES):
                if self.owners[cell, axis] == word:
                    self.owners[cell, axis] = NOBODY
                covered |= self.owners[cell, axis] != NOBODY
            if not covered:
                self.grid[cell] = EMPTY
            self.changed[cell] = True
            cell += self.strides[way]
        self.counts[way] -= 1
        self.direction[word] = NOBODY

    cdef inline int32_t weight(self, int word) noexcept nogil:
        return self.weights[word + 1]

    cdef void press(self, int word, int32_t weight) noexcept nogil:
        """Add to the weight on each cell of a word, if it is on the grid."""
        cdef int way = self.direction[word], cell = self.start[word], turn
        for _ in range(0 if way == NOBODY else self.lengths[word]):
            self.along[self.axes[way], cell] += weight
            for turn in range(1, AXES):
                self.across[self.axes[way] ^ turn, cell] += weight
            cell += self.strides[way]

    cdef inline void gain(self, int word, int32_t weight) noexcept nogil:
        if weight:
            self.weights[word + 1] += weight
            self.press(word, weight)

    cdef int heaviest_waiting(self) noexcept nogil:
        cdef int best = NOBODY, word
        for word in range(self.lengths.shape[0]):
            if self.direction[word] == NOBODY:
                if best == NOBODY or self.weight(word) > self.weight(best):
                    best = word
        return best

    cdef int to_displace(self, int way, int most_excess) noexcept nogil:
        """The lightest word that runs this way, if one more would be too many."""
        cdef int best = NOBODY, word
        self.counts[way] += 1
        cdef bint has_room = self.count_excess() <= most_excess
        self.counts[way] -= 1
        for word in range(0 if has_room else self.lengths.shape[0]):
            if self.direction[word] == way:
                if best == NOBODY or self.weight(word) < self.weight(best):
                    best = word
        return best

    cdef Place cheapest(self, int word, int most_excess, int most_starts) noexcept nogil:
        # Words huddle if each saves all the cells that it can, so at first none tries to: a third
        # of them look for one crossing, and the rest go anywhere.
        cdef Taste taste = Taste(CELL, 0)
        if not self.tried[word]:
            taste = Taste(0, CELL * (below(&self.rng, 3) == 0))
        cdef int way, displaced, span, first, starts, start, least
        cdef Place best = Place(NEVER, 0, 0, NOBODY), place
        self.tried[word] = True
        for way in range(self.strides.shape[0]):
            if not self.allowed[word, way]:
                continue
            displaced = self.to_displace(way, most_excess)
            span = (self.lengths[word] - 1) * self.strides[way]
            first, starts = max(-span, 0), self.grid.shape[0] - max(span, -span)
            if starts > most_starts:
                start = <int>below(&self.rng, starts + most_starts) - most_starts
                first, starts = first + min(max(start, 0), starts - most_starts), most_starts
            self.find_floors(word, way, first, starts, taste.new_cell, self.weight(displaced))
            least = CROWDING * self.counts[way] - LURE * (self.lure != 0)
            for start in range(starts):
                if least + self.floors[start] + self.heaviest[start] < best.cost:
                    place = Place(CROWDING * self.counts[way], way, first + start, displaced)
                    if self.price(word, &place, taste, best.cost):
                        best = place
        return best

    cdef void find_floors(
        self, int word, int way, int first, int starts, int32_t new_cell, int32_t displaced
    ) noexcept nogil:
        """What each place costs at least, in loops that vectorise. Few need a price after that.

        A word across the line meets it just once; of those along it, only the heaviest is counted.
        """
        cdef int32_t* floors = &self.floors[0]
        cdef int32_t* heaviest = &self.heaviest[0]
        cdef const int32_t* grid
        cdef const int32_t* weights
        cdef Py_ssize_t index, start
        cdef int32_t letter
        for start in range(starts):
            floors[start], heaviest[start] = 0, displaced
        for index in range(self.lengths[word] if starts > 0 else 0):
            letter, grid = self.letters[word, index], &self.grid[first]
            weights = &self.across[self.axes[way], first]
            for start in range(starts):
                floors[start] += (weights[start] + new_cell) & -<int32_t>(grid[start] != letter)
            weights = &self.along[self.axes[way], first]
            for start in range(starts):
                heaviest[start] = max(heaviest[start], weights[start])
            first += self.strides[way]

    cdef bint price(self, int word, Place* place, Taste taste, int64_t most) noexcept nogil:
        """Add up what a place costs. False if it is off the grid, banned, or not below `most`."""
        cdef int way = place.direction, cell = place.start, axis = self.axes[way]
        cdef int index, other, before = NOBODY
        cdef int64_t cost = place.cost
        cdef bint crosses = False
        for index in range(self.lengths[word]):
            if self.grid[cell] == OUTSIDE:
                return False
            if self.grid[cell] != self.letters[word, index]:
                cost += self.across[axis, cell] + taste.new_cell
            other = self.owners[cell, axis]
            if other != before and other != NOBODY:
                cost += self.weight(other)
                if self.direction[other] == way:
                    place.displaced = NOBODY
            cost -= LURE * (cell == self.lure)
            crosses |= self.grid[cell] != EMPTY
            before, cell = other, cell + self.strides[way]
        cost += self.weight(place.displaced)
        place.cost = cost + taste.no_crossing * (not crosses) + below(&self.rng, CELL)
        if place.cost >= most:
            return False
        for index in range(BANS):
            if self.bans[word, index] == 2 * AXES * place.start + way:
                return False
        return True

    cdef void move(self, int word, Place place) noexcept nogil:
        cdef int way = place.direction, cell = place.start, index, letter, axis, gained
        cdef bint evicted = place.displaced != NOBODY
        if evicted:
            self.take_off(place.displaced)
        for index in range(self.lengths[word]):
            letter = self.letters[word, index]
            for axis in range(AXES):
                if self.owners[cell, axis] == NOBODY:
                    continue
                if axis == self.axes[way] or self.grid[cell] != letter:
                    self.take_off(self.owners[cell, axis])
                    evicted = True
            self.grid[cell] = letter
            self.owners[cell, self.axes[way]] = word
            self.changed[cell] = True
            cell += self.strides[way]
        self.direction[word], self.start[word] = way, place.start
        self.press(word, self.weight(word))
        self.counts[way] += 1
        if evicted:
            for index in range(self.lengths.shape[0]):
                gained = self.weight(index) - CELL * self.lengths[index]
                self.gain(index, -(gained // FADING))
            self.gain(word, GAIN)
