"""What the placing of words starts from."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.words.puzzle.entries import Entry
from gridwise.words.puzzle.placing.watchlist import Watchlist
from gridwise.words.puzzle.spelling import Letters


class Problem(NamedTuple):
    """The words to place and the rules to keep, whatever the size of the grid."""

    entries: Sequence[Entry]
    steps: Sequence[Cell]
    message: Letters
    right_to_left: bool
    avoided: Sequence[Letters]
    watchlist: Watchlist
    overlap: bool
    pool: Sequence[str]
    """The letters to draw the filler from; none if the words are to fill the grid."""
    winding: bool
