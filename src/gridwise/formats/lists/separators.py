"""Splits the lines of a list into cells. One separator holds for the whole file."""

import re
from enum import Enum, auto
from typing import NamedTuple

from gridwise.formats.lists.headings import BULLETS, MARKER, Line
from gridwise.formats.pages import CELL_END, split_cells, unquoted, unwrap

_TAB, _COMMA, _SEMICOLON = "\t", ",", ";"
_MARKS = {r"(?<!\t)(?<!^)\t": _TAB, r"\|": "|", r";(?! )": _SEMICOLON, r",(?! )": _COMMA}
"""Between the cells of a table. Prose has a space after its commas."""
_BEFORE_CLUE = (
    r"(?<=[\w.)?!]) ?(?:[-=]++>|→|~++|[/:=#@$%^&\\<>-]{2,}+|\*{3,}+)(?= ?[^\W_])",  # such as ///
    "=",
    " [-–] |[–—] |—",
    ": |：",
)
_IN_PROSE = (_SEMICOLON, _COMMA)
_GAP = rf" [{BULLETS}] |  ++| (?=\d++[.)] )"
"""Between words that are set out across a line."""
_BEFORE_SENTENCE = r"(?<=[^\W\d])(?::(?=[^\W\d])|(?:-| / )(?=\w++ \S++ ))"
"""These are also within words, so only what follows shows them to be separators."""
_BY_PREFERENCE = (*_MARKS, *_BEFORE_CLUE, *_IN_PROSE, _GAP, _BEFORE_SENTENCE)
_THOUSANDS = re.compile(r"(?<![\w,])\d{1,3}(?:,\d{3})++(?![\w,])")
_SAMPLE = 200


class Style(Enum):
    COLUMNS = auto()
    RUNNING = auto()
    """Every cell is a word, and the lines break anywhere."""
    UNCLEAR = auto()
    """Two cells to a line, which may be either."""


class Split(NamedTuple):
    separator: str
    style: Style
    cells: list[list[str]]


def split_lines(lines: list[Line], *, is_table: bool, wants_columns: bool) -> Split:
    """At the separator that most lines hold. `wants_columns` says that the user named some."""
    if lines and CELL_END in lines[0].text:
        return _at_mark(lines, CELL_END, Style.COLUMNS)
    texts = [unquoted(line.text) for line in lines[:_SAMPLE]]
    if not (len(texts) == 1 and re.fullmatch(r"\d{3}(?:,\d{3})++", texts[0])):
        texts = [_THOUSANDS.sub("0", text) for text in texts]
    held = {one: sum(bool(re.search(one, text)) for text in texts) for one in _BY_PREFERENCE}
    usual = [one for one in held if 2 * held[one] > len(texts) or 2 * held[one] == len(texts) > 2]
    pattern = max(usual, key=held.__getitem__, default="")
    tabs = next(iter(_MARKS))
    if tabs in usual or (held[tabs] and not usual):  # No one types a tab as punctuation.
        is_row = len(lines) > 1 or is_sentence(texts[0])
        return _at_mark(lines, _TAB, Style.COLUMNS if is_row else Style.RUNNING)
    if not pattern:  # What few lines hold is punctuation, unless it looks like none.
        few = [*_MARKS, *(_BEFORE_CLUE if wants_columns else ()), *_IN_PROSE]
        pattern = next((one for one in few if held[one]), "")
    # A comma at the end of a line shows nothing of how cells are separated.
    if pattern in _MARKS and any(re.search(pattern + ".", text) for text in texts):
        return _table(lines, _MARKS[pattern], is_usual=is_table or bool(usual))
    if (mark := _MARKS.get(pattern, pattern)) in _IN_PROSE:
        return _prose(lines, texts, mark, is_table=is_table)
    if pattern == _GAP:
        cells = [running_words(line) for line in lines]
        is_pairs = max(map(len, cells)) == 2 and all("  " in text for text in texts[:-1])
        is_pairs = is_pairs and not any(re.search(r" \d++[.)] ", text) for text in texts)
        return Split(" ", Style.UNCLEAR if is_pairs else Style.RUNNING, cells)
    if pattern:
        pairs = [re.split(pattern, line.text, maxsplit=1) for line in lines]
        # Titles such as "Star Wars: Andor" and "Star Wars: Rebels" share their first part.
        if 2 * len({pair[0] for pair in pairs}) > len(pairs) or wants_columns:
            return Split(":", Style.COLUMNS, [[unwrap(c.strip()) for c in pair] for pair in pairs])
    return _whole_lines(lines)


def is_sentence(text: str) -> bool:
    return text.count(" ") > 1


def is_list(text: str) -> bool:
    items = re.split("[,;]", text)
    return len(items) > 1 and not any(
        len(item.split()) > 3 or _begins_a_clue(item) for item in items
    )


def _begins_a_clue(text: str) -> bool:
    return text.lstrip().lower().startswith(("a ", "an ", "to ", "it "))


def running_words(line: Line) -> list[str]:
    """People mix separators in a list that is no table."""
    if '"' in line.text:
        return split_cells(line.text, max(",;|\t", key=unquoted(line.text).count), line.number)
    cells = re.split("[,;|\t]" if re.search("[,;|\t]", line.text) else _GAP, line.text)
    if len(cells) > 2 and cells[-1].startswith(" and "):  # a list written as a sentence
        cells[-1] = cells[-1].removeprefix(" and ").removesuffix(".")
    cells = [unwrap(cell.strip()) for cell in cells]
    return [cell[marker.end() :] if (marker := MARKER.match(cell)) else cell for cell in cells]


def _at_mark(lines: list[Line], mark: str, style: Style) -> Split:
    return Split(mark, style, [split_cells(line.text, mark, line.number) for line in lines])


def _table(lines: list[Line], mark: str, *, is_usual: bool) -> Split:
    """The mark has no space after it, so one that has belongs to the text of a cell."""
    cells = []
    for number, text, *_ in lines:
        if mark != "|" and f"{mark} " in text and re.search(f"{mark}[^ ]", text):
            text = re.sub(f'{mark}(?= ++[^"])', CELL_END, text)
        cells.append([cell.replace(CELL_END, mark) for cell in split_cells(text, mark, number)])
    widths = [sum(map(bool, row)) for row in cells[:_SAMPLE]]
    if len(lines) == 1:
        return Split(mark, Style.RUNNING, [running_words(lines[0])])
    if max(widths) <= 2:
        return Split(mark, Style.COLUMNS if is_usual else Style.UNCLEAR, cells)
    # A program gives each row all its cells, even the empty ones.
    if len({len(row) for row in cells[:_SAMPLE]}) == 1 or _have_clues(cells):
        return Split(mark, Style.COLUMNS, cells)
    if 2 * widths.count(2) > len(widths):  # The other clues may hold the mark.
        return Split(mark, Style.UNCLEAR, [[row[0], mark.join(row[1:])] for row in cells])
    return Split(mark, Style.COLUMNS if widths[0] == 2 else Style.RUNNING, cells)


def _prose(lines: list[Line], texts: list[str], mark: str, *, is_table: bool) -> Split:
    """The mark has a space after it: in a list of words, before a clue, or within an entry."""
    counts = [text.rstrip(mark).count(mark) for text in texts]
    is_rare = 2 * counts.count(0) >= len(texts) and max(counts) <= max(1, counts.count(0) - 1)
    ends = {text[-1:] for text in texts}
    if is_rare and mark not in ends and (len(texts) > 2 or "." in ends):  # "Washington, D.C."
        return _whole_lines(lines)
    cells = [split_cells(line.text, mark, line.number) for line in lines]
    is_wrapped = not is_table and mark in ends
    is_even = len(set(counts)) == 1 and len(lines) > 1
    if is_even and (is_table or _have_clues(cells) or mark == _SEMICOLON) and counts[0] > 1:
        return Split(mark, Style.COLUMNS, cells)
    pairs = [[row[0], f"{mark} ".join(filter(None, row[1:]))] for row in cells]
    if len(lines) > 1 and _have_clues(cells):
        return Split(mark, Style.COLUMNS, pairs)
    if len(lines) > 1 and 2 * counts.count(1) > len(counts) and not is_wrapped:
        is_clear = max(counts) == 1 and (is_table or len(lines) > 2)
        return Split(mark, Style.COLUMNS if is_clear else Style.UNCLEAR, pairs)
    return Split(mark, Style.RUNNING, [running_words(line) for line in lines])


def _have_clues(cells: list[list[str]]) -> bool:
    """Do most rows begin with something short and go on with a sentence?"""
    rows = cells[:_SAMPLE]
    short = [row[1:3] for row in rows if not (is_sentence(row[0]) or _begins_a_clue(row[0]))]
    clued = sum(any(is_sentence(cell) or _begins_a_clue(cell) for cell in rest) for rest in short)
    return 2 * clued > len(rows)


def _whole_lines(lines: list[Line]) -> Split:
    def entry(line: Line) -> list[str]:
        if line.text.isalpha():
            return [line.text]
        text = line.text.strip(" \t,;|")
        return split_cells(text, _TAB, line.number) if text[:1] == '"' else [unwrap(text)]

    return Split("", Style.RUNNING, list(map(entry, lines)))
