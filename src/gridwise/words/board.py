"""A checked grid of letters, as the kernels read it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Grid, ascii_codes, cell_rows
from gridwise.core.text import composed

ASCII = ("", *map(chr, range(1, 128)))


class Board(NamedTuple):
    codes: np.ndarray[Any, Any]
    """Each cell's index in `tiles`: C-ordered, uint8 or uint32."""
    tiles: Sequence[str]
    """The text of each code. An empty one is a hole, and code 0 always is."""


def check_board(grid: Grid | Board) -> Board:
    """A uint8 array is not copied."""
    if isinstance(grid, Board):
        return grid
    codes = ascii_codes(grid)
    if codes is None:
        return _number_tiles(cell_rows(grid))
    if codes.max(initial=0) >= len(ASCII):
        row, col = divmod(int((codes >= len(ASCII)).argmax()), codes.shape[1])
        raise GridError(
            f"the code {codes[row, col]} at row {row}, column {col} is not ASCII: "
            "pass an array of strings for other letters"
        )
    return Board(codes, ASCII)


def check_word(word: Any) -> str:
    """The word in its composed spelling."""
    if not isinstance(word, str):
        raise GridError(f"the word must be a string, not {quote(word)}")
    if not word:
        raise GridError("the word is empty: expected at least one letter")
    return composed(str(word))


def _number_tiles(rows: list[list[str]]) -> Board:
    numbers = {"": 0}
    flat = [numbers.setdefault(cell, len(numbers)) for row in rows for cell in row]
    codes = np.array(flat, np.uint8 if len(numbers) <= 256 else np.uint32)
    return Board(codes.reshape(len(rows), len(rows[0]) if rows else 0), list(numbers))
