"""Plain backtracking on an allowance: it settles every easy search, and reads the grid in place."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memchr, memcpy, memset

from gridwise.core._clock cimport Clock
from gridwise.core.bits cimport lowest_bit
from gridwise.core.budget cimport Budget, spend, start_budget
from gridwise.core.vectors cimport has_avx2, void_avx2
from gridwise.words.cells cimport Cells, cells_of, code_at, way_down, way_right, ways_from


cdef bint HAS_AVX2 = has_avx2()

cdef enum:
    STRETCH = 1024  # cells sifted for starts at a time
    STEPS_A_CELL = 8  # the allowance grows by this much with each cell that is passed
    MAX_SAVED = 1 << 18  # but no more than this is saved up for a hard spot
    STEPS_A_LETTER = 4
    LARGE = 1 << 16  # cells
    BAND = 6  # rows sifted together: with one above and one below, they fill the bits of a byte
    VECTOR = 16  # cells: a band is sifted in whole vectors, past the end of its rows if need be
    PROBED = 5  # letters
    BAND_COLS = 128  # the fewest that make bands worth while
    BEFORE_BANDS = 1 << 17  # cells, so that a word near the top is found without a detour
    ALL_WAYS = 255
    SIDE_WAYS = 0b010_11_010
    OUT_OF_STEPS = -2


cdef struct Frame:
    int32_t row, col
    int32_t spelled  # letters of the word, up to and with this cell
    int32_t ways  # those not yet tried


cdef struct Search:
    Cells cells
    bint diagonal
    uint32_t* word
    Py_ssize_t length
    const uint32_t* tile_ends  # NULL if each code is its own letter
    const uint32_t* tile_letters
    const uint32_t* letter_ends  # for a wildcard, whose one letter is 0; NULL if there is none
    Frame* path
    uint8_t* used  # a bit per cell
    int64_t steps
    Budget* budget


cdef inline Py_ssize_t spell(const Search* s, Py_ssize_t cell, Py_ssize_t spelled) noexcept nogil:
    """How many letters are spelled once this cell is added, or 0 if it does not fit."""
    cdef uint32_t at, code = code_at(&s.cells, cell)
    if code == 0:
        return 0
    if s.tile_ends == NULL:
        return spelled + 1 if code == s.word[spelled] else 0
    if s.tile_ends[code - 1] == s.tile_ends[code]:
        return 0
    if s.letter_ends != NULL and s.tile_letters[s.tile_ends[code - 1]] == 0:
        return s.letter_ends[spelled]
    for at in range(s.tile_ends[code - 1], s.tile_ends[code]):
        if spelled == s.length or s.tile_letters[at] != s.word[spelled]:
            return 0
        spelled += 1
    return spelled


cdef inline Py_ssize_t search_from(Search* s, Py_ssize_t start, int ways) except -1 nogil:
    """The number of cells on the path found, 0 for none, or OUT_OF_STEPS. The first step
    goes one of these `ways`."""
    cdef Py_ssize_t cols = s.cells.cols, spelled = spell(s, start, 0)
    if spelled == 0:
        return 0
    cdef Py_ssize_t row = <uint32_t>start // <uint32_t>cols, col = start - row * cols
    s.path[0] = Frame(row, col, spelled, ways & ways_from(&s.cells, row, col, s.diagonal))
    s.used[start >> 3] ^= 1 << (start & 7)
    s.steps -= 1
    if s.steps < 0:
        return OUT_OF_STEPS
    return 1 if spelled == s.length else extend(s, s.path)


cdef Py_ssize_t extend(Search* s, Frame* top) except -1 nogil:
    """Go on from the path up to `top`, whose cells are marked as used."""
    cdef Py_ssize_t cols = s.cells.cols, row, col, cell, spelled
    cdef int way
    while True:
        if top.ways == 0:
            cell = top.row * cols + top.col
            s.used[cell >> 3] ^= 1 << (cell & 7)
            if top == s.path:
                return 0
            top -= 1
            continue
        way = lowest_bit(top.ways)
        top.ways &= top.ways - 1
        row, col = top.row + way_down(way), top.col + way_right(way)
        cell = row * cols + col
        spelled = spell(s, cell, top.spelled)
        if spelled == 0 or s.used[cell >> 3] >> (cell & 7) & 1:
            continue
        top += 1
        top[0] = Frame(row, col, spelled, ways_from(&s.cells, row, col, s.diagonal))
        s.used[cell >> 3] ^= 1 << (cell & 7)
        s.steps -= 1
        if s.steps < 0:
            return OUT_OF_STEPS
        if spelled == s.length:
            return top - s.path + 1
        spend(s.budget, 4)


cdef Py_ssize_t search_through(Search* s, Py_ssize_t second) except -1 nogil:
    """Like `search_from`, for the paths that have this cell as their second."""
    cdef Py_ssize_t found, cols = s.cells.cols, row = <uint32_t>second // <uint32_t>cols
    cdef int way, ways = ways_from(&s.cells, row, second - row * cols, s.diagonal)
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        found = search_from(s, second + way_down(way) * cols + way_right(way), 1 << (7 - way))
        if found:
            return found
    return 0


cdef inline uint8_t at_side(
    const uint8_t* at, Py_ssize_t up, Py_ssize_t down, uint8_t code
) noexcept nogil:
    return ((at - 1)[0] == code) | (at[1] == code) | (at[up] == code) | (at[down] == code)


cdef inline uint8_t around(
    const uint8_t* at, Py_ssize_t up, Py_ssize_t down, uint8_t code
) noexcept nogil:
    cdef uint8_t above = (at[up - 1] == code) | (at[up + 1] == code)
    return above | at_side(at, up, down, code) | (at[down - 1] == code) | (at[down + 1] == code)


cdef void sift(
    const Search* s, Py_ssize_t position, Py_ssize_t first, Py_ssize_t count, uint8_t* out
) noexcept nogil:
    """Flag at least every cell that can hold position 0 or 1, in loops that are vectorised."""
    if s.cells.narrow == NULL or s.tile_ends != NULL:
        memset(out, 1, count)
        return
    cdef Py_ssize_t i, cols = s.cells.cols, area = s.cells.rows * cols
    # In the first and the last row, the row itself stands in for the one that is missing.
    cdef Py_ssize_t up = -cols if first + count > cols else 0
    cdef Py_ssize_t down = cols if first < area - cols else 0
    cdef const uint8_t* at = s.cells.narrow + first
    cdef uint8_t here = s.word[position], after = s.word[position + (s.length > 1)]
    cdef uint8_t before = s.word[0] if position else after
    if s.length == 1 or first + up <= 0 or first + count + down >= area:
        for i in range(count):
            out[i] = at[i] == here
    elif s.diagonal:
        for i in range(count):
            out[i] = (
                (at[i] == here) & around(at + i, up, down, before) & around(at + i, up, down, after)
            )
    else:
        for i in range(count):
            out[i] = (
                (at[i] == here)
                & at_side(at + i, up, down, before)
                & at_side(at + i, up, down, after)
            )


cdef Py_ssize_t scan(Search* s, Py_ssize_t first, Py_ssize_t stop, bint by_second) except -1 nogil:
    """Try each cell from `first` up to `stop` as the first of the path, or as the second."""
    cdef uint8_t flags[STRETCH]
    cdef uint8_t* flag
    cdef Py_ssize_t count, cell, found
    cdef int64_t most_steps = s.steps + MAX_SAVED
    while first < stop:
        count = min(<Py_ssize_t>STRETCH, stop - first)
        s.steps = min(s.steps + STEPS_A_CELL * count, most_steps)
        sift(s, by_second, first, count, flags)
        flag = <uint8_t*>memchr(flags, 1, count)
        while flag != NULL:
            cell = first + (flag - flags)
            found = search_through(s, cell) if by_second else search_from(s, cell, ALL_WAYS)
            if found:
                return found
            flag = <uint8_t*>memchr(flag + 1, 1, flags + count - flag - 1)
        spend(s.budget, count // 8)
        first += count
    return 0


cdef void_avx2 sift_band_avx2(
    const Search* s, Py_ssize_t first, Py_ssize_t count, uint8_t* out
) noexcept nogil:
    sift_band(s, first, count, out)


cdef inline void sift_band(
    const Search* s, Py_ssize_t first, Py_ssize_t count, uint8_t* out
) noexcept nogil:
    """`sift` for position 1 in BAND rows, with a bit for each. A cell is compared only once with
    each letter, and its neighbours are then found by shifts."""
    cdef uint8_t[STRETCH + VECTOR] befores, heres, afters
    cdef Py_ssize_t i, row, cols = s.cells.cols
    cdef const uint8_t* corner = s.cells.narrow + first - cols - 1
    cdef uint8_t before = s.word[0], here = s.word[1], after = s.word[2], code, a, b, c
    for i in range(count + VECTOR):
        a = b = c = 0
        for row in range(BAND + 2):
            code = corner[row * cols + i]
            a, c = shift_in(a, code == before), shift_in(c, code == after)
            b = shift_in(b, (code == here) & (0 < row <= BAND))
        befores[i], heres[i], afters[i] = a, b, c
    cdef uint8_t corners = -<uint8_t>(s.diagonal != 0)
    for i in range(count):
        out[i] = heres[i + 1] & beside(&befores[i + 1], corners) & beside(&afters[i + 1], corners)


cdef inline uint8_t shift_in(uint8_t bits, bint bit) noexcept nogil:
    """From the top; the lowest bit must be 0. Vector units have one instruction for this mean."""
    return (bits + <uint8_t>(-bit) + 1) >> 1


cdef inline uint8_t beside(const uint8_t* bits, uint8_t corners) noexcept nogil:
    cdef uint8_t sides = (bits - 1)[0] | bits[1], column = bits[0] | (sides & corners)
    return sides | <uint8_t>(column << 1) | column >> 1


cdef bint may_go_on(Search* s, const uint8_t* at, Py_ssize_t spelled) noexcept nogil:
    """Can the first PROBED letters be completed from here, if cells may be used again? It takes
    far fewer branches than a search, and no look at the edges or at `used`."""
    cdef Py_ssize_t cols = s.cells.cols
    cdef uint8_t code = s.word[spelled]
    cdef int way, ways = 0
    s.steps -= 1
    for way in range(8):
        ways |= (at[way_down(way) * cols + way_right(way)] == code) << way
    ways &= ALL_WAYS if s.diagonal else SIDE_WAYS
    if spelled + 1 == min(s.length, <Py_ssize_t>PROBED):
        return ways
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        if may_go_on(s, at + way_down(way) * cols + way_right(way), spelled + 1):
            return True
    return False


cdef Py_ssize_t search_band(Search* s, Py_ssize_t first, Py_ssize_t count) except -1 nogil:
    """Like `search_through`, for `count` cells from `first` on and those below them in a band."""
    cdef uint8_t[STRETCH] flags
    cdef Py_ssize_t eighth, bit, cell, found
    cdef uint64_t bits
    if HAS_AVX2:
        sift_band_avx2(s, first, count, flags)
    else:
        sift_band(s, first, count, flags)
    for eighth in range(count // 8):
        memcpy(&bits, &flags[8 * eighth], 8)  # the first byte is the lowest, on x86-64 and ARM
        while bits:
            bit = lowest_bit(bits)
            bits &= bits - 1
            cell = first + (bit % 8 - 1) * s.cells.cols + 8 * eighth + bit // 8
            found = search_through(s, cell) if may_go_on(s, s.cells.narrow + cell, 2) else 0
            if found or s.steps < 0:
                return found or OUT_OF_STEPS
            spend(s.budget, 16)
    return 0


cdef Py_ssize_t skip_bands(Search* s, Py_ssize_t first, Py_ssize_t stop) except -1 nogil:
    """Go past the bands in which no path has its second cell, and return the first cell left."""
    cdef Py_ssize_t col, count, cols = s.cells.cols
    cdef int64_t steps = s.steps
    while first + BAND * cols <= stop:
        col = 0
        while col < cols:
            count = min(<Py_ssize_t>STRETCH, (cols - col + VECTOR - 1) // VECTOR * VECTOR)
            s.steps = min(s.steps + STEPS_A_CELL * BAND * count, steps + MAX_SAVED)
            if search_band(s, first + col, count):
                memset(s.used, 0, s.cells.rows * cols // 8 + 1)
                s.steps = max(s.steps, steps)
                return first
            spend(s.budget, count // 2)
            col += count
        first += BAND * cols
    return first


cdef Py_ssize_t search(Search* s) except -1 nogil:
    """Finds the same path as the textbook method."""
    cdef Py_ssize_t found, cols = s.cells.cols, area = s.cells.rows * cols
    if area < LARGE or s.length < 3 or s.cells.narrow == NULL or s.tile_ends != NULL:
        return scan(s, 0, area, False)
    # The second letter has a known letter on both sides, so far fewer cells pass the sieve.
    cdef int64_t steps = s.steps
    cdef Py_ssize_t margin = (PROBED - 2) * (cols + 1) + VECTOR  # a band looks this far around it
    cdef Py_ssize_t first = min(max(margin, <Py_ssize_t>BEFORE_BANDS), area)
    found = scan(s, 0, first, True)
    if not found and cols >= BAND_COLS:
        first = skip_bands(s, first, area - margin)
    if not found:
        found = scan(s, first, area, True)
    if found <= 0:
        return found
    # No path has an earlier second cell, so none starts more than a row before this one.
    memset(s.used, 0, area // 8 + 1)
    s.steps = max(s.steps, steps)
    return scan(s, max(0, (s.path[1].row - 1) * cols + s.path[1].col - 1), area, False)


cdef int prepare(Search* s, str word) except -1:
    """The caller frees `s.path`."""
    cdef Py_ssize_t i, area = s.cells.rows * s.cells.cols
    s.length = len(word)
    s.path = <Frame*>calloc(1, s.length * (sizeof(Frame) + sizeof(uint32_t)) + area // 8 + 1)
    if s.path == NULL:
        raise MemoryError
    s.word = <uint32_t*>(s.path + s.length)
    s.used = <uint8_t*>(s.word + s.length)
    for i in range(s.length):
        s.word[i] = <Py_UCS4>word[i]
    return 0


cdef int set_grid(Search* s, codes, tuple tiles) except -1:
    """The caller keeps both alive. Without `tiles`, each code is the number of a character."""
    cdef const uint32_t[::1] ends, letters, letter_ends
    s.cells, s.tile_ends = cells_of(codes), NULL
    if tiles is not None:
        ends, letters, letter_ends = tiles
        s.tile_ends, s.tile_letters = &ends[0], &letters[0]
        s.letter_ends = NULL if letter_ends is None else &letter_ends[0]
    return 0


cdef object run(Search* s, str word, int64_t steps):
    cdef Py_ssize_t i, found, area = s.cells.rows * s.cells.cols
    if s.tile_ends == NULL and len(word) > area:
        return []
    prepare(s, word)
    s.steps = steps + STEPS_A_LETTER * s.length
    try:
        if area < STRETCH and steps < 1 << 16:
            found = search(s)  # over sooner than the GIL changes hands
        else:
            with nogil:
                found = search(s)
        if found == OUT_OF_STEPS:
            return None
        return [(s.path[i].row, s.path[i].col) for i in range(found)]
    finally:
        free(s.path)


def trace(codes, str word, bint diagonal, int64_t steps, Clock clock, tiles=None):
    """The path, an empty list if there is none, or None if the steps ran out."""
    cdef Search s
    set_grid(&s, codes, tiles)
    s.diagonal, s.budget = diagonal, &clock.budget
    return run(&s, word, steps)


def trace_flat(
    bytearray flat, Py_ssize_t rows, str word, bint diagonal, int64_t steps, double seconds
):
    """`trace` on what `flat_ascii` gives, for an ASCII word. A tiny grid then needs no array."""
    cdef Budget budget = start_budget(seconds)
    cdef Search s
    s.cells = Cells(<uint8_t*>PyByteArray_AS_STRING(flat), NULL, rows, len(flat) // rows)
    s.diagonal, s.budget, s.tile_ends = diagonal, &budget, NULL
    return run(&s, word, steps)


@cython.final
cdef class Tracer:
    """The same backtracking with no allowance, which stops at each path and can go on."""

    cdef Search s
    cdef tuple kept
    cdef Py_ssize_t start, found

    def __cinit__(self, codes, str word, bint diagonal, Clock clock, tiles):
        self.kept = codes, tiles, clock
        set_grid(&self.s, codes, tiles)
        prepare(&self.s, word)
        self.s.diagonal, self.s.budget, self.s.steps = diagonal, &clock.budget, 1LL << 62

    def __dealloc__(self):
        free(self.s.path)

    def next_path(self):
        """An empty list once there are no more. After an exception it must not be called again."""
        cdef Search* s = &self.s
        cdef Py_ssize_t i
        with nogil:
            if self.found:
                s.path[self.found - 1].ways = 0
                self.found = extend(s, s.path + self.found - 1)
            while not self.found and self.start < s.cells.rows * s.cells.cols:
                self.found = search_from(s, self.start, ALL_WAYS)
                self.start += 1
                spend(s.budget, 1)
            spend(s.budget, 30 * self.found)
        return [(s.path[i].row, s.path[i].col) for i in range(self.found)]
