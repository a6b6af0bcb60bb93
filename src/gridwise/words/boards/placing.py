"""Lays words on a board along paths of 8 neighbours, sharing cells where they must."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from random import Random

from gridwise.core.cells import neighbours

Word = tuple[str, ...]


def tiles_needed(words: Sequence[Word]) -> Counter[str]:
    """The fewest of each tile that a board with all these words can have."""
    return reduce(or_, map(Counter, words), Counter())


def place(
    words: Sequence[Word], rows: int, cols: int, rng: Random, steps: int
) -> dict[int, str] | None:
    """The tile on each cell that the words use, by backtracking; None if the steps run out."""
    slots = [(tile, at) for word in words for at, tile in enumerate(word)]
    needed, board = tiles_needed(words), dict[int, str]()
    spare = rows * cols - needed.total()  # cells for tiles beyond those
    path: list[tuple[int, bool]] = []  # for each slot: its cell, and whether that was empty

    def options() -> list[int]:
        """The best come last: cells that hold the tile already."""
        tile, at = slots[len(path)]
        if at:
            around = neighbours(divmod(path[-1][0], cols), (rows, cols))
            near = {row * cols + col for row, col in around} - {cell for cell, _ in path[-at:]}
        else:
            near = {*board, *rng.sample(range(rows * cols), min(rows * cols, 64))}
        has_room = needed[tile] > 0 or spare > 0
        fitting = [
            cell
            for cell in sorted(near)
            if board.get(cell) == tile or (has_room and cell not in board)
        ]
        return sorted(fitting, key=lambda cell: (cell in board) + 1.5 * rng.random())

    untried = [options()] if slots else []
    while untried and (steps := steps - 1) > 0:
        if untried[-1]:
            cell, tile = untried[-1].pop(), slots[len(path)][0]
            path.append((cell, cell not in board))
            if cell not in board:
                board[cell], needed[tile] = tile, needed[tile] - 1
                spare -= needed[tile] < 0
            if len(path) == len(slots):
                return board
            untried.append(options())
            continue
        untried.pop()
        if path and (last := path.pop())[1]:
            tile = board.pop(last[0])
            spare += needed[tile] < 0
            needed[tile] += 1
    return None if slots else {}
