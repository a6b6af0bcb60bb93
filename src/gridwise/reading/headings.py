"""Tells a grid from what stands above and beside it: titles, its size, and labels.

A line is skipped only where it cannot be a row. A first row that is merely too short, or has a
mistyped cell, stays in and is reported.
"""

import re
from collections import Counter
from collections.abc import Sequence

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_HEADING_LINES, MAX_TITLE_LENGTH
from gridwise.core.text import letters
from gridwise.reading.source import Document
from gridwise.reading.splitting import FORMAT_OF
from gridwise.reading.table import Line, Row, Symbols


def is_filled(cells: Row) -> bool:
    return any(cells)


def stated_size(text: str) -> tuple[int, int] | None:
    """The numbers of a `rows cols` line."""
    found = re.fullmatch(r"([1-9]\d{0,8})(?: *[x×X,;\t] *| +)([1-9]\d{0,8})", text.strip(" ,;\t"))
    return (int(found[1]), int(found[2])) if found else None


class _Body:
    """What the rows look like, judged by the last ones, which no heading reaches."""

    def __init__(self, lines: Sequence[Line]) -> None:
        sample = lines[max(len(lines) - 20, min(len(lines) // 2, MAX_HEADING_LINES)) :]
        widths = Counter(len(line.cells) for line in reversed(sample))
        self.width = widths.most_common(1)[0][0]
        self.cells = [
            cell for _, row in sample if len(row) == self.width for cell in row[:200] if cell
        ]
        self.text = "".join(self.cells).replace("Qu", "")
        self.longest = max((len(letters(cell)) for cell in set(self.cells)), default=1)
        self.has_digits = any(cell.isdigit() for line in lines[:200] for cell in line.cells[:200])
        self.is_compact = len(lines) > 1 and lines[-1].number - lines[0].number == len(lines) - 1

    def differs_in_case(self, text: str) -> bool:
        """Is `text` in a case, or a script with case, that the rows do not use?"""
        upper, lower = self.text != self.text.lower(), self.text != self.text.upper()
        text = text.replace("Qu", "")
        return (text != text.upper() and not lower) or (text != text.lower() and not upper)


class Headings:
    """`separator` parts the cells: None if they run together, "" in a sheet."""

    def __init__(self, document: Document, symbols: Symbols | None, separator: str | None) -> None:
        self._document = document
        self._symbols = symbols
        self._separator = separator
        self._guessing = document.format is None
        self._size: tuple[int, int] | None = None

    def skip(self, lines: list[Line]) -> list[Line]:
        """The grid's own lines, out of lines that are all filled."""
        for _ in range(MAX_HEADING_LINES):
            if len(lines) < 2:
                break
            first, rest = lines[0], lines[1:]
            if unlabelled := self._without_labels(first, rest):
                self._document.tell(f"skipped the labels that begin on line {first.number}")
                return unlabelled
            if not self._is_heading(first, rest):
                break
            lines = rest
        return self._without_row_numbers(lines)

    def check_size(self, rows: int, cols: int) -> None:
        check_size(self._size, (rows, cols), self._document)

    def _is_heading(self, line: Line, rest: Sequence[Line]) -> bool:
        cells = [cell for cell in line.cells[:MAX_TITLE_LENGTH] if cell]
        text = ("" if self._separator is None else " ").join(cells)
        if len(text) >= MAX_TITLE_LENGTH:
            return False
        body = _Body(rest)
        fits = len(line.cells) == body.width or (
            self._separator is not None and len(cells) <= body.width < len(line.cells)
        )
        is_padded = len(cells) == 1 < body.width  # as a spreadsheet saves a title
        if fits and not self._guessing and not is_padded:
            return False
        size = stated_size(text)
        if size and self._size is None and self._is_size(line, size, body, len(rest), fits):
            self._size = size
            return True
        could_be_row = fits and (body.has_digits or body.width == 1 or self._symbols is not None)
        if text == str(len(rest)) and not (could_be_row or (body.has_digits and body.width < 4)):
            self._document.tell(f"took line {line.number} for the number of rows")
            return True
        set_apart = body.is_compact and rest[0].number > line.number + 1
        if text.endswith(":") and text[-2:-1].isalnum() and ":" not in body.text:
            title = True
        elif self._symbols:
            title = self._is_foreign(text, cells, body, fits, set_apart)
        elif self._separator is None:
            title = _is_prose(text, cells, body, fits, set_apart)
        else:
            title = _has_long_cells(cells, body, fits)
        if title or (not fits and len(text) > 2 and not text.strip("-=*#_ ")):
            self._document.tell(f"skipped the title {quote(text)} on line {line.number}")
            return True
        is_word = len(text) > 2 and text.istitle() and body.differs_in_case(text)
        is_numbered = body.text.isalpha() and re.fullmatch(r"[^\W\d]{2,}\W?\d+", text)
        stands_out = set_apart or is_word or is_numbered
        if fits and stands_out and not self._symbols and self._separator is None:
            self._document.tell(f"read {quote(text)} as row 0; if it is a title, delete it")
        return False

    def _is_size(
        self, line: Line, size: tuple[int, int], body: _Body, rows: int, fits: bool
    ) -> bool:
        cells = [cell for cell in line.cells if cell]
        if self._symbols:
            could_be_row = fits and set(line.cells) <= set(self._symbols.known) - {" "}
            could_be_row &= "x" not in "".join(cells).lower() or body.has_digits
        else:
            could_be_row = fits and body.has_digits and not set(cells) & set(" ,;\t")
        if not could_be_row:
            return True
        if size != (rows, body.width):
            return False
        if not body.has_digits:
            if body.text.strip("*."):  # Stars hold no numbers at all.
                self._document.tell(f"took line {line.number} for the size of the grid")
            return True
        format = "plain" if self._separator is None else FORMAT_OF.get(self._separator)
        give = "give " if format else "save it as CSV and give "
        raise GridError(
            Message(
                f"line {line.number} may be the size of the grid or its first row: delete it, or ",
                give,
                Option("format", format or "csv"),
                " to read it as a row",
            )
        )

    def _is_foreign(
        self, text: str, cells: Sequence[str], body: _Body, fits: bool, set_apart: bool
    ) -> bool:
        """In a game of few symbols, a title is a line with several others in it."""
        known = set(self._symbols.either_case if self._symbols else "")
        foreign = [char for char in text if char not in known and char not in " ,;|\t"]
        if not foreign or 2 * sum(cell in known for cell in body.cells) < len(body.cells):
            return False
        if self._separator is not None:
            most_known = 0 if len(cells) == body.width else len(cells) // 2
            has_word = any(len(cell) > 2 and not known.issuperset(cell) for cell in cells)
            return has_word and sum(cell in known for cell in cells) <= most_known
        is_word = text.istitle() and text[:3].isalpha()
        if fits and " " not in text:
            return is_word and len(set(foreign)) > 2
        if is_word or set_apart:
            return True
        return len(set(foreign)) > 1 and len(foreign) * (4 if " " in text else 2) >= len(text)

    def _without_row_numbers(self, lines: list[Line]) -> list[Line]:
        if self._separator is None or self._symbols or not self._guessing or len(lines) < 3:
            return lines
        if not _counts_up([cells[0].rstrip(".:)") for _, cells in lines]):
            return lines
        rest = [Line(number, cells[1:]) for number, cells in lines]
        if not all(is_filled(cells) for _, cells in rest) or _Body(rest).has_digits:
            return lines
        self._document.tell("skipped the numbers beside the rows")
        return rest

    def _without_labels(self, first: Line, rest: list[Line]) -> list[Line] | None:
        """The cells under a line of column labels, and beside a column of row numbers."""
        if self._separator is None or not self._guessing or len(first.cells) > 20_000:
            return None
        labels = [cell for cell in first.cells if cell]
        numbered = _counts_up(labels)
        lettered = "".join(labels).upper() == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(labels)]
        if not (numbered or lettered) or len(labels) < 2:
            return None
        width = len(rest[0].cells)
        has_corner = not first.cells[0] or len(first.cells) == width - 1
        if has_corner and len(rest) > 1 and _counts_up([line.cells[0] for line in rest]):
            inner = [Line(number, cells[1:]) for number, cells in rest]
            return inner if any(is_filled(cells) for _, cells in inner) else None
        if self._symbols:
            unlike_a_row = not set(labels) <= set(self._symbols.either_case)
        else:
            unlike_a_row = not _Body(rest).has_digits
        is_size = len(labels) == 2 and labels[0] == "1"
        return (
            rest
            if numbered and unlike_a_row and len(first.cells) == width and not is_size
            else None
        )


def check_size(size: tuple[int, int] | None, shape: tuple[int, int], document: Document) -> None:
    """Hold a grid to the size that its first line states."""
    if size in (None, shape):
        return
    if size != shape[::-1]:
        raise GridError(
            f"the first line says {size[0]} rows of {size[1]}, but there are {shape[0]} rows of "
            f"{shape[1]}: the file is cut off, or that line is wrong"
        )
    document.tell("the first line gives the columns before the rows")


def _counts_up(labels: Sequence[str]) -> bool:
    """0, 1, 2 or 1, 2, 3, perhaps after one prefix: col1, col2, col3."""
    if not labels or labels[0][-1:] not in ("0", "1"):
        return False
    prefix, start = labels[0][:-1], int(labels[0][-1])
    return all(label == f"{prefix}{number}" for number, label in enumerate(labels, start))


def _is_prose(text: str, cells: Sequence[str], body: _Body, fits: bool, set_apart: bool) -> bool:
    """Above letters that run together."""
    words = re.split(r"[ ,;|\t]+", text)
    if len(words) > 1:
        if all(len(letters(word)) == 1 for word in words):
            return False  # A row that was typed with separators
        like_a_row = body.width in (len(cells), len(letters("".join(words))))
        has_marks = body.text.isalpha() and not "".join(words).isalpha()
        return not like_a_row or set_apart or body.differs_in_case(text) or has_marks
    if fits or set_apart:
        return not fits
    if len(cells) < 3 or not body.differs_in_case(text):
        return False
    # A word processor capitalises the first letter of a row too, so that alone is too little.
    return (text[0].isupper() and body.differs_in_case(text[1:])) or abs(
        len(cells) - body.width
    ) > 1


def _has_long_cells(cells: Sequence[str], body: _Body, fits: bool) -> bool:
    """Above separated cells."""
    lengths = [len(letters(cell)) for cell in cells]
    other_case = body.differs_in_case("".join(cells))
    if sum(lengths) == body.width and not other_case:
        return False  # A row that lacks some of its separators
    short = sum(
        length <= body.longest and (cell.isalpha() or not body.text.isalpha())
        for cell, length in zip(cells, lengths, strict=True)
    )
    if max(lengths) <= max(2, body.longest) or 2 * short > len(cells):
        return False
    if not fits or (len(cells) == 1 and body.width > 1):
        return True
    is_words = all(re.fullmatch(r"[\w #:,.!']+", cell) for cell in cells)
    return is_words and max(lengths) > max(3, body.longest + 1) and (other_case or not short)
