"""Worksheets as a PDF or as a picture."""

import os
from collections.abc import Callable, Sequence

from gridwise.core.errors import GridError, Message, Option
from gridwise.core.limits import MAX_PAGE_PIXELS
from gridwise.draw.fonts import Fonts, MissingLetter
from gridwise.draw.shapes import Drawing
from gridwise.draw.worksheet.pages import LARGE, USUAL, Sheet
from gridwise.words import Puzzle

PIXELS_A_POINT = 3


def printed(
    puzzles: Sequence[Puzzle],
    kind: str,
    paper: str,
    large_print: bool,
    answers: bool | None,
    font: str | os.PathLike[str] | None,
    progress: Callable[[float, float], object] | None,
) -> tuple[bytes, list[str]]:
    """The file, and notices about it."""
    fonts = Fonts(font, embedded=kind != ".png")
    sizes, paged = LARGE if large_print else USUAL, kind == ".pdf"
    numbers = [f"{number} / {len(puzzles)}" for number in range(1, len(puzzles) + 1)]
    sheets = [
        Sheet(puzzle, fonts, paper, sizes, number if len(puzzles) > 1 else "", paged=paged)
        for puzzle, number in zip(puzzles, numbers, strict=True)
    ]
    # The answers come last, so that the pupils' pages can be printed as one range.
    sides = (False, True) if paged and answers is not False else (bool(answers),)
    try:
        pages = [page for side in sides for sheet in sheets for page in sheet.pages(solved=side)]
    except MissingLetter as error:
        advice = ": install one that can, or name its file with ", Option("font", ...)
        raise GridError(Message(str(error), *advice)) from None
    notices = [notice for sheet in sheets for notice in sheet.notices][:1]
    if paged:
        from gridwise.draw.pdf import to_pdf

        return to_pdf(pages, fonts, puzzles[0].title, progress), notices
    return _picture(pages[0], kind, fonts), notices


def _picture(page: Drawing, kind: str, fonts: Fonts) -> bytes:
    if kind == ".svg":
        from gridwise.draw.svg import to_svg

        return to_svg(page, fonts, "pt").encode()
    from gridwise.draw.png import to_png

    zoom = int((MAX_PAGE_PIXELS / (page.width * page.height)) ** 0.5)
    return to_png(page, fonts, min(max(zoom, 1), PIXELS_A_POINT))
