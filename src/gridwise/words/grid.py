"""A checked grid of letters, as the kernels read it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Grid, ascii_codes, cell_rows, not_ascii
from gridwise.core.text import composed
from gridwise.words._trace import trace

ASCII = ("", *map(chr, range(1, 128)))


class LetterGrid(NamedTuple):
    codes: np.ndarray[Any, Any]
    """Each cell's index in `tiles`: C-ordered, uint8 or uint32."""
    tiles: Sequence[str]
    """The text of each code. An empty one is a hole, and code 0 always is."""

    def counts(self) -> np.ndarray[Any, Any]:
        """How many cells have each code."""
        flat, most = self.codes.reshape(-1), len(self.tiles)
        # bincount widens its input, so a large grid goes in parts.
        parts = (flat[start : start + 2**20] for start in range(0, flat.size, 2**20))
        return sum((np.bincount(part, minlength=most) for part in parts), np.zeros(most, np.int64))

    def letters(self) -> set[str]:
        """The characters that the grid holds."""
        return set("".join(self.tiles[code] for code in np.flatnonzero(self.counts()).tolist()))

    def trace(self, word: str, diagonal: bool, steps: int, clock: Clock) -> list[Cell] | None:
        """Plain backtracking: the path, an empty list for none, or None if the steps ran out."""
        if self.tiles is ASCII:
            return trace(self.codes, word, diagonal, steps, clock) if word.isascii() else []
        ends = np.cumsum([len(tile) for tile in self.tiles], dtype=np.uint32)
        letters = np.array([ord(letter) for letter in "".join(self.tiles)], np.uint32)
        return trace(self.codes, word, diagonal, steps, clock, (ends, letters))


def check_letters(grid: Grid) -> LetterGrid:
    """A uint8 array is not copied."""
    codes = ascii_codes(grid)
    if codes is None:
        return _number_tiles(cell_rows(grid))
    if codes.max(initial=0) >= len(ASCII):
        row, col = divmod(int((codes >= len(ASCII)).argmax()), codes.shape[1])
        raise not_ascii(codes[row, col], row, col)
    return LetterGrid(codes, ASCII)


def check_word(word: Any) -> str:
    """The word in its composed spelling."""
    if not isinstance(word, str):
        raise GridError(f"the word must be a string, not {quote(word)}")
    if not word:
        raise GridError("the word is empty: expected at least one letter")
    return composed(str(word))


def check_strings(strings: Any, kind: str, separator: str) -> tuple[tuple[str, ...], str]:
    """A list of words or boards, and one text of them all."""
    if isinstance(strings, np.ndarray):
        strings = strings.tolist()
    if isinstance(strings, str | bytes) or not isinstance(strings, Iterable):
        raise GridError(f"the {kind}s must be a list of strings, not {quote(strings)}")
    listed = tuple(strings)
    try:
        return listed, separator.join(listed)
    except TypeError:
        number, odd = next(pair for pair in enumerate(listed) if not isinstance(pair[1], str))
        raise GridError(f"{kind} {number} of the list must be a string, not {quote(odd)}") from None


def _number_tiles(rows: list[list[str]]) -> LetterGrid:
    numbers = {"": 0}
    flat = [numbers.setdefault(cell, len(numbers)) for row in rows for cell in row]
    codes = np.array(flat, np.uint8 if len(numbers) <= 256 else np.uint32)
    return LetterGrid(codes.reshape(len(rows), len(rows[0]) if rows else 0), list(numbers))
