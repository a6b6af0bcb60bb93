"""Which cells of a field are opened or flagged, 64 to a word, and the flood that opens them.

The flood takes a strip, up to 64 words of one row, at a time, so that it runs along memory.
"""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.mines._rowbits cimport copy_chosen, whole_runs, zero_bits

import numpy as np


cdef enum:
    HIDDEN = -1
    FLAG = -2

cdef struct Strip:
    Py_ssize_t row, first  # the row, and its first word within the row
    Py_ssize_t heading  # 1 if the flood came down to it, -1 if up
    uint64_t waiting  # a bit for each word that has cells to open

cdef struct Change:
    uint64_t bits  # the cells that were opened, alike in each word of a run
    uint32_t first, stop  # the run, numbered through the whole board


cdef void* resized(void* block, size_t size) except NULL:
    block = realloc(block, size)
    if block == NULL:
        raise MemoryError
    return block


@cython.final
cdef class Cover:
    """The system zeroes memory as it is first touched, so a move costs what it opens."""

    cdef const uint8_t[:, ::1] cells
    cdef Py_ssize_t rows, cols, width, span, strips  # words per row and per strip; strips per row
    cdef uint64_t* blocked  # opened or flagged: the flood stops there
    cdef int8_t[:, ::1] view
    cdef bint has_view

    cdef Strip* stack
    cdef uint64_t* wanted  # `span` words for each strip on the stack: its cells to open
    cdef uint32_t* depths  # for each strip of the board, 1 + its place on the stack, or 0
    cdef Py_ssize_t height, stack_size

    cdef Change* journal
    cdef Py_ssize_t journal_size, sealed  # entries before `sealed` belong to earlier calls
    cdef readonly Py_ssize_t mark  # the length of the journal
    cdef readonly Py_ssize_t opened

    def __cinit__(self, const uint8_t[:, ::1] cells):
        self.cells = cells
        self.rows, self.cols = cells.shape[0], cells.shape[1]
        self.width = (self.cols + 63) // 64
        self.span, self.strips = min(self.width, 64), (self.width + 63) // 64
        self.blocked = <uint64_t*>calloc(self.rows * self.width, sizeof(uint64_t))
        self.depths = <uint32_t*>calloc(self.rows * self.strips, sizeof(uint32_t))
        if self.blocked == NULL or self.depths == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.blocked)
        free(self.stack)
        free(self.wanted)
        free(self.depths)
        free(self.journal)

    cdef inline int check(self, Py_ssize_t row, Py_ssize_t col) except -1:
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError((row, col))
        return 0

    def is_blocked(self, Py_ssize_t row, Py_ssize_t col):
        self.check(row, col)
        return self.blocked[row * self.width + col // 64] >> (col % 64) & 1 != 0

    def toggle_flag(self, Py_ssize_t row, Py_ssize_t col):
        self.check(row, col)
        self.blocked[row * self.width + col // 64] ^= 1ULL << (col % 64)
        if self.has_view:
            self.view[row, col] = FLAG if self.view[row, col] == HIDDEN else HIDDEN

    def open(self, Py_ssize_t row, Py_ssize_t col):
        """Open a safe cell, and flood from it."""
        self.check(row, col)
        self.sealed = self.mark
        self.want_cell(row, col, 1)
        while self.height:
            self.flood_top_strip()
        if self.has_view:
            self.paint(self.sealed)

    def rewind(self, Py_ssize_t mark):
        """Hide again what was opened since `mark`."""
        cdef uint8_t[64] hidden
        cdef Py_ssize_t word, col
        cdef Change* change
        memset(hidden, HIDDEN, 64)
        while self.mark > mark:
            self.mark -= 1
            change = &self.journal[self.mark]
            for word in range(change.first, change.stop):
                self.blocked[word] ^= change.bits
                self.opened -= count_bits(change.bits)
                if self.has_view:
                    col = word % self.width * 64
                    copy_chosen(
                        <uint8_t*>&self.view[word // self.width, col], hidden,
                        change.bits, self.cols - col,
                    )

    def new_view(self):
        """The view, which is kept up to date from now on. Flagged cells get their numbers too:
        cover them after."""
        cdef Py_ssize_t row, word
        cdef uint64_t bits
        array = np.empty((self.rows, self.cols), np.int8)
        self.view, self.has_view = array, True
        for row in range(self.rows):
            memset(&self.view[row, 0], HIDDEN, self.cols)
            for word in range(self.width):
                bits = self.blocked[row * self.width + word]
                if bits:
                    copy_chosen(
                        <uint8_t*>&self.view[row, 64 * word], &self.cells[row, 64 * word],
                        bits, self.cols - 64 * word,
                    )
        return array

    def logged(self, Py_ssize_t first, Py_ssize_t stop):
        """The numbers of the cells in these entries of the journal, which outlast a rewind."""
        cdef Py_ssize_t entry, word, count = 0
        cdef uint64_t bits
        for entry in range(first, stop):
            word = self.journal[entry].stop - self.journal[entry].first
            count += word * count_bits(self.journal[entry].bits)
        array = np.empty(count, np.int64)
        cdef int64_t[::1] numbers = array
        count = 0
        for entry in range(first, stop):
            for word in range(self.journal[entry].first, self.journal[entry].stop):
                bits = self.journal[entry].bits
                while bits:
                    numbers[count] = word // self.width * self.cols + word % self.width * 64
                    numbers[count] += lowest_bit(bits)
                    count += 1
                    bits &= bits - 1
        return array

    cdef void paint(self, Py_ssize_t mark) noexcept:
        """Copy into the view the numbers of the cells that were opened since `mark`."""
        cdef Py_ssize_t entry, row, col
        cdef uint32_t word, width = self.width
        for entry in range(mark, self.mark):
            for word in range(self.journal[entry].first, self.journal[entry].stop):
                row, col = word // width, word % width * 64
                copy_chosen(
                    <uint8_t*>&self.view[row, col], &self.cells[row, col],
                    self.journal[entry].bits, self.cols - col,
                )

    cdef int flood_top_strip(self) except -1:
        """Flood along the strip, then pass its reach on to the strips around it."""
        self.height -= 1
        cdef Strip strip = self.stack[self.height]
        cdef Py_ssize_t start = strip.row * self.width + strip.first, word, length, row
        cdef Py_ssize_t last = min(self.width - strip.first, 64) - 1
        cdef const uint8_t* cells = &self.cells[strip.row, 64 * strip.first]
        cdef uint64_t* blocked = self.blocked + start
        cdef uint64_t waiting = strip.waiting, touched = 0, blanks, runs, reach, spill
        cdef uint64_t[64] wanted
        cdef uint64_t[66] padded  # a word on each side catches what spills out of the strip
        cdef uint64_t* reaches = &padded[1]
        memcpy(wanted, self.wanted + self.height * self.span, 8 * (last + 1))
        memset(padded, 0, 8 * (last + 3))
        self.depths[strip.row * self.strips + strip.first // 64] = 0
        while waiting:
            word = lowest_bit(waiting)
            waiting &= waiting - 1
            length = self.cols - 64 * (strip.first + word)
            blanks = zero_bits(cells + 64 * word, length) & ~blocked[word]
            runs = whole_runs(wanted[word] & blanks, blanks)
            reach = runs | runs << 1 | runs >> 1
            if length < 64:
                reach &= (1ULL << length) - 1
            self.open_word(start + word, (wanted[word] | reach) & ~blocked[word])
            touched |= 1ULL << word
            reaches[word - 1] |= runs << 63
            reaches[word] |= reach
            reaches[word + 1] |= runs >> 63
            if word > 0:
                spill = runs << 63 & ~blocked[word - 1]
                wanted[word - 1] |= spill
                waiting |= (spill >> 63) << (word - 1)
            if word < last:
                spill = runs >> 63 & ~blocked[word + 1]
                wanted[word + 1] |= spill
                waiting |= spill << (word + 1)
        for row in range(max(strip.row - 1, 0), min(strip.row + 2, self.rows)):
            if padded[0]:
                self.want_cell(row, 64 * strip.first - 1, strip.heading)
            if padded[last + 2]:
                self.want_cell(row, 64 * (strip.first + last + 1), strip.heading)
        touched = (touched | touched << 1 | touched >> 1) & (~0ULL >> (63 - last))
        # What leaks back is stacked last and so taken first, while its rows are still in the cache.
        self.want(strip.row + strip.heading, strip.first, strip.heading, reaches, touched)
        self.want(strip.row - strip.heading, strip.first, -strip.heading, reaches, touched)
        return 0

    cdef int want_cell(self, Py_ssize_t row, Py_ssize_t col, Py_ssize_t heading) except -1:
        cdef uint64_t[64] bits
        cdef Py_ssize_t word = col // 64 % 64
        if 0 <= col < self.cols:
            bits[word] = 1ULL << (col % 64)
            self.want(row, col // 64 - word, heading, bits, 1ULL << word)
        return 0

    cdef int want(
        self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t heading,
        const uint64_t* bits, uint64_t words,
    ) except -1:
        """Have the flood open `bits` of a strip; `words` tells which of them to look at."""
        if not 0 <= row < self.rows:
            return 0
        cdef uint32_t* depth = &self.depths[row * self.strips + first // 64]
        cdef Py_ssize_t word, place = depth[0] - 1 if depth[0] else self.prepare_top()
        cdef const uint64_t* blocked = self.blocked + row * self.width + first
        cdef uint64_t* wanted = self.wanted + place * self.span
        cdef uint64_t fresh, woken = 0
        while words:
            word = lowest_bit(words)
            words &= words - 1
            fresh = bits[word] & ~blocked[word]
            wanted[word] |= fresh
            woken |= <uint64_t>(fresh != 0) << word
        if depth[0]:
            self.stack[place].waiting |= woken
        elif woken:
            self.stack[place] = Strip(row, first, heading, woken)
            self.height += 1
            depth[0] = self.height
        return 0

    cdef inline Py_ssize_t prepare_top(self) except -1:
        """Clear the place above the stack, and return it."""
        cdef Py_ssize_t size = 2 * self.stack_size + 8
        if self.height == self.stack_size:
            self.stack = <Strip*>resized(self.stack, size * sizeof(Strip))
            self.wanted = <uint64_t*>resized(self.wanted, size * self.span * 8)
            self.stack_size = size
        memset(self.wanted + self.height * self.span, 0, self.span * 8)
        return self.height

    cdef inline int open_word(self, Py_ssize_t word, uint64_t bits) except -1:
        cdef Change* latest = &self.journal[self.mark - 1] if self.mark > self.sealed else NULL
        cdef Py_ssize_t size = 2 * self.journal_size + 64
        if latest and latest.bits == bits and latest.stop == word:
            latest.stop += 1
        else:
            if self.mark == self.journal_size:
                self.journal = <Change*>resized(self.journal, size * sizeof(Change))
                self.journal_size = size
            self.journal[self.mark] = Change(bits, word, word + 1)
            self.mark += 1
        self.blocked[word] |= bits
        self.opened += count_bits(bits)
        return 0
