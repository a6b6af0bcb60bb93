"""Boggle: 8 neighbours, each word once, and points by length."""

import math
from collections.abc import Iterable
from itertools import compress
from typing import Any, TypeAlias

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_CELLS
from gridwise.core.text import letters
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.lexicon import Lexicon, index_of
from gridwise.words.match import Match
from gridwise.words.trie._boggle import score_boards
from gridwise.words.trie.index import Index, check_strings
from gridwise.words.trie.walk import matches_of

Scores: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]

POINTS = bytes([0, 0, 0, 1, 1, 2, 3, 5, 11])
"""By the number of letters; longer words get the last."""

_QU = {"q": "qu", "Q": "QU"}
_TILES = ("", *(_QU.get(chr(code), chr(code)) for code in range(1, 128)))
_FOLDED_TILES = tuple(map(str.lower, _TILES))


def boggle_points(word: str) -> int:
    """What a word earns, by its number of letters."""
    if not isinstance(word, str):
        raise GridError(f"the word must be a string, not {quote(word)}")
    return POINTS[min(len(letters(word)), len(POINTS) - 1)]


def boggle_scores(
    boards: Iterable[str], lexicon: Lexicon | Iterable[str], *, ignore_case: bool = False
) -> Scores:
    """The total points on each board.

    A board is its letters row by row in one string, and is square; "q" is the Qu tile. A board
    that scores nothing only because it is in another case than the words is an error.
    """
    clock, folding = UNLIMITED, Folding(bool(ignore_case))
    index, listed = index_of(lexicon, folding, clock), check_strings(boards, "board", MAX_CELLS)
    scores = _scores(listed, index, folding, clock)
    if not ignore_case and not scores.all():
        _check_case({at: listed[at] for at in np.flatnonzero(scores == 0).tolist()}, index, clock)
    return scores


def _scores(listed: list[str], index: Index, folding: Folding, clock: Clock) -> Scores:
    text = "".join(listed)
    plain = listed
    if not text.isascii():
        plain = [board if board.isascii() else "" for board in listed]
        text = "".join(plain)
    areas = np.fromiter(map(len, plain), np.int64, len(plain))
    for number in np.flatnonzero(np.sqrt(areas) % 1)[:1]:
        _square(listed[number], number)
    scores = np.empty(len(listed), np.int64)
    score_boards(
        index.trie,
        text.encode(),
        areas,
        index.spell(_FOLDED_TILES if folding.case else _TILES),
        POINTS,
        scores,
        clock,
    )
    for number in np.flatnonzero(scores < 0):
        board = folding.board(check_letters(_square(listed[number], number), clock), clock)
        scores[number] = sum(score for _, score in scoring_matches(board, index, clock))
    return scores


def with_qu(board: LetterGrid) -> LetterGrid:
    return LetterGrid(board.codes, [_QU.get(tile, tile) for tile in board.tiles])


def scoring_matches(board: LetterGrid, index: Index, clock: Clock) -> list[tuple[Match, int]]:
    """The words on a board that earn points, with their points."""
    matches = matches_of(with_qu(board), index, True, clock)
    return [(match, points) for match in matches if (points := boggle_points(match.word))]


def _check_case(scoreless: dict[int, str], index: Index, clock: Clock) -> None:
    known = set(index.alphabet.letters)
    swapped = {
        number: other
        for number, board in scoreless.items()
        if (board.isupper() or board.islower())
        and len(other := board.swapcase()) == len(board)
        and not known.isdisjoint(other)
    }
    scores = _scores(list(swapped.values()), index, Folding(case=False), clock)
    for number in compress(swapped, scores):
        board = scoreless[number]
        case = "capitals" if board.isupper() else "small letters"
        fault = f"board {number}, {quote(board)}, is in {case}"
        advice = " and its words in the lexicon are not: give ", Option("ignore_case", True)
        raise GridError(Message(fault, *advice))


def _square(board: str, number: Any) -> list[list[str]]:
    cells = letters(board)
    side = math.isqrt(len(cells))
    if not cells or side * side != len(cells):
        raise GridError(
            f"board {number}, {quote(board)}, has {len(cells)} letters: expected a square number "
            "such as 16, with q alone for the Qu tile"
        )
    return [cells[start : start + side] for start in range(0, len(cells), side)]
