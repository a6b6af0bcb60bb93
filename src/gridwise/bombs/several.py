"""Several bombs: the most kills with a given count, or the fewest bombs that kill all."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from gridwise.bombs.grid import checked_grid, checked_radius
from gridwise.bombs.planner.blasts import Blasts, Vector
from gridwise.bombs.planner.search import Search
from gridwise.core.cells import Cell
from gridwise.core.checks import check_area, check_int, check_timeout
from gridwise.core.grids import Codes, Grid
from gridwise.core.limits import MAX_PLAN_CELLS
from gridwise.core.notebook import Drawable

T = TypeVar("T")


@dataclass(frozen=True)
class Plan(Drawable):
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


@dataclass(frozen=True)
class Clearing(Drawable):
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


def plan(
    grid: Grid,
    count: int,
    *,
    radius: int | None = None,
    timeout: float | None = None,
    on_progress: Callable[[Plan], object] | None = None,
) -> Plan:
    """At most `count` bombs that together kill the most enemies.

    After `timeout` seconds it returns the best plan so far, which is never worse than taking the
    best bomb again and again. `on_progress` gets that first plan, and each better plan or bound.
    """
    count = check_int(count, "the count of bombs")
    deadline = time.monotonic() + check_timeout(timeout)
    codes, radius = _checked(grid, radius)
    search = Search(Blasts.of(codes, radius), min(count, codes.size))

    def so_far() -> Plan:
        cells = _cells(search.blasts.cells[search.bombs], codes)
        return Plan(cells, search.score, search.bound, search.proven, codes, radius)

    return _run(search, deadline, so_far, on_progress)


def plan_all(
    grid: Grid,
    *,
    radius: int | None = None,
    timeout: float | None = None,
    on_progress: Callable[[Clearing], object] | None = None,
) -> Clearing:
    """The fewest bombs that kill every enemy in reach. The options are as in `plan`."""
    deadline = time.monotonic() + check_timeout(timeout)
    codes, radius = _checked(grid, radius)
    search = Search(Blasts.of(codes, radius), None)
    safe = _cells(search.blasts.enemy_cells[~search.reachable], codes)
    kills = len(search.reachable) - len(safe)

    def so_far() -> Clearing:
        cells = _cells(search.blasts.cells[search.bombs], codes)
        return Clearing(cells, kills, -search.bound, search.proven, safe, codes, radius)

    return _run(search, deadline, so_far, on_progress)


def _checked(grid: Grid, radius: int | None) -> tuple[Codes, int | None]:
    codes = checked_grid(grid)
    check_area(codes.shape[0], codes.shape[1], MAX_PLAN_CELLS)
    return codes, checked_radius(radius, codes)


def _cells(numbers: Vector, codes: Codes) -> list[Cell]:
    return [divmod(number, codes.shape[1]) for number in sorted(numbers.tolist())]


def _run(
    search: Search, deadline: float, so_far: Callable[[], T], tell: Callable[[T], object] | None
) -> T:
    told = None
    for _ in search.improve(deadline):
        if tell is not None and told != (search.score, search.bound):
            told = search.score, search.bound
            tell(so_far())
    return so_far()
