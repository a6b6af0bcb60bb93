"""50/50s: pairs of layouts that no safe cell can ever tell apart.

No play wins both of such a pair. So if a cell is a mine only in layouts that have such a twin,
the risk has to be taken some time. Taken at once, it shows a number that may help elsewhere.
"""

from libc.math cimport exp
from libc.string cimport memset

from gridwise.mines.solver._position cimport HIDDEN, MINE, SAFE, WALL, Position, is_number
from gridwise.mines.solver._sweep cimport FITS


cdef struct Coin:
    # The first half of the cells are mines or else the second half. Only a flank could tell.
    int size, flank_count
    int[4] cells
    int[6] flanks


cdef inline void make_pair(Coin* coin, int along, int across) noexcept nogil:
    cdef int i
    coin.size, coin.flank_count = 2, 6
    coin.cells[0], coin.cells[1] = 0, along
    for i in range(3):
        coin.flanks[i] = (i - 1) * across - along
        coin.flanks[i + 3] = (i - 1) * across + 2 * along


cdef inline void make_square(Coin* coin, int stride) noexcept nogil:
    coin.size, coin.flank_count = 4, 4
    coin.cells[0], coin.cells[1], coin.cells[2], coin.cells[3] = 0, stride + 1, 1, stride
    coin.flanks[0], coin.flanks[1] = -stride - 1, -stride + 2
    coin.flanks[2], coin.flanks[3] = 2 * stride - 1, 2 * stride + 2


cdef double chance_of(
    Counter counter, const double* risks, double log_layouts, Coin* coin, int corner
) except -1 nogil:
    """The chance that every flank is a mine, and the coin lies with its first half mined."""
    cdef int i, cell, state, missing = 0, settled = counter.position.settled
    cdef double chance = 1
    for i in range(coin.size):
        cell = corner + coin.cells[i]
        if counter.position.state[cell] != HIDDEN:
            return 0
        chance *= risks[cell] if 2 * i < coin.size else 1 - risks[cell]
    for i in range(coin.flank_count):
        cell = corner + coin.flanks[i]
        state = counter.position.state[cell]
        if state == HIDDEN:
            missing += 1
            chance *= risks[cell]
        elif state != MINE and state != WALL:
            return 0
    if missing > 3:
        return 0
    if 2 * missing > coin.size and chance < 0.003:
        return chance  # too small to be worth a count: take the cells as independent

    for i in range(coin.size):
        counter.position.settle(corner + coin.cells[i], MINE if 2 * i < coin.size else SAFE)
    for i in range(coin.flank_count):
        if counter.position.state[corner + coin.flanks[i]] == HIDDEN:
            counter.position.settle(corner + coin.flanks[i], MINE)
    chance = 0
    if counter.position.propagate() and counter.count(False) == FITS:
        chance = exp(counter.log_layouts - log_layouts)
    counter.position.undo(settled)
    return chance


cdef int weigh_coins(
    Counter counter, const double* risks, double* relief, int* cells, long long work
) except -1 nogil:
    """List some cells that are mines only in a 50/50, and return how many.

    If none, `relief` holds, for each cell, the chance of a later loss to a 50/50 that surviving the
    cell would rule out; after that, for each cell again, the chance that it flanks a 50/50.
    The counter must hold the count of its position.
    """
    cdef Coin[3] coins
    cdef Coin* coin
    cdef int corner, kind, i, cell, count = 0
    cdef double chance, log_layouts = counter.log_layouts
    make_pair(coins, 1, counter.position.stride)
    make_pair(coins + 1, counter.position.stride, 1)
    make_square(coins + 2, counter.position.stride)
    memset(relief, 0, 2 * counter.position.size * sizeof(double))
    work += counter.position.work
    for corner in range(counter.position.size):
        if counter.position.state[corner] != HIDDEN or counter.position.work > work:
            continue
        for kind in range(3):
            coin = coins + kind
            chance = chance_of(counter, risks, log_layouts, coin, corner)
            if chance == 0:
                continue
            for i in range(coin.size):
                cell = corner + coin.cells[i]
                if abs(chance - risks[cell]) < 1e-9 * chance:
                    cells[count] = cell
                    count += 1
                relief[cell] += chance
            if count:
                return count
            for i in range(coin.flank_count):
                cell = corner + coin.flanks[i]
                relief[cell] += chance if chance > 0.025 else 0
                relief[counter.position.size + cell] += chance
    return 0


cdef int follow_chain(Position position, int* cells, signed char* sides) noexcept nogil:
    """From cells[0], list the cells linked by numbers with one mine in two cells."""
    cdef int i, k, cell, number, other, done = 0, count = 1
    sides[cells[0]] = 1
    while done < count:
        cell = cells[done]
        done += 1
        for i in range(8):
            number = cell + position.around[i]
            if is_number(position.state[number]) and position.room[number] == 2:
                for k in range(8):
                    other = number + position.around[k]
                    if position.state[other] == HIDDEN and not sides[other]:
                        sides[other] = -sides[cell]
                        cells[count] = other
                        count += 1
    return count


cdef bint is_even(Position position, int* cells, int count, signed char* sides) noexcept nogil:
    """Whether the total, and each cell that could be opened, sees both sides of a chain alike."""
    cdef int i, j, k, cell, seen, total = 0
    for i in range(count):
        total += sides[cells[i]]
        for j in range(8):
            cell = cells[i] + position.around[j]
            if sides[cell] or position.state[cell] == MINE or position.state[cell] == WALL:
                continue
            seen = 0
            for k in range(8):
                seen += sides[cell + position.around[k]]
            if seen:
                return False
    return total == 0


cdef int find_chain(Position position, int* cells, signed char* marks) noexcept nogil:
    """List a 50/50 that runs through numbers, and return its size. `marks`: 2 bytes per cell."""
    cdef signed char* sides = marks + position.size
    cdef int cell, k, count
    memset(marks, 0, 2 * position.size)
    for cell in range(position.size):
        if position.state[cell] != HIDDEN or marks[cell]:
            continue
        cells[0] = cell
        count = follow_chain(position, cells, sides)
        if count > 1 and is_even(position, cells, count, sides):
            return count
        for k in range(count):
            marks[cells[k]], sides[cells[k]] = True, 0
    return 0
