"""Tests that a generator makes every layout of mines equally likely.

Each layout of a tiny board, and each cell of any board, has a known chance p. By the Chernoff
bound, a fair generator gives a share q of n draws with n * KL(q, p) > t with a chance of at most
2 * exp(-t), for any n. The threshold t makes these chances add up to `FALSE_ALARMS`, over the
first draws and the further ones that follow if a count looks odd.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from gridwise.check.problems.base import Case
from gridwise.core.cells import cell_name, cell_names

FALSE_ALARMS = 1e-7
FURTHER = 3
"""After an odd count, this many times as many boards are drawn again."""
_ODD = 7
"""A surprise that a fair generator reaches in about one check in thirty."""
_LISTED_LAYOUTS = 200

DRAWS: list[tuple[Case, int]] = [
    ({"m": m, "n": n, "k": k}, draws)
    for m, n, k, draws in [
        (2, 2, 1, 3000),
        (1, 3, 2, 6000),
        (2, 2, 2, 5000),
        (3, 2, 5, 2000),
        (2, 3, 3, 5000),
        (3, 3, 2, 2500),
        (4, 4, 2, 2000),
        (7, 9, 12, 500),
    ]
]
"""Each input, and how many boards to draw for it."""

Layout = tuple[int, ...]
"""The cells of the mines, numbered in reading order."""


class Bias(NamedTuple):
    what: str
    draws: int
    expected: float
    got: int

    @property
    def surprise(self) -> float:
        """n * KL(q, p)"""
        pairs = (self.got, self.expected), (self.draws - self.got, self.draws - self.expected)
        return sum(got * math.log(got / expected) for got, expected in pairs if got)

    @property
    def is_odd(self) -> bool:
        return self.surprise > _ODD

    @property
    def is_proven(self) -> bool:
        return self.surprise > threshold()


def worst_bias(case: Case, layouts: Counter[Layout]) -> Bias:
    """The count that is furthest from its share."""
    return max(counts(case, layouts), key=lambda bias: bias.surprise)


@cache
def threshold() -> float:
    tests = sum(2 for case, _ in DRAWS for _ in counts(case, Counter()))
    return math.log(2 * tests / FALSE_ALARMS)


def counts(case: Case, layouts: Counter[Layout]) -> Iterator[Bias]:
    m, n, k = case.values()
    draws, ways = layouts.total(), math.comb(m * n, k)
    if ways <= _LISTED_LAYOUTS:
        for layout in combinations(range(m * n), k):
            what = f"the layout with mines at {cell_names(divmod(cell, n) for cell in layout)}"
            yield Bias(what, draws, draws / ways, layouts[layout])
    mines = Counter(cell for layout in layouts.elements() for cell in layout)
    for cell in range(m * n):
        yield Bias(
            f"a mine at {cell_name(divmod(cell, n))}", draws, draws * k / (m * n), mines[cell]
        )
