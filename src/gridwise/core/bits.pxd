# Counting and finding the bits of a 64-bit word.

from libc.stdint cimport uint64_t


cdef extern from *:
    """
    #if defined(_MSC_VER) && !defined(__clang__)
    #include <intrin.h>
    static __inline int gridwise_lowest_bit(unsigned long long word) {
        unsigned long index;
        _BitScanForward64(&index, word);
        return (int)index;
    }
    static __inline int gridwise_leading_zeros(unsigned long long word) {
        unsigned long index;
        _BitScanReverse64(&index, word);
        return 63 - (int)index;
    }
    #else
    #define gridwise_lowest_bit __builtin_ctzll
    #define gridwise_leading_zeros __builtin_clzll
    #endif
    """
    # The word must not be 0.
    int lowest_bit "gridwise_lowest_bit"(uint64_t word) noexcept nogil
    int leading_zeros "gridwise_leading_zeros"(uint64_t word) noexcept nogil


cdef inline int count_bits(uint64_t word) noexcept nogil:
    # Without a flag for the processor, the compiler's own popcount is a slower library call.
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <int>((word * 0x0101010101010101ULL) >> 56)
