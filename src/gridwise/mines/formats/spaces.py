"""Boards in which a space is a cell, so that no space may be trimmed or taken for a separator."""

import re

import numpy as np

from gridwise.core.checks import check_area
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.core.reading.headings import stated_size
from gridwise.core.reading.source import Document
from gridwise.core.reading.table import Line, Table, rectangle
from gridwise.mines.formats.board import SYMBOLS

_CELLS = b"*. 12345678\n"
# A space beside a mine cannot be a count of 0.
_SPACE_BY_MINE = r"\* | \*"


def spaced_table(text: str, document: Document) -> Table | None:
    """Stars among spaces, or counts with a space for 0. None if `text` is neither."""
    head = text[:2000].split("\n")[:-1]
    skipped, size, titles = 0, None, []
    for number, line in enumerate(head, 1):
        if len(set(line) - set(SYMBOLS.either_case + ",;|\t")) > 1 and re.search(r"\w\w\w", line):
            titles.append(f"skipped the title {quote(line.strip())} on line {number}")
        elif size is None and (size := stated_size(line)):
            pass
        elif line:
            break
        else:
            continue
        skipped = number
    body = text.split("\n", skipped)[-1]
    if not body.isascii() or body.encode().translate(None, _CELLS):
        return None
    lines = [Line(number, line) for number, line in enumerate(body.split("\n"), skipped + 1)]
    if any(digit in body for digit in "12345678"):
        by_mine = re.search(_SPACE_BY_MINE, body)
        rows = None if by_mine or size or "*" not in body else _uneven_spaces(lines)
    elif "." in body:
        rows = _uneven_spaces(lines)
    else:
        rows = _stars(lines, size, document)
    if not rows or size not in (None, (len(rows), len(rows[0].cells))):
        return None
    advice = "; if spaces were lost at the ends of rows, begin with a `rows cols` line"
    table = Table(rectangle(rows, advice))
    for title in titles:
        document.tell(title)
    return table


def _uneven_spaces(lines: list[Line]) -> list[Line] | None:
    """Where other symbols mark empty cells, spaces are cells only if nothing else explains them."""
    rows = [line for line in lines if line.cells]
    if len({len(line.cells) for line in rows}) != 1:
        return None
    spaces = np.asarray(rectangle(rows)) == ord(" ")
    among_numbers = not any("." in line.cells for line in rows) and spaces.any()
    filled = spaces[~spaces.all(axis=1)]
    return rows if among_numbers or (filled != filled[:1]).any() else None


def _stars(
    lines: list[Line], size: tuple[int, int] | None, document: Document
) -> list[Line] | None:
    filled = [line for line in lines if line.cells]
    if not any(" " in line.cells for line in filled) and not size:
        return None
    trimmed = not any(line.cells[-1] == " " for line in filled)  # as many editors save a file
    if size:
        rows, cols = size
        check_area(rows, cols, MAX_FILE_BYTES)
        complete = lines[:-1]
        if trimmed and len(complete) >= rows and not any(line.cells for line in lines[rows:]):
            if any(len(line.cells) < cols for line in complete[:rows]):
                document.tell(
                    "filled the short rows with empty cells, to the size on the first line"
                )
            return [Line(number, str(cells).ljust(cols)) for number, cells in complete[:rows]]
        return [Line(n, str(cells[:cols]) + str(cells[cols:]).rstrip()) for n, cells in filled]
    if trimmed and filled[-1].number - filled[0].number >= len(filled):
        raise GridError(
            "an empty line among these stars may be a row whose spaces were lost: "
            "begin with a `rows cols` line, or write . for an empty cell"
        )
    return filled
