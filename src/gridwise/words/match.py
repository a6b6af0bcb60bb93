"""What a search finds."""

from typing import NamedTuple

from gridwise.core.cells import Cell


class Match(NamedTuple):
    """A word, spelled as it was given, and the cells that hold it, from its first letter on."""

    word: str
    cells: list[Cell]
