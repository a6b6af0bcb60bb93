"""Plays a field by the simplest rule that works, and records the hardest one that it needed.

A deduction that is possible stays possible as more cells are settled, so the order in which a rule
is applied does not change where it gets stuck.
"""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from gridwise.mines.solver._counting cimport refuse_tangle
from gridwise.mines.solver._position cimport MINE, SAFE, cell_at, charge, zeroed
from gridwise.mines.solver._sweep cimport FITS, TANGLED, Box, Edge, Node


@cython.final
cdef class Grader:
    def __cinit__(self, Position position):
        self.position = position
        self.counter = Counter(position)

    cdef void begin(self, int start, int mines, int level) noexcept nogil:
        """Start a game with a click on `start`."""
        self.position.cover(mines)
        self.position.settle(start, SAFE)
        self.level, self.last_step = level, 0

    cdef int play(self, const uint8_t* truth, int highest) except -1 nogil:
        """Play on, up to the level `highest`. Return whether the game is won."""
        cdef int i
        while True:
            self.position.one_number_only = self.level == ONE_NUMBER
            self.position.deduce(truth)
            if self.position.mines == 0 or self.position.mines == self.position.hidden:
                return True  # the total of mines settles the rest
            if self.level >= highest:
                return False
            if self.level == ONE_NUMBER:
                for i in range(self.position.settled):
                    self.position.wake(self.position.trail[i])
            elif not self.stall():
                return False
            self.level += 1
            self.last_step = self.position.settled - 1

    cdef int stall(self) except -1 nogil:
        """Settle every cell that is certain, and return how many of them are safe."""
        cdef int outcome = self.counter.sweep.build()
        self.tangled = False
        charge(self.position, self.position.size)
        if outcome == FITS and self.total_is_loose():
            return self.settle_frontier()
        if outcome == FITS:
            outcome = self.counter.count_swept(True)
        self.tangled = outcome == TANGLED
        return self.counter.settle_certain() if outcome == FITS else 0

    cdef bint total_is_loose(self) noexcept nogil:
        """Whether the total of mines rules nothing out, so that layouts need not be counted.

        That is so if, whatever one part of the frontier holds, the rest can make up the total.
        """
        cdef int outside = self.position.hidden - self.counter.sweep.cell_count
        cdef int i, least = 0, most = outside, widest = 0
        cdef Node* root
        for i in range(self.counter.sweep.root_count):
            root = self.counter.sweep.nodes + self.counter.sweep.roots[i]
            least += root.least
            most += root.most
            widest = max(widest, root.most - root.least)
        return outside > widest and least + widest < self.position.mines < most - widest

    cdef int settle_frontier(self) noexcept nogil:
        """Settle the boxes that every path through the sweep leaves empty, or fills."""
        cdef Box* box
        cdef Edge* edge
        cdef Node* target
        cdef int b, i, least, most, safe = 0
        for b in range(self.counter.sweep.box_count):
            box = self.counter.sweep.boxes + b
            least, most = box.size, 0
            for i in range(box.first_edge, box.end_edge):
                edge = self.counter.sweep.edges + i
                target = self.counter.sweep.nodes + edge.target
                if target.least <= target.most:
                    least, most = min(least, edge.mines), max(most, edge.mines)
            if most == 0 or least == box.size:
                for i in range(box.first_cell, box.first_cell + box.size):
                    self.position.settle(self.counter.sweep.cells[i], MINE if most else SAFE)
                safe += 0 if most else box.size
        return safe


def level_of(const uint8_t[:, ::1] cells, int mines, start, double seconds):
    """The level that wins the field from `start`, or None if it needs a guess."""
    cdef Position position = Position(cells.shape[0], cells.shape[1], seconds)
    cdef Grader grader = Grader(position)
    cdef int row, first = cell_at(position, start[0], start[1])
    cdef bint won
    cdef uint8_t* truth = <uint8_t*>zeroed(position.size, 1)
    try:
        with nogil:
            for row in range(position.rows):
                memcpy(truth + cell_at(position, row, 0), &cells[row, 0], position.cols)
            grader.begin(first, mines, ONE_NUMBER)
            won = grader.play(truth, INT_MAX)
    finally:
        free(truth)
    refuse_tangle(TANGLED if grader.tangled else FITS)
    return grader.level if won else None
