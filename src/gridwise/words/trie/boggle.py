"""Boggle: 8 neighbours, each word once, and points by length."""

import math
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, TypeAlias

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.checks import check_pair, check_shape
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_CELLS
from gridwise.core.text import letters
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.lexicon import Lexicon, index_of
from gridwise.words.match import Match
from gridwise.words.trie._boggle import Scorer
from gridwise.words.trie.index import Index, check_strings
from gridwise.words.trie.walk import matches_of

Scores: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Shape: TypeAlias = tuple[int, int]

POINTS = bytes([0, 0, 0, 1, 1, 2, 3, 5, 11])
"""By the number of letters; longer words get the last."""

QU = {"q": "qu", "Q": "QU"}
_TILES = ("", *(QU.get(chr(code), chr(code)) for code in range(1, 128)))
_FOLDED_TILES = tuple(map(str.lower, _TILES))


def boggle_points(word: str) -> int:
    """What a word earns, by its number of letters."""
    if not isinstance(word, str):
        raise GridError(f"the word must be a string, not {quote(word)}")
    return POINTS[min(len(letters(word)), len(POINTS) - 1)]


def boggle_scores(
    boards: Iterable[str],
    lexicon: Lexicon | Iterable[str],
    *,
    shape: Shape | None = None,
    ignore_case: bool = False,
    wildcard: str | None = None,
) -> Scores:
    """The total points on each board.

    A board is its letters row by row in one string, and is square unless `shape` gives its rows
    and columns. "q" is the Qu tile, which may also be written out. A board that scores nothing only
    because it is in another case than the words is an error.
    """
    shape = None if shape is None else check_shape(*check_pair(shape, "shape"))
    folding = Folding.of(ignore_case, False, wildcard)
    index, listed = index_of(lexicon, folding, UNLIMITED), check_strings(boards, "board", MAX_CELLS)
    scores = _scores(listed, shape, index, folding)
    if not ignore_case and not scores.all():
        _check_case({at: listed[at] for at in np.flatnonzero(scores == 0).tolist()}, shape, index)
    return scores


def scorer_for(index: Index, tiles: tuple[str, ...]) -> Scorer:
    """A scorer of boards whose bytes are indexes into `tiles`."""
    doubles = bytes(code for code, tile in enumerate(tiles) if tile in QU.values())
    return Scorer(index.trie, index.spell(tiles), POINTS, doubles)


def scoring_matches(board: LetterGrid, index: Index, clock: Clock) -> list[tuple[Match, int]]:
    """The words on a board that earn points, with their points."""
    spelled = QU | {"Qu": "Qu" if any(map(str.islower, board.tiles)) else "QU"}
    with_qu = LetterGrid(board.codes, [spelled.get(tile, tile) for tile in board.tiles])
    matches = matches_of(with_qu, index, True, clock)
    return [(match, points) for match in matches if (points := boggle_points(match.word))]


def _scores(boards: Sequence[str], shape: Shape | None, index: Index, folding: Folding) -> Scores:
    plain, text = boards, "".join(boards)
    if folding.wildcard or not text.isascii():
        plain = [board if board.isascii() and not folding.wildcard else "" for board in boards]
        text = "".join(plain)
    areas = np.fromiter(map(len, plain), np.int64, len(plain))
    misfits = np.sqrt(areas) % 1 > 0 if shape is None else areas != shape[0] * shape[1]
    if misfits.any():
        plain = ["" if is_odd else board for board, is_odd in zip(plain, misfits, strict=True)]
        text, areas[misfits] = "".join(plain), 0
    scores = np.empty(len(boards), np.int64)
    scorer = scorer_for(index, _FOLDED_TILES if folding.case else _TILES)
    scorer.score_all(text.encode(), areas, shape[1] if shape else 0, scores, UNLIMITED)
    for number in np.flatnonzero(scores < 0).tolist():
        board = folding.board(check_letters(_rows(boards[number], shape, number)))
        scores[number] = sum(points for _, points in scoring_matches(board, index, UNLIMITED))
    return scores


def _check_case(scoreless: dict[int, str], shape: Shape | None, index: Index) -> None:
    known = set(index.alphabet.counts)
    swapped = {
        number: other
        for number, board in scoreless.items()
        if (board.isupper() or board.islower())
        and len(other := board.swapcase()) == len(board)
        and not known.isdisjoint(other)
    }
    scores = _scores(list(swapped.values()), shape, index, Folding(case=False))
    for number in compress(swapped, scores):
        board = scoreless[number]
        case = "capitals" if board.isupper() else "small letters"
        fault = f"board {number}, {quote(board)}, is in {case}"
        advice = " and its words in the lexicon are not: give ", Option("ignore_case", True)
        raise GridError(Message(fault, *advice))


def _rows(board: str, shape: Shape | None, number: int) -> list[list[str]]:
    for text in board, board.replace("qu", "q").replace("QU", "Q").replace("Qu", "Q"):
        cells = letters(text)
        rows, cols = shape or (math.isqrt(len(cells)),) * 2
        if cells and rows * cols == len(cells):
            return [cells[start : start + cols] for start in range(0, len(cells), cols)]
    fault = f"board {number}, {quote(board)}, has {len(letters(board))} letters: expected "
    if shape:
        raise GridError(f"{fault}{shape[0] * shape[1]:,}")
    raise GridError(Message(fault, "a square number such as 16, or ", Option("shape", ...)))
