"""Grids as lines of text or rows of a sheet: cells run together, or parted by a separator."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.text import letters
from gridwise.reading.headings import Headings, is_filled
from gridwise.reading.source import Document
from gridwise.reading.splitting import (
    FORMAT_OF,
    SEPARATORS,
    find_separator,
    plain_separators,
    split_line,
    without_frame,
)
from gridwise.reading.table import Line, Packer, Row, Symbols, Table, check_lines, rectangle

Texts: TypeAlias = list[tuple[int, str]]
"""Lines of text with their numbers."""

_SEPARATOR_OF = {"plain": "", "spaces": " ", "tsv": "\t", "markdown": "|"}
_SLASHED = r"[^/\[<]++(?:/[^/]++)++"
_QUOTES = ('""', "''", "“”", "‘’")
_PLAIN = Option("format", "plain")
_SAMPLE = 100


class Delimited:
    """Reads one document, as letters or as a game's `symbols`."""

    def __init__(self, document: Document, symbols: Symbols | None) -> None:
        self._document = document
        self._symbols = symbols
        self._guessing = document.format is None
        self._in_one_column = False

    def from_text(self, text: str) -> Table:
        if self._document.format != "plain":
            text = plain_separators(text)
        lines = [line for line in enumerate(text.split("\n"), 1) if line[1]]
        if self._guessing and len(lines) == 1 and re.fullmatch(_SLASHED, lines[0][1]):
            check_lines(text.count("/"))
            lines = list(enumerate(lines[0][1].split("/"), 1))
        return self._from_lines(lines)

    def from_sheet(self, lines: list[Line]) -> Table:
        packer = Packer(len(lines))
        return self._from_cells([Line(n, packer.cells(list(cells))) for n, cells in lines], "")

    def _from_lines(self, lines: Texts) -> Table:
        filled = [line for line in lines if not line[1].isspace()]
        if not filled:
            raise GridError("there is no grid here: it is empty")
        if declared := re.fullmatch(r"sep=([,;|\t]) *", filled[0][1]):  # Excel's hint
            lines, separator = lines[lines.index(filled[0]) + 1 :], declared[1]
        else:
            separator = self._separator([text for _, text in filled[-40:]])
        packer = Packer(len(lines))
        if self._document.format == "plain" and not self._symbols:
            rows = [Line(n, _spaces_as_holes(packer.letters(text), packer)) for n, text in lines]
            return self._from_cells(rows, "")
        if not separator:
            return self._from_joined(filled)
        # A line of tabs is a row of holes only if it is as long as a row.
        tabs = filled[-1][1].count("\t") if separator == "\t" else -1
        lines = [line for line in lines if not line[1].isspace() or line[1].count("\t") == tabs]
        if separator == "|":
            lines = without_frame(lines)
        elif self._guessing and len(filled[-1][1]) > _SAMPLE and _all_end_with(filled, separator):
            lines = [(number, text[:-1]) for number, text in lines]  # Long rows stay strings.
        rows = [Line(number, _split(text, separator, number, packer)) for number, text in lines]
        table = self._from_cells(rows, separator)
        if separator == " ":
            self._check_indents(lines[-len(table.cells) :])
        return table

    def _separator(self, texts: Sequence[str]) -> str:
        format = self._document.format
        if format in _SEPARATOR_OF:
            return _SEPARATOR_OF[format]
        if format == "csv":
            return find_separator(texts, ";,") or ","
        if found := find_separator(texts, SEPARATORS):
            return found
        last = texts[-1].strip()
        if len(last) > 2 and last[0] + last[-1] in _QUOTES and f"{last[-1]} " not in last:
            return ","  # One column of CSV
        # The last row decides, since titles have spaces too.
        spaced = sum(" " in text.strip() for text in texts)
        return " " if " " in last and (2 * spaced >= len(texts) or _is_spaced(last)) else ""

    def _from_joined(self, lines: Texts) -> Table:
        """Each letter is a cell."""
        texts = [(number, text.strip().rstrip(" " + SEPARATORS)) for number, text in lines]
        texts = [line for line in texts if line[1]]
        if not texts:
            raise GridError("there is no grid here: every cell is empty")
        packer = Packer(len(texts))
        headings = Headings(self._document, self._symbols, separator=None)
        rows = headings.skip([Line(number, packer.letters(text)) for number, text in texts])
        for row, line in enumerate(rows):
            if stray := [mark for mark in " " + SEPARATORS if mark in line.cells]:
                plain = "; with ", _PLAIN, ", each character is a cell and a space is a hole"
                raise GridError(
                    Message(
                        f"{line.place(row)} has {quote(stray[0])} between cells, unlike other "
                        "rows: if it is a title, delete it",
                        *(() if self._symbols else plain),
                    )
                )
        if not self._symbols:
            rows = self._with_qu_tiles(rows)
        table = Table(rectangle(rows, _title_advice(rows)))
        headings.check_size(len(rows), len(rows[0].cells))
        self._check_indents(lines[-len(rows) :])
        return table

    def _with_qu_tiles(self, rows: list[Line]) -> list[Line]:
        """Boggle's Qu is one cell where that alone makes the rows equally long."""
        if len({len(cells) for _, cells in rows}) == 1:
            return rows
        texts = ["".join(cells) for _, cells in rows]
        pairs = zip(rows, texts, strict=True)
        if len({len(cells) - text.lower().count("qu") for (_, cells), text in pairs}) > 1:
            return rows
        self._document.tell("read Qu as one cell, which makes the rows equally long")
        packer = Packer(len(rows))
        return [
            Line(line.number, packer.cells(_qu_tiles(text)))
            for line, text in zip(rows, texts, strict=True)
        ]

    def _from_cells(self, lines: list[Line], separator: str) -> Table:
        """Lines that are split into cells."""
        filled = [line for line in lines if is_filled(line.cells)]
        if not filled:
            raise GridError("there is no grid here: every cell is empty")
        if self._guessing and separator != " " and _is_row_strings(filled):
            texts = [(number, "".join(cells)) for number, cells in filled]
            if self._in_one_column:
                return self._from_joined(texts)
            self._in_one_column = True
            return self._from_lines(texts)
        headings = Headings(self._document, self._symbols, separator=separator)
        rows = headings.skip(filled)
        if not self._symbols:
            has_heading = rows[0] is not filled[0]
            rows = self._with_hole_rows(rows, lines, keep_outer=not (self._guessing or has_heading))
        if separator and rows[0] is filled[0] is not lines[0]:
            self._document.tell("rows count from the first filled one")
        if self._symbols and not any(set(cells) & set(self._symbols.empty) for _, cells in rows):
            self._check_blanks(lines)
        rows = self._without_margins(rows)
        table = Table(rectangle(rows, _title_advice(rows)))
        headings.check_size(len(rows), len(rows[0].cells))
        if self._guessing and not self._symbols:
            self._check_tiles(rows, separator)
        return table

    def _with_hole_rows(self, rows: list[Line], lines: list[Line], keep_outer: bool) -> list[Line]:
        """Put back the lines of empty cells: a path must not cross them."""
        if keep_outer:
            return lines
        first, last = rows[0].number, rows[-1].number
        empty = [line for line in lines if first < line.number < last and not is_filled(line.cells)]
        if empty:
            self._document.tell(f"line {empty[0].number} has only empty cells: read as holes")
        return sorted(rows + empty, key=lambda line: line.number) if empty else rows

    def _without_margins(self, lines: list[Line]) -> list[Line]:
        """Drop empty columns on either side. A line too short to reach the last stays ragged."""
        spans = [_filled_span(cells) for _, cells in lines if is_filled(cells)]
        left, right = min(first for first, _ in spans), max(last for _, last in spans)
        if not self._guessing and not self._symbols:
            left, right = 0, max(right, min(len(cells) for _, cells in lines))
        if left:
            self._document.tell("columns count from the first filled one")
        packer = Packer(len(lines))

        def trimmed(cells: Row) -> Row:
            if isinstance(cells, str):
                return cells
            return packer.cells(cells[left:right] if is_filled(cells) else [""] * (right - left))

        return [Line(number, trimmed(cells)) for number, cells in lines]

    def _check_blanks(self, lines: list[Line]) -> None:
        """With no symbol for an empty cell in it, a grid may have been drawn with blank ones."""
        if any(not isinstance(cells, str) and "" in cells for _, cells in lines):
            self._document.tell("blank cells are not part of the grid; write . for an empty one")

    def _check_indents(self, lines: Texts) -> None:
        indents = {len(text) - len(text.lstrip()) for _, text in lines}
        if len(indents) > 1:
            self._document.tell("ignored uneven spaces before the rows: they are not cells")

    def _check_tiles(self, lines: Sequence[Line], separator: str) -> None:
        """Cells of several letters may be tiles, or a sign that the separator is another."""
        cells = [cell for line in lines[:_SAMPLE] for cell in line.cells[:_SAMPLE] if cell]
        long = [cell for cell in cells if len(cell) > 1 and cell.lower() != "qu"]
        long = [cell for cell in long if len(letters(cell[:_SAMPLE])) > 1]
        if separator:
            advice = Message("if each is one tile, give ", Option("format", FORMAT_OF[separator]))
            is_space = separator == " "
            odd = [cell for cell in long if len(cell) > 2 or (is_space and not cell.istitle())]
            if 2 * len(odd) + is_space > len(cells):
                holes = Message("; if spaces are holes, give ", _PLAIN) if is_space else ""
                raise GridError(
                    Message(
                        f"most cells have several letters, such as {quote(odd[0])}: ",
                        advice,
                        holes,
                        "; if each is a row, put it on a line of its own",
                    )
                )
            for cell in long:
                if re.fullmatch(r"(?:[^ ,;|\t][ ,;|\t]++)++[^ ,;|\t]?", cell):
                    fault = f"the cell {quote(cell)} holds another separator: "
                    raise GridError(Message(fault, advice))
        if words := [cell for cell in long if len(letters(cell[:_SAMPLE])) > 2]:
            self._document.tell(f"read {quote(words[0])} as one cell of the grid")


def _title_advice(rows: Sequence[Line]) -> str:
    """For a ragged grid in which the first row is the odd one."""
    if len(rows) < 2 or len({len(cells) for _, cells in rows[1:_SAMPLE]}) > 1:
        return ""
    if len(rows[0].cells) == len(rows[1].cells):
        return ""
    return f"; if line {rows[0].number} is a title, delete it or end it with a colon"


def _all_end_with(lines: Texts, separator: str) -> bool:
    return all(text.endswith(separator) for _, text in lines)


def _is_spaced(text: str) -> bool:
    return all(len(cell) == 1 for cell in text[:_SAMPLE].split())


def _split(text: str, separator: str, number: int, packer: Packer) -> Row:
    """Single characters at even steps are sliced out, with no object for each."""
    text = text.strip(" ")
    for gap in (separator, f"{separator} ", f" {separator} "):
        step = len(gap) + 1
        cells, gaps = text[::step], len(text) // step
        if (
            text.isascii()
            and len(text) % step == 1
            and all(text[at::step] == char * gaps for at, char in enumerate(gap, 1))
            and not any(mark in cells for mark in (separator, " ", "\t", '"', "\\"))
        ):
            return cells
    return packer.cells(split_line(text, separator, number))


def _spaces_as_holes(cells: Row, packer: Packer) -> Row:
    return packer.cells([cell.strip(" ") for cell in cells]) if " " in cells else cells


def _qu_tiles(text: str) -> list[str]:
    parts = re.split("([Qq][Uu])", text)
    return [cell for n, part in enumerate(parts) for cell in ([part] if n % 2 else letters(part))]


def _is_row_strings(lines: Sequence[Line]) -> bool:
    """Is it one column whose cells are whole rows? A mix of one and two letters is tiles."""
    columns, lengths = set(), set()
    for _, cells in lines:
        first, after_last = _filled_span(cells)
        columns |= {first, after_last - 1}
        if len(columns) > 1:
            return False
        lengths.add(len(letters(cells[first][:_SAMPLE])))
    return lengths not in ({1}, {1, 2})


def _filled_span(cells: Row) -> tuple[int, int]:
    if cells[0] and cells[-1]:
        return 0, len(cells)
    first = next(col for col, cell in enumerate(cells) if cell)
    after_last = next(col for col in range(len(cells), 0, -1) if cells[col - 1])
    return first, after_last
