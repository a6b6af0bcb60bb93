"""The word list beside a grid. Unless a label marks it, its words must be in that grid."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias
from unicodedata import category, normalize

import numpy as np

from gridwise.core.errors import GridError
from gridwise.core.text import letters
from gridwise.formats.cells import Cells, distinct_cells
from gridwise.formats.grids import MAX_HEADING_LINES
from gridwise.formats.grids.lines import LIST_LABEL, Kind, Line, blocks
from gridwise.formats.lists.headings import MARKER
from gridwise.formats.lists.reading import page_words
from gridwise.formats.notation import headword
from gridwise.formats.options import DETECT, ReadOptions
from gridwise.formats.pages import CELL_END, GAPS, Numbered, Page, is_blank

Finder: TypeAlias = Callable[[str], bool]

_SAMPLE = 60
_FEWEST_LETTERS = 6
"""In a grid of fewer different letters, nearly any row can be found as a word."""
_MOST_PEELED_CELLS = 10_000
_WITHOUT_ACCENTS = str.maketrans({"Œ": "OE", "Æ": "AE", "Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H"})


class Found(NamedTuple):
    rows: list[Line]
    """Of the grid, without any that turned out to be words."""
    numbers: set[int]
    """Of the lines of the list."""
    words: list[str]


def find_list(
    side: list[Line],
    rows: list[Line],
    cells_of: Callable[[list[Line]], Cells],
    options: ReadOptions,
) -> Found | None:
    """The list among the lines on one side of the rows."""
    is_below = side[0].number > rows[0].number
    of_grids = [_is_of_a_grid(line, is_below) for line in side]
    is_labelled = any(LIST_LABEL.match(line.text) for line in side)
    # Under a label, one such line may be an entry, as 12,345 is.
    if any(map(all, pairwise(of_grids)) if is_labelled else of_grids):
        return None
    lines = [line for line in side if line.kind not in (Kind.RULE, Kind.SIZE)]
    own = {line.number for line in side if line.kind is Kind.SIZE}
    nearest = side[0] if is_below else side[-1]
    is_word = nearest.kind is Kind.ROW and not (nearest.separator or rows[0].separator)
    touches = nearest.kind is not Kind.RULE and not (nearest if is_below else rows[0]).is_apart
    touches = touches and nearest.kind is not Kind.SIZE
    if touches and is_word:
        rows, peeled = _peel(rows, cells_of, from_end=is_below)
        side = peeled + side if is_below else side + peeled
        lines = peeled + lines if is_below else lines + peeled
    if labels := [line for line in lines if LIST_LABEL.match(line.text)]:
        if len(labels) > 1 and all(label.bare == "Words:" for label in labels):
            return None  # Several saved puzzles
        if not is_below and _ends_in_rows(side, rows, word_finder(cells_of(rows))):
            return None
        return _under_label(side, labels[0], rows, cells_of(rows), options)
    if not lines or (len(lines) == 1 and not is_below and not lines[0].separator):
        return None
    finds = word_finder(cells := cells_of(rows))
    own |= {line.number for line in lines if line.bare.endswith(":")}
    lines = _without_titles(lines, finds)
    like_rows = [line for line in lines[:_SAMPLE] if line.separator == rows[0].separator]
    if like_rows and len(distinct_cells(cells)) < _FEWEST_LETTERS and not rows[0].separator:
        return None
    sample = _words(lines[:_SAMPLE], finds, options)
    found = sum(len(word) > 1 and finds(word) for word in sample)
    # Lines as long as a row are words only if each is found.
    doubtful = [line for line in like_rows if line.shape == rows[0].shape and not line.separator]
    if touches and all(line.shape == rows[0].shape and line.kind is Kind.ROW for line in lines):
        return None
    if (touches or doubtful == lines) and not all(finds(line.bare) for line in doubtful):
        return None
    is_lone = found == 1 and (not is_below or (touches and bool(like_rows)))
    if 2 * found <= len(sample) or is_lone:
        return None
    return Found(rows, own | {line.number for line in lines}, _words(lines, finds, options))


def _is_of_a_grid(line: Line, is_below: bool) -> bool:
    """Is it a row, or the size of a grid that follows?"""
    if line.kind is Kind.SIZE:
        return (
            is_below
            and len(line.numbers) > 1
            and max(line.numbers) > 0
            and not re.search(r",\d{3}", line.bare)
        )
    return line.kind is Kind.ROW and bool(line.separator) and sum(map(bool, line.cells)) > 2


def _ends_in_rows(above: list[Line], rows: list[Line], finds: Finder) -> bool:
    """Might the lines that touch the rows from above be more of them?"""
    touching = [] if rows[0].is_apart or above[-1].kind is Kind.RULE else blocks(above)[-1]
    like_rows = [line for line in touching if line.shape == rows[0].shape and line.kind is Kind.ROW]
    return not all(finds(line.bare) for line in like_rows)


def _under_label(
    side: list[Line], label: Line, rows: list[Line], cells: Cells, options: ReadOptions
) -> Found:
    under = [line for line in side if line.number > label.number]
    lines = [line for line in under if line.kind is not Kind.RULE]
    if lines[1:] and lines[0].numbers == [len(lines) - 1]:
        del lines[0]
    first = label._replace(text=LIST_LABEL.sub("", label.text, 1))
    words = _words([first, *lines], word_finder(cells), options, saved=True)
    return Found(rows, {line.number for line in [label, *under]}, words)


def _peel(
    rows: list[Line], cells_of: Callable[[list[Line]], Cells], *, from_end: bool
) -> tuple[list[Line], list[Line]]:
    """Move rows to the list that they touch, while they are words of the rows that are left."""
    peeled: list[Line] = []
    is_small = len(rows) * len(rows[0].cells) < _MOST_PEELED_CELLS
    while is_small and len(rows) > 2 and len(peeled) < _SAMPLE:
        edge, rest = (rows[-1], rows[:-1]) if from_end else (rows[0], rows[1:])
        if not word_finder(cells_of(rest))(edge.bare):
            break
        rows, peeled = rest, [edge, *peeled] if from_end else [*peeled, edge]
    return rows, peeled


def _without_titles(lines: list[Line], finds: Finder) -> list[Line]:
    """Without headings, and without lines of prose at either end whose words are not found."""

    def is_title(line: Line, others: list[Line], *, is_apart: bool) -> bool:
        is_prose = line.separator == " " or (is_apart and len(others) > 1)
        return is_prose and _share(_words([line], finds, DETECT), finds) <= 0.5

    lines = [line for line in lines if line.kind is not Kind.HEADING]
    for _ in range(MAX_HEADING_LINES):
        if lines[1:] and is_title(lines[0], lines[1:], is_apart=lines[1].is_apart):
            lines = lines[1:]
        if lines[1:] and lines[-1].is_apart and is_title(lines[-1], lines[:-1], is_apart=True):
            lines = lines[:-1]
    return lines


def _words(
    lines: list[Line], finds: Finder, options: ReadOptions, *, saved: bool = False
) -> list[str]:
    """The lines, split in the way under which most of their words are found.

    A `saved` list may be one of our own, which has an entry to a line.
    """
    texts = [(line.number, line.text) for line in lines if not is_blank(line.text)]
    if options.column is not None:
        return page_words(Page(texts), ReadOptions(header=options.header, column=options.column))

    def entries(texts: Numbered) -> list[str]:
        found = [saved_entry(text, finds) for _, text in texts] if saved else []
        return [one or text for one, (_, text) in zip(found, texts, strict=False)]

    def cells(texts: Numbered, column: str | None = "all") -> list[str]:
        with suppress(GridError):
            return page_words(Page(texts), ReadOptions(header=False, column=column))
        return []

    def first_column(texts: Numbered) -> list[str]:
        return cells(texts, None)

    def single_words(texts: Numbered) -> list[str]:
        return " ".join(cells(texts)).split()

    ways: list[Callable[[Numbered], list[str]]] = [cells, first_column, single_words]
    is_bulleted = all((mark := MARKER.match(text)) and not mark["number"] for _, text in texts)
    if saved and not is_bulleted and all(saved_entry(text, finds) for _, text in texts[:_SAMPLE]):
        ways = [entries]
    best = max(ways, key=lambda way: _share(way(texts[:_SAMPLE]), finds))
    return list(dict.fromkeys(best(texts)))


def _share(words: list[str], finds: Finder) -> float:
    sample = words[:_SAMPLE]
    return sum(len(word) > 1 and finds(word) for word in sample) / max(1, len(sample))


def saved_entry(line: str, finds: Finder) -> str:
    """A saved puzzle's line holds one entry, whatever its punctuation, and perhaps a clue."""
    if CELL_END in line or re.search(r"\t|   ", line.strip()):
        return ""
    quoted = re.fullmatch(r'"((?:[^"]|"")*+)"(?:,.*)?', line)
    entry, *clue = [quoted[1].replace('""', '"')] if quoted else re.split(r",(?! |\d{3})", line)
    entry = re.sub("^'(?=[-=+@])", "", entry.strip(GAPS))
    ends = [len(entry), *[colon.start() for colon in re.finditer(": ", entry[:300])][::-1]]
    forms = (form for end in ends for form in (headword(entry[:end]), entry[:end]))
    return "" if any(map(finds, clue)) else next(filter(finds, forms), "")


def word_finder(cells: Cells) -> Finder:
    """A test of whether neighbouring cells spell a word: any game's rules ask at least that."""
    key = {symbol: _spelled(symbol)[:1] for symbol in distinct_cells(cells)}
    is_ascii = not isinstance(cells, list)
    points = cells if is_ascii else [[ord(key[cell] or "\0") for cell in row] for row in cells]
    codes = np.pad(points, ((0, 0), (0, 1)))
    stride = codes.shape[1]

    @cache
    def places(letter: str) -> int:
        """A bit for each cell, so that one shift moves every path on."""
        wanted = {ord(old if is_ascii else new) for old, new in key.items() if new == letter}
        mask = np.logical_or.reduce([codes == code for code in wanted]) if wanted else [False]
        return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")

    @cache
    def holds(spelled: str) -> bool:
        ends = places(spelled[0])
        for letter in spelled[1:]:
            beside = ends << 1 | ends >> 1
            row = ends | beside
            ends = (beside | row << stride | row >> stride) & places(letter) if ends else 0
        return ends != 0

    def finds(word: str) -> bool:
        spelled = _spelled(word[:100])
        others = spelled.replace("QU", "Q"), spelled.replace("IJ", "Ĳ")
        return bool(spelled) and any(
            map(holds, (spelled, *others, spelled.translate(_WITHOUT_ACCENTS)))
        )

    return finds


def _spelled(text: str) -> str:
    """One character for each cell, whatever its case or accents."""
    bases = (normalize("NFD", letter)[0] for letter in letters(text.upper()))
    return "".join(base for base in bases if category(base)[0] in "LNS" or base in "#&@%*/")
