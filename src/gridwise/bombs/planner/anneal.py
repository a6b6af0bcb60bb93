"""Improves a plan by simulated annealing, which gets close where a proof is out of reach."""

import time

import numpy as np

from gridwise.bombs.planner._anneal import Annealer
from gridwise.bombs.planner.blasts import Blasts, Goal
from gridwise.bombs.planner.greedy import GREEDY_SECONDS, greedy
from gridwise.core.arrays import Ints

MOVES_PER_BOMB = 10_000
VICTIMS_PER_CALL = 500_000
"""Few enough that Ctrl-C and the clock are checked in between, however long the blasts are."""
HOT, COLD = 0.25, 0.08


def annealed(blasts: Blasts, start: Ints, promising: Ints, goal: Goal, seconds: float) -> Ints:
    """Another plan, usually better than `start`. A jump goes to one of the `promising` bombs."""
    bomb_at = np.full(blasts.shape, -1, np.int32)
    bomb_at.flat[blasts.cells] = np.arange(len(blasts.cells))
    ends = np.stack([end for arm in blasts.arms for end in (arm.first, arm.stop)], axis=1)
    lists = (blasts.cells, ends, blasts.arms[1].enemies, promising)
    cells, ends, by_column, promising = (np.ascontiguousarray(each, np.int32) for each in lists)
    annealer = Annealer(bomb_at, cells, ends, by_column, promising, start, goal.kill_all)
    moves, began = MOVES_PER_BOMB * len(start), time.monotonic()
    step = min(1 + VICTIMS_PER_CALL // int(blasts.kills.max()), moves // 50)
    for done in range(0, moves, step):
        # Short of time, it cools faster, so that it always ends cold.
        cooled = max(done / moves, (time.monotonic() - began) / max(seconds, 1e-9))
        if cooled >= 1:
            break
        annealer.run(step, HOT + (COLD - HOT) * cooled)
    return greedy(blasts, goal, annealer.bombs(), began + seconds + GREEDY_SECONDS)
