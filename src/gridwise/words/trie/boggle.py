"""Scores Boggle boards: 8 neighbours, each word once, and points by length."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import TypeAlias

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.arrays import ArrayOf
from gridwise.core.checks import argument_error, check_pair, check_shape
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import Grid
from gridwise.core.limits import MAX_CELLS
from gridwise.core.text import letters
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.lexicon import Lexicon, index_of
from gridwise.words.match import Match
from gridwise.words.rules import POINTS, QU, boggle_points, with_qu
from gridwise.words.trie._boggle import Scorer
from gridwise.words.trie.index import Index, check_strings
from gridwise.words.trie.walk import matches_of

Scores: TypeAlias = ArrayOf[np.int64]
Shape: TypeAlias = tuple[int, int]

_TILES = ("", *(QU.get(chr(code), chr(code)) for code in range(1, 128)))
_FOLDED_TILES = tuple(map(str.lower, _TILES))


def boggle_scores(
    boards: Iterable[str | Grid],
    lexicon: Lexicon | Iterable[str],
    *,
    shape: Shape | None = None,
    ignore_case: bool = False,
    wildcard: str | None = None,
) -> Scores:
    """Score many Boggle boards quickly.

    Paths use 8 neighbours, and each word scores once. "q" is the tile Qu, which may also be written
    out. A board that scores nothing only because it is in another case than the words is an error.

    Args:
        boards: Each board is rows of tiles, as `make_board` returns them; or its letters row by row
            in one string, which is the quickest.
        lexicon: The words that score.
        shape: The rows and columns of every board. By default a string is a square board.
        ignore_case: Match capitals with small letters.
        wildcard: A cell that holds this matches any one letter.

    Returns:
        An int64 array of each board's points.
    """
    shape = None if shape is None else check_shape(*check_pair(shape, "shape"))
    folding = Folding.of(ignore_case, False, wildcard)
    index = index_of(lexicon, folding, UNLIMITED)
    texts, grids = _texts_and_grids(boards, shape)
    scores = _scores(texts, shape, index, folding, grids)
    if not ignore_case and not scores.all():
        scoreless = np.flatnonzero(scores == 0).tolist()
        _check_case({at: texts[at] for at in scoreless}, shape, index)
        _check_case_of_grids({at: grids[at] for at in scoreless if at in grids}, index)
    return scores


def scorer_for(index: Index, tiles: tuple[str, ...]) -> Scorer:
    """A scorer of boards whose bytes are indexes into `tiles`."""
    doubles = bytes(code for code, tile in enumerate(tiles) if tile in QU.values())
    return Scorer(index.trie, index.spell(tiles), POINTS, doubles)


def scoring_matches(board: LetterGrid, index: Index, clock: Clock) -> list[tuple[Match, int]]:
    """The words on a board that earn points, with their points."""
    matches = matches_of(with_qu(board), index, True, clock)
    return [(match, points) for match in matches if (points := boggle_points(match.word))]


def _texts_and_grids(
    boards: Iterable[str | Grid], shape: Shape | None
) -> tuple[list[str], dict[int, LetterGrid]]:
    """Each board's string, which is empty for one that is given as rows; and those, by number."""
    grids: dict[int, LetterGrid] = {}

    def texts() -> Iterator[object]:
        for number, board in enumerate(boards):
            if type(board) is not str and isinstance(board, list | tuple | np.ndarray):
                grids[number] = _checked_grid(board, shape, number)
                yield ""
            else:
                yield board

    is_listed = np.iterable(boards) and not isinstance(boards, str | bytes)
    return check_strings(texts() if is_listed else boards, "board", MAX_CELLS), grids


def _checked_grid(board: Grid, shape: Shape | None, number: int) -> LetterGrid:
    # The rows of one board would each pass for a board of one column.
    if np.iterable(board) and all(map(_is_tile, board)):
        raise GridError(
            f"board {number}, {quote(board)}, is only a row of tiles: "
            "to score one board, put it in a list"
        )
    grid = check_letters(board)
    rows, cols = grid.codes.shape
    if shape not in (None, (rows, cols)):
        raise argument_error("shape", f"is {shape}, but board {number} is {rows}x{cols}")
    return grid


def _is_tile(row: object) -> bool:
    return isinstance(row, str) and (row.lower() == "qu" or len(letters(row)) < 2)


def _score(board: LetterGrid, index: Index) -> int:
    return sum(points for _, points in scoring_matches(board, index, UNLIMITED))


def _scores(
    boards: Sequence[str],
    shape: Shape | None,
    index: Index,
    folding: Folding,
    grids: Mapping[int, LetterGrid],
) -> Scores:
    plain, text = boards, "".join(boards)
    if folding.wildcard or not text.isascii():
        plain = [board if board.isascii() and not folding.wildcard else "" for board in boards]
        text = "".join(plain)
    areas = np.fromiter(map(len, plain), np.int64, len(plain))
    wrong_size = np.sqrt(areas) % 1 > 0 if shape is None else areas != shape[0] * shape[1]
    if wrong_size.any():
        plain = ["" if is_odd else board for board, is_odd in zip(plain, wrong_size, strict=True)]
        text, areas[wrong_size] = "".join(plain), 0
    scores = np.empty(len(boards), np.int64)
    scorer = scorer_for(index, _FOLDED_TILES if folding.case else _TILES)
    scorer.score_all(text.encode(), areas, shape[1] if shape else 0, scores, UNLIMITED)
    for number in np.flatnonzero(scores < 0).tolist():
        board = grids.get(number) or check_letters(_rows(boards[number], shape, number))
        scores[number] = _score(folding.board(board), index)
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
    scores = _scores(list(swapped.values()), shape, index, Folding(case=False), {})
    for number in compress(swapped, scores):
        board = scoreless[number]
        case = "capitals" if board.isupper() else "small letters"
        fault = f"board {number}, {quote(board)}, is in {case}"
        advice = " and its words in the lexicon are not: give ", Option("ignore_case", True)
        raise GridError(Message(fault, *advice))


def _check_case_of_grids(scoreless: Mapping[int, LetterGrid], index: Index) -> None:
    for number, grid in scoreless.items():
        if _score(LetterGrid(grid.codes, [tile.swapcase() for tile in grid.tiles]), index):
            fault = f"board {number} is in another case than its words in the lexicon: give "
            raise GridError(Message(fault, Option("ignore_case", True)))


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
