"""Makes a book and writes it."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from gridwise.core.atomic import kind_of, writing_to
from gridwise.core.checks import check_callback
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.notices import collect_notices, notify
from gridwise.core.options import lists_options, take_options
from gridwise.core.overwrites import check_output, protecting_inputs
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted
from gridwise.core.types import FilePath, JsonObject, Progress, Target
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Drawing, Page
from gridwise.picture.svg import to_svg
from gridwise.words.puzzle.book.grids import earlier_grids, replacing_grids
from gridwise.words.puzzle.book.layout import Layout, solutions_to_a_page
from gridwise.words.puzzle.book.trims import INCH, check_trim
from gridwise.words.puzzle.collection import Contents, Part, book_puzzles, gather, puzzle_of
from gridwise.words.puzzle.formats import BOOK_FORMAT, VERSION
from gridwise.words.puzzle.listing import check_listing, wants_clues
from gridwise.words.puzzle.make import reusable
from gridwise.words.puzzle.options import BookKeywords, BookOptions, PuzzleOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import check_text
from gridwise.words.puzzle.worksheet.printing import font_advice

FEWEST_PAGES = 24


class FitError(GridError):
    """Some lists will not fit. The message is `summary`, and then one of `lines` for each."""

    summary: Message
    lines: list[str]


@dataclass(frozen=True, repr=False)
class Book:
    """What `save_book` wrote."""

    puzzles: list[Puzzle]
    """Its puzzles, in order."""
    pages: int
    """The number of its pages."""
    trim: tuple[float, float]
    """The width and height of a page, in inches."""
    seed: int
    """It makes the same book of the same lists."""
    notices: list[str]
    """What whoever asked for the book should know."""

    def to_dict(self) -> JsonObject:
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


@lists_options(BookOptions, PuzzleOptions)
def save_book(
    puzzles: Contents,
    path: Target,
    *,
    grids: FilePath | None = None,
    progress: Progress | None = None,
    **options: Unpack[BookKeywords],
) -> Book:
    """Write many puzzles as one PDF that is ready for print on demand.

    Args:
        puzzles: `Puzzle`s, and paths of saved books, word lists or folders of them. Or a dict from
            each title to its words, which may be a dict from word to clue.
        path: A path that ends in .pdf, which is replaced atomically; or a binary file that is open
            for writing.
        grids: A folder for each grid alone, plain and solved, as SVG and as a PNG of 300 dpi. They
            replace those of an earlier book, and no other file.
        progress: Called as `progress(done, total)` while the book is made.
        **options

    Returns:
        The book's puzzles, size and notices. Each notice is also a `gridwise.Notice` warning.

    Raises:
        GridError: If any list will not fit. It names all such lists, and nothing is written.
    """
    values: JsonObject = dict(options)
    book = take_options(BookOptions, values)
    return write_book(puzzles, path, PuzzleOptions(**values), book, grids=grids, progress=progress)


@protecting_inputs()
def write_book(
    contents: Contents,
    target: Target,
    puzzle_options: PuzzleOptions,
    options: BookOptions,
    *,
    grids: FilePath | None = None,
    progress: Progress | None = None,
) -> Book:
    """`save_book`, with its options in their groups."""
    check_callback(progress)
    _check_outputs(target, grids)
    options, fonts = _checked(options), Fonts(options.font)
    seed = choose_seed(puzzle_options.seed)
    with collect_notices() as of_files:
        parts = gather(contents, clues=wants_clues(options.listing))
    stages = 3 if grids is None else 4

    def stage(number: int) -> Progress:
        def report(done: int, total: int) -> None:
            if progress:
                progress(number * len(parts) + done * len(parts) // total, stages * len(parts))

        return report

    same_size = not options.large_print
    made = book_puzzles(parts, seed, puzzle_options, same_size=same_size, progress=stage(0))
    layout, pages = _laid_out(parts, made, options, fonts, stage(1))
    puzzles = list(layout.puzzles)

    from gridwise.picture.pdf import to_pdf

    data = to_pdf(pages, fonts, layout.title, stage(2), author=options.author)
    with ExitStack() as files:
        if grids is not None:
            style = layout.area.style
            files.enter_context(replacing_grids(Path(grids), puzzles, fonts, style, stage(3)))
        files.enter_context(writing_to(target)).write(data)
    notices = [*_layout_notices(layout), *of_files, *_puzzle_notices(parts, puzzles)]
    for notice in notices:
        notify(notice)
    trim = round(layout.trim.width / INCH, 3), round(layout.trim.height / INCH, 3)
    return Book(puzzles, len(pages), trim, seed, notices)


def book_page(
    parts: Sequence[Part], index: int, puzzle_options: PuzzleOptions, options: BookOptions
) -> tuple[Puzzle, str]:
    """One of a book's puzzles, and its page as SVG, made without the rest of the book."""
    options, fonts = _checked(replace(options, solutions=0)), Fonts(options.font)
    seed = choose_seed(puzzle_options.seed) + index
    puzzle = puzzle_of(parts[index], replace(reusable(puzzle_options), seed=seed))
    check_listing(options.listing, [puzzle])
    with font_advice():
        (page,) = Layout([puzzle], options, fonts).puzzle_pages()
    if isinstance(page, GridError):
        raise page
    for notice in puzzle.notices:
        notify(notice)
    return puzzle, to_svg(Drawing(round(page.width), round(page.height), page.shapes), fonts, "pt")


def _check_outputs(target: Target, grids: FilePath | None) -> None:
    kind_of(target, None, ["pdf"])
    if isinstance(target, str | os.PathLike):
        check_output(target)
    if grids is not None:
        earlier_grids(Path(grids))


def _checked(options: BookOptions) -> BookOptions:
    """The options with their texts tidied. A bad one is refused before any long work."""
    check_trim(options.trim)
    return replace(
        options,
        solutions=solutions_to_a_page(options),
        title=check_text(options.title, "the title"),
        subtitle=check_text(options.subtitle, "the subtitle"),
        author=check_text(options.author, "the author"),
        copyright=check_text(options.copyright, "the copyright"),
    )


def _laid_out(
    parts: Sequence[Part],
    made: Sequence[Puzzle | GridError],
    options: BookOptions,
    fonts: Fonts,
    progress: Progress,
) -> tuple[Layout, list[Page]]:
    """All the pages. The error names both the lists that fit no grid and those that fit no page."""
    puzzles = [one for one in made if isinstance(one, Puzzle)]
    if not puzzles:
        raise _fit_error(parts, made)
    check_listing(options.listing, puzzles)
    with font_advice():
        layout = Layout(puzzles, options, fonts)
        laid = iter(layout.puzzle_pages(progress))
        outcomes = [next(laid) if isinstance(one, Puzzle) else one for one in made]
        middle = [page for page in outcomes if isinstance(page, Page)]
        if len(middle) < len(parts):
            raise _fit_error(parts, outcomes)
        return layout, [*layout.front_pages(), *middle, *layout.back_pages()]


def _name(index: int, part: Part) -> str:
    title = part.title if isinstance(part, Puzzle) else part.name
    return f"puzzle {index + 1}, {quote(title, 60)}" if title else f"puzzle {index + 1}"


def _fit_error(parts: Sequence[Part], outcomes: Sequence[object]) -> FitError:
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
    error = FitError(Message(summary, *(f"\n  {line}" for line in lines)))
    error.summary, error.lines = summary, lines
    return error


def _layout_notices(layout: Layout) -> list[str]:
    notices = []
    if layout.count < FEWEST_PAGES:
        notices.append(
            f"the book has {layout.count} pages, and print on demand needs at least {FEWEST_PAGES}"
        )
    if layout.per_page != layout.options.solutions:
        notices.append(
            f"the solutions are {layout.per_page} to a page, since "
            f"{layout.options.solutions} would be too small to read"
        )
    return notices


def _puzzle_notices(parts: Sequence[Part], puzzles: Sequence[Puzzle]) -> list[str]:
    """The notices of the puzzles, each with its puzzle's name unless all have it."""
    common = [one for one in puzzles[0].notices if all(one in puzzle.notices for puzzle in puzzles)]
    return common + [
        f"{_name(index, part)}: {notice}"
        for index, (part, puzzle) in enumerate(zip(parts, puzzles, strict=True))
        for notice in puzzle.notices
        if notice not in common
    ]
