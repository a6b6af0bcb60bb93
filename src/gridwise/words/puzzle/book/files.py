"""Makes a book and writes it."""

import os
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Unpack, get_args

from gridwise.core.atomic import kind_of, writing_to
from gridwise.core.checks import argument_error, check_callback, check_choice
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.limits import MAX_BACK_TEXT
from gridwise.core.notices import collect_notices, notify
from gridwise.core.options import lists_options, take_options
from gridwise.core.overwrites import check_output, protecting_inputs
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted
from gridwise.core.types import FilePath, JsonObject, Progress, Target
from gridwise.picture.fonts import Fonts
from gridwise.words.puzzle.book.cover import Cover
from gridwise.words.puzzle.book.cover_image import front_picture
from gridwise.words.puzzle.book.fitting import laid_out, puzzle_notices
from gridwise.words.puzzle.book.grids import earlier_grids, replacing_grids
from gridwise.words.puzzle.book.layout import Layout, solutions_to_a_page
from gridwise.words.puzzle.book.trims import (
    BLEED,
    INCH,
    check_trim,
    printer_notices,
    spine_width,
)
from gridwise.words.puzzle.building import reusable
from gridwise.words.puzzle.collection import Contents, book_puzzles, gather
from gridwise.words.puzzle.formats import BOOK_FORMAT, VERSION
from gridwise.words.puzzle.listing import wants_clues
from gridwise.words.puzzle.options import (
    BookKeywords,
    BookOptions,
    CoverScheme,
    PaperStock,
    PuzzleOptions,
)
from gridwise.words.puzzle.proofreading import book_notices
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import check_text
from gridwise.words.puzzle.worksheet.printing import font_advice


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
    spine: float = 0
    """The width of its spine, in inches."""
    first_puzzle_page: int = 3
    """The number of the page that has the first puzzle."""

    @property
    def cover_size(self) -> tuple[float, float]:
        """The width and height of its whole cover, with the bleed, in inches."""
        (width, height), bleed = self.trim, BLEED / INCH
        return round(2 * (bleed + width) + self.spine, 4), round(2 * bleed + height, 4)

    def to_dict(self) -> JsonObject:
        """As a JSON file, `save_book` takes this in place of the lists."""
        return {
            "format": BOOK_FORMAT,
            "version": VERSION,
            "pages": self.pages,
            "trim": list(self.trim),
            "spine": self.spine,
            "cover_size": list(self.cover_size),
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
    cover: Target | None = None,
    grids: FilePath | None = None,
    progress: Progress | None = None,
    **options: Unpack[BookKeywords],
) -> Book:
    """Write many puzzles as a book that is ready for print on demand: its pages, and its cover.

    Args:
        puzzles: `Puzzle`s, and paths of saved books, word lists or folders of them. Or a dict from
            each title to its words, which may be a dict from word to clue.
        path: A path that ends in .pdf, which is replaced atomically; or a binary file that is open
            for writing.
        cover: Another such path or file, for the cover: back, spine and front on one page.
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
    making = PuzzleOptions(**values)
    return write_book(puzzles, path, making, book, cover=cover, grids=grids, progress=progress)


@protecting_inputs()
def write_book(
    contents: Contents,
    target: Target,
    puzzle_options: PuzzleOptions,
    options: BookOptions,
    *,
    cover: Target | None = None,
    grids: FilePath | None = None,
    progress: Progress | None = None,
) -> Book:
    """`save_book`, with its options in their groups."""
    from gridwise.picture.pdf import creation_date, to_pdf

    check_callback(progress)
    _check_outputs(target, cover, grids)
    options, fonts = _checked(options), Fonts(options.font)
    picture = _cover_picture(options, has_cover=cover is not None)
    seed, puzzle_options = choose_seed(puzzle_options.seed), reusable(puzzle_options)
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
    layout, pages = laid_out(parts, made, puzzle_options, options, fonts, stage(1))
    puzzles = list(layout.puzzles)

    is_seeded = all(isinstance(part, Puzzle) and part.is_seeded for part in parts)
    date = creation_date(repeatable=is_seeded or puzzle_options.seed is not None)
    pdf = partial(to_pdf, fonts=fonts, title=layout.title, author=options.author, date=date)
    files = [(target, pdf(pages, progress=stage(2)))]
    with collect_notices() as of_cover, font_advice():
        if cover is not None:
            files.append((cover, pdf([Cover(layout, picture).page()])))
    notices = [*book_notices(puzzles), *_layout_notices(layout), *of_cover, *of_files]
    notices += puzzle_notices(parts, puzzles)
    for notice in notices:
        notify(notice)
    with ExitStack() as drafts:  # Nothing is replaced until all has been written.
        if grids is not None:
            style = layout.area.style._replace(smallest_type=0)
            drafts.enter_context(replacing_grids(Path(grids), puzzles, fonts, style, stage(3)))
        for file, data in files:
            stream = drafts.enter_context(writing_to(file))
            stream.write(data)
            if isinstance(file, str | os.PathLike):
                stream.flush()  # so that a full disk shows here
    trim = round(layout.trim.width / INCH, 3), round(layout.trim.height / INCH, 3)
    spine = round(spine_width(len(pages), options.paper_stock) / INCH, 4)
    return Book(puzzles, len(pages), trim, seed, notices, spine, layout.first_puzzle)


def _check_outputs(target: Target, cover: Target | None, grids: FilePath | None) -> None:
    names: set[object] = set()
    for file in [target] if cover is None else [target, cover]:
        kind_of(file, None, ["pdf"])
        if isinstance(file, str | os.PathLike):
            check_output(file)
        # On Windows and macOS, names that differ only in case are one file.
        name = getattr(file, "name", None) if hasattr(file, "write") else file
        names.add(
            os.path.realpath(name).casefold() if isinstance(name, str | os.PathLike) else id(file)
        )
    if cover is not None and len(names) == 1:
        raise argument_error("cover", "must be another file than the book's pages")
    if grids is not None:
        earlier_grids(Path(grids))


def _checked(options: BookOptions) -> BookOptions:
    """The options with their texts tidied. A bad one is refused before any long work."""
    from gridwise.picture.pdf import creation_date

    check_trim(options.trim)
    author, today = check_text(options.author, "the author"), creation_date(repeatable=False)
    copyright = f"© {today:%Y} {author}" if author else ""
    return replace(
        options,
        solutions=solutions_to_a_page(options),
        title=check_text(options.title, "the title"),
        subtitle=check_text(options.subtitle, "the subtitle"),
        author=author,
        copyright=check_text(options.copyright, "the copyright") or copyright,
        paper_stock=check_choice(options.paper_stock, "paper_stock", get_args(PaperStock)),
        cover_scheme=check_choice(options.cover_scheme, "cover_scheme", get_args(CoverScheme)),
        back_text=_checked_back_text(options.back_text),
    )


def _checked_back_text(text: str) -> str:
    name = "the text for the back"
    check_text(text, name, MAX_BACK_TEXT)
    return "\n".join(check_text(line, name, MAX_BACK_TEXT) for line in text.strip().splitlines())


def _cover_picture(options: BookOptions, *, has_cover: bool) -> bytes | None:
    if not has_cover and (options.cover_image is not None or options.back_text):
        given = Option("back_text" if options.back_text else "cover_image")
        raise GridError(Message(given, " needs ", Option("cover"), ", the file for the cover"))
    if options.cover_image is None:
        return None
    return front_picture(options.cover_image, check_trim(options.trim))


def _layout_notices(layout: Layout) -> list[str]:
    notices = printer_notices(layout.trim, layout.count, layout.options.paper_stock)
    if layout.per_page != layout.options.solutions:
        notices.append(
            f"the solutions are {layout.per_page} to a page, since "
            f"{layout.options.solutions} would be too small to print"
        )
    return notices
