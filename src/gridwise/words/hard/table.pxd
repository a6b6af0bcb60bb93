# For each position in the word, the set of cells that can hold it; narrowed, and restored on undo.
#
# Cell (row, col) is bit row * stride + col of a set. An empty column ends each row and empty words
# lie between the sets, so a set can be read shifted to any neighbour without a bounds check.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.core.budget cimport Budget, spend
from gridwise.words.numbers cimport Numbers, append


cdef enum:
    IMPOSSIBLE = 0
    FOUND = 1
    UNDECIDED = 2


cdef struct Table:
    uint64_t* sets
    Py_ssize_t length  # of the word
    Py_ssize_t words, pitch  # 64-bit words in a set, and from one set to the next
    Py_ssize_t stride
    int ways  # 4 or 8
    Py_ssize_t offsets[8]  # from a cell to its neighbours; way ^ 1 is the opposite way
    int32_t* sizes
    uint8_t* stale  # a neighbouring position has changed; index -1 and `length` exist too
    Numbers trail  # for each change: the position, the word, and the bits taken, in halves
    bint recording
    int64_t changes
    int64_t work  # not yet paid for, in units of about a nanosecond
    int64_t paid
    Budget* budget
    Py_ssize_t culprit  # the position at which the last contradiction showed


cdef inline int pay(Table* t) except -1 nogil:
    t.paid += t.work
    spend(t.budget, t.work // 4)
    t.work = 0
    return 0


cdef inline uint64_t* set_of(const Table* t, Py_ssize_t position) noexcept nogil:
    return t.sets + position * t.pitch


cdef inline Py_ssize_t count_options(const Table* t) noexcept nogil:
    """The pairs of a position and a cell that can hold it."""
    cdef Py_ssize_t position, count = 0
    for position in range(t.length):
        count += t.sizes[position]
    return count


cdef inline bint has(const uint64_t* cells, Py_ssize_t cell) noexcept nogil:
    return cells[cell >> 6] >> (cell & 63) & 1


cdef inline void toggle(uint64_t* cells, Py_ssize_t cell) noexcept nogil:
    cells[cell >> 6] ^= 1ULL << (cell & 63)


cdef inline Py_ssize_t nth_cell(const uint64_t* cells, Py_ssize_t n) noexcept nogil:
    """Counted from 0; the set must have that many."""
    cdef Py_ssize_t i = 0, _
    while not cells[i] or count_bits(cells[i]) <= n:
        n -= count_bits(cells[i])
        i += 1
    cdef uint64_t bits = cells[i]
    for _ in range(n):
        bits &= bits - 1
    return 64 * i + lowest_bit(bits)


cdef inline void add_cells(Table* t, Py_ssize_t position, uint64_t* cells) noexcept nogil:
    cdef const uint64_t* more = set_of(t, position)
    cdef Py_ssize_t i, words = t.words
    for i in range(words):
        cells[i] |= more[i]
    t.work += words // 2 + 1


cdef inline int keep_bits(
    Table* t, Py_ssize_t position, Py_ssize_t i, uint64_t kept
) except -1 nogil:
    cdef uint64_t taken = set_of(t, position)[i] & ~kept
    if taken:
        if t.recording:
            append(&t.trail, position)
            append(&t.trail, i)
            append(&t.trail, <int32_t>taken)
            append(&t.trail, <int32_t>(taken >> 32))
        set_of(t, position)[i] ^= taken
        t.sizes[position] -= count_bits(taken)
        t.stale[position - 1] = t.stale[position + 1] = True
        t.changes += 1
    return 0


cdef inline int drop(Table* t, Py_ssize_t position, Py_ssize_t cell) except -1 nogil:
    return keep_bits(t, position, cell >> 6, ~(1ULL << (cell & 63)))


cdef inline int keep(Table* t, Py_ssize_t position, const uint64_t* kept) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(t.words):
        keep_bits(t, position, i, kept[i])
    t.work += t.words
    return 0


cdef inline void undo(Table* t, Py_ssize_t mark) noexcept nogil:
    """Go back to when the trail had this count."""
    cdef const int32_t* change
    cdef uint64_t taken
    while t.trail.count > mark:
        t.trail.count -= 4
        change = t.trail.items + t.trail.count
        taken = <uint64_t>change[3] << 32 | <uint64_t>change[2] & 0xFFFFFFFFULL
        set_of(t, change[0])[change[1]] |= taken
        t.sizes[change[0]] += count_bits(taken)


cdef inline uint64_t shifted(const uint64_t* at, Py_ssize_t offset) noexcept nogil:
    at += offset >> 6
    return at[0] >> (offset & 63) | (at[1] << 1) << (63 - (offset & 63))


cdef inline uint64_t beside(const Table* t, const uint64_t* at) noexcept nogil:
    """The cells of this word of a set that have a neighbour in the set."""
    cdef uint64_t cells = 0
    cdef Py_ssize_t way
    for way in range(t.ways):
        cells |= shifted(at, t.offsets[way])
    return cells


cdef inline int revise(Table* t, Py_ssize_t position) except -1 nogil:
    """Keep the cells with a neighbour for the letter before, and another for the letter after."""
    cdef const uint64_t* cells = set_of(t, position)
    cdef const uint64_t* before = cells - t.pitch if position > 0 else cells + t.pitch
    cdef const uint64_t* after = cells + t.pitch if position + 1 < t.length else before
    cdef uint64_t a, b, any_before, any_after, two
    cdef Py_ssize_t i, way
    for i in range(t.words):
        if cells[i]:
            any_before = any_after = 0
            two = ~0ULL if before == after else 0
            for way in range(t.ways):
                a, b = shifted(before + i, t.offsets[way]), shifted(after + i, t.offsets[way])
                two |= (any_before | any_after) & (a | b)
                any_before |= a
                any_after |= b
            keep_bits(t, position, i, any_before & any_after & two)
            t.work += 3 * t.ways
    t.work += t.words
    return 0


cdef inline bint narrow(Table* t) except -1 nogil:
    """Revise the stale positions, forwards and then backwards. False if a set runs empty."""
    cdef Py_ssize_t step, position
    for step in range(2 * t.length):
        position = min(step, 2 * t.length - 1 - step)
        if t.stale[position]:
            t.stale[position] = False
            revise(t, position)
        if t.sizes[position] == 0:
            t.culprit = position
            return False
    t.work += 2 * t.length
    return True
