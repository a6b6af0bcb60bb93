"""Runs an Aho-Corasick automaton along every row, column and diagonal, both ways.

The automaton is worked out only as far as the grid leads it, so a long list costs little.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.stdlib cimport free

from gridwise.core.budget cimport Budget, spend
from gridwise.core._clock cimport Clock
from gridwise.words.trie._trie cimport Trie
from gridwise.words.cells cimport Cells, cells_of, code_at
from gridwise.words.numbers cimport Numbers, append, as_bytes
from gridwise.words.trie.nodes cimport IS_WORD, NOTHING, SEVERAL, Node, Tiles, tile_length, tiles_of

import numpy as np


cdef enum:
    # A state is named by where its 32 moves start. A move holds the next state, or its
    # complement if a word ends there, so that one test finds all that needs attention.
    UNKNOWN = -1
    WIDE = 1 << 16  # a sweep keeps three states per column, so a wider grid is swept sideways


cdef struct State:
    uint32_t node
    int32_t depth
    int32_t fallback  # the state of the longest proper suffix
    int32_t word  # the state of the longest suffix that is a word, or 0
    int32_t caller  # while a move is worked out: the state that fell back to this one


@cython.final
cdef class Scanner:
    cdef Trie trie
    cdef Cells cells
    cdef Tiles tiles
    cdef Budget* budget
    cdef uint8_t[::1] symbol_of
    cdef object move_array, state_array
    cdef int32_t* moves
    cdef State* states
    cdef Numbers found
    cdef Py_ssize_t state_count, state_room

    def __dealloc__(self):
        free(self.found.items)

    cdef int grow_states(self) except -1 with gil:
        self.state_room = 2 * self.state_room + 256
        if 32 * self.state_room >= 1 << 31:
            raise MemoryError
        self.move_array = np.resize(self.move_array, 32 * self.state_room)
        self.state_array = np.resize(self.state_array, sizeof(State) // 4 * self.state_room)
        cdef int32_t[::1] moves = self.move_array, states = self.state_array
        moves[32 * self.state_count:] = UNKNOWN
        self.moves, self.states = &moves[0], <State*>&states[0]
        return 0

    cdef int32_t move(self, int32_t state, uint8_t symbol) except -1 nogil:
        """The state after a symbol, worked out along the fallbacks if it is not yet known."""
        cdef int32_t at = state, after
        while at and self.moves[at + symbol] == UNKNOWN:
            after = self.states[at >> 5].fallback
            self.states[after >> 5].caller = at
            at = after
        after = self.moves[at + symbol]
        after = self.settle(0, symbol, 0) if after == UNKNOWN else max(after, ~after)
        while at != state:
            at = self.states[at >> 5].caller
            after = self.settle(at, symbol, after)
        return after

    cdef int32_t settle(self, int32_t state, uint8_t symbol, int32_t fallback) except -1 nogil:
        """Fill in one move, given where the state's fallback goes on the same symbol."""
        cdef State here = self.states[state >> 5]
        cdef Node node = self.trie.nodes[here.node]
        cdef int32_t after = fallback, word = self.states[fallback >> 5].word
        if node.mask >> symbol & 1:
            if self.state_count == self.state_room:
                self.grow_states()
            after = 32 * self.state_count
            if self.trie.nodes[node.base + symbol].mask & IS_WORD:
                word = after
            self.states[after >> 5] = State(node.base + symbol, here.depth + 1, fallback, word, 0)
            self.state_count += 1
        self.moves[state + symbol] = ~after if word else after
        return after

    cdef int32_t attend(self, int32_t state, Py_ssize_t cell, Py_ssize_t step) except -1 nogil:
        """Read a cell the long way, and note the words that end at it."""
        cdef uint32_t at, code = code_at(&self.cells, cell)
        for at in range(self.tiles.starts[code], self.tiles.starts[code + 1]):
            state = self.move(state, self.tiles.symbols[at])
        cdef State word = self.states[self.states[state >> 5].word >> 5]
        cdef Py_ssize_t first, missing
        while word.depth:
            first, missing = cell, word.depth - <Py_ssize_t>tile_length(&self.tiles, code)
            while missing > 0:
                first -= step
                missing -= tile_length(&self.tiles, code_at(&self.cells, first))
            if missing == 0:  # else the word begins in the middle of a tile
                append(&self.found, self.trie.origins[word.node].word)
                append(&self.found, first)
                append(&self.found, cell)
            spend(self.budget, word.depth)
            word = self.states[self.states[word.fallback >> 5].word >> 5]
        return state

    cdef inline int32_t read(
        self, int32_t state, uint8_t symbol, Py_ssize_t cell, Py_ssize_t step
    ) except -1 nogil:
        cdef int32_t after = self.moves[state + symbol]
        return after if after >= 0 else self.attend(state, cell, step)

    cdef int sweep(
        self, Py_ssize_t corner, Py_ssize_t down, Py_ssize_t right, Py_ssize_t rows,
        int32_t[:, ::1] lines,
    ) except -1 nogil:
        """Read the four directions that lead away from a corner, in one pass over the grid."""
        cdef Py_ssize_t row, _, cell, cols = lines.shape[0] - 1
        cdef Cells cells = self.cells
        cdef const uint8_t* symbol_of = &self.symbol_of[0]
        cdef int32_t across, slanting, above
        cdef int32_t* line
        cdef uint8_t symbol
        for row in range(rows):
            across = slanting = 0
            cell, line = corner + row * down, &lines[0, 0]
            for _ in range(cols):
                symbol = symbol_of[code_at(&cells, cell)]
                across = self.read(across, symbol, cell, right)
                line[0] = self.read(line[0], symbol, cell, down)
                above = line[1]
                line[1] = self.read(slanting, symbol, cell, down + right)
                slanting = above
                line[2] = self.read(line[5], symbol, cell, down - right)
                cell += right
                line += 3
            spend(self.budget, cols)
        return 0


def scan(Trie trie, codes, tuple tiles, Clock clock):
    """A row for each reading of a word: its number, its first cell and its last cell."""
    cdef Scanner scanner = Scanner()
    scanner.trie, scanner.cells, scanner.tiles = trie, cells_of(codes), tiles_of(tiles)
    scanner.budget = &clock.budget
    starts, symbols = tiles
    first_symbols = np.frombuffer(symbols, np.uint8)[starts[:len(starts) - 1]]
    scanner.symbol_of = np.where(np.diff(starts) == 1, first_symbols, np.uint8(SEVERAL))
    scanner.move_array = scanner.state_array = np.zeros(1, np.int32)
    scanner.grow_states()
    scanner.moves[<int>NOTHING], scanner.state_count = 0, 1

    cdef Py_ssize_t rows = scanner.cells.rows, cols = scanner.cells.cols, down = cols, right = 1
    if cols > max(rows, <Py_ssize_t>WIDE):
        rows, cols, down, right = cols, rows, right, down
    cdef int32_t[:, ::1] forwards = np.zeros((cols + 1, 3), np.int32), backwards = forwards.copy()
    with nogil:
        scanner.sweep(0, down, right, rows, forwards)
        scanner.sweep(rows * cols - 1, -down, -right, rows, backwards)
    return np.frombuffer(as_bytes(&scanner.found), np.int32).reshape(-1, 3)
