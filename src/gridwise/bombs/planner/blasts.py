"""Which enemies each possible bomb kills, in a form that the planner can sum quickly.

With the enemies numbered row by row, the row arm of a blast kills a range of numbers. So does the
column arm, with the enemies numbered column by column. That holds with or without a radius.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from gridwise.bombs.grid import EMPTY, ENEMY, WALL
from gridwise.core.grids import Codes

Vector: TypeAlias = np.ndarray[Any, Any]


@dataclass(frozen=True)
class Arms:
    """Bomb `b` kills `enemies[first[b]:stop[b]]` along one axis."""

    enemies: Vector
    first: Vector
    stop: Vector

    def sums(self, values: Vector) -> Vector:
        running = np.zeros(len(values) + 1, np.promote_types(values.dtype, np.int32))
        np.cumsum(values.take(self.enemies), out=running[1:])
        sums: Vector = running.take(self.stop) - running.take(self.first)
        return sums

    def hits(self, bombs: Vector) -> Vector:
        size = len(self.enemies) + 1
        begin, end = (np.bincount(at[bombs], minlength=size) for at in (self.first, self.stop))
        hits = np.empty(size - 1, np.int64)
        hits[self.enemies] = np.cumsum(begin - end)[:-1]
        return hits

    def keys(self, bombs: Vector) -> Vector:
        """Equal for arms that kill the same enemies, and 0 for those that kill none."""
        first, stop = self.first[bombs].astype(np.int64), self.stop[bombs]
        return np.where(stop > first, first << 32 | stop, 0)


@dataclass(frozen=True)
class Blasts:
    """A bomb is an index into `cells`, and an enemy an index into `enemy_cells`."""

    shape: tuple[int, ...]
    cells: Vector
    enemy_cells: Vector
    arms: tuple[Arms, Arms]

    @classmethod
    def of(cls, codes: Codes, radius: int | None) -> Self:
        cells, enemy_cells = np.flatnonzero(codes == EMPTY), np.flatnonzero(codes == ENEMY)
        across = [ends.ravel()[cells] for ends in _ranges(codes, radius)]
        down = [ends.T.ravel()[cells] for ends in _ranges(codes.T, radius)]
        numbers = np.zeros(codes.shape, np.int32)
        by_row = numbers.flat[enemy_cells] = np.arange(len(enemy_cells), dtype=np.int32)
        arms = Arms(by_row, *across), Arms(numbers.T[codes.T == ENEMY], *down)
        return cls(codes.shape, cells, enemy_cells, arms)

    def sums(self, values: Vector) -> Vector:
        """For each bomb, the total of `values` over the enemies that it kills."""
        sums: Vector = self.arms[0].sums(values) + self.arms[1].sums(values)
        return sums

    def hits(self, bombs: Vector) -> Vector:
        """For each enemy, how many of these bombs kill it."""
        hits: Vector = self.arms[0].hits(bombs) + self.arms[1].hits(bombs)
        return hits

    @cached_property
    def kills(self) -> Vector:
        """For each bomb, how many enemies it kills."""
        kills: Vector = np.add(*(arm.stop - arm.first for arm in self.arms))
        return kills

    def victims(self, bomb: int) -> Vector:
        return np.concatenate([arm.enemies[arm.first[bomb] : arm.stop[bomb]] for arm in self.arms])

    def undominated(self) -> Vector:
        """The bombs less those that kill none, or whose only arm another that is kept has too."""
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


def _ranges(lines: Codes, radius: int | None) -> tuple[Vector, Vector]:
    """For each cell, the numbers of the first enemy in reach along its line and past the last."""
    count, length = lines.shape
    place = np.arange(length, dtype=np.int32)
    walls = lines == WALL
    first = np.maximum.accumulate(np.where(walls, place, 0), axis=1)
    stop = np.minimum.accumulate(np.where(walls, place, length)[:, ::-1], axis=1)[:, ::-1]
    if radius is not None:
        first, stop = np.maximum(first, place - radius), np.minimum(stop, place + radius + 1)
    before = np.zeros(lines.size + 1, np.int32)
    np.cumsum(lines == ENEMY, out=before[1:])
    line_starts = (np.arange(count, dtype=np.int32) * length)[:, None]
    return before[first + line_starts], before[stop + line_starts]
