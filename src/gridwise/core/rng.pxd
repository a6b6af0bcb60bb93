# The project's random numbers: Blackman and Vigna's xoshiro256++, seeded through SplitMix64.
# Seeded boards are pinned to these streams on every platform, so none of this may change.

from libc.stdint cimport uint32_t, uint64_t


cdef struct Rng:
    uint64_t a, b, c, d


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    """SplitMix64's scrambler: a bijection in which every input bit moves every output bit."""
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline Rng seeded(uint64_t seed) noexcept nogil:
    cdef uint64_t step = 0x9E3779B97F4A7C15ULL
    cdef Rng rng
    rng.a = mix(seed + step)
    rng.b = mix(seed + 2 * step)
    rng.c = mix(seed + 3 * step)
    rng.d = mix(seed + 4 * step)
    return rng


cdef inline uint64_t draw(Rng* rng) noexcept nogil:
    """The next 64 random bits."""
    cdef uint64_t total = rng.a + rng.d
    cdef uint64_t result = ((total << 23) | (total >> 41)) + rng.a
    cdef uint64_t shifted = rng.b << 17
    rng.c ^= rng.a
    rng.d ^= rng.b
    rng.b ^= rng.c
    rng.a ^= rng.d
    rng.c ^= shifted
    rng.d = (rng.d << 45) | (rng.d >> 19)
    return result


cdef inline uint32_t below(Rng* rng, uint32_t bound) noexcept nogil:
    """Uniform in [0, bound), without bias (Lemire's multiply and reject); bound is 1 or more."""
    cdef uint64_t product = (draw(rng) >> 32) * bound
    cdef uint32_t uneven
    if <uint32_t>product < bound:
        uneven = <uint32_t>(0x100000000ULL % bound)
        while <uint32_t>product < uneven:
            product = (draw(rng) >> 32) * bound
    return <uint32_t>(product >> 32)
