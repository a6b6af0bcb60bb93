# Bounds the length of a path by connected pieces and cut cells.
#
# A path never returns through a cut cell, so it runs along one chain of the blocks between them
# (Hopcroft and Tarjan's biconnected components). With 4 neighbours it also alternates between
# the colours of a chessboard, which limits what it can use of each block.

from libc.stdint cimport int32_t, int64_t, uint64_t

from gridwise.words.hard.table cimport Table, has


cdef enum:
    ANYWHERE = -1
    NO_WAY = -(1 << 29)
    NEVER = 1 << 30  # more cells than any path has


cdef struct Visit:
    int64_t order  # rises through all searches, so that none needs to clear the others' marks
    int64_t low
    int32_t beyond  # the most cells that a path can add in the blocks that hang from this cell
    int32_t way  # the next to try
    int32_t colour


cdef struct Blocks:
    Visit* visits  # by cell
    int32_t* met  # the cells of the last search, in the order met
    int32_t* path
    int32_t* found  # the cells met that are not yet in a block
    Py_ssize_t count
    int64_t clock
    int64_t longest  # the most cells on a path with both ends free
    # The best cell at which to leave the start's blocks, and what a path can add otherwise.
    Py_ssize_t gate
    int64_t without_gate


cdef inline int64_t span(const Table* t, const int32_t* colours, int a, int b) noexcept nogil:
    """The most cells of a block on a path from a cell of colour `a` to one of colour `b`."""
    if t.ways == 8:
        return colours[0] + colours[1]
    if a != b:
        return 2 * min(colours[0], colours[1])
    return 2 * min(colours[a], colours[1 - a] + 1) - 1


cdef inline void close_block(
    const Table* t, Blocks* b, Visit* top, Py_ssize_t first
) noexcept nogil:
    """The cells found since `first` form a block with `top`."""
    cdef int32_t colours[2]
    cdef int32_t best[2]
    cdef int32_t second[2]
    cdef const Visit* visit = NULL
    cdef const Visit* exits[2]
    cdef int64_t by_colour[2]
    cdef int64_t through
    cdef int c
    for c in range(2):
        colours[c], best[c], second[c] = top.colour == c, NO_WAY, NO_WAY
    while visit != b.visits + first:
        b.count -= 1
        visit = b.visits + b.found[b.count]
        c = visit.colour
        colours[c] += 1
        second[c] = max(second[c], min(best[c], visit.beyond))
        if visit.beyond > best[c]:
            best[c], exits[c] = visit.beyond, visit
    for c in range(2):
        by_colour[c] = span(t, colours, top.colour, c) - 1 + best[c]
        b.longest = max(b.longest, span(t, colours, c, c) + best[c] + second[c])
    c = by_colour[1] > by_colour[0]
    through = by_colour[c]
    b.longest = max(b.longest, span(t, colours, 0, 1) + best[0] + best[1])
    b.longest = max(b.longest, top.beyond + 1 + through)
    if top == b.visits + b.path[0]:
        if through > max(top.beyond, 0):
            b.gate = exits[c] - b.visits
            b.without_gate = max(top.beyond, by_colour[1 - c], through - best[c] + second[c])
        else:
            b.without_gate = max(b.without_gate, through)
    top.beyond = max(top.beyond, through)


cdef inline bint explore(
    Table* t, Blocks* b, const uint64_t* cells, Py_ssize_t start, Py_ssize_t goal, int64_t needed
) noexcept nogil:
    """Might `cells` hold a path of `needed` cells or more from `start` to `goal`, which may be
    ANYWHERE? Unless it meets such a path, it also sets `longest` and the gate."""
    cdef int64_t began = b.clock
    cdef Py_ssize_t depth = 0, cell = start
    cdef int32_t colour = 0
    cdef Visit* top
    cdef Visit* other
    b.count, b.longest, b.gate, b.without_gate = 0, 1, -1, 0
    while True:
        if depth + 1 >= needed and (goal == ANYWHERE or goal == cell):
            return True
        b.met[b.clock - began] = cell
        b.clock += 1
        b.visits[cell] = Visit(
            b.clock, b.clock, 0 if goal == ANYWHERE or goal == cell else NO_WAY, 0, colour
        )
        b.path[depth] = b.found[b.count] = cell
        b.count += 1
        t.work += 4 * t.ways
        while True:
            top = b.visits + b.path[depth]
            if top.way < t.ways:
                cell = b.path[depth] + t.offsets[top.way]
                top.way += 1
                if has(cells, cell):
                    if b.visits[cell].order <= began:
                        break
                    top.low = min(top.low, b.visits[cell].order)
            elif depth == 0:
                return top.beyond + 1 >= needed
            else:
                depth -= 1
                other = b.visits + b.path[depth]
                other.low = min(other.low, top.low)
                if top.low >= other.order:
                    close_block(t, b, other, b.path[depth + 1])
        depth += 1
        colour = depth & 1
