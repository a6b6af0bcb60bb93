"""The colours of a cover, and what is drawn on it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Line, Polygon, Text, Turned
from gridwise.words.match import Match
from gridwise.words.puzzle.book.trims import SMALLEST_TYPE
from gridwise.words.puzzle.directions import is_right_to_left
from gridwise.words.puzzle.options import CoverScheme
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.blocks import Block, gap
from gridwise.words.puzzle.worksheet.grid import letter_block, rounded, smallest_side


class Scheme(NamedTuple):
    """IngramSpark asks for CMYK, with no more than 240% of ink in any place."""

    ground: str
    pattern: str
    text: str
    accent: str


WHITE, BLACK = "cmyk 0 0 0 0", "cmyk 0 0 0 100"
SCHEMES: dict[CoverScheme, Scheme] = {
    "ocean": Scheme("cmyk 100 72 0 32", "cmyk 100 62 0 22", WHITE, "cmyk 0 16 92 0"),
    "forest": Scheme("cmyk 88 18 78 46", "cmyk 86 14 78 34", WHITE, "cmyk 4 8 72 0"),
    "berry": Scheme("cmyk 32 100 22 32", "cmyk 24 100 18 22", WHITE, "cmyk 0 20 62 0"),
    "sunshine": Scheme("cmyk 0 16 92 0", "cmyk 0 8 74 0", "cmyk 100 80 0 45", "cmyk 5 100 85 15"),
    "charcoal": Scheme("cmyk 40 25 15 90", "cmyk 38 22 14 82", WHITE, "cmyk 58 0 28 0"),
}
HIGHLIGHTS = (
    "cmyk 0 12 85 0",
    "cmyk 0 52 12 0",
    "cmyk 52 0 4 0",
    "cmyk 42 0 72 0",
    "cmyk 0 42 72 0",
    "cmyk 26 36 0 0",
)
TILT = 4
"""In degrees."""
SMALLEST_CARD = 100

# The rows of the pattern: where each stripe begins and ends, as shares of the height.
_STRIPES = (
    ((0, 0.22), (0.42, 0.8)),
    ((0.12, 0.52), (0.72, 1)),
    ((0, 0.06), (0.28, 0.62), (0.86, 1)),
)


def background(width: float, height: float, scheme: Scheme) -> list[Polygon | Line]:
    """Slanted stripes, like found words. They cross the spine, so a fold may fall anywhere."""
    corners = [(0.0, 0.0), (width, 0), (width, height), (0, height)]
    shapes: list[Polygon | Line] = [Polygon(corners, scheme.ground)]
    pitch = height / 6.5
    for number in range(math.ceil((width + height) / pitch) + 1):
        for stripe in _STRIPES[number % len(_STRIPES)]:
            points = [(number * pitch - share * height, share * height) for share in stripe]
            shapes.append(Line(points, 0.42 * pitch, scheme.pattern))
    return shapes


def labels(fonts: Fonts, texts: Sequence[str], size: float, width: float, scheme: Scheme) -> Block:
    """A row of texts, each on a stripe of its own. The last are left out if there is no room."""
    if not texts:
        return gap(0)
    widths = [fonts.weight(True).set(text).width + 1.8 for text in texts]
    ems = sum(widths) + 0.6 * (len(texts) - 1)
    if (size := min(max(size, 9), width / ems)) < SMALLEST_TYPE:
        return labels(fonts, texts[:-1], 9, width, scheme)
    x, y = (width - ems * size) / 2, size
    shapes: list[Line | Text] = []
    for text, span in zip(texts, widths, strict=True):
        shapes.append(Line([(x + size, y), (x + (span - 1) * size, y)], 2 * size, scheme.accent))
        shapes.append(Text(x + span * size / 2, y, text, size, scheme.ground, bold=True))
        x += (span + 0.6) * size
    return Block(2 * size, shapes)


def card(
    fonts: Fonts, puzzle: Puzzle, room: tuple[float, float, float, float], *, marked: bool
) -> list[Turned]:
    """The puzzle on a tilted white card, within a left, top, width and height; if there is room."""
    left, top, width, height = room
    if min(width, height) < SMALLEST_CARD:
        return []
    lean = math.sin(math.radians(TILT))
    most_wide, most_high = (
        width - lean * min(height, 2 * width),
        height - lean * min(width, 2 * height),
    )
    least = smallest_side(fonts, puzzle, SMALLEST_TYPE + 1)
    puzzle = _cropped(puzzle, int(most_high / least) - 1, int(most_wide / least) - 1)
    rows, cols = len(puzzle.grid), len(puzzle.grid[0])
    side = min(most_wide / (cols + 1), most_high / (rows + 1))
    x, y = left + width / 2, top + height / 2
    left, top = x - cols * side / 2, y - rows * side / 2
    size = (cols + 1) * side, (rows + 1) * side
    shapes: list[Line | Text | Polygon] = [
        Polygon(rounded(left - side / 2, top - side / 2, *size, min(*size) / 24), WHITE)
    ]
    for answer, colour in zip(_showiest(puzzle) if marked else (), HIGHLIGHTS, strict=False):
        points = [
            (left + (col + 0.5) * side, top + (row + 0.5) * side) for row, col in answer.cells
        ]
        shapes.append(Line(points, 0.82 * side, colour))
    shapes += letter_block(fonts, puzzle, side, 0.68, SMALLEST_TYPE).coloured(BLACK).at(left, top)
    return [Turned(x, y, TILT if marked else -TILT, shapes)]


def _cropped(puzzle: Puzzle, rows: int, cols: int) -> Puzzle:
    """A corner of it, if the whole would need letters that are too small to print."""
    grid = [row[:cols] for row in puzzle.grid[:rows]]
    answers = [one for one in puzzle.answers if all(r < rows and c < cols for r, c in one.cells)]
    return replace(puzzle, grid=grid, answers=answers)


def _showiest(puzzle: Puzzle) -> list[Match]:
    """Up to half of the words: long ones that read forwards, in many directions, and apart."""
    chosen: list[Match] = []
    taken: set[Cell] = set()
    steps: list[Cell] = []
    left = list(puzzle.answers)
    forwards = -1 if is_right_to_left(puzzle.words) else 1

    def dullness(answer: Match) -> tuple[bool, int, int]:
        down, right = step = _step(answer)
        return (right * forwards or down) < 0, steps.count(step), -len(answer.cells)

    while left and 2 * len(chosen) < len(puzzle.answers):
        best = min(left, key=dullness)
        chosen.append(best)
        steps.append(_step(best))
        taken.update(best.cells)
        left = [one for one in left if taken.isdisjoint(one.cells)]
    return chosen


def _step(answer: Match) -> Cell:
    """The direction from its first letter to its last."""
    (row, col), (last_row, last_col) = answer.cells[0], answer.cells[-1]
    return max(min(last_row - row, 1), -1), max(min(last_col - col, 1), -1)
