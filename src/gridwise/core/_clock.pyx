"""A time limit that Python code and kernels can share."""

from libc.stdint cimport int64_t

from gridwise.core.budget cimport look_at_clock, spend, start_budget


cdef class Clock:
    """One time limit, shared by all the stages of a search."""

    def __init__(self, double seconds):
        self.budget = start_budget(seconds)

    def spend(self, int64_t work):
        spend(&self.budget, work)

    def check(self):
        """Raise GaveUp if the time is up."""
        look_at_clock(&self.budget)

    def expire(self):
        """Make the search that runs on this clock give up at its next look."""
        self.budget.deadline = -1


UNLIMITED = Clock(float("inf"))  # still stops on Ctrl-C
