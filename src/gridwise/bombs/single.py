"""One bomb: what it kills from each cell, and where it kills most."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gridwise.bombs._kills import best_bomb, best_in_columns, fill_kill_map, sweep_radius
from gridwise.bombs.grid import (
    EMPTY,
    SYMBOLS,
    Counts,
    checked_grid,
    checked_mask,
    checked_radius,
    enemies_in_reach,
)
from gridwise.core.arrays import Codes, Mask, MaskLike
from gridwise.core.cells import Cell, cell_name, json_cells
from gridwise.core.grids import Grid, argmax_cell, symbol_codes
from gridwise.core.machine import in_parts
from gridwise.core.text import counted
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.bombs.json_types import PlacementJson
    from gridwise.picture.description import Picture

CELLS_A_THREAD = 2_000_000
COLUMNS_A_THREAD = 1024


@dataclass(frozen=True, slots=True)
class Placement(Drawable):
    """The best place for one bomb, from `best`."""

    cell: Cell
    """Where the bomb stands, as (row, col)."""
    kills: int
    """How many enemies it kills."""
    _grid: Codes | None = field(default=None, repr=False, compare=False)
    _radius: int | None = field(default=None, repr=False, compare=False)
    # Listing them can cost more than the search, so it waits until they are asked for.
    _list_killed: Callable[[], list[Cell]] | None = field(default=None, repr=False, compare=False)

    @property
    def killed(self) -> list[Cell] | None:
        """The enemies that it kills, in reading order.

        It is None only from `large.best`, if there are more than 1,000,000.
        """
        if self._list_killed is not None:
            return self._list_killed()
        return None if self._grid is None else _lister(self._grid, self.cell, self._radius)()

    def summary(self) -> str:
        """The result as one sentence."""
        return f"A bomb at {cell_name(self.cell)} kills {counted(self.kills, 'enemy', 'enemies')}."

    def to_dict(self) -> "PlacementJson":
        """`kills`, `cell` and `killed`, as `bombs best --json` prints them."""
        enemies = self.killed
        killed = None if enemies is None else json_cells(enemies)
        return {"kills": self.kills, "cell": list(self.cell), "killed": killed}

    def _picture(self) -> "Picture | None":
        from gridwise.bombs.pictures import kill_map_picture

        if self._grid is None:
            return None
        return kill_map_picture(self._grid, self.cell, self._radius, caption=self.summary())


class NoPlacement(Drawable):
    """Stands in for a Placement in a front's output, where `best` returns None."""

    def __init__(self, grid: Codes | None = None) -> None:
        self._grid = grid

    def summary(self) -> str:
        return "No cell is empty, so no bomb can be placed."

    def to_dict(self) -> "PlacementJson":
        return {"kills": 0, "cell": None, "killed": []}

    def _picture(self) -> "Picture | None":
        from gridwise.bombs.pictures import kill_map_picture

        if self._grid is None:
            return None
        return kill_map_picture(self._grid, None, None, caption=self.summary())


def best(
    grid: Grid, *, radius: int | None = None, mask: MaskLike | None = None
) -> Placement | None:
    """Find the empty cell where one bomb kills the most enemies.

    A blast runs along its row and column to the nearest walls. Enemies do not stop it. Among equal
    cells the first in reading order is taken. This takes O(mn) time.

    Args:
        grid: Rows of "W" (wall), "E" (enemy) and "0" (empty).
        radius: The most cells that a blast reaches each way. By default there is no limit.
        mask: Rows of true and false in the shape of the grid. A bomb may stand only on an empty
            cell that is true. Its blast passes over the others.

    Returns:
        The placement, or None if there is no cell for a bomb.
    """
    codes = symbol_codes(grid, SYMBOLS)
    radius = checked_radius(radius, codes)
    if not codes.size:
        return None
    if mask is not None:
        found = _best_within(codes, radius, checked_mask(mask, codes))
    elif radius is None:
        found = _best_anywhere(codes)
    else:
        found = sweep_radius(checked_grid(codes), radius)
    if found is None:
        return None
    cell, kills = found
    # The caller may change an array, as in a game that goes on. Other grids were copied.
    list_killed = _lister(codes, cell, radius) if isinstance(grid, np.ndarray) else None
    return Placement(cell, kills, codes, radius, list_killed)


def kill_map(grid: Grid, *, radius: int | None = None, mask: MaskLike | None = None) -> Counts:
    """Count the enemies that a bomb on each cell would kill.

    The arguments are those of `best`.

    Returns:
        An int32 array in the shape of the grid, with 0 where no bomb can stand.
    """
    codes = checked_grid(grid)
    radius = checked_radius(radius, codes)
    kills = np.zeros(codes.shape, np.int32)
    if not codes.size:
        return kills
    if radius is None:
        fill_kill_map(codes, kills)
    else:
        sweep_radius(codes, radius, kills)
    if mask is not None:
        kills[~checked_mask(mask, codes)] = 0
    return kills


def _best_anywhere(codes: Codes) -> tuple[Cell, int] | None:
    """Each core takes some columns of a large grid."""
    rows, cols = codes.shape
    least = max(CELLS_A_THREAD // rows, COLUMNS_A_THREAD)
    if cols < 2 * least:
        return best_bomb(codes, SYMBOLS)
    parts = in_parts(partial(best_in_columns, codes), cols, least)
    if not all(is_valid for is_valid, _ in parts):
        checked_grid(codes)  # names the first wrong symbol
    found = [bomb for _, bomb in parts if bomb]
    return min(found, key=lambda bomb: (-bomb[1], bomb[0]), default=None)


def _lister(codes: Codes, bomb: Cell, radius: int | None) -> Callable[[], list[Cell]]:
    """A function that lists a bomb's victims, from copies of its row and column."""
    row, column = codes[bomb[0]].tobytes(), codes[:, bomb[1]].tobytes()
    return partial(enemies_in_reach, row, column, bomb, radius)


def _best_within(codes: Codes, radius: int | None, mask: Mask) -> tuple[Cell, int] | None:
    kills = kill_map(codes, radius=radius)
    kills[~mask | (codes != EMPTY)] = -1
    cell = argmax_cell(kills)
    return None if kills[cell] < 0 else (cell, int(kills[cell]))
