"""One word along a path of neighbouring cells."""

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.grids import Grid
from gridwise.words._trace import trace_lists
from gridwise.words.grid import LetterGrid, check_letters, check_word
from gridwise.words.match import Found

EASY_STEPS = 4_000
"""What plain backtracking may spend, beyond a few steps a cell, before reasoning takes over."""


def find_path(
    grid: Grid, word: str, *, diagonal: bool = False, timeout: float | None = None
) -> list[Cell] | None:
    """The cells of a path that spells `word` and uses no cell twice, or None if there is none.

    A path moves between side-by-side cells, or to all 8 neighbours with `diagonal`. The same
    arguments always give the same path. Raises `GaveUp` after `timeout` seconds.
    """
    path = path_cells(grid, word, diagonal, timeout)
    return Found(path).on(grid) if path else None


def path_cells(grid: Grid, word: str, diagonal: bool, timeout: float | None) -> list[Cell]:
    """`find_path` with the least overhead: a plain list, empty if there is no path."""
    seconds = check_timeout(timeout)
    path = trace_lists(grid, word, diagonal, EASY_STEPS, seconds)
    if path is None:
        clock = Clock(seconds)
        return path_of(check_letters(grid), check_word(word), bool(diagonal), clock)
    return path


def path_of(board: LetterGrid, word: str, diagonal: bool, clock: Clock) -> list[Cell]:
    path = board.trace(word, diagonal, EASY_STEPS, clock)
    if path is None:
        from gridwise.words.hard.search import reason_out

        return reason_out(board, word, diagonal, clock)
    return path
