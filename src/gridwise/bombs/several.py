"""Several bombs: the most kills with a given count, or the fewest bombs that kill all."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from gridwise.bombs.grid import checked_grid, checked_radius
from gridwise.bombs.planner.blasts import Vector
from gridwise.bombs.planner.goal import KILL_ALL, Goal
from gridwise.bombs.planner.search import Search
from gridwise.core.cells import Cell
from gridwise.core.checks import check_callback, check_int, check_timeout
from gridwise.core.errors import GridError
from gridwise.core.grids import Codes, Grid, check_size
from gridwise.core.limits import MAX_PLAN_CELLS
from gridwise.core.notebook import Drawable
from gridwise.core.text import counted

T = TypeVar("T")


class _Bounded(Drawable):
    """What a plan and a clearing share: a number that is reached, and a bound on it."""

    cells: list[Cell]
    kills: int
    bound: int
    optimal: bool

    @property
    def reached(self) -> int:
        """The number that `bound` limits."""
        return self.kills

    @property
    def gap(self) -> float:
        """How far from the best it can be at most, as a share: 0 if it is proven."""
        return abs(self.bound - self.reached) / max(self.bound, self.reached, 1)

    def to_dict(self) -> dict[str, Any]:
        data = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        lists = {name: [*map(list, value)] for name, value in data.items() if type(value) is list}
        return data | lists | {"gap": self.gap}

    def _summary(self, scope: str, proven: str, unproven: str) -> str:
        placed = f"{counted(len(self.cells), 'bomb')} kill{'s' * (len(self.cells) == 1)}"
        proof = proven if self.optimal else f"{unproven} {self.bound:,} (gap {self.gap:.2%})"
        return f"{placed} {counted(self.kills, 'enemy', 'enemies')}{scope}: {proof}."


@dataclass(frozen=True)
class Plan(_Bounded):
    """Bombs that together kill as many enemies as could be found."""

    cells: list[Cell]
    """In reading order. Each bomb kills an enemy that no other does."""
    kills: int
    """Each enemy counts once."""
    bound: int
    """No plan kills more."""
    optimal: bool
    """Proven: `kills` equals `bound`."""
    _grid: Codes | None = field(default=None, repr=False, compare=False)
    _radius: int | None = field(default=None, repr=False, compare=False)

    def summary(self) -> str:
        return self._summary("", "proven the most", "no plan kills over")


@dataclass(frozen=True)
class Clearing(_Bounded):
    """As few bombs as could be found that kill every enemy in reach."""

    cells: list[Cell]
    kills: int
    bound: int
    """No fewer bombs can do it."""
    optimal: bool
    """Proven: there are just `bound` cells."""
    unreachable: list[Cell]
    """The enemies that no bomb can kill."""
    _grid: Codes | None = field(default=None, repr=False, compare=False)
    _radius: int | None = field(default=None, repr=False, compare=False)

    @property
    def reached(self) -> int:
        return len(self.cells)

    def summary(self) -> str:
        return self._summary(", all that are in reach", "proven the fewest", "it takes at least")


def plan(
    grid: Grid,
    count: int,
    *,
    radius: int | None = None,
    timeout: float | None = None,
    progress: Callable[[Plan], object] | None = None,
    on_progress: Callable[[Plan], object] | None = None,
) -> Plan:
    """At most `count` bombs that together kill the most enemies.

    After `timeout` seconds it returns the best plan so far. `progress` gets the first plan, and
    each better plan or bound; `on_progress` is another name for it.
    """
    count = check_int(count, "the count of bombs")
    deadline = time.monotonic() + check_timeout(timeout)
    tell = _one_of(progress, on_progress)
    codes, radius = _checked(grid, radius)
    search = Search(codes, radius, Goal(min(count, codes.size)), deadline)

    def so_far() -> Plan:
        cells = _cells(search.blasts.cells[search.bombs], codes)
        return Plan(cells, search.score, search.bound, search.proven, codes, radius)

    return _run(search, deadline, so_far, tell)


def plan_all(
    grid: Grid,
    *,
    radius: int | None = None,
    timeout: float | None = None,
    progress: Callable[[Clearing], object] | None = None,
    on_progress: Callable[[Clearing], object] | None = None,
) -> Clearing:
    """The fewest bombs that kill every enemy in reach. The options are as in `plan`."""
    deadline = time.monotonic() + check_timeout(timeout)
    tell = _one_of(progress, on_progress)
    codes, radius = _checked(grid, radius)
    search = Search(codes, radius, KILL_ALL, deadline)
    safe = _cells(search.blasts.enemy_cells[~search.reachable], codes)
    kills = len(search.reachable) - len(safe)

    def so_far() -> Clearing:
        cells = _cells(search.blasts.cells[search.bombs], codes)
        return Clearing(cells, kills, -search.bound, search.proven, safe, codes, radius)

    return _run(search, deadline, so_far, tell)


def _one_of(progress: T | None, on_progress: T | None) -> T | None:
    if progress is not None and on_progress is not None:
        raise GridError("give either progress or on_progress, not both")
    check_callback(chosen := on_progress if progress is None else progress)
    return chosen


def _checked(grid: Grid, radius: int | None) -> tuple[Codes, int | None]:
    check_size(grid, MAX_PLAN_CELLS)
    codes = checked_grid(grid)
    return codes, checked_radius(radius, codes)


def _cells(numbers: Vector, codes: Codes) -> list[Cell]:
    rows, cols = np.divmod(np.sort(numbers), max(codes.shape[1], 1))
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def _run(
    search: Search, deadline: float, so_far: Callable[[], T], tell: Callable[[T], object] | None
) -> T:
    told, result = None, None
    for _ in search.improve(deadline):
        if tell is not None and told != (search.score, search.bound):
            told, result = (search.score, search.bound), so_far()
            tell(result)
    return result if result is not None and told == (search.score, search.bound) else so_far()
