"""Scores Boggle boards of up to 64 cells, with sets of cells as machine words.

All the open paths of a board advance together, a round at a time. Unlike recursion, that loop has
no branch that depends on the letters, and its reads of the trie overlap.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from gridwise.core.bits cimport lowest_bit
from gridwise.core.budget cimport spend
from gridwise.core._clock cimport Clock
from gridwise.words.trie._trie cimport Trie
from gridwise.words.cells cimport Cells, way_down, way_right, ways_from
from gridwise.words.trie.nodes cimport IS_WORD, Node, tile_length, tiles_of


@cython.final
cdef class Scorer:
    """For one thread. `points` goes by a word's length, up to the last one; `doubles` are the
    codes that count as two letters."""

    def __cinit__(self, Trie trie, tuple tiles, bytes points, bytes doubles):
        self.trie, self.spelled, self.nodes, self.tiles = trie, tiles, trie.nodes, tiles_of(tiles)
        self.space = <Space*>malloc(sizeof(Space))
        self.seen = <uint8_t*>calloc(trie.size // 8 + 1, 1)
        if self.space == NULL or self.seen == NULL:
            raise MemoryError
        cdef Py_ssize_t i
        for i in range(129):
            self.space.points[i] = points[min(i, len(points) - 1)]
        memset(self.space.is_double, 0, 256)
        for i in doubles:
            self.space.is_double[i] = 1

    def __dealloc__(self):
        free(self.space)
        free(self.seen)

    def score_all(
        self, bytes letters, const int64_t[::1] areas, Py_ssize_t cols, int64_t[::1] scores,
        Clock clock,
    ):
        """Score the boards that lie end to end in `letters`; they are square if `cols` is 0.

        A board that is empty, too large or too full of paths gets -1.
        """
        cdef const uint8_t* board = letters
        cdef Py_ssize_t i, width, shaped = -1
        with nogil:
            for i in range(areas.shape[0]):
                if areas[i] != shaped:
                    shaped, width = areas[i], cols or <Py_ssize_t>(sqrt(areas[i]) + 0.5)
                    self.set_shape(shaped // width if shaped else 0, width)
                scores[i] = self.score_of(board)
                board += areas[i]
                spend(&clock.budget, 8 * areas[i])

    cdef void set_shape(self, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
        cdef Cells cells = Cells(NULL, NULL, rows, cols)
        cdef int cell, near, way, ways
        self.area = rows * cols
        for cell in range(self.area if self.area <= 64 else 0):
            ways = ways_from(&cells, cell // cols, cell % cols, True)
            self.space.around[cell] = 0
            for way in range(8):
                if ways >> way & 1:
                    near = cell + way_down(way) * cols + way_right(way)
                    self.space.around[cell] |= 1ULL << near

    cdef int64_t score_of(self, const uint8_t* board) noexcept nogil:
        """The points on a board of the shape that was set, or DECLINED."""
        if not 0 < self.area <= 64:
            return DECLINED
        self.set_board(board)
        return self.score()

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
            self.doubles |= <uint64_t>self.space.is_double[board[cell]] << cell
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
        cdef uint32_t number, letters
        cdef Node node
        cdef Py_ssize_t i, cell, count = 1, steps = 0
        paths[0] = Path(cells_for(s, nodes[0].mask), 0, nodes[0].base, 0)
        if not paths[0].onward:
            return 0
        while count:
            steps += count
            if 2 * count > ROOM or reading - s.readings + count > ROOM or steps > MAX_STEPS:
                return DECLINED
            end = spare
            for i in range(count):
                onward, used, number = paths[i].onward, paths[i].used, paths[i].base
                letters, cell = paths[i].letters, lowest_bit(onward)
                onward &= onward - 1
                end[0] = Path(onward, used, number, letters)
                end += onward != 0
                number += s.symbols[cell]
                if several >> cell & 1:
                    number = self.finish_tile(number, cell)
                    if not number:
                        continue
                    letters += self.doubles >> cell & 1
                node = nodes[number]
                used |= 1ULL << cell
                reading[0] = Reading(number, letters + 1)
                reading += node.mask >= IS_WORD
                onward = cells_for(s, node.mask) & s.around[cell] & ~used
                end[0] = Path(onward, used, node.base, letters + 1)
                end += onward != 0
            count = end - spare
            paths, spare = spare, paths
        return self.add_up(reading - s.readings)

    cdef int64_t add_up(self, Py_ssize_t count) noexcept nogil:
        """The points for these readings, with each word counted once."""
        cdef Space* s = self.space
        cdef uint8_t* seen = self.seen
        cdef int64_t total = 0
        cdef Py_ssize_t i
        cdef Reading reading
        cdef uint8_t byte
        for i in range(count):
            reading = s.readings[i]
            byte = seen[reading.node >> 3]
            total += s.points[reading.letters] * (~byte >> (reading.node & 7) & 1)
            seen[reading.node >> 3] = byte | 1 << (reading.node & 7)
        for i in range(count):
            seen[s.readings[i].node >> 3] = 0
        return total


cdef inline uint64_t cells_for(const Space* s, uint32_t mask) noexcept nogil:
    return (
        s.cells_with[0][mask & 255] | s.cells_with[1][mask >> 8 & 255]
        | s.cells_with[2][mask >> 16 & 255] | s.cells_with[3][mask >> 24]
    )
