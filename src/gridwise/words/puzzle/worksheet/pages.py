"""Lays a puzzle out on pages, once for PDF, PNG and SVG alike."""

import math
from typing import NamedTuple

from gridwise.core.errors import GridError
from gridwise.core.notices import notify
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Drawing, Text
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet import blocks
from gridwise.words.puzzle.worksheet.blocks import BLACK, GREY, Block, gap, stack
from gridwise.words.puzzle.worksheet.grid import Style, extent
from gridwise.words.puzzle.worksheet.parts import LARGE_PRINT, Parts

PAPERS = {"a4": (595, 842), "letter": (612, 792)}
MARGIN = 40
FOOTER = 14
GAP = 16
LARGER_WORDS = (30, 26, 22, 18, 15)
"""The sizes of a short list, whose grid has large cells."""
SMALLEST_CELL = 6.4
SMALLEST_CELL_IN_A_PICTURE = 12


class TypeSizes(NamedTuple):
    """The sizes of a worksheet's type and cells, in points."""

    title: float
    words: tuple[float, ...]
    """The list takes the first that leaves the grid enough room."""
    cell: float
    """The largest side of a cell."""
    cell_enough: float
    """Rather than make cells smaller than this, the list goes to a page of its own."""
    letter: float
    """As a share of a cell's side."""


USUAL = TypeSizes(26, (13, 12, 11, 10, 9, 8), 100, 9, 0.62)
LARGE = TypeSizes(30, (20, 18), 100, 21.8, 0.74)
PLAIN = Style()


def grid_alone(puzzle: Puzzle, fonts: Fonts, style: Style, side: float, *, solved: bool) -> Drawing:
    """Just the grid, in black and grey, for a page that is laid out elsewhere."""
    style, margin = style._replace(for_press=True), 3
    width = side * extent(puzzle, style)[1]
    grid = Parts(puzzle, fonts, style, width).grid(side, 0.66, solved=solved)
    return Drawing(
        math.ceil(width) + 2 * margin, math.ceil(grid.height) + 2 * margin, grid.at(margin, margin)
    )


class Sheet:
    """One puzzle's pages. Without `paged`, there is one page, which grows to hold everything."""

    def __init__(
        self,
        puzzle: Puzzle,
        fonts: Fonts,
        paper: str,
        sizes: TypeSizes,
        number: str,
        *,
        paged: bool,
        style: Style = PLAIN,
    ) -> None:
        self.puzzle, self.sizes, self.number, self.paged = puzzle, sizes, number, paged
        self.size = f"{len(puzzle.grid)}x{len(puzzle.grid[0])}"
        self.least = 0 if paged else max(SMALLEST_CELL_IN_A_PICTURE, sizes.cell_enough)
        width, self.height = PAPERS[paper]
        self.width = max(width - 2 * MARGIN, math.ceil(extent(puzzle, style)[1] * self.least))
        self.parts = Parts(puzzle, fonts, style, self.width)
        self.room = self.height - 2 * MARGIN - FOOTER

    def pages(self, *, solved: bool) -> list[Drawing]:
        head, message = self._head(solved), self.parts.message(self.sizes.words[1], solved=solved)
        room = self.room - head.height - message.height
        alone = self._side(room)
        if alone < SMALLEST_CELL:
            raise GridError(
                f"a {self.size} grid would be too small to read on one page: "
                "make it smaller, or write it as .svg, .png or .html"
            )
        usual = self.sizes.words[0]
        for size in (
            *(size for size in LARGER_WORDS if usual < size < alone / 2),
            *self.sizes.words,
        ):
            words = self.parts.whole_list(size, solved=solved)
            side = self._side(room - words.height - GAP)
            if side >= (0.9 * alone if size > usual else min(alone, 1.8 * size)):
                break
        if not self.paged or side >= min(alone, self.sizes.cell_enough):
            grid = self._grid(side, solved)
            spare = max(room - grid.height - GAP - words.height, 0) / 4
            return [self._page([head, gap(spare), grid, gap(GAP + spare), words, message])]
        pages = [self._page([head, self._grid(alone, solved), message])]
        if not solved:
            notify(
                f"the list does not fit under a {self.size} grid, so it starts on a page of its "
                "own: for one page, use fewer words or a smaller grid"
            )
        return pages + self._list_pages(solved) if self.puzzle.clues or not solved else pages

    def _list_pages(self, solved: bool) -> list[Drawing]:
        columns, pages = self.parts.columns(self.sizes.words[0], solved=solved), []
        while columns.entries:
            title = self._title()
            words = columns.take(self.room - title.height - GAP)
            if not words.shapes:
                raise GridError("an entry of the list is too tall for a page")
            pages.append(self._page([title, gap(GAP), self.parts.turned(words)]))
        return pages

    def _side(self, room: float) -> float:
        return max(min(self.sizes.cell, self.parts.side(room)), self.least)

    def _grid(self, side: float, solved: bool) -> Block:
        # Small cells give more of their room to the letter.
        share = max(self.sizes.letter, min(0.72, 10 / side))
        if self.sizes is LARGE and share * side < LARGE_PRINT and not solved:
            notify(
                f"a {self.size} grid leaves room only for letters of "
                f"{math.floor(share * side)} points; large print needs a smaller grid"
            )
        return self.parts.grid(side, share, solved=solved)

    def _title(self) -> Block:
        title = self.puzzle.title or self.parts.headings.title
        return self.parts.text(title, self.sizes.title, bold=True)

    def _head(self, solved: bool) -> Block:
        """The lines for name and date, or "Answers"; the title, the directions and instructions."""
        parts, size, width = self.parts, self.sizes.words[0], self.width
        names = parts.headings
        if solved:
            line = Block(2 * size, [Text(0, size, names.answers, size, BLACK, "start", bold=True)])
        else:
            name = blocks.write_in(parts.fonts, names.name, size, 0, 0.56 * width)
            line = name.overlaid(blocks.write_in(parts.fonts, names.date, size, 0.6 * width, width))
        arrows = gap(1.5 * GAP).overlaid(parts.arrows(min(0.85 * size, 13), 8, centred=True))
        instructions = gap(0) if solved else parts.instructions(self.sizes.words[1])
        return stack([parts.turned(line), gap(GAP / 4), self._title(), arrows, instructions])

    def _page(self, parts: list[Block]) -> Drawing:
        body = stack(parts)
        height = max(self.height, math.ceil(body.height + 2 * MARGIN + FOOTER - 0.01))
        shapes = body.at(MARGIN, MARGIN)
        if self.number:
            shapes.append(Text(MARGIN + self.width / 2, height - MARGIN - 4, self.number, 9, GREY))
        return Drawing(self.width + 2 * MARGIN, height, shapes)
