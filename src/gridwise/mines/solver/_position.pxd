from libc.stdint cimport int8_t, int64_t, uint8_t

from gridwise.core.budget cimport Budget, spend


# A cell's state is one of these, or the number that it shows.
cdef enum:
    HIDDEN = -1  # nothing is settled about it
    MINE = 9
    SAFE = 10  # no mine, but its number is not known
    WALL = 11  # the margin around the board


cdef class Position:
    cdef int rows, cols, stride, size
    cdef int[8] around
    cdef int[24] nearby  # the cells whose neighbourhoods overlap a cell's own
    cdef uint8_t[24] overlap  # for each of those, the bits of `around` that it touches too

    cdef int8_t* state
    cdef uint8_t* near  # settled mines around each cell
    cdef uint8_t* room  # HIDDEN cells around each cell
    cdef int hidden
    cdef int mines  # how many of the HIDDEN cells are mines

    cdef int* trail  # the settled cells, oldest first
    cdef int settled, propagated, opened  # lengths of the trail
    cdef int* waiting  # numbers that changed since they were compared with those nearby
    cdef uint8_t* is_waiting
    cdef int waiting_count
    cdef bint one_number_only  # `deduce` leaves out the rule for two numbers

    cdef Budget budget
    cdef int64_t work  # in about a nanosecond each; unlike the clock, the same in every run

    cdef void cover(self, int mines) noexcept nogil
    cdef bint load(self, const int8_t* view, int mines) noexcept nogil
    cdef void settle(self, int cell, int state) noexcept nogil
    cdef bint check(self, int number) noexcept nogil
    cdef bint propagate(self) noexcept nogil
    cdef void undo(self, int settled) noexcept nogil
    cdef void wake(self, int cell) noexcept nogil
    cdef void settle_around(self, int cell, int chosen, int state) noexcept nogil
    cdef inline int hidden_around(self, int cell) noexcept nogil
    cdef int walls(self, int cell) noexcept nogil
    cdef int list_linked(self, int cell, int* cells, int8_t* marks) noexcept nogil
    cdef void compare(self, int number) noexcept nogil
    cdef int find_clash(self) except -1 nogil
    cdef int deduce(self, const uint8_t* truth) except -1 nogil


cdef void* zeroed(size_t count, size_t size) except NULL


cdef inline bint is_number(int8_t state) noexcept nogil:
    return <uint8_t>state <= 8


cdef inline int cell_at(Position position, int row, int col) noexcept nogil:
    return (row + 2) * position.stride + col + 2


cdef inline int row_of(Position position, int cell) noexcept nogil:
    return (cell - 2) // position.stride - 2


cdef inline int col_of(Position position, int cell) noexcept nogil:
    return (cell - 2) % position.stride


cdef inline tuple row_and_col(Position position, int cell):
    return row_of(position, cell), col_of(position, cell)


cdef inline int charge(Position position, int64_t work) except -1 nogil:
    position.work += work
    return spend(&position.budget, work)
