"""Lays a picture out as shapes: cells, paths, rulers, legend and caption."""

import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.text import letters, printable
from gridwise.picture.colours import FAINT, INK, RING, path_colour
from gridwise.picture.description import HEAT_LOOKS, Look, Picture, ruler_step
from gridwise.picture.icons import icon_shapes
from gridwise.picture.shapes import Box, Disc, Drawing, Line, Pixels, Point, Shape, Text

MAX_PICTURE_SIDE = 2000
"""Pixels along the grid. Past one pixel per cell, only every nth row and column is drawn."""

MAX_DETAILED_CELLS = 10_000

MAX_RINGS = 500
"""On small cells a ring is larger than its cell, so more would hide the picture."""

SMALLEST_DETAILED_SIDE = 14
MARGIN = 16
TEXT_SIZE = 14
LINE_HEIGHT = 24
LETTER_WIDTH = 0.58
"""A generous mean width of a letter, as a share of the text's size."""


class _Frame(NamedTuple):
    """Where the grid lies, and the side of a cell."""

    x: int
    y: int
    side: float

    def centre(self, cell: Cell) -> Point:
        return self.x + (cell[1] + 0.5) * self.side, self.y + (cell[0] + 0.5) * self.side


def lay_out(picture: Picture, longest_side: int = MAX_PICTURE_SIDE) -> Drawing:
    rows, cols = picture.shape
    longest = max(rows, cols, 1)
    skip = -(-longest // longest_side)
    zoom = min(max(960 // longest, 20), 44, max(longest_side // longest, 1))
    detailed = zoom >= SMALLEST_DETAILED_SIDE and rows * cols <= MAX_DETAILED_CELLS
    ruler_width = 6 + 7 * len(str(picture.origin[0] + rows))
    frame = _Frame(MARGIN + ruler_width, MARGIN + 14, zoom / skip)
    kinds = picture.kinds[::skip, ::skip]

    shapes: list[Shape] = [*_rulers(picture, frame)]
    if detailed:
        shapes += _cells(picture, frame)
    elif kinds.size:
        # There can be more looks than a byte counts, but many of them share a fill.
        fills, fill_of = np.unique([look.fill for look in picture.looks], return_inverse=True)
        indexes = fill_of.astype(np.uint8)[kinds]
        shapes.append(Pixels(frame.x, frame.y, indexes, fills.tolist(), zoom))
        shapes += _paths(picture, frame, max(frame.side * 0.7, 3), 0.9)
    radius = frame.side * 0.46 if detailed else max(frame.side, 9)
    if detailed or len(picture.rings) <= MAX_RINGS:
        shapes += [Disc(*frame.centre(cell), radius, RING, 2.5) for cell in picture.rings]

    has_footer = picture.caption or picture.notes or picture.keys or picture.scale
    width = max(kinds.shape[1] * zoom, 620 if picture.notes else 380 if has_footer else 0)
    bottom = frame.y + kinds.shape[0] * zoom
    for line in _footer(picture, frame.x, bottom + LINE_HEIGHT, width):
        shapes += line
        bottom += LINE_HEIGHT
    return Drawing(frame.x + width + MARGIN + 8, bottom + MARGIN + (6 if has_footer else 0), shapes)


def _rulers(picture: Picture, frame: _Frame) -> Iterator[Shape]:
    (top, left), (rows, cols) = picture.origin, picture.shape
    step = ruler_step(frame.side, 7 * len(str(left + cols)) + (4 if frame.side > 12 else 30))
    for col in range(-left % step, cols, step):
        yield Text(frame.centre((0, col))[0], frame.y - 10, str(left + col), 11, FAINT)
    step = ruler_step(frame.side, 14 if frame.side > 12 else 50)
    for row in range(-top % step, rows, step):
        yield Text(frame.x - 6, frame.centre((row, 0))[1], str(top + row), 11, FAINT, "end")


def _cells(picture: Picture, frame: _Frame) -> list[Shape]:
    fills: list[Shape] = []
    symbols: list[Shape] = []
    for row, col in np.ndindex(picture.shape):
        fill, *symbol = _cell(*picture.cell(row, col), *frame.centre((row, col)), frame.side)
        fills.append(fill)
        symbols += symbol
    return [*fills, *_paths(picture, frame, frame.side * 0.7, 0.55), *symbols]


def _cell(look: Look, text: str, x: float, y: float, side: float) -> list[Shape]:
    fill = Box(x - side / 2, y - side / 2, side - 1, side - 1, look.fill)
    x, y = x - 0.5, y - 0.5
    shapes: list[Shape] = [fill]
    if look.outline:
        reach = side / 2 - 1.5
        corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
        points = [(x + right * reach, y + down * reach) for right, down in corners]
        shapes.append(Line(points, 2, look.outline))
    if look.icon or not text.strip():
        return [*shapes, *icon_shapes(look, x, y, side)]
    text = printable(text)
    size = side * min(0.58, 0.8 / (LETTER_WIDTH * len(letters(text))))
    return [*shapes, Text(x, y, text, size, look.ink)]


def _paths(picture: Picture, frame: _Frame, width: float, opacity: float) -> Iterator[Shape]:
    for number, path in enumerate(picture.paths):
        yield Line([frame.centre(cell) for cell in path], width, path_colour(number), opacity)


def _footer(picture: Picture, left: int, y: int, width: int) -> Iterator[list[Shape]]:
    """The lines under the grid, from the height `y` down."""
    letter = TEXT_SIZE * LETTER_WIDTH
    wrap = partial(textwrap.wrap, width=int(width / letter))
    notes = (
        wrap(printable(note), subsequent_indent="\xa0" * 4, max_lines=8) for note in picture.notes
    )
    for text in chain(wrap(printable(picture.caption), max_lines=4), *notes):
        yield [Text(left, y, text, TEXT_SIZE, INK, "start")]
        y += LINE_HEIGHT
    line: list[Shape] = []
    x: float = left
    for look, meaning in picture.keys:
        needed = 34 + letter * len(meaning)
        if line and x + needed > left + width:
            yield line
            line, x, y = [], left, y + LINE_HEIGHT
        line += _cell(look, look.text or "", x + 10, y, 20)
        line.append(Text(x + 25, y, meaning, TEXT_SIZE, INK, "start"))
        x += needed
    if line:
        yield line
        y += LINE_HEIGHT
    if scale := picture.scale:
        x = left + int(letter * len(scale.low)) + 12
        end = x + 4 * len(HEAT_LOOKS)
        yield [
            Text(x - 7, y, scale.low, TEXT_SIZE, INK, "end"),
            Box(x - 1, y - 8, end - x + 2, 16, FAINT),
            *(Box(x + 4 * at, y - 7, 4, 14, look.fill) for at, look in enumerate(HEAT_LOOKS)),
            Text(end + 7, y, f"{scale.high}  ({scale.title.lower()})", TEXT_SIZE, INK, "start"),
        ]
