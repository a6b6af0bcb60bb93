"""The list under a grid, as words or as clues. Either can go on over several pages."""

from collections.abc import Sequence
from itertools import accumulate

from gridwise.core.cells import Cell
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Line, Text
from gridwise.words.puzzle.listing import Item
from gridwise.words.puzzle.worksheet.blocks import (
    BLACK,
    GREY,
    THINNEST,
    Block,
    line_height,
    stack,
    wrap,
)
from gridwise.words.puzzle.worksheet.grid import PALE

# In ems.
GUTTER = 1.5
"""Between columns."""
TIGHT_GUTTER = 0.8
INDENT = 0.8
"""The indent of the later lines of a wrapped entry."""
HANDWRITING = 0.8
"""The width of a letter that a pupil writes."""
HEADROOM = 0.45
"""Above each clue, so that there is room to write."""


def _indent(line: int) -> float:
    return INDENT if line else 0


class Columns:
    """The words in equal columns, read downwards. A long phrase is wrapped to keep them narrow."""

    def __init__(
        self, fonts: Fonts, words: Sequence[str], size: float, width: float, *, tight: bool = False
    ) -> None:
        self.size, self.width = size, width
        ems = width / size
        # A few words look more like a list in short columns than in one row.
        most = max(len(words) // 3, 3)
        count = max(min(int((ems + GUTTER) / (_needed(fonts, words, ems) + GUTTER)), most), 1)
        # A wrapped phrase looks like two entries, so it must save more than one row.
        whole = int((ems + GUTTER) / (max(fonts.set(word).width for word in words) + 0.02 + GUTTER))
        if not tight and 0 < whole < count and len(words) <= whole * (len(words) // count + 2):
            count = whole
        room = (ems + GUTTER) / count - GUTTER - 0.01
        self.entries = [
            [word] if fonts.set(word).width <= room else wrap(fonts, word, room - INDENT)
            for word in words
        ]
        self.span = max(
            fonts.set(line).width + _indent(more)
            for entry in self.entries
            for more, line in enumerate(entry)
        )
        lines = [line for entry in self.entries for line in entry]
        self.line, self.middle = line_height(fonts, lines, tight=tight)
        self.columns = max(min(int((ems + GUTTER) / (self.span + GUTTER)), most), 1)
        self.spans: list[float] = []
        if tight and len(lines) == len(words):
            # One more column may fit, if each is only as wide as its own words.
            rows = -(-len(words) // (self.columns + 1))
            widths = [fonts.set(word).width for word in words]
            spans = [max(widths[start : start + rows]) for start in range(0, len(words), rows)]
            if sum(spans) + TIGHT_GUTTER * (len(spans) - 1) <= ems:
                self.columns, self.spans = len(spans), spans

    def take(self, room: float) -> Block:
        """As many of the remaining words as fit in this height, in columns of even length."""
        total = sum(map(len, self.entries))
        most = int(min(room / (self.line * self.size), total))
        for rows in range(min(-(-total // self.columns), most), most + 1):
            places = self._places(rows)
            if len(places) == len(self.entries):
                break
        used = len(self.spans) or 1 + max((column for column, _ in places), default=0)
        spans = self.spans or [self.span] * used
        spare = self.width / self.size - sum(spans)
        gutter = min(spare / max(used - 1, 1), max(spare / used, GUTTER), 3 * GUTTER)
        first = (spare - gutter * (used - 1)) / 2
        lefts = list(accumulate((span + gutter for span in spans), initial=first))
        shapes = [
            Text(
                (lefts[column] + _indent(more)) * self.size,
                ((row + more) * self.line + self.middle) * self.size,
                text,
                self.size,
                BLACK,
                "start",
            )
            for (column, row), entry in zip(places, self.entries, strict=False)
            for more, text in enumerate(entry)
        ]
        self.entries = self.entries[len(places) :]
        return Block(rows * self.line * self.size, shapes)

    def _places(self, rows: int) -> list[Cell]:
        """The column and row of each entry that fits."""
        places, column, row = [], 0, 0
        for entry in self.entries:
            if row + len(entry) > rows:
                column, row = column + 1, 0
            if column == self.columns or len(entry) > rows:
                break
            places.append((column, row))
            row += len(entry)
        return places


def _needed(fonts: Fonts, words: Sequence[str], ems: float) -> float:
    """The width of a column: enough for any one word, and for all but the outsize phrases."""
    widths = sorted(fonts.set(word).width for word in words)
    outsize = 1.5 * widths[(len(widths) - 1) * 9 // 10 if len(widths) > 10 else -1]
    usual = min(max(width for width in widths if width <= outsize), ems / 2 - GUTTER)
    parts = (
        fonts.set(part).width + (0 if part == word else INDENT)
        for word in words
        for part in word.split(" ")
    )
    return max(usual, *parts) + 0.01


class Clues:
    """Numbered clues, each with a blank for its word, in the columns that take the least height."""

    def __init__(self, fonts: Fonts, items: Sequence[Item], size: float, width: float) -> None:
        self.fonts, self.size, self.width = fonts, size, width
        texts = [text for item in items for text in (item.clue, item.shown)]
        self.line, self.middle = line_height(fonts, texts)
        self.indent = max(fonts.set(f"{number + 1}.").width for number in range(len(items))) + 0.5
        longest = max(fonts.set(item.clue).width for item in items) + 0.8
        written = HANDWRITING * max(len(item.word) for item in items) + 1
        blank = max(
            min(max(written, 6), 12), *(fonts.set(item.shown).width + 0.5 for item in items)
        )
        ems, layouts = width / size, []
        for count in range(1, min(3, 1 + len(items) // 8) + 1):
            room = (ems + GUTTER) / count - GUTTER - self.indent
            if count > 1 and room - blank < min(longest, 12):
                break
            narrowed = min(blank, 0.6 * room)
            clue = min(longest, room - narrowed)
            entries = [self._entry(*numbered, clue, narrowed) for numbered in enumerate(items, 1)]
            height = sum(entry.height for entry in entries) / count
            layouts.append((height, count, (self.indent + clue + narrowed) * size, entries))
        _, self.columns, self.span, self.entries = min(layouts)

    def _entry(self, number: int, item: Item, clue_width: float, blank: float) -> Block:
        """The blank stands beside the last line of the clue."""
        size, start = self.size, self.indent + clue_width

        def text(x: float, row: int, content: str) -> Text:
            y = HEADROOM + row * self.line + self.middle
            return Text(x * size, y * size, content, size, BLACK, "start")

        clue = wrap(self.fonts, item.clue, clue_width - 0.79) or [""]
        shown = wrap(self.fonts, item.shown, blank - 0.25)
        last = len(clue) - 1
        label = text(self.indent - 0.5, 0, f"{number}.")._replace(anchor="end", colour=GREY)
        shapes: list[Line | Text] = [label]
        shapes += [text(self.indent, row, line) for row, line in enumerate(clue) if line]
        shapes += [text(start + 0.2, row, line) for row, line in enumerate(shown, last)]
        rows = last + max(len(shown), 1)
        if item.shown in ("", item.word):  # first letters bring blanks of their own
            y = text(0, rows - 1, "").baseline + 0.25 * size
            shapes.append(Line([(start * size, y), ((start + blank) * size, y)], THINNEST, GREY))
        end = self.indent + self.fonts.set(clue[-1]).width + 0.5
        if start - end > 6:  # a faint line leads the eye across
            y = text(0, last, "").baseline + 0.25 * size
            shapes.append(Line([(end * size, y), ((start - 0.4) * size, y)], THINNEST, PALE))
        return Block((HEADROOM + rows * self.line) * size, shapes)

    def take(self, room: float) -> Block:
        """As many of the remaining clues as fit in this height, in columns of even length."""
        heights = [entry.height for entry in self.entries]
        even = sum(heights) / self.columns
        while (ends := self._ends(heights, min(even, room)))[-1] < len(heights) and even < room:
            even += self.size / 2
        columns = [stack(self.entries[a:b]) for a, b in zip([0, *ends], ends, strict=False)]
        gaps = max(self.columns - 1, 1)
        pitch = min((self.width - self.span) / gaps, self.span + 3 * GUTTER * self.size)
        left = (self.width - self.span - pitch * (self.columns - 1)) / 2
        shapes = [
            shape
            for number, column in enumerate(columns)
            for shape in column.at(left + number * pitch, 0)
        ]
        self.entries = self.entries[ends[-1] :]
        return Block(max(column.height for column in columns), shapes)

    def _ends(self, heights: Sequence[float], room: float) -> list[int]:
        """For each column, how many entries it and those before it hold."""
        ends, count = [], 0
        for _ in range(self.columns):
            left = room + 0.01
            while count < len(heights) and heights[count] <= left:
                left, count = left - heights[count], count + 1
            ends.append(count)
        return ends
