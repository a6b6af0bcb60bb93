from gridwise.mines.solver._counting cimport Counter
from gridwise.mines.solver._position cimport Position


cdef int find_chain(Position position, int* cells, signed char* marks) noexcept nogil
cdef int weigh_coins(
    Counter counter, const double* risks, double* relief, int* cells, long long work
) except -1 nogil
