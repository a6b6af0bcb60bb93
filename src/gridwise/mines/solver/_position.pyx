"""What is settled about a board, and the deductions from one number or two.

Cells are numbered row by row inside a margin two cells wide, so no loop tests for an edge.
"""

cimport cython
from libc.stdlib cimport abs, calloc, free
from libc.string cimport memset

from gridwise.core.bits cimport count_bits
from gridwise.core.budget cimport start_budget


cdef void* zeroed(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count, size)
    if memory == NULL:
        raise MemoryError
    return memory


cdef inline void add_around(uint8_t* cell, Py_ssize_t stride, uint8_t amount) noexcept nogil:
    cdef Py_ssize_t right
    for right in range(-1, 2):
        cell[right - stride] += amount
        cell[right + stride] += amount
    (cell - 1)[0] += amount
    cell[1] += amount


cdef inline void wake_around(Position position, int cell) noexcept nogil:
    """`wake` each neighbour, with no branch to mispredict."""
    cdef const int8_t* state = position.state
    cdef const uint8_t* room = position.room
    cdef uint8_t* is_waiting = position.is_waiting
    cdef int* waiting = position.waiting
    cdef int i, other, count = position.waiting_count
    cdef bint wakes
    for i in range(8):
        other = cell + position.around[i]
        wakes = is_number(state[other]) & (room[other] != 0) & (is_waiting[other] ^ 1)
        is_waiting[other] |= wakes
        waiting[count] = other
        count += wakes
    position.waiting_count = count


@cython.final
cdef class Position:
    def __cinit__(self, int rows, int cols, double seconds):
        self.rows, self.cols, self.stride = rows, cols, cols + 2
        self.size = (rows + 4) * self.stride + 4
        self.budget = start_budget(seconds)
        self.state = <int8_t*>zeroed(self.size, 1)
        self.near = <uint8_t*>zeroed(self.size, 1)
        self.room = <uint8_t*>zeroed(self.size, 1)
        self.is_waiting = <uint8_t*>zeroed(self.size, 1)
        self.trail = <int*>zeroed(self.size, sizeof(int))
        self.waiting = <int*>zeroed(self.size, sizeof(int))

        # Both lists are in reading order, so the step opposite the i-th is the i-th from the end.
        cdef int i, far, down, right, other_down, other_right
        for i in range(8):
            down, right = (i + (i >= 4)) // 3 - 1, (i + (i >= 4)) % 3 - 1
            self.around[i] = down * self.stride + right
            for far in range(24):
                other_down = (far + (far >= 12)) // 5 - 2
                other_right = (far + (far >= 12)) % 5 - 2
                self.nearby[far] = other_down * self.stride + other_right
                if abs(other_down - down) <= 1 and abs(other_right - right) <= 1:
                    self.overlap[far] |= 1 << i

    def __dealloc__(self):
        free(self.state)
        free(self.near)
        free(self.room)
        free(self.is_waiting)
        free(self.trail)
        free(self.waiting)

    cdef void cover(self, int mines) noexcept nogil:
        """Start again with every cell hidden."""
        cdef int row, first, tall
        memset(self.state, WALL, self.size)
        memset(self.near, 0, self.size)
        memset(self.is_waiting, 0, self.size)
        for row in range(self.rows):
            first = cell_at(self, row, 0)
            tall = 1 + (row > 0) + (row < self.rows - 1)
            memset(self.state + first, HIDDEN, self.cols)
            memset(self.room + first, 3 * tall - 1, self.cols)
            self.room[first] -= tall
            self.room[first + self.cols - 1] -= tall
        self.hidden, self.mines = self.rows * self.cols, mines
        self.settled = self.propagated = self.opened = self.waiting_count = 0

    cdef bint load(self, const int8_t* view, int mines) noexcept nogil:
        """Start again from a view, where flags count as hidden. False if numbers clash."""
        cdef int row, col, i
        self.cover(mines)
        for row in range(self.rows):
            for col in range(self.cols):
                if view[row * self.cols + col] >= 0:
                    self.settle(cell_at(self, row, col), view[row * self.cols + col])
        self.propagated = self.settled
        for i in range(self.propagated):
            if is_number(self.state[self.trail[i]]) and not self.check(self.trail[i]):
                return False
        return self.propagate()

    cdef void settle(self, int cell, int state) noexcept nogil:
        self.state[cell] = state
        self.trail[self.settled] = cell
        self.settled += 1
        self.hidden -= 1
        add_around(self.room + cell, self.stride, -1)
        if state == MINE:
            self.mines -= 1
            add_around(self.near + cell, self.stride, 1)

    cdef void undo(self, int settled) noexcept nogil:
        """Hide again all but the first `settled` cells of the trail."""
        cdef int cell
        while self.settled > settled:
            self.settled -= 1
            self.hidden += 1
            cell = self.trail[self.settled]
            add_around(self.room + cell, self.stride, 1)
            if self.state[cell] == MINE:
                self.mines += 1
                add_around(self.near + cell, self.stride, -1)
            self.state[cell] = HIDDEN
        self.propagated = settled

    cdef void settle_around(self, int cell, int chosen, int state) noexcept nogil:
        """Settle the hidden neighbours whose bits are `chosen`."""
        cdef int i
        for i in range(8):
            if chosen >> i & 1 and self.state[cell + self.around[i]] == HIDDEN:
                self.settle(cell + self.around[i], state)

    cdef bint check(self, int number) noexcept nogil:
        """Settle what this number settles alone. False if it cannot be met."""
        cdef int need = self.state[number] - self.near[number]
        cdef int room = self.room[number]
        if room and (need == 0 or need == room):
            self.settle_around(number, 0xFF, MINE if need else SAFE)
        return 0 <= need <= room

    cdef bint propagate(self) noexcept nogil:
        """Check the numbers around each newly settled cell. False if one cannot be met."""
        cdef int i, cell
        while self.propagated < self.settled:
            cell = self.trail[self.propagated]
            self.propagated += 1
            for i in range(8):
                if is_number(self.state[cell + self.around[i]]):
                    if not self.check(cell + self.around[i]):
                        return False
        return True

    cdef inline int hidden_around(self, int cell) noexcept nogil:
        """The hidden neighbours, as bits."""
        cdef int i, hidden = 0
        for i in range(8):
            hidden |= (self.state[cell + self.around[i]] == HIDDEN) << i
        return hidden

    cdef int walls(self, int cell) noexcept nogil:
        """How many neighbours the cell lacks: 3 on an edge, and 5 in a corner."""
        cdef int i, walls = 0
        for i in range(8):
            walls += self.state[cell + self.around[i]] == WALL
        return walls

    cdef int list_linked(self, int cell, int* cells, int8_t* marks) noexcept nogil:
        """List and mark the hidden cells that reach this one by touch or by shared numbers."""
        cdef int i, other, done = 0, count = 1, hidden = 0
        cells[0], marks[cell] = cell, True
        while done < count:
            cell = cells[done]
            done += 1
            for i in range(8):
                other = cell + self.around[i]
                if not marks[other] and (
                    self.state[other] == HIDDEN
                    or is_number(self.state[other]) and self.state[cell] == HIDDEN
                ):
                    cells[count], marks[other] = other, True
                    count += 1
            if self.state[cell] == HIDDEN:
                cells[hidden] = cell
                hidden += 1
        return hidden

    cdef void compare(self, int number) noexcept nogil:
        """Settle what this number and one other settle together.

        If one needs as many more mines than the other as it has cells of its own, then those
        are mines and the other's own cells are safe. No other case adds to `check`.
        """
        cdef int i, other, shared, more, own, others_own
        cdef int hidden = self.hidden_around(number)
        for i in range(24):
            other = number + self.nearby[i]
            if not (hidden & self.overlap[i] and is_number(self.state[other])):
                continue
            shared = count_bits(hidden & self.overlap[i])
            own, others_own = self.room[number] - shared, self.room[other] - shared
            more = self.state[number] - self.near[number] - self.state[other] + self.near[other]
            if own + others_own and (more == own or -more == others_own):
                self.settle_around(number, ~self.overlap[i], MINE if more == own else SAFE)
                self.settle_around(other, ~self.overlap[23 - i], SAFE if more == own else MINE)
                self.wake(number)
                return

    cdef int find_clash(self) except -1 nogil:
        """A number that cannot be met, alone or with one other; or 0."""
        cdef int i, number, other, need, hidden, own
        for number in range(self.size):
            if not is_number(self.state[number]):
                continue
            need = self.state[number] - self.near[number]
            if not 0 <= need <= self.room[number]:
                return number
            if need == 0:
                continue
            charge(self, 60)
            hidden = self.hidden_around(number)
            for i in range(24):
                other = number + self.nearby[i]
                if hidden & self.overlap[i] and is_number(self.state[other]):
                    own = count_bits(hidden & ~self.overlap[i])
                    if need - own > self.state[other] - self.near[other]:
                        return number
        return 0

    cdef void wake(self, int cell) noexcept nogil:
        """If the cell is a number with hidden neighbours, have `deduce` look at it again."""
        if is_number(self.state[cell]) and self.room[cell] and not self.is_waiting[cell]:
            self.is_waiting[cell] = True
            self.waiting[self.waiting_count] = cell
            self.waiting_count += 1

    cdef int deduce(self, const uint8_t* truth) except -1 nogil:
        """Apply both rules until stuck, opening safe cells unless `truth` is NULL."""
        cdef int cell
        while True:
            charge(self, 30)
            if self.opened < self.settled:
                cell = self.trail[self.opened]
                self.opened += 1
                if truth != NULL and self.state[cell] == SAFE:
                    self.state[cell] = truth[cell]
                    self.check(cell)
                self.wake(cell)
                wake_around(self, cell)
            elif self.waiting_count:
                self.waiting_count -= 1
                cell = self.waiting[self.waiting_count]
                self.is_waiting[cell] = False
                self.check(cell)
                if self.room[cell] and not self.one_number_only:
                    self.compare(cell)
            else:
                self.propagated = self.settled
                return 0
