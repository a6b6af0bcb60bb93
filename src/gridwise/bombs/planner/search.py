"""The search for a plan: greedy, prices for a bound, annealing, then HiGHS for a proof."""

import math
import time
from collections.abc import Iterator

import numpy as np

from gridwise.bombs.planner.anneal import annealed
from gridwise.bombs.planner.blasts import Blasts, Goal
from gridwise.bombs.planner.greedy import GREEDY_SECONDS, greedy, without_idle
from gridwise.bombs.planner.prices import pricings
from gridwise.core.arrays import Codes, Floats, Ints, Mask

MAX_TERMS = 2_000_000
"""Terms of the integer program. HiGHS needs gigabytes for more, and ignores the clock."""


FIRST_CANDIDATES = 2000
"""How many of the most promising cells HiGHS gets at first; four times more after each proof."""
SLACK = 1e-3
"""Added to a bound before it is rounded down, so that a rounding error cannot prove too much."""


class Planner:
    """The best plan so far, with its `score`, and a `bound` on the score of any plan."""

    def __init__(
        self, codes: Codes, radius: int | None, mask: Mask | None, goal: Goal, deadline: float
    ) -> None:
        began = time.monotonic()
        self.blasts = blasts = Blasts.of(codes, radius, mask)
        self.goal, self.reachable = goal, blasts.hits() > 0
        # No later stage can be stopped sooner than it takes to go over the grid a few times.
        self._stage_seconds = 3 * (time.monotonic() - began)
        deadline = max(deadline - self._stage_seconds / 2, began + GREEDY_SECONDS)
        self.bombs = without_idle(blasts, greedy(blasts, goal, np.empty(0, np.intp), deadline))
        self.killed, self.score = self._outcome(self.bombs)
        self.too_large = False
        self.bound = _first_bound(blasts.kills, int(np.count_nonzero(self.reachable)), goal)

    def improve(self, deadline: float) -> Iterator[None]:
        """Raise `score` and lower `bound` until they meet or time is up, yielding now and then."""
        yield
        if not self._should_continue(deadline):
            return
        candidates = self.blasts.undominated()
        for pricing in pricings(self.blasts, candidates, self.goal, self.score):
            self._lower_bound(pricing.bound)
            yield
            if not self._should_continue(deadline):
                return
        order = np.argsort(-pricing.ceilings, kind="stable")
        candidates, ceilings = candidates[order], np.append(pricing.ceilings[order], -np.inf)
        promising = candidates[: 10 * len(self.bombs)]
        seconds = (deadline - time.monotonic() - self._stage_seconds) / 2
        self._consider(annealed(self.blasts, self.bombs, promising, self.goal, seconds))
        yield
        yield from self._solve(candidates, ceilings, deadline)

    def _solve(self, candidates: Ints, ceilings: Floats, deadline: float) -> Iterator[None]:
        """HiGHS on ever more of the candidates, which come with the highest ceilings first."""
        from gridwise.bombs.planner.program import findings, terms

        most = FIRST_CANDIDATES
        while self._should_continue(deadline):
            taken = min(most, int(np.count_nonzero(ceilings + SLACK >= self.score + 1)))
            core = np.union1d(candidates[:taken], self.bombs)
            if terms(self.blasts, core) > MAX_TERMS:
                self.too_large = True
                return
            for bombs, bound in findings(self.blasts, core, self.goal, self.bombs, deadline):
                if bombs is not None:
                    self._consider(bombs)
                # A plan either keeps to the core, or has a bomb that was left out of it.
                self._lower_bound(max(bound, ceilings[taken]))
                yield
                if self.proven:
                    return
            if taken < most:
                return
            most *= 4

    @property
    def proven(self) -> bool:
        return self.score == self.bound

    def _should_continue(self, deadline: float) -> bool:
        return not self.proven and time.monotonic() + self._stage_seconds < deadline

    def _outcome(self, bombs: Ints) -> tuple[Mask, int]:
        """Which enemies these bombs kill, and their score. A plan for all kills all in reach."""
        if self.goal.kill_all:
            return self.reachable, -len(bombs)
        killed = self.blasts.hits(bombs) > 0
        return killed, int(np.count_nonzero(killed))

    def _consider(self, bombs: Ints) -> None:
        bombs = without_idle(self.blasts, bombs)
        killed, score = self._outcome(bombs)
        if score > self.score:
            self.bombs, self.killed, self.score = bombs, killed, score

    def _lower_bound(self, bound: float) -> None:
        if bound < self.bound:
            self.bound = math.floor(max(bound + SLACK, self.score))


def _first_bound(kills: Ints, reachable: int, goal: Goal) -> int:
    """The score of the strongest bombs, if no two of them shared an enemy."""
    bombs = killed = 0
    for each, supply in reversed(list(enumerate(np.bincount(kills).tolist()))[1:]):
        taken = min(supply, goal.max_bombs - bombs, -((killed - reachable) // each))
        bombs, killed = bombs + taken, min(killed + taken * each, reachable)
    return -bombs if goal.kill_all else killed
