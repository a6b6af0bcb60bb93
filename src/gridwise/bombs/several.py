"""Several bombs: the most kills with a given count, or the fewest bombs that kill all."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from gridwise.bombs.grid import checked_grid, checked_mask, checked_radius
from gridwise.bombs.planner.blasts import KILL_ALL, Goal
from gridwise.bombs.planner.search import Planner
from gridwise.core.arrays import Codes, Ints, Mask, MaskLike
from gridwise.core.cells import Cell, cell_names, json_cells
from gridwise.core.checks import check_callback, check_int, check_timeout
from gridwise.core.errors import GaveUp, Message, Option
from gridwise.core.grids import Grid, check_size
from gridwise.core.limits import MAX_PLAN_CELLS
from gridwise.core.text import counted
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.bombs.json_types import PlanJson

T = TypeVar("T", "Plan", "Clearing")

CELLS_A_SECOND = 6_000_000
"""About how fast a first plan is made, which no time limit can cut short."""
ALWAYS_ALLOWED = 0.25
"""Seconds for a first plan, however short the limit is."""


class _Bombs(Drawable):
    """What a Plan and a Clearing share: bombs, a number that they reach, and a bound on it."""

    cells: list[Cell]
    kills: int
    bound: int
    optimal: bool
    _grid: Codes | None
    _radius: int | None
    _killed: Ints | None

    @cached_property
    def killed(self) -> list[Cell]:
        """The enemies that the bombs kill, in reading order."""
        if self._grid is None or self._killed is None:
            return []
        return _cells(self._killed, self._grid)

    @property
    def reached(self) -> int:
        """The number that `bound` limits: a plan's kills, or a clearing's bombs."""
        return self.kills

    @property
    def gap(self) -> float:
        """How far from the best it can be at most, as a share: 0 if it is proven."""
        return abs(self.bound - self.reached) / max(self.bound, self.reached, 1)

    def to_dict(self) -> "PlanJson":
        """The fields, with `killed` and `gap`, as `bombs plan --json` prints them."""
        return {
            "cells": json_cells(self.cells),
            "kills": self.kills,
            "bound": self.bound,
            "optimal": self.optimal,
            "gap": self.gap,
            "killed": json_cells(self.killed),
        }

    def summary(self) -> str:
        raise NotImplementedError

    def places(self) -> list[str]:
        """Lines of text that say where the bombs stand."""
        return [f"Bombs: {cell_names(self.cells)}"] if self.cells else []

    def _summary(self, scope: str, proven: str, unproven: str) -> str:
        bombs = counted(len(self.cells), "bomb kills", "bombs kill")
        proof = proven if self.optimal else f"{unproven} {self.bound:,} (gap {self.gap:.2%})"
        return f"{bombs} {counted(self.kills, 'enemy', 'enemies')}{scope}: {proof}."

    def _picture(self) -> Picture | None:
        from gridwise.bombs.pictures import blast_picture

        if self._grid is None:
            return None
        return blast_picture(self._grid, self.cells, self._radius, caption=self.summary())


@dataclass(frozen=True)
class Plan(_Bombs):
    """Bombs that together kill as many enemies as `plan` could find."""

    cells: list[Cell]
    """Where the bombs stand, in reading order. Each kills an enemy that no other does."""
    kills: int
    """How many enemies they kill. Each enemy counts once."""
    bound: int
    """No plan kills more than this."""
    optimal: bool
    """Whether the plan is proven the best: `kills` equals `bound`."""
    _grid: Codes | None = field(default=None, repr=False, compare=False)
    _radius: int | None = field(default=None, repr=False, compare=False)
    _killed: Ints | None = field(default=None, repr=False, compare=False)
    too_large: bool = field(default=False, repr=False, compare=False)
    """The search ended since a proof would need gigabytes of memory. More time would not help."""

    def summary(self) -> str:
        """The result as one sentence."""
        return self._summary("", "proven the most", "no plan kills over")


@dataclass(frozen=True)
class Clearing(_Bombs):
    """As few bombs as `plan_all` could find that kill every enemy in reach."""

    cells: list[Cell]
    """Where the bombs stand, in reading order."""
    kills: int
    """How many enemies they kill."""
    bound: int
    """No fewer bombs than this can do it."""
    optimal: bool
    """Whether the bombs are proven the fewest: there are just `bound` of them."""
    unreachable: list[Cell]
    """The enemies that no bomb can kill."""
    _grid: Codes | None = field(default=None, repr=False, compare=False)
    _radius: int | None = field(default=None, repr=False, compare=False)
    _killed: Ints | None = field(default=None, repr=False, compare=False)
    too_large: bool = field(default=False, repr=False, compare=False)
    """The search ended since a proof would need gigabytes of memory. More time would not help."""

    @property
    def reached(self) -> int:
        """The number that `bound` limits: how many bombs there are."""
        return len(self.cells)

    def summary(self) -> str:
        """The result as one sentence."""
        return self._summary(", all that are in reach", "proven the fewest", "it takes at least")

    def places(self) -> list[str]:
        """Lines of text that say where the bombs stand, and which enemies are out of reach."""
        if not self.unreachable:
            return super().places()
        return [*super().places(), f"Out of reach: {cell_names(self.unreachable)}"]

    def to_dict(self) -> "PlanJson":
        """The fields, with `killed` and `gap`, as `bombs plan --all --json` prints them."""
        return {**super().to_dict(), "unreachable": json_cells(self.unreachable)}


def plan(
    grid: Grid,
    count: int,
    *,
    radius: int | None = None,
    mask: MaskLike | None = None,
    timeout: float | None = None,
    progress: Callable[[Plan], object] | None = None,
) -> Plan:
    """Place at most `count` bombs that together kill the most enemies.

    The problem is NP-hard. With no `timeout` the search goes on until it has a proof, or until a
    proof would need gigabytes of memory.

    Args:
        grid: Rows of "W" (wall), "E" (enemy) and "0" (empty).
        count: The most bombs to place. One that would add no kill is left out.
        radius: The most cells that a blast reaches each way. By default there is no limit.
        mask: Rows of true and false in the shape of the grid. A bomb may stand only on an empty
            cell that is true. Its blast passes over the others.
        timeout: Seconds after which the best plan so far is returned, with a true bound.
        progress: A function that gets the first `Plan`, and each one with more kills or a lower
            bound.

    Raises:
        GaveUp: At once, if the `timeout` is too short for a first plan. That takes a second for
            6,000,000 cells; up to 1,500,000 are planned whatever the limit.
    """
    count = check_int(count, "the count of bombs")
    seconds = check_timeout(timeout)
    deadline = time.monotonic() + seconds
    check_callback(progress)
    codes, radius, mask = _checked(grid, radius, mask, seconds)
    planner = Planner(codes, radius, mask, Goal(min(count, codes.size)), deadline)
    blasts = planner.blasts

    def so_far() -> Plan:
        cells = _cells(blasts.cells[planner.bombs], codes)
        killed = blasts.enemy_cells[planner.killed]
        return Plan(cells, planner.score, planner.bound, planner.proven, codes, radius, killed)

    return _run(planner, deadline, so_far, progress)


def plan_all(
    grid: Grid,
    *,
    radius: int | None = None,
    mask: MaskLike | None = None,
    timeout: float | None = None,
    progress: Callable[[Clearing], object] | None = None,
) -> Clearing:
    """Place the fewest bombs that kill every enemy in reach.

    The arguments are those of `plan`. An enemy is in reach if some bomb that `mask` allows would
    kill it.
    """
    seconds = check_timeout(timeout)
    deadline = time.monotonic() + seconds
    check_callback(progress)
    codes, radius, mask = _checked(grid, radius, mask, seconds)
    planner = Planner(codes, radius, mask, KILL_ALL, deadline)
    killed = planner.blasts.enemy_cells[planner.reachable]
    safe = _cells(planner.blasts.enemy_cells[~planner.reachable], codes)

    def so_far() -> Clearing:
        cells, bound = _cells(planner.blasts.cells[planner.bombs], codes), -planner.bound
        return Clearing(cells, len(killed), bound, planner.proven, safe, codes, radius, killed)

    return _run(planner, deadline, so_far, progress)


def _checked(
    grid: Grid, radius: int | None, mask: MaskLike | None, seconds: float
) -> tuple[Codes, int | None, Mask | None]:
    check_size(grid, MAX_PLAN_CELLS)
    codes = checked_grid(grid)
    needed = codes.size / CELLS_A_SECOND
    if needed > max(seconds, ALWAYS_ALLOWED):
        cause = f"a first plan for {codes.size:,} cells takes longer than {seconds:g} s: give "
        raise GaveUp(Message(cause, Option("timeout", math.ceil(needed)), " or more"))
    allowed = None if mask is None else checked_mask(mask, codes)
    return codes, checked_radius(radius, codes), allowed


def _cells(numbers: Ints, codes: Codes) -> list[Cell]:
    rows, cols = np.divmod(np.sort(numbers), max(codes.shape[1], 1))
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def _run(
    planner: Planner,
    deadline: float,
    so_far: Callable[[], T],
    progress: Callable[[T], object] | None,
) -> T:
    reported, result = None, None
    for _ in planner.improve(deadline):
        if progress is not None and reported != (planner.score, planner.bound):
            reported, result = (planner.score, planner.bound), so_far()
            progress(result)
    if result is None or reported != (planner.score, planner.bound):
        result = so_far()
    return replace(result, too_large=True) if planner.too_large else result
