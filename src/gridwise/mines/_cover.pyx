"""Which cells of a field are opened or flagged, 64 to a word, and the flood that opens them."""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

from gridwise.core.bits cimport count_bits, lowest_bit


cdef enum:
    HIDDEN = -1

cdef uint64_t ONE = 1, TOP_BIT = ONE << 63, ALL = ~(<uint64_t>0)

# The bytes of a word are read in the machine's order, so these constants are made the same way.
cdef uint64_t GATHER
cdef uint64_t[256] SPREAD
cdef int number, place
for place in range(8):
    (<uint8_t*>&GATHER)[7 - place] = 1 << place
    for number in range(256):
        (<uint8_t*>&SPREAD[number])[place] = 255 * (number >> place & 1)


cdef struct Word:
    uint64_t blocked  # opened or flagged, so that the flood stops there
    uint64_t wanted  # to be opened; not 0 exactly while the word is on the stack

cdef struct Spot:
    uint32_t row, word

cdef struct Change:
    Spot spot
    uint64_t bits


@cython.final
cdef class Cover:
    """The memory is zeroed by the system as it is touched, so a move costs what it opens."""

    cdef const uint8_t[:, ::1] cells
    cdef Py_ssize_t rows, cols, width
    cdef Word* words
    cdef Spot* stack
    cdef Change* journal
    cdef Py_ssize_t height, capacity
    cdef readonly Py_ssize_t mark, opened

    def __cinit__(self, const uint8_t[:, ::1] cells):
        self.cells = cells
        self.rows, self.cols = cells.shape[0], cells.shape[1]
        self.width = (self.cols + 63) // 64
        self.words = <Word*>calloc(self.rows * self.width, sizeof(Word))
        self.stack = <Spot*>calloc(self.rows * self.width, sizeof(Spot))
        if self.words == NULL or self.stack == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.words)
        free(self.stack)
        free(self.journal)

    def is_blocked(self, Py_ssize_t row, Py_ssize_t col):
        return self.words[row * self.width + col // 64].blocked >> (col % 64) & 1 != 0

    def toggle_flag(self, Py_ssize_t row, Py_ssize_t col):
        self.words[row * self.width + col // 64].blocked ^= ONE << (col % 64)

    def open(self, Py_ssize_t row, Py_ssize_t col):
        """Open a safe cell, and flood from it."""
        self.want(row, col // 64, ONE << (col % 64))
        while self.height:
            self.height -= 1
            self.flood_word(self.stack[self.height])

    def rewind(self, Py_ssize_t mark, int8_t[:, ::1] view):
        """Hide again what was opened since `mark`, in `view` too unless it is None."""
        cdef Change change
        while self.mark > mark:
            self.mark -= 1
            change = self.journal[self.mark]
            self.words[change.spot.row * self.width + change.spot.word].blocked ^= change.bits
            self.opened -= count_bits(change.bits)
            while view is not None and change.bits:
                view[change.spot.row, 64 * change.spot.word + lowest_bit(change.bits)] = HIDDEN
                change.bits &= change.bits - 1

    def paint(self, Py_ssize_t mark, int8_t[:, ::1] view):
        """Copy into `view` the numbers of the cells that were opened since `mark`."""
        cdef Py_ssize_t entry, col
        cdef Change change
        for entry in range(mark, self.mark):
            change = self.journal[entry]
            col = 64 * change.spot.word
            copy_chosen(
                <uint8_t*>&view[change.spot.row, col], &self.cells[change.spot.row, col],
                change.bits, self.cols - col,
            )

    cdef inline void want(self, Py_ssize_t row, Py_ssize_t word, uint64_t bits) noexcept:
        cdef Word* target = &self.words[row * self.width + word]
        bits &= ~target.blocked
        if bits:
            if not target.wanted:
                self.stack[self.height] = Spot(row, word)
                self.height += 1
            target.wanted |= bits

    cdef inline int flood_word(self, Spot spot) except -1:
        cdef Py_ssize_t row = spot.row, word = spot.word, length = self.cols - 64 * word, near
        cdef Word* here = &self.words[row * self.width + word]
        cdef uint64_t blanks = zero_bits(&self.cells[row, 64 * word], length) & ~here.blocked
        cdef uint64_t runs = whole_runs(here.wanted & blanks, blanks)
        cdef uint64_t reach = runs | runs << 1 | runs >> 1
        if length < 64:
            reach &= (ONE << length) - 1
        self.record(spot, (here.wanted | reach) & ~here.blocked)
        here.blocked |= here.wanted | reach
        here.wanted = 0
        if not runs:
            return 0
        cdef Py_ssize_t above = max(row - 1, 0), under = min(row + 1, self.rows - 1)
        # This row is stacked last, so that the flood follows memory and not the columns.
        for near in (above, under, row):
            self.want(near, word, reach)
            if runs & 1 and word > 0:
                self.want(near, word - 1, TOP_BIT)
            if runs & TOP_BIT and length > 64:
                self.want(near, word + 1, 1)
        return 0

    cdef inline int record(self, Spot spot, uint64_t bits) except -1:
        cdef void* larger
        if self.mark == self.capacity:
            larger = realloc(self.journal, (2 * self.capacity + 64) * sizeof(Change))
            if larger == NULL:
                raise MemoryError
            self.journal, self.capacity = <Change*>larger, 2 * self.capacity + 64
        self.journal[self.mark].spot = spot
        self.journal[self.mark].bits = bits
        self.mark += 1
        self.opened += count_bits(bits)
        return 0


cdef inline uint64_t zero_bits(const uint8_t* cells, Py_ssize_t length) noexcept:
    """A bit for each of the first 64 cells that is 0."""
    cdef uint64_t bits = 0, eight
    cdef uint8_t[64] is_zero
    cdef int index
    if length < 64:
        for index in range(length):
            bits |= <uint64_t>(cells[index] == 0) << index
        return bits
    for index in range(64):
        is_zero[index] = cells[index] == 0
    for index in range(8):
        memcpy(&eight, &is_zero[8 * index], 8)
        bits |= (eight * GATHER >> 56) << (8 * index)
    return bits


cdef inline uint64_t whole_runs(uint64_t seeds, uint64_t passable) noexcept:
    """The runs of set bits in `passable` that hold a seed."""
    cdef uint64_t runs = seeds | (((passable + seeds) ^ passable) & passable)  # upwards, by carry
    cdef int shift
    for shift in (1, 2, 4, 8, 16, 32):
        runs |= passable & runs >> shift
        passable &= passable >> shift
    return runs


cdef inline void copy_chosen(
    uint8_t* target, const uint8_t* source, uint64_t bits, Py_ssize_t length
) noexcept:
    cdef uint64_t old, new
    cdef int index
    if bits == ALL:
        memcpy(target, source, 64)
    elif length >= 64:
        for index in range(8):
            memcpy(&old, target + 8 * index, 8)
            memcpy(&new, source + 8 * index, 8)
            old ^= (old ^ new) & SPREAD[bits >> (8 * index) & 255]
            memcpy(target + 8 * index, &old, 8)
    else:
        while bits:
            target[lowest_bit(bits)] = source[lowest_bit(bits)]
            bits &= bits - 1
