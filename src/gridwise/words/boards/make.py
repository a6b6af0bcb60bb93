"""A board of letters: rolled, and changed until it has the score and words asked for."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.checks import check_area, check_callback, check_int, check_shape, check_timeout
from gridwise.core.errors import GaveUp, GridError, Message, Option, quote
from gridwise.core.limits import MAX_BOARD_CELLS, MAX_CONTAINED_LETTERS
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted, letters
from gridwise.core.types import Progress
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable
from gridwise.words.boards.placing import Word, place, tiles_needed
from gridwise.words.boards.tiles import BoardEncoding, Tiles, in_rows
from gridwise.words.lexicon import Lexicon
from gridwise.words.phrases import run_together
from gridwise.words.rules import QU, boggle_points
from gridwise.words.solution import solve
from gridwise.words.trie.index import check_strings

if TYPE_CHECKING:
    from gridwise.words.json_types import ScoredBoardJson

USUAL_SIDE = 4

MAX_BOARD_WORK = 3_000_000
"""Cells scored in the search for a board to order: a few seconds."""


STEP_WORK = 8
"""A step of placing words costs about as much as scoring this many cells."""


@dataclass(frozen=True)
class ScoredBoard(Drawable):
    """A Boggle board with its points, from `best_board`."""

    grid: list[list[str]]
    """Rows of tiles, as `make_board` returns them."""
    score: int
    """Its points in Boggle."""
    seed: int
    """The seed that it came from."""
    interrupted: bool = False
    """Whether Ctrl-C ended the search."""

    def to_dict(self) -> "ScoredBoardJson":
        """`grid`, `score` and `seed`, as `words board --json` prints them."""
        return {"grid": [list(row) for row in self.grid], "score": self.score, "seed": self.seed}

    def _picture(self) -> Picture:
        from gridwise.words.pictures import words_picture

        return words_picture(self.grid, caption=counted(self.score, "point") + ".")


def make_board(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    lexicon: Lexicon | Iterable[str] | None = None,
    min_score: int | None = None,
    max_score: int | None = None,
    containing: Iterable[str] = (),
    timeout: float | None = None,
    progress: Progress | None = None,
) -> list[list[str]]:
    """Make a Boggle board, as rows of tiles in the case of the lexicon. Q is the tile "qu".

    In English, 4x4 and 5x5 are rolled from Boggle's dice. Other sizes and alphabets draw each
    letter as often as the lexicon has it. Letters are then changed until the score is in range.

    Args:
        rows: The board's height.
        cols: Its width.
        seed: Repeats the board, within a release.
        lexicon: The words that score. By default they are the built-in English list. Pass a
            `Lexicon` to build it only once.
        min_score: The fewest points that the board may have.
        max_score: The most points that it may have.
        containing: Words that can be traced on it. They need not be in the lexicon.
        timeout: Seconds after which `GaveUp` is raised.
        progress: A function that gets the work done and the work allowed.

    Raises:
        GridError: If the request plainly cannot be met, such as a word longer than the board.
        GaveUp: If no board is found in a few seconds' work.
    """
    rows, cols = check_board_size(rows, cols)
    rng, clock = Random(choose_seed(seed)), Clock(check_timeout(timeout))
    check_callback(progress)
    tiles = Tiles(lexicon, clock)
    words = _words(containing, tiles, rows * cols)
    low, high = _range(min_score, max_score, words, tiles)
    encoding = annealer = None
    if (low, high) != (0, math.inf):
        encoding = BoardEncoding(tiles, rows, cols, tiles_needed(words))
        annealer = encoding.annealer(low, high, clock)
    work, nearest = 0, []
    while work < MAX_BOARD_WORK:
        # Each attempt may take a third of what the earlier ones did together.
        allowed = max(work // 3, 300 * rows * cols + 20 * STEP_WORK * sum(map(len, words)))
        allowed = min(allowed, MAX_BOARD_WORK)
        steps = min(allowed // STEP_WORK, 100 * sum(map(len, words)))
        work += STEP_WORK * steps
        if (placed := place(words, rows, cols, rng, steps)) is not None:
            board = [
                placed.get(cell, tile) for cell, tile in enumerate(tiles.roll(rows, cols, rng))
            ]
            if encoding is None or annealer is None:
                return in_rows(board, cols)
            loose = np.array([cell for cell in range(rows * cols) if cell not in placed], np.int32)
            moves = allowed // (rows * cols)
            annealer.run(
                encoding.encode(board), loose, moves, *encoding.heat, rng.getrandbits(64), clock
            )
            if low <= annealer.score <= high:
                return in_rows(encoding.decode(annealer.nearest), cols)
            nearest.append(annealer.score)
            work += allowed
        clock.check()
        if progress is not None:
            progress(min(work, MAX_BOARD_WORK), MAX_BOARD_WORK)
    if not nearest:
        raise GaveUp(
            f"found no way to fit these words on {rows}x{cols}: try fewer, or a larger board"
        )
    closest = min(nearest, key=lambda score: max(low - score, score - high))
    raise GaveUp(
        f"found no {rows}x{cols} board with a score in the range: the nearest had {closest:,}"
    )


def scored_board(
    rows: int, cols: int, *, seed: int | None = None, lexicon: Lexicon | None = None, **options: Any
) -> ScoredBoard:
    """`make_board`, with the board's points and its seed."""
    seed = choose_seed(seed)
    grid = make_board(rows, cols, seed=seed, lexicon=lexicon, **options)
    return ScoredBoard(grid, solve(grid, lexicon, rules="boggle").score, seed)


def board_size(rows: int | None, cols: int | None) -> tuple[int, int]:
    """With one side or none given, a board is square."""
    if rows is None:
        rows = USUAL_SIDE if cols is None else cols
    return rows, rows if cols is None else cols


def check_board_size(rows: object, cols: object) -> tuple[int, int]:
    rows, cols = check_shape(rows, cols)
    check_area(rows, cols, MAX_BOARD_CELLS)
    return rows, cols


def _words(containing: object, tiles: Tiles, area: int) -> list[Word]:
    """The words that the board must hold, as tiles, the longest first."""
    words: dict[Word, None] = {}
    listed = check_strings(containing, "word", MAX_CONTAINED_LETTERS)
    for typed in sorted(listed):  # a set's order differs from one process to the next
        text = tiles.recase(run_together(typed))
        if not text or not text.isprintable():
            raise GridError(f"the word {quote(typed)} is not made of letters")
        if re.search("q(?!u)|Q(?!U)", text):
            raise GridError(f"{quote(typed)} has a Q without a U, but in Boggle that tile is Qu")
        word = tuple(QU.get(letter, letter) for letter in letters(re.sub("(?i)(q)u", r"\1", text)))
        if len(word) > area:
            raise GridError(f"{quote(typed)} needs {len(word):,} cells, but the board has {area:,}")
        words[word] = None
    if (needed := tiles_needed([*words]).total()) > area:
        raise GridError(f"together the words need {needed:,} cells, but the board has {area:,}")
    return sorted(words, key=len, reverse=True)


def _range(
    min_score: object, max_score: object, words: list[Word], tiles: Tiles
) -> tuple[float, float]:
    low = 0 if min_score is None else check_int(min_score, "min_score")
    high = math.inf if max_score is None else check_int(max_score, "max_score")
    if low > high:
        raise GridError(Message(Option("min_score"), " is above ", Option("max_score")))
    index = tiles.index
    if low > len(index.words) // 2 and low > (most := sum(map(boggle_points, index.words))):
        raise GridError(
            Message(Option("min_score"), f" is above {most:,}, the points of all words")
        )
    known = (
        text for text in map("".join, words) if index.trie.find(index.alphabet.spell(text)) >= 0
    )
    if (least := sum(map(boggle_points, known))) > high:
        raise GridError(
            Message(Option("max_score"), f" is below {least:,}, the points of these words")
        )
    return low, high if high < 2**62 else math.inf
