"""Cells and their neighbourhoods."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from gridwise.core.types import JsonCell

Cell: TypeAlias = tuple[int, int]
"""(row, col), counted from 0."""

SIDES: tuple[Cell, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND: tuple[Cell, ...] = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def neighbours(
    cell: Cell, shape: tuple[int, ...], offsets: tuple[Cell, ...] = AROUND
) -> Iterator[Cell]:
    """The cells next to `cell` that lie on a grid of this shape, in reading order."""
    for down, right in offsets:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < shape[0] and 0 <= col < shape[1]:
            yield row, col


def cell_name(cell: Cell) -> str:
    """A cell as the commands read and write it: 3,4."""
    return f"{cell[0]},{cell[1]}"


def cell_names(cells: Iterable[Cell]) -> str:
    return " ".join(map(cell_name, cells))


def json_cells(cells: Iterable[Cell]) -> list[JsonCell]:
    return [list(cell) for cell in cells]
