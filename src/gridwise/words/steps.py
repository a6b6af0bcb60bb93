"""The textbook method, one step at a time: trace a word by backtracking."""

from collections.abc import Iterator
from itertools import product

from gridwise.core.cells import AROUND, SIDES, Cell, neighbours
from gridwise.core.errors import quote
from gridwise.core.grids import Grid, cell_rows
from gridwise.core.steps import Step, Steps
from gridwise.words.grid import check_word


def backtrack(grid: Grid, word: str, *, diagonal: bool = False) -> Steps[list[Cell] | None]:
    """Start from each cell in turn, extend the path while it spells the word, and step back
    from every dead end. Returns the first path found, or None."""
    board, word = cell_rows(grid), check_word(word)
    shape = len(board), len(board[0]) if board else 0
    path: list[Cell] = []
    spelled = 0
    # The cells still to try: first as a start, then after each cell of the path.
    choices: list[Iterator[Cell]] = [product(range(shape[0]), range(shape[1]))]

    while spelled < len(word):
        cell = next(choices[-1], None)
        if cell is None:
            if not path:
                yield Step(None, f"No start is left: {quote(word)} is not here.", examined=0)
                return None
            choices.pop()
            row, col = path.pop()
            spelled -= len(board[row][col])
            yield Step((row, col), "A dead end: step back.", examined=0, pending=path)
            continue
        tile = board[cell[0]][cell[1]]
        if cell in path:
            yield Step(cell, "This cell is already on the path.", pending=path)
        elif not tile or not word.startswith(tile, spelled):
            holds = f"holds {quote(tile)}" if tile else "is a hole"
            yield Step(cell, f"This {holds}, but {quote(word[spelled])} is next.", pending=path)
        else:
            path.append(cell)
            spelled += len(tile)
            choices.append(neighbours(cell, shape, AROUND if diagonal else SIDES))
            note = f"This holds {quote(tile)}: the path spells {quote(word[:spelled])}."
            yield Step(cell, note, pending=path)

    yield Step(path[-1], f"Found {quote(word)}.", examined=0, pending=path)
    return path
