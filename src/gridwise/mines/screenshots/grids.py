"""Grows a regular patch of a picture into the lines of a whole grid."""

from collections.abc import Iterator

import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.grids import argmax_cell
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.mines.screenshots.lines import Grid, aligned, outlined, pitch, sampled
from gridwise.mines.screenshots.spacing import Edges, regular_patches

_PATCHES_TRIED = 30
_SOLID = 0.35
"""The mean evidence of a grid whose cells are nearly all outlined."""


def find_grids(edges: Edges) -> list[list[Grid]]:
    """The grids in a picture, first those with the most cells that have lines around them.

    Each comes with the finer grids that its lines may be a part of.
    """
    return [grids for _, grids in sorted(_scored_grids(edges), key=lambda pair: -pair[0])]


def _scored_grids(edges: Edges) -> Iterator[tuple[float, list[Grid]]]:
    centres, sides, pitches = regular_patches(edges)
    waiting = np.ones(len(sides), bool)
    known: list[Grid] = []
    solid: list[Grid] = []
    for _ in range(_PATCHES_TRIED):
        if not waiting.any():
            return
        at = waiting.argmax()
        alike = (abs(np.log(pitches / pitches[at])) < 0.08).all(axis=1)
        waiting &= ~(alike & (abs(centres - centres[at]) < sides[at] * 0.7).all(axis=1))
        starts = centres[at] - sides[at] / 2
        ends = np.minimum(starts + sides[at], edges.brightness.shape)
        grid = _grown(edges, Grid(*map(np.arange, starts, ends + 1, pitches[at])), solid)
        if grid is None:
            continue
        spacings = _with_finer(edges, grid)
        evidence = _evidence(edges, grid)
        if not any(_same(grid, other) for other in known):
            known.append(grid)
            yield float(evidence.sum()), spacings
        if evidence.mean() > _SOLID and evidence.size >= 25:
            solid.append(grid)
            cells = (
                np.searchsorted(lines[1:-1], it) for lines, it in zip(grid, centres.T, strict=True)
            )
            alike |= evidence[tuple(cells)] > 0
        waiting &= ~(alike & grid.holds(centres))


def _same(one: Grid, other: Grid) -> bool:
    pairs = zip(one, other, strict=True)
    return one.shape == other.shape and all(abs(a - b).max() < pitch(a) / 4 for a, b in pairs)


def _with_finer(edges: Edges, grid: Grid) -> list[Grid]:
    """Every second or third line makes a grid as well."""
    for parts in (2, 3):
        finer = Grid(*(np.linspace(it[0], it[-1], parts * (len(it) - 1) + 1) for it in grid))
        if pitch(finer.xs) >= 9 and _evidence(edges, finer).mean() > _SOLID:
            return [grid, *_with_finer(edges, _grown(edges, finer, []) or finer)]
    return [grid]


def _grown(edges: Edges, patch: Grid, taken: list[Grid]) -> Grid | None:
    """Fit the lines, look further out, keep what seem cells, and repeat until nothing is new."""
    if min(patch.shape) < 2:
        return None
    grid, seen = aligned(edges, patch), set()
    while True:
        wider = Grid(*map(_extended, grid, edges.brightness.shape))
        if min(wider.shape) < 2:
            return None
        score, rows, cols = best_rectangle(_evidence(edges, wider))
        if score < 2 or min(len(wider.ys[rows]), len(wider.xs[cols])) < 3:
            return None
        grid = Grid(wider.ys[rows], wider.xs[cols])
        if any(other.covers(grid) for other in taken):
            return None
        grid = aligned(edges, grid)
        if grid.shape in seen or max(grid.shape) > MAX_SCREENSHOT_SIDE:
            return grid if min(grid.shape) >= 3 else None
        seen.add(grid.shape)


def _extended(lines: Array, end: int) -> Array:
    size = pitch(lines)
    more = np.arange(1, max(4, len(lines) * 2 // 3)) * size
    lines = np.concatenate([lines[0] - more[::-1], lines, lines[-1] + more])
    return lines[(lines > -0.2 * size) & (lines < end + 0.2 * size)]


def _evidence(edges: Edges, grid: Grid) -> Array:
    """Above 0 for what looks like a cell: it has an outline, or a symbol with room around it."""
    steps = sampled(edges.across, grid, 24) + sampled(edges.down, grid, 24)
    middle = steps[..., 3:10, 6:19].mean(axis=(2, 3))
    around = np.maximum(
        steps[..., [0, 1, 11], :].mean(axis=(2, 3)), steps[..., [0, 1, 2, 22, 23]].mean(axis=(2, 3))
    )
    return np.asarray(np.maximum(outlined(edges, grid), middle > 2 + 3 * around) - 0.42)


def best_rectangle(values: Array) -> tuple[float, slice, slice]:
    """The largest sum of a rectangle, and the lines around and within it."""
    sums = np.pad(values.cumsum(axis=0).cumsum(axis=1), [(1, 0), (1, 0)])
    best = 0.0, slice(0), slice(0)
    for top in range(len(values)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        below, right = argmax_cell(gains)
        if gains[below, right] > best[0]:
            left = int(bands[below, : right + 1].argmin())
            best = float(gains[below, right]), slice(top, top + below + 2), slice(left, right + 1)
    return best
