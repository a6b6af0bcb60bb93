"""Bombs of unlimited reach: joins the wall-bounded segments that cross the borders of tiles.

The grid is taken a band of tiles at a time. Unless one tile spans the band, a first pass counts the
enemies that each row of each tile sees to its left and right. The second pass then knows every
cell's kills along its row, and reports each column's two ends, which the driver joins to the
segments that are open from above. So the driver keeps three numbers per column.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from gridwise.bombs.grid import Counts
from gridwise.core.arrays import Codes, Ints, Mask
from gridwise.large._segments import column_ends, row_ends
from gridwise.large.running import Job, Run
from gridwise.large.sources import Source
from gridwise.large.symbols import in_c_order
from gridwise.large.tiles import Tiling, Window

SMALL_STATE = 1 << 17
"""Columns, or rows of tiles, whose numbers are too few to be worth turning the grid for."""


class Bomb(NamedTuple):
    """A place for a bomb. Its kills are negative if none can stand there."""

    kills: int
    row: int
    col: int

    @staticmethod
    def better(one: "Bomb | None", other: "Bomb | None") -> "Bomb | None":
        """More kills win, and then the first in reading order."""
        bombs = [bomb for bomb in (one, other) if bomb is not None and bomb.kills >= 0]
        return min(bombs, key=lambda bomb: (-bomb.kills, bomb.row, bomb.col), default=None)


def unlimited(run: Run, source: Source, tiling: Tiling) -> Iterator[Bomb | None]:
    """For each tile, the best bomb that is known of once it is done."""
    sideways = _is_too_wide(tiling)
    tiling = tiling.transposed() if sideways else tiling

    def read(window: Window) -> Job[Codes]:
        return source.read(window.transposed()).then(turned) if sideways else source.read(window)

    sides: Iterable[Counts | None]
    if tiling.tile[1] >= tiling.grid[1]:
        sides = (None for _ in tiling.windows())
    else:
        ends = run.results(read(window).then(row_ends) for window in tiling.windows())
        sides = _beside(ends, tiling.across)
    summaries = run.results(
        read(window).then(column_ends, beside, sideways)
        for window, beside in zip(tiling.windows(), sides, strict=True)
    )
    above = np.zeros((3, tiling.grid[1] if tiling.total else 0), np.int64)
    above[1] = -1
    for window, summary in zip(tiling.windows(), summaries, strict=True):
        (kills, row, col), head, tail, is_open = summary
        bombs = [
            Bomb(kills, window.top + row, window.left + col),
            _join(above[:, window.slices[1]], window, sideways, head, tail, is_open),
        ]
        yield Bomb.better(*(Bomb(k, c, r) if sideways else Bomb(k, r, c) for k, r, c in bombs))


def turned(codes: Codes) -> Codes:
    return in_c_order(codes.T)


def _is_too_wide(tiling: Tiling) -> bool:
    """A very wide grid is worked on as its transpose, so that memory follows the short side."""
    return _state(tiling) > max(SMALL_STATE, 16 * _state(tiling.transposed()))


def _state(tiling: Tiling) -> int:
    """How many columns, and rows of tiles in a band, the driver has to keep numbers for."""
    return tiling.grid[1] + (tiling.across * tiling.tile[0] if tiling.across > 1 else 0)


def _beside(ends: Iterator[Counts], across: int) -> Iterator[Counts]:
    """For each tile, the enemies that its rows see to its left, and to its right."""
    while band := list(islice(ends, across)):
        sides = np.zeros((across, 2, band[0].shape[1]), np.int32)
        for at in range(1, across):
            _, last, is_open = band[at - 1]
            sides[at, 0] = last + np.where(is_open, sides[at - 1, 0], 0)
            first, _, is_open = band[-at]
            sides[-at - 1, 1] = first + np.where(is_open, sides[-at, 1], 0)
        yield from sides


def _join(
    above: Ints, window: Window, sideways: bool, head: Counts, tail: Counts, is_open: Mask
) -> Bomb:
    """Carry the segments that are open `above` a tile through it; the best bomb on one of them."""
    enemies, across, where = above
    enemies += head[0]
    np.copyto(where, head[2] + np.int64(window.top), where=head[1] > across)
    np.maximum(across, head[1], out=across)
    kills = np.where(across >= 0, enemies + across, -1)
    ties = np.flatnonzero(kills == kills.max())
    col = ties[0 if sideways else where[ties].argmin()]
    bomb = Bomb(int(kills[col]), int(where[col]), window.left + int(col))
    np.copyto(above, tail, where=~is_open)
    np.add(where, window.top, out=where, where=~is_open)
    return bomb
