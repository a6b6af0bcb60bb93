"""What a search finds."""

from typing import Any, NamedTuple, Self, TypeVar

from gridwise.core.cells import Cell
from gridwise.core.grids import Grid
from gridwise.core.notebook import Drawable

T = TypeVar("T")


class Match(NamedTuple):
    """A word, spelled as it was given, and the cells that hold it, from its first letter on."""

    word: str
    cells: list[Cell]


class Found(list[T], Drawable):
    """A plain list of cells or of matches, which a notebook draws on the grid that they are in."""

    __slots__ = ("_grid",)

    def on(self, grid: Grid) -> Self:
        self._grid = grid
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # a copy or a pickle leaves the grid behind
