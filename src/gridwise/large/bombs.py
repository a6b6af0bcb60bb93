"""The best bomb, a tile at a time.

A tile may undercount a cell whose blast leaves it, and that does no harm: an undercount never beats
the true best, so it is enough that each cell's full count comes up somewhere.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from gridwise.bombs._kills import first_unknown, sweep_radius
from gridwise.bombs.formats import FILE_SYMBOLS
from gridwise.bombs.grid import ENEMY, WALL
from gridwise.bombs.single import Placement
from gridwise.core.arrays import Codes
from gridwise.core.cells import SIDES, Cell
from gridwise.core.checks import check_int
from gridwise.core.types import Progress
from gridwise.large.reach import far_reaching
from gridwise.large.running import Run
from gridwise.large.segments import Bomb, unlimited
from gridwise.large.sources import LargeGrid, Source, open_grid, tiling_of
from gridwise.large.symbols import Symbols
from gridwise.large.tiles import TILE_CELLS, Shape, Tiling, Window

NEAR = 1024
"""The largest radius for which a tile is simply read with that much more on every side."""
MAX_KILLS_LISTED = 1_000_000
"""Each is a Python object, and one blast can cross more cells than memory holds."""
FIRST_PIECE = 256
"""Cells of a blast that are read at first. A wall usually comes within them."""


def best(
    grid: LargeGrid,
    *,
    radius: int | None = None,
    tile: int | Shape | None = None,
    progress: Progress | None = None,
) -> Placement | None:
    """Find the best place for one bomb, as `bombs.best` does, in a grid of any size.

    It reads either letter case, and "O" and "." as empty.

    Args:
        grid: The path of a text, .npy or Zarr grid; or a Dask, Zarr or NumPy array.
        radius: The most cells that a blast reaches each way. By default there is no limit.
        tile: The size of the piece that one task reads: a side, or (rows, cols).
        progress: A function that gets the tiles done and their total.

    Returns:
        The placement, or None if no cell is empty.
    """
    if radius is not None:
        radius = check_int(radius, "radius")
    known, read_as = FILE_SYMBOLS.either_case.encode(), FILE_SYMBOLS.read_as.encode() * 2
    symbols = Symbols.of(known, read_as, FILE_SYMBOLS.expected)
    source = open_grid(grid, symbols._replace(is_clean=_is_clean))
    rows, cols = source.shape
    bombs: Iterable[Bomb | None]
    with Run() as run:
        if radius is None or radius >= max(rows, cols) - 1:
            # Low tiles that span the width are read only once. Failing that, high ones are best.
            tiling = tiling_of(source, tile, 128 if cols <= 64 * rows else 2048, 2 * TILE_CELLS)
            bombs = unlimited(run, source, tiling)
        elif radius <= NEAR:
            tiling = tiling_of(source, tile, max(64, 16 * radius), TILE_CELLS)
            bombs = _near_reaching(run, source, tiling, radius)
        else:
            tiling = tiling_of(source, tile, TILE_CELLS, TILE_CELLS // 4)
            bombs = far_reaching(run, source, tiling, radius)
        found = None
        for done, bomb in enumerate(bombs, 1):
            found = Bomb.better(found, bomb)
            if progress is not None:
                progress(done, tiling.total)
        if found is None:
            return None
        cell = found.row, found.col
        if found.kills > MAX_KILLS_LISTED:
            return Placement(cell, found.kills)
        killed = _killed(run, source, tiling, found, radius)
    return Placement(cell, found.kills, _list_killed=killed.copy)


def _killed(run: Run, source: Source, tiling: Tiling, bomb: Bomb, radius: int | None) -> list[Cell]:
    """Read outwards from the bomb, each way up to a wall, until all its victims are found."""
    killed: list[Cell] = []
    for down, right in SIDES:
        for piece in _arm(bomb, (down, right), tiling, radius):
            if len(killed) == bomb.kills:
                break
            [codes] = run.results([source.read(piece)])
            line = codes.ravel()[:: down + right]
            walls = np.flatnonzero(line == WALL)
            steps = np.flatnonzero(line[: walls[0] if walls.size else None] == ENEMY).tolist()
            row = piece.bottom - 1 if down < 0 else piece.top
            col = piece.right - 1 if right < 0 else piece.left
            killed += [(row + down * step, col + right * step) for step in steps]
            if walls.size:
                break
    return sorted(killed)


def _arm(bomb: Bomb, way: Cell, tiling: Tiling, radius: int | None) -> Iterator[Window]:
    """The line from a bomb in one direction, in pieces that grow to the length of a tile."""
    axis = 0 if way[0] else 1
    at, forwards = (bomb.row, bomb.col)[axis], way[axis] > 0
    reach = tiling.grid[axis] - 1 - at if forwards else at
    reach = reach if radius is None else min(reach, radius)
    done = 0
    while done < reach:
        end = min(done + min(done + FIRST_PIECE, tiling.tile[axis]), reach)
        first, stop = (at + done + 1, at + end + 1) if forwards else (at - end, at - done)
        if axis == 0:
            yield Window(first, bomb.col, stop, bomb.col + 1)
        else:
            yield Window(bomb.row, first, bomb.row + 1, stop)
        done = end


def _is_clean(cells: Codes) -> bool:
    return first_unknown(cells) is None


def _near_reaching(run: Run, source: Source, tiling: Tiling, radius: int) -> Iterator[Bomb | None]:
    windows = (core.widened(radius, radius, source.shape) for core in tiling.windows())
    return run.results(source.read(window).then(_best_in, window, radius) for window in windows)


def _best_in(codes: Codes, window: Window, radius: int) -> Bomb | None:
    found = sweep_radius(codes, radius)
    if found is None:
        return None
    (row, col), kills = found
    return Bomb(kills, window.top + row, window.left + col)
