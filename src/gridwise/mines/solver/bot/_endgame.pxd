from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from gridwise.mines.solver._position cimport Position


cdef enum:
    MAX_CELLS = 64
    MAX_LAYOUTS = 12_000


cdef struct Effort:
    int layouts  # at most MAX_LAYOUTS
    int64_t work
    bint narrow  # try only the safest few cells: nearly as good, and several times as fast


cdef struct Memo:
    uint64_t key
    int search  # which call of `solve` wrote it
    uint16_t wins
    uint16_t exact


cdef class Endgame:
    cdef Position position
    cdef const int* cells
    cdef int cell_count, layout_count
    cdef int64_t work_limit
    cdef Effort effort

    cdef uint8_t* shown  # by layout and cell: 0 for a mine, else the number plus 1
    cdef uint64_t* mined  # by layout, a bit per cell
    cdef uint64_t* keys
    cdef uint16_t* stack
    cdef Memo* memos
    cdef int search

    cdef int best  # the cell to open
    cdef double chance  # of clearing all the cells, with the best play

    cdef int solve(self, const int* cells, int count, int mines, Effort effort) except -1 nogil
    cdef int list_layouts(self, int first, int spare_mines, int spare_cells) except -1 nogil
    cdef int wins(self, uint16_t* group, int size, int floor, uint16_t* free) except -1 nogil
    cdef int wins_after(
        self, uint16_t* group, int size, int cell, int floor, uint16_t* free
    ) except -1 nogil
