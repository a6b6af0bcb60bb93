"""A board of letters: rolled, or searched to order."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.checks import check_area, check_callback, check_int, check_shape, check_timeout
from gridwise.core.errors import GaveUp, GridError, Message, Option, quote
from gridwise.core.limits import MAX_BOARD_CELLS, MAX_BOARD_WORK, MAX_CONTAINED_LETTERS
from gridwise.core.notebook import Drawable
from gridwise.core.seeds import choose_seed
from gridwise.core.text import letters
from gridwise.words.boards.placing import Word, place, tiles_needed
from gridwise.words.boards.tiles import Search, Tiles, in_rows
from gridwise.words.lexicon import Lexicon
from gridwise.words.phrases import run_together
from gridwise.words.solution import solve
from gridwise.words.trie.boggle import QU, boggle_points
from gridwise.words.trie.index import check_strings

STEP_WORK = 8
"""A step of placing words costs about as much as scoring this many cells."""


@dataclass(frozen=True)
class ScoredBoard(Drawable):
    """A board with its points, and the seed that it came from."""

    grid: list[list[str]]
    score: int
    seed: int
    interrupted: bool = False
    """Ctrl-C ended the search for the best."""

    def to_dict(self) -> dict[str, Any]:
        return {"grid": [list(row) for row in self.grid], "score": self.score, "seed": self.seed}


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
    progress: Callable[[int, int], object] | None = None,
) -> list[list[str]]:
    """A Boggle board, in the case of `lexicon` (by default, the built-in English list).

    4x4 and 5x5 are rolled from Boggle's dice, and other sizes and alphabets from the frequencies of
    the lexicon's letters. Q is the tile "qu". Letters are then changed until the score is in the
    range and each word of `containing` can be traced. Raises GridError if that plainly cannot be,
    and GaveUp after a fixed amount of work or `timeout` seconds.
    """
    rows, cols = check_board_size(rows, cols)
    rng, clock = Random(choose_seed(seed)), Clock(check_timeout(timeout))
    check_callback(progress)
    tiles = Tiles(lexicon, clock)
    words = _words(containing, tiles, rows * cols)
    low, high = _range(min_score, max_score, words, tiles)
    search = (
        None if (low, high) == (0, math.inf) else Search(tiles, rows, cols, tiles_needed(words))
    )
    annealer, work, nearest = search and search.annealer(low, high, clock), 0, []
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
            if not (search and annealer):
                return in_rows(board, cols)
            loose = np.array([cell for cell in range(rows * cols) if cell not in placed], np.int32)
            moves = allowed // (rows * cols)
            annealer.run(
                search.encode(board), loose, moves, *search.heat, rng.getrandbits(64), clock
            )
            if low <= annealer.score <= high:
                return in_rows(search.decode(annealer.nearest), cols)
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
    rows: int, cols: int, *, seed: int | None = None, lexicon: Lexicon | None = None, **order: Any
) -> ScoredBoard:
    """`make_board`, with the board's points and its seed."""
    seed = choose_seed(seed)
    grid = make_board(rows, cols, seed=seed, lexicon=lexicon, **order)
    return ScoredBoard(grid, solve(grid, lexicon, rules="boggle").score, seed)


def check_board_size(rows: Any, cols: Any) -> tuple[int, int]:
    rows, cols = check_shape(rows, cols)
    check_area(rows, cols, MAX_BOARD_CELLS)
    return rows, cols


def _words(containing: Any, tiles: Tiles, area: int) -> list[Word]:
    """As tiles, the longest first."""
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


def _range(min_score: Any, max_score: Any, words: list[Word], tiles: Tiles) -> tuple[float, float]:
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
