from libc.stdint cimport int64_t, uint64_t

from gridwise.mines.solver._counting cimport Counter
from gridwise.mines.solver._position cimport Position


cdef enum:
    PLENTY = 8  # safe cells or mines; more are worth no more


cdef struct Candidate:
    double ceiling  # the most that it can score
    double score
    double expected  # mines around it
    uint64_t kind  # equal for cells that are bound to score alike
    int cell


cdef struct Outlook:
    int safe, mines  # newly settled; a safe cell counts only if it can teach something
    double least, second  # the risks of the two safest guesses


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
    cdef int shortlist(self, const double* risks, double slack, int64_t work) except -1 nogil
    cdef double score(self, Candidate* candidate, double safety, double bar) except -1 nogil
    cdef double show(self, int cell, int value, double log_layouts) except -1 nogil
    cdef Outlook outlook(self, int settled) noexcept nogil


cdef double worth(Outlook outlook) noexcept nogil
