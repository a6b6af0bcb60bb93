"""A book's pages of solutions."""

from collections.abc import Sequence

from gridwise.picture.shapes import Line, Text
from gridwise.words.puzzle.book.pages import Area, as_listed
from gridwise.words.puzzle.book.trims import SMALLEST_TYPE
from gridwise.words.puzzle.listing import items
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.blocks import BLACK, DARK_GREY, Block, gap, shortened, stack
from gridwise.words.puzzle.worksheet.parts import Parts

LAYOUTS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}
"""The columns and rows for each number of solutions to an upright page."""
BESIDE, BELOW = 14, 7
"""Points between two solutions."""
SMALLEST_CELL = 9
"""A ring around a smaller one would touch its letter."""
LARGEST_CELL = 28


class Solutions:
    """Solved grids under a heading, so many to a page, each with its number, title and page."""

    def __init__(self, area: Area, heading: Block, per_page: int) -> None:
        self.area, self.heading = area, heading
        self.style = area.style._replace(smallest_type=SMALLEST_TYPE)
        self.columns, rows = sorted(LAYOUTS[per_page], reverse=area.width > area.height)
        self.width = (area.width + BESIDE) / self.columns - BESIDE
        self.height = (area.height - heading.height + BELOW) / rows - BELOW
        self.size = (11 if area.large_print else 8.5) * area.scale
        self.small = max(0.85 * self.size, SMALLEST_TYPE)
        self.caption = 1.5 * self.size

    def is_legible(self, puzzle: Puzzle) -> bool:
        parts = self._parts(puzzle)
        return self._side(parts) >= max(parts.smallest_side, SMALLEST_CELL)

    def page(self, solved: Sequence[tuple[Puzzle, int, int]], right_to_left: bool) -> Block:
        """Each is a puzzle, its number and its page."""
        shapes: list[Line | Text] = []
        for place, (puzzle, number, page) in enumerate(solved):
            row, column = divmod(place, self.columns)
            column = self.columns - 1 - column if right_to_left else column
            block = self._solution(puzzle, number, page)
            drop = min(max(self.height - self.width, 0) / 4, self.height - block.height)
            y = row * (self.height + BELOW) + drop  # a tall place has its spare room shared
            shapes += block.at(column * (self.width + BESIDE), y)
        return stack([self.heading, Block(self.area.height - self.heading.height, shapes)])

    def _parts(self, puzzle: Puzzle) -> Parts:
        return Parts(as_listed(puzzle, self.style), self.area.fonts, self.style, self.width)

    def _side(self, parts: Parts) -> float:
        return min(parts.side(self.height - self.caption - self._key(parts).height), LARGEST_CELL)

    def _key(self, parts: Parts) -> Block:
        """The words that the puzzle's page did not show, and its message."""
        puzzle = parts.puzzle
        listed = items(puzzle, self.style.listing)
        if any(item.clue for item in listed):
            texts = ["  ".join(f"{n}.\xa0{item.word}" for n, item in enumerate(listed, 1))]
        else:
            texts = [", ".join(item.word for item in listed if item.shown != item.word)]
        lines = [parts.text(text, self.small, most_lines=99, tight=True) for text in texts if text]
        if puzzle.message:
            lines.append(parts.text(puzzle.message, self.small, most_lines=99, bold=True))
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
            Text(left + span, 0.6 * size, reference, self.small, DARK_GREY, "end"),
        ]
        grid = parts.grid(side, 0.6, solved=True)
        return stack([parts.turned(Block(self.caption, caption)), grid, self._key(parts)])
