"""Lays a puzzle out on pages, once for PDF, PNG and SVG alike."""

import math
from typing import NamedTuple

from gridwise.core.errors import GridError, quote
from gridwise.draw.fonts import Fonts
from gridwise.draw.shapes import Drawing, Text
from gridwise.draw.worksheet import blocks
from gridwise.draw.worksheet.blocks import GREY, Block, Columns, gap, stack
from gridwise.draw.worksheet.grid import grid_block
from gridwise.draw.worksheet.headings import headings
from gridwise.words import Puzzle
from gridwise.words.puzzle.directions import is_right_to_left
from gridwise.words.puzzle.spelling import cells_of, marks_in

PAPERS = {"a4": (595, 842), "letter": (612, 792)}
MARGIN = 40
FOOTER = 14
GAP = 16
LARGE_PRINT = 16
SMALLEST_CELL = 6.5
SMALLEST_CELL_IN_A_PICTURE = 12


class Type(NamedTuple):
    """Sizes, in points."""

    title: float
    words: tuple[float, ...]
    """The list takes the first that leaves the grid enough room."""
    cell: float
    """The largest side of a cell."""
    cell_enough: float
    """Rather than make cells smaller than this, the list goes to a page of its own."""
    letter: float
    """As a share of a cell's side."""


USUAL = Type(24, (13, 12, 11, 10, 9, 8), 44, 9, 0.6)
LARGE = Type(30, (20, 18), 64, 25, 0.72)


class Sheet:
    """One puzzle's pages. Without `paged`, there is one page, which grows to hold everything."""

    def __init__(
        self, puzzle: Puzzle, fonts: Fonts, paper: str, sizes: Type, number: str, *, paged: bool
    ) -> None:
        self.puzzle, self.fonts, self.sizes, self.number = puzzle, fonts, sizes, number
        self.paged = paged
        self.headings = headings(puzzle.language)
        self.right_to_left = is_right_to_left(puzzle.words)
        self.rows, self.cols = len(puzzle.grid), len(puzzle.grid[0])
        self.least = 0 if paged else max(SMALLEST_CELL_IN_A_PICTURE, sizes.cell_enough)
        width, self.height = PAPERS[paper]
        self.width = max(width - 2 * MARGIN, math.ceil(self.cols * self.least))
        self.notices: list[str] = []
        self.room = self.height - 2 * MARGIN - FOOTER

    def pages(self, *, solved: bool) -> list[Drawing]:
        head, message = self._head(solved), self._message(solved)
        room = self.room - head.height - message.height
        alone = self._side(room)
        if alone < SMALLEST_CELL:
            raise GridError(
                f"a {self.rows}x{self.cols} grid would be too small to read on one page: "
                "make it smaller, or write it as .svg, .png or .html"
            )
        for size in self.sizes.words:
            words = self._columns(size).take(math.inf)
            side = self._side(room - words.height - GAP)
            if side >= min(alone, 1.8 * size):
                break
        if not self.paged or side >= min(alone, self.sizes.cell_enough):
            grid = self._grid(side, solved)
            return [self._page([head, grid, gap(GAP), self._turned(words), message])]
        pages = [self._page([head, self._grid(alone, solved), message])]
        columns = self._columns(self.sizes.words[0])
        while columns.entries and not solved:
            title = self._title()
            words = columns.take(self.room - title.height - GAP)
            if not words.shapes:
                raise GridError(f"the word {quote(columns.entries[0][0])} is too tall for a page")
            pages.append(self._page([title, gap(GAP), self._turned(words)]))
        return pages

    def _side(self, room: float) -> float:
        return max(min(self.sizes.cell, self.width / self.cols, room / self.rows), self.least)

    def _columns(self, size: float) -> Columns:
        return Columns(self.fonts, self.puzzle.words, size, self.width)

    def _grid(self, side: float, solved: bool) -> Block:
        # Small cells give more of their room to the letter.
        share = max(self.sizes.letter, min(0.72, 10 / side))
        if self.sizes is LARGE and share * side < LARGE_PRINT:
            self.notices.append(
                f"a {self.rows}x{self.cols} grid leaves room only for letters of "
                f"{share * side:.0f} points; large print needs a smaller grid"
            )
        return grid_block(self.fonts, self.puzzle, side, share, self.width, solved=solved)

    def _turned(self, block: Block) -> Block:
        return block.mirrored(self.width) if self.right_to_left else block

    def _title(self) -> Block:
        title = self.puzzle.title or self.headings.title
        return blocks.paragraph(self.fonts, title, self.sizes.title, self.width)

    def _head(self, solved: bool) -> Block:
        """The title; under it the name line or "Answers", and the directions as arrows."""
        size = self.sizes.words[0]
        label = self.headings.answers if solved else self.headings.name
        line = blocks.name_line(self.fonts, label, size, self.width)
        line = self._turned(line._replace(shapes=line.shapes[:1]) if solved else line)
        small = min(0.85 * size, 14)
        span = (1.5 * len(self.puzzle.directions) - 0.5) * small
        left = 0 if self.right_to_left else self.width - span
        arrows = blocks.arrows(self.puzzle.directions, small, left, 1.4 * size)
        return stack([self._title(), line._replace(shapes=[*line.shapes, *arrows]), gap(GAP / 2)])

    def _message(self, solved: bool) -> Block:
        if not self.puzzle.message:
            return gap(0)
        size = self.sizes.words[1]
        hint = blocks.paragraph(self.fonts, f"{self.headings.message}:", size, self.width)
        if solved:
            body = blocks.paragraph(self.fonts, self.puzzle.message, size + 2, self.width)
        else:
            size = min(size, max(1200 / len(self.puzzle.message), 8))
            marks = marks_in(self.puzzle.grid)
            counts = [len(cells_of(word, marks)) for word in self.puzzle.message.split()]
            body = self._turned(blocks.blanks(counts, size, self.width))
        return stack([gap(GAP), hint, body])

    def _page(self, parts: list[Block]) -> Drawing:
        body = stack(parts)
        height = max(self.height, math.ceil(body.height + 2 * MARGIN + FOOTER - 0.01))
        shapes = body.at(MARGIN, MARGIN)
        if self.number:
            shapes.append(Text(MARGIN + self.width / 2, height - MARGIN - 4, self.number, 9, GREY))
        return Drawing(self.width + 2 * MARGIN, height, shapes)
