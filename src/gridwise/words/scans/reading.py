"""The way in: chooses the page and the puzzle, and reads text where there is some."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.extras import require
from gridwise.core.limits import MAX_SCAN_PIXELS
from gridwise.core.notices import notify
from gridwise.formats.options import ReadOptions
from gridwise.formats.source import Document, Source
from gridwise.picture.opening import is_picture, on_white, open_picture
from gridwise.words.scans import is_pdf
from gridwise.words.scans.lattice import as_rows, from_corner
from gridwise.words.scans.lists import word_list
from gridwise.words.scans.scan import Scan

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridwise.words.scans.pdf import Pdf

T = TypeVar("T")

TEXT_PAGES = 40
"""Pages that are searched for a first puzzle in text."""
PICTURE_PAGES = 6
"""The same for a puzzle that is a picture, which takes far longer."""
SAME_TYPE = 1.04
_FOR_TEXT = ("format", "encoding", "sheet", "symbols", "skip_lines")


def read_scan(source: Source, *, case: int | None = None, puzzle: int | None = None) -> Scan:
    """Read a word search or a Boggle-like board from a PDF, a screenshot, a scan or a photo.

    A picture, or a PDF without text, needs the `ocr` extra.

    Args:
        source: A path, a binary file that is open, or bytes.
        case: The page of a PDF, from 1. By default it is the first that has a puzzle.
        puzzle: Which of several grids on one page, from 1, in reading order.
    """
    return scan_of(Document.open(source, ReadOptions(case=case, puzzle=puzzle)))


def scan_of(document: Document) -> Scan:
    data, options = document.data, document.options
    with document.naming_messages():
        options.refuse(_FOR_TEXT, "is not for a PDF or a picture")
        if is_pdf(data):
            return _read_pdf(data, options)
        if not is_picture(data):
            raise GridError("this is neither a PDF nor a PNG, JPEG, WebP, GIF, BMP or TIFF picture")
        # A picture is one page, so either option chooses among its grids.
        option = (
            Option("puzzle", options.puzzle)
            if options.case is None
            else Option("case", options.case)
        )
        if scan := _read_picture(partial(_opened, data), option):
            return scan
        raise GridError(
            "found no grid of letters in this picture: it should be sharp, and show the whole grid"
        )


def _opened(data: bytes) -> "Image":
    return on_white(open_picture(data, MAX_SCAN_PIXELS))


def _read_picture(original: "Callable[[], Image]", option: Option) -> Scan | None:
    picture = original()  # a picture that is damaged or too large is that without the extra too
    require("cv2", "ocr")
    from gridwise.words.scans import photo

    grids = photo.find_grids(picture)
    return photo.read(_chosen(grids, option), grids, original) if grids else None


def _read_pdf(data: bytes, options: ReadOptions) -> Scan:
    from gridwise.words.scans.pdf import open_pdf, page_picture

    option = Option("puzzle", options.puzzle)
    with open_pdf(data) as pdf:
        count, is_ours = pdf.count, pdf.is_ours
        is_given = options.case is not None
        pages = [options.choose_case(count, "pages")] if is_given else list(range(count))
        for page in pages[:TEXT_PAGES]:
            if is_ours and page == 1 and not is_given:
                continue  # A worksheet never gets here, and in a book it is the rules' example.
            scan = _read_text(pdf, page, partial(page_picture, data, page), option)
            if scan:
                return _noting(scan, page, len(pages))
    for page in () if is_ours else pages[:PICTURE_PAGES]:
        if scan := _read_picture(partial(page_picture, data, page), option):
            return _noting(scan, page, len(pages))
    if count == 1:
        raise GridError("found no grid of letters in this PDF")
    where = f"on page {pages[0] + 1}" if is_given else f"on the first of its {count:,} pages"
    if not is_given and count <= (TEXT_PAGES if is_ours else PICTURE_PAGES):
        raise GridError(f"found no grid of letters on its {count} pages")
    raise GridError(
        Message(
            f"found no grid of letters {where}: for another page, give its number as ",
            Option("case", ...),
        )
    )


def _noting(scan: Scan, page: int, count: int) -> Scan:
    if count > 1:
        read = f"read page {page + 1} of {count:,}: for another, give its number as "
        notify(Message(read, Option("case", ...)))
    return scan


def _read_text(
    pdf: "Pdf", index: int, original: "Callable[[], Image]", option: Option
) -> Scan | None:
    from gridwise.words.scans.text_layer import read_page

    page = pdf.page(index)
    grids, phrases = read_page(page.characters(), pdf.is_ours)
    if not grids:
        return None
    cells, centres = _chosen(grids, option)
    rows = as_rows(cells)
    listed = partial(word_list, grid=rows, size_ratio=SAME_TYPE, by_spaces=not pdf.is_ours)
    if pdf.is_ours:
        # A grid may hold its title, or the hidden message that is printed under a book's solution.
        bottom = max(centre.imag for centre in centres.values())
        phrases = [phrase for phrase in phrases if phrase.middle > bottom]
    words = listed(phrases, fewest=1 if pdf.is_ours and index == 0 else 2)
    # A long list has pages of its own.
    for later in () if words else range(index + 1, min(index + TEXT_PAGES, pdf.count)):
        others, phrases = read_page(pdf.page(later).characters(), pdf.is_ours)
        if others or not (more := listed(phrases, fewest=3)):
            break
        words = [*(words or ()), *more]
    pixels = {cell: page.pixel(centre) for cell, centre in from_corner(centres).items()}
    return Scan(rows, words, [], pixels, original)


def _chosen(grids: list[T], option: Option) -> T:
    """The grid that the option numbers, or else the first."""
    if option.value is None:
        if len(grids) > 1:
            several = f"the page holds {len(grids)} grids: read the first; the next is "
            notify(Message(several, Option("puzzle", 2)))
        return grids[0]
    if not 0 < (number := check_int(option.value, option.keyword)) <= len(grids):
        allowed = f"from 1 to {len(grids)}" if len(grids) > 1 else "1"
        fault = f" must be {allowed} for this page, not {quote(number)}"
        raise GridError(Message(Option(option.keyword), fault))
    return grids[number - 1]
