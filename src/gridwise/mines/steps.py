"""The textbook ways to lay mines and to reveal a click, one step at a time."""

import random
from collections import deque
from typing import TYPE_CHECKING, TypeAlias

from gridwise.core.cells import Cell, neighbours
from gridwise.core.steps import Step, Steps, call, run_calls

Rows: TypeAlias = list[list[str]]


def lay_mines(rows: int, cols: int, count: int, *, seed: int | None = None) -> Steps[Rows]:
    """Draw cells into a set until it is large enough, then count around every other cell."""
    rng = random.Random(seed)
    mines: set[Cell] = set()
    while len(mines) < min(count, rows * cols):
        cell = rng.randrange(rows), rng.randrange(cols)
        if cell in mines:
            yield Step(cell, "This cell has a mine already: draw again.")
        else:
            mines.add(cell)
            yield Step(cell, f"Lay mine {len(mines)} of {count}.", writes={cell: "M"})
    return (yield from count_around(rows, cols, mines))


def count_around(rows: int, cols: int, mines: set[Cell]) -> Steps[Rows]:
    board = [["M"] * cols for _ in range(rows)]
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in mines:
                around = list(neighbours((row, col), (rows, cols)))
                digit = board[row][col] = str(sum(near in mines for near in around))
                note = f"Count the mines around this cell: {digit}."
                yield Step((row, col), note, 1 + len(around), {(row, col): digit}, around)
    return board


def count_sparsely(rows: int, cols: int, mines: set[Cell]) -> Steps[dict[Cell, int]]:
    """Store only the mines and the numbers beside them. Any other cell is 0: O(k) for k mines."""
    counts: dict[Cell, int] = {}
    for mine in sorted(mines):
        yield Step(mine, "Add 1 to each cell around this mine.")
        for cell in neighbours(mine, (rows, cols)):
            if cell in mines:
                yield Step(cell, "A mine needs no count.", pending=[mine])
                continue
            count = counts[cell] = counts.get(cell, 0) + 1
            note = "Store a new count: 1." if count == 1 else f"Raise the count to {count}."
            yield Step(cell, note, 1, {cell: str(count)}, [mine])
    return counts


def reveal_depth_first(board: Rows, click: Cell) -> Steps[Rows]:
    """Keep the cells still to open on a stack: the flood runs far, then comes back."""
    return _reveal(board, click, newest_first=True)


def reveal_breadth_first(board: Rows, click: Cell) -> Steps[Rows]:
    """Keep the cells still to open in a queue: the flood spreads evenly."""
    return _reveal(board, click, newest_first=False)


def reveal_recursively(board: Rows, click: Cell) -> Steps[Rows]:
    """Open a cell, then call the same function on its neighbours: the calls are the stack."""
    if (yield from _starts_flood(board, click)):
        yield from run_calls(_open(board, click, []))
    return board


def _open(board: Rows, cell: Cell, calls: list[Cell]) -> Steps[None]:
    row, col = cell
    calls.append(cell)
    around = list(neighbours(cell, (len(board), len(board[0]))))
    mines = sum(board[r][c] in "MX" for r, c in around)
    if mines:
        board[row][col] = str(mines)
        note = f"It touches {mines} mine{'s' * (mines > 1)}: write the number and return."
        yield Step(cell, note, 1 + len(around), {cell: str(mines)}, calls)
    else:
        board[row][col] = "B"
        note = "No mine is near: make a call for each hidden neighbour."
        yield Step(cell, note, 1 + len(around), {cell: "B"}, calls)
        for r, c in around:
            if board[r][c] == "E":
                yield from call(_open(board, (r, c), calls))
        yield Step(cell, "Every neighbour is open: return.", 0, pending=calls)
    calls.pop()


def _starts_flood(board: Rows, click: Cell) -> Steps[bool]:
    row, col = click
    if board[row][col] == "E":
        return True
    if board[row][col] == "M":
        board[row][col] = "X"
        yield Step(click, "The click hits a mine.", writes={click: "X"})
    else:
        yield Step(click, "This cell is open already: nothing changes.")
    return False


def _reveal(board: Rows, click: Cell, *, newest_first: bool) -> Steps[Rows]:
    if not (yield from _starts_flood(board, click)):
        return board
    pending, seen = deque([click]), {click}
    while pending:
        row, col = cell = pending.pop() if newest_first else pending.popleft()
        around = list(neighbours(cell, (len(board), len(board[0]))))
        mines = sum(board[r][c] in "MX" for r, c in around)
        if mines:
            board[row][col] = str(mines)
            note = f"It touches {mines} mine{'s' * (mines > 1)}: write the number and stop here."
        else:
            board[row][col] = "B"
            new = [(r, c) for r, c in around if board[r][c] == "E" and (r, c) not in seen]
            seen.update(new)
            pending.extend(new)
            note = f"No mine is near: {'push' if newest_first else 'queue'} {len(new)} more."
        yield Step(cell, note, 1 + len(around), {cell: board[row][col]}, pending)
    return board


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "Board":  # the released name of Rows
            return Rows
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
