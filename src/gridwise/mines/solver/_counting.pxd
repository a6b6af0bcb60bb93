from libc.stdint cimport uint64_t

from gridwise.mines.solver._position cimport Position
from gridwise.mines.solver._sweep cimport Sweep


cdef class Counter:
    cdef Position position
    cdef Sweep sweep
    cdef void* tallies
    cdef uint64_t* flows
    cdef size_t tally_space, flow_space
    cdef int tally_count
    cdef int top  # the node for the whole frontier
    cdef bint wide

    cdef int outside  # hidden cells that touch no number
    cdef double log_layouts
    cdef double outside_risk
    cdef double* risks  # of the frontier's cells
    cdef uint64_t* sways

    cdef int count(self, bint with_risks) except -1 nogil
    cdef int count_swept(self, bint with_risks) except -1 nogil
    cdef int settle_certain(self) noexcept nogil
    cdef int plan(self) except -1 nogil
    cdef int find_sways(self) except -1 nogil
    cdef uint64_t sway(self, int cell) noexcept nogil
    cdef bint can_teach(self, int cell) noexcept nogil


cdef int refuse_tangle(int outcome) except -1


cdef inline double risk_of(Counter counter, int cell) noexcept nogil:
    """The chance of a mine in a HIDDEN cell."""
    return counter.risks[cell] if counter.sweep.slot[cell] else counter.outside_risk
