from libc.stdint cimport uint8_t

from gridwise.mines.solver._counting cimport Counter
from gridwise.mines.solver._position cimport Position


# A level is one of these; each stall adds one to TWO_NUMBERS.
cdef enum:
    ONE_NUMBER = 0
    TWO_NUMBERS = 1


cdef class Grader:
    cdef Position position
    cdef Counter counter
    cdef int level  # what the game has needed so far
    cdef int last_step  # where in the trail the level last rose
    cdef bint tangled  # the last stall was too tangled to count

    cdef void begin(self, int start, int mines, int level) noexcept nogil
    cdef int play(self, const uint8_t* truth, int highest) except -1 nogil
    cdef int stall(self) except -1 nogil
    cdef bint total_is_loose(self) noexcept nogil
    cdef int settle_frontier(self) noexcept nogil
