"""Scores Boggle boards of up to 64 cells, with sets of cells as machine words.

All the open paths of a board advance together, a round at a time. Unlike recursion, that loop has
no branch that depends on the letters, and its reads of the trie overlap.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.core.budget cimport spend
from gridwise.core._clock cimport Clock
from gridwise.words.trie._trie cimport Trie
from gridwise.words.cells cimport Cells, way_down, way_right, ways_from
from gridwise.words.trie.nodes cimport IS_WORD, Node, Tiles, tile_length, tiles_of


cdef enum:
    ROOM = 1 << 15  # for the paths of a round, and for the readings of words
    MAX_STEPS = 1 << 20
    DECLINED = -1


cdef struct Path:
    uint64_t onward  # the cells that continue it and are not yet tried
    uint64_t used
    uint32_t base


cdef struct Reading:
    uint64_t used
    uint32_t node


cdef struct Space:
    Path paths[2][ROOM]
    Reading readings[ROOM]
    uint32_t seen[4 * ROOM]
    uint64_t around[64]
    uint64_t cells_with[4][256]  # for each byte of a node's mask, the cells with those symbols
    uint8_t symbols[64]
    uint8_t points[129]


@cython.final
cdef class Scorer:
    cdef const Node* nodes
    cdef Tiles tiles
    cdef Space* space
    cdef const uint8_t* board
    cdef Py_ssize_t area
    cdef uint64_t several, doubles  # the cells of more than one symbol, and of two letters

    def __dealloc__(self):
        free(self.space)

    cdef void set_size(self, Py_ssize_t area) noexcept nogil:
        cdef Cells cells = Cells(NULL, NULL, 0, 0)
        cdef int cell, way, ways
        while cells.rows * cells.cols < area:
            cells.rows = cells.cols = cells.rows + 1
        self.area = area
        for cell in range(area):
            ways = ways_from(&cells, cell // cells.cols, cell % cells.cols, True)
            self.space.around[cell] = 0
            for way in range(8):
                if ways >> way & 1:
                    self.space.around[cell] |= (
                        1ULL << (cell + way_down(way) * cells.cols + way_right(way))
                    )

    cdef void set_board(self, const uint8_t* board) noexcept nogil:
        cdef uint64_t holding[32]
        cdef uint64_t* table
        cdef uint64_t more
        cdef int cell, part, bit, low
        memset(holding, 0, sizeof(holding))
        self.board, self.several, self.doubles = board, 0, 0
        for cell in range(self.area):
            self.space.symbols[cell] = self.tiles.symbols[self.tiles.starts[board[cell]]]
            holding[self.space.symbols[cell]] |= 1ULL << cell
            self.several |= <uint64_t>(tile_length(&self.tiles, board[cell]) > 1) << cell
            self.doubles |= <uint64_t>(board[cell] | 32 == c"q") << cell
        for part in range(4):
            table = self.space.cells_with[part]
            table[0] = 0
            for bit in range(8 if part < 3 else 7):
                more = holding[8 * part + bit]
                for low in range(1 << bit):
                    table[(1 << bit) + low] = table[low] | more

    cdef uint32_t finish_tile(self, uint32_t node, int cell) noexcept nogil:
        """The node after the rest of a cell's symbols, or 0."""
        cdef uint32_t at, code = self.board[cell]
        for at in range(self.tiles.starts[code] + 1, self.tiles.starts[code + 1]):
            if not self.nodes[node].mask >> self.tiles.symbols[at] & 1:
                return 0
            node = self.nodes[node].base + self.tiles.symbols[at]
        return node

    cdef int64_t score(self) noexcept nogil:
        cdef Space* s = self.space
        cdef const Node* nodes = self.nodes
        cdef Path* paths = s.paths[0]
        cdef Path* spare = s.paths[1]
        cdef Path* end
        cdef Reading* reading = s.readings
        cdef uint64_t onward, used, several = self.several
        cdef uint32_t number
        cdef Node node
        cdef Py_ssize_t i, cell, count = 1, steps = 0
        paths[0] = Path(cells_for(s, nodes[0].mask), 0, nodes[0].base)
        if not paths[0].onward:
            return 0
        while count:
            steps += count
            if 2 * count > ROOM or reading - s.readings + count > ROOM or steps > MAX_STEPS:
                return DECLINED
            end = spare
            for i in range(count):
                onward, used, number = paths[i].onward, paths[i].used, paths[i].base
                cell = lowest_bit(onward)
                onward &= onward - 1
                end[0] = Path(onward, used, number)
                end += onward != 0
                number += s.symbols[cell]
                if several >> cell & 1:
                    number = self.finish_tile(number, cell)
                    if not number:
                        continue
                node = nodes[number]
                used |= 1ULL << cell
                reading[0] = Reading(used, number)
                reading += node.mask >= IS_WORD
                onward = cells_for(s, node.mask) & s.around[cell] & ~used
                end[0] = Path(onward, used, node.base)
                end += onward != 0
            count = end - spare
            paths, spare = spare, paths
        return self.add_up(reading - s.readings)

    cdef int64_t add_up(self, Py_ssize_t count) noexcept nogil:
        """The points for these readings, with each word counted once."""
        cdef Space* s = self.space
        cdef uint32_t slot, slots = 64
        cdef int64_t total = 0
        cdef Py_ssize_t i
        cdef int letters
        while slots < 4 * count:
            slots *= 2
        memset(s.seen, 0, slots * sizeof(uint32_t))
        for i in range(count):
            slot = (s.readings[i].node * 0x9E3779B1u >> 15) & (slots - 1)
            while (s.seen[slot] != 0) & (s.seen[slot] != s.readings[i].node):
                slot = (slot + 1) & (slots - 1)
            letters = count_bits(s.readings[i].used)
            if self.doubles:
                letters += count_bits(s.readings[i].used & self.doubles)
            total += s.points[letters] * (s.seen[slot] == 0)
            s.seen[slot] = s.readings[i].node
        return total


cdef inline uint64_t cells_for(const Space* s, uint32_t mask) noexcept nogil:
    return (
        s.cells_with[0][mask & 255] | s.cells_with[1][mask >> 8 & 255]
        | s.cells_with[2][mask >> 16 & 255] | s.cells_with[3][mask >> 24]
    )


def score_boards(
    Trie trie, bytes letters, const int64_t[::1] areas, tuple tiles, bytes points,
    int64_t[::1] scores, Clock clock,
):
    """Score the square ASCII boards that lie end to end in `letters`. A board that is empty, too
    large or too full of paths gets -1. `points` goes by a word's length, up to the last one."""
    cdef Scorer scorer = Scorer()
    scorer.nodes, scorer.tiles = trie.nodes, tiles_of(tiles)
    scorer.space = <Space*>malloc(sizeof(Space))
    if scorer.space == NULL:
        raise MemoryError
    cdef Py_ssize_t i
    for i in range(129):
        scorer.space.points[i] = points[min(i, len(points) - 1)]
    cdef const uint8_t* board = letters
    with nogil:
        for i in range(areas.shape[0]):
            scores[i] = DECLINED
            if 0 < areas[i] <= 64:
                if areas[i] != scorer.area:
                    scorer.set_size(areas[i])
                scorer.set_board(board)
                scores[i] = scorer.score()
            board += areas[i]
            spend(&clock.budget, 8 * areas[i])
