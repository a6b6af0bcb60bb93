from gridwise.core.budget cimport Budget


cdef class Clock:
    cdef Budget budget
