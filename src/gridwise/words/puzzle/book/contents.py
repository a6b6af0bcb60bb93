"""A book's table of contents."""

import math
from collections.abc import Sequence
from itertools import product

from gridwise.picture.shapes import Line, Text
from gridwise.words.puzzle.book.pages import Area
from gridwise.words.puzzle.worksheet.blocks import (
    BLACK,
    DARK_GREY,
    THINNEST,
    Block,
    gap,
    line_height,
    shortened,
    stack,
    wrap,
)
from gridwise.words.puzzle.worksheet.grid import RULE
from gridwise.words.puzzle.worksheet.parts import Parts

# In ems.
GUTTER = 1.8
WIDEST = 30
NARROWEST = 10

MOST_LINES = 3


class TableOfContents:
    """Each entry's number, title and page, in the roomiest layout that takes the fewest pages."""

    def __init__(self, area: Area, parts: Parts, entries: Sequence[tuple[str, str]]) -> None:
        """Each entry is a number and a title."""
        self.area, self.parts, self.entries = area, parts, entries
        title = parts.text(parts.headings.contents, area.size(22), bold=True)
        self.head = stack([title, gap(8 * area.scale)])
        self.indent = max(area.fonts.set(number).width for number, _ in entries) + 0.5
        self.page_width = area.fonts.set("0" * len(str(len(entries) + 9))).width + 0.4
        self.line, self.middle = line_height(area.fonts, [t for _, t in entries], tight=True)
        sizes = dict.fromkeys(map(area.size, (12, 11, 10, 9, 8)))
        layouts = [
            (size, columns, space)
            for size, space, columns in product(sizes, (0.5, 0.25, 0), (1, 2, 3))
            if columns == 1 or self._width(size, columns) >= NARROWEST
            if space or size == min(sizes)
        ]
        # Rather than wrap many titles, take smaller type.
        layouts.sort(key=lambda layout: self._is_cramped(*layout[:2]))
        if min(map(self._count, layouts)) > 1:  # Small type is worth it only to need one page.
            layouts = [layout for layout in layouts if layout[0] >= area.size(10)]
        self.size, self.columns, self.space = min(layouts, key=self._count)
        self.count = self._count((self.size, self.columns, self.space))

    def pages(self, numbers: Sequence[int]) -> list[Block]:
        """The pages, given the number of the page that each entry is on."""
        size, width = self.size, self._width(self.size, self.columns)
        heights = self._heights(size, self.columns, self.space)
        slots = self.count * self.columns
        room = min(sum(heights) / slots, self._room())
        while (places := _places(heights, room))[-1][0] >= slots:
            room = min(room + size / 2, self._room())
        pages: list[list[Line | Text]] = [[] for _ in range(self.count)]
        spare = self.area.width - width * size
        for (label, title), number, (slot, y) in zip(self.entries, numbers, places, strict=True):
            page, column = divmod(slot, self.columns)
            x = spare * (column / (self.columns - 1) if self.columns > 1 else 0.5)
            pages[page] += self._entry(label, title, number, width).at(x, y)
        return [stack([self.head, self.parts.turned(Block(room, page))]) for page in pages]

    def _room(self) -> float:
        return self.area.height - self.head.height

    def _width(self, size: float, columns: int) -> float:
        return min((self.area.width / size + GUTTER) / columns - GUTTER, WIDEST)

    def _lines(self, title: str, width: float) -> list[str]:
        fonts, room = self.area.fonts, width - self.indent - self.page_width
        lines = wrap(fonts, title, room)
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [shortened(fonts, " ".join(lines[MOST_LINES - 1 :]), room)]
        return lines

    def _is_cramped(self, size: float, columns: int) -> bool:
        room = self._width(size, columns) - self.indent - self.page_width
        wrapped = sum(self.area.fonts.set(title).width > room for _, title in self.entries)
        return wrapped > len(self.entries) / 10

    def _heights(self, size: float, columns: int, space: float) -> list[float]:
        width = self._width(size, columns)
        counts = (len(self._lines(title, width)) for _, title in self.entries)
        return [(count * self.line + space) * size for count in counts]

    def _count(self, layout: tuple[float, int, float]) -> int:
        last_column, _ = _places(self._heights(*layout), self._room())[-1]
        return math.ceil((last_column + 1) / layout[1])

    def _entry(self, label: str, title: str, page: int, width: float) -> Block:
        fonts, size, lines = self.area.fonts, self.size, self._lines(title, width)
        ys = [(row * self.line + self.middle) * size for row in range(len(lines))]
        shapes: list[Line | Text] = [
            Text((self.indent - 0.5) * size, ys[0], label, size, DARK_GREY, "end"),
            *(
                Text(self.indent * size, y, line, size, BLACK, "start", bold=not label)
                for y, line in zip(ys, lines, strict=True)
            ),
            Text(width * size, ys[-1], str(page), size, BLACK, "end"),
        ]
        start = self.indent + fonts.weight(not label).set(lines[-1]).width + 0.4
        if start < (end := width - self.page_width):
            y = ys[-1] + 0.35 * size
            shapes.append(Line([(start * size, y), (end * size, y)], THINNEST, RULE))
        return Block(len(lines) * self.line * size, shapes)


def _places(heights: Sequence[float], room: float) -> list[tuple[int, float]]:
    """Each entry's column and top, in columns of this height."""
    places, column, y = [], 0, 0.0
    for height in heights:
        if y and y + height > room + 0.01:
            column, y = column + 1, 0
        places.append((column, y))
        y += height
    return places
