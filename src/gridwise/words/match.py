"""What a search finds."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError
from gridwise.core.grids import Grid
from gridwise.core.limits import MAX_PATHS_LISTED
from gridwise.core.notebook import Drawable

T = TypeVar("T")


class Match(NamedTuple):
    """A word, spelled as it was given, and the cells that hold it, from its first letter on."""

    word: str
    cells: list[Cell]

    def to_dict(self) -> dict[str, Any]:
        return {"word": self.word, "path": [list(cell) for cell in self.cells]}


class _Found(list[T], Drawable):
    """A plain list that also knows the grid that it was found in, so that it can be drawn."""

    _grid: Grid | None = None

    def on(self, grid: Grid) -> Self:
        self._grid = grid
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # a copy or a pickle leaves the grid behind


class WordPath(_Found[Cell]):
    """The cells that spell a word. It is empty only where a path is looked for and not found."""

    def to_dict(self) -> dict[str, Any]:
        return {"found": bool(self), "path": [list(cell) for cell in self] or None}


class Matches(_Found[Match]):
    def to_dict(self) -> dict[str, Any]:
        return {"count": len(self), "words": [match.to_dict() for match in self]}


def paths_data(paths: Iterable[list[Cell]]) -> dict[str, Any]:
    """What `find_paths` yields, as JSON data."""
    listed = [[list(cell) for cell in path] for path in islice(paths, MAX_PATHS_LISTED + 1)]
    if len(listed) > MAX_PATHS_LISTED:
        raise GridError(
            f"there are over {MAX_PATHS_LISTED:,} paths: too many for JSON, but not for text"
        )
    return {
        "found": bool(listed),
        "path": next(iter(listed), None),
        "count": len(listed),
        "paths": listed,
    }
