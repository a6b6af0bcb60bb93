# 64 cells of a row as the bits of one word, the leftmost cell in the lowest bit.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from gridwise.core.bits cimport lowest_bit


cdef inline uint64_t load_eight(const uint8_t* cells) noexcept:
    cdef uint64_t eight
    memcpy(&eight, cells, 8)
    return eight


cdef inline uint64_t zero_bits(const uint8_t* cells, Py_ssize_t length) noexcept:
    """A bit for each of the first 64 cells that is 0. Cells are below 128."""
    cdef uint64_t bits = 0, tops
    cdef int index
    if length < 64:
        for index in range(length):
            bits |= <uint64_t>(cells[index] == 0) << index
        return bits
    for index in range(8):
        bits |= load_eight(cells + 8 * index)
    if not bits:
        return ~bits
    # One multiplication gathers a bit of each byte. Loaded like the cells, it suits any byte order.
    cdef uint64_t gather = load_eight(b"\x80\x40\x20\x10\x08\x04\x02\x01")
    bits = 0
    for index in range(8):
        tops = (load_eight(cells + 8 * index) + 0x7F7F7F7F7F7F7F7FULL) & 0x8080808080808080ULL
        bits |= ((tops >> 7) * gather >> 56) << (8 * index)
    return ~bits


cdef inline uint64_t whole_runs(uint64_t seeds, uint64_t passable) noexcept:
    """The runs of set bits in `passable` that hold a seed."""
    cdef uint64_t runs = seeds | (((passable + seeds) ^ passable) & passable)  # upwards, by carry
    cdef int shift
    if runs >> 1 & passable & ~runs:
        for shift in (1, 2, 4, 8, 16, 32):
            runs |= passable & runs >> shift
            passable &= passable >> shift
    return runs


cdef inline void copy_chosen(
    uint8_t* target, const uint8_t* source, uint64_t bits, Py_ssize_t length
) noexcept:
    """Copy the cells whose bits are set."""
    cdef uint64_t own_bit = load_eight(b"\x01\x02\x04\x08\x10\x20\x40\x80"), chosen, merged
    cdef int index
    if not ~bits:
        memcpy(target, source, 64)
    elif length < 64:
        while bits:
            target[lowest_bit(bits)] = source[lowest_bit(bits)]
            bits &= bits - 1
    else:
        for index in range(0, 64, 8):
            chosen = (bits >> index & 255) * 0x0101010101010101ULL & own_bit
            chosen = ((chosen + 0x7F7F7F7F7F7F7F7FULL) >> 7 & 0x0101010101010101ULL) * 255
            merged = load_eight(target + index) & ~chosen | load_eight(source + index) & chosen
            memcpy(target + index, &merged, 8)
