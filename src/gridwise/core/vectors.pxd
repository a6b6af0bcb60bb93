# What plain C cannot ask of the processor. -DGRIDWISE_PORTABLE leaves out AVX2 and SSE2.

from libc.stdint cimport uint8_t


# A hot function gets a wrapper that returns `void_avx2`, into which the compiler inlines it with
# AVX2. GCC inlines the function's callees too; Clang does so only for small ones, and for those
# with one caller. The wrapper can't be a method or return a value.
cdef extern from *:
    """
    /* GCC for Windows does not align the stack for AVX2: see building/compiler.py. */
    #if defined(_WIN32) && !defined(__clang__) && !GRIDWISE_UNALIGNED_MOVES
    #define GRIDWISE_STACK_SUITS_AVX2 0
    #else
    #define GRIDWISE_STACK_SUITS_AVX2 1
    #endif
    #if defined(__x86_64__) && GRIDWISE_STACK_SUITS_AVX2 && !GRIDWISE_PORTABLE
    #include <cpuid.h>
    #define GRIDWISE_AVX2 __attribute__((target("avx2"), flatten))
    /* Under Zig, __builtin_cpu_supports may report no features at all. */
    static inline int gridwise_has_avx2(void) {
        const unsigned needed = bit_OSXSAVE | bit_AVX;
        unsigned a, b, c, d;
        if (!__get_cpuid(1, &a, &b, &c, &d) || (c & needed) != needed) return 0;
        if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !(b & bit_AVX2)) return 0;
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
        return (a & 6) == 6;  /* the operating system saves the wide registers */
    }
    #else
    #define GRIDWISE_AVX2
    #define gridwise_has_avx2() 0
    #endif
    """
    # Cython has no attributes for functions, so this one rides on the return type.
    ctypedef void void_avx2 "GRIDWISE_AVX2 void"
    # Slow in a virtual machine: ask once, as the module loads.
    bint has_avx2 "gridwise_has_avx2"() noexcept nogil

# Every x86-64 processor has SSE2, but compilers do not find this use of it by themselves.
cdef extern from *:
    """
    #if (defined(__x86_64__) || defined(_M_X64)) && !GRIDWISE_PORTABLE
    #include <emmintrin.h>
    #define GRIDWISE_HAS_SSE2 1
    static inline int gridwise_zeros_of_16(const void* bytes) {
        __m128i sixteen = _mm_loadu_si128((const __m128i*)bytes);
        return _mm_movemask_epi8(_mm_cmpeq_epi8(sixteen, _mm_setzero_si128()));
    }
    #else
    #define GRIDWISE_HAS_SSE2 0
    #define gridwise_zeros_of_16(bytes) 0
    #endif
    """
    const bint HAS_SSE2 "GRIDWISE_HAS_SSE2"
    # A bit for each of 16 bytes that is 0. Only if HAS_SSE2.
    int zeros_of_16 "gridwise_zeros_of_16"(const uint8_t* bytes) noexcept nogil

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define gridwise_prefetch(address) __builtin_prefetch(address, 0, 2)
    #else
    #define gridwise_prefetch(address) ((void)(address))
    #endif
    """
    # A hint to bring this address into the cache.
    void prefetch "gridwise_prefetch"(const void* address) noexcept nogil
