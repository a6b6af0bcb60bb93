"""A book's puzzle pages, without their margins and page numbers."""

from dataclasses import replace
from typing import NamedTuple

from gridwise.core.errors import GridError
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Line, Text
from gridwise.words.puzzle.book.alphabetical import sort_key
from gridwise.words.puzzle.listing import items
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import Spelling
from gridwise.words.puzzle.worksheet.blocks import DARK_GREY, THINNEST, Block, gap, stack
from gridwise.words.puzzle.worksheet.grid import RULE, Style, extent
from gridwise.words.puzzle.worksheet.parts import LARGE_PRINT, Parts

SMALLEST_CELL = 11
LARGEST_CELL = 64
"""At 6x9."""


class Area(NamedTuple):
    """The part of a page within its margins and above its footer, and how it is set."""

    width: float
    height: float
    fonts: Fonts
    style: Style
    is_mixed: bool
    """The book has both straight and winding puzzles."""

    @property
    def large_print(self) -> bool:
        return self.style.smallest_type >= LARGE_PRINT

    @property
    def scale(self) -> float:
        """Type grows a little with the page. It is about 1 at 6x9 inches."""
        return min(max(min(self.width / 349, self.height / 546), 0.85), 1.25)

    def size(self, usual: float) -> float:
        """The size of some text that is `usual` points at 6x9."""
        return max(usual * self.scale, self.style.smallest_type)

    def parts(self, puzzle: Puzzle) -> Parts:
        return Parts(puzzle, self.fonts, self.style, self.width)


def spelling_of(puzzle: Puzzle) -> Spelling:
    """The case of its grid."""
    is_lower = "".join(answer.word for answer in puzzle.answers).islower()
    return Spelling("lower" if is_lower else "upper", puzzle.language)


def as_listed(puzzle: Puzzle, style: Style) -> Puzzle:
    """With its words in the grid's case, and in alphabetical order unless clues stand for them."""
    spelling = spelling_of(puzzle)
    pairs = list(zip(map(spelling.in_case, puzzle.words), puzzle.answers, strict=True))
    if not any(item.clue for item in items(puzzle, style.listing)):
        pairs.sort(key=lambda pair: sort_key(pair[0], puzzle.language))
    return replace(
        puzzle,
        words=[word for word, _ in pairs],
        answers=[answer for _, answer in pairs],
        clues={spelling.in_case(word): clue for word, clue in puzzle.clues.items()},
    )


class PuzzlePage:
    """A puzzle's number, directions and title; its grid; its list; and any message."""

    def __init__(self, area: Area, puzzle: Puzzle, number: int) -> None:
        self.area, self.puzzle, self.number = area, puzzle, number
        self.parts = area.parts(as_listed(puzzle, area.style))
        self.message = self.parts.message(area.size(10))
        self.least = max(self.parts.smallest_side, SMALLEST_CELL)

    def block(self) -> Block:
        """The list takes the largest type that leaves the grid its share of the page."""
        area, parts = self.area, self.parts
        head, space = self._head(tight=False), 12 * area.scale
        room = area.height - head.height - self.message.height - 2.5 * space
        widest = min(parts.side(room), LARGEST_CELL * area.scale)
        usual = 20 if area.large_print else area.size(12)
        larger = [size for size in (26, 22, 18, 15) if usual < size < widest / 2]
        smaller = [18, 17, LARGE_PRINT] if area.large_print else map(area.size, (11, 10, 9, 8))
        loose = [(size, False) for size in (*larger, usual, *smaller)]
        for size, tight in (*loose, (area.size(8), True)):
            words = parts.whole_list(size, tight=tight)
            side = min(parts.side(room - words.height), widest)
            enough = 0.92 * widest if size > usual else min(widest, 1.8 * size)
            if side >= max(enough, self.least):
                break
        if side < self.least:
            head, words, room = self._tightest()
            side, space = min(parts.side(room - words.height), self.least), 4
        if side < self.least:
            raise self._error(widest)
        grid = parts.grid(side, 0.7 if area.large_print else 0.64, solved=False)
        spare = room - grid.height - words.height
        above, below = gap(space / 2 + spare / 4), gap(1.4 * space + spare / 3)
        return stack([head, above, grid, below, words, self.message])

    def largest_grid(self) -> tuple[int, int]:
        """The most rows and columns that leave room for the list."""
        _, words, room = self._tightest()
        frame = extent(self.puzzle, self.area.style)[0] - len(self.puzzle.grid)
        height, width = room - words.height, self.area.width
        return int(height / self.least - frame), int(width / self.least - frame)

    def _tightest(self) -> tuple[Block, Block, float]:
        """The head and the list as short as they can be, and the room for the list and grid."""
        head = self._head(tight=True)
        words = self.parts.whole_list(self.area.size(8), tight=True)
        return head, words, self.area.height - head.height - self.message.height - 8

    def _head(self, *, tight: bool) -> Block:
        area, parts, puzzle = self.area, self.parts, self.puzzle
        size, name = area.size(10), parts.headings.puzzle.format(self.number)
        label = [Text(0, 0.5 * size, name, size, DARK_GREY, "start")] if puzzle.title else []
        rule = Line([(0, 1.3 * size), (area.width, 1.3 * size)], THINNEST, RULE)
        line = parts.turned(Block(1.3 * size + (3 if tight else 7) * area.scale, [*label, rule]))
        line = line.overlaid(parts.arrows(min(0.85 * size, area.width / 32), 0.5 * size))
        text = puzzle.title or name
        one_line = (area.width - 1) / max(area.fonts.weight(True).set(text).width, 1)
        size = min(max(one_line, area.size(15)), area.size(17 if tight else 22))
        # That words wind is said once, on the page of rules, unless only some puzzles do.
        is_told = puzzle.instructions or area.is_mixed
        instructions = parts.instructions(area.size(10)) if is_told else gap(0)
        return stack([line, parts.text(text, size, bold=True, tight=tight), instructions])

    def _error(self, widest: float) -> GridError:
        grid, words = self.puzzle.grid, len(self.puzzle.words)
        what = "is too large" if widest < self.least else f"and its {words} words are too much"
        page = "one page in large print" if self.area.large_print else "one page"
        return GridError(f"the {len(grid)}x{len(grid[0])} grid {what} for {page}")
