"""The grid of a worksheet: its letters, its lines and the outlines around its answers."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gridwise.core.cells import SIDES, Cell
from gridwise.picture.colours import path_colour
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import HALF_CAPITAL, Line, Point, Text
from gridwise.words.puzzle.options import Listing
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.blocks import BLACK, GREY, Block, towards

PALE = "#dedede"
RULE = "#a6a6a6"
PADDING = 0.25
"""Between the cells and a book's frame, in cells."""


class Style(NamedTuple):
    """The choices that every kind of page shares."""

    listing: Listing | None = None
    grid_lines: bool = False
    for_press: bool = False
    """Black and grey only, with no transparency, and a frame around a rectangular grid."""


def extent(puzzle: Puzzle, style: Style) -> tuple[float, float]:
    """The grid's height and width in cells, with its frame."""
    is_framed = style.for_press and not style.grid_lines and all(map(all, puzzle.grid))
    padding = 2 * PADDING if is_framed else 0
    return len(puzzle.grid) + padding, len(puzzle.grid[0]) + padding


def grid_block(
    fonts: Fonts,
    puzzle: Puzzle,
    style: Style,
    side: float,
    share: float,
    width: float,
    *,
    solved: bool,
) -> Block:
    """Centred. `share` is the size of a letter for a cell of side 1."""
    rows, cols = extent(puzzle, style)
    left, top = (width - side * len(puzzle.grid[0])) / 2, side * (rows - len(puzzle.grid)) / 2

    def centre(cell: tuple[float, float]) -> Point:
        return left + (cell[1] + 0.5) * side, top + (cell[0] + 0.5) * side

    cells = {
        (row, col): letter
        for row, line in enumerate(puzzle.grid)
        for col, letter in enumerate(line)
        if letter
    }
    paths = [list(map(centre, answer.cells)) for answer in puzzle.answers if solved]
    shades, outlines = _marks(paths, side, style)
    shapes: list[Line | Text] = [*shades]
    pen = _pen(side / 20)
    if style.grid_lines:
        inner = _edges(cells, inner=True)
        shapes += [Line([centre(start), centre(end)], 0.75 * pen, RULE) for start, end in inner]
    if top:
        shapes.append(Line(_frame(left - top, cols * side, rows * side, 0.4 * side), pen, BLACK))
    else:
        outer = _edges(cells, inner=False)
        shapes += [Line([centre(start), centre(end)], pen, GREY) for start, end in outer]
    shapes += outlines
    for x, y in map(centre, puzzle.message_cells if solved else ()):
        under = [(x - 0.28 * side, y + 0.4 * side), (x + 0.28 * side, y + 0.4 * side)]
        shapes.append(Line(under, max(side / 20, pen), BLACK))
    dark = {*puzzle.message_cells, *(cell for _, line in puzzle.answers for cell in line)}
    sizes, lift = _letter_sizes(fonts, list(cells.values()), share)
    for cell, letter in cells.items():
        (x, y), size = centre(cell), sizes[letter] * side
        colour = GREY if solved and cell not in dark else BLACK
        shapes.append(Text(x, y + lift * size, letter, size, colour))
    return Block(side * rows, shapes)


def _pen(width: float) -> float:
    """A press loses lines that are much thinner than half a point."""
    return min(max(width, 0.5), 1)


def _marks(
    paths: Sequence[list[Point]], side: float, style: Style
) -> tuple[list[Line], list[Line]]:
    """A shade under each answer, and an outline around it."""
    shades, outlines = [], []
    for number, path in enumerate(paths):
        bends = _bends(path)
        # Diagonals lie closer together than rows do.
        is_slanted = any(x != right and y != down for (x, y), (right, down) in pairwise(bends))
        radius = side * (0.35 if is_slanted else 0.4)
        colour, opacity = (PALE, 1) if style.for_press else (path_colour(number), 0.3)
        shades.append(Line(bends, 2 * radius, colour, opacity))
        # Where a small solution's words cross, black outlines would hide the letters.
        ink = GREY if style.for_press else BLACK
        outlines.append(Line(outline(bends, radius), _pen(side / 25), ink))
    return shades, outlines


def _letter_sizes(fonts: Fonts, cells: list[str], share: float) -> tuple[dict[str, float], float]:
    """Each letter's size in a cell of side 1, and the shift in ems that centres most letters.

    All have one size, except a few that would leave their cells, such as long Hindi syllables.
    """
    settings = {letter: fonts.set(letter) for letter in cells}
    middle = median((settings[letter].above - settings[letter].below) / 2 for letter in cells)
    largest = {
        letter: 0.84 / max(ink.width, 2 * (ink.above - middle), 2 * (ink.below + middle), 0.1)
        for letter, ink in settings.items()
    }
    usual = min(share, sorted(largest[letter] for letter in cells)[len(cells) // 5])
    return {letter: min(usual, size) for letter, size in largest.items()}, middle - HALF_CAPITAL


def _edges(cells: dict[Cell, str], *, inner: bool) -> Iterator[tuple[Point, Point]]:
    """The sides that two cells share, or else those that have no cell beyond them."""
    for row, col in cells:
        for down, right in ((0, 1), (1, 0)) if inner else SIDES:
            if ((row + down, col + right) in cells) == inner:
                y, x = row + down / 2, col + right / 2
                yield (y - right / 2, x - down / 2), (y + right / 2, x + down / 2)


def _frame(left: float, width: float, height: float, radius: float) -> list[Point]:
    xs, ys = (left + radius, left + width - radius), (radius, height - radius)
    corners = [(xs[1], ys[1]), (xs[0], ys[1]), (xs[0], ys[0]), (xs[1], ys[0])]
    points = [
        point
        for quarter, corner in enumerate(corners)
        for point in _arc(corner, radius, quarter * math.pi / 2, math.pi / 2)
    ]
    return [*points, points[0]]


def _angle(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _bends(path: list[Point]) -> list[Point]:
    """The two ends of a path, and the points between at which it turns."""
    turning = (
        here
        for before, here, after in zip(path, path[1:], path[2:], strict=False)
        if abs(math.sin(_angle(before, here) - _angle(here, after))) > 0.01
    )
    return [path[0], *turning, path[-1]]


def _arc(centre: Point, radius: float, start: float, turn: float) -> list[Point]:
    steps = max(round(turn * 12 / math.pi), 1)
    return [towards(centre, start + turn * step / steps, radius) for step in range(steps + 1)]


def outline(bends: list[Point], radius: float) -> list[Point]:
    """A closed line at this distance from a path: along one side, and back along the other."""
    there = [_angle(start, end) for start, end in pairwise(bends)]
    headings = [*there, *(angle + math.pi for angle in reversed(there))]
    stops = [*bends[1:], *bends[-2::-1]]
    points = []
    for stop, before, after in zip(stops, headings, [*headings[1:], headings[0]], strict=True):
        turn = (after - before) % math.tau
        if turn < math.pi + 0.01:
            points += _arc(stop, radius, before - math.pi / 2, turn)
        else:  # the inside of a bend, where the two sides meet in a point
            half = (turn - math.tau) / 2
            points.append(towards(stop, before - math.pi / 2 + half, radius / math.cos(half)))
    return [*points, points[0]]
