# Counting and finding the bits of a 64-bit word.

from libc.stdint cimport uint64_t


cdef extern from *:
    # GCC and Clang have these for every processor; the word must not be 0.
    int lowest_bit "__builtin_ctzll"(uint64_t word) noexcept nogil
    int leading_zeros "__builtin_clzll"(uint64_t word) noexcept nogil


cdef inline int count_bits(uint64_t word) noexcept nogil:
    # Without a flag for the processor, the compiler's own popcount is a slower library call.
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <int>((word * 0x0101010101010101ULL) >> 56)
