"""Finds the words that can be traced through one cell, along side-by-side cells.

A grid is a flat list of letters with a border of "", which also stands for an empty cell.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gridwise.words.puzzle.spelling import Letters

WINDOW = 3
STEPS_ALLOWED = 2000
"""Steps of tracing through one cell. Only a clump of one repeated letter needs more."""


class TooTangled(Exception):
    """There are too many ways to try through a cell."""


class Tracer:
    """Each place in each word is indexed by the three letters around it, so few are followed."""

    def __init__(self, words: Iterable[Letters]) -> None:
        self._places: dict[tuple[Letters, int], list[tuple[Letters, int]]] = defaultdict(list)
        self.steps = 0
        """The steps taken for the latest cell."""
        for word in dict.fromkeys(words):
            for index in range(len(word)):
                start = max(min(index, len(word) - WINDOW), 0)
                self._places[word[start : start + WINDOW], index - start].append((word, start))

    def through(self, grid: list[str], width: int, cell: int) -> Iterator[list[int]]:
        """The cells of each trace of a word that uses `cell`, in the order of its letters."""
        sides, self.steps = (1, -1, width, -width), 0
        for window in _windows(grid, sides, cell):
            key = tuple([grid[place] for place in window]), window.index(cell)
            for word, start in self._places.get(key, ()):
                for tail in self._extended(grid, sides, window, word[start + len(window) :]):
                    for whole in self._extended(grid, sides, tail[::-1], word[:start][::-1]):
                        yield whole[::-1]

    def _extended(
        self, grid: list[str], sides: Iterable[int], path: list[int], rest: Letters
    ) -> Iterator[list[int]]:
        if not rest:
            yield path
            return
        for side in sides:
            if grid[after := path[-1] + side] == rest[0] and after not in path:
                self.steps += 1
                if self.steps > STEPS_ALLOWED:
                    raise TooTangled
                yield from self._extended(grid, sides, [*path, after], rest[1:])


def _windows(grid: list[str], sides: Iterable[int], cell: int) -> Iterator[list[int]]:
    """Every path of up to three letters through a cell."""
    yield [cell]
    near = [cell + side for side in sides if grid[cell + side]]
    for second in near:
        yield from ([cell, second], [second, cell])
        yield from ([second, cell, other] for other in near if other != second)
        for side in sides:
            if grid[third := second + side] and third != cell:
                yield from ([cell, second, third], [third, second, cell])
