"""A book's puzzle pages and pages of solutions, without their margins and page numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwise.core.errors import GridError
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Line, Text
from gridwise.words.puzzle.listing import items
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.blocks import BLACK, Block, gap, shortened, stack
from gridwise.words.puzzle.worksheet.grid import RULE, Style
from gridwise.words.puzzle.worksheet.parts import LARGE_PRINT, Parts

DARK_GREY = "#555555"
SMALLEST_CELL = 11
SMALLEST_SOLVED_CELL = 7.5
LAYOUTS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}
"""The columns and rows for each number of solutions to a page."""
BETWEEN = 14
"""Points between two solutions."""


class Area(NamedTuple):
    """The part of a page within its margins and above its footer, and how it is set."""

    width: float
    height: float
    fonts: Fonts
    style: Style
    large_print: bool
    is_mixed: bool
    """The book has both straight and winding puzzles."""

    @property
    def scale(self) -> float:
        """Type grows a little with the page. It is 1 at 6x9 inches."""
        return min(max(min(self.width / 350, self.height / 550), 0.85), 1.25)

    def size(self, usual: float) -> float:
        """The size of some text that is `usual` points at 6x9."""
        return max(usual * self.scale, LARGE_PRINT if self.large_print else 0)

    def parts(self, puzzle: Puzzle, width: float | None = None) -> Parts:
        return Parts(puzzle, self.fonts, self.style, width or self.width)


def puzzle_page(area: Area, puzzle: Puzzle, number: int) -> Block:
    """The list takes the largest type that leaves the grid its share of the page."""
    parts = area.parts(puzzle)
    # That words wind is said once, on the page of rules, unless only some puzzles do.
    is_told = puzzle.instructions or area.is_mixed
    head = stack(
        [_head(area, parts, number), parts.instructions(area.size(10)) if is_told else gap(0)]
    )
    message, space = parts.message(area.size(10)), (7 if area.large_print else 12) * area.scale
    room = area.height - head.height - message.height - 2 * space
    sizes: list[float]
    if area.large_print:
        sizes, share, least = [20, 18, 17, LARGE_PRINT], 0.78, LARGE_PRINT / 0.78
    else:
        sizes, share, least = [area.size(n) for n in (12, 11, 10, 9, 8)], 0.66, SMALLEST_CELL
    widest = min(parts.side(room), 36 * area.scale)
    for size in sizes:
        words = parts.whole_list(size)
        side = min(parts.side(room - words.height), widest)
        if side >= max(min(widest, 1.75 * size), least):
            break
    if side < least:
        what = (
            "is too large" if widest < least else f"and its {len(puzzle.words)} words are too much"
        )
        page = "one page in large print" if area.large_print else "one page"
        raise GridError(f"the {len(puzzle.grid)}x{len(puzzle.grid[0])} grid {what} for {page}")
    if area.large_print:
        share = max(LARGE_PRINT / side, 0.72)
    grid = parts.grid(side, share, solved=False)
    spare = room - grid.height - words.height
    above, below = gap(space / 2 + min(spare / 5, space)), gap(1.5 * space + min(spare / 3, space))
    return stack([head, above, grid, below, words, message])


def _head(area: Area, parts: Parts, number: int) -> Block:
    """The puzzle's number and directions above a rule, and its title."""
    size, name = area.size(10), parts.headings.puzzle.format(number)
    label = [Text(0, size / 2, name, size, DARK_GREY, "start")] if parts.puzzle.title else []
    rule = Line([(0, 1.4 * size), (area.width, 1.4 * size)], 0.6, RULE)
    line = parts.turned(Block(1.4 * size + 7 * area.scale, [*label, rule]))
    text = parts.puzzle.title or name
    one_line = (area.width - 1) / max(area.fonts.weight(True).set(text).width, 1)
    title = parts.text(text, min(max(one_line, area.size(15)), 21 * area.scale), bold=True)
    return stack([line.overlaid(parts.arrows(8 * area.scale, size / 2)), title])


class Solutions:
    """Solved grids, so many to a page, each under its number, title and page."""

    def __init__(self, area: Area, per_page: int) -> None:
        self.area, self.per_page = area, per_page
        self.columns, rows = LAYOUTS[per_page]
        self.width = (area.width + BETWEEN) / self.columns - BETWEEN
        self.height = (area.height + BETWEEN) / rows - BETWEEN
        self.size = (10.5 if area.large_print else 8.5) * area.scale
        self.caption = 1.6 * self.size

    def is_legible(self, puzzle: Puzzle) -> bool:
        return self._side(self._parts(puzzle)) >= SMALLEST_SOLVED_CELL

    def page(self, solved: Sequence[tuple[Puzzle, int, int]], right_to_left: bool) -> Block:
        """Each is a puzzle, its number and its page."""
        shapes = []
        for place, (puzzle, number, page) in enumerate(solved):
            row, column = divmod(place, self.columns)
            column = self.columns - 1 - column if right_to_left else column
            block = self._solution(puzzle, number, page)
            drop = min(max(self.height - self.width, 0) / 4, self.height - block.height)
            y = row * (self.height + BETWEEN) + drop  # a tall place has its spare room shared
            shapes += block.at(column * (self.width + BETWEEN), y)
        return Block(self.area.height, shapes)

    def _parts(self, puzzle: Puzzle) -> Parts:
        return self.area.parts(puzzle, self.width)

    def _side(self, parts: Parts) -> float:
        return min(parts.side(self.height - self.caption - self._key(parts).height), 24)

    def _key(self, parts: Parts) -> Block:
        """The words that the puzzle's page did not show, and its message."""
        puzzle = parts.puzzle
        listed = items(puzzle, self.area.style.listing)
        if any(item.clue for item in listed):
            texts = ["  ".join(f"{n}.\xa0{item.word}" for n, item in enumerate(listed, 1))]
        else:
            texts = [", ".join(item.word for item in listed if item.shown != item.word)]
        lines = [parts.text(text, 0.8 * self.size, most_lines=99) for text in texts if text]
        if puzzle.message:
            lines.append(parts.text(puzzle.message, 0.85 * self.size, most_lines=99, bold=True))
        return stack([gap(3), *lines]) if lines else gap(0)

    def _solution(self, puzzle: Puzzle, number: int, page: int) -> Block:
        parts, size, fonts = self._parts(puzzle), self.size, self.area.fonts
        side = self._side(parts)
        span = min(max(side * (len(puzzle.grid[0]) + 0.5), 0.75 * self.width), self.width)
        left, reference = (self.width - span) / 2, parts.headings.page.format(page)
        name = f"{number}. {puzzle.title}" if puzzle.title else parts.headings.puzzle.format(number)
        name = shortened(fonts.weight(True), name, span / size - fonts.set(reference).width - 0.5)
        caption = [
            Text(left, 0.6 * size, name, size, BLACK, "start", bold=True),
            Text(left + span, 0.6 * size, reference, 0.9 * size, DARK_GREY, "end"),
        ]
        grid = parts.grid(side, 0.66, solved=True)
        return stack([parts.turned(Block(self.caption, caption)), grid, self._key(parts)])
