"""Worksheets as a PDF or as a picture."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gridwise.core.errors import GridError, Message, Option
from gridwise.core.types import Progress
from gridwise.picture.fonts import Fonts, MissingLetter
from gridwise.picture.shapes import Drawing
from gridwise.words.puzzle.options import SheetOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.grid import Style
from gridwise.words.puzzle.worksheet.headings import copy_numbers
from gridwise.words.puzzle.worksheet.pages import LARGE, USUAL, Sheet, grid_alone

MAX_PAGE_PIXELS = 12_000_000
PIXELS_A_POINT = 3
PRESS_DPI = 300
GRID_CELL = 30
"""In points: a grid of 15x15 is then over 6 inches wide."""


@contextmanager
def font_advice() -> Iterator[None]:
    """Add what to do about it to the error for a letter that no font has."""
    try:
        yield
    except MissingLetter as error:
        advice = ": install one that can, or name its file with ", Option("font", ...)
        raise GridError(Message(str(error), *advice)) from None


def printed(
    puzzles: Sequence[Puzzle], kind: str, options: SheetOptions, progress: Progress | None
) -> bytes:
    """The puzzles as a file of this kind: .pdf, .png or .svg."""
    fonts = Fonts(options.font, embedded=kind != ".png")
    style, answers = Style(options.listing, options.grid_lines), options.answers
    if options.grid_only:
        return grid_picture(puzzles[0], kind, fonts, style, solved=bool(answers))
    sizes, paged = LARGE if options.large_print else USUAL, kind == ".pdf"
    sheets = [
        Sheet(puzzle, fonts, options.paper.lower(), sizes, number, paged=paged, style=style)
        for puzzle, number in zip(puzzles, copy_numbers(len(puzzles)), strict=True)
    ]
    # The answers come last, so that the pupils' pages can be printed as one range.
    sides = (False, True) if paged and answers is not False else (bool(answers),)
    with font_advice():
        pages = [page for side in sides for sheet in sheets for page in sheet.pages(solved=side)]
    if paged:
        from gridwise.picture.pdf import creation_date, to_pdf

        date = creation_date(repeatable=all(puzzle.is_seeded for puzzle in puzzles))
        return to_pdf(pages, fonts, puzzles[0].title, progress, date=date)
    zoom = int((MAX_PAGE_PIXELS / (pages[0].width * pages[0].height)) ** 0.5)
    return _picture(pages[0], kind, fonts, min(max(zoom, 1), PIXELS_A_POINT))


def grid_picture(puzzle: Puzzle, kind: str, fonts: Fonts, style: Style, *, solved: bool) -> bytes:
    """The grid alone. A very large one gets smaller cells, so that a PNG keeps its resolution."""
    zoom = PRESS_DPI / 72
    most = (MAX_PAGE_PIXELS / (len(puzzle.grid) * len(puzzle.grid[0]))) ** 0.5 / zoom
    with font_advice():
        drawing = grid_alone(puzzle, fonts, style, min(most, GRID_CELL), solved=solved)
    return _picture(drawing, kind, fonts, zoom)


def _picture(page: Drawing, kind: str, fonts: Fonts, zoom: float) -> bytes:
    if kind == ".svg":
        from gridwise.picture.svg import to_svg

        return to_svg(page, fonts, "pt").encode()
    from gridwise.picture.png import to_png

    return to_png(page, fonts, zoom)
