"""A grid of letters, with the words or the problem that came with it."""

import math
from dataclasses import replace
from typing import NamedTuple

from gridwise.core.errors import GridError, quote
from gridwise.core.notices import collect_notices, notify
from gridwise.formats.cells import Cells, as_lists, qu_tiles, shape_of
from gridwise.formats.grids.reading import Example, Grid, read_with
from gridwise.formats.source import Document
from gridwise.formats.symbols import LETTERS
from gridwise.formats.values import NO_VALUES, Values


class LetterFile(NamedTuple):
    cells: Cells
    word: str | None
    """The word that came with a pasted problem."""
    words: list[str] | None
    """The words that came with a pasted problem or a puzzle."""
    example: Example
    values: Values
    """All those of a literal, for a game that stores more in its own JSON."""

    @property
    def rows(self) -> list[list[str]]:
        return as_lists(self.cells)


def read_letters(document: Document, *, boggle: bool = False) -> LetterFile:
    """With `boggle`, a board may be one string of letters, and a file may have one on each line."""
    with document.naming_messages():
        grid = _boggle_grid(document) if boggle else _grid(document)
        word, words = None, grid.words
        if grid.values is not None:
            from gridwise.formats.lists.reading import literal_words

            word, listed = grid.values.get("word"), grid.values.get("words")
            words = None if listed is None else literal_words(listed)
        if not isinstance(word, str | None):
            raise GridError(f"the word must be a string, not {quote(word)}")
    return LetterFile(grid.cells, word, words, Example.of(grid), grid.values or NO_VALUES)


def _grid(document: Document) -> Grid:
    return read_with(document, LETTERS, lambda grid: grid)


def _boggle_grid(document: Document) -> Grid:
    options = document.options
    with collect_notices():
        whole = _grid(replace(document, options=replace(options, case=None)))
    count, width = shape_of(whole.cells)
    if options.format or not (count == 1 or (width in (16, 25, 36) and count != width)):
        return _grid(document)
    index = options.choose_case(count, "boards")
    (row,) = as_lists(whole.cells[index : index + 1])
    for tiles in (row, qu_tiles("".join(row))):
        if (side := math.isqrt(len(tiles))) > 2 and side**2 == len(tiles):
            return whole._replace(cells=[tiles[at : at + side] for at in range(0, side**2, side)])
    notify(f"read one row of {width} letters: a board as one string has 16, 25 or 36")
    return whole
