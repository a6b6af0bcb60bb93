# 64 cells of a row as the bits of one word, the leftmost cell in the lowest bit.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from gridwise.core.vectors cimport HAS_SSE2, zeros_of_16


cdef inline uint64_t load_eight(const uint8_t* cells) noexcept:
    cdef uint64_t eight
    memcpy(&eight, cells, 8)
    return eight


cdef inline uint64_t merged_64(const uint8_t* cells) noexcept:
    """0 only if all 64 cells are."""
    cdef uint64_t merged = 0
    cdef int index
    for index in range(8):
        merged |= load_eight(cells + 8 * index)
    return merged


cdef inline uint64_t zero_bits(const uint8_t* cells, Py_ssize_t length) noexcept:
    """A bit for each of the first 64 cells that is 0."""
    cdef uint8_t[64] marks
    cdef uint64_t bits = 0
    cdef int index
    if length < 64:
        for index in range(length):
            bits |= <uint64_t>(cells[index] == 0) << index
        return bits
    if HAS_SSE2:
        for index in range(4):
            bits |= <uint64_t>zeros_of_16(cells + 16 * index) << 16 * index
        return bits
    for index in range(64):
        marks[index] = -<uint8_t>(cells[index] == 0)
    for index in range(8):
        bits |= load_eight(marks + 8 * index) & 0x0101010101010101ULL << index
    return transposed(bits)


cdef inline uint64_t transposed(uint64_t bits) noexcept:
    """Move bit i of byte j to bit j of byte i. The first byte is the lowest, on x86-64 and ARM."""
    bits = swapped(bits, 0x00AA00AA00AA00AAULL, 7)
    bits = swapped(bits, 0x0000CCCC0000CCCCULL, 14)
    return swapped(bits, 0x00000000F0F0F0F0ULL, 28)


cdef inline uint64_t swapped(uint64_t bits, uint64_t chosen, int distance) noexcept:
    cdef uint64_t differ = (bits ^ bits >> distance) & chosen
    return bits ^ differ ^ differ << distance


cdef inline uint64_t whole_runs(uint64_t seeds, uint64_t passable) noexcept:
    """The runs of set bits in `passable` that hold a seed."""
    cdef uint64_t runs = seeds | (((passable + seeds) ^ passable) & passable)  # upwards, by carry
    cdef int shift
    if runs >> 1 & passable & ~runs:
        for shift in (1, 2, 4, 8, 16, 32):
            runs |= passable & runs >> shift
            passable &= passable >> shift
    return runs


cdef inline uint64_t with_neighbours(uint64_t bits) noexcept:
    return bits | bits << 1 | bits >> 1
