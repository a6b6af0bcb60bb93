"""Builds a trie whose nodes interleave in one array, so that a child is one addition away."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from gridwise.core._clock cimport Clock
from gridwise.core.bits cimport lowest_bit
from gridwise.core.budget cimport Budget, spend
from gridwise.words.trie.nodes cimport IS_WORD, NOTHING, Node, Origin

import numpy as np


cdef enum:
    LOOK_BACK = 48  # gaps further than this behind the last node are left empty


cdef struct Entry:
    uint32_t start, word  # where a word's symbols start, and its number


cdef struct Task:
    uint32_t node, depth, first, last  # the entries below a node that has no children yet


cdef struct Builder:
    const uint8_t* text
    Entry* entries
    Entry* spare
    Task* tasks
    Py_ssize_t waiting
    uint64_t* taken  # a bit per node
    Py_ssize_t gap  # no free node before this one is of interest


cdef inline uint64_t free_from(const Builder* b, Py_ssize_t node) noexcept nogil:
    """Which of the 64 nodes from this one on are free."""
    cdef const uint64_t* at = b.taken + (node >> 6)
    return ~(at[0] >> (node & 63) | (at[1] << 1) << (63 - (node & 63)))


cdef class Trie:
    """`text` holds the symbols of `count` words, each followed by NOTHING."""

    def __cinit__(self, bytes text, Py_ssize_t count, Clock clock):
        # A node's children span at most 30 places, and only a fork leaves gaps.
        cdef Py_ssize_t most = len(text) + 30 * count + 256
        cdef Builder b
        self.count, b.text, b.gap, b.waiting = count, text, 32, 0
        b.entries = <Entry*>malloc((2 * count + 1) * sizeof(Entry))
        b.tasks = <Task*>malloc((count + 1) * sizeof(Task))
        b.taken = <uint64_t*>calloc(most // 64 + 2, sizeof(uint64_t))
        self.twins = <int32_t*>malloc((count + 1) * sizeof(int32_t))
        try:
            if not (b.entries and b.tasks and b.taken and self.twins):
                raise MemoryError
            b.spare = b.entries + count
            with nogil:
                build(self, &b, count, &clock.budget)
        finally:
            free(b.entries)
            free(b.tasks)
            free(b.taken)

    def __dealloc__(self):
        free(self.nodes)
        free(self.origins)
        free(self.twins)

    @property
    def nbytes(self):
        return self.size * (sizeof(Node) + sizeof(Origin)) + self.count * sizeof(int32_t)

    def find(self, bytes symbols):
        """The number of the first word with these symbols, or -1."""
        cdef Py_ssize_t node = node_of(self, symbols)
        return -1 if node < 0 else self.origins[node].word

    def leads_on(self, bytes symbols):
        """Does a word begin with these symbols?"""
        return node_of(self, symbols) >= 0

    def twin(self, Py_ssize_t word):
        return self.twins[word]


cdef Py_ssize_t node_of(Trie trie, bytes symbols) noexcept:
    cdef uint32_t node = 0
    cdef uint8_t symbol
    for symbol in symbols:
        if not trie.nodes[node].mask >> symbol & 1:
            return -1
        node = trie.nodes[node].base + symbol
    return node


cdef int resize(Trie trie, Py_ssize_t room) except -1 nogil:
    cdef void* nodes = realloc(trie.nodes, room * sizeof(Node))
    if nodes != NULL:
        trie.nodes = <Node*>nodes
    cdef void* origins = realloc(trie.origins, room * sizeof(Origin))
    if origins != NULL:
        trie.origins = <Origin*>origins
    if nodes == NULL or origins == NULL:
        raise MemoryError
    return 0


cdef int build(Trie trie, Builder* b, Py_ssize_t count, Budget* budget) except -1 nogil:
    cdef Py_ssize_t word, room = 3 * count + 256, start = 0
    for word in range(count):
        b.entries[word] = Entry(start, word)
        while b.text[start] != NOTHING:
            start += 1
        start += 1
    resize(trie, room)
    trie.size = 32  # so that no base is negative
    trie.origins[0] = Origin(0, -1)
    b.tasks[0], b.waiting = Task(0, 0, 0, count), 1
    while b.waiting:
        if trie.size + 128 > room:
            room *= 2
            resize(trie, room)
        b.waiting -= 1
        spend(budget, 4 + b.tasks[b.waiting].last - b.tasks[b.waiting].first)
        branch(trie, b, b.tasks[b.waiting])
    return resize(trie, trie.size)


cdef inline void branch(Trie trie, Builder* b, Task task) noexcept nogil:
    """Give a node its word and its children, and leave a task for each child."""
    cdef const uint8_t* column = b.text + task.depth
    cdef uint32_t i, first, mask = 0, base = 0, symbol, previous = 0
    cdef bint in_order = True
    for i in range(task.first, task.last):
        symbol = column[b.entries[i].start]
        mask |= 1u << symbol
        in_order &= (symbol + 1) & 31 >= previous
        previous = (symbol + 1) & 31
    if not in_order:
        sort_entries(b, column, task.first, task.last)

    first = task.first
    if mask >> NOTHING:
        mask ^= 1u << NOTHING
        trie.origins[task.node].word = b.entries[first].word
        trie.distinct += 1
        first += 1
        while first < task.last and column[b.entries[first].start] == NOTHING:
            trie.twins[b.entries[first - 1].word] = b.entries[first].word
            first += 1
        trie.twins[b.entries[first - 1].word] = -1
    if mask:
        base = place(trie, b, mask)
    trie.nodes[task.node] = Node(mask | (IS_WORD if first > task.first else 0), base)

    i = task.last
    while i > first:
        task.last, symbol = i, column[b.entries[i - 1].start]
        if mask & ((1u << symbol) - 1):
            while column[b.entries[i - 1].start] == symbol:
                i -= 1
        else:
            i = first
        trie.origins[base + symbol] = Origin(task.node, -1)
        b.tasks[b.waiting] = Task(base + symbol, task.depth + 1, i, task.last)
        b.waiting += 1


cdef void sort_entries(
    Builder* b, const uint8_t* column, uint32_t first, uint32_t last
) noexcept nogil:
    """A stable counting sort by one symbol, with the words that end here in front."""
    cdef uint32_t places[33]
    cdef uint32_t i, key
    memset(places, 0, sizeof(places))
    for i in range(first, last):
        places[((column[b.entries[i].start] + 1) & 31) + 1] += 1
    for key in range(32):
        places[key + 1] += places[key]
    for i in range(first, last):
        key = (column[b.entries[i].start] + 1) & 31
        b.spare[places[key]] = b.entries[i]
        places[key] += 1
    memcpy(b.entries + first, b.spare, (last - first) * sizeof(Entry))


cdef inline uint32_t place(Trie trie, Builder* b, uint32_t mask) noexcept nogil:
    """Take the first free nodes that lie as these children do, and return their base."""
    cdef int lowest = lowest_bit(mask), offset = 0
    cdef uint64_t shape = mask >> lowest, rest = shape, fits = ~0ULL
    b.gap = max(b.gap, trie.size - LOOK_BACK)
    while rest:
        offset = lowest_bit(rest)
        fits &= free_from(b, b.gap + offset)
        rest &= rest - 1
    cdef Py_ssize_t node = b.gap + lowest_bit(fits)  # past the last node, anything fits
    b.taken[node >> 6] |= shape << (node & 63)
    b.taken[(node >> 6) + 1] |= (shape >> 1) >> (63 - (node & 63))
    trie.size = max(trie.size, node + offset + 1)
    return node - lowest


def gather_strings(items, Py_ssize_t most):
    """A list of the items, and whether it is whole. It ends with the first one that is not a
    string, or that takes their length past `most`, so that an endless iterable does no harm."""
    cdef list taken = []
    cdef Py_ssize_t left = most
    if type(items) is list:  # the usual case needs no list to grow
        for item in <list>items:
            if type(item) is not str or (left := left - max(len(<str>item), 1)) < 0:
                break
        else:
            return (<list>items).copy(), True
    for item in items:
        if type(item) is not str and isinstance(item, str):
            item = str.__str__(item)  # a subclass could lie about its length
        taken.append(item)
        if type(item) is not str:
            return taken, False
        most -= max(len(<str>item), 1)
        if most < 0:
            return taken, False
    return taken, True


def count_letters(str text):
    """How often each character comes, by its number."""
    cdef Py_UCS4 letter
    cdef uint32_t highest = 127
    if not text.isascii():
        for letter in text:
            highest = max(highest, <uint32_t>letter)
    found = np.zeros(highest + 1, np.uint32)
    cdef uint32_t[::1] counts = found
    for letter in text:
        counts[<uint32_t>letter] += 1
    return found
