# Walks through a narrowed table without ever stepping back. It costs far less than one round of
# reasoning, and often fits a long word that has room to spare.

from libc.stdint cimport int32_t, uint64_t

from gridwise.core.rng cimport Rng, below
from gridwise.words.hard.table cimport Table, has, nth_cell, set_of, toggle


cdef inline Py_ssize_t best_step(
    const Table* t, Py_ssize_t position, Py_ssize_t last, const uint64_t* unused, const int* ways
) noexcept nogil:
    """The neighbour that fits and has the fewest exits (Warnsdorff's rule), or -1."""
    cdef Py_ssize_t i, way, cell, exits, best = -1, least = 9
    for i in range(t.ways):
        cell = last + t.offsets[ways[i]]
        if has(unused, cell) and has(set_of(t, position), cell):
            exits = 0
            for way in range(t.ways):
                exits += has(unused, cell + t.offsets[way])
            if exits < least:
                best, least = cell, exits
    return best


cdef inline bint walk_greedily(
    Table* t, Py_ssize_t anchor, uint64_t* unused, int32_t* path, Rng* rng
) noexcept nogil:
    """Fill `path` from one position to both ends of the word, or else return False."""
    cdef int ways[8]
    cdef Py_ssize_t i, other, position
    # Ties go the same way throughout a walk, which packs it tightly.
    for i in range(t.ways):
        other = below(rng, i + 1)
        ways[i] = i
        ways[i], ways[other] = ways[other], ways[i]
    path[anchor] = nth_cell(set_of(t, anchor), below(rng, t.sizes[anchor]))
    toggle(unused, path[anchor])
    for i in range(anchor + 1, anchor + t.length):
        position = i if i < t.length else anchor + t.length - 1 - i
        other = position - 1 if i < t.length else position + 1
        path[position] = best_step(t, position, path[other], unused, ways)
        if path[position] < 0:
            return False
        toggle(unused, path[position])
        t.work += 8 * t.ways
    return True
