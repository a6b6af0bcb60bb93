"""The planner's first answer: the best bomb, again and again."""

import numpy as np

from gridwise.bombs.blasts import Blasts, Vector


def greedy(blasts: Blasts, count: int | None, start: Vector) -> Vector:
    """Add bombs to `start`, up to `count`: each the first of those that then kill most."""
    down = blasts.arms[1]
    # The living, numbered both ways. A bytearray counts a short range far faster than an array.
    living = blasts.hits(start) == 0
    by_row, by_column = bytearray(living), bytearray(living[down.enemies])
    alive, alive_by_column = np.frombuffer(by_row, np.uint8), np.frombuffer(by_column, np.uint8)
    column_number = np.argsort(down.enemies)
    chosen: list[int] = start.tolist()
    while len(chosen) != count:
        gains = blasts.sums(alive.astype(np.int32))
        most = int(gains.max(initial=0))
        if not most:
            break
        # Gains only fall, so one pass takes every bomb that still gains this much in its turn.
        tied = np.flatnonzero(gains == most)
        ends = (end[tied].tolist() for arm in blasts.arms for end in (arm.first, arm.stop))
        for bomb, left, right, top, bottom in zip(tied.tolist(), *ends, strict=True):
            if by_row.count(1, left, right) + by_column.count(1, top, bottom) == most:
                alive[left:right] = alive[down.enemies[top:bottom]] = 0
                alive_by_column[top:bottom] = alive_by_column[column_number[left:right]] = 0
                chosen.append(bomb)
                if len(chosen) == count:
                    break
    return np.array(chosen, np.intp)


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
