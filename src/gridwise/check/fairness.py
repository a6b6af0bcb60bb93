"""Tests that a solution which chooses cells at random makes every choice equally likely.

Each layout of a tiny board, and each cell of any board, has a known chance p. By the Chernoff
bound, a fair generator gives a share q of n draws with n * KL(q, p) > t with a chance of at most
2 * exp(-t), for any n. The threshold t makes these chances add up to `FALSE_ALARMS`, over the
first draws and the further ones that follow if a count looks odd.

A large board is drawn only a few times, so its bands of rows and columns are counted. Each chosen
cell is then a draw: the bound also holds for drawing without replacement.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple, TypeAlias

from gridwise.core.cells import Cell, cell_name, cell_names
from gridwise.problems.problem import Draws

FALSE_ALARMS = 1e-7
FURTHER = 3
"""After an odd count, this many times as many boards are drawn again."""
ODD = 7
"""A surprise that a fair generator reaches in about one check in thirty."""
_LISTED_LAYOUTS = 200
_LISTED_CELLS = 500
_BANDED_CELLS = 100
_BANDS = 2, 8, 100

Layout: TypeAlias = tuple[Cell, ...]
"""The chosen cells, in reading order."""


class Bias(NamedTuple):
    what: str
    draws: int
    expected: float
    got: int
    unit: str = "boards"
    """What was drawn."""

    @property
    def surprise(self) -> float:
        """n * KL(q, p)"""
        pairs = (self.got, self.expected), (self.draws - self.got, self.draws - self.expected)
        return sum(got * math.log(got / expected) for got, expected in pairs if got)


def worst_bias(draws: Draws, layouts: Counter[Layout]) -> Bias:
    """The count that is furthest from its share."""
    return max(counts(draws, layouts), key=lambda bias: bias.surprise)


def threshold(every: Iterable[Draws]) -> float:
    """The surprise that proves a bias."""
    tests = sum(2 for draws in every for _ in counts(draws, Counter()))
    return math.log(2 * tests / FALSE_ALARMS)


def counts(draws: Draws, layouts: Counter[Layout]) -> Iterator[Bias]:
    rows, cols = draws.shape
    chosen = Counter(cell for layout in layouts.elements() for cell in layout)
    if rows * cols <= _LISTED_CELLS:
        yield from _of_layouts_and_cells(draws, layouts, chosen)
    if rows * cols >= _BANDED_CELLS:
        yield from _of_bands(draws, chosen)


def _of_layouts_and_cells(
    draws: Draws, layouts: Counter[Layout], chosen: Counter[Cell]
) -> Iterator[Bias]:
    cells = list(product(range(draws.shape[0]), range(draws.shape[1])))
    total, ways = layouts.total(), math.comb(len(cells), draws.chosen)
    if ways <= _LISTED_LAYOUTS:
        for layout in combinations(cells, draws.chosen):
            what = f"the layout with {draws.item}s at {cell_names(layout)}"
            yield Bias(what, total, total / ways, layouts[layout])
    share = draws.chosen / len(cells)
    for cell in cells:
        yield Bias(f"a {draws.item} at {cell_name(cell)}", total, total * share, chosen[cell])


def _of_bands(draws: Draws, chosen: Counter[Cell]) -> Iterator[Bias]:
    total = chosen.total()
    for axis, (line, length) in enumerate(zip(("row", "column"), draws.shape, strict=True)):
        places = sorted(cell[axis] for cell in chosen.elements())
        found = {}
        for parts in _BANDS:
            edges = sorted({length * part // parts for part in range(parts + 1)})
            for start, stop in pairwise(edges):
                name = f"{line} {start}" if stop == start + 1 else f"{line}s {start} to {stop - 1}"
                found[name] = stop - start, bisect_left(places, stop) - bisect_left(places, start)
        # A float, or a weak generator, loses the low bits of a large number.
        found[f"an odd {line}"] = length // 2, sum(place % 2 for place in places)
        for name, (size, got) in found.items():
            if 0 < size < length:
                what = f"a {draws.item} in {name}"
                yield Bias(what, total, total * size / length, got, f"{draws.item}s")
