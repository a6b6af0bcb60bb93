"""A checked grid of letters, as the kernels read it."""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.arrays import Array, Codes
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Grid, argmax_cell, ascii_codes, checked_rows, not_ascii
from gridwise.core.text import composed, letters
from gridwise.words._trace import Tracer, trace

ASCII = ("", *map(chr, range(1, 128)), *[""] * 128)
"""It covers every byte, since another thread may write to a caller's array during a search."""

WILD = "\0"
"""The tile of a wildcard. No other can have this text, since a null character is a hole."""

_PART = 2**20


class LetterGrid(NamedTuple):
    """A grid as an array of codes, with the text that each code stands for."""

    codes: Array
    """Each cell's index in `tiles`: C-ordered, uint8 or uint32."""
    tiles: Sequence[str]
    """The text of each code. An empty one is a hole, and code 0 always is."""

    def counts(self, clock: Clock) -> Array:
        """How many cells have each code."""
        flat, counts = self.codes.reshape(-1), np.zeros(len(self.tiles), np.int64)
        for start in range(0, flat.size, _PART):  # in parts, since bincount widens its input
            counts += np.bincount(part := flat[start : start + _PART], minlength=len(counts))
            clock.spend(part.size)
        return counts

    def letters(self, clock: Clock) -> set[str]:
        """The characters that the grid holds."""
        present = np.flatnonzero(self.counts(clock)).tolist()
        return set("".join(self.tiles[code] for code in present))

    def trace(self, word: str, diagonal: bool, steps: int, clock: Clock) -> list[Cell] | None:
        """Plain backtracking: the path, an empty list for none, or None if the steps ran out."""
        if self.tiles is ASCII and not word.isascii():
            return []
        return trace(self.codes, word, diagonal, steps, clock, self._spelling(word))

    def paths(self, word: str, diagonal: bool, clock: Clock) -> Iterator[list[Cell]]:
        """Every path, in the order of plain backtracking. The grid must hold at least one."""
        tracer = Tracer(self.codes, word, diagonal, clock, self._spelling(word))
        while path := tracer.next_path():
            yield path

    def _spelling(self, word: str) -> tuple[Array, Array, Array | None] | None:
        if self.tiles is ASCII:
            return None
        ends = np.cumsum([len(tile) for tile in self.tiles], dtype=np.uint32)
        text = np.array([ord(letter) for letter in "".join(self.tiles)], np.uint32)
        return ends, text, _letter_ends(word) if WILD in self.tiles else None


def check_letters(grid: Grid, clock: Clock = UNLIMITED) -> LetterGrid:
    """Check the grid of a search. A uint8 array is not copied."""
    codes = ascii_codes(grid)
    return _numbered(grid, clock) if codes is None else _ascii(codes)


def check_word(word: object) -> str:
    """The word in its composed spelling."""
    if not isinstance(word, str):
        raise GridError(f"the word must be a string, not {quote(word)}")
    if not word:
        raise GridError("the word is empty: expected at least one letter")
    return composed(str.__str__(word))


def _letter_ends(word: str) -> Array:
    """Where the letter that begins at each character ends; 0 in the middle of a letter."""
    sizes = np.fromiter(map(len, letters(word)), np.uint32)
    stops, ends = np.cumsum(sizes), np.zeros(len(word), np.uint32)
    ends[stops - sizes] = stops
    return ends


def _ascii(codes: Codes) -> LetterGrid:
    if codes.max(initial=0) >= 128:
        row, col = argmax_cell(codes >= 128)
        raise not_ascii(codes[row, col], row, col)
    return LetterGrid(codes if codes.size else codes[:0, :0], ASCII)


def _numbered(grid: Grid, clock: Clock) -> LetterGrid:
    numbers, flat, rows = {"": 0}, array("I"), 0
    for cells in checked_rows(grid):
        flat.fromlist([numbers.setdefault(cell, len(numbers)) for cell in cells])
        clock.spend(40 * len(cells) + 100)
        rows += 1
    codes = np.array(flat, np.uint8 if len(numbers) <= 256 else np.uint32)
    return LetterGrid(codes.reshape(rows, len(flat) // max(rows, 1)), list(numbers))
