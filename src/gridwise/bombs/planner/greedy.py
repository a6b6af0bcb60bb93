"""The planner's first answer: the best bomb, again and again."""

import math

import numpy as np

from gridwise.bombs.planner._greedy import best_bombs, needed
from gridwise.bombs.planner.blasts import Blasts, Goal
from gridwise.core.arrays import Ints

GREEDY_SECONDS = 0.25
"""What greedy gets however short the time limit is: enough for some 100,000 cells."""


def greedy(blasts: Blasts, goal: Goal, start: Ints, deadline: float = math.inf) -> Ints:
    """Add bombs to `start`: each the first of those that then kill most, while there is time."""
    alive = (blasts.hits(start) == 0).view(np.uint8)
    gains = blasts.sums(alive) if len(start) else blasts.kills.copy()
    more = goal.max_bombs - len(start)
    return np.append(start, best_bombs(blasts.arms, alive, gains, more, deadline))


def without_idle(blasts: Blasts, bombs: Ints) -> Ints:
    """Drop bombs until each one kills an enemy that no other does."""
    kept: Ints = bombs[needed(blasts.arms, bombs.astype(np.intp), blasts.hits(bombs))]
    return kept
