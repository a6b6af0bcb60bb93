"""Finds the words that letters spell by accident, and fills a grid without spelling any.

A grid here is a flat list of letters with a border of "", which also stands for an empty cell.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from gridwise.words.folding import Folding
from gridwise.words.puzzle.placing._automaton import Automaton
from gridwise.words.puzzle.spelling import Letters

_EXACT = Folding(turkish=True)
_LOOSE = Folding(accents=True)


@lru_cache(maxsize=4096)
def folded(letter: str) -> str:
    """A cell without its case and accents. One that would become two letters, as œ, stays one."""
    bare = _LOOSE.text(letter)
    return bare if 0 < len(bare) <= len(letter) else letter.lower()


class Watchlist:
    """The words that a grid must not spell by accident: the listed ones, and the avoided ones.

    Accents do not count, and a letter matches its final form, as ς does σ.
    """

    def __init__(self, listed: Iterable[Letters], avoided: Iterable[Letters]) -> None:
        self._key = key = cache(_EXACT.text)
        listed = list(listed)
        self._listed = {tuple(map(key, word)) for word in listed}
        self._automaton = Automaton([*listed, *avoided], folded)

    def through(self, grid: list[str], width: int, cell: int) -> Iterator[tuple[range, bool]]:
        """The cells of each word that is read through `cell`, and whether it is a listed one,
        accents and all."""
        for stride in (1, width - 1, width, width + 1):
            for line in self._automaton.through(grid, stride, cell):
                yield line, self.is_listed([grid[place] for place in line])

    def is_listed(self, letters: Sequence[str]) -> bool:
        word = tuple(map(self._key, letters))
        return word in self._listed or word[::-1] in self._listed

    def in_runs(self, grid: list[str], width: int, cells: Sequence[int]) -> Iterator[range]:
        """The cells of each word that is read through any of `cells`."""
        for stride in (1, width - 1, width, width + 1):
            yield from self._automaton.lines(grid, stride, cells)


def fill(
    grid: list[str],
    width: int,
    cells: Sequence[int],
    pool: Sequence[str],
    watchlist: Watchlist,
    rng: random.Random,
) -> bool:
    """Fill the cells with letters drawn from the pool. If that fails, they are left empty."""
    alphabet = list(dict.fromkeys(pool))
    filler = set(cells)
    # Most letters spell nothing, so all are drawn at once, and only the others one by one.
    for cell, letter in zip(cells, rng.choices(pool, k=len(cells)), strict=True):
        grid[cell] = letter
    spelling = {cell for line in watchlist.in_runs(grid, width, cells) for cell in line}
    waiting = sorted(spelling & filler, reverse=True)
    for cell in waiting:
        grid[cell] = ""
    dead_ends = 50 + len(cells)

    def candidates() -> Iterator[str]:
        yield from rng.choices(pool, k=2)
        yield from rng.sample(alphabet, len(alphabet))

    while waiting and dead_ends:
        cell = waiting.pop()
        in_the_way = []
        for letter in candidates():
            grid[cell] = letter
            accident = next(watchlist.through(grid, width, cell), None)
            if accident is None:
                break
            in_the_way += [other for other in accident[0] if other != cell and other in filler]
        else:
            # No letter will do here, so one of those in the way is chosen again, afterwards.
            dead_ends = dead_ends - 1 if in_the_way else 0
            other = rng.choice(in_the_way or [cell])
            grid[cell] = grid[other] = ""
            waiting += [other, cell]
    for cell in cells if waiting else ():
        grid[cell] = ""
    return not waiting
