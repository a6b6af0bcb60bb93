"""The parts of a worksheet. Each is laid out with its top left corner at (0, 0), in points."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.core.text import letters
from gridwise.draw.fonts import Fonts
from gridwise.draw.shapes import HALF_CAPITAL, MIRRORED, Line, Point, Text
from gridwise.words.puzzle.directions import STEPS

BLACK = "#000000"
GREY = "#767676"
GUTTER = 1.5
"""Between columns of words, in ems."""
INDENT = 0.8
"""Of the later lines of a wrapped entry, in ems."""


class Block(NamedTuple):
    height: float
    shapes: Sequence[Line | Text]

    def at(self, x: float, y: float) -> list[Line | Text]:
        return [
            shape._replace(x=shape.x + x, y=shape.y + y)
            if isinstance(shape, Text)
            else shape._replace(points=[(left + x, top + y) for left, top in shape.points])
            for shape in self.shapes
        ]

    def mirrored(self, width: float) -> "Block":
        """As a page that is read from the right has it."""
        shapes = [
            shape._replace(x=width - shape.x, anchor=MIRRORED[shape.anchor])
            if isinstance(shape, Text)
            else shape._replace(points=[(width - x, y) for x, y in shape.points])
            for shape in self.shapes
        ]
        return Block(self.height, shapes)


def gap(height: float) -> Block:
    return Block(height, [])


def stack(blocks: Sequence[Block]) -> Block:
    shapes: list[Line | Text] = []
    y = 0.0
    for block in blocks:
        shapes += block.at(0, y)
        y += block.height
    return Block(y, shapes)


def line_height(fonts: Fonts, texts: Sequence[str]) -> tuple[float, float]:
    """In ems: a line with room for the ink of any of the texts, and where in it `Text.y` lies."""
    settings = [fonts.set(text) for text in texts]
    above = max([0.85, *(setting.above for setting in settings)]) + 0.12
    below = max([0.25, *(setting.below for setting in settings)]) + 0.12
    return above + below, above - HALF_CAPITAL


def wrap(fonts: Fonts, text: str, ems: float) -> list[str]:
    """Lines of at most this width, broken at spaces, or within a word that is itself too wide."""
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}".lstrip(" ")
        if fonts.set(joined).width <= ems:
            lines[-1] = joined
            continue
        lines.append("")
        for letter in letters(word):
            if fonts.set(lines[-1] + letter).width > ems:
                lines.append("")
            lines[-1] += letter
    return [line for line in lines if line]


def paragraph(fonts: Fonts, text: str, size: float, width: float, *, most_lines: int = 2) -> Block:
    """Centred, and in smaller type if it needs too many lines."""
    while len(lines := wrap(fonts, text, width / size)) > most_lines and size > 9:
        size *= 0.85
    height, middle = line_height(fonts, lines)
    shapes = [
        Text(width / 2, (number * height + middle) * size, line, size, BLACK)
        for number, line in enumerate(lines)
    ]
    return Block(len(lines) * height * size, shapes)


def name_line(fonts: Fonts, label: str, size: float, width: float) -> Block:
    text = Text(0, 1.4 * size, label, size, BLACK, "start")
    start = (fonts.set(label).width + 0.6) * size
    rule = Line([(start, text.baseline + 1), (0.55 * width, text.baseline + 1)], 0.6, GREY)
    return Block(2.2 * size, [text, rule])


def towards(point: Point, angle: float, distance: float) -> Point:
    return point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)


def arrows(directions: Sequence[str], size: float, x: float, y: float) -> Iterator[Line]:
    """An arrow for each direction, in a row that begins at x."""
    for number, name in enumerate(directions):
        angle = math.atan2(*STEPS[name])
        centre = (x + (1.5 * number + 0.5) * size, y)
        tip = towards(centre, angle, size / 2)
        barbs = [towards(tip, angle + turn, size * 0.4) for turn in (2.5, -2.5)]
        yield Line([towards(centre, angle, -size / 2), tip], size / 12, GREY)
        yield Line([barbs[0], tip, barbs[1]], size / 12, GREY)


class Columns:
    """The words in equal columns, read downwards. A long phrase is wrapped to keep them narrow."""

    def __init__(self, fonts: Fonts, words: Sequence[str], size: float, width: float) -> None:
        self.size, self.width = size, width
        ems = width / size
        # A few words look more like a list in short columns than in one row.
        most = max(len(words) // 3, 3)
        count = max(min(int((ems + GUTTER) / (_needed(fonts, words, ems) + GUTTER)), most), 1)
        room = (ems + GUTTER) / count - GUTTER - 0.01
        self.entries = [
            [word] if fonts.set(word).width <= room else wrap(fonts, word, room - INDENT)
            for word in words
        ]
        self.span = max(
            fonts.set(line).width + INDENT * bool(more)
            for entry in self.entries
            for more, line in enumerate(entry)
        )
        lines = [line for entry in self.entries for line in entry]
        self.line, self.middle = line_height(fonts, lines)
        self.columns = max(min(int((ems + GUTTER) / (self.span + GUTTER)), most), 1)

    def take(self, room: float) -> Block:
        """As many of the remaining words as fit in this height, in columns of even length."""
        total = sum(map(len, self.entries))
        most = int(min(room / (self.line * self.size), total))
        for rows in range(min(-(-total // self.columns), most), most + 1):
            places = self._places(rows)
            if len(places) == len(self.entries):
                break
        used = 1 + max((column for column, _ in places), default=0)
        span = self.span
        pitch = min((self.width / self.size - span) / max(used - 1, 1), span + 3 * GUTTER)
        left = (self.width / self.size - span - pitch * (used - 1)) / 2
        shapes = [
            Text(
                (left + column * pitch + INDENT * bool(more)) * self.size,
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
    outsize = 1.5 * widths[(len(widths) - 1) * 9 // 10]
    usual = min(max(width for width in widths if width <= outsize), ems / 2 - GUTTER)
    parts = (
        fonts.set(part).width + INDENT * (part != word) for word in words for part in word.split()
    )
    return max(usual, *parts) + 0.01


def blanks(counts: Sequence[int], size: float, width: float) -> Block:
    """A blank for each letter of the hidden message, whose words have `counts` letters."""
    pitch = 1.5 * size
    lines: list[list[float]] = [[]]
    x = 0.0
    for count in counts:
        for left in range(count, 0, -1):
            if x and x + pitch * (count if left == count else 1) > width:
                lines.append([])
                x = 0
            lines[-1].append(x)
            x += pitch
        x += pitch * 0.7
    shapes = []
    for number, starts in enumerate(filter(None, lines), 1):
        shift, y = (width - starts[-1] - 0.8 * pitch) / 2, number * 1.9 * size
        shapes += [Line([(shift + x, y), (shift + x + 0.8 * pitch, y)], 0.6, BLACK) for x in starts]
    return Block(len(lines) * 1.9 * size + 2, shapes)
