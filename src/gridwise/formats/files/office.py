"""What workbooks and documents share: a zip archive, and sheets of cells."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES
from gridwise.formats.options import ReadOptions
from gridwise.formats.pages import UNREADABLE, Page, is_blank, sheet_line


def is_zip_with(data: bytes, part: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and part in data


@contextmanager
def unpacking(data: bytes, what: str) -> Iterator[None]:
    """Check the size first. In the block, a library's own errors become a GridError."""
    import zipfile

    try:
        # zipfile never unpacks more than the size that an entry declares.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
        if size > MAX_WORKBOOK_BYTES:
            limit = MAX_WORKBOOK_BYTES >> 20
            raise GridError(f"unpacked, this {what} is past the limit of {limit} MiB")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            yield
    except (GridError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise GridError(f"this {what} is damaged or cut off: {quote(str(error), 80)}") from None


def sheet_page(name: str, cells: Iterable[tuple[int, int, str]], *, is_hidden: bool) -> Page:
    """From the row, column and text of each filled cell, counted from 1."""
    rows: dict[int, dict[int, str]] = {}
    height = width = 0
    for row, col, text in cells:
        height, width = max(height, row), max(width, col)
        if height * width > MAX_SHEET_CELLS:
            raise GridError(f"the sheet is past the limit of {MAX_SHEET_CELLS:,} cells")
        rows.setdefault(row, {})[col] = text
    lines = [
        (row, sheet_line(rows.get(row, {}).get(col, "") for col in range(1, width + 1)))
        for row in range(1, height + 1)
    ]
    return Page(lines, name, is_hidden, is_table=True)


def unreadable(row: int, col: int, fault: str) -> str:
    """The text for a cell that holds what no one typed."""
    name = ""
    while col:
        col, letter = divmod(col - 1, 26)
        name = chr(ord("A") + letter) + name
    return f"{UNREADABLE}cell {name}{row} holds {fault}"


def chosen_pages(pages: list[Page], options: ReadOptions) -> list[Page]:
    """The sheet that was asked for, or else each one that shows something."""
    if options.sheet is not None:
        choices = {str(number): page for number, page in enumerate(pages, 1)}
        if isinstance(options.sheet, str):
            choices |= {page.name.strip().casefold(): page for page in pages}
        if (wanted := str(options.sheet).strip().casefold()) not in choices:
            raise GridError(f"there is no sheet {quote(options.sheet)}, only {_names(pages)}")
        return [choices[wanted]]
    shown = [page for page in pages if not page.is_hidden]
    if not (filled := [page for page in shown if not all(is_blank(t) for _, t in page.lines)]):
        raise GridError("the file is empty")
    return filled


def only_page(pages: list[Page]) -> Page:
    if len(pages) > 1:
        fault = f"several sheets are filled ({_names(pages)}): choose one with "
        raise GridError(Message(fault, Option("sheet", ...)))
    return pages[0]


def _names(pages: list[Page]) -> str:
    names = [quote(page.name) for page in pages[:10]]
    return ", ".join([*names, "..."] if pages[10:] else names)
