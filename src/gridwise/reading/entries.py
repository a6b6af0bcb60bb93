"""Splits a typed word list into rows of cells, without its headings."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwise.core.errors import Message, Option, quote
from gridwise.reading.blocks import LIST_LABEL, without_bars
from gridwise.reading.source import Document
from gridwise.reading.splitting import SEPARATORS, Texts, split_line

_BULLETS = "•◦▪▫‣●○■□·☐☑✓✔➢►\uf0b7\uf0a7"
MARKER = re.compile(
    rf"(?:(?:[{_BULLETS}]|[-*+>](?= )|[–—]|\[[ xX]?\]|\(\d++\)|#\d++[.)]?(?= )"
    r"|\d++(?:[.)](?!\d)|: | [-–] )|[a-z]\)|[①-⑳])\s*+)++"
)
"""A bullet or a number before an entry."""
NUMBER = r"\d[\d.,]*+(?:[eE][-+]?\d++|%)?+"

# Columns that are lined up with spaces, and bullets or numbers within a line
_GAP = re.compile(r"(?<=\S)(?: {3,}+| *+• *+| ++(?=\d++[.)] ))(?=\S)")
_CLUED = re.compile(r'([^;|\t"]{1,80}?)(?::\s|：|\s[-–—=]\s)\s*+(\S.*)')
_COUNTED = re.compile(
    rf"(?:({NUMBER}) ++(?=\S++ |\S*[^\d\s]))?+([^\W\d][^,;|]{{0,80}}?|\S{{0,80}}[^\s,;|]|\S)"
    rf"(?: ++\(?({NUMBER})\)?(?: ++{NUMBER})*+)?"
)
_THOUSANDS = re.compile(r"(?<![\w,])\d{1,3}(?:,\d{3})++(?![\w,])")
_AS_TYPED = "; to keep each line whole, give ", Option("format", "lines")
_SAMPLE = 20


class Row(NamedTuple):
    number: int
    cells: list[str]
    heading: str = ""
    """The last one above it."""


class Sheet(NamedTuple):
    rows: list[Row]
    is_table: bool = False
    """A spreadsheet saved it, so a first line `word` is a header."""
    has_clues: bool = False
    headings: Texts = []  # noqa: RUF012


def text_sheet(lines: Texts, document: Document, *, clues: bool) -> Sheet:
    """The first way to split the lines that fits them is used."""
    lines, headings = _without_headings(list(records(without_bars(lines))))
    if (pairs := _clued(lines, clues)) and not clues:
        document.tell(Message(f"read {quote(pairs[0][0])} as a word with a clue", *_AS_TYPED))
    cells = pairs or _counted(lines, document) or _whole(lines, document)
    if not cells:
        separator = _table_separator(lines)
        for at, (number, line) in enumerate(lines):
            label, _, rest = line.partition(": ")
            if "," in rest and not re.search(r'[,;|\t"]|^\d++$', label):
                headings.append((number, label))
                lines[at] = number, rest
        cells = [_cells(line, number, separator) for number, line in lines]
    headings.sort()
    rows, heading, ahead = [], "", headings[::-1]
    for (number, _), row in zip(lines, cells, strict=True):
        while ahead and ahead[-1][0] <= number:
            heading = re.sub(r"^#+|^Title:|:$", "", ahead.pop()[1]).strip()
        rows.append(Row(number, row, heading))
    is_table = document.suffix in (".csv", ".tsv") or document.format == "csv"
    return Sheet(rows, is_table, bool(pairs), headings)


def records(texts: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Filled lines. A cell in quotes may go on over several, as a clue from a spreadsheet does."""
    lines = iter(texts)
    for number, line in lines:
        if '"' in line and line.count('"') % 2 and re.search(r'(?:^|[,;\t])"(?!\s++\d++$)', line):
            parts = [line]
            for _, more in lines:
                parts.append(more)
                if more.count('"') % 2:
                    break
            line = " ".join(parts)
        if line and not line.isspace():
            yield number, line.strip(" ")


def _without_headings(lines: Texts) -> tuple[Texts, Texts]:
    """Drop what cannot be an entry: headings, rules, footnotes, and lines above bullets."""
    marked = [MARKER.match(line) or re.match(r"[a-z]\. ", line) for _, line in lines[:_SAMPLE]]
    above = next((n for n in range(3) if len(marked) > n + 1 and all(marked[n:])), 0)
    has_footnotes = any(line[-1] in "*†‡" and line[0] not in "*†‡" for _, line in lines)
    kept, headings = [], []
    for index, (number, line) in enumerate(lines):
        bare = line.rstrip(" " + SEPARATORS)
        if index > _SAMPLE and bare[:1].isalnum() and ":" not in bare:
            kept.append((number, line))
        elif (len(bare) > 2 and not bare.strip("-=*_+|: ")) or re.fullmatch("sep=.", line):
            continue
        elif (
            index < above
            or bare.endswith(":")
            or re.match(r"#++(?: |[^\W\d]++ )|Title: ", bare)
            or (has_footnotes and re.match(r"[*†‡]++ ?[^*]++$", bare) and bare.count(" ") > 1)
            or (index < min(3, len(lines) - 1) and re.fullmatch("===+|---+", lines[index + 1][1]))
        ):
            headings.append((number, bare))
        else:
            kept.append((number, line))
    return kept, headings


def _clued(lines: Texts, wanted: bool) -> list[list[str]]:
    """`word: clue` on most lines. `Pets: cat, dog` is a heading and a list instead."""
    if 2 * sum(bool(_CLUED.match(line)) for _, line in lines[:_SAMPLE]) < len(lines[:_SAMPLE]):
        return []
    bare = [line[found.end() :] if (found := MARKER.match(line)) else line for _, line in lines]
    matches = [_CLUED.fullmatch(line) for line in bare]
    pairs = [pair for pair in matches if pair and not re.search(r"\S,\S", pair[1])]
    parts = [pair[2].split(",") for pair in pairs]
    lists = sum(len(some) > 1 and all(len(one.split()) < 3 for one in some) for some in parts)
    is_plain = len({pair[1] for pair in pairs}) > max(1, len(lines) / 2) and 2 * lists < len(pairs)
    if not (is_plain or (wanted and pairs)):
        return []
    return [list(m.groups()) if m else [line] for m, line in zip(matches, bare, strict=True)]


def _counted(lines: Texts, document: Document) -> list[list[str]]:
    """A frequency list. Names such as Apollo 11 are neither sorted by number nor in lower case."""
    found = []
    for at, (_, line) in enumerate(lines):
        if (one := _COUNTED.fullmatch(line)) and (one[1] or one[3]) and "\t" not in line:
            found.append(one)
        elif at or " " not in line:  # The first line may be a header.
            return []
    words = [one[2] for one in found]
    counts = [float(re.sub(r"\D", "", one[3] or one[1])) for one in found]
    is_sorted = counts == sorted(counts, reverse=True)
    is_plain = 2 * sum(not word.istitle() and " " not in word for word in words) > len(words)
    ranks = [one[1] or "." for one in found]
    is_numbering = not all(one[3] for one in found) and (
        ranks[:2] == ["1", "2"] or any(rank.endswith(".") for rank in ranks)
    )
    if len({word for word in words if word[0].isalpha()}) <= max(1, len(words) / 2) or is_numbering:
        return []
    if not (is_sorted or is_plain or len(words) > _SAMPLE):
        return []
    document.tell(Message("skipped the numbers beside the words", *_AS_TYPED))
    return [[]] * (len(lines) - len(words)) + [[word] for word in words]


def _whole(lines: Texts, document: Document) -> list[list[str]]:
    """One entry a line, where a comma is punctuation: plain lines outnumber the commas."""
    marked = [line for _, line in lines if "," in line]
    others = [line for line in (_THOUSANDS.sub("0", line) for line in marked) if "," in line]
    entries = len(lines) - sum(bool(LIST_LABEL.fullmatch(f"{line}:")) for _, line in lines[:1])
    if (
        not marked
        or sum(line.count(",") for line in others) > entries - len(others)
        or (entries == 2 and others and not others[0].endswith("."))
        or any(re.search(r"^,|,(?! )", line) for line in others)
        or any(re.search(r'[;|\t"]', line) for line in marked)
        or re.fullmatch(r"\d{3}(?:,\d{3})++", lines[0][1] * (len(lines) == 1))
    ):
        return []
    if others:
        document.tell(f"read {quote(others[0])} as one entry, like the other lines")
    return [[line] if "," in line else _cells(line, number) for number, line in lines]


def _table_separator(lines: Texts) -> str:
    """A separator that every line holds equally often, so that commas belong to the cells."""
    sample = [line for _, line in lines[-_SAMPLE:]]
    counts = {mark: {line.count(mark) for line in sample} for mark in "\t|;"}
    even = (mark for mark, found in counts.items() if len(found) == 1 and found != {0})
    return next(even, "") if len(sample) > 1 else ""


def _cells(line: str, number: int, separator: str = "") -> list[str]:
    """People mix separators in a list that is no table, so there each line is judged alone."""
    if line.isalpha():
        return [line]
    if '"' in line or separator:
        unquoted = re.sub(r'"[^"]*+"', "", line)
        separator = separator or next((s for s in SEPARATORS if s in unquoted), ",")
        return split_line(line, separator, number)
    line = re.sub(r"[|;,]\t?|\t", ",", line)
    if "," not in line:
        return split_line(_GAP.sub(",", line), ",", number)
    if line.count(",") > 1:  # A list written as a sentence
        line = re.sub(r", and ([^,]+?)\.?$", r", \1", line)
    return split_line(line, ",", number)
