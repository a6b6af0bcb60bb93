from libc.stdint cimport int8_t, int64_t

from gridwise.mines.solver._counting cimport Counter
from gridwise.mines.solver.bot._lookahead cimport Lookahead
from gridwise.mines.solver._position cimport Position


cdef enum:
    MAX_OPTIONS = 8
    NEXT_MOVES = 3

# The network reads a Row as an array of doubles. After any change to what these hold, train it
# again: see scripts/bot_model. Values are capped, so that no board lies far from those it has seen.

cdef struct Guess:
    double risk, above_least
    double relief, flanked  # the chances of 50/50s that it takes part in, or could settle
    double numbers, mines, hidden, outside  # its neighbours of each kind
    double expected, variance  # of the mines among the hidden ones
    double on_frontier, in_corner, on_edge, beside_edge, from_edge, along_edge
    double log_from_frontier
    double linked_share, log_linked  # the hidden cells that it is linked to
    # The position as a whole.
    double log_settled, log_hidden, log_outside, log_frontier
    double outside_risk, least_risk, free_corners


cdef struct Frontier:
    double cells, outside_risk
    double nearly_safe, nearly_even  # sums over its cells


cdef struct Outcome:
    double log_chance, is_zero, worth
    double no_safe, one_safe, two_safe, safe, mines
    double least, second, least_linked, least_nearby  # risks of the next guess
    Frontier change
    # The safe cells: those that can teach nothing, and then sums over the others.
    double dead, on_edge, outside_around, frontier_around, zeros, likeliest_zero


cdef struct NextMove:
    double value  # safety times worth
    double safety
    # The rest are averages over the numbers that it may show.
    double progress, much_progress, safe, risk_if_stuck
    Outcome outcome


cdef struct Sequel:
    NextMove best
    double tried, second_value, third_value, second_progress, second_safe
    double no_progress, safe, mines  # of all the safe moves, as if they were independent


cdef struct Row:
    Guess guess
    Outcome outcome
    Sequel sequel


cdef struct Lead:
    int cell
    double risk, promise


cdef class Features:
    cdef Position position
    cdef Counter counter
    cdef Lookahead lookahead
    cdef int settled  # the length of the trail before any guess
    cdef Frontier before
    cdef int* cells
    cdef int8_t* linked
    cdef int linked_count
    cdef Lead[NEXT_MOVES] leads  # the next moves to try, best first
    cdef int lead_count

    # By option, and by the number that it shows. A row is written only if its chance is above 0.
    cdef double[MAX_OPTIONS][9] chances
    cdef Row[MAX_OPTIONS][9] rows

    cdef int describe(
        self, int count, const double* risks, const double* relief, int64_t work
    ) except -1 nogil
    cdef void link(self, int cell) noexcept nogil
    cdef void describe_guess(
        self, int cell, const double* risks, const double* relief, Guess* out
    ) noexcept nogil
    cdef void describe_outcome(self, int cell, double chance, Outcome* out) noexcept nogil
    cdef void consider(self, int cell, int other, double risk, Outcome* out) noexcept nogil
    cdef int describe_sequel(self, int pending, Sequel* out) except -1 nogil
    cdef int follow(
        self, Lead lead, double log_layouts, int pending, NextMove* out
    ) except -1 nogil


cdef inline int feature_count() noexcept nogil:
    return sizeof(Row) // sizeof(double)
