"""Which cells of a field are opened or flagged, 64 to a word, and the flood that opens them.

The flood takes a strip, up to 64 words of one row, at a time, so that it runs along memory. It
first finds all that it reaches, and then opens each word once.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.core.vectors cimport prefetch
from gridwise.mines._rowbits cimport load_eight, merged_64, whole_runs, with_neighbours, zero_bits

import numpy as np


cdef enum:
    HIDDEN = -1
    FLAG = -2
    PAGE = 1 << 12  # bytes
    LARGE = 1 << 20  # cells

cdef struct Word:
    uint64_t blanks  # the cells that pass the flood on: zeros that are not blocked
    uint64_t reached

cdef struct Strip:
    int32_t row, first  # the row, and its first word within the row
    int32_t heading  # 1 if the flood came down to it, -1 if up
    uint32_t under  # the place of the next strip on the stack, or 0
    # A bit for each word:
    uint64_t touched  # the flood has reached a cell of it; unless plain, its Word is filled in
    uint64_t plain  # touched, and all blanks: such words flood together, by their bits alone
    uint64_t waiting  # the flood has yet to go on from it; while any is, the strip is on the stack

cdef struct Change:  # no larger than a Word, whose room it takes
    uint64_t bits  # the cells that were opened
    uint32_t row, word


cdef uint8_t[64] ZEROS
cdef uint8_t[256][8] HIDING  # for the bits of eight cells: 0 where one is set, and else HIDDEN


cdef void fill_hiding() noexcept:
    cdef int bits, cell
    for bits in range(256):
        for cell in range(8):
            HIDING[bits][cell] = 0 if bits >> cell & 1 else <uint8_t>HIDDEN


fill_hiding()


cdef inline void show_only(
    int8_t* view, const uint8_t* cells, uint64_t bits, Py_ssize_t length
) noexcept:
    """Show the cells of a word whose bits are set, and hide the others."""
    cdef uint64_t eight
    cdef int at
    if length < 64:
        for at in range(length):
            view[at] = cells[at] | <int8_t>((bits >> at & 1) - 1)
    elif not bits:
        memset(view, HIDDEN, 64)
    elif not ~bits:
        memcpy(view, cells, 64)
    else:
        for at in range(8):
            eight = load_eight(cells + 8 * at) | load_eight(HIDING[bits >> 8 * at & 255])
            memcpy(view + 8 * at, &eight, 8)


cdef inline void copy_chosen(
    int8_t* view, const uint8_t* source, uint64_t bits, Py_ssize_t length
) noexcept:
    """Copy the cells of a word whose bits are set."""
    cdef uint64_t kept, eight
    cdef int at
    if not ~bits:
        memcpy(view, source, 64)
    elif length < 64:
        while bits:
            view[lowest_bit(bits)] = source[lowest_bit(bits)]
            bits &= bits - 1
    else:
        for at in range(8):
            kept = load_eight(HIDING[bits >> 8 * at & 255])
            eight = load_eight(<uint8_t*>view + 8 * at) & kept | load_eight(source + 8 * at) & ~kept
            memcpy(view + 8 * at, &eight, 8)


cdef object empty_apart_from(const uint8_t* source, Py_ssize_t rows, Py_ssize_t cols):
    """An array to copy `source` to. The allocator often starts a large one a few bytes further into
    its page than the source, and then each load waits for the store before it."""
    if rows * cols < LARGE:
        return np.empty((rows, cols), np.int8)
    block = np.empty(rows * cols + PAGE, np.int8)
    cdef size_t start = block.ctypes.data, skip = (<size_t>source + PAGE // 2 - start) % PAGE
    array = block[skip : skip + rows * cols].reshape(rows, cols)
    block.setflags(write=False)  # so that the array can be made read-only for good
    return array


@cython.final
cdef class Cover:
    """The system zeroes memory as it is first touched, so a move costs what it opens."""

    cdef const uint8_t[:, ::1] cells
    cdef Py_ssize_t rows, cols, width, span, strips  # words per row and per strip; strips per row
    cdef uint64_t* blocked  # opened or flagged: the flood stops there
    cdef uint64_t* opened_plain  # for each strip, the words that a flood opened as plain: all zeros
    cdef int8_t[:, ::1] view
    cdef bint has_view

    cdef Change* journal
    cdef Py_ssize_t journal_bytes
    cdef readonly Py_ssize_t mark  # the length of the journal
    cdef readonly Py_ssize_t opened

    # A flood works past the journal's end, where each Strip that it touches is followed by `span`
    # Words. That saves fresh memory, which costs as much as the flood itself.
    cdef Py_ssize_t strip_bytes, strip_count
    cdef uint32_t* places  # for each strip of the board, its place there from 1, or 0
    cdef bint mostly_plain  # were the words that were filled in last?
    cdef uint32_t top  # the place of the strip on top of the stack, or 0

    def __cinit__(self, const uint8_t[:, ::1] cells):
        self.cells = cells
        self.rows, self.cols = cells.shape[0], cells.shape[1]
        self.width = (self.cols + 63) // 64
        self.span, self.strips = min(self.width, 64), (self.width + 63) // 64
        self.strip_bytes = sizeof(Strip) + self.span * sizeof(Word)
        self.blocked = <uint64_t*>calloc(self.rows * self.width, sizeof(uint64_t))
        self.opened_plain = <uint64_t*>calloc(self.rows * self.strips, sizeof(uint64_t))
        self.places = <uint32_t*>calloc(self.rows * self.strips, sizeof(uint32_t))
        if self.blocked == NULL or self.opened_plain == NULL or self.places == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.blocked)
        free(self.opened_plain)
        free(self.places)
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
        cdef Py_ssize_t place, mark = self.mark
        cdef Strip* strip
        self.strip_count = self.top = 0
        try:
            self.reach_cell(row, col, 1)
            while self.top:
                self.flood_top_strip()
        finally:
            for place in range(1, self.strip_count + 1):
                strip = self.strip_at(place)
                self.places[strip.row * self.strips + strip.first // 64] = 0
        self.open_reached()
        if self.has_view:
            for place in range(mark, self.mark):
                self.paint(self.journal[place], NULL)

    def rewind(self, Py_ssize_t mark):
        """Hide again what was opened since `mark`."""
        cdef uint8_t[64] hidden
        cdef Change change
        cdef Py_ssize_t strip
        memset(hidden, HIDDEN, 64)
        while self.mark > mark:
            self.mark -= 1
            change = self.journal[self.mark]
            self.blocked[change.row * self.width + change.word] ^= change.bits
            strip = change.row * self.strips + change.word // 64
            self.opened_plain[strip] &= ~(1ULL << change.word % 64)
            self.opened -= count_bits(change.bits)
            if self.has_view:
                self.paint(change, hidden)

    def new_view(self):
        """The view, which is kept up to date from now on. Flagged cells get their numbers too:
        cover them after."""
        cdef Py_ssize_t _, word, cols = self.cols, width = self.width
        cdef const uint64_t* blocked = self.blocked
        cdef const uint64_t* plain = self.opened_plain
        cdef const uint8_t* cells = &self.cells[0, 0]
        cdef const uint8_t* zeros = ZEROS
        cdef const uint8_t* source
        array = empty_apart_from(cells, self.rows, cols)
        self.view, self.has_view = array, True
        cdef int8_t* view = &self.view[0, 0]
        for _ in range(self.rows):
            for word in range(width):
                # ZEROS is in the cache, and the field may not be.
                source = zeros if plain[word // 64] >> word % 64 & 1 else cells + 64 * word
                show_only(view + 64 * word, source, blocked[word], cols - 64 * word)
            view, cells = view + cols, cells + cols
            blocked, plain = blocked + width, plain + self.strips
        return array

    def logged(self, Py_ssize_t first, Py_ssize_t stop):
        """The numbers of the cells in these entries of the journal, which outlast a rewind."""
        cdef Py_ssize_t entry, count = 0
        cdef Change change
        for entry in range(first, stop):
            count += count_bits(self.journal[entry].bits)
        array = np.empty(count, np.int64)
        cdef int64_t[::1] numbers = array
        count = 0
        for entry in range(first, stop):
            change = self.journal[entry]
            while change.bits:
                numbers[count] = change.row * self.cols + 64 * change.word + lowest_bit(change.bits)
                count += 1
                change.bits &= change.bits - 1
        return array

    cdef inline void paint(self, Change change, const uint8_t* source) noexcept:
        """Copy the cells that changed into the view: from `source`, or else from the field."""
        cdef Py_ssize_t col = 64 * change.word
        source = source if source else &self.cells[change.row, col]
        copy_chosen(&self.view[change.row, col], source, change.bits, self.cols - col)

    cdef inline Strip* strip_at(self, Py_ssize_t place) noexcept:
        """Valid until another strip is added."""
        return <Strip*>(<char*>(self.journal + self.mark) + (place - 1) * self.strip_bytes)

    cdef int flood_top_strip(self) except -1:
        """Flood along the strip, then pass its reach on to the strips around it."""
        cdef Strip* strip = self.strip_at(self.top)
        cdef Word* words = <Word*>(strip + 1)
        cdef Py_ssize_t row = strip.row, first = strip.first, heading = strip.heading, word, near
        cdef Py_ssize_t last = min(self.width - first, 64) - 1
        cdef uint64_t in_strip = ~0ULL >> (63 - last), flooded = 0, waiting, runs, reach
        cdef uint64_t lows, highs  # a bit for each word whose first cell was flooded; or its last
        cdef uint64_t[66] padded  # a word on each side catches what spills out of the strip
        cdef uint64_t* reaches = &padded[1]
        self.top = strip.under
        memset(padded, 0, 8 * (last + 3))
        while strip.waiting:
            waiting, flooded = strip.waiting & ~strip.plain, flooded | strip.waiting
            lows = highs = strip.waiting & strip.plain
            strip.waiting = 0
            while waiting:
                word = lowest_bit(waiting)
                waiting &= waiting - 1
                runs = whole_runs(words[word].reached & words[word].blanks, words[word].blanks)
                reach = with_neighbours(runs)
                words[word].blanks ^= runs
                words[word].reached |= reach
                reaches[word] |= reach
                lows |= (runs & 1) << word
                highs |= (runs >> 63) << word
            padded[0] |= lows & 1
            padded[last + 2] |= highs >> last
            # Nothing has to cross the border of two words if the cells on both sides were flooded.
            if lows >> 1 != highs & (in_strip >> 1):
                flooded |= self.spill(strip, lows >> 1 & ~highs, 1ULL << 63, reaches)
                flooded |= self.spill(strip, highs << 1 & ~lows & in_strip, 1, reaches)
        cdef uint64_t whole = strip.plain
        if padded[0] and first > 0:
            for near in range(row - 1, row + 2):
                self.reach_cell(near, 64 * first - 1, heading)
        if padded[last + 2] and first + 64 < self.width:
            for near in range(row - 1, row + 2):
                self.reach_cell(near, 64 * (first + 64), heading)
        # What leaks back is stacked last and so taken first, while its rows are still in the cache.
        self.reach(row + heading, first, heading, reaches, flooded, whole)
        self.reach(row - heading, first, -heading, reaches, flooded, whole)
        return 0

    cdef inline uint64_t spill(
        self, Strip* strip, uint64_t chosen, uint64_t bit, uint64_t* reaches
    ) noexcept:
        """Reach one cell in each of the chosen words, which it returns."""
        cdef Word* words = <Word*>(strip + 1)
        cdef Py_ssize_t word
        self.touch(strip, chosen)
        cdef uint64_t rest = chosen & ~strip.plain
        while rest:
            word = lowest_bit(rest)
            rest &= rest - 1
            reaches[word] |= bit
            words[word].reached |= bit
            strip.waiting |= <uint64_t>(words[word].blanks & bit != 0) << word
        return chosen

    cdef int reach_cell(self, Py_ssize_t row, Py_ssize_t col, Py_ssize_t heading) except -1:
        cdef uint64_t[64] bits
        cdef Py_ssize_t word = col // 64 % 64
        bits[word] = 1ULL << (col % 64)
        return self.reach(row, col // 64 - word, heading, bits, 1ULL << word, 0)

    cdef int reach(
        self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t heading,
        const uint64_t* bits, uint64_t chosen, uint64_t whole,
    ) except -1:
        """Have the flood reach the `chosen` words of a strip: their `bits`, unless `whole`."""
        if not 0 <= row < self.rows:
            return 0
        cdef uint32_t* place = &self.places[row * self.strips + first // 64]
        if not place[0]:
            place[0] = self.add_strip(row, first, heading)
        cdef Strip* strip = self.strip_at(place[0])
        cdef Word* words = <Word*>(strip + 1)
        cdef Py_ssize_t word
        cdef uint64_t woken = 0, cells
        cdef bint is_stacked = strip.waiting != 0
        self.touch(strip, chosen)
        chosen &= ~strip.plain
        while chosen:
            word = lowest_bit(chosen)
            chosen &= chosen - 1
            cells = bits[word] | (0 - (whole >> word & 1))
            words[word].reached |= cells
            woken |= <uint64_t>(cells & words[word].blanks != 0) << word
        strip.waiting |= woken
        if strip.waiting and not is_stacked:
            strip.heading, strip.under, self.top = heading, self.top, place[0]
        return 0

    cdef inline Py_ssize_t add_strip(self, Py_ssize_t row, Py_ssize_t first, int heading) except -1:
        cdef Py_ssize_t kept = self.mark * sizeof(Change), size
        cdef Py_ssize_t needed = kept + (self.strip_count + 1) * self.strip_bytes
        cdef void* journal
        if needed > self.journal_bytes:
            # Room that is never touched is free, and each move of the journal touches fresh memory.
            size = min(16 * needed, 2 * kept + self.rows * self.strips * self.strip_bytes)
            journal = realloc(self.journal, size)
            if journal == NULL:
                raise MemoryError
            self.journal, self.journal_bytes = <Change*>journal, size
        self.strip_count += 1
        self.strip_at(self.strip_count)[0] = Strip(row, first, heading, 0, 0, 0, 0)
        return self.strip_count

    cdef inline void touch(self, Strip* strip, uint64_t chosen) noexcept:
        if chosen & ~strip.touched:
            self.fill_in(strip, chosen & ~strip.touched)

    cdef void fill_in(self, Strip* strip, uint64_t chosen) noexcept:
        cdef const uint8_t* cells = &self.cells[strip.row, 64 * <Py_ssize_t>strip.first]
        cdef const uint64_t* blocked = self.blocked + strip.row * self.width + strip.first
        cdef Py_ssize_t word, cols = self.cols - 64 * <Py_ssize_t>strip.first
        cdef bint has_next = 0 <= strip.row + strip.heading < self.rows
        cdef const uint8_t* next_row = cells + has_next * strip.heading * self.cols
        cdef Word* words = <Word*>(strip + 1)
        cdef uint64_t blanks, plain = 0, rest = 0
        # Where most words are plain, a quick test of all of them spares a close look at most.
        if self.mostly_plain:
            rest = chosen & ((1ULL << cols // 64) - 1) if cols < 64 * 64 else chosen
        while rest:
            word = lowest_bit(rest)
            rest &= rest - 1
            prefetch(next_row + 64 * word)
            plain |= <uint64_t>(merged_64(cells + 64 * word) | blocked[word] == 0) << word
        rest = chosen ^ plain
        while rest:
            word = lowest_bit(rest)
            rest &= rest - 1
            prefetch(next_row + 64 * word)
            blanks = zero_bits(cells + 64 * word, cols - 64 * word) & ~blocked[word]
            words[word] = Word(blanks, 0)
            plain |= <uint64_t>(not ~blanks) << word
        self.mostly_plain = plain and 2 * count_bits(plain) > count_bits(chosen)
        strip.touched |= chosen
        strip.plain |= plain
        strip.waiting |= plain

    cdef void open_reached(self) noexcept:
        """Open what the flood reached, and write the changes over its strips."""
        cdef uint64_t on_board = ~0ULL >> (64 * self.width - self.cols)
        cdef Py_ssize_t place, word, last, mark = self.mark, opened = self.opened
        cdef Change* journal = self.journal
        cdef uint64_t* blocked
        cdef Word* words
        cdef Strip strip
        cdef Change change
        for place in range(1, self.strip_count + 1):
            strip, words = self.strip_at(place)[0], <Word*>(self.strip_at(place) + 1)
            blocked = self.blocked + strip.row * self.width + strip.first
            last = self.width - 1 - strip.first
            strip.touched ^= strip.plain
            if last < 64 and strip.touched >> last:
                words[last].reached &= on_board
            while strip.touched:
                word = lowest_bit(strip.touched)
                strip.touched &= strip.touched - 1
                change = Change(words[word].reached & ~blocked[word], strip.row, strip.first + word)
                blocked[word] |= change.bits
                opened += count_bits(change.bits)
                memcpy(journal + mark, &change, sizeof(Change))
                mark += change.bits != 0
            self.opened_plain[strip.row * self.strips + strip.first // 64] |= strip.plain
            # Last, since these changes may overwrite any of the strip's Words.
            while strip.plain:
                word = lowest_bit(strip.plain)
                strip.plain &= strip.plain - 1
                blocked[word] = ~0ULL
                journal[mark] = Change(~0ULL, strip.row, strip.first + word)
                mark, opened = mark + 1, opened + 64
        self.mark, self.opened = mark, opened
