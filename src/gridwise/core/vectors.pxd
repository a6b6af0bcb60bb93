# Wider vectors where the processor has them.

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
    #define GRIDWISE_ALSO_AVX2 __attribute__((target_clones("avx2", "default")))
    #else
    #define GRIDWISE_ALSO_AVX2
    #endif
    """
    # Cython has no attributes for functions, so this one rides on the return type. GCC on Linux
    # then compiles the function twice, and the loader picks the version that the processor can run.
    ctypedef void void_also_avx2 "GRIDWISE_ALSO_AVX2 void"
