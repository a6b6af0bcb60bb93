"""Boards in which a space is a cell, so that no space may be trimmed or taken for a separator."""

import re
from itertools import takewhile

from gridwise.core.checks import check_area
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_FILE_BYTES
from gridwise.formats.grids import MAX_HEADING_LINES
from gridwise.formats.pages import Numbered

_ROW = re.compile(r'([*M. 1-8#?HFxX_■-◿-]++)|\s*+"([* 1-8]++)",?\s*+')
_SIZE = re.compile(r"(\d{1,9})[ x](\d{1,9})(?:[ x]\d++)?")
_ZERO_BESIDE_MINE = r"[*M] | [*M]|\."


def fill_spaces(page: Numbered) -> Numbered | None:
    """With a symbol for each space among stars, or in place of 0. None if they are no cells."""
    lines = [line for line in page if line[1]]
    top, size = _first_row(lines)
    matches = takewhile(lambda line: line[1], ((n, _ROW.fullmatch(t)) for n, t in lines[top:]))
    rows = [(number, row[1] or row[2]) for number, row in matches if row]
    text, rest = "\n".join(row for _, row in rows), lines[top + len(rows) :]
    if not rows or (" " not in text and (not size or text.strip("*\n"))):
        return None
    if text.isspace() and any(re.fullmatch(r"(?i)[0-8meb]+", t) for _, t in lines[:top] + rest):
        return None  # A blank line among other rows
    if text.strip("* \n"):
        if not _are_zeros(rows, text):
            return None
    elif any(re.search(r"[^\W\d]|[.,;]", t) and not re.search(r"\w{3}", t) for _, t in rest[:3]):
        return None  # Rows of other symbols follow.
    elif size:
        rows = _sized_stars(rows, size, lines[top - 1][0], page[-1][0])
    else:
        rows = _stars(rows)
    empty = "0" if re.search("[1-8]", text) else "."
    return lines[:top] + [(number, row.replace(" ", empty)) for number, row in rows] + rest


def _first_row(lines: Numbered) -> tuple[int, tuple[int, int] | None]:
    """Its index, and the size that a line above it states."""
    size = None
    for at, (_, text) in enumerate(lines[: min(MAX_HEADING_LINES, len(lines) - 1)]):
        stated = _SIZE.fullmatch(text)
        if stated and not size and (len(text) != len(lines[at + 1][1]) or len(text) < 6):
            size = int(stated[1]), int(stated[2])
        elif _ROW.fullmatch(text):
            return at, size
    return max(0, len(lines) - 1), size


def _are_zeros(rows: Numbered, text: str) -> bool:
    """Spaces in the same columns of every row are separators or margins, or zeros in counts."""
    patterns = {re.sub("[^ ]", "x", row) for _, row in rows if row.strip() or "." not in text}
    has_counts = re.search("[1-8]", text) and re.search("[*M]", text)
    are_counts = bool(has_counts) and not re.search(_ZERO_BESIDE_MINE, text)
    return len({len(row) for _, row in rows}) == 1 and (len(patterns) > 1 or are_counts)


def _stars(lines: Numbered) -> Numbered:
    width = max((len(row) for _, row in lines if "*" in row), default=0)
    rows = [(number, row) for number, row in lines if "*" in row or width in (0, len(row))]
    is_trimmed = not any(row.endswith(" ") for _, row in rows)  # Many editors do that.
    if (is_trimmed and rows[-1][0] - rows[0][0] >= len(rows)) or len({len(r) for _, r in rows}) > 1:
        raise GridError(
            "spaces may be lost from these stars, whose rows are uneven: "
            "begin with a `rows cols` line, or write . for an empty cell"
        )
    return rows


def _sized_stars(lines: Numbered, size: tuple[int, int], above: int, end: int) -> Numbered:
    """Rows whose last spaces were trimmed are filled up to the size."""
    (rows, cols), held = size, dict(lines)
    check_area(rows, cols, MAX_FILE_BYTES)
    if any(row.endswith(" ") for _, row in lines) or lines[-1][0] > above + rows:
        return [(number, row[:cols] + row[cols:].rstrip()) for number, row in lines]
    last = max(lines[-1][0], min(above + rows, end - 1))
    return [(number, held.get(number, "").ljust(cols)) for number in range(above + 1, last + 1)]
