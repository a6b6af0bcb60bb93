"""The planner's goal, and which enemies each possible bomb kills, in a form that sums quickly.

With the enemies numbered row by row, the row arm of a blast kills a range of numbers. So does the
column arm, with the enemies numbered column by column. That holds with or without a radius.
"""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from gridwise.bombs.grid import EMPTY, ENEMY
from gridwise.bombs.planner._blasts import count_hits, ranges
from gridwise.core.arrays import Array, Codes, Ints, Mask

_NO_BOMB = ord(".")
"""Stands for an empty cell outside the mask: a blast passes it, but no bomb stands on it."""


class Goal(NamedTuple):
    """What is asked for. A plan's score is its kills; with `kill_all`, minus its bombs."""

    max_bombs: int
    kill_all: bool = False


KILL_ALL = Goal(sys.maxsize, kill_all=True)


@dataclass(frozen=True)
class Arms:
    """Bomb `b` kills `enemies[first[b]:stop[b]]` along one axis."""

    enemies: Ints
    first: Ints
    stop: Ints

    def sums(self, values: Array) -> Array:
        running = np.zeros(len(values) + 1, np.promote_types(values.dtype, np.int32))
        np.cumsum(values.take(self.enemies), out=running[1:])
        sums: Array = running.take(self.stop) - running.take(self.first)
        return sums

    def keys(self, bombs: Ints) -> Ints:
        """Equal for arms that kill the same enemies, and 0 for those that kill none."""
        first, stop = self.first[bombs].astype(np.int64), self.stop[bombs]
        return np.where(stop > first, first << 32 | stop, 0)


@dataclass(frozen=True)
class Blasts:
    """Every possible bomb's blast.

    A bomb is an index into `cells`, and an enemy an index into `enemy_cells`.
    """

    shape: tuple[int, ...]
    cells: Ints
    enemy_cells: Ints
    arms: tuple[Arms, Arms]

    @classmethod
    def of(cls, codes: Codes, radius: int | None, mask: Mask | None = None) -> Self:
        codes = codes.copy()  # the kernel relies on counts that another thread must not change
        if mask is not None:
            codes[(codes == EMPTY) & ~mask] = _NO_BOMB
        cells, enemy_cells = np.flatnonzero(codes == EMPTY), np.flatnonzero(codes == ENEMY)
        by_row = np.arange(len(enemy_cells), dtype=np.int32)
        if not codes.size:
            return cls(codes.shape, cells, enemy_cells, (Arms(by_row, by_row, by_row),) * 2)
        in_column = (codes == ENEMY).sum(axis=0, dtype=np.int32)
        reach = max(codes.shape) if radius is None else radius
        left, right, top, bottom, by_column = ranges(codes, reach, in_column, len(cells))
        arms = Arms(by_row, left, right), Arms(by_column, top, bottom)
        return cls(codes.shape, cells, enemy_cells, arms)

    def sums(self, values: Array) -> Array:
        """For each bomb, the total of `values` over the enemies that it kills."""
        sums: Array = self.arms[0].sums(values) + self.arms[1].sums(values)
        return sums

    def hits(self, bombs: Ints | None = None) -> Ints:
        """For each enemy, how many of these bombs, or of all, kill it."""
        hits = np.zeros(len(self.enemy_cells), np.int32)
        for arm in self.arms:
            count_hits(arm, None if bombs is None else np.ascontiguousarray(bombs, np.intp), hits)
        return hits

    @cached_property
    def kills(self) -> Ints:
        """For each bomb, how many enemies it kills."""
        kills: Ints = np.add(*(arm.stop - arm.first for arm in self.arms))
        return kills

    def undominated(self) -> Ints:
        """The bombs worth trying: not one that kills none, or whose only arm a kept bomb has."""
        full = np.logical_and(*(arm.stop > arm.first for arm in self.arms))
        kept = full.copy()
        for arm in self.arms:
            # Neither end of a range ever moves back along the lines, so their sum names it.
            names = arm.first + arm.stop
            taken = np.zeros(2 * len(arm.enemies) + 1, bool)
            taken[names[full]] = True
            lone = np.flatnonzero((arm.stop > arm.first) & ~taken[names])
            kept[lone[np.unique(names[lone], return_index=True)[1]]] = True
        return np.flatnonzero(kept)
