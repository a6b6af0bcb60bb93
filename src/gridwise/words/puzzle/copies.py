"""Several different puzzles of one list, for a class."""

from collections.abc import Iterator, Sequence
from typing import Any

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_REPEATED_PUZZLES
from gridwise.words.puzzle.make import make_puzzle
from gridwise.words.puzzle.puzzle import Puzzle


def different_puzzles(count: int, words: Sequence[str], **options: Any) -> Iterator[Puzzle]:
    """All have the size of the first, and take their seeds in turn from its seed on."""
    first = make_puzzle(words, **options)
    yield first
    rows, cols = len(first.grid), len(first.grid[0])
    grids, seed, misses = [first.grid], first.seed, 0
    while len(grids) < count:
        seed, misses = seed + 1, misses + 1
        if misses > MAX_REPEATED_PUZZLES:
            raise GridError(
                f"found only {len(grids)} of {count} different puzzles in {rows}x{cols}: "
                "use a larger size"
            )
        options.update(rows=rows, cols=cols, seed=seed)
        try:
            puzzle = make_puzzle(words, **options)
        except GridError:  # a tight fit, which only some seeds find
            continue
        if puzzle.grid not in grids:
            grids.append(puzzle.grid)
            misses = 0
            yield puzzle
