# Positions need distinct cells. A matching proves that they can have them, which sees counting and
# parity, and Régin's rule then drops every cell that no such matching gives to a position.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport lowest_bit
from gridwise.words.hard.table cimport Table, has, keep, set_of, toggle


cdef struct Matching:
    # It outlives an undo, which only adds cells, so that each step has little to repair.
    int32_t* cell  # of each position, or -1
    int32_t* owner  # of each taken cell
    uint64_t* spare  # the cells that are not taken
    int32_t* queue
    int32_t* sent_by
    uint64_t* seen
    uint64_t* group


cdef inline Py_ssize_t shared_cell(Table* t, const uint64_t* a, const uint64_t* b) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(t.words):
        if a[i] & b[i]:
            t.work += i + 2
            return 64 * i + lowest_bit(a[i] & b[i])
    t.work += t.words + 2
    return -1


cdef inline Py_ssize_t send_owners(
    Table* t, Matching* m, Py_ssize_t position, Py_ssize_t count
) noexcept nogil:
    """Queue the owners of a position's unseen cells, and return the queue's new length."""
    cdef Py_ssize_t i
    cdef uint64_t fresh
    for i in range(t.words):
        fresh = set_of(t, position)[i] & ~m.seen[i]
        m.seen[i] |= fresh
        while fresh:
            m.queue[count] = m.owner[64 * i + lowest_bit(fresh)]
            m.sent_by[m.queue[count]] = position
            count += 1
            fresh &= fresh - 1
    t.work += t.words + 4
    return count


cdef inline bint seat(Table* t, Matching* m, Py_ssize_t newcomer) noexcept nogil:
    """Find a cell for one more position, moving others along if need be."""
    cdef Py_ssize_t position, cell, head = 0, count = 1
    memset(m.seen, 0, 8 * t.words)
    m.queue[0] = newcomer
    while head < count:
        position = m.queue[head]
        head += 1
        cell = shared_cell(t, set_of(t, position), m.spare)
        if cell >= 0:
            toggle(m.spare, cell)
            while cell >= 0:
                m.owner[cell] = position
                cell, m.cell[position] = m.cell[position], cell
                position = m.sent_by[position]
            return True
        count = send_owners(t, m, position, count)
    return False


cdef inline Py_ssize_t gather(
    Table* t, Matching* m, int32_t* positions, Py_ssize_t count
) noexcept nogil:
    """Add to `group` the cell of each position that can move into the group, until none can.
    Those positions go to the end of the list; returns how many others there are."""
    cdef Py_ssize_t i, before = -1
    while count != before:
        before = count
        for i in reversed(range(count)):
            if shared_cell(t, set_of(t, positions[i]), m.group) >= 0:
                m.group[m.cell[positions[i]] >> 6] |= 1ULL << (m.cell[positions[i]] & 63)
                count -= 1
                positions[i], positions[count] = positions[count], positions[i]
    return count


cdef inline bint keep_distinct(Table* t, Matching* m, int32_t* open_) except -1 nogil:
    """False if the positions cannot all have distinct cells. `open_` is scratch for positions."""
    cdef Py_ssize_t i, position, head, reached, rest, count = 0
    for position in range(t.length):
        if m.cell[position] >= 0 and not has(set_of(t, position), m.cell[position]):
            toggle(m.spare, m.cell[position])
            m.cell[position] = -1
    for position in range(t.length):
        if m.cell[position] < 0 and not seat(t, m, position):
            t.culprit = position
            return False
        if t.sizes[position] > 1:
            open_[count] = position
            count += 1
    t.work += 4 * t.length

    # A position can take another's cell only if that one can move on: to a spare cell, or round
    # a cycle. So first come those that reach a spare cell, then each set of cycles.
    memcpy(m.group, m.spare, 8 * t.words)
    rest = gather(t, m, open_, count)
    for i in range(rest, count):
        keep(t, open_[i], m.group)
    while rest:
        memset(m.seen, 0xFF, 8 * t.words)
        for i in range(1, rest):
            toggle(m.seen, m.cell[open_[i]])
        m.queue[0], head, reached = open_[0], 0, 1
        while head < reached:
            reached = send_owners(t, m, m.queue[head], reached)
            head += 1
        memset(m.group, 0, 8 * t.words)
        toggle(m.group, m.cell[open_[0]])
        for i in range(gather(t, m, m.queue, reached), reached):
            keep(t, m.queue[i], m.group)
        count, rest = rest, 0
        for i in range(count):
            open_[rest] = open_[i]
            rest += not has(m.group, m.cell[open_[i]])
        t.work += 2 * count
    return True
