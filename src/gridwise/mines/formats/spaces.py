"""Boards in which a space is a cell, so that no space may be trimmed or taken for a separator."""

import re
from itertools import pairwise, takewhile

from gridwise.core.checks import check_area
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.reading.blocks import numbers_on
from gridwise.reading.source import Document
from gridwise.reading.splitting import Texts

_ROW = re.compile(r'([*M. 1-8#?HFxX_■-◿-]++)|\s*+"([* 1-8]++)",?\s*+')
_NO_ZEROS = r"[*M] | [*M]|\."
_LOST = "begin with a `rows cols` line, or write . for an empty cell"


def fill_spaces(lines: Texts, document: Document) -> Texts | None:
    """With a symbol for each space among stars, or in place of 0. None if they are no cells."""
    top, size = 0, list[int]()
    for (_, text), (_, after) in pairwise(lines[:20]):
        numbers = numbers_on(text) if not size and not re.search(r"^ |  | $", text) else []
        if len(numbers) > 1 and (len(text) != len(after) or len(text) < 6):
            size = numbers[:2]
        elif _ROW.fullmatch(text):
            break
        top += 1
    matches = takewhile(lambda line: line[1], ((n, _ROW.fullmatch(t)) for n, t in lines[top:]))
    rows = [(number, row[1] or row[2]) for number, row in matches if row]
    text, rest = "\n".join(row for _, row in rows), lines[top + len(rows) :]
    has_numbers = re.search("[1-8]", text)
    if not rows or (" " not in text and (not size or text.strip("*\n"))):
        return None
    if text.isspace() and any(re.fullmatch(r"(?i)[0-8meb]+", t) for _, t in lines[:top] + rest):
        return None  # A blank line among other rows
    if text.strip("* \n"):
        # Spaces in the same columns of every row are separators or margins, or zeros in counts.
        patterns = {re.sub("[^ ]", "x", row) for _, row in rows if row.strip() or "." not in text}
        is_counts = has_numbers and re.search("[*M]", text) and not re.search(_NO_ZEROS, text)
        if len({len(row) for _, row in rows}) > 1 or not (len(patterns) > 1 or is_counts):
            return None
    elif any(re.search(r"[^\W\d]|[.,;]", t) and not re.search(r"\w{3}", t) for _, t in rest[:3]):
        return None  # Rows of other symbols follow.
    elif size:
        rows = _sized_stars(rows, size, lines[top - 1][0], document)
    else:
        rows = _stars(rows, document)
    filled = [(number, row.replace(" ", "0" if has_numbers else ".")) for number, row in rows]
    return lines[:top] + filled + rest


def _stars(lines: Texts, document: Document) -> Texts:
    width = max((len(row) for _, row in lines if "*" in row), default=0)
    rows = [(number, row) for number, row in lines if "*" in row or width in (0, len(row))]
    is_trimmed = not any(row.endswith(" ") for _, row in rows)  # Many editors do that.
    if (is_trimmed and rows[-1][0] - rows[0][0] >= len(rows)) or len({len(r) for _, r in rows}) > 1:
        raise GridError(f"spaces may be lost from these stars, whose rows are uneven: {_LOST}")
    if width and all(row.endswith(" ") for _, row in rows):
        document.tell("read the spaces at the ends of the rows as empty cells")
    if len(rows) < len(lines):
        document.tell("skipped a line of spaces that is not as long as the rows")
    return rows


def _sized_stars(lines: Texts, size: list[int], above: int, document: Document) -> Texts:
    (rows, cols), held = size, dict(lines)
    check_area(rows, cols, MAX_FILE_BYTES)
    if any(row.endswith(" ") for _, row in lines) or lines[-1][0] > above + rows:
        return [(number, row[:cols] + row[cols:].rstrip()) for number, row in lines]
    last = max(lines[-1][0], min(above + rows, document.lines))
    whole = [(number, held.get(number, "")) for number in range(above + 1, last + 1)]
    if any(len(row) < cols for _, row in whole):
        document.tell("filled the short rows with empty cells, to the size on the first line")
    return [(number, row.ljust(cols)) for number, row in whole]
