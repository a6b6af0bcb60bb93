"""Boards in which a space is a cell, so that no space may be trimmed or taken for a separator."""

import re

import numpy as np

from gridwise.core.checks import check_area
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.mines.formats.board import SYMBOLS
from gridwise.reading.headings import stated_size
from gridwise.reading.source import Document
from gridwise.reading.table import Line, Table, rectangle

_CELLS = b"*M. 12345678\n"


def spaced_table(text: str, document: Document) -> Table | None:
    """Stars among spaces, or counts with a space for 0. None if `text` is neither."""
    skipped, size, titles = _heading(text)
    body = text.split("\n", skipped)[-1]
    if '"' in body:
        body = re.sub(r'(?m)^ *+"([* ]++)",?+ *+$', r"\1", body)
    if (
        (" " not in body and not size)
        or not body.isascii()
        or body.encode().translate(None, _CELLS)
    ):
        return None
    lines = [Line(number, line) for number, line in enumerate(body.split("\n"), skipped + 1)]
    if any(digit in body for digit in "12345678"):
        # Beside a mine, a space cannot be a count of 0.
        is_zero = "." not in body and not size and not re.search(r"[*M] | [*M]", body)
        rows = _equally_long(lines) if is_zero and re.search("[*M]", body) else []
    elif "." in body or "M" in body:
        rows = _with_uneven_spaces(_equally_long(lines))
    else:
        rows = _sized_stars(lines, size, document) if size else _stars(lines, document)
    if not rows or size not in (None, (len(rows), len(rows[0].cells))):
        return None
    advice = "; if spaces were lost at the ends of rows, begin with a `rows cols` line"
    table = Table(rectangle(rows, advice))
    for title in titles:
        document.tell(title)
    return table


def _heading(text: str) -> tuple[int, tuple[int, int] | None, list[str]]:
    """The lines above the rows: their count, the size that they state, and notices."""
    skipped, size, titles = 0, None, []
    for number, line in enumerate(text[:2000].split("\n")[:-1], 1):
        if size is None and (size := stated_size(line)):
            skipped = number
        elif line.strip(SYMBOLS.either_case + ",;|\t") and re.search(r"[^\W\d]{3}", line):
            titles.append(f"skipped the title {quote(line.strip())} on line {number}")
            skipped = number
        elif line:
            break
    return skipped, size, titles


def _equally_long(lines: list[Line]) -> list[Line]:
    rows = [line for line in lines if line.cells]
    return rows if len({len(line.cells) for line in rows}) == 1 else []


def _with_uneven_spaces(rows: list[Line]) -> list[Line]:
    """Spaces in the same columns of every row are separators or margins."""
    if not rows:
        return []
    spaces = np.asarray(rectangle(rows)) == ord(" ")
    has_dots = any("." in line.cells for line in rows)
    compared = spaces[~spaces.all(axis=1)] if has_dots else spaces
    return rows if (compared != compared[:1]).any() else []


def _stars(lines: list[Line], document: Document) -> list[Line]:
    width = max((len(cells) for _, cells in lines if "*" in cells), default=0)
    rows = [
        line
        for line in lines
        if "*" in line.cells or (line.cells and width in (0, len(line.cells)))
    ]
    if _is_trimmed(rows) and rows[-1].number - rows[0].number >= len(rows):
        raise GridError(
            "an empty line among these stars may be a row whose spaces were lost: "
            "begin with a `rows cols` line, or write . for an empty cell"
        )
    if width and all(line.cells[-1] == " " for line in rows):
        document.tell("read the spaces at the ends of the rows as empty cells")
    if len(rows) < sum(bool(line.cells) for line in lines):
        document.tell("skipped a line of spaces that is not as long as the rows")
    return rows


def _sized_stars(lines: list[Line], size: tuple[int, int], document: Document) -> list[Line]:
    rows, cols = size
    check_area(rows, cols, MAX_FILE_BYTES)
    filled = [line for line in lines if line.cells]
    is_whole = len(lines) > rows and not any(line.cells for line in lines[rows:])
    if not (_is_trimmed(filled) and is_whole and cols):
        return [Line(n, str(cells[:cols]) + str(cells[cols:]).rstrip()) for n, cells in filled]
    if any(len(line.cells) < cols for line in lines[:rows]):
        document.tell("filled the short rows with empty cells, to the size on the first line")
    return [Line(number, str(cells).ljust(cols)) for number, cells in lines[:rows]]


def _is_trimmed(rows: list[Line]) -> bool:
    """Many editors cut the spaces off the end of every line."""
    return not any(line.cells[-1] == " " for line in rows)
