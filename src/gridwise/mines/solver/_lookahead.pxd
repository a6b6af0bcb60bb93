from libc.stdint cimport int64_t, uint64_t

from gridwise.mines.solver._counting cimport Counter
from gridwise.mines.solver._position cimport Position


cdef struct Candidate:
    double ceiling  # the most that it can score
    double expected  # mines around it
    uint64_t kind  # equal for cells that are bound to score alike
    int cell


cdef class Lookahead:
    cdef Position position
    cdef Counter counter
    cdef Candidate* candidates
    cdef size_t space
    cdef int count
    cdef double log_layouts

    cdef int list_candidates(
        self, const int* cells, int count, const double* risks, const double* relief
    ) except -1 nogil
    cdef int choose(self, const double* risks, int64_t work) except -1 nogil
    cdef double score(self, Candidate* candidate, double safety, double rival) except -1 nogil
    cdef double shortfall(self, int settled) except -1 nogil
