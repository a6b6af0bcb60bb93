"""The planner's first answer: the best bomb, again and again."""

import numpy as np

from gridwise.bombs.planner._greedy import best_bombs
from gridwise.bombs.planner.blasts import Blasts, Vector


def greedy(blasts: Blasts, count: int | None, start: Vector) -> Vector:
    """Add bombs to `start`, up to `count`: each the first of those that then kill most."""
    alive = (blasts.hits(start) == 0).astype(np.uint8)
    gains = blasts.sums(alive)
    more = len(alive) if count is None else count - len(start)
    return np.append(start, np.array(best_bombs(blasts.arms, alive, gains, more), np.intp))


def without_idle(blasts: Blasts, bombs: Vector) -> Vector:
    """Drop bombs until each one kills an enemy that no other does."""
    hits = blasts.hits(bombs)
    kept = np.ones(len(bombs), bool)
    for place in np.flatnonzero(blasts.sums(hits == 1)[bombs] == 0)[::-1]:
        victims = blasts.victims(bombs[place])
        if (hits[victims] > 1).all():
            hits[victims] -= 1
            kept[place] = False
    return bombs[kept]
