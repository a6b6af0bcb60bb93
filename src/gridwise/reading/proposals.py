"""Proposes the readings of a text that its blocks allow, and keeps the one that obeys the rules."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import starmap
from typing import Generic, NamedTuple, TypeVar

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_HEADING_LINES
from gridwise.reading import blocks
from gridwise.reading.blocks import LIST_LABEL, filled, is_rule, numbers_on, paragraphs
from gridwise.reading.cells import table_of
from gridwise.reading.rules import Rows, check_counts
from gridwise.reading.source import Document
from gridwise.reading.splitting import FORMAT_OF, GAPS, Texts
from gridwise.reading.symbols import Symbols
from gridwise.reading.table import Table

T = TypeVar("T")
_LARGE = 10**6
"""Characters, with 100 more for each line, past which the first reading that works is taken."""


class Reading(NamedTuple, Generic[T]):
    rank: tuple[int, bool, int]
    """Its support, such as listed words that are in its grid; if it is the plain one; its rows."""
    rows: Texts
    result: T
    notices: list[str]


class Reader(Generic[T]):
    """`finish` makes the game's result of a table, and raises a GridError if it breaks a rule."""

    def __init__(
        self, document: Document, symbols: Symbols, finish: Callable[[Table, Document], T]
    ) -> None:
        given = "".join(text for text, _ in symbols.given(document))
        if set(given) & set(GAPS):
            document.format = document.format or "plain"
        self.document, self.symbols, self.finish = document, symbols, finish
        self.known = symbols.known and symbols.either_case.replace(" ", "") + given

    def read(self, lines: Texts) -> T:
        """The whole text as one grid if it can be, or else the chosen one of several cases."""
        document = self.document
        if document.format != "plain":
            lines = blocks.without_bars(lines)
        try:
            reading = self._best(lines)
        except GridError as error:
            if len(cases := blocks.cases(lines)) < 2:
                raise
            try:
                reading, _ = map(self._best, cases[:2])
            except GridError:
                raise error from None
        else:
            first, *rest = paragraphs(reading.rows)
            height = len(first) if {*map(len, rest)} == {len(first)} else 0
            are_squares = height > 2 and height == blocks.shape_of(first[0][1]).width
            cases = blocks.cases(lines) if are_squares or (rest and document.case) else []
            if height > 1 and len(cases) < 2:
                note = "read across the blank lines; if each block is a grid, give "
                document.tell(Message(note, Option("case", 1)))
        are_saved = sum(line.strip(",") == "Words:" for _, line in lines) > 1
        index = document.choose(len(cases) or 1, "puzzles" if are_saved else "cases", ask=are_saved)
        reading = self._best(cases[index]) if len(cases) > 1 else reading
        document.notices += reading.notices
        return reading.result

    def _best(self, lines: Texts) -> Reading[T]:
        """The best reading of the first view that has one; or what is wrong with the plain one."""
        errors = []
        for view, notices in self._views(lines):
            readings: list[Reading[T]] = []
            # A row that holds only its number is a row of holes, not a margin.
            kept = set() if view is lines else dict(filled(lines)).keys() - dict(filled(view))
            for span in self._spans(filled(view)):
                try:
                    document = replace(self.document, notices=[*notices])
                    readings.append(self._reading(view, span, kept, document))
                except GridError as error:
                    errors.append(error.message)
                if readings and sum(100 + len(text) for _, text in view) > _LARGE:
                    break
            if readings:
                return _only(readings)
        strange = [c for _, text in lines[-3:] for c in text[:100] if c not in self.known + GAPS]
        is_advised = any(isinstance(part, Option) for part in errors[0].parts)
        advice = self.symbols.advice(strange[-1]) if self.known and strange else ""
        raise GridError(errors[0] if is_advised else Message(errors[0], advice))

    def _views(self, lines: Texts) -> Iterator[tuple[Texts, list[str]]]:
        """The lines with and without what may be labels or a frame, and with spaces as cells."""
        if not self.document.is_guessed:
            yield lines, []
            return
        sure, unsure = [], []
        if labels := blocks.without_labels(lines):
            view, note, has_both = labels
            if has_both:
                sure.append((view, note))
            elif not any(
                re.search("[1-9]" if self.known else "[0-9]", text) for _, text in view[-20:]
            ):
                unsure.append((view, note))
        if inside := blocks.without_frame(lines):
            unsure.append((inside, "took the outermost characters for a frame"))
        # Letters may be anything, so only a game's rules can reject the lines as they stand.
        views = [*sure, (lines, ""), *unsure] if self.known else [*sure, *unsure, (lines, "")]
        for view, note in views:
            notices = [self.document.named(note)] if note else []
            document = replace(self.document, notices=[*notices])
            if spaced := self.symbols.fill_spaces(view, document):
                yield spaced, document.notices
            yield view, notices

    def _spans(self, lines: Texts) -> Iterator[range | None]:
        """Which lines may be the grid. None is the plain reading: all after the headings."""
        yield None
        breaks, spans = {part[0][0] for part in paragraphs(lines)}, set()
        for at, (_, text) in enumerate(lines[:MAX_HEADING_LINES], 1):
            spans |= {
                (at, at + rows) for rows in numbers_on(text)[:2] if 0 < rows <= len(lines) - at
            }
        for block in blocks.even_blocks(lines)[:4]:
            cuts = [at for at in block if lines[at][0] in breaks]
            cuts += [at + step for at in block if is_rule(lines[at][1]) for step in (0, 1)]
            starts, ends = {block.start, *sorted(cuts)[:3]}, {block.stop, *sorted(cuts)[-3:]}
            if not (self.known or blocks.shape_of(lines[block.start][1]).separator or block[500:]):
                # A list that goes on beyond the block may begin with words as long as a row.
                starts |= {*block[:4]} if block.start else set()
                ends |= {*block[-4:]} if block.stop < len(lines) else set()
            spans |= {
                (start, end) for start in starts for end in ends if 1 < end - start < len(lines)
            }
        yield from starmap(range, sorted(spans))

    def _reading(
        self, view: Texts, span: range | None, kept: set[int], document: Document
    ) -> Reading[T]:
        lines, is_plain = filled(view), span is None
        if not lines:
            raise GridError("there is no grid here: it is empty")
        last_lines = {part[-1][0] for part in paragraphs(lines[:40] if is_plain else lines)}
        span = span or self._plain_span(lines, last_lines)
        above, rows, below = lines[: span.start], lines[span.start : span.stop], lines[span.stop :]
        look = Rows(rows, document, self.known, last_lines)
        numbers = [
            line for line in above[:2] + above[2:][-MAX_HEADING_LINES:] if numbers_on(line[1])
        ]
        counts = [
            one for one in numbers if is_plain or look.is_count(one[1], rows, if_possible=True)
        ]
        if counts and below and {*numbers_on(below[-1][1])} == {0}:
            below.pop()  # Judges end their input so.
        if any(len(rows) in numbers_on(text)[:2] for _, text in counts):
            last_lines.add(rows[-1][0])  # Its size says where the grid ends.
        first, last = rows[0][0] * bool(above), (rows if span.stop < len(lines) else view)[-1][0]
        inside = replace(document, notices=[])
        table = table_of(
            [(n, t) for n, t in view if first <= n <= last or n in kept], inside, self.known, kept
        )
        above, words, support = [line for line in above if line not in counts], list[str](), 0
        if not self.known and (below or not is_plain):
            from gridwise.reading.listed import Lists

            lists = Lists(table, look, rows, inside)
            words, support, below = lists.find(below)
            if not words and not is_plain:
                words, support, above = lists.find(above)
        if below or not is_plain:
            support += look.check_around(above, rows, below, has_list=bool(words))
        for number, text in above + below:
            is_ours = text.lstrip('"').startswith(("Title: ", "Instructions: "))
            if not is_ours and (look.fits(text) or not look.is_rule(text)):
                what = "title" if number < first else "text"
                document.tell(f"skipped the {what} {quote(text.strip(GAPS))} on line {number}")
        document.notices += inside.notices
        check_counts(counts, table, len(words), last_lines, document)
        if document.format is None and len(rows) > 1 and look.stands_out(rows):
            document.tell(f"read {quote(rows[0][1])} as row 0; if it is a title, delete it")
        extras = {"words": words} if words else {"counts": counts[-1][1]} if counts else {}
        result = self.finish(Table(table.cells, extras), document)
        support -= any(Option("symbols", ...) in Message(note).parts for note in document.notices)
        return Reading((support, is_plain, len(rows)), rows, result, document.notices)

    def _plain_span(self, lines: Texts, last_lines: set[int]) -> range:
        """From the first line that may be a row to a label such as Words:, or to the end."""
        labels = (at for at, (_, text) in enumerate(lines) if at and LIST_LABEL.match(text))
        start, end = 0, len(lines) if self.known else next(labels, len(lines))
        while start < min(MAX_HEADING_LINES, end - 1):
            (number, text), rest = lines[start], lines[start + 1 : end]
            look = Rows(rest, self.document, self.known, last_lines)
            is_apart = number in last_lines and len(rest) > 1
            if not (
                look.is_count(text, rest, if_possible=is_apart) or look.is_title(text, is_apart)
            ):
                break
            start += 1
        return range(start, end)


def _only(readings: list[Reading[T]]) -> Reading[T]:
    """The reading that is ranked above all others; where they are level, ask."""
    best, *rest = sorted(readings, key=lambda reading: reading.rank, reverse=True)
    if not rest or rest[0].rank[0] < best.rank[0]:
        return best
    (number, first), rival = best.rows[0], rest[0]
    if rival.rows == best.rows[1:] and numbers_on(first):
        fault = f"line {number} may be the size of the grid or its first row: delete it, or give "
        keep = Option("format", FORMAT_OF[blocks.shape_of(first).separator])
        raise GridError(Message(fault, keep, " to read it as a row"))
    if rival.rank == best.rank:
        raise GridError(
            f"the grid may begin on line {number} or on line {rival.rows[0][0]}: "
            "delete the other block, or put a line Words: above it"
        )
    return best
