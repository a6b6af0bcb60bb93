"""Boggle: 8 neighbours, each word once, and points by length."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.errors import GridError, quote
from gridwise.core.text import letters
from gridwise.words.grid import LetterGrid, check_letters, check_strings
from gridwise.words.lexicon import Lexicon, index_of
from gridwise.words.match import Match
from gridwise.words.trie._boggle import score_boards
from gridwise.words.trie.index import Index
from gridwise.words.trie.solve import matches_of

POINTS = bytes([0, 0, 0, 1, 1, 2, 3, 5, 11])
"""By the number of letters; longer words get the last."""

_QU = {"q": "qu", "Q": "QU"}
_TILES = ("", *(_QU.get(chr(code), chr(code)) for code in range(1, 128)))


def boggle_scores(
    boards: Iterable[str], lexicon: Lexicon | Iterable[str]
) -> np.ndarray[Any, np.dtype[np.int64]]:
    """The total points on each board.

    A board is its letters row by row in one string, and is square; "q" is the Qu tile.
    """
    index, clock = index_of(lexicon), Clock(math.inf)
    listed, text = check_strings(boards, "board", "")
    plain = listed
    if not text.isascii():
        plain = tuple(board if board.isascii() else "" for board in listed)
        text = "".join(plain)
    areas = np.fromiter(map(len, plain), np.int64, len(plain))
    for number in np.flatnonzero(np.sqrt(areas) % 1)[:1]:
        _square(listed[number], number)
    scores = np.empty(len(listed), np.int64)
    score_boards(index.trie, text.encode(), areas, index.spell(_TILES), POINTS, scores, clock)
    for number in np.flatnonzero(scores < 0):
        board = check_letters(_square(listed[number], number))
        scores[number] = sum(score for _, score in scoring_matches(board, index, clock))
    return scores


def with_qu(board: LetterGrid) -> LetterGrid:
    return LetterGrid(board.codes, [_QU.get(tile, tile) for tile in board.tiles])


def scoring_matches(board: LetterGrid, index: Index, clock: Clock) -> list[tuple[Match, int]]:
    """The words on a board that earn points, with their points."""
    matches = matches_of(with_qu(board), index, True, clock)
    lengths = (len(letters(match.word)) for match in matches)
    scores = (POINTS[min(length, len(POINTS) - 1)] for length in lengths)
    return [(match, score) for match, score in zip(matches, scores, strict=True) if score]


def _square(board: str, number: Any) -> list[list[str]]:
    cells = letters(board)
    side = math.isqrt(len(cells))
    if not cells or side * side != len(cells):
        raise GridError(
            f"board {number}, {quote(board)}, has {len(cells)} letters: expected a square number "
            "such as 16, with q alone for the Qu tile"
        )
    return [cells[start : start + side] for start in range(0, len(cells), side)]
