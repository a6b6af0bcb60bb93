"""What a search finds."""

import copy
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from gridwise.core.cells import Cell, cell_names, json_cells
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Grid
from gridwise.core.types import JsonObject
from gridwise.picture.drawable import Drawable
from gridwise.words.rules import Rules

if TYPE_CHECKING:
    from gridwise.picture.description import Picture
    from gridwise.words.json_types import MatchesJson, MatchJson, WordPathJson

MAX_PATHS_LISTED = 1_000_000
"""Paths that `words find --all` lists as JSON, which is built in memory."""


MATCHES_DRAWN = 100

T = TypeVar("T")


class Match(NamedTuple):
    """A word that was found, and its place in the grid."""

    word: str
    """The word, spelled as it was given."""
    cells: list[Cell]
    """The cells that hold it, from its first letter on."""

    def to_dict(self) -> "MatchJson":
        """`word`, and its cells as `path`."""
        return {"word": self.word, "path": json_cells(self.cells)}


class _Found(list[T], Drawable):
    """A list that also knows the grid that it was found in, so that it can be drawn."""

    _grid: Grid | None = None

    def on(self, grid: Grid) -> Self:
        """Draw it on this grid. Returns the list itself."""
        self._grid = grid
        return self

    def copy(self) -> Self:
        """A shallow copy, with the same methods."""
        return copy.copy(self)


class WordPath(_Found[Cell]):
    """The list of cells that spell a word, from `find_path`."""

    def to_dict(self) -> "WordPathJson":
        """`found` and `path`, as `words find --json` prints them."""
        return {"found": bool(self), "path": json_cells(self) or None}

    def _picture(self) -> "Picture | None":
        from gridwise.words.pictures import words_picture

        if self._grid is None:
            return None
        return words_picture(self._grid, [self] if self else [], ring_starts=True)


class Matches(_Found[Match]):
    """A list of `Match`, from `find_all` or `find_lines`."""

    def to_dict(self) -> "MatchesJson":
        """`count`, and `words` with an entry for each match."""
        return {"count": len(self), "words": [match.to_dict() for match in self]}

    def _picture(self) -> "Picture | None":
        from gridwise.words.pictures import words_picture

        if self._grid is None:
            return None
        shown = self[:MATCHES_DRAWN]
        caption = ", ".join(match.word for match in shown)
        if len(shown) < len(self):
            caption = f"The first {len(shown)} of {len(self):,}: {caption}"
        return words_picture(self._grid, [match.cells for match in shown], caption=caption)


class Finding(Drawable):
    """The search for one word: its first path, and the others when they are asked for."""

    def __init__(
        self, word: str, rules: Rules, paths: Iterable[list[Cell]], grid: Grid | None = None
    ) -> None:
        self.word, self.rules, self.grid = word, rules, grid
        self.other_paths = iter(paths)
        """Each is found as it is taken, so they can be gone through only once."""
        self.path = WordPath(next(self.other_paths, ()))
        """Empty if the grid does not hold the word."""

    def all_paths(self) -> Iterator[list[Cell]]:
        if self.path:
            yield self.path
            yield from self.other_paths

    def summary(self) -> str:
        if self.path:
            return f"Found {quote(self.word)} at {cell_names(self.path)}"
        return f"No {'line' if self.rules == 'lines' else 'path'} spells {quote(self.word)}."

    def to_dict(self, *, all_paths: bool = False) -> JsonObject:
        """As `words find --json` prints it, without or with `--all`."""
        if not all_paths:
            return dict(self.path.to_dict())
        paths = islice(self.all_paths(), MAX_PATHS_LISTED + 1)
        listed = [json_cells(path) for path in paths]
        if len(listed) > MAX_PATHS_LISTED:
            raise GridError(
                f"there are over {MAX_PATHS_LISTED:,} paths: too many for JSON, but not for text"
            )
        return dict(self.path.to_dict()) | {"count": len(listed), "paths": listed}

    def _picture(self) -> "Picture | None":
        from gridwise.words.pictures import words_picture

        if self.grid is None:
            return None
        paths = [self.path] if self.path else []
        return words_picture(self.grid, paths, ring_starts=True, caption=self.summary())
