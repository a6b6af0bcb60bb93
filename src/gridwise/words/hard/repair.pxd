# Local search, for a word that leaves many cells spare. It can find a path, but not rule one out.
#
# It keeps a walk that spells the word but may cross itself, and again and again replaces the part
# round a crossing by the cheapest one. Each time a cell is fought over it gets dearer, until those
# who can do without it go elsewhere (McMurchie and Ebeling's negotiated congestion).

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport lowest_bit
from gridwise.core.rng cimport Rng, below, draw
from gridwise.words.hard.memory cimport new_floats, new_ints, new_sets
from gridwise.words.hard.table cimport Table, beside, has, nth_cell, pay, set_of, toggle


cdef enum:
    SHORTEST_PART = 3
    LONGEST_PART = 18
    STEPS_PER_PART = 300


cdef struct Repair:
    int32_t* walk
    int32_t* visits  # by cell
    float* disputes  # by cell: how often it was fought over of late
    float* prices  # by cell
    Py_ssize_t first, length  # of the part to replace
    # By step of the part: the cells in reach, and for each a lower bound on the cost from there.
    uint64_t* reach
    float* bounds
    Py_ssize_t pitch  # from one step's bounds to the next
    int32_t trial[LONGEST_PART]
    float least  # the cost of the best part so far
    int steps_left


cdef inline int lay_out_repair(const Table* t, Repair* r, list memory) except -1:
    cdef Py_ssize_t cells = 64 * t.words, margin = t.stride + 1
    r.walk, r.visits = new_ints(memory, t.length), new_ints(memory, cells)
    r.disputes, r.prices = new_floats(memory, cells), new_floats(memory, cells)
    r.reach, r.pitch = new_sets(memory, t, LONGEST_PART + 2), cells + 2 * margin
    r.bounds = new_floats(memory, LONGEST_PART * r.pitch) + margin
    return 0


cdef inline void find_bounds(Table* t, Repair* r) noexcept nogil:
    """The least cost from each cell to the part's end, if the part could cross itself for free."""
    cdef Py_ssize_t step, i, way, cell, end = r.first + r.length
    cdef uint64_t* reach = r.reach
    cdef uint64_t cells
    cdef float* bounds
    cdef float least
    memset(reach, 0, sizeof(uint64_t) * ((r.length + 1) * t.pitch + t.words))
    if r.first:
        toggle(reach, r.walk[r.first - 1])
    for step in range(r.length):
        reach += t.pitch
        for i in range(t.words):
            reach[i] = set_of(t, r.first + step)[i]
            if r.first:
                reach[i] &= beside(t, reach - t.pitch + i)
    if end < t.length:
        toggle(reach + t.pitch, r.walk[end])
    for step in reversed(range(r.length)):
        bounds = r.bounds + step * r.pitch
        for cell in range(-t.stride - 1, r.pitch - t.stride - 1):
            bounds[cell] = INFINITY
        for i in range(t.words):
            if end < t.length:
                reach[i] &= beside(t, reach + t.pitch + i)
            cells = reach[i]
            while cells:
                cell = 64 * i + lowest_bit(cells)
                cells &= cells - 1
                least = 0
                if step + 1 < r.length:
                    least = INFINITY
                    for way in range(t.ways):
                        least = min(least, bounds[r.pitch + cell + t.offsets[way]])
                bounds[cell] = r.prices[cell] + least
                t.work += t.ways
        reach -= t.pitch
    t.work += 30 * t.words * r.length


cdef inline float surcharge(const Repair* r, const int32_t* part, Py_ssize_t step) noexcept nogil:
    """What a step costs beyond its cell's price: it pays again for each crossing in the part."""
    cdef Py_ssize_t earlier
    cdef int crossings = 0
    for earlier in range(step):
        crossings += part[earlier] == part[step]
    return crossings * (1 + r.disputes[part[step]])


cdef inline void try_cell(
    Table* t, Repair* r, Py_ssize_t step, Py_ssize_t cell, float spent
) noexcept nogil:
    """Branch and bound, with the most promising neighbour first."""
    cdef const float* bounds = r.bounds + step * r.pitch
    cdef float ahead[8]
    cdef Py_ssize_t way, best
    r.trial[step] = cell
    r.steps_left -= 1
    t.work += 6 * t.ways
    spent += surcharge(r, r.trial, step)
    if spent + bounds[cell] >= r.least:
        return
    spent += r.prices[cell]
    if step + 1 == r.length:
        r.least = spent
        memcpy(r.walk + r.first, r.trial, sizeof(int32_t) * r.length)
        return
    for way in range(t.ways):
        ahead[way] = spent + bounds[r.pitch + cell + t.offsets[way]]
    while r.steps_left > 0:
        best = 0
        for way in range(1, t.ways):
            best = way if ahead[way] < ahead[best] else best
        if ahead[best] >= r.least:
            return
        ahead[best] = INFINITY
        try_cell(t, r, step + 1, cell + t.offsets[best], spent)


cdef inline void replace_part(Table* t, Repair* r, Rng* rng) noexcept nogil:
    cdef int32_t* part = r.walk + r.first
    cdef Py_ssize_t step, cell
    for step in range(r.length):
        r.visits[part[step]] -= 1
    for cell in range(64 * t.words):
        r.disputes[cell] = <float>0.998 * r.disputes[cell] + <float>1e-9  # tiny floats are slow
        r.prices[cell] = (
            r.visits[cell] * (1 + r.disputes[cell]) + <float>0.6 * r.disputes[cell]
            + <int>(draw(rng) >> 56) / <float>256
        )
    t.work += 128 * t.words
    r.least, r.steps_left = 0, STEPS_PER_PART
    for step in range(r.length):
        r.least += surcharge(r, part, step) + r.prices[part[step]]
    find_bounds(t, r)
    for cell in range(64 * t.words):
        if r.bounds[cell] < r.least:
            try_cell(t, r, 0, cell, 0)
    for step in range(r.length):
        r.visits[part[step]] += 1


cdef inline void start_walk(const Table* t, Repair* r, Rng* rng) noexcept nogil:
    """In a narrowed table, every cell has a neighbour for the next letter."""
    cdef Py_ssize_t position, cell = nth_cell(set_of(t, 0), below(rng, t.sizes[0]))
    memset(r.visits, 0, sizeof(int32_t) * 64 * t.words)
    memset(r.disputes, 0, sizeof(float) * 64 * t.words)
    for position in range(t.length):
        while position:
            cell = r.walk[position - 1] + t.offsets[below(rng, t.ways)]
            if has(set_of(t, position), cell):
                break
        r.walk[position] = cell
        r.visits[cell] += 1


cdef inline bint repair_walk(
    Table* t, Repair* r, Py_ssize_t repairs, int32_t* path, Rng* rng
) except -1 nogil:
    """Fill `path`, or else return False. It is scratch until then."""
    cdef Py_ssize_t position, crossings, length, _
    start_walk(t, r, rng)
    for _ in range(repairs):
        crossings = 0
        for position in range(t.length):
            path[crossings] = position
            crossings += r.visits[r.walk[position]] > 1
        if not crossings:
            memcpy(path, r.walk, sizeof(int32_t) * t.length)
            return True
        position = path[below(rng, crossings)]
        r.disputes[r.walk[position]] += 0.3
        length = SHORTEST_PART + below(rng, LONGEST_PART - SHORTEST_PART + 1)
        position -= below(rng, length)
        r.first = max(position, 0)
        r.length = min(position + length, t.length) - r.first
        replace_part(t, r, rng)
        t.work += t.length
        pay(t)
    return False
