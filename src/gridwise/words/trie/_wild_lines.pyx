"""Words in straight lines on a grid with wildcards, which an automaton cannot read."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from gridwise.core._clock cimport Clock
from gridwise.core.budget cimport Budget, spend
from gridwise.words.cells cimport Cells, cells_of, code_at, way_down, way_right
from gridwise.words.numbers cimport Numbers, append, as_bytes
from gridwise.words.trie._trie cimport Trie
from gridwise.words.trie.nodes cimport IS_WORD, Node, Tiles, Wildcards, tiles_of, wildcards_of

import numpy as np


cdef inline uint32_t follow(
    const Node* nodes, uint32_t node, const Tiles* tiles, uint32_t code
) noexcept nogil:
    cdef uint32_t at
    for at in range(tiles.starts[code], tiles.starts[code + 1]):
        if not nodes[node].mask >> tiles.symbols[at] & 1:
            return 0
        node = nodes[node].base + tiles.symbols[at]
    return node


def scan_with_wildcards(Trie trie, codes, tuple spelled, tuple wildcards, Clock clock):
    """As `scan`. From each cell, each way, it keeps the trie's nodes that the line can reach."""
    cdef Cells cells = cells_of(codes)
    cdef Tiles tiles = tiles_of(spelled)
    cdef Wildcards wild = wildcards_of(wildcards)
    cdef Numbers found = Numbers(NULL, 0, 0), reached = Numbers(NULL, 0, 0)
    cdef Budget* budget = &clock.budget
    cdef Py_ssize_t line, row, col, first, stop, at
    cdef uint32_t code, letter, node
    cdef bint is_wild
    try:
        with nogil:
            for line in range(8 * cells.rows * cells.cols):
                row, col = line // 8 // cells.cols, line // 8 % cells.cols
                first = reached.count = 0
                append(&reached, 0)
                while first < reached.count and 0 <= row < cells.rows and 0 <= col < cells.cols:
                    code, stop = code_at(&cells, row * cells.cols + col), reached.count
                    is_wild = wild.is_wild[code]
                    for at in range(first, stop):
                        for letter in range(wild.count if is_wild else 1):
                            node = reached.items[at]
                            if is_wild:
                                node = follow(trie.nodes, node, &wild.letters, letter)
                            else:
                                node = follow(trie.nodes, node, &tiles, code)
                            if node:
                                append(&reached, node)
                            if node and trie.nodes[node].mask & IS_WORD:
                                append(&found, trie.origins[node].word)
                                append(&found, line // 8)
                                append(&found, row * cells.cols + col)
                        spend(budget, wild.count if is_wild else 2)
                    first, row, col = stop, row + way_down(line % 8), col + way_right(line % 8)
        return np.frombuffer(as_bytes(&found), np.int32).reshape(-1, 3)
    finally:
        free(found.items)
        free(reached.items)
