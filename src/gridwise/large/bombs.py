"""The best bomb, a tile at a time.

A tile may undercount a cell whose blast leaves it, and that does no harm: an undercount never beats
the true best, so it is enough that each cell's full count comes up somewhere.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from gridwise.bombs._kills import first_unknown, sweep_radius
from gridwise.bombs.formats import FILE_SYMBOLS
from gridwise.bombs.single import Placement
from gridwise.core.checks import check_int
from gridwise.core.grids import Codes
from gridwise.large.reach import far_reaching
from gridwise.large.running import Progress, Run
from gridwise.large.segments import Bomb, unlimited
from gridwise.large.sources import LargeGrid, Source, open_grid, tiling_of
from gridwise.large.symbols import Symbols
from gridwise.large.tiles import TILE_CELLS, Shape, Tiling, Window

NEAR = 1024
"""The largest radius for which a tile is simply read with that much more on every side."""


def best(
    grid: LargeGrid,
    *,
    radius: int | None = None,
    tile: int | Shape | None = None,
    progress: Progress | None = None,
) -> Placement | None:
    """`bombs.best` for a grid of any size. It reads either letter case, and O and . as empty."""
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
    return None if found is None else Placement((found.row, found.col), found.kills)


def _is_clean(cells: Codes) -> bool:
    return first_unknown(cells) is None


def _near_reaching(run: Run, source: Source, tiling: Tiling, radius: int) -> Iterator[Any]:
    windows = (core.widened(radius, radius, source.shape) for core in tiling.windows())
    return run.results(source.read(window).then(_best_in, window, radius) for window in windows)


def _best_in(codes: Codes, window: Window, radius: int) -> Bomb | None:
    found = sweep_radius(codes, radius)
    if found is None:
        return None
    (row, col), kills = found
    return Bomb(kills, window.top + row, window.left + col)
