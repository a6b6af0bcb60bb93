# Estimates each cell's chance of holding each position, by belief propagation. The estimates only
# order the search, so a poor one costs time and never an answer.
#
# Along the word, it counts the walks through each cell that never turn straight back. Across the
# word, a cell that other positions lay claim to counts for less. The constants were tuned on words
# read off paths through whole grids of two or three letters.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport lowest_bit
from gridwise.words.hard.memory cimport new_floats, new_ints, zeros
from gridwise.words.hard.table cimport Table, count_options, set_of


cdef struct Option:
    int32_t cell
    float welcome  # how free the cell is of other positions' claims
    float chance
    float walks[2]  # that spell the word up to here, and from here on
    float before[8]  # the walks that spell the word up to here, by the way that they came


cdef struct Beliefs:
    Option* options  # each position's cells, one position after another
    int32_t* starts  # where each position's options start
    float* claims  # by position and cell: the odds that the position needs the cell
    double* claimed  # by cell: the sum of its claims
    # By cell and way, the walks that can leave that way: at the last position, and at this one.
    # Both have a margin, and are all zeros between sweeps.
    float* last
    float* walks


cdef inline int lay_out_beliefs(const Table* t, Beliefs* b, list memory) except -1:
    cdef Py_ssize_t cells = 64 * t.words, margin = 8 * (t.stride + 1)
    b.options = <Option*>zeros(memory, sizeof(Option) * count_options(t))
    b.starts = new_ints(memory, t.length + 1)
    b.claims = new_floats(memory, t.length * cells)
    b.claimed = <double*>zeros(memory, sizeof(double) * cells)
    b.last = new_floats(memory, 8 * cells + 2 * margin) + margin
    b.walks = new_floats(memory, 8 * cells + 2 * margin) + margin
    return 0


cdef inline void list_options(const Table* t, Beliefs* b) noexcept nogil:
    cdef Py_ssize_t position, i, cell, count = 0, area = 64 * t.words
    cdef uint64_t cells
    memset(b.claimed, 0, area * sizeof(double))
    for position in range(t.length):
        b.starts[position] = count
        for i in range(t.words):
            cells = set_of(t, position)[i]
            while cells:
                cell = b.options[count].cell = 64 * i + lowest_bit(cells)
                b.claimed[cell] += b.claims[position * area + cell]
                count += 1
                cells &= cells - 1
    b.starts[t.length] = count


cdef inline float extend_walks(
    const Table* t, Beliefs* b, Py_ssize_t position, float scale, bint backwards
) noexcept nogil:
    """Extend the walks to a position, and return their total. A `scale` of 0 starts them."""
    cdef const float* claims = b.claims + position * 64 * t.words
    cdef const float* last
    cdef Py_ssize_t i, way
    cdef float arrived[8]
    cdef float total, through, weight = 0
    cdef Option* option
    memset(arrived, 0, sizeof(arrived))
    for i in range(b.starts[position], b.starts[position + 1]):
        option = b.options + i
        last = b.last + 8 * option.cell
        total = 1e-12 if scale else 1  # never 0, since it is divided by
        for way in range(t.ways):
            arrived[way] = last[8 * t.offsets[way] + (way ^ 1)] * scale
            total += arrived[way]
        option.welcome = 1 / (0.3 + max(0.0, b.claimed[option.cell] - claims[option.cell]))
        for way in range(8):
            b.walks[8 * option.cell + way] = (total - arrived[way]) * option.welcome
        weight += total * option.welcome
        option.walks[backwards] = total
        if backwards:
            through = 1e-20 if position else total
            for way in range(8):
                through += option.before[way] * (total - arrived[way])
            option.chance = through * option.welcome
        else:
            memcpy(option.before, arrived, sizeof(arrived))
    return weight


cdef inline void renew_claims(
    const Table* t, Beliefs* b, Py_ssize_t position, double pace
) noexcept nogil:
    cdef float* claims = b.claims + position * 64 * t.words
    cdef Py_ssize_t i
    cdef double total = 0
    cdef float odds
    cdef Option* option
    for i in range(b.starts[position], b.starts[position + 1]):
        total += b.options[i].chance
    for i in range(b.starts[position], b.starts[position + 1]):
        option = b.options + i
        option.chance /= total
        odds = option.chance / ((1.001 - option.chance) * option.welcome)
        odds = min(1e6, pace * odds + (1 - pace) * claims[option.cell])
        b.claimed[option.cell] += odds - <double>claims[option.cell]
        claims[option.cell] = odds


cdef inline void clear_last(Beliefs* b, Py_ssize_t position) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(b.starts[position], b.starts[position + 1]):
        memset(b.last + 8 * b.options[i].cell, 0, 8 * sizeof(float))


cdef inline void estimate(Table* t, Beliefs* b, int rounds, double pace) noexcept nogil:
    """Each round sweeps the word forwards and then backwards, where the two counts meet.
    Claims move only by the share `pace` towards their new values, or else they would swing."""
    cdef Py_ssize_t sweep, step, position = 0
    cdef bint backwards
    cdef float scale
    list_options(t, b)
    for sweep in range(2 * rounds):
        backwards, scale = sweep & 1, 0
        for step in range(t.length):
            position = t.length - 1 - step if backwards else step
            scale = 1 / extend_walks(t, b, position, scale, backwards)
            if backwards:
                renew_claims(t, b, position, pace)
            if step:
                clear_last(b, position + 1 if backwards else position - 1)
            b.last, b.walks = b.walks, b.last
        clear_last(b, position)
        t.work += 12 * b.starts[t.length]
