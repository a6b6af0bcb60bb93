"""Settles where a board ends, by how the tiles on and beyond its sides look."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.mines.field import View
from gridwise.mines.screenshots.lines import Grid, outlined, pitch, sides_drawn
from gridwise.mines.screenshots.network import BLANK, OTHER, Array
from gridwise.mines.screenshots.rules import USUAL_MINES
from gridwise.mines.screenshots.spacing import Edges
from gridwise.mines.screenshots.tiles import ALIKE, Tiles, nearest, rims
from gridwise.mines.solver.clues import is_number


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

    def check_whole(self, view: View) -> None:
        """The numbers along a side would mean something else if the board went on beyond it."""
        for side in _SIDES:
            if self._goes_on(side):
                raise GridError(
                    f"the board seems to be cut off or covered at the {side.name}: "
                    "take a screenshot that shows all of it"
                )
            all_opened = is_number(view.take([side.last], side.axis)).all()
            if all_opened and view.shape not in USUAL_MINES and self._like_board(side, 1):
                raise GridError(
                    f"cannot see where the board ends at the {side.name}: "
                    "its empty cells look like the space around it"
                )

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
