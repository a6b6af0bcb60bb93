"""Cuts a grid into tiles, and widens a tile into the window that is read for it."""

import math
from collections.abc import Iterator
from typing import NamedTuple, Self, TypeAlias

from gridwise.core.checks import check_area, check_int
from gridwise.core.errors import GridError, quote

Shape: TypeAlias = tuple[int, int]

TILE_CELLS = 1 << 23
"""Large enough to hide Dask's cost per task, and small enough to stay in the processor's cache."""


class Window(NamedTuple):
    """The rows from `top` up to `bottom`, and the columns from `left` up to `right`."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> Shape:
        return self.bottom - self.top, self.right - self.left

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def transposed(self) -> Self:
        return type(self)(self.left, self.top, self.right, self.bottom)

    def widened(self, before: int, after: int, shape: Shape) -> Self:
        """The window with `before` more cells above and left, and `after` below and right.

        It stays within a grid of this shape.
        """
        window = type(self)(
            max(self.top - before, 0),
            max(self.left - before, 0),
            min(self.bottom + after, shape[0]),
            min(self.right + after, shape[1]),
        )
        check_area(*window.shape)
        return window


class Tiling(NamedTuple):
    """A grid's shape and a tile's. The last tile of a band, and the last band, may be smaller."""

    grid: Shape
    tile: Shape

    @property
    def across(self) -> int:
        """How many tiles make a band."""
        return -(-self.grid[1] // self.tile[1])

    @property
    def total(self) -> int:
        """How many tiles there are."""
        return -(-self.grid[0] // self.tile[0]) * self.across

    def transposed(self) -> Self:
        return type(self)(self.grid[::-1], self.tile[::-1])

    def band(self, top: int) -> Iterator[Window]:
        (rows, cols), (height, width) = self
        for left in range(0, cols, width):
            yield Window(top, left, min(top + height, rows), min(left + width, cols))

    def windows(self) -> Iterator[Window]:
        """Every tile, in reading order."""
        for top in range(0, self.grid[0] if self.grid[1] else 0, self.tile[0]):
            yield from self.band(top)


def check_tile(tile: object, shape: Shape) -> Shape:
    """A user's tile size, a side or (rows, cols), cut down to the grid."""
    sides = tile if isinstance(tile, tuple | list) else (tile, tile)
    if len(sides) != 2:
        raise GridError(f"tile must be a side or a (rows, cols) pair, not {quote(tile)}")
    height, width = (
        min(check_int(side, "a side of a tile", least=1), max(most, 1))
        for side, most in zip(sides, shape, strict=True)
    )
    check_area(height, width)
    return height, width


def wide_tile(shape: Shape, least_rows: int, cells: int) -> Shape:
    """A tile for data that lies row by row: as wide as `least_rows` allows, for long reads."""
    rows, cols = shape
    widest = cells // min(rows, least_rows, math.isqrt(cells))
    width = -(-cols // -(-cols // widest))  # equal tiles, with no sliver at the end
    return min(rows, cells // width), width


def chunked_tile(shape: Shape, chunk: Shape, cells: int) -> Shape:
    """A tile of whole chunks, and nearly square, so that few chunks are read for the overlap."""
    if math.prod(chunk) > 32 * cells:
        return wide_tile(chunk, math.isqrt(cells), 32 * cells)
    tile = [min(pair) for pair in zip(chunk, shape, strict=True)]
    while 2 * math.prod(tile) <= cells and (short := [i for i in (1, 0) if tile[i] < shape[i]]):
        axis = min(short, key=tile.__getitem__)
        tile[axis] = min(2 * tile[axis], shape[axis])
    return tile[0], tile[1]
