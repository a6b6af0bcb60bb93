"""A click on a letter board, whose cells are M, E, B, X and 1-8."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int32_t, uint8_t


def first_unknown(const uint8_t[:, ::1] board):
    """The first cell that no letter board holds, or None."""
    cdef const uint8_t* cells = &board[0, 0]
    cdef Py_ssize_t index, size = board.shape[0] * board.shape[1]
    cdef uint8_t all_known = 1
    for index in range(size):
        all_known &= is_known(cells[index])
    if not all_known:
        for index in range(size):
            if not is_known(cells[index]):
                return divmod(index, board.shape[1])


cdef inline uint8_t is_known(uint8_t cell) noexcept:
    return is_mine(cell) + (cell == c"E") + (cell == c"B") + (<uint8_t>(cell - c"1") < 8)


cdef inline uint8_t is_mine(uint8_t cell) noexcept:
    return (cell == c"M") + (cell == c"X")


def click(uint8_t[:, ::1] board, Py_ssize_t row, Py_ssize_t col, list twin=None):
    """Reveal a cell. `twin` is the same board as distinct lists, which get the same changes."""
    cdef Py_ssize_t rows = board.shape[0], cols = board.shape[1], r, c, height = 1
    cdef Py_ssize_t top, bottom, left, right
    cdef uint8_t mines
    if board[row, col] == c"M":
        write(&board[row, col], c"X", twin, row, col)
    if board[row, col] != c"E":
        return
    cdef int32_t* stack = <int32_t*>PyMem_Malloc(rows * cols * sizeof(int32_t))
    if stack == NULL:
        raise MemoryError
    stack[0] = row * cols + col
    try:
        while height:
            height -= 1
            row, col = stack[height] // <int32_t>cols, stack[height] % <int32_t>cols
            top, bottom = max(row - 1, 0), min(row + 2, rows)
            left, right = max(col - 1, 0), min(col + 2, cols)
            mines = 0
            for r in range(top, bottom):
                mines += is_mine(board[r, col])
                mines += (left < col) & is_mine(board[r, left])
                mines += (right - 1 > col) & is_mine(board[r, right - 1])
            write(&board[row, col], c"0" + mines if mines else c"B", twin, row, col)
            if mines:
                continue
            for r in range(top, bottom):
                for c in range(left, right):
                    if board[r, c] == c"E":
                        board[r, c] = c"B"  # for now, so that it is stacked only once
                        stack[height] = r * cols + c
                        height += 1
    finally:
        PyMem_Free(stack)


cdef tuple CHARACTERS = tuple(map(chr, range(128)))


# A cell that is replaced may be a str subclass, whose __del__ can do anything to the lists.
@cython.boundscheck(True)
cdef inline int write(
    uint8_t* cell, uint8_t symbol, list twin, Py_ssize_t row, Py_ssize_t col
) except -1:
    cell[0] = symbol
    if twin is not None:
        (<list?>twin[row])[col] = CHARACTERS[symbol]
    return 0


def has_own_lists(board):
    """Is this a plain list of plain lists, no two of them the same object?"""
    if type(board) is not list:
        return False
    cdef set seen = set()
    for line in <list>board:
        if type(line) is not list:
            return False
        seen.add(<size_t><void*>line)
    return len(seen) == len(<list>board)
