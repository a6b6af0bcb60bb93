from libc.stdint cimport int32_t, uint8_t


cdef enum:
    EMPTY = 48  # "0"
    ENEMY = 69  # "E"
    WALL = 87  # "W"

cdef struct Best:
    int32_t kills, row, col


cdef void count_along(const uint8_t* line, Py_ssize_t cols, int32_t* kills) noexcept nogil


cdef inline void add_row(
    const uint8_t* line, Py_ssize_t cols, int32_t row, const int32_t* in_row,
    int32_t* enemies, int32_t* across, int32_t* where,
) noexcept nogil:
    # Masks in place of branches let the compiler use vector instructions.
    cdef Py_ssize_t col
    cdef int32_t wall, better, enemy, here, most
    for col in range(cols):
        wall, enemy = -<int32_t>(line[col] == WALL), line[col] == ENEMY
        here, most = in_row[col], across[col]
        better = -<int32_t>(here > most)
        enemies[col] = (enemies[col] + enemy) & ~wall
        across[col] = most ^ ((most ^ here) & (better | wall))
        where[col] = where[col] ^ ((where[col] ^ row) & better)
