"""Splits each line of a page into cells, and labels it by its own text alone."""

import re
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from gridwise.core.text import letters
from gridwise.formats.cells import Row, check_loose, packed, row_of_letters
from gridwise.formats.pages import (
    CELL_END,
    GAPS,
    SEPARATORS,
    Numbered,
    is_blank,
    split_cells,
    unquoted,
    unwrap,
)

FORMAT_OF = {"": "plain", " ": "spaces", "\t": "tsv", "|": "markdown", ",": "csv", ";": "csv"}
LIST_LABEL = re.compile(
    r'(?i)["#*\0 ]*(?:words|word ?list|word bank|words to find):["*]*(?!\s*+\[)'
)

_HEADING = re.compile(r"(?:Title|Instructions): |#+ \w\w|\*\*\w.*\w\*\*$|.*[\w)] ?:$")
_SIZE = re.compile(r"[0-9]{1,18}(?:(?: *[x×X,;\t\0] *| +)[0-9]{1,18}){0,3}")
_RULE = re.compile(r"([-=_~*#▀-▟])(?: ?\1)*+")
_ONE_CELL = re.compile(r"(?i)qu|-?\d+(?:\.0)?|true|false")
_SEPARATORS_ELSEWHERE = str.maketrans("，、\u060c；\u061b", ",,,;;")
_SAMPLE = 400


class Kind(Enum):
    ROW = auto()
    """Single letters between separators, or one run of letters, which may also be a word."""
    SIZE = auto()
    """One to four numbers."""
    RULE = auto()
    """One mark, repeated."""
    HEADING = auto()
    """Marked as one, as by a colon at its end."""
    WORDS = auto()


class Line(NamedTuple):
    """A filled line. All but a heading may still be a row, if it has the shape of one."""

    number: int
    text: str
    kind: Kind
    separator: str
    cells: Row
    is_apart: bool
    """A blank line is above it."""

    @property
    def shape(self) -> tuple[str, int]:
        return self.separator, len(self.cells)

    @property
    def bare(self) -> str:
        """Its start, without the separators and quotes around it."""
        return self.text[:_SAMPLE].strip(GAPS + '"').replace(CELL_END, " ")

    @property
    def numbers(self) -> list[int]:
        return list(map(int, re.findall("[0-9]+", self.bare))) if self.kind is Kind.SIZE else []


def label_lines(lines: Numbered, format: str | None, symbols: Collection[str]) -> list[Line]:
    """`symbols` are cells that the user has named, however long."""
    filled = [line for line in lines if not is_blank(line[1])]
    blanks = _blanks_above(lines)
    usual = min(blanks[1:]) if len(blanks) > 2 else 0  # Double spacing sets nothing apart.
    total = sum(len(text) for _, text in filled)
    labelled, loose, seen = [], 0, 0
    for (number, text), blank in zip(filled, blanks, strict=True):
        separator, cells = _split(text, number, format)
        kind = _kind(text, separator, cells, symbols)
        labelled.append(Line(number, text, kind, separator, cells, blank > usual))
        seen += len(text)
        if isinstance(cells, list):
            loose += len(cells)
            # After a million such cells the rest will be alike, so too many are refused early.
            check_loose(loose if loose < 10**6 else int(0.9 * loose * total / seen))
    return labelled


def _blanks_above(lines: Numbered) -> list[int]:
    counts = [0]
    for _, text in lines:
        if is_blank(text):
            counts[-1] += 1
        else:
            counts.append(0)
    return counts[:-1]


def _split(text: str, number: int, format: str | None) -> tuple[str, Row]:
    if format == "plain" or (format is None and len(text) < _SAMPLE and text.isalnum()):
        return "", row_of_letters(text)
    if not text.isascii() and CELL_END not in text:
        text = text.translate(_SEPARATORS_ELSEWHERE)
    separator = _separator(text, format)
    if not separator:
        inside = unwrap(bare := text.strip(), only_quotes=True)
        return ("", row_of_letters(bare)) if inside == bare else _split(inside, number, format)
    cells = _sliced(text, separator) or packed(split_cells(text, separator, number))
    # One long cell is a whole row, or a title, in a column of a sheet.
    is_single = isinstance(cells, list) and len(cells) - cells.count("") == 1
    only = "".join(cells) if is_single and (format is None or len(cells) > 1) else ""
    if len(letters(only[:_SAMPLE])) > 2 and only != text:
        return _split(only, number, None)
    return separator, cells


def _separator(text: str, format: str | None) -> str:
    if CELL_END in text:
        return CELL_END
    sample = unquoted(text[: 10 * _SAMPLE])
    if stated := [mark for mark, name in FORMAT_OF.items() if name == format]:
        return max(stated, key=sample.count)
    marks = [mark for mark in SEPARATORS if mark in sample]
    if len(marks) > 1:  # A row may end in a separator of another kind, or be padded with tabs.
        inner = re.sub(r"\t*+([,;|])\t*+", r"\1", sample.strip(GAPS)[:_SAMPLE])
        return max(marks, key=lambda mark: (inner.count(mark), sample.count(mark)))
    return marks[0] if marks else " " if " " in sample.strip() else ""


def _sliced(text: str, separator: str) -> str:
    """Single ASCII characters at even steps, with no object for each; "" for any other line."""
    text = text.strip(" ")
    for gap in (separator, f"{separator} ", f" {separator} "):
        step = len(gap) + 1
        if len(text) % step == 1 and text.isascii():
            cells, gaps = text[::step], len(text) // step
            is_even = all(text[at::step] == char * gaps for at, char in enumerate(gap, 1))
            if is_even and not any(mark in cells for mark in (separator, " ", "\t", '"', "\\")):
                return cells
    return ""


def _kind(text: str, separator: str, cells: Row, symbols: Collection[str]) -> Kind:
    if len(text) < _SAMPLE and not text.isalpha():
        bare = text.strip(GAPS + '"')
        if _SIZE.fullmatch(bare):
            return Kind.SIZE
        if _RULE.fullmatch(bare):
            return Kind.RULE
        if LIST_LABEL.match(bare) or (_HEADING.match(bare) and not isinstance(cells, str)):
            return Kind.HEADING
        if _HEADING.match(bare) and not separator:
            return Kind.HEADING
    if not separator or isinstance(cells, str):
        return Kind.ROW
    filled = [cell for cell in cells[:50] if cell]
    long = [c for c in filled if not (len(letters(c[:20])) == 1 or _ONE_CELL.fullmatch(c))]
    long = [cell for cell in long if cell not in symbols]
    has_word = separator == " " and any(len(cell) > 3 and cell.isalpha() for cell in long)
    return Kind.WORDS if has_word or 2 * len(long) > len(filled) else Kind.ROW


def blocks(lines: list[Line]) -> list[list[Line]]:
    """The lines, split at blank ones and before headings."""
    found: list[list[Line]] = []
    for line in lines:
        if not found or line.is_apart or line.kind is Kind.HEADING:
            found.append([])
        found[-1].append(line)
    return found
