# Jumps ahead in a stream of random numbers, so that threads can each draw a part of it.

from libc.stdint cimport uint64_t

from gridwise.core.rng cimport Rng, draw


cdef inline void skip(Rng* rng, uint64_t draws) noexcept nogil:
    """Move on as if by this many draws, in a few microseconds.

    A draw is a linear map T of the state's bits. T ** draws equals r(T), where r is the remainder
    of x ** draws by T's characteristic polynomial, so it is a sum of the next 256 states.
    """
    cdef Rng remainder = Rng(1, 0, 0, 0), total = Rng(0, 0, 0, 0)
    cdef int bit
    for bit in range(63, -1, -1):
        if draws >> bit:
            remainder = squared(remainder)
        if draws >> bit & 1:
            remainder = times_x(remainder)
    for bit in range(256):
        total = plus(total, rng[0], coefficient(remainder, bit))
        draw(rng)
    rng[0] = total


# Below, an Rng holds the 256 coefficients of a polynomial over GF(2), the lowest in `a`.

cdef inline bint coefficient(Rng p, int power) noexcept nogil:
    cdef uint64_t[4] words = [p.a, p.b, p.c, p.d]
    return words[power >> 6] >> (power & 63) & 1


cdef inline Rng plus(Rng p, Rng q, bint wanted) noexcept nogil:
    cdef uint64_t mask = -<uint64_t>wanted
    return Rng(p.a ^ q.a & mask, p.b ^ q.b & mask, p.c ^ q.c & mask, p.d ^ q.d & mask)


cdef inline Rng times_x(Rng p) noexcept nogil:
    cdef Rng x_to_256 = Rng(
        0x9D116F2BB0F0F001ULL, 0x0280002BCEFD1A5EULL, 0x04B4EDCF26259F85ULL, 0x0003C03C3F3ECB19ULL
    )
    cdef Rng moved = Rng(p.a << 1, p.b << 1 | p.a >> 63, p.c << 1 | p.b >> 63, p.d << 1 | p.c >> 63)
    return plus(moved, x_to_256, p.d >> 63)


cdef inline Rng squared(Rng p) noexcept nogil:
    cdef Rng product = Rng(0, 0, 0, 0)
    cdef int power
    for power in range(255, -1, -1):
        product = plus(times_x(product), p, coefficient(p, power))
    return product
