"""The pages of a book that hold no puzzle: the title, the rules and the contents."""

import math
from collections.abc import Sequence

from gridwise.picture.shapes import Line, Text
from gridwise.words.puzzle.book.pages import DARK_GREY, Area
from gridwise.words.puzzle.directions import STEPS
from gridwise.words.puzzle.make import build_puzzle
from gridwise.words.puzzle.options import BookOptions, PuzzleOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet import blocks
from gridwise.words.puzzle.worksheet.blocks import BLACK, Block, gap, shortened, stack
from gridwise.words.puzzle.worksheet.grid import RULE, Style
from gridwise.words.puzzle.worksheet.parts import Parts

ROW = 1.65
"""A line of the contents, in ems."""


def _spread(area: Area, parts: Sequence[Block], shares: Sequence[float]) -> Block:
    """The parts, each under its share of the height that they leave."""
    spare = area.height - sum(part.height for part in parts)
    pairs = zip(parts, shares, strict=True)
    return stack([block for part, share in pairs for block in (gap(share * spare), part)])


def _rule(area: Area) -> Block:
    middle, y = area.width / 2, 14 * area.scale
    return Block(2 * y, [Line([(middle - 2 * y, y), (middle + 2 * y, y)], 1.5, BLACK)])


def title_page(area: Area, parts: Parts, options: BookOptions) -> Block:
    title = parts.text(options.title, 36 * area.scale, most_lines=3, bold=True)
    subtitle = parts.text(options.subtitle, area.size(15), most_lines=3)
    author = parts.text(options.author, area.size(16))
    return _spread(area, [stack([title, _rule(area), subtitle]), author], [0.35, 0.5])


def rules_page(area: Area, parts: Parts, puzzles: Sequence[Puzzle], options: BookOptions) -> Block:
    """How to play, with a small solved puzzle of the book's own headings; and the copyright."""
    names = parts.headings
    used = [name for name in STEPS if any(name in puzzle.directions for puzzle in puzzles)]
    words = [heading.split()[0] for heading in (names.words, names.name, names.hint)]
    winding = all(puzzle.winding for puzzle in puzzles)
    how_made = PuzzleOptions(
        seed=1,
        directions=None if winding else used,
        winding=winding,
        language=parts.puzzle.language,
        filler="alphabet",
    )
    example = build_puzzle(words, how_made)
    small = Parts(example, area.fonts, Style(for_press=True), area.width)
    side = min(20 * area.scale, small.side(area.height / 3))
    size = 13 * area.scale
    left = (area.width - (1.5 * len(used) - 0.5) * size) / 2
    arrows = Block(3.5 * size, list(blocks.arrows(used, size, left, 1.5 * size)))
    rules = parts.text(names.winding if winding else names.rules, area.size(12), most_lines=6)
    notice = parts.text(options.copyright, 9 * area.scale, most_lines=8)
    found = parts.text("  ·  ".join(example.words), area.size(11))
    how = stack([rules, arrows, small.grid(side, 0.66, solved=True), gap(size), found])
    return _spread(area, [how, notice], [0.4, 0.6])


def divider(area: Area, parts: Parts, title: str) -> Block:
    heading = parts.text(title, 30 * area.scale, bold=True)
    return _spread(area, [stack([heading, _rule(area)])], [0.38])


class TableOfContents:
    """Each puzzle's number, title and page: in one column if that takes one page, or else two."""

    def __init__(self, area: Area, parts: Parts, count: int) -> None:
        self.area, self.parts, self.size = area, parts, area.size(10)
        title = parts.text(parts.headings.contents, 21 * area.scale, bold=True)
        self.head = stack([title, gap(12 * area.scale)])
        rows = int((area.height - self.head.height) / (ROW * self.size))
        self.columns = 2 if count > rows and area.width > 30 * self.size else 1
        self.count = math.ceil(count / (rows * self.columns))
        self.rows = math.ceil(count / (self.count * self.columns))

    def pages(self, entries: Sequence[tuple[str, str, int]]) -> list[Block]:
        """Each entry is a number, a title and a page."""
        width = min(
            (self.area.width + 2 * self.size) / self.columns - 2 * self.size, 30 * self.size
        )
        indent = max(self.area.fonts.set(number).width for number, _, _ in entries) + 0.6
        pages: list[list[Line | Text]] = [[] for _ in range(self.count)]
        for index, entry in enumerate(entries):
            page, place = divmod(index, self.rows * self.columns)
            column, row = divmod(place, self.rows)
            x = (self.area.width - width) * (column if self.columns > 1 else 0.5)
            pages[page] += self._entry(*entry, indent, width).at(x, row * ROW * self.size)
        height = self.rows * ROW * self.size
        return [stack([self.head, self.parts.turned(Block(height, page))]) for page in pages]

    def _entry(self, number: str, title: str, page: int, indent: float, width: float) -> Block:
        fonts, size = self.area.fonts, self.size
        end = width / size - fonts.set(str(page)).width - 0.4
        title = shortened(fonts, title, end - indent)
        y, start = ROW * size / 2, indent + fonts.set(title).width + 0.4
        shapes: list[Line | Text] = [
            Text((indent - 0.6) * size, y, number, size, DARK_GREY, "end"),
            Text(indent * size, y, title, size, BLACK, "start"),
            Text(width, y, str(page), size, BLACK, "end"),
        ]
        if start < end:
            shapes.append(Line([(x * size, y + 0.35 * size) for x in (start, end)], 0.5, RULE))
        return Block(ROW * size, shapes)
