"""Worksheets as a PDF or as a picture."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from gridwise.core.errors import GridError, Message, Option
from gridwise.picture.fonts import Fonts, MissingLetter
from gridwise.picture.shapes import Drawing
from gridwise.words import Puzzle
from gridwise.words.puzzle.worksheet.grid import Style
from gridwise.words.puzzle.worksheet.pages import LARGE, USUAL, Sheet, grid_alone

MAX_PAGE_PIXELS = 12_000_000


PIXELS_A_POINT = 3
PRESS_DPI = 300
GRID_CELL = 30
"""In points: a grid of 15x15 is then over 6 inches wide."""


@contextmanager
def font_advice() -> Iterator[None]:
    try:
        yield
    except MissingLetter as error:
        advice = ": install one that can, or name its file with ", Option("font", ...)
        raise GridError(Message(str(error), *advice)) from None


def printed(
    puzzles: Sequence[Puzzle],
    kind: str,
    fonts: Fonts,
    style: Style,
    *,
    paper: str,
    large_print: bool,
    answers: bool | None,
    progress: Callable[[float, float], object] | None,
) -> tuple[bytes, list[str]]:
    """The file, and notices about it."""
    sizes, paged = LARGE if large_print else USUAL, kind == ".pdf"
    numbers = [f"{number} / {len(puzzles)}" for number in range(1, len(puzzles) + 1)]
    sheets = [
        Sheet(puzzle, fonts, paper, sizes, number * (len(puzzles) > 1), paged=paged, style=style)
        for puzzle, number in zip(puzzles, numbers, strict=True)
    ]
    # The answers come last, so that the pupils' pages can be printed as one range.
    sides = (False, True) if paged and answers is not False else (bool(answers),)
    with font_advice():
        pages = [page for side in sides for sheet in sheets for page in sheet.pages(solved=side)]
    notices = list(dict.fromkeys(notice for sheet in sheets for notice in sheet.notices))
    if paged:
        from gridwise.picture.pdf import to_pdf

        return to_pdf(pages, fonts, puzzles[0].title, progress), notices
    zoom = int((MAX_PAGE_PIXELS / (pages[0].width * pages[0].height)) ** 0.5)
    return _picture(pages[0], kind, fonts, min(max(zoom, 1), PIXELS_A_POINT)), notices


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
