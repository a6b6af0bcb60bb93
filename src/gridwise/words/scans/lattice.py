"""Gives rows and columns to the letters of a page that stand in a lattice."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Container, Iterable
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import AROUND, SIDES, Cell

T = TypeVar("T")

REACH = 0.3
"""How far a letter may stand from its place, in cells."""
CROWDED = (0.36, 0.66)
"""A letter with another at such a distance, in cells, is in a word. Nearer is a piece of itself."""
SIZE_RATIO = 1.7
"""Neighbours differ in size by less, as an x does from a j."""
MOST_OBLONG = 2.6
"""A cell's longer side over its shorter. The columns of a list are further apart."""

_SIDES_FIRST = (*SIDES, *(step for step in AROUND if step not in SIDES))


class Steps(NamedTuple):
    """The way from a cell to the next in its row, and to the next in its column."""

    across: complex
    down: complex

    def of(self, rows: float, cols: float) -> complex:
        return rows * self.down + cols * self.across

    def in_cells(self, offset: complex) -> complex:
        """The inverse of `of`, as columns + rows * j."""
        area = (self.across.conjugate() * self.down).imag
        cols = (offset.conjugate() * self.down).imag
        rows = (self.across.conjugate() * offset).imag
        return complex(cols, rows) / area

    @property
    def is_squarish(self) -> bool:
        return 1 / MOST_OBLONG < abs(self.across) / abs(self.down) < MOST_OBLONG


class Spots:
    """The centres and sizes of what may be letters."""

    def __init__(self, centres: Array, sizes: Array) -> None:
        self.centres, self.sizes = centres, sizes
        self._by_x = np.argsort(centres.real)
        self._sorted = centres[self._by_x]
        # For the few spots near one place, lists are faster than arrays.
        self._xs: list[float] = self._sorted.real.tolist()
        self._centres: list[complex] = centres.tolist()
        self._sizes: list[float] = sizes.tolist()

    def around(self, place: complex, radius: float, size: float) -> list[int]:
        """The numbers of the spots of about this size within a circle."""
        first, last = (bisect_left(self._xs, place.real + side) for side in (-radius, radius))
        is_near = np.abs(self._sorted[first:last] - place) < radius
        near = self._by_x[first:last][is_near].tolist()
        return [spot for spot in near if size / SIZE_RATIO < self._sizes[spot] < size * SIZE_RATIO]

    def alone_at(self, place: complex, steps: Steps, size: float) -> int | None:
        """The spot at this place, unless there is none or it is crowded."""
        near = self.around(place, max(map(abs, steps)), size)
        if not near:
            return None
        offsets = [steps.in_cells(self._centres[spot] - place) for spot in near]
        nearest = min(offsets, key=abs)
        if max(abs(nearest.real), abs(nearest.imag)) > REACH:
            return None
        is_crowded = any(CROWDED[0] < abs(offset - nearest) < CROWDED[1] for offset in offsets)
        return None if is_crowded else near[offsets.index(nearest)]

    def grow(self, seed: int, steps: Steps, taken: Container[int] = ()) -> dict[Cell, int]:
        """The spot of each cell that can be reached from a first one, which is cell 0,0.

        The steps and the size follow the letters, so the lattice may bend and shrink.
        """
        cells, used = {(0, 0): seed}, {seed}
        queue = deque([((0, 0), complex(self.centres[seed]), steps, float(self.sizes[seed]))])
        while queue:
            (row, col), here, steps, size = queue.popleft()
            for rows, cols in _SIDES_FIRST:
                if (cell := (row + rows, col + cols)) in cells:
                    continue
                expected = here + steps.of(rows, cols)
                spot = self.alone_at(expected, steps, size)
                if spot is None or spot in used or spot in taken:
                    continue
                cells[cell] = spot
                used.add(spot)
                # One letter moves the estimates only a little: a g hangs low, and a J leans left.
                error = complex(self.centres[spot]) - expected
                bent = Steps(steps.across + 0.1 * cols * error, steps.down + 0.1 * rows * error)
                resized = 0.8 * size + 0.2 * float(self.sizes[spot])
                queue.append((cell, expected + 0.55 * error, bent, resized))
        return cells


def shape_of(cells: Iterable[Cell]) -> tuple[int, int]:
    rows, cols = zip(*cells, strict=True)
    return max(rows) - min(rows) + 1, max(cols) - min(cols) + 1


def from_corner(cells: dict[Cell, T]) -> dict[Cell, T]:
    """The same cells, counted from the top left of the rectangle around them."""
    top, left = min(row for row, _ in cells), min(col for _, col in cells)
    return {(row - top, col - left): value for (row, col), value in cells.items()}


def as_rows(cells: dict[Cell, str]) -> list[list[str]]:
    rows, cols = shape_of(cells)
    cells = from_corner(cells)
    return [[cells.get((row, col), "") for col in range(cols)] for row in range(rows)]


def without_rulers(cells: dict[Cell, str]) -> dict[Cell, str]:
    """Some puzzles label their rows or columns along an edge, as 1 2 3 or as A B C."""
    has_digits = 5 * sum(map(str.isdigit, cells.values())) > 2 * len(cells)
    rulers: set[Cell] = set()
    for axis, pick in product((0, 1), (min, max)):
        edge = pick(cell[axis] for cell in cells)
        line = [cell for cell in sorted(cells) if cell[axis] == edge]
        texts = [cells[cell].upper() for cell in line]
        numbers = Counter(int(text) - at for at, text in enumerate(texts) if text.isdecimal())
        is_numbered = max(numbers.values(), default=0) > min(max(0.6 * len(texts), 4), 6)
        # A row that reads ABCDE is the puzzle's, unless another ruler leaves its corner empty.
        is_lettered = "".join(texts) == ascii_uppercase[: len(texts)]
        is_lettered &= len(line) == shape_of(cells)[1 - axis] - 1
        if len(line) > 4 and ((is_numbered and not has_digits) or is_lettered):
            rulers.update(line)
    return {cell: text for cell, text in cells.items() if cell not in rulers} or cells


def reading_order(corners: list[complex], slack: float) -> list[int]:
    """The order of grids by their top left corners. Those within `slack` in height are a row."""
    tops = sorted(corner.imag for corner in corners)
    levels = [next(top for top in tops if top > corner.imag - slack) for corner in corners]
    return sorted(range(len(corners)), key=lambda at: (levels[at], corners[at].real))
