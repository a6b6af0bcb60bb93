"""Tries each way to read a page as a grid. The layouts reject some, and the game's rules others.

One reading left is used. If several are left, the user is asked.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.notices import collect_notices, notify
from gridwise.formats.grids import frames
from gridwise.formats.grids.cases import split_cases
from gridwise.formats.grids.layouts import match_layout, possible_rows
from gridwise.formats.grids.lines import FORMAT_OF, Kind, Line, blocks, label_lines
from gridwise.formats.grids.look import Look
from gridwise.formats.grids.reading import Grid
from gridwise.formats.grids.rows import cells_of
from gridwise.formats.options import ReadOptions
from gridwise.formats.pages import GAPS, Numbered, Page, is_blank, without_bars
from gridwise.formats.questions import Ambiguous, ask, when
from gridwise.formats.symbols import Symbols
from gridwise.formats.text import check_lines

T = TypeVar("T")


class _Reading(NamedTuple, Generic[T]):
    rows: list[Line]
    is_confirmed: bool
    result: T
    notices: list[str]


class PageReader(Generic[T]):
    """`build` makes the game's result of a grid, and raises a GridError if it breaks a rule."""

    def __init__(self, options: ReadOptions, symbols: Symbols, build: Callable[[Grid], T]) -> None:
        self.options, self.symbols, self.build = options, symbols, build
        self.given = [text for text, _ in symbols.given(options)]
        self.known = symbols.known and symbols.either_case + "".join(self.given)
        self.format = options.format if options.format in FORMAT_OF.values() else None
        if set("".join(self.given)) & set(GAPS):
            self.format = self.format or "plain"

    def read(self, page: Page) -> T:
        """The whole page as one grid if it can be, or else the chosen one of several cases."""
        lines = [line for line in page.lines if line[0] > (self.options.skip_lines or 0)]
        if self.format != "plain":
            lines = without_bars(lines if self.format else _typed_rows(lines))
        try:
            readings = self._readings(lines)
        except GridError as error:
            if len(cases := split_cases(lines, self._label(lines))) < 2:
                raise
            try:
                readings, _ = map(self._readings, cases[:2])
            except GridError:
                raise error from None
        else:
            is_several = self._are_blocks_grids(self._only(readings))
            cases = split_cases(lines, self._label(lines)) if is_several else []
        are_saved = sum(text.strip(",") == "Words:" for _, text in lines) > 1
        what = "puzzles" if are_saved else "cases"
        index = self.options.choose_case(len(cases) or 1, what, ask=are_saved)
        reading = self._only(self._readings(cases[index]) if len(cases) > 1 else readings)
        for notice in reading.notices:
            notify(notice)
        return reading.result

    def _label(self, lines: Numbered) -> list[Line]:
        return label_lines(lines, self.format, self.given)

    def _readings(self, page: Numbered) -> list[_Reading[T]]:
        """Those of the first version of the page that has any; or else the first error."""
        errors: list[Message] = []
        for version, notes in self._versions(page):
            lines, readings = self._label(version), []
            empty = [number for number, text in version if is_blank(text) and text.strip(" ")]
            spans = possible_rows(lines, self.known) if lines else iter(())
            if self.options.skip_lines is not None:
                spans = (range(span.stop) for span in spans)
            for span in dict.fromkeys(spans):
                try:
                    readings.append(self._reading(lines, span, empty, notes))
                except GridError as error:
                    if isinstance(error, Ambiguous) and not (errors or readings):
                        raise  # The rows are plain, and only their meaning is in doubt.
                    errors.append(error.message)
            if readings:
                return readings
        if not errors:
            raise GridError("there is no grid here: it is empty")
        raise GridError(self._with_advice(errors[0], page))

    def _with_advice(self, fault: Message, page: Numbered) -> Message:
        """A symbol that the game does not know may be why no layout fits."""
        last_rows = "".join(text[:100] for _, text in page[-4:])
        unknown = [char for char in last_rows if self.known and char not in self.known + GAPS]
        if not unknown or any(isinstance(part, Option) for part in fault.parts):
            return fault
        advice = f"; if {quote(unknown[-1])} is a cell, give "
        return Message(fault, advice, self.symbols.choices(unknown[-1]))

    def _versions(self, page: Numbered) -> Iterator[tuple[Numbered, list[str]]]:
        """The lines with and without what may be labels or a frame, and with spaces as cells."""
        if self.format is not None:
            yield page, []
            return
        whole: list[tuple[Numbered, list[str]]] = [(page, [])]
        inner: list[tuple[Numbered, list[str]]] = []
        if bare := frames.without_labels(page):
            digits = "[1-9]" if self.known else "[0-9]"
            if bare.is_certain:
                whole = [(bare.lines, []), *whole] if self.known else [(bare.lines, [])]
            elif not any(re.search(digits, text) for _, text in bare.lines[-20:]):
                inner.append((bare.lines, []))
        if not self.symbols.is_map and (inside := frames.without_frame(page)):
            inner.append((inside, ["took the outermost characters for a frame"]))
        # Letters may be anything, so only a game's rules can reject the lines as they stand.
        for version, notes in whole + inner if self.known else inner + whole:
            if self.symbols.fill_spaces and (filled := self.symbols.fill_spaces(version)):
                yield filled, notes
            yield version, notes

    def _reading(
        self, lines: list[Line], span: range, empty: list[int], notes: list[str]
    ) -> _Reading[T]:
        top = lines[span.start - 1].number if span.start else 0
        end = lines[span.stop - 1].number if span.stop < len(lines) else max(empty, default=0) + 1
        empty = [number for number in empty if top < number < end]
        cells = partial(cells_of, empty=empty, format=self.format, symbols=self.symbols)
        with collect_notices() as notices:
            rows, grid, is_confirmed = match_layout(lines, span, self.known, cells, self.options)
            return _Reading(rows, is_confirmed, self.build(grid), notes + notices)

    def _only(self, readings: list[_Reading[T]]) -> _Reading[T]:
        """The reading that is confirmed, or else the one that skips least. In any doubt, ask."""
        longest = max(readings, key=lambda reading: len(reading.rows))
        best, *rivals = [reading for reading in readings if reading.is_confirmed] or [longest]
        if rival := next((other for other in rivals if other.rows != best.rows), None):
            one, other = (f"{it.rows[0].number} to {it.rows[-1].number}" for it in (best, rival))
            advice = "put the words under it, after a line Words:"
            raise GridError(f"the grid may be lines {one} or lines {other}: {advice}")
        first, *rest = longest.rows
        if not rest or self.options.skip_lines is not None:
            return best
        look = Look(rest, self.known)
        if first.kind is Kind.SIZE and best.rows == rest:
            if self.format:
                return longest
            if look.has_digits or look.width == 1:
                raise _first_row_question(first, "the size of the grid")
        if best.rows == longest.rows and not self.format and look.may_be_title(first, rest):
            raise _first_row_question(first, "a title")
        return best

    def _are_blocks_grids(self, reading: _Reading[T]) -> bool:
        """Whether the blocks between the blank lines of these rows are grids of their own."""
        heights = [len(block) for block in blocks(reading.rows)]
        width = len(reading.rows[0].cells)
        if len(heights) < 2 or self.options.case is not None:
            return len(heights) > 1
        is_settled = self.format or self.options.skip_lines is not None or reading.is_confirmed
        if is_settled or min(heights) == 1 or sum(heights) == width:
            return False
        if set(heights) == {width} and width > 2:
            return True
        raise ask(
            "blank lines split the rows",
            when("each block is a grid (this is the first)", case=1),
            when("they are one grid", skip_lines=reading.rows[0].number - 1),
        )


def _typed_rows(page: Numbered) -> Numbered:
    """One line such as abc/def holds a row between each two slashes."""
    filled = [text for _, text in page if text]
    if len(filled) != 1 or not re.fullmatch(r"[^/\[<]++(?:/[^/]++)++", filled[0]):
        return page
    check_lines(filled[0].count("/"))
    return list(enumerate(filled[0].split("/"), 1))


def _first_row_question(line: Line, other: str) -> Ambiguous:
    return ask(
        f"line {line.number}, {quote(line.bare)}, may be {other} or the first row",
        when(f"it is {other}", skip_lines=line.number),
        when("it is a row", skip_lines=line.number - 1),
    )
