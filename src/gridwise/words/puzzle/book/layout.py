"""Puts a book's pages in order, with their margins, numbers and references."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from gridwise.core.checks import argument_error, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.types import Progress
from gridwise.picture.fonts import Fonts, MissingLetter
from gridwise.picture.shapes import Line, Page, Text
from gridwise.words.puzzle.book import front
from gridwise.words.puzzle.book.contents import TableOfContents
from gridwise.words.puzzle.book.pages import Area, PuzzlePage
from gridwise.words.puzzle.book.solutions import LAYOUTS, Solutions
from gridwise.words.puzzle.book.trims import MARGIN, SMALLEST_TYPE, check_trim, inside_margin
from gridwise.words.puzzle.directions import is_right_to_left
from gridwise.words.puzzle.options import BookOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.blocks import BLACK, DARK_GREY, Block, gap, shortened, stack
from gridwise.words.puzzle.worksheet.grid import Style
from gridwise.words.puzzle.worksheet.headings import headings
from gridwise.words.puzzle.worksheet.parts import LARGE_PRINT

FOOTER = 24
FRONT_PAGES = 2


def solutions_to_a_page(options: BookOptions) -> int:
    """As many as were asked for, or the default."""
    if options.solutions is None:
        return 4 if options.large_print else 6
    if (count := check_int(options.solutions, "solutions")) and count not in LAYOUTS:
        problem = f"must be 6, 4, 2 or 1 to a page, or 0, not {quote(count)}"
        raise argument_error("solutions", problem)
    return count


@contextmanager
def _naming_puzzle(index: int) -> Iterator[None]:
    try:
        yield
    except MissingLetter as error:
        raise MissingLetter(f"puzzle {index + 1}: {error}") from None


class Layout:
    """The title, the rules, any contents, a page for each puzzle, and the solutions.

    The margins depend on the number of pages, and that on how many solutions can share one.
    """

    def __init__(self, puzzles: Sequence[Puzzle], options: BookOptions, fonts: Fonts) -> None:
        self.puzzles, self.options, self.trim = puzzles, options, check_trim(options.trim)
        self.title = options.title or headings(puzzles[0].language).title
        self.right_to_left = is_right_to_left(puzzle.words[0] for puzzle in puzzles)
        most = solutions_to_a_page(options)
        for per_page in [count for count in LAYOUTS if count <= most] or [0]:
            self.per_page = per_page
            self._set_margins(fonts)
            heading = self.parts.text(self.parts.headings.solutions, self.area.size(16), bold=True)
            self.solutions = (
                Solutions(self.area, stack([heading, gap(2)]), per_page) if per_page else None
            )
            if all(map(self._is_legible, range(len(puzzles)))):
                break

    def _is_legible(self, index: int) -> bool:
        """Whether a puzzle's solution, if it has one, can be printed."""
        with _naming_puzzle(index):
            return not self.solutions or self.solutions.is_legible(self.puzzles[index])

    def _set_margins(self, fonts: Fonts) -> None:
        """Widen the inside margin until it suits the number of pages that it leads to."""
        smallest = LARGE_PRINT if self.options.large_print else SMALLEST_TYPE
        style = Style(self.options.listing, self.options.grid_lines, True, smallest)
        is_mixed = len({puzzle.winding for puzzle in self.puzzles}) > 1
        height = self.trim.height - 2 * MARGIN - FOOTER
        self.count, self.inside = 0, 0.0
        while self.inside < inside_margin(self.count):
            self.inside, width = inside_margin(self.count), self.trim.text_width(self.count)
            self.area = Area(width, height, fonts, style, is_mixed)
            self._number_pages()

    def _number_pages(self) -> None:
        self.parts = self.area.parts(self.puzzles[0])
        self.contents = None
        if self.options.contents:
            names = self.parts.headings
            entries = [
                (str(number), puzzle.title or names.puzzle.format(number))
                for number, puzzle in enumerate(self.puzzles, 1)
            ]
            entries += [("", names.solutions)] if self.per_page else []
            self.contents = TableOfContents(self.area, self.parts, entries)
        self.first_puzzle = FRONT_PAGES + (self.contents.count if self.contents else 0) + 1
        self.first_solution = self.first_puzzle + len(self.puzzles)
        solved = math.ceil(len(self.puzzles) / self.per_page) if self.per_page else 0
        self.count = self.first_solution - 1 + solved
        self.count += self.count % 2  # a sheet has two sides

    def puzzle_pages(self, progress: Progress | None = None) -> list[Page | GridError]:
        """Each puzzle's page, or why it has none."""
        pages: list[Page | GridError] = []
        for index, puzzle in enumerate(self.puzzles):
            reference = ""
            if self.per_page:
                solved_on = self.first_solution + index // self.per_page
                reference = self.area.parts(puzzle).headings.solution_page.format(solved_on)
            try:
                with _naming_puzzle(index):
                    body = PuzzlePage(self.area, puzzle, index + 1).block()
                if not self._is_legible(index):
                    raise GridError("its solution would be too small to read")
                pages.append(self._page(body, self.first_puzzle + index, reference))
            except MissingLetter:  # a shorter list would not help
                raise
            except GridError as error:
                pages.append(error)
            if progress:
                progress(index + 1, len(self.puzzles))
        return pages

    def front_pages(self) -> list[Page]:
        area, options = self.area, replace(self.options, title=self.title)
        pages = [
            self._page(front.title_page(area, self.parts, options, len(self.puzzles)), 1, None),
            self._page(
                front.rules_page(area, self.parts, self.puzzles, options.copyright), 2, None
            ),
        ]
        if self.contents:
            numbers = range(self.first_puzzle, self.first_puzzle + len(self.contents.entries))
            for number, body in enumerate(self.contents.pages(numbers), FRONT_PAGES + 1):
                pages.append(self._page(body, number, ""))
        return pages

    def back_pages(self) -> list[Page]:
        pages: list[Page] = []
        if self.solutions:
            numbered = self._numbered()
            for start in range(0, len(numbered), self.per_page):
                body = self.solutions.page(
                    numbered[start : start + self.per_page], self.right_to_left
                )
                pages.append(self._page(body, self.first_solution + len(pages), ""))
        if self.first_solution + len(pages) == self.count:
            pages.append(self._page(gap(0), self.count, None))
        return pages

    def _numbered(self) -> list[tuple[Puzzle, int, int]]:
        return [(one, n + 1, self.first_puzzle + n) for n, one in enumerate(self.puzzles)]

    def _page(self, body: Block, number: int, footer: str | None) -> Page:
        """The number is in the outer corner, and the footer in the inner. None leaves out both."""
        is_on_right = (number % 2 == 1) != self.right_to_left
        size = self.area.size(9)
        y = self.area.height + FOOTER - 0.7 * size
        shapes: list[Line | Text] = []
        if footer is not None:
            shapes.append(Text(self.area.width, y, str(number), size, BLACK, "end", bold=True))
        if footer:
            footer = shortened(self.area.fonts, footer, self.area.width / size - 2.2)
            shapes.append(Text(0, y, footer, size, DARK_GREY, "start"))
        foot = Block(0, shapes) if is_on_right else Block(0, shapes).mirrored(self.area.width)
        left = self.inside if is_on_right else MARGIN
        return Page(*self.trim, body.overlaid(foot).at(left, MARGIN))
