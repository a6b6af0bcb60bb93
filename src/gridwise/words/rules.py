"""The ways in which words may run through a grid, and what is particular to Boggle."""

from typing import Literal, TypeAlias

from gridwise.core.checks import check_choice
from gridwise.core.errors import GridError, quote
from gridwise.core.text import letters
from gridwise.words.grid import LetterGrid

Rules: TypeAlias = Literal["paths", "diagonal", "lines", "boggle"]

RULE_NAMES: dict[Rules, str] = {
    "paths": "along paths of side-by-side cells",
    "diagonal": "along paths with diagonal steps",
    "lines": "in straight lines",
    "boggle": "by Boggle's rules",
}

QU = {"q": "qu", "Q": "QU"}
"""Boggle has no Q alone."""
POINTS = bytes([0, 0, 0, 1, 1, 2, 3, 5, 11])
"""In Boggle, by the number of letters. Longer words get the last."""
BOGGLE_SIDE = 6
"""The largest board that is sold."""


def rules_by_size(rows: int, cols: int) -> Rules:
    """For a grid that people play, with no list: a Boggle board, or else a word search."""
    return "boggle" if max(rows, cols) <= BOGGLE_SIDE else "lines"


def check_rules(rules: object) -> Rules:
    return check_choice(rules, "rules", list(RULE_NAMES))


def boggle_points(word: str) -> int:
    """Return what a word earns in Boggle, by its number of letters.

    3 or 4 letters earn 1 point, 5 earn 2, 6 earn 3, 7 earn 5, and 8 or more earn 11.
    """
    if not isinstance(word, str):
        raise GridError(f"the word must be a string, not {quote(word)}")
    return POINTS[min(len(letters(word)), len(POINTS) - 1)]


def with_qu(board: LetterGrid) -> LetterGrid:
    """The board with each Q as the tile Qu, in the case of its other letters."""
    spelled = QU | {"Qu": "Qu" if any(map(str.islower, board.tiles)) else "QU"}
    return LetterGrid(board.codes, [spelled.get(tile, tile) for tile in board.tiles])
