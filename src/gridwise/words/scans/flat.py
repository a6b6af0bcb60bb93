"""Undoes a photo's tilt, perspective and bend, and finds where its grid ends."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.words.scans.ink import Lattice, ink_of, resized
from gridwise.words.scans.lattice import Steps, from_corner, shape_of

LETTER = 30
"""A letter's height in the flat picture, in pixels."""
STROKE = 0.62 * LETTER
"""Anything thicker is a tile or a shadow."""
_COARSE = 8
"""Pixels between the points at which the mapping is computed."""


class Mapping:
    """From cells, as column + row * j, to pixels: a perspective, and a smooth bend on top of it."""

    def __init__(self, cells: Array, pixels: Array) -> None:
        self._low = complex(cells.real.min(), cells.imag.min())
        self._span = complex(np.ptp(cells.real), np.ptp(cells.imag))
        self._matrix, _ = cv2.findHomography(_pairs(cells), _pairs(pixels))
        # A few letters say little of a bend, and much of their own shapes.
        self._degree = 4 if len(cells) > 120 else 3 if len(cells) > 45 else 0
        terms, errors = self._terms(cells), pixels - self._in_perspective(cells)
        stiffness = 0.05 * np.eye(terms.shape[-1])
        self._bend = np.linalg.solve(terms.T @ terms + stiffness, terms.T @ errors)

    def __call__(self, cells: Array) -> Array:
        # Not `@`: BLAS would start threads, which spin for longer than the work takes.
        bend = np.einsum("...t,t", self._terms(cells), self._bend)
        return np.asarray(self._in_perspective(cells) + bend)

    def steps(self, cell: complex) -> Steps:
        here, right, below = self(np.array([cell, cell + 1, cell + 1j]))
        return Steps(complex(right - here), complex(below - here))

    def _in_perspective(self, cells: Array) -> Array:
        x, y, w = (a * cells.real + b * cells.imag + c for a, b, c in self._matrix)
        return np.asarray((x + 1j * y) / np.where(np.abs(w) < 1e-6, 1e-6, w))

    def _terms(self, cells: Array) -> Array:
        """Beyond the grid, the bend stays as it is at the edge."""
        x = (2 * (cells - self._low).real / self._span.real - 1).clip(-1.1, 1.1)
        y = (2 * (cells - self._low).imag / self._span.imag - 1).clip(-1.1, 1.1)
        xs, ys = [np.ones_like(x)], [np.ones_like(y)]
        for _ in range(self._degree):  # far faster than `**`
            xs.append(xs[-1] * x)
            ys.append(ys[-1] * y)
        return np.stack([xs[i] * y for i in range(len(xs)) for y in ys[: len(ys) - i]], axis=-1)


def _pairs(places: Array) -> Array:
    return np.stack([places.real, places.imag], axis=-1)


def _places(cells: dict[Cell, complex]) -> Array:
    return np.array([complex(col, row) for row, col in cells])


@dataclass(frozen=True)
class FlatGrid:
    """A grid in a picture, which can be seen from straight above."""

    grey: Array
    """The whole picture, with the letters darker than their ground."""
    found: dict[Cell, complex]
    """The centres of the letters that stand clear of other ink."""
    shape: tuple[int, int]
    size: float
    """Of a letter, in the picture's pixels."""
    mapping: Mapping

    @classmethod
    def of(cls, grey: Array, found: dict[Cell, complex], shape: Cell, size: float) -> Self:
        return cls(grey, found, shape, size, Mapping(_places(found), np.array([*found.values()])))

    @cached_property
    def cell(self) -> tuple[int, int]:
        """A cell's height and width in the flat picture."""
        rows, cols = self.shape
        steps = self.mapping.steps(complex(cols - 2, rows - 2) / 2)
        height, width = (round(abs(step) * LETTER / self.size) for step in steps[::-1])
        return min(max(height, 8), 8 * LETTER), min(max(width, 8), 8 * LETTER)

    def centres(self) -> dict[Cell, complex]:
        rows, cols = np.indices(self.shape)
        pixels = self.mapping(cols + 1j * rows)
        return {(row, col): complex(pixel) for (row, col), pixel in np.ndenumerate(pixels)}

    def turned(self, quarters: int) -> Self:
        """The same grid in a picture that is turned clockwise."""
        found, (rows, cols) = self.found, self.shape
        for _ in range(quarters):
            found = {(col, rows - 1 - row): centre for (row, col), centre in found.items()}
            rows, cols = cols, rows
        return self.of(self.grey, found, (rows, cols), self.size)

    def corner(self, side: int) -> Self:
        """Just so many of the first rows and columns."""
        found = {cell: centre for cell, centre in self.found.items() if max(cell) < side}
        return replace(self, found=found, shape=(side, side))

    def view(self, corner: Cell, shape: Cell, zoom: float = 1, *, rough: bool = False) -> Array:
        """So many cells of the flat picture, also outside the grid. `rough` is far faster."""
        height, width = (side * zoom for side in self.cell)
        size = round(shape[1] * width), round(shape[0] * height)
        cols, rows = (
            (np.arange(count) + 0.5) * cells / count + first - 0.5
            for first, cells, count in zip(
                corner[::-1], shape[::-1], (side // _COARSE + 1 for side in size), strict=True
            )
        )
        # Shrinking first averages the noise away.
        scale = min(1.4 * zoom * LETTER / self.size, 1)
        grey = resized(self.grey, scale) if scale < 1 else self.grey
        pixels = _pairs(self.mapping(cols + 1j * rows[:, None]) * scale - (0.5 + 0.5j))
        places = cv2.resize(pixels.clip(-1e4, 3e4).astype(np.float32), size)
        method = cv2.INTER_LINEAR if rough else cv2.INTER_CUBIC
        flat = cv2.remap(grey, places[..., 0], places[..., 1], method, None, cv2.BORDER_REPLICATE)
        return np.asarray(cv2.GaussianBlur(flat, (0, 0), 0.7 * zoom))


def flat_grid(grey: Array, lattice: Lattice) -> FlatGrid | None:
    """The lattice's grid, about upright. None if its letters are not in lines after all."""
    spots = lattice.spots
    size = float(np.percentile(spots.sizes[list(lattice.cells.values())], 60))
    found = {cell: complex(spots.centres[spot]) for cell, spot in lattice.cells.items()}
    found = _without_strays(found)
    if not _is_spread(found):
        return None
    grid = FlatGrid.of(
        ~grey if lattice.is_light else grey, from_corner(found), shape_of(found), size
    )
    errors = np.abs(grid.mapping(_places(grid.found)) - np.array([*found.values()]))
    across, down = grid.mapping.steps(_places(grid.found).mean())
    is_square = abs(np.angle(down / across / 1j)) < np.radians(30)
    usual, large = np.percentile(errors, [50, 90]) / min(abs(across), abs(down))
    if not (is_square and usual < 0.13 and large < 0.24):
        return None
    # Some letters of any text line up. A grid is full, or its letters stand apart.
    is_full = len(found) > 0.9 * grid.shape[0] * grid.shape[1]
    if (
        not is_full
        and _has_letter(grid)[1:-1, 1:-1][tuple(np.transpose([*grid.found]))].mean() < 0.6
    ):
        return None
    return grid.turned(round(np.angle(across) / (np.pi / 2)) % 4)


def _is_spread(found: dict[Cell, complex]) -> bool:
    """Enough to fix a perspective: two rows and two columns of three letters."""
    counts = (np.unique([cell[axis] for cell in found], return_counts=True)[1] for axis in (0, 1))
    return all(np.count_nonzero(count > 2) > 1 for count in counts)


def _without_strays(found: dict[Cell, complex]) -> dict[Cell, complex]:
    """A speck or a letter of the title may have joined: off centre, and in a sparse line."""
    if not _is_spread(found):
        return found
    places, centres = _places(found), np.array([*found.values()])
    lines = [np.unique(axis, return_inverse=True, return_counts=True) for axis in _pairs(places).T]
    is_sparse = np.any([counts[line] <= counts.max() / 2 for _, line, counts in lines], axis=0)
    core = {cell: found[cell] for cell, sparse in zip(found, is_sparse, strict=True) if not sparse}
    if not _is_spread(core):
        return found
    rows, cols = shape_of(core)
    mapping = Mapping(places[~is_sparse], centres[~is_sparse])
    errors = np.abs(mapping(places) - centres) / min(map(abs, mapping.steps(places.mean())))
    # Around a full rectangle they are few. The tips of a shape are many, and may hang low.
    is_rectangle = len(core) > 0.85 * rows * cols and len(found) - len(core) < 5 + len(core) / 20
    is_stray = is_sparse & (errors > (0.05 if is_rectangle else 0.3))
    return {cell: found[cell] for cell, stray in zip(found, is_stray, strict=True) if not stray}


def with_hidden_lines(grid: FlatGrid, lattice: Lattice) -> FlatGrid:
    """Rows and columns whose letters all touch a frame or a pen's ring were not in the lattice."""
    for _ in range(max(grid.shape)):
        rows, cols = grid.shape
        is_letter = _has_letter(grid)
        inner = slice(1, -1)
        edges = is_letter[0, inner], is_letter[-1, inner], is_letter[inner, 0], is_letter[inner, -1]
        top, bottom, left, right = (int(edge.mean() > 0.65) for edge in edges)
        if not top + bottom + left + right:
            break
        shape = rows + top + bottom, cols + left + right
        found = {(row + top, col + left): centre for (row, col), centre in grid.found.items()}
        for row, col in np.ndindex(shape):
            if (row, col) not in found:
                place = complex(col - left, row - top)
                centre, steps = complex(grid.mapping(np.array(place))), grid.mapping.steps(place)
                if (spot := lattice.spots.alone_at(centre, steps, grid.size)) is not None:
                    found[row, col] = complex(lattice.spots.centres[spot])
        grid = FlatGrid.of(grid.grey, found, shape, grid.size)
    return grid


def _has_letter(grid: FlatGrid) -> Array:
    """For the grid and one more cell all round: is ink in the middle, and little around it?"""
    (rows, cols), (height, width) = grid.shape, grid.cell
    ink = ink_of(grid.view((-1, -1), (rows + 2, cols + 2), rough=True), STROKE).astype(np.float32)
    cells = ink.reshape(rows + 2, height, cols + 2, width).transpose(0, 2, 1, 3)
    cells = np.maximum(cells - np.median(ink), 0)
    y, x = (np.abs(np.arange(side) - (side - 1) / 2) for side in (height, width))
    tall, wide = y < 0.45 * min(LETTER, height), x < 0.4 * min(LETTER, width)
    middle = cells[:, :, tall][..., wide].mean(axis=(2, 3))
    across, down = cells[:, :, tall].mean(axis=2), cells[..., wide].mean(axis=3)
    # A thin line that crosses a margin leaves most of it clear.
    margins = [
        np.percentile(profile[..., half][..., far[half]], 30, axis=-1)
        for profile, far in ((across, x > 0.36 * width), (down, y > 0.36 * height))
        for half in (slice(len(far) // 2), slice(len(far) // 2, None))
    ]
    usual = np.median(middle[1:-1, 1:-1][tuple(np.transpose([*grid.found]))])
    return np.asarray((middle > 0.3 * usual) & (np.max(margins, axis=0) < 0.35 * middle))
