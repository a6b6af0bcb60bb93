# Chooses which cell to try at which position.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from gridwise.core.bits cimport lowest_bit
from gridwise.core.rng cimport Rng, below
from gridwise.words.hard.table cimport Table, add_cells, has, set_of


cdef struct Choice:
    Py_ssize_t position  # -1 if every position is settled
    Py_ssize_t cell
    Py_ssize_t mark  # of the trail, before the choice


cdef inline void blame(Table* t, double* conflicts, Choice failed) noexcept nogil:
    """Count a conflict where it was caused and where it showed. Older ones fade, since they were
    met in another part of the search."""
    cdef Py_ssize_t position
    for position in range(t.length):
        conflicts[position] = conflicts[position] * 0.998 if conflicts[position] > 0.01 else 0
    conflicts[failed.position] += 1
    conflicts[t.culprit] += 1
    t.work += t.length // 2


cdef inline Choice tightest(
    Table* t, const double* conflicts, uint64_t* unused, Rng* rng
) noexcept nogil:
    """The position with the fewest cells for the conflicts that it has caused, and of those cells
    the one with the fewest exits, as it is the likeliest to be cut off. `unused` is scratch."""
    cdef Choice choice = Choice(-1, -1, t.trail.count)
    cdef Py_ssize_t position, i, way, cell
    cdef uint64_t cells
    cdef double score, least = 1e300
    memset(unused, 0, 8 * t.words)
    for position in range(t.length):
        if t.sizes[position] > 1:
            add_cells(t, position, unused)
            score = t.sizes[position] / (1.0 + conflicts[position])
            if score < least:
                choice.position, least = position, score
    if choice.position < 0:
        return choice
    least = 1e300
    for i in range(t.words):
        cells = set_of(t, choice.position)[i]
        while cells:
            cell = 64 * i + lowest_bit(cells)
            cells &= cells - 1
            score = below(rng, 1200) / 1000.0  # so that a restart goes another way
            for way in range(t.ways):
                score += has(unused, cell + t.offsets[way])
            if score < least:
                choice.cell, least = cell, score
    t.work += 2 * t.ways * t.sizes[choice.position]
    return choice
