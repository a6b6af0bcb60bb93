# A time limit and Ctrl-C for kernels, with or without the GIL.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport int64_t


cdef enum:
    WORK_BETWEEN_LOOKS = 1 << 18  # about a millisecond, at a few nanoseconds per unit


cdef struct Budget:
    double seconds
    double deadline
    int64_t until_look


cdef inline double now() except -1:
    import time
    return time.monotonic()


cdef inline Budget start_budget(double seconds) except *:
    """`seconds` comes from `check_timeout`: infinity leaves only Ctrl-C."""
    cdef Budget budget
    budget.seconds = seconds
    budget.deadline = INFINITY if seconds == INFINITY else now() + seconds
    budget.until_look = WORK_BETWEEN_LOOKS
    return budget


cdef inline int look_at_clock(Budget* budget) except -1 with gil:
    budget.until_look = WORK_BETWEEN_LOOKS
    PyErr_CheckSignals()
    if budget.deadline != INFINITY and now() > budget.deadline:
        from gridwise.core.errors import GaveUp
        raise GaveUp(f"no answer within the time limit of {budget.seconds:g} s")
    return 0


cdef inline int spend(Budget* budget, int64_t work) except -1 nogil:
    """Count work done; now and then, raise GaveUp or KeyboardInterrupt if one is due."""
    budget.until_look -= work
    if budget.until_look < 0:
        look_at_clock(budget)
    return 0
