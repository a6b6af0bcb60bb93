"""Settles where a board ends, by how the tiles on and beyond its sides look."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from gridwise.core.arrays import Array
from gridwise.core.errors import GridError, Message
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.mines.field import View
from gridwise.mines.screenshots.cropping import ASK_FOR_SIZE, Border, Size
from gridwise.mines.screenshots.lines import Grid, outlined, pitch, sides_drawn
from gridwise.mines.screenshots.network import BLANK, OTHER
from gridwise.mines.screenshots.spacing import Edges
from gridwise.mines.screenshots.tiles import ALIKE, Tiles, nearest, rims
from gridwise.mines.solver.numbers import is_number
from gridwise.mines.usual import USUAL_MINES


class _Side(NamedTuple):
    name: str
    axis: int
    out: int
    """1 or -1: the way out of the board."""

    @property
    def last(self) -> int:
        """The index of the outermost row or column."""
        return -(self.out > 0)


class _Strip(NamedTuple):
    """A row or column beyond a side."""

    grid: Grid
    tiles: Tiles
    familiar: Array


_SIDES = _Side("top", 0, -1), _Side("bottom", 0, 1), _Side("left", 1, -1), _Side("right", 1, 1)
_WHOLE = 0.8
"""The share of a cell that must be in the picture for it to be read."""
_SHOWS_A_SYMBOL = 0.55
_THINNEST_FRAME = 2
"""In pixels. Less may be no more than the line between two cells."""


class Extent:
    """A grid with its tiles, which can gain or lose a row or column on any side."""

    def __init__(self, picture: Image.Image, edges: Edges, grid: Grid) -> None:
        self._picture, self._edges = picture, edges
        self.grid, self.tiles = grid, Tiles.cut(picture, grid)

    def settle(self) -> None:
        for side in _SIDES:
            while self.grid.shape[side.axis] > 3 and self._is_foreign(side):
                self._drop(side)
        while sum(self._grow(side) for side in _SIDES):
            pass

    def borders(self) -> dict[str, Border]:
        """The numbers along a side would mean something else if the board went on beyond it."""
        return {side.name: self._border(side) for side in _SIDES}

    def check_ends(self, view: View, size: Size) -> None:
        """Refuse a board that may go on with empty cells that the skin does not draw."""
        for side in _SIDES:
            is_known = view.shape in USUAL_MINES or size.shape[side.axis] is not None
            all_opened = is_number(view.take([side.last], side.axis)).all()
            if all_opened and not is_known and self._may_hide_empty_cells(side):
                fault = "its empty cells look like the space around it"
                where = f"cannot see where the board ends at the {side.name}: {fault}; "
                raise GridError(Message(where, ASK_FOR_SIZE))

    def _may_hide_empty_cells(self, side: _Side) -> bool:
        if self._has_empty_margin(side):
            return not self._has_frame(side)
        return self._like_board(side, 1) is not None

    def _border(self, side: _Side) -> Border:
        if self._goes_on(side):
            return Border.CUT
        _, visible = self._beyond(side, 1)
        ends = visible >= _WHOLE or self._has_frame(side) or self._has_empty_margin(side)
        return Border.END if ends else Border.UNKNOWN

    def _has_empty_margin(self, side: _Side) -> bool:
        """Whether there is nothing beyond a side, far enough for any symbol to show."""
        grid, visible = self._beyond(side, 1)
        if not _SHOWS_A_SYMBOL <= visible < _WHOLE:
            return False
        strip = np.moveaxis(Tiles.cut(self._picture, grid).pixels, 2 + side.axis, 0)
        outer_half = np.array_split(strip, 2)[side.last]
        return bool(np.ptp(outer_half.mean(axis=-1)) < 3 * ALIKE)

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
        return bool(((np.ptp(outer, axis=1) < 2 * ALIKE) & (unlike > 3 * ALIKE)).mean() > 0.75)

    def _is_foreign(self, side: _Side) -> bool:
        """Whether the outermost cells are rather a part of the window."""
        looks, labels = (
            it.take(side.last, side.axis) for it in (self.tiles.looks, self.tiles.labels)
        )
        rest = np.delete(self.tiles.looks, side.last, side.axis)
        is_ruler = any(bytes(range(1, 6)) == bytes(labels[at : at + 5].tolist()) for at in range(3))
        fitting = _familiar(looks, rest, side) | ((labels < BLANK) & (not is_ruler))
        drawn = outlined(self._edges, self.grid).take(side.last, side.axis).mean()
        return bool(fitting.mean() < 0.4 and (drawn < 0.8 or (labels == OTHER).mean() > 0.3))

    def _grow(self, side: _Side) -> bool:
        """Add strips that look like the board, up to the first that is more than empty space."""
        passed: list[_Strip] = []
        while strip := self._like_board(side, len(passed) + 1):
            passed.append(strip)
            if self.grid.shape[side.axis] + len(passed) > MAX_SCREENSHOT_SIDE + 1:
                break
            ends = self._lines(strip.grid, 1 - side.axis)[:, side.last]
            between = self._lines(strip.grid, side.axis)[0]
            enclosed = ends & between[:-1] & between[1:]
            has_symbol = strip.familiar & (strip.tiles.labels.ravel() != BLANK)
            if (has_symbol | enclosed).any() or max(ends.mean(), between.mean()) > 0.8:
                for more in passed:
                    self._add(side, more)
                return True
        return False

    def _goes_on(self, side: _Side) -> bool:
        grid, visible = self._beyond(side, 1)
        if visible < _WHOLE:
            enough = visible > 0.15 and pitch(grid[side.axis]) > 3
            return enough and bool(self._lines(grid, side.axis)[0, 1:-1].mean() > 0.75)
        _, tiles, familiar = self._strip(side, grid)
        is_cell = (outlined(self._edges, grid) == 1) | (tiles.labels != BLANK)
        return bool((familiar & is_cell.ravel()).sum() >= 2)

    def _like_board(self, side: _Side, step: int) -> _Strip | None:
        grid, visible = self._beyond(side, step)
        if visible < _WHOLE:
            return None
        strip = self._strip(side, grid)
        return strip if strip.familiar.mean() >= 0.85 else None

    def _beyond(self, side: _Side, step: int) -> tuple[Grid, float]:
        """The part of a strip that is in the picture, and its share of the whole strip."""
        lines = self.grid[side.axis]
        pair = np.sort(lines[side.last] + side.out * pitch(lines) * np.array([step - 1, step]))
        pair = pair.clip(0, self._edges.brightness.shape[side.axis])
        return self.grid.with_lines(side.axis, pair), pitch(pair) / pitch(lines)

    def _strip(self, side: _Side, grid: Grid) -> _Strip:
        tiles = Tiles.cut(self._picture, grid)
        familiar = _familiar(tiles.looks.squeeze(side.axis), self.tiles.looks, side)
        return _Strip(grid, tiles, familiar & (tiles.labels.ravel() != OTHER))

    def _lines(self, grid: Grid, axis: int) -> Array:
        """`sides_drawn` for the lines that run along an axis."""
        if axis == 0:
            return sides_drawn(self._edges, grid)
        return sides_drawn(self._edges.transposed(), grid.transposed())

    def _add(self, side: _Side, strip: _Strip) -> None:
        lines = np.append(self.grid[side.axis], strip.grid[side.axis][side.last])
        self.grid = self.grid.with_lines(side.axis, np.sort(lines))
        pairs = zip(self.tiles, strip.tiles, strict=True)
        self.tiles = Tiles(*(np.concatenate(pair[:: side.out], side.axis) for pair in pairs))

    def _drop(self, side: _Side) -> None:
        self.grid = self.grid.with_lines(side.axis, np.delete(self.grid[side.axis], side.last))
        self.tiles = Tiles(*(np.delete(part, side.last, side.axis) for part in self.tiles))


def _familiar(looks: Array, board: Array, side: _Side) -> Array:
    """Whether each tile of a strip has a rim like one on the board, but for its outer side."""
    strip, known = rims(looks), rims(board.reshape(-1, *looks.shape[1:]))
    for it in (strip, known):
        it[:, :, 1 - side.axis, np.s_[-3:] if side.out > 0 else np.s_[:3]] = 0
    return nearest(strip, known) <= 1.5 * ALIKE
