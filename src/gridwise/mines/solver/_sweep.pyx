"""Every way to meet the numbers, as paths through a layered graph.

Hidden cells that touch the same numbers form a box. A layer decides how many mines one box holds.
Partial layouts that leave the same needs to the unfinished numbers merge into one node, so the
graph grows with the width of the frontier, not with its length.
"""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport leading_zeros, lowest_bit
from gridwise.mines.solver._position cimport HIDDEN, charge, is_number, zeroed


cdef enum:
    MAX_EDGES = 3_000_000  # with their nodes, under 150 MB


cdef int reserve(void* memory, size_t* space, size_t count, size_t size) except -1 nogil:
    """Grow the array whose pointer is at `memory`, if need be, to hold `count` items."""
    cdef void* grown
    if count > space[0]:
        grown = realloc((<void**>memory)[0], (count + count // 2 + 64) * size)
        if grown == NULL:
            raise MemoryError
        (<void**>memory)[0] = grown
        space[0] = count + count // 2 + 64
    return 0


@cython.final
cdef class Sweep:
    def __cinit__(self, Position position):
        self.position = position
        self.cells = <int*>zeroed(position.size, sizeof(int))
        self.left = <uint8_t*>zeroed(position.size + 8, 1)
        self.slot = <uint8_t*>zeroed(position.size, 1)

    def __dealloc__(self):
        free(self.nodes)
        free(self.edges)
        free(self.boxes)
        free(self.cells)
        free(self.roots)
        free(self.table)
        free(self.left)
        free(self.slot)

    cdef int build(self) except -1 nogil:
        """Build the graph of a propagated position, and return an Outcome."""
        cdef int cell, first, i, outcome
        cdef uint64_t eight  # cells at a time, since few are numbers with hidden neighbours
        cdef int size = self.position.size
        cdef const signed char* state = self.position.state
        cdef const uint8_t* room = self.position.room
        cdef uint8_t* left = self.left
        cdef Edge* edge
        cdef Node* source
        cdef Node* target
        self.node_count = self.edge_count = self.box_count = self.cell_count = self.root_count = 0
        memset(self.slot, 0, size)
        for cell in range(size):
            left[cell] = room[cell] * is_number(state[cell])
        charge(self.position, size)
        for first in range(0, size, 8):
            memcpy(&eight, left + first, 8)
            for cell in range(first, first + 8 if eight else first):
                if left[cell]:
                    outcome = self.sweep_part(cell)
                    if outcome != FITS:
                        return outcome
        for i in range(self.edge_count - 1, -1, -1):
            edge = self.edges + i
            source, target = self.nodes + edge.source, self.nodes + edge.target
            if target.least <= target.most:
                source.least = min(source.least, target.least + edge.mines)
                source.most = max(source.most, target.most + edge.mines)
        return FITS

    cdef int add_node(self, int least, int most) except -1 nogil:
        reserve(&self.nodes, &self.node_space, self.node_count + 1, sizeof(Node))
        cdef Node* node = self.nodes + self.node_count
        node.needs[0] = node.needs[1] = 0
        node.least, node.most = least, most
        self.node_count += 1
        return self.node_count - 1

    cdef int sweep_part(self, int number) except -1 nogil:
        """Add all that is linked to this number by shared cells."""
        cdef int outcome
        reserve(&self.roots, &self.root_space, self.root_count + 1, sizeof(int))
        self.layer = self.add_node(INT_MAX, -1)
        self.roots[self.root_count] = self.layer
        self.root_count += 1
        self.unfinished_count = 0
        self.free_slots = (1ULL << SLOTS) - 1
        while number:
            outcome = self.finish(number)
            if outcome != FITS:
                return outcome
            number = self.next_number()
        self.nodes[self.layer].least = self.nodes[self.layer].most = 0
        return FITS

    cdef int next_number(self) noexcept nogil:
        """The number that is nearest to finished, which keeps the layers narrow; or 0."""
        cdef int i, number, best = 0, kept = 0
        for i in range(self.unfinished_count):
            number = self.unfinished[i]
            if self.left[number]:
                self.unfinished[kept] = number
                kept += 1
                if best == 0 or self.left[number] < self.left[best]:
                    best = number
            else:
                self.free_slots |= 1ULL << (self.slot[number] - 1)
        self.unfinished_count = kept
        return best

    cdef int finish(self, int number) except -1 nogil:
        """Add a layer for each box that this number still waits on."""
        cdef const signed char* state = self.position.state
        cdef const int* around = self.position.around
        cdef int[8] cells
        cdef int[8] touched  # the numbers around each, as bits of a 5x5 square
        cdef int i, k, cell, size, outcome, numbers, count = 0
        for i in range(8):
            cell = number + around[i]
            if state[cell] == HIDDEN and not self.slot[cell]:
                numbers = 0
                for k in range(8):
                    numbers |= is_number(state[cell + around[k]]) << in_square(k)
                cells[count], touched[count] = cell, numbers << in_square(i)
                count += 1
        for i in range(count):
            if self.slot[cells[i]]:
                continue
            size = 0
            for k in range(i, count):
                if touched[k] == touched[i]:
                    self.slot[cells[k]] = 1
                    self.cells[self.cell_count + size] = cells[k]
                    size += 1
            outcome = self.add_box(size)
            if outcome != FITS:
                return outcome
        return FITS

    cdef int add_box(self, int size) except -1 nogil:
        """Add the layer for the `size` cells just written to the end of `cells`."""
        cdef int[8] words, shifts, lefts
        cdef uint64_t[2] unit, fresh, needs
        cdef int i, number, slot, need, count = 0
        unit[0] = unit[1] = fresh[0] = fresh[1] = 0
        for i in range(8):
            number = self.cells[self.cell_count] + self.position.around[i]
            if not is_number(self.position.state[number]):
                continue
            need = 0
            if not self.slot[number]:
                if not self.free_slots:
                    return TANGLED
                self.slot[number] = lowest_bit(self.free_slots) + 1
                self.free_slots &= self.free_slots - 1
                self.unfinished[self.unfinished_count] = number
                self.unfinished_count += 1
                need = self.position.state[number] - self.position.near[number]
            slot = self.slot[number] - 1
            self.left[number] -= size
            words[count] = slot >= SLOTS_A_WORD
            shifts[count] = 3 * (slot - words[count] * SLOTS_A_WORD)
            lefts[count] = self.left[number]
            unit[words[count]] |= 1ULL << shifts[count]
            fresh[words[count]] |= <uint64_t>need << shifts[count]
            count += 1

        cdef int end = self.node_count
        cdef int most = (end - self.layer) * (size + 1)
        if self.edge_count + most > MAX_EDGES:
            return TANGLED
        cdef int bits = 65 - leading_zeros(most)
        if self.node_count + most > <int>self.node_space:
            reserve(&self.nodes, &self.node_space, self.node_count + most, sizeof(Node))
        reserve(&self.edges, &self.edge_space, self.edge_count + most, sizeof(Edge))
        reserve(&self.boxes, &self.box_space, self.box_count + 1, sizeof(Box))
        reserve(&self.table, &self.table_space, 1 << bits, sizeof(int))
        memset(self.table, 0, sizeof(int) << bits)
        charge(self.position, 50 + 10 * most)

        cdef int source, mines, low, high, first_edge = self.edge_count
        for source in range(self.layer, end):
            needs[0] = self.nodes[source].needs[0] | fresh[0]
            needs[1] = self.nodes[source].needs[1] | fresh[1]
            low, high = 0, size
            for i in range(count):
                need = needs[words[i]] >> shifts[i] & 7
                low, high = max(low, need - lefts[i]), min(high, need)
            for mines in range(low, high + 1):
                self.edges[self.edge_count] = Edge(
                    source,
                    node_for(self, needs[0] - mines * unit[0], needs[1] - mines * unit[1], bits),
                    mines,
                    False,
                )
                self.edge_count += 1
        self.boxes[self.box_count] = Box(self.cell_count, size, first_edge, self.edge_count)
        self.box_count += 1
        self.cell_count += size
        self.layer = end
        return FITS if self.node_count > end else CLASH


cdef inline int in_square(int i) noexcept nogil:
    """How far the i-th neighbour is from the top left one, in a square five cells wide."""
    return (0xCBA75210U >> 4 * i) & 15


cdef inline int node_for(Sweep sweep, uint64_t low, uint64_t high, int bits) noexcept nogil:
    """The node of the new layer that has these needs, made if there is none."""
    cdef uint64_t at = (low + high * 0xBF58476D1CE4E5B9ULL) * 0x9E3779B97F4A7C15ULL >> (64 - bits)
    cdef Node* node
    while sweep.table[at]:
        node = sweep.nodes + sweep.table[at]
        if node.needs[0] == low and node.needs[1] == high:
            return sweep.table[at]
        at = (at + 1) & ((1 << bits) - 1)
    node = sweep.nodes + sweep.node_count
    node.needs[0], node.needs[1], node.least, node.most = low, high, INT_MAX, -1
    sweep.table[at] = sweep.node_count
    sweep.node_count += 1
    return sweep.table[at]
