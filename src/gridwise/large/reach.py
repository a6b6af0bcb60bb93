"""Bombs whose radius is too large to read as a margin round each tile.

From a tile, blasts run out along four arms. The near part of an arm is in reach of every cell of
the tile, so it reduces to a count of enemies per line, and is read only until each line has met a
wall. Just the far end, which is as long as the tile, is reached by some cells and not by others.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from gridwise.bombs.grid import EMPTY
from gridwise.core.arrays import Array, Codes
from gridwise.core.grids import argmax_cell
from gridwise.large._segments import kills_ahead, row_ends
from gridwise.large.running import Job, Run, together
from gridwise.large.segments import Bomb
from gridwise.large.sources import Source
from gridwise.large.symbols import in_c_order
from gridwise.large.tiles import Tiling, Window


class _Direction(NamedTuple):
    """Left, right, up or down."""

    vertical: bool
    backward: bool

    def facing(self, array: Array) -> Array:
        """A view in which this direction is to the right."""
        return (array.T if self.vertical else array)[:, :: -1 if self.backward else 1]

    def arm(self, core: Window, tiling: Tiling, radius: int) -> tuple[list[Window], list[Window]]:
        """The pieces of the near part, from the tile outwards, and the far end if there is one."""
        if self.vertical:
            core, tiling = core.transposed(), tiling.transposed()
        reach = min(radius, core.left if self.backward else tiling.grid[1] - core.right)
        near = min(max(radius - core.shape[1] + 1, 0), reach)

        def piece(start: int, stop: int) -> Window:
            if self.backward:
                window = core._replace(left=core.left - stop, right=core.left - start)
            else:
                window = core._replace(left=core.right + start, right=core.right + stop)
            return window.transposed() if self.vertical else window

        step = tiling.tile[1]
        pieces = [piece(start, min(start + step, near)) for start in range(0, near, step)]
        return pieces, [piece(near, reach)] if near < reach else []


_DIRECTIONS = [
    _Direction(vertical, backward) for vertical in (False, True) for backward in (False, True)
]


def far_reaching(run: Run, source: Source, tiling: Tiling, radius: int) -> Iterator[Bomb | None]:
    """Each tile's best bomb."""

    def job(core: Window) -> Job[Bomb | None]:
        parts = [part for direction in _DIRECTIONS for part in direction.arm(core, tiling, radius)]
        reads = [source.read(window) for part in [[core], *parts] for window in part]
        return together(partial(_best_in, core, radius, [len(part) for part in parts]), reads)

    return run.results(map(job, tiling.windows()))


def _best_in(
    core: Window, radius: int, lengths: list[int], reads: Sequence[Callable[[], Codes]]
) -> Bomb | None:
    tile, rest = reads[0](), iter(reads[1:])
    parts = [list(islice(rest, length)) for length in lengths]
    kills = np.zeros(tile.shape, np.int64)
    for direction, near, far in zip(_DIRECTIONS, parts[::2], parts[1::2], strict=True):
        lines, total = in_c_order(direction.facing(tile)), direction.facing(kills)
        height, width = lines.shape
        enemies, is_open = np.zeros(height, np.int64), np.ones(height, np.int32)
        for read in near:
            if is_open.any():
                first, _, no_wall = row_ends(in_c_order(direction.facing(read())))
                enemies += np.where(is_open, first, 0)
                is_open &= no_wall
        if far and is_open.any():
            lines = np.hstack([lines, in_c_order(direction.facing(far[0]()))])
        total += kills_ahead(lines, width, min(radius, width - 1), enemies, is_open)
    kills[tile != EMPTY] = -1
    row, col = argmax_cell(kills)
    return Bomb(int(kills[row, col]), core.top + row, core.left + col)
