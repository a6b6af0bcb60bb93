"""The parts of a worksheet. Each is laid out with its top left corner at (0, 0), in points."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwise.core.text import letters
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import HALF_CAPITAL, MIRRORED, Line, Point, Text
from gridwise.words.puzzle.directions import STEPS

BLACK = "#000000"
GREY = "#767676"
DARK_GREY = "#4d4d4d"
THINNEST = 0.75
"""Printers ask for no thinner line."""


class Block(NamedTuple):
    height: float
    shapes: Sequence[Line | Text]

    def at(self, x: float, y: float) -> list[Line | Text]:
        return [
            Text(shape.x + x, shape.y + y, *shape[2:])
            if isinstance(shape, Text)
            else shape._replace(points=[(left + x, top + y) for left, top in shape.points])
            for shape in self.shapes
        ]

    def overlaid(self, other: "Block") -> "Block":
        """Both in one place."""
        return Block(max(self.height, other.height), [*self.shapes, *other.shapes])

    def coloured(self, colour: str) -> "Block":
        return Block(self.height, [shape._replace(colour=colour) for shape in self.shapes])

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


def line_height(fonts: Fonts, texts: Sequence[str], *, tight: bool = False) -> tuple[float, float]:
    """In ems: a line with room for the ink of any of the texts, and where in it `Text.y` lies."""
    above, below, space = (0.84, 0.18, 0.04) if tight else (0.85, 0.25, 0.12)
    settings = [fonts.set(text) for text in texts]
    above = max([above, *(setting.above for setting in settings)]) + space
    below = max([below, *(setting.below for setting in settings)]) + space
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


def paragraph(
    fonts: Fonts, text: str, size: float, width: float, *, bold: bool = False, tight: bool = False
) -> Block:
    """Centred, with a `Text` for each line."""
    fonts = fonts.weight(bold)
    lines = _balanced(fonts, text, wrap(fonts, text, width / size))
    height, middle = line_height(fonts, lines, tight=tight)
    shapes = [
        Text(width / 2, (number * height + middle) * size, line, size, BLACK, bold=bold)
        for number, line in enumerate(lines)
    ]
    return Block(len(lines) * height * size, shapes)


def fitted(
    fonts: Fonts,
    text: str,
    sizes: tuple[float, float],
    width: float,
    height: float,
    *,
    bold: bool = False,
) -> Block:
    """A paragraph in the largest of a range of sizes that fits the height and breaks no word."""
    (size, smallest), face = sizes, fonts.weight(bold)
    widest = max(face.set(word).width for word in text.split(" "))
    size = max(min(size, (width - 1) / max(widest, 1)), size / 3, smallest)
    while True:
        block = paragraph(fonts, text, size, width, bold=bold, tight=bold)
        if block.height <= height or size == smallest:
            return block
        size = max(0.94 * size, smallest)


def _balanced(fonts: Fonts, text: str, lines: list[str]) -> list[str]:
    """As many lines, of more even length, so that no word is left alone on the last."""
    if not 1 < len(lines) <= 3:
        return lines
    widths = [fonts.set(line).width for line in lines]
    widest_word = max(fonts.set(word).width for word in text.split(" "))
    for stretch in (1.05, 1.12, 1.2, 1.3):
        ems = max(stretch * sum(widths) / len(lines), widest_word)
        if ems < max(widths) and len(even := wrap(fonts, text, ems)) == len(lines):
            return even
    return lines


def shortened(fonts: Fonts, text: str, ems: float) -> str:
    """The text, or as much of it as fits on one line before an ellipsis."""
    return text if fonts.set(text).width <= ems else f"{wrap(fonts, text, ems - 1)[0]}…"


def write_in(fonts: Fonts, label: str, size: float, left: float, right: float) -> Block:
    """A label, and a line to write on."""
    text = Text(left, size, label, size, BLACK, "start")
    start, y = left + (fonts.set(label).width + 0.5) * size, text.baseline + 1
    return Block(2 * size, [text, Line([(start, y), (right, y)], THINNEST, GREY)])


def towards(point: Point, angle: float, distance: float) -> Point:
    return point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)


def arrows(directions: Sequence[str], size: float, x: float, y: float) -> Iterator[Line]:
    """An arrow for each direction, in a row that begins at x."""
    pen = max(size / 10, THINNEST)
    for number, name in enumerate(directions):
        angle = math.atan2(*STEPS[name])
        centre = (x + (1.5 * number + 0.5) * size, y)
        tip = towards(centre, angle, size / 2)
        barbs = [towards(tip, angle + turn, size * 0.4) for turn in (2.5, -2.5)]
        yield Line([towards(centre, angle, -size / 2), tip], pen, DARK_GREY)
        yield Line([barbs[0], tip, barbs[1]], pen, DARK_GREY)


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
        shapes += [
            Line([(shift + x, y), (shift + x + 0.8 * pitch, y)], THINNEST, BLACK) for x in starts
        ]
    return Block(len(lines) * 1.9 * size + 2, shapes)
