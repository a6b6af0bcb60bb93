"""Words in straight lines, as in a printed puzzle."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell
from gridwise.core.grids import Grid
from gridwise.core.text import composed
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.match import Found, Match
from gridwise.words.trie._lines import scan
from gridwise.words.trie.index import Index

_SPACES = " \t\n\r\xa0\u1680\u200b\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_HYPHENS = "-\xad\u05be\u2010\u2011\u2012\u2013\u2014"
_GAPS = dict.fromkeys(map(ord, _SPACES + _HYPHENS))
_BATCH = 1024


def find_lines(grid: Grid, words: Iterable[str]) -> list[Match]:
    """Every place where one of the words runs in a straight line, in any of the 8 directions.

    A phrase is sought without its spaces and hyphens. A palindrome counts once at each place.
    Matches come in the order of the words, and for each word in the reading order of their starts.
    """
    board, index = check_letters(grid), Index(words, run_together)
    return Found(lines_of(board, index, Clock(math.inf))).on(grid)


def run_together(phrase: str) -> str:
    """A phrase as a puzzle holds it: without spaces and hyphens."""
    return composed(phrase.translate(_GAPS))


def lines_of(board: LetterGrid, index: Index, clock: Clock) -> list[Match]:
    readings = scan(index.trie, board.codes, index.tiles(board), clock)
    return spell_out(readings, board.codes.shape[1], index, clock)


def spell_out(readings: np.ndarray[Any, Any], cols: int, index: Index, clock: Clock) -> list[Match]:
    """The matches for rows of (word, first cell, last cell), all as numbers."""
    readings = readings[np.lexsort(readings.T[::-1])]
    matches = []

    def rows() -> Iterator[list[int]]:
        for start in range(0, len(readings), _BATCH):
            clock.spend(100 * _BATCH)
            yield from readings[start : start + _BATCH].tolist()

    for number, group in groupby(rows(), itemgetter(0)):
        # A palindrome is read from both ends, and a single cell in all directions.
        places: dict[tuple[int, int], tuple[int, int]] = {}
        for _, first, last in group:
            places.setdefault((min(first, last), max(first, last)), (first, last))
        for word in index.spellings(number):
            for first, last in places.values():
                matches.append(Match(word, _line(divmod(first, cols), divmod(last, cols))))
                clock.spend(100 * len(word))
    return matches


def _line(first: Cell, last: Cell) -> list[Cell]:
    down, right = last[0] - first[0], last[1] - first[1]
    steps = max(abs(down), abs(right))
    if steps:
        down, right = down // steps, right // steps
    return [(first[0] + down * step, first[1] + right * step) for step in range(steps + 1)]
