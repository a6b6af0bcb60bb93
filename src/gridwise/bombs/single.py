"""One bomb: what it kills from each cell, and where it kills most."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gridwise.bombs._kills import best_bomb, fill_kill_map, sweep_radius
from gridwise.bombs.grid import SYMBOLS, Counts, checked_grid, checked_radius
from gridwise.core.cells import Cell, cell_name
from gridwise.core.grids import Codes, Grid, symbol_codes
from gridwise.core.notebook import Drawable
from gridwise.core.text import counted


@dataclass(frozen=True, slots=True)
class Placement(Drawable):
    """Where a bomb stands, and how many enemies it kills."""

    cell: Cell
    kills: int
    _grid: Codes | None = field(default=None, repr=False, compare=False)
    _radius: int | None = field(default=None, repr=False, compare=False)

    def summary(self) -> str:
        return f"A bomb at {cell_name(self.cell)} kills {counted(self.kills, 'enemy', 'enemies')}."

    def to_dict(self) -> dict[str, Any]:
        return {"kills": self.kills, "cell": list(self.cell)}


class NoPlacement:
    """Says and writes the None of `best` as a Placement does its answer."""

    def summary(self) -> str:
        return "No cell is empty, so no bomb can be placed."

    def to_dict(self) -> dict[str, Any]:
        return {"kills": 0, "cell": None}


def best(grid: Grid, *, radius: int | None = None) -> Placement | None:
    """The bomb that kills most: the first in reading order among equals, None if none can stand.

    A blast runs along its row and column to the nearest walls, and at most `radius` cells.
    """
    codes = symbol_codes(grid, SYMBOLS)
    radius = checked_radius(radius, codes)
    if not codes.size:
        return None
    if radius is None:
        found = best_bomb(codes, SYMBOLS)
    else:
        found = sweep_radius(checked_grid(codes), radius)
    return None if found is None else Placement(*found, codes, radius)


def kill_map(grid: Grid, *, radius: int | None = None) -> Counts:
    """What a bomb on each cell would kill; 0 where no bomb can stand."""
    codes = checked_grid(grid)
    radius = checked_radius(radius, codes)
    kills = np.zeros(codes.shape, np.int32)
    if not codes.size:
        return kills
    if radius is None:
        fill_kill_map(codes, kills)
    else:
        sweep_radius(codes, radius, kills)
    return kills
