"""Makes a book and writes it."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from gridwise.core.atomic import replacing
from gridwise.core.checks import check_callback, check_int, refusal
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.overwrites import check_output, protecting_inputs
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Page
from gridwise.words import Puzzle
from gridwise.words.puzzle.book.front import Credits
from gridwise.words.puzzle.book.grids import earlier_grids, replacing_grids
from gridwise.words.puzzle.book.layout import Layout
from gridwise.words.puzzle.book.puzzles import LAYOUTS
from gridwise.words.puzzle.book.trims import INCH, check_trim
from gridwise.words.puzzle.collection import Contents, Part, gather, make_all
from gridwise.words.puzzle.copies import Options
from gridwise.words.puzzle.formats import BOOK_FORMAT, VERSION
from gridwise.words.puzzle.listing import Listing, check_listing, wants_clues
from gridwise.words.puzzle.spelling import check_text
from gridwise.words.puzzle.worksheet.grid import Style
from gridwise.words.puzzle.worksheet.headings import headings
from gridwise.words.puzzle.worksheet.printing import font_advice

FEWEST_PAGES = 24


class Misfits(GridError):
    """Some lists will not fit. The message is `summary`, and then one of `lines` for each."""

    summary: Message
    lines: list[str]


@dataclass(frozen=True, repr=False)
class Book:
    """What `save_book` wrote."""

    puzzles: list[Puzzle]
    pages: int
    trim: tuple[float, float]
    """The width and height of a page, in inches."""
    seed: int
    """It makes the same book of the same lists."""
    notices: list[str]

    def to_dict(self) -> dict[str, Any]:
        """As a JSON file, `save_book` takes this in place of the lists."""
        return {
            "format": BOOK_FORMAT,
            "version": VERSION,
            "pages": self.pages,
            "trim": list(self.trim),
            "seed": self.seed,
            "notices": list(map(str, self.notices)),
            "puzzles": [puzzle.to_dict() for puzzle in self.puzzles],
        }

    def __repr__(self) -> str:
        return f"<Book of {counted(len(self.puzzles), 'puzzle')} on {self.pages} pages>"


@protecting_inputs()
def save_book(
    puzzles: Contents,
    path: str | os.PathLike[str],
    *,
    trim: str = "6x9",
    title: str = "",
    subtitle: str = "",
    author: str = "",
    copyright: str = "",
    contents: bool = False,
    solutions: int | None = None,
    large_print: bool = False,
    listing: Listing | None = None,
    grid_lines: bool = False,
    font: str | os.PathLike[str] | None = None,
    grids: str | os.PathLike[str] | None = None,
    progress: Callable[[float, float], object] | None = None,
    **options: Unpack[Options],
) -> Book:
    """Write a PDF that is ready for print on demand. If any list won't fit, the `GridError`
    names all that won't, and nothing is written.

    puzzles: `Puzzle`s, and paths of saved books, lists or folders of them. Or a dict from each
        title to its words, which may be a dict from word to clue.
    trim: "6x9", "8.5x11" or any other width and height in inches; "152x229mm"; "A4" or "A5".
    solutions: how many to a page: 6 (the default), 4 (the default in large print), 2 or 1; or 0.
    grids: a folder for each grid alone, plain and solved, as SVG and as a PNG of 300 dpi.
        They replace those of an earlier book, and no other file.
    options: those of `make_puzzle`, for every list. The rest are those of `save_puzzles`.
    """
    if Path(path).suffix.lower() != ".pdf":
        raise GridError("a book's name must end in .pdf")
    check_callback(progress)
    check_output(path)
    if grids is not None:
        earlier_grids(Path(grids))
    size, per_page = check_trim(trim), _check_solutions(solutions, large_print)
    texts = zip(Credits._fields, (title, subtitle, author, copyright), strict=True)
    credits = Credits(*(check_text(text, f"the {name}") for name, text in texts))
    fonts, seed = Fonts(font), choose_seed(options.get("seed"))
    notices: list[str] = []
    parts = gather(puzzles, notices, clues=wants_clues(listing))
    stages = 3 if grids is None else 4

    def stage(number: int) -> Callable[..., object]:
        count = len(parts)
        return lambda done, total=count: progress and progress(number + done / total, stages)

    made = make_all(parts, seed, options, same_size=not large_print, progress=stage(0))
    good = [one for one in made if isinstance(one, Puzzle)]
    if not good:
        raise _misfits(parts, made)
    style = Style(check_listing(listing, good), grid_lines, for_press=True)
    credits = credits._replace(title=credits.title or headings(good[0].language).title)
    with font_advice():
        layout = Layout(
            good, size, fonts, style, large_print=large_print, contents=contents, solutions=per_page
        )
        laid = iter(layout.puzzle_pages(stage(1)))
        outcomes = [next(laid) if isinstance(one, Puzzle) else one for one in made]
        middle = [page for page in outcomes if isinstance(page, Page)]
        if len(middle) < len(parts):
            raise _misfits(parts, outcomes)
        pages = [*layout.front_pages(credits), *middle, *layout.back_pages()]

    from gridwise.picture.pdf import to_pdf

    data = to_pdf(pages, fonts, credits.title, stage(2), author=credits.author)
    with ExitStack() as files:
        if grids is not None:
            files.enter_context(replacing_grids(Path(grids), good, fonts, style, stage(3)))
        files.enter_context(replacing(path)).write(data)
    notices = [*_notices(layout, per_page), *notices, *_puzzle_notices(parts, good)]
    return Book(
        good, len(pages), (round(size.width / INCH, 3), round(size.height / INCH, 3)), seed, notices
    )


def _check_solutions(solutions: Any, large_print: bool) -> int:
    if solutions is None:
        return 4 if large_print else 6
    if (count := check_int(solutions, "solutions")) and count not in LAYOUTS:
        raise refusal("solutions", f"must be 6, 4, 2 or 1 to a page, or 0, not {quote(count)}")
    return count


def _name(index: int, part: Part) -> str:
    title = part.title if isinstance(part, Puzzle) else part.name
    return f"puzzle {index + 1}" + f", {quote(title, 60)}" * bool(title)


def _misfits(parts: Sequence[Part], outcomes: Sequence[object]) -> Misfits:
    lines = [
        f"{_name(index, part)}: {outcome}"
        for index, (part, outcome) in enumerate(zip(parts, outcomes, strict=True))
        if isinstance(outcome, GridError)
    ]
    summary = Message(
        f"{len(lines)} of {len(parts)} lists will not fit, so nothing was written: ",
        "shorten them, or change the size of the grid or ",
        Option("trim"),
    )
    error = Misfits(Message(summary, *(f"\n  {line}" for line in lines)))
    error.summary, error.lines = summary, lines
    return error


def _notices(layout: Layout, per_page: int) -> list[str]:
    notices = []
    if layout.count < FEWEST_PAGES:
        notices.append(
            f"the book has {layout.count} pages, and print on demand needs at least {FEWEST_PAGES}"
        )
    if layout.per_page != per_page:
        notices.append(
            f"the solutions are {layout.per_page} to a page, since "
            f"{per_page} would be too small to read"
        )
    return notices


def _puzzle_notices(parts: Sequence[Part], puzzles: Sequence[Puzzle]) -> list[str]:
    """Each with the name of its puzzle, unless all have it."""
    common = [one for one in puzzles[0].notices if all(one in puzzle.notices for puzzle in puzzles)]
    return common + [
        f"{_name(index, part)}: {notice}"
        for index, (part, puzzle) in enumerate(zip(parts, puzzles, strict=True))
        for notice in puzzle.notices
        if notice not in common
    ]
