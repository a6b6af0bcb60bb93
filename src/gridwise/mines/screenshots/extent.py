"""Settles which tiles of a grid are the board's, and what lies beyond each of its sides."""

from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from gridwise.core.arrays import Array
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.mines.screenshots.context import EMPTY, NUMBER, OBSCURED, OUTSIDE, RIM
from gridwise.mines.screenshots.cropping import Border
from gridwise.mines.screenshots.grids import best_rectangle
from gridwise.mines.screenshots.lines import Grid, pitch, sides_drawn
from gridwise.mines.screenshots.spacing import Edges
from gridwise.mines.screenshots.tiles import TileReader, Tiles


class _Side(NamedTuple):
    name: str
    axis: int
    out: int
    """1 or -1: the way out of the board."""

    @property
    def last(self) -> int:
        """The index of the outermost row or column."""
        return -(self.out > 0)


_SIDES = _Side("top", 0, -1), _Side("bottom", 0, 1), _Side("left", 1, -1), _Side("right", 1, 1)
_MARGIN = 2
"""The rows and columns around a board that the network is shown with it."""
_WHOLE = 0.8
"""The share of a cell that must be in the picture for it to be read."""
_SHOWS_A_SYMBOL = 0.55
_THINNEST_FRAME = 2
"""In pixels. Less may be no more than the line between two cells."""
_ALIKE = 4
"""In levels of colour."""


def find_extent(reader: TileReader, edges: Edges, grid: Grid) -> "Extent | None":
    """The board on a grid's lines. It may be smaller than the grid, or go on beyond it."""
    more = np.full((2, 2), _MARGIN)
    while True:
        window = Grid(*map(_extended, grid, more, edges.brightness.shape))
        tiles = reader.read(window)
        outside = tiles.kinds[..., OUTSIDE].clip(0.01, 0.99)
        _, *lines = best_rectangle(np.log((1 - outside) / outside))
        if min(len(window.ys[lines[0]]), len(window.xs[lines[1]])) < 4:
            return None
        spans = [slice(it.start, it.stop - 1) for it in lines]
        at_end = np.array(
            [[it.start == 0, it.stop == end] for it, end in zip(spans, window.shape, strict=True)]
        )
        more += at_end * (more + 1)
        wider = Grid(*map(_extended, grid, more, edges.brightness.shape))
        if wider.shape == window.shape or max(window.shape) > MAX_SCREENSHOT_SIDE + 2 * _MARGIN:
            return Extent(reader, edges, window, tiles, spans)


def _extended(lines: Array, more: Array, end: int) -> Array:
    """With so many more lines before and after, as far as their cells are in the picture."""
    size = pitch(lines)
    before, after = (np.arange(1, count + 1) * size for count in more)
    lines = np.concatenate([lines[0] - before[::-1], lines, lines[-1] + after])
    return lines[(lines > (_WHOLE - 1) * size) & (lines < end + (1 - _WHOLE) * size)]


class Extent:
    """A board's grid and tiles."""

    def __init__(
        self, reader: TileReader, edges: Edges, window: Grid, tiles: Tiles, spans: list[slice]
    ) -> None:
        self._reader, self._edges, self._window_tiles, self._spans = reader, edges, tiles, spans
        self.grid = Grid(
            *(lines[it.start : it.stop + 1] for lines, it in zip(window, spans, strict=True))
        )
        self.tiles = tiles.part(*spans)

    @property
    def picture(self) -> Image:
        return self._reader.picture

    def borders(self) -> dict[str, Border]:
        """The numbers along a side would mean something else if the board went on beyond it."""
        return {side.name: self._border(side) for side in _SIDES}

    def _border(self, side: _Side) -> Border:
        last = Tiles(*(it.take(side.last, side.axis) for it in self.tiles))
        if (last.kinds[:, OUTSIDE] + last.kinds[:, OBSCURED]).mean() > 0.3:
            return Border.UNCLEAR
        span = self._spans[side.axis]
        at = span.stop if side.out > 0 else span.start - 1
        if not 0 <= at < self._window_tiles.kinds.shape[side.axis]:
            return self._border_at_edge(side, last)
        beyond = Tiles(
            *(it.take(at, side.axis)[self._spans[1 - side.axis]] for it in self._window_tiles)
        )
        if (beyond.kinds[:, OUTSIDE] + beyond.kinds[:, OBSCURED] < 0.1).sum() >= 2:
            return Border.CUT
        if beyond.kinds[:, OUTSIDE].mean() < 0.8 or _may_be_empty_cells(last, beyond.looks):
            return Border.UNCLEAR
        return Border.END

    def _border_at_edge(self, side: _Side, last: Tiles) -> Border:
        """For a side that has less than a cell between it and the picture's edge."""
        lines = self.grid[side.axis]
        pair = np.sort(lines[side.last] + np.array([0, side.out * pitch(lines)]))
        pair = pair.clip(0, self._edges.brightness.shape[side.axis])
        strip, visible = self.grid.with_lines(side.axis, pair), pitch(pair) / pitch(lines)
        if visible > 0.15 and pitch(pair) > 3 and self._has_lines(strip, side):
            return Border.CUT
        if self._has_frame(side):
            return Border.END
        if visible < _SHOWS_A_SYMBOL:
            return Border.UNKNOWN
        pixels = np.moveaxis(self._reader.pixels(strip), 2 + side.axis, 0)
        outer_half = np.array_split(pixels, 2)[side.last]
        if np.ptp(outer_half.mean(axis=-1)) >= 3 * _ALIKE:
            return Border.UNKNOWN
        return Border.UNCLEAR if _may_be_empty_cells(last, outer_half) else Border.END

    def _has_lines(self, strip: Grid, side: _Side) -> bool:
        """Whether the lines between the cells go on through a strip."""
        edges, grid = self._edges, strip
        if side.axis == 1:
            edges, grid = edges.transposed(), grid.transposed()
        return bool(sides_drawn(edges, grid)[0, 1:-1].mean() > 0.75)

    def _has_frame(self, side: _Side) -> bool:
        """Whether the picture's last line of pixels is plain, and unlike that line of any cell."""
        pixels = np.moveaxis(self._edges.brightness, side.axis, 0)
        lines, across = self.grid[side.axis], self.grid[1 - side.axis]
        edge = len(pixels) - 1 if side.out > 0 else 0
        if (edge - lines[side.last]) * side.out < _THINNEST_FRAME:
            return False
        # A short stretch over each line between two cells, where no symbol is drawn
        xs = np.round(across[1:-1, None] + pitch(across) * np.linspace(-0.2, 0.2, 13)).astype(int)
        ys = np.delete(lines, side.last)[:, None] + (edge - lines[side.last]) + np.arange(-1, 2)
        ys = np.round(ys).astype(int).clip(0, len(pixels) - 1).ravel()
        outer = pixels[edge][xs].astype(np.float32)
        inner = np.unique(pixels[ys][:, xs].reshape(-1, xs.shape[1]), axis=0).astype(np.float32)
        unlike = np.array([abs(inner - stretch).max(axis=1).min() for stretch in outer])
        return bool(((np.ptp(outer, axis=1) < 2 * _ALIKE) & (unlike > 3 * _ALIKE)).mean() > 0.75)


def _may_be_empty_cells(last: Tiles, beyond: Array) -> bool:
    """Whether the last cells are all opened, and have the background of the space beyond."""
    if (last.kinds[:, EMPTY] + last.kinds[:, NUMBER] < 0.5).any():
        return False
    space = np.median(beyond.reshape(-1, 3), axis=0)
    differences = abs(last.looks[:, RIM] - space).max(axis=2)
    return bool(np.quantile(differences, 0.9) < _ALIKE)
