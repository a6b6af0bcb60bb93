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
from gridwise.words.puzzle.worksheet.blocks import BLACK, GREY, THINNEST, Block, towards

PALE = "#dedede"
"""A press loses a grey of under 10%."""
SHADED = "#adadad"
RULE = "#a6a6a6"
PADDING = 0.25
"""Between the cells and the frame, in cells."""


class Style(NamedTuple):
    """The choices that every kind of page shares."""

    listing: Listing | None = None
    grid_lines: bool = False
    for_press: bool = False
    """Black and grey only, with no transparency."""
    smallest_type: float = 0
    """In points. `smallest_side` says what cells that takes."""


def extent(puzzle: Puzzle, style: Style) -> tuple[float, float]:
    """The grid's height and width in cells, with its frame."""
    is_framed = not style.grid_lines and all(map(all, puzzle.grid))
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

    cells = _cells(puzzle)
    paths = [list(map(centre, answer.cells)) for answer in puzzle.answers if solved]
    shades, outlines = _marks(paths, side, style, winding=puzzle.winding)
    shapes: list[Line | Text] = [*shades]
    pen = min(max(side / 16, THINNEST), 2)
    if style.grid_lines:
        inner = _edges(cells, inner=True)
        shapes += [Line([centre(start), centre(end)], THINNEST, RULE) for start, end in inner]
    if top:
        shapes.append(
            Line(rounded(left - top, 0, cols * side, rows * side, 0.4 * side), pen, BLACK)
        )
    else:
        outer = _edges(cells, inner=False)
        shapes += [Line([centre(start), centre(end)], pen, BLACK) for start, end in outer]
    shapes += outlines
    for x, y in map(centre, puzzle.message_cells if solved else ()):
        under = [(x - 0.28 * side, y + 0.4 * side), (x + 0.28 * side, y + 0.4 * side)]
        shapes.append(Line(under, pen, BLACK))
    letters = letter_block(fonts, puzzle, side, share, style.smallest_type, solved=solved)
    return Block(side * rows, [*shapes, *letters.at(left, top)])


def letter_block(
    fonts: Fonts,
    puzzle: Puzzle,
    side: float,
    share: float,
    smallest: float,
    *,
    solved: bool = False,
) -> Block:
    """The letters alone, in bold. In a solution the filler is light and grey."""
    cells = _cells(puzzle)
    dark = (
        {*puzzle.message_cells, *(cell for _, line in puzzle.answers for cell in line)}
        if solved
        else cells
    )
    sizes, lift = _letter_sizes(fonts, list(cells.values()), share)
    shapes = []
    for (row, col), letter in cells.items():
        size, is_dark = max(sizes[letter] * side, smallest), (row, col) in dark
        x, y = (col + 0.5) * side, (row + 0.5) * side + lift * size
        shapes.append(Text(x, y, letter, size, BLACK if is_dark else GREY, bold=is_dark))
    return Block(side * len(puzzle.grid), shapes)


def _cells(puzzle: Puzzle) -> dict[Cell, str]:
    return {
        (row, col): letter
        for row, line in enumerate(puzzle.grid)
        for col, letter in enumerate(line)
        if letter
    }


def smallest_side(fonts: Fonts, puzzle: Puzzle, size: float) -> float:
    """The side of the smallest cell that holds any of the puzzle's letters in this size."""
    extents, _ = _letter_extents(fonts, list(_cells(puzzle).values()))
    return size * max(1.22, max(extents.values()) / 0.96)


def _marks(
    paths: Sequence[list[Point]], side: float, style: Style, *, winding: bool
) -> tuple[list[Line], list[Line]]:
    """What lies under the grid's lines, and what lies over them, to mark the answers.

    For a press, words that cross look different: rows and columns are ringed in black, over a pale
    band for one diagonal, over a darker one for the other.
    """
    under, over = [], []
    pen = min(max(side / 25, THINNEST), 1.25)
    for number, bends in enumerate(sorted(map(_bends, paths), key=_layer)):
        slant = _slant(bends)
        # Diagonals lie closer together than rows do, and need some white between them.
        radius = max(0.35 * side - pen - 0.1, side / 4) if slant else 0.42 * side
        ring = Line(outline(bends, radius), pen, BLACK)
        if not style.for_press:
            under.append(Line(bends, 2 * radius, path_colour(number), 0.3))
            over.append(ring)
        elif slant:
            under += [
                Line(bends, 2 * radius, SHADED if slant > 0 else PALE),
                ring._replace(colour=GREY),
            ]
        else:
            under += [Line(bends, 2 * radius, PALE)] if winding else []
            over.append(ring)
    return under, over


def _layer(bends: list[Point]) -> int:
    return (1, -1, 0).index(_slant(bends))


def _slant(bends: list[Point]) -> int:
    """1 for a diagonal that falls to the right, -1 for one that rises, and 0 for any other path."""
    (x, y), (next_x, next_y) = bends[:2]
    product = (next_x - x) * (next_y - y)
    return (product > 0) - (product < 0)


def _letter_extents(fonts: Fonts, cells: list[str]) -> tuple[dict[str, float], float]:
    """In ems: the side of the square that each letter needs, and the usual height of a middle."""
    settings = {letter: fonts.weight(True).set(letter) for letter in dict.fromkeys(cells)}
    middle = median((settings[letter].above - settings[letter].below) / 2 for letter in cells)
    extents = {
        letter: max(ink.width, 2 * (ink.above - middle), 2 * (ink.below + middle), 0.1)
        for letter, ink in settings.items()
    }
    return extents, middle


def _letter_sizes(fonts: Fonts, cells: list[str], share: float) -> tuple[dict[str, float], float]:
    """Each letter's size in a cell of side 1, and the shift in ems that centres most letters.

    All have one size, except a few that would leave their cells, such as long Hindi syllables.
    """
    extents, middle = _letter_extents(fonts, cells)
    largest = {letter: 0.84 / extent for letter, extent in extents.items()}
    usual = min(share, sorted(largest[letter] for letter in cells)[len(cells) // 5])
    return {letter: min(usual, size) for letter, size in largest.items()}, middle - HALF_CAPITAL


def _edges(cells: dict[Cell, str], *, inner: bool) -> Iterator[tuple[Point, Point]]:
    """The sides that two cells share, or else those that have no cell beyond them."""
    for row, col in cells:
        for down, right in ((0, 1), (1, 0)) if inner else SIDES:
            if ((row + down, col + right) in cells) == inner:
                y, x = row + down / 2, col + right / 2
                yield (y - right / 2, x - down / 2), (y + right / 2, x + down / 2)


def rounded(left: float, top: float, width: float, height: float, radius: float) -> list[Point]:
    """The outline of a rectangle with round corners."""
    xs, ys = (left + radius, left + width - radius), (top + radius, top + height - radius)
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
    # A larger arc needs more steps to look round.
    steps = max(round(turn * max(12, 5 * math.sqrt(radius)) / math.pi), 1)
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
