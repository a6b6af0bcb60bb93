# Arithmetic on counts of layouts. A double holds any count for up to 1,000 hidden cells; past that,
# Wide carries an exponent of its own. Neither rounds a count to 0, so certainty is exact.

from libc.math cimport ldexp, log


cdef struct Wide:
    double digits  # 0, or from 1 up to 2**256
    long long scale  # the value is digits * 2**(256 * scale)


ctypedef fused Tally:
    double
    Wide


cdef inline Wide tidy(double digits, long long scale) noexcept nogil:
    cdef double base = 1.157920892373162e77  # 2**256
    if digits >= base:
        return Wide(digits / base, scale + 1)
    if digits == 0:
        return Wide(0, 0)
    if digits < 1:
        return Wide(digits * base, scale - 1)
    return Wide(digits, scale)


cdef inline void set_to(Tally* tally, double value) noexcept nogil:
    if Tally is double:
        tally[0] = value
    else:
        tally[0] = tidy(value, 0)


cdef inline bint is_zero(Tally tally) noexcept nogil:
    if Tally is double:
        return tally == 0
    else:
        return tally.digits == 0


cdef inline Tally scaled(Tally tally, double factor) noexcept nogil:
    if Tally is double:
        return tally * factor
    else:
        return tidy(tally.digits * factor, tally.scale)


cdef inline Tally times(Tally one, Tally other) noexcept nogil:
    if Tally is double:
        return one * other
    else:
        return tidy(one.digits * other.digits, one.scale + other.scale)


cdef inline void add_to(Tally* total, Tally more) noexcept nogil:
    cdef double base = 1.157920892373162e77
    if Tally is double:
        total[0] += more
    elif more.digits == 0:
        pass
    elif total.digits == 0 or more.scale > total.scale + 1:
        total[0] = more
    elif more.scale == total.scale:
        total[0] = tidy(total.digits + more.digits, total.scale)
    elif more.scale == total.scale + 1:
        total[0] = tidy(total.digits / base + more.digits, more.scale)
    elif more.scale == total.scale - 1:
        total[0] = tidy(total.digits + more.digits / base, total.scale)


cdef inline double logarithm(Tally tally) noexcept nogil:
    if Tally is double:
        return log(tally)
    else:
        return log(tally.digits) + 256 * log(2) * tally.scale


cdef inline double share(Tally part, Tally rest) noexcept nogil:
    """part / (part + rest): exactly 0 or 1 only if one of the two is 0."""
    cdef double fraction
    if is_zero(part) or is_zero(rest):
        return is_zero(rest)
    add_to(&rest, part)
    if Tally is double:
        fraction = part / rest
    else:
        fraction = ldexp(part.digits / rest.digits, 256 * max(part.scale - rest.scale, -8))
    return min(max(fraction, 2.2250738585072014e-308), 0.9999999999999999)
