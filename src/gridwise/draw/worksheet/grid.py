"""The grid of a worksheet: its letters, its outline and the rings round its answers."""

import math
from collections.abc import Iterator
from statistics import median

from gridwise.core.cells import SIDES, Cell
from gridwise.draw.fonts import Fonts
from gridwise.draw.picture import light_colour
from gridwise.draw.shapes import HALF_CAPITAL, Line, Point, Text
from gridwise.draw.worksheet.blocks import BLACK, GREY, Block, towards
from gridwise.words import Puzzle


def grid_block(
    fonts: Fonts, puzzle: Puzzle, side: float, share: float, width: float, *, solved: bool
) -> Block:
    """Centred, with an outline. `share` is the size of a letter for a cell of side 1."""
    left = (width - side * len(puzzle.grid[0])) / 2

    def centre(cell: tuple[float, float]) -> Point:
        return left + (cell[1] + 0.5) * side, (cell[0] + 0.5) * side

    cells = {
        (row, col): letter
        for row, line in enumerate(puzzle.grid)
        for col, letter in enumerate(line)
        if letter
    }
    shapes: list[Line | Text] = [
        Line([centre(start), centre(end)], min(side / 20, 1), GREY) for start, end in _edges(cells)
    ]
    dark = {*puzzle.message_cells, *(cell for _, line in puzzle.answers for cell in line)}
    if solved:
        rings = []
        for number, (_, path) in enumerate(puzzle.answers):
            start, end = centre(path[0]), centre(path[-1])
            # Diagonals lie closer together than rows do.
            radius = side * (0.4 if start[0] == end[0] or start[1] == end[1] else 0.35)
            shapes.append(Line([start, end], 2 * radius, light_colour(number), 0.3))
            rings.append(Line(_ring(start, end, radius), min(side / 25, 1), BLACK))
        shapes += rings
        for x, y in map(centre, puzzle.message_cells):
            under = [(x - 0.28 * side, y + 0.4 * side), (x + 0.28 * side, y + 0.4 * side)]
            shapes.append(Line(under, side / 20, BLACK))
    sizes, lift = _letter_sizes(fonts, list(cells.values()), share)
    for cell, letter in cells.items():
        (x, y), size = centre(cell), sizes[letter] * side
        colour = GREY if solved and cell not in dark else BLACK
        shapes.append(Text(x, y + lift * size, letter, size, colour))
    return Block(side * len(puzzle.grid), shapes)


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


def _edges(cells: dict[Cell, str]) -> Iterator[tuple[Point, Point]]:
    """The sides of cells that have no cell beyond them."""
    for row, col in cells:
        for down, right in SIDES:
            if (row + down, col + right) not in cells:
                y, x = row + down / 2, col + right / 2
                yield (y - right / 2, x - down / 2), (y + right / 2, x + down / 2)


def _ring(start: Point, end: Point, radius: float) -> list[Point]:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    points = [
        towards(centre, angle + turn + math.pi * step / 16, radius)
        for centre, turn in ((end, -math.pi / 2), (start, math.pi / 2))
        for step in range(17)
    ]
    return [*points, points[0]]
