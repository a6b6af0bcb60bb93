"""One word along a path of neighbouring cells."""

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.grids import Grid
from gridwise.words._trace import Clock, trace, trace_lists
from gridwise.words.board import ASCII, Board, check_board, check_word

EASY_STEPS = 1 << 60
"""What plain backtracking may spend, beyond a few steps a cell, before reasoning takes over."""


def find_path(
    grid: Grid, word: str, *, diagonal: bool = False, timeout: float | None = None
) -> list[Cell] | None:
    """The cells of a path that spells `word` and uses no cell twice, or None if there is none.

    A path moves between side-by-side cells, or to all 8 neighbours with `diagonal`. The same
    arguments always give the same path. Raises `GaveUp` after `timeout` seconds.
    """
    seconds = check_timeout(timeout)
    path = trace_lists(grid, word, diagonal, EASY_STEPS, seconds)
    if path is None:
        clock = Clock(seconds)
        path = search(check_board(grid), check_word(word), bool(diagonal), clock)
    return path or None


def search(board: Board, word: str, diagonal: bool, clock: Clock) -> list[Cell] | None:
    if board.tiles is ASCII:
        return trace(board.codes, word, diagonal, EASY_STEPS, clock)
    ends = np.cumsum([len(tile) for tile in board.tiles], dtype=np.uint32)
    letters = np.array([ord(letter) for letter in "".join(board.tiles)], np.uint32)
    return trace(board.codes, word, diagonal, EASY_STEPS, clock, (ends, letters))
