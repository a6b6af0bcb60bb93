"""Walks a grid and a trie together, closing each branch of the trie once it has no more to give."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.stdlib cimport calloc, free

from gridwise.core.bits cimport lowest_bit
from gridwise.core.budget cimport Budget, spend
from gridwise.core._clock cimport Clock
from gridwise.words.trie._trie cimport Trie
from gridwise.words.cells cimport Cells, cells_of, code_at, way_down, way_right, ways_from
from gridwise.words.numbers cimport Numbers, append
from gridwise.words.trie.nodes cimport CHILDREN, IS_WORD, Tiles, Wildcards, tiles_of, wildcards_of


cdef struct Mark:
    uint32_t closed  # the bits of the node's mask that are done with
    uint32_t visits


cdef struct Frame:
    int32_t row, col
    uint32_t node
    int32_t ways  # those not yet tried
    uint32_t letter  # the next to try, if the first of those ways leads to a wildcard


@cython.final
cdef class Walker:
    cdef Trie trie
    cdef Cells cells
    cdef Tiles tiles
    cdef Wildcards wild
    cdef bint diagonal
    cdef uint32_t crowd
    cdef Budget* budget
    cdef Mark* marks
    cdef Frame* path
    cdef uint8_t* used
    cdef Numbers found  # for each word: its number, the count of its cells, their rows and columns
    cdef Numbers deferred, pending

    def __dealloc__(self):
        free(self.marks)
        free(self.path)
        free(self.used)
        free(self.found.items)
        free(self.deferred.items)
        free(self.pending.items)

    cdef inline uint32_t still_open(self, uint32_t node) noexcept nogil:
        return self.trie.nodes[node].mask & ~self.marks[node].closed

    cdef inline bint is_wild(self, uint32_t code) noexcept nogil:
        return self.wild.is_wild != NULL and self.wild.is_wild[code]

    cdef inline uint32_t follow(
        self, uint32_t node, const Tiles* tiles, uint32_t code
    ) noexcept nogil:
        """The node that a tile leads to, or 0."""
        cdef uint32_t at
        for at in range(tiles.starts[code], tiles.starts[code + 1]):
            if not self.still_open(node) >> tiles.symbols[at] & 1:
                return 0
            node = self.trie.nodes[node].base + tiles.symbols[at]
        return node

    cdef inline uint32_t enter(
        self, uint32_t node, Py_ssize_t cell, uint32_t* letter
    ) noexcept nogil:
        """The node that a cell leads to, or 0. `letter` is left above 0 while a wildcard may
        lead to others."""
        cdef uint32_t after, code = code_at(&self.cells, cell)
        if not self.is_wild(code):
            letter[0] = 0
            return self.follow(node, &self.tiles, code)
        while letter[0] < self.wild.count:
            after = self.follow(node, &self.wild.letters, letter[0])
            letter[0] += 1
            if after:
                return after
        letter[0] = 0
        return 0

    cdef inline int ways_on(self, const Frame* frame) noexcept nogil:
        """The ways to a free cell whose first symbol continues a word."""
        cdef int way, good = 0, ways = ways_from(&self.cells, frame.row, frame.col, self.diagonal)
        cdef uint32_t code, fits, wanted = self.still_open(frame.node)
        cdef Py_ssize_t cell
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            cell = (frame.row + way_down(way)) * self.cells.cols + frame.col + way_right(way)
            code = code_at(&self.cells, cell)
            fits = wanted >> self.tiles.symbols[self.tiles.starts[code]] | self.is_wild(code)
            good |= (fits & ~(self.used[cell >> 3] >> (cell & 7)) & 1) << way
        return good

    cdef inline void flip(self, const Frame* frame) noexcept nogil:
        cdef Py_ssize_t cell = frame.row * self.cells.cols + frame.col
        self.used[cell >> 3] ^= 1 << (cell & 7)

    cdef void close(self, uint32_t node, uint32_t bits) noexcept nogil:
        cdef uint32_t parent
        self.marks[node].closed |= bits
        while node and not self.still_open(node):
            parent = self.trie.origins[node].parent
            self.marks[parent].closed |= 1u << (node - self.trie.nodes[parent].base)
            node = parent

    cdef int report(self, const Frame* last) except -1 nogil:
        cdef Py_ssize_t i
        append(&self.found, self.trie.origins[last.node].word)
        append(&self.found, last - self.path + 1)
        for i in range(last - self.path + 1):
            append(&self.found, self.path[i].row)
            append(&self.found, self.path[i].col)
        self.close(last.node, IS_WORD)
        return 0

    cdef int defer(self, uint32_t top) except -1 nogil:
        """Give up on the words below a node, and list them."""
        cdef uint32_t node, bits
        append(&self.pending, top)
        while self.pending.count:
            self.pending.count -= 1
            node = self.pending.items[self.pending.count]
            bits = self.still_open(node)
            if bits & IS_WORD:
                append(&self.deferred, self.trie.origins[node].word)
            bits &= CHILDREN
            while bits:
                append(&self.pending, self.trie.nodes[node].base + lowest_bit(bits))
                bits &= bits - 1
        self.close(top, CHILDREN | IS_WORD)
        return 0

    cdef inline int walk_from(self, Py_ssize_t row, Py_ssize_t col) except -1 nogil:
        cdef uint32_t node, letter = 0
        while True:
            node = self.enter(0, row * self.cells.cols + col, &letter)
            if node:
                self.walk_on(row, col, node)
            if not letter:
                return 0

    cdef int walk_on(self, Py_ssize_t row, Py_ssize_t col, uint32_t node) except -1 nogil:
        cdef Frame* top = self.path
        cdef int way
        while node:
            top[0] = Frame(row, col, node, 0, 0)
            self.flip(top)
            if self.still_open(node) & IS_WORD:
                self.report(top)
            self.marks[node].visits += 1
            if self.marks[node].visits > self.crowd:
                self.defer(node)
            top.ways = self.ways_on(top)
            spend(self.budget, 8)
            node = 0
            while not node:
                if top.ways == 0:
                    self.flip(top)
                    if top == self.path:
                        return 0
                    top -= 1
                    continue
                way = lowest_bit(top.ways)
                row, col = top.row + way_down(way), top.col + way_right(way)
                node = self.enter(top.node, row * self.cells.cols + col, &top.letter)
                if not top.letter:
                    top.ways &= top.ways - 1
            top += 1
        return 0


def walk(
    Trie trie, codes, tuple tiles, tuple wildcards, bint diagonal, uint32_t crowd, Clock clock
):
    """Each word found, as (number, path), and the numbers of the words left undecided: those
    below a node that more than `crowd` paths reached."""
    cdef Walker w = Walker()
    w.trie, w.cells, w.tiles = trie, cells_of(codes), tiles_of(tiles)
    w.wild = wildcards_of(wildcards)
    w.diagonal, w.crowd, w.budget = diagonal, crowd, &clock.budget
    w.marks = <Mark*>calloc(trie.size, sizeof(Mark))
    w.path = <Frame*>calloc(min(trie.size, codes.size) + 1, sizeof(Frame))
    w.used = <uint8_t*>calloc(codes.size // 8 + 1, 1)
    if not (w.marks and w.path and w.used):
        raise MemoryError
    cdef Py_ssize_t row, col, i, count, at = 0
    with nogil:
        for row in range(w.cells.rows):
            for col in range(w.cells.cols):
                w.walk_from(row, col)
            spend(w.budget, w.cells.cols)

    cdef const int32_t* items = w.found.items
    found = []
    while at < w.found.count:
        count = items[at + 1]
        path = [(items[i], items[i + 1]) for i in range(at + 2, at + 2 + 2 * count, 2)]
        found.append((items[at], path))
        at += 2 + 2 * count
    return found, [w.deferred.items[i] for i in range(w.deferred.count)]
