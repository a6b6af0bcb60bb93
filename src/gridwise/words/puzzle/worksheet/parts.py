"""A puzzle's grid, list and message at one width, for a worksheet and a book alike."""

import math
from functools import cached_property

from gridwise.picture.fonts import Fonts
from gridwise.words.puzzle.directions import is_right_to_left
from gridwise.words.puzzle.listing import items
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import cells_of, marks_in
from gridwise.words.puzzle.worksheet import blocks
from gridwise.words.puzzle.worksheet.blocks import Block, gap, stack
from gridwise.words.puzzle.worksheet.grid import Style, extent, grid_block, smallest_side
from gridwise.words.puzzle.worksheet.headings import headings, instructions_of
from gridwise.words.puzzle.worksheet.lists import Clues, Columns

LARGE_PRINT = 16
"""The smallest type that counts as large print, in points."""


class Parts:
    """Lays out each part of one puzzle as a `Block` of this width."""

    def __init__(self, puzzle: Puzzle, fonts: Fonts, style: Style, width: float) -> None:
        self.puzzle, self.fonts, self.style, self.width = puzzle, fonts, style, width
        self.headings = headings(puzzle.language)
        self.right_to_left = is_right_to_left(puzzle.words)

    def side(self, room: float) -> float:
        """The side of a cell if the grid is to fill this height or the width."""
        rows, cols = extent(self.puzzle, self.style)
        return min(self.width / cols, room / rows)

    @cached_property
    def smallest_side(self) -> float:
        """The side of a cell for the style's smallest type."""
        return smallest_side(self.fonts, self.puzzle, self.style.smallest_type)

    def grid(self, side: float, share: float, *, solved: bool) -> Block:
        puzzle, style = self.puzzle, self.style
        return grid_block(self.fonts, puzzle, style, side, share, self.width, solved=solved)

    def columns(self, size: float, *, solved: bool = False, tight: bool = False) -> Columns | Clues:
        listed = items(self.puzzle, self.style.listing, solved=solved)
        if any(item.clue for item in listed):
            return Clues(self.fonts, listed, size, self.width)
        shown = [item.shown for item in listed if item.shown]
        count = f"{self.headings.words}: {len(listed)}"
        return Columns(self.fonts, shown or [count], size, self.width, tight=tight)

    def whole_list(self, size: float, *, solved: bool = False, tight: bool = False) -> Block:
        return self.turned(self.columns(size, solved=solved, tight=tight).take(math.inf))

    def turned(self, block: Block) -> Block:
        return block.mirrored(self.width) if self.right_to_left else block

    def text(
        self,
        text: str,
        size: float,
        *,
        most_lines: int = 2,
        bold: bool = False,
        tight: bool = False,
    ) -> Block:
        """Centred, and in smaller type if it needs too many lines."""
        fonts, smallest = self.fonts.weight(bold), max(self.style.smallest_type, 8)
        while size > smallest and len(blocks.wrap(fonts, text, self.width / size)) > most_lines:
            size = max(0.85 * size, smallest)
        return blocks.paragraph(self.fonts, text, size, self.width, bold=bold, tight=tight)

    def instructions(self, size: float) -> Block:
        text = instructions_of(self.puzzle)
        return stack([self.text(text, size, most_lines=8), gap(0.7 * size)]) if text else gap(0)

    def arrows(self, size: float, y: float, *, centred: bool = False) -> Block:
        """The directions, at the end of a line. They point the same way on a mirrored page."""
        spare = self.width - (1.5 * len(self.puzzle.directions) - 0.5) * size
        left = spare / 2 if centred else 0 if self.right_to_left else spare
        return Block(0, list(blocks.arrows(self.puzzle.directions, size, left, y)))

    def message(self, size: float, *, solved: bool = False) -> Block:
        message = self.puzzle.message
        if not message:
            return gap(0)
        hint = self.text(f"{self.headings.message}:", size)
        if solved:
            return stack([gap(size + 4), hint, self.text(message, size + 2)])
        marks = marks_in(self.puzzle.grid)
        counts = [len(cells_of(word, marks)) for word in message.split()]
        blanks = blocks.blanks(counts, min(size, max(1200 / len(message), 8)), self.width)
        return stack([gap(size + 4), hint, self.turned(blanks)])
