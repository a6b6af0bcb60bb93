"""Makes a table of a page: its rows of cells, each under its heading, without markup."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from gridwise.core.errors import quote
from gridwise.formats.lists.headings import MARKER, Line, heading_name, list_lines
from gridwise.formats.lists.numbers import NUMBER, split_at_numbers
from gridwise.formats.lists.separators import (
    Split,
    Style,
    is_list,
    is_sentence,
    running_words,
    split_lines,
)
from gridwise.formats.options import ReadOptions
from gridwise.formats.pages import CELL_END, Page, without_bars
from gridwise.formats.questions import ask, when

_WIDE_MARKS = str.maketrans({"，": ",", "、": ",", "\u060c": ", ", "；": ";", "\u061b": "; "})
_LABELLED = re.compile(r'([^:：,;|\t"\0]{1,80})[:：]\s*+(\S[^\t\0]*)')
_TAGS = "a|b|br|div|em|font|hr|i|img|li|ol|p|ruby|small|span|strong|sub|sup|u|ul"
_MARKUP = re.compile(rf"(?i)</?(?:{_TAGS})\b[^<>]*+>|\[sound:[^\[\]]*+\]|<rt>[^<]*+</rt>")
_MARKUP_STARTS = re.compile(r"[<\[{*&\t\n]|  |^ | $")
_BREAK = re.compile(r"(?i)</?(?:br|div|li|p|hr)\b")
_SAMPLE = 50


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_apart: bool = False
    heading: str = ""
    """The last one above it."""

    def cell(self, col: int | None) -> str:
        return self.cells[col] if col is not None and col < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    rows: list[Row]
    headings: list[tuple[int, str]]
    style: Style
    page: Page
    separator: str = ""


def table_of(page: Page, options: ReadOptions, *, themes: bool, clues: bool) -> Table:
    """`themes` and `clues` say that the user asked for those, which `a: b, c` may be either of."""
    if options.format in ("lines", "spaces"):
        parts = ((number, text.split()) for number, text in page.lines if text.strip())
        typed = [
            Row(n, some if options.format == "spaces" else [" ".join(some)]) for n, some in parts
        ]
        return Table(typed, [], Style.RUNNING, page._replace(columns=()))
    if page.columns is not None:
        lines = [Line(number, text) for number, text in page.lines if text]
    else:
        lines = _cards_on_one_line(_without_markers(list_lines(without_bars(page.lines))))
        lines = _with_labels_as_headings(lines, options, themes=themes, clues=clues)
    entries = [line for line in lines if not line.is_heading]
    split = _split(entries, page, options, clues=clues)
    rows: list[Row] = []
    headings: list[tuple[int, str]] = []
    heading, cells = "", iter(split.cells)
    for line in lines:
        if not line.is_heading:
            rows.append(Row(line.number, _plain_row(next(cells)), line.is_apart, heading))
        elif "___" not in line.text:  # A line to fill in names nothing.
            is_second = bool(headings) and headings[-1][0] > (rows[-1].number if rows else 0)
            headings.append((line.number, heading_name(line.text)))
            # Of two in a row the first is a list's title, unless it is that of a book.
            heading = (
                heading if is_second and not (themes and len(headings) == 2) else headings[-1][1]
            )
    filled = [row for row in rows if any(row.cells)]
    return Table(filled, headings, split.style, page, split.separator)


def blocks_of(rows: list[Row]) -> list[list[Row]]:
    blocks: list[list[Row]] = []
    for row in rows:
        if row.is_apart or not blocks:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def column_of(rows: Sequence[Row], col: int) -> list[str]:
    """Its first filled cells."""
    return [cell for row in rows[:_SAMPLE] if (cell := row.cell(col))]


def are_numbers(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(NUMBER, cell) for cell in cells)


def are_sentences(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_sentence, cells)) > len(cells)


def stands_out(cell: str, others: Sequence[str]) -> bool:
    """Is it set in capitals, or numbered, as few of the others are? Alone, that drops nothing."""
    patterns = (
        str.isupper,
        str.istitle,
        lambda text: text[:1].isupper(),
        re.compile(r"[^\W\d]{2}[ _]?\d").search,
    )
    return any(
        has(cell) and 4 * sum(bool(has(other)) for other in others) < len(others)
        for has in patterns
    )


def _split(lines: list[Line], page: Page, options: ReadOptions, *, clues: bool) -> Split:
    if counted := split_at_numbers(lines, options):
        return Split(" ", Style.COLUMNS, counted)
    wants_columns = clues or options.clue_column is not None or options.column not in (None, "all")
    split = split_lines(lines, is_table=page.is_table, wants_columns=wants_columns)
    if options.column == "all" and split.style is Style.UNCLEAR:
        return Split(split.separator, Style.RUNNING, list(map(running_words, lines)))
    return split


def _without_markers(lines: list[Line]) -> list[Line]:
    """Without bullets and numbering. One number among plain lines stays, as in `1. FC Köln`."""
    texts = [line.text.strip(" ") for line in lines]
    markers = [None if text.isalpha() else MARKER.match(text.lstrip(CELL_END)) for text in texts]
    numbered = sum(bool(marker and marker["number"]) for marker in markers)
    is_numbered = numbered > 1 or sum(not line.is_heading for line in lines) == 1
    is_sheet = any(CELL_END in text for text in texts[-1:])
    has_ascii_marks = any(re.search("[,;\t]|[:=] | [-–] ", text) for text in texts[:100])
    bare = []
    for line, text, marker in zip(lines, texts, markers, strict=True):
        if marker and not line.is_heading and (is_numbered or is_sheet or not marker["number"]):
            text = text.replace(marker[0], "", 1)
        if not (text.isascii() or is_sheet or has_ascii_marks):
            text = text.translate(_WIDE_MARKS)
        bare.append(line if text == line.text else line._replace(text=text))
    return bare


def _cards_on_one_line(lines: list[Line]) -> list[Line]:
    """Quizlet can put a semicolon between cards in place of a line break."""
    if len(lines) != 1 or CELL_END in lines[0].text:
        return lines
    cards = [card for card in lines[0].text.split(";") if card.strip()]
    if len(cards) > 1 and any(all(mark in card for card in cards) for mark in ("\t", ",", " - ")):
        return [lines[0]._replace(text=card.strip(" ")) for card in cards]
    return lines


def _with_labels_as_headings(
    lines: list[Line], options: ReadOptions, *, themes: bool, clues: bool
) -> list[Line]:
    """`Pets: cat, dog, fish` is a heading and its words, but `big: large, huge` has a clue."""
    entries = [line for line in lines if not line.is_heading]
    labelled = {line.number: found for line in entries if (found := _LABELLED.fullmatch(line.text))}
    lists = [found for found in labelled.values() if is_list(found[2])]
    if 2 * len(lists) <= len(labelled) or options.clue_column is not None or (clues and not themes):
        return lines
    if len(labelled) == 1 and entries[0].number not in labelled and len(entries) > 3:
        return lines
    is_chosen = themes or options.theme_column is not None or options.column == "all"
    if not is_chosen and len(lists) < len(labelled):
        return lines
    are_long = all(found[2].count(",") > 3 or re.search(r"\d", found[1]) for found in lists)
    if not is_chosen and len(labelled) > 1 and not are_long:
        label, rest = map(quote, lists[0].groups())
        word, heading = when("it is a word", clue_column=2), when("it is a heading", column="all")
        raise ask(f"{label} may be a word with its clue, or a heading over {rest}", word, heading)
    split = []
    for line in lines:
        if found := labelled.get(line.number):
            split.append(line._replace(text=found[1], is_heading=True))
            line = line._replace(text=", ".join(re.split(" *[,;] *", found[2])) + ",")
        split.append(line)
    return split


def _plain_row(cells: list[str]) -> list[str]:
    """An entry that is nothing but markup stays as it was typed, so that it is not lost unseen."""
    plain = [_plain(cell) for cell in cells]
    if len(cells) == 1 and not plain[0]:
        return [cells[0].strip()]
    return plain


def _plain(cell: str) -> str:
    """Without the markup of a flash card. A tag alone stays: it may be the word to learn."""
    if cell.isalnum() or not _MARKUP_STARTS.search(cell):
        return cell
    if not re.fullmatch(r"</?\w++>", cell):
        cell = _MARKUP.sub(lambda tag: " " if _BREAK.match(tag[0]) else "", cell)
    cell = re.sub(r"\{\{c\d++::([^{}:]*+)(?:::[^{}]*+)?\}\}", r"\1", cell)
    cell = re.sub(r"(?<![\w*])(\*\*?)(\w[^*]*+)(?<! )\1(?![\w*])", r"\2", cell)
    cell = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), cell)
    return " ".join(cell.split())
