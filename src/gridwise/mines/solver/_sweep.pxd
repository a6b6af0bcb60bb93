from libc.stdint cimport uint8_t, uint64_t

from gridwise.mines.solver._position cimport Position


cdef enum Outcome:
    FITS
    CLASH  # no layout fits the numbers
    WRONG_TOTAL  # some do, but none with the right total
    TANGLED  # past the budget


cdef enum:
    SLOTS_A_WORD = 21  # a number needs at most 7 more mines: three bits
    SLOTS = 2 * SLOTS_A_WORD


cdef struct Node:
    uint64_t[2] needs  # what each unfinished number still needs, by its slot
    int least, most  # the mines on the paths from here to the end; least > most if there is none
    int at  # where its tallies are kept, one for each of those totals


cdef struct Edge:
    int source, target
    short mines  # in the edge's box
    short used  # by some layout of the whole board


cdef struct Box:
    int first_cell, size
    int first_edge, end_edge


cdef class Sweep:
    cdef Position position
    cdef Node* nodes
    cdef Edge* edges
    cdef Box* boxes
    cdef int* cells  # the frontier, box by box
    cdef int* roots  # the first node of each part of the frontier
    cdef int* table
    cdef int node_count, edge_count, box_count, cell_count, root_count
    cdef size_t node_space, edge_space, box_space, root_space, table_space

    cdef uint8_t* left  # for each number, its hidden neighbours that are not in a box yet
    cdef uint8_t* slot  # for a number its slot plus 1, and for a cell in a box 1; else 0
    cdef int[SLOTS] unfinished
    cdef int unfinished_count
    cdef uint64_t free_slots
    cdef int layer  # the first node of the newest layer

    cdef int build(self) except -1 nogil
    cdef int sweep_part(self, int number) except -1 nogil
    cdef int next_number(self) noexcept nogil
    cdef int finish(self, int number) except -1 nogil
    cdef int add_box(self, int size) except -1 nogil
    cdef int add_node(self, int least, int most) except -1 nogil


cdef int reserve(void* memory, size_t* space, size_t count, size_t size) except -1 nogil
