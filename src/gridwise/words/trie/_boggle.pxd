cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from gridwise.words.trie._trie cimport Trie
from gridwise.words.trie.nodes cimport Node, Tiles


cdef enum:
    ROOM = 1 << 15  # for the paths of a round, and for the readings of words
    MAX_STEPS = 1 << 20
    DECLINED = -1


cdef struct Path:
    uint64_t onward  # the cells that continue it and are not yet tried
    uint64_t used
    uint32_t base
    uint32_t letters


cdef struct Reading:
    uint32_t node
    uint32_t letters


cdef struct Space:
    Path paths[2][ROOM]
    Reading readings[ROOM]
    uint64_t around[64]
    uint64_t cells_with[4][256]  # for each byte of a node's mask, the cells with those symbols
    uint8_t symbols[64]
    uint8_t points[129]
    uint8_t is_double[256]  # for each code: it counts as two letters


@cython.final
cdef class Scorer:
    cdef Trie trie
    cdef tuple spelled
    cdef const Node* nodes
    cdef Tiles tiles
    cdef Space* space
    cdef uint8_t* seen  # a bit for each node of the trie; all 0 between boards
    cdef const uint8_t* board
    cdef Py_ssize_t area
    cdef uint64_t several, doubles  # the cells of more than one symbol, and of two letters

    cdef void set_shape(self, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil
    cdef int64_t score_of(self, const uint8_t* board) noexcept nogil
    cdef void set_board(self, const uint8_t* board) noexcept nogil
    cdef uint32_t finish_tile(self, uint32_t node, int cell) noexcept nogil
    cdef int64_t score(self) noexcept nogil
    cdef int64_t add_up(self, Py_ssize_t count) noexcept nogil
