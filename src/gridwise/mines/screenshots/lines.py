"""A grid's lines: where exactly they run, and whether they are drawn."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridwise.core.arrays import Array
from gridwise.mines.screenshots.spacing import Edges

_FAINTEST_LINE = 2.5
"""The smallest step in brightness that counts as a line."""


class Grid(NamedTuple):
    """The lines around and between cells, in pixels."""

    ys: Array
    xs: Array

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys) - 1, len(self.xs) - 1

    def transposed(self) -> "Grid":
        return Grid(self.xs, self.ys)

    def with_lines(self, axis: int, lines: Array) -> "Grid":
        return Grid(lines, self.xs) if axis == 0 else Grid(self.ys, lines)

    def covers(self, other: "Grid") -> bool:
        """Whether the other grid lies within this one, give or take half a cell."""
        return all(
            ours[0] - pitch(ours) / 2 < theirs[0] and theirs[-1] < ours[-1] + pitch(ours) / 2
            for ours, theirs in zip(self, other, strict=True)
        )

    def holds(self, points: Array) -> Array:
        low, high = (self.ys[0], self.xs[0]), (self.ys[-1], self.xs[-1])
        return np.asarray(((points >= low) & (points <= high)).all(axis=-1))


def pitch(lines: Array) -> float:
    return float(lines[-1] - lines[0]) / (len(lines) - 1)


def sides_drawn(edges: Edges, grid: Grid) -> Array:
    """(rows, cols + 1): whether a straight edge runs down the left of each cell, and the last."""
    height, size = len(edges.brightness), pitch(grid.xs)
    span, reach = max(2, round(size / 12)), max(2, round(size / 5))
    columns = np.round(grid.xs - span / 2).astype(int)[:, None] + np.arange(-reach, reach + 1)
    along = grid.ys[:-1, None] + np.diff(grid.ys)[:, None] * np.linspace(0.26, 0.74, 6)
    ys = along.astype(int).clip(1, height - 1)
    rows = edges.brightness[ys] + edges.brightness[ys - 1]
    rows = rows[:, ::2] + rows[:, 1::2]
    after, before = (rows.take(it, axis=2, mode="clip") for it in (columns + span, columns))
    thirds = after - before  # each of four rows of pixels
    thirds *= np.sign(thirds[:, 1:2])
    weakest, strongest = thirds.min(axis=1), thirds.max(axis=1)
    return np.asarray(((weakest > 4 * _FAINTEST_LINE) & (weakest > 0.4 * strongest)).any(axis=2))


def outlined(edges: Edges, grid: Grid) -> Array:
    """For each cell, 1 if all its sides are drawn, and 0 if two opposite sides are not."""
    upright = sides_drawn(edges, grid) / 2
    level = sides_drawn(edges.transposed(), grid.transposed()).T / 2
    return np.asarray((upright[:, :-1] + upright[:, 1:]) * (level[:-1] + level[1:]))


def sampled(pixels: Array, grid: Grid, across: int) -> Array:
    """(rows, cols, 12, across): pixels from all over each cell."""
    ys = grid.ys[:-1, None] + np.linspace(0, pitch(grid.ys), 12, endpoint=False)
    xs = grid.xs[:-1, None] + np.linspace(0, pitch(grid.xs), across, endpoint=False)
    rows = pixels[(ys + 0.5).astype(int).clip(0, pixels.shape[0] - 1)]
    return np.asarray(rows.take((xs + 0.5).astype(int), axis=2, mode="clip")).swapaxes(1, 2)


def aligned(edges: Edges, grid: Grid) -> Grid:
    """The grid with the spacing that the picture shows, and its lines on the cells' borders."""
    grid = Grid(_fitted(edges.transposed(), grid.transposed()), _fitted(edges, grid))
    ys = grid.ys + _offset_to_borders(edges.transposed(), grid.transposed())
    return Grid(ys, grid.xs + _offset_to_borders(edges, grid))


def _fitted(edges: Edges, grid: Grid) -> Array:
    """The upright lines, each moved to where the edges around it look as they do on average."""
    lines, size = grid.xs, pitch(grid.xs)
    top, bottom = (max(0, round(y)) for y in grid.ys[[0, -1]])
    left = max(0, int(lines[0] - size))
    profile = edges.across[top:bottom, left : int(lines[-1] + size)].sum(axis=0, dtype=np.float32)
    blur = np.hanning(2 * round(size / 14) + 3)
    profile = np.convolve(profile, blur, "same")
    numbers = np.arange(len(lines))
    inner = numbers[1:-1] if len(lines) > 4 else numbers
    offsets = np.arange(-44, 45) / 64 * size
    for _ in range(2 if len(lines) < 12 else 1):
        around = np.interp(lines[inner, None] + offsets - left, np.arange(len(profile)), profile)
        usual = around[:, 12:-12].mean(axis=0)
        match = sliding_window_view(around, len(usual), axis=1) @ (usual - usual.mean())
        found = lines[inner] + (match.argmax(axis=1) - 12) / 64 * size
        clear = match.max(axis=1) >= 0.2 * np.quantile(match.max(axis=1), 0.75)
        if clear.sum() < 2:
            break
        lines = _through(inner[clear], found[clear], numbers)
    return lines


def _through(known: Array, places: Array, wanted: Array) -> Array:
    """Evenly spaced lines near these places, or uneven if some cells really are a pixel wider."""
    first, second = np.triu_indices(len(known), max(1, len(known) // 3))
    size = np.median((places[second] - places[first]) / (known[second] - known[first]))
    start = np.median(places - size * known)
    errors = places - start - size * known
    drift = np.median(sliding_window_view(np.pad(errors, 2, "edge"), 5), axis=1)
    if len(known) > 8 and np.ptp(drift[1:-1]) > max(1.5, size / 14):
        start += np.interp(wanted, known[1:-1], drift[1:-1])
    return np.asarray(start + size * wanted)


def _offset_to_borders(edges: Edges, grid: Grid) -> float:
    """Symbols repeat too, but a border is straight, as high as a cell, and in every cell."""
    size = pitch(grid.xs)
    across, down = (sampled(steps, grid, round(size)) for steps in (edges.across, edges.down))
    cells = across.reshape(-1, *across.shape[2:])
    whole_height = np.sort(cells.mean(axis=0), axis=0)[3]
    every_cell = np.sort(cells, axis=0)[len(cells) // 3].mean(axis=0)
    border = whole_height + every_cell - down.mean(axis=(0, 1, 2))
    turn = np.angle((border - border.mean()) @ np.exp(2j * np.pi * np.arange(len(border)) / size))
    return float(turn / (2 * np.pi) * size)
