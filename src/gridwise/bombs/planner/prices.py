"""A bound on every plan, from a price on each enemy (a Lagrangian relaxation).

Let each bomb earn the prices of its victims, whether or not another bomb shares them. No plan beats
what the best-paid bombs earn, less the sum of all prices, whatever the prices are. Good prices make
this close, and they show that most cells cannot be part of a better plan.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwise.bombs.planner.blasts import Blasts, Goal
from gridwise.core.arrays import Floats, Ints

PATIENCE = 15
"""Rounds without a better bound before the step is halved."""
SMALLEST_STEP = 1 / 64


class Pricing(NamedTuple):
    bound: float
    """No plan scores more."""
    ceilings: Floats
    """For each of the candidates, the most that a plan with a bomb there can score."""


def pricings(blasts: Blasts, candidates: Ints, goal: Goal, score: int) -> Iterator[Pricing]:
    """The best pricing so far, once a round. `score` is that of a known plan."""
    reachable = (blasts.hits(candidates) > 0).astype(float)
    prices = reachable * -score / reachable.sum() if goal.kill_all else reachable
    best, heading = Pricing(np.inf, np.empty(0)), np.zeros(len(prices))
    step, stalled = 1.0, 0
    while step >= SMALLEST_STEP:
        pay = blasts.sums(prices)[candidates]
        if goal.kill_all:
            paid, least = np.flatnonzero(pay > 1), 1.0
            bound = (pay[paid] - 1).sum() - prices.sum()
        else:
            count = min(goal.max_bombs, len(pay))
            paid = np.argpartition(-pay, count - 1)[:count]
            least = pay[paid].min()
            bound = pay[paid].sum() + (reachable - prices).sum()
        stalled = 0 if bound + 1e-3 * (bound - score) < best.bound else stalled + 1
        if bound < best.bound:
            best = Pricing(bound, bound - np.maximum(least - pay, 0))
        yield best
        if stalled == PATIENCE:
            step, stalled = step / 2, 0
        # Prices rise on missed enemies and fall on shared ones; momentum damps the zigzag.
        heading = 0.8 * heading + 0.2 * (reachable - blasts.hits(candidates[paid]))
        heading[(prices == 0) & (heading < 0) | (prices == 1) & (heading > 0)] = 0
        if not (length := np.square(heading).sum()):
            return
        prices = np.clip(prices + step * 0.2 * (best.bound - score) / length * heading, 0, 1)
