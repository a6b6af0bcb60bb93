"""Gives the columns of a table their roles: words, clues and themes. Where it cannot, it asks."""

import re
from typing import NamedTuple

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.formats.lists.names import CLUE, LIST, OTHER, THEME, THING, VAGUE, WORD, meaning_of
from gridwise.formats.lists.separators import Style, is_list
from gridwise.formats.lists.tables import (
    Row,
    Table,
    are_numbers,
    are_sentences,
    column_of,
    stands_out,
)
from gridwise.formats.options import ReadOptions
from gridwise.formats.questions import Ambiguous, Choice, ask, when

_UNSPECIFIC = ("", THING, VAGUE)
_WIDE = 6
"""So many columns of single words, with no header, are not records."""


class Roles(NamedTuple):
    """Columns, counted from 0."""

    words: list[int]
    clue: int | None = None
    theme: int | None = None
    has_themes_on_top: bool = False
    """The first cell of each column of words names its theme."""


class Columns:
    def __init__(self, table: Table, header: Row | None) -> None:
        is_title = header is not None and table.style is Style.RUNNING and len(header.filled) == 1
        self.table, self.header = table, header if header and not is_title else Row(0, [])
        self.width = max(len(row.cells) for row in [self.header, *table.rows])
        filled = {col for row in table.rows for col, cell in enumerate(row.cells) if cell}
        self.filled = sorted(filled)
        self.cells = {col: column_of(table.rows, col) for col in range(self.width)}
        self.meanings = [cell and meaning_of(cell) for cell in map(self.header.cell, self.cells)]
        self.texts = [col for col in self.filled if not self._is_codes(col)] or self.filled

    def roles(self, options: ReadOptions, *, themes: bool, clues: bool | None) -> Roles:
        """`clues` is True if they were asked for, None if they are welcome, False if unused."""
        words = self._given(options.column, "column")
        clue = self._given(options.clue_column, "clue_column")
        theme = self._given(options.theme_column, "theme_column")
        is_told = (options.column, options.clue_column, options.theme_column) != (None, None, None)
        is_running = self.table.style is Style.RUNNING and not self.header.cells
        if options.theme_column is None and options.column != "all" and not is_running:
            theme = self._theme(words + clue, themes)
        free = [col for col in self.texts if col not in clue + theme] or self.texts
        if themes and not (is_told or theme) and (roles := self._book_layout(free, options.header)):
            return roles
        if options.column == "all" or (is_running and not (words or clue)):
            # A line of words may well hold a number, but a whole column of them only counts.
            words = free if len(self.table.rows) > 1 else [c for c in self.filled if c not in theme]
        words = words or self._words(free, options.clue_column is not None, clues)
        if options.clue_column is None and clues is not False and len(words) == 1:
            clue = self._clue(words + theme, clues)
        are_topped = len(words) > 1 and not theme and not self._named(words, WORD, LIST)
        is_on_top = are_topped and len(self.header.filled) > 1
        return Roles(words, next(iter(clue), None), next(iter(theme), None), is_on_top)

    def name(self, col: int) -> str:
        return quote(self.header.cell(col) or "".join(self.cells[col][:1]), 25)

    def holds_lists(self, col: int) -> bool:
        """Does each cell hold all the words of a theme?"""
        is_plural = self.meanings[col] == LIST
        return is_plural or all(is_list(cell) and cell.count(",") > 1 for cell in self.cells[col])

    def _given(self, value: str | int | None, option: str) -> list[int]:
        text = str(value).strip().casefold()
        names = [cell.casefold().rstrip(":") for cell in self.header.cells]
        if value is None or text == ("all" if option == "column" else "none"):
            return []
        if text in names and not text.isdecimal():
            return [names.index(text)]
        several = "(?:,[0-9]{1,5})*" if option == "column" else ""
        if re.fullmatch(f"[0-9]{{1,5}}{several}", text):
            cols = [int(number) - 1 for number in text.split(",")]
            if all(col in range(self.width) for col in cols):
                return cols
        held = ", ".join(map(quote, self.header.filled[:20])) or f"1 to {self.width}"
        raise GridError(
            Message(Option(option), f" cannot be {quote(value)}: the columns are {held}")
        )

    def _is_codes(self, col: int) -> bool:
        """Numbers, or IDs such as U1.001."""
        cells = self.cells[col]
        is_wide = len(self.filled) > 2 and len(cells) > 2
        are_ids = is_wide and all(re.fullmatch(r"\w{1,4}[-._]?\d{2}\S*", c) for c in cells)
        return bool(cells) and (are_numbers(cells) or are_ids) and self.meanings[col] != WORD

    def _named(self, cols: list[int], *meanings: str) -> list[int]:
        return [col for col in cols if self.meanings[col] in meanings]

    def _are_numbered(self, cols: list[int]) -> bool:
        """As under `Week 1, Week 2` or `Word 1, Word 2`."""
        return len(cols) > 1 and all(re.search(r"\d", self.header.cell(col)) for col in cols)

    def _theme(self, taken: list[int], themes: bool) -> list[int]:
        """A column named so; or one whose cells repeat, which words and clues do not."""
        named = self._named([col for col in self.filled if col not in taken], THEME)
        if named and (taken or set(self.texts) - set(named)):
            texts = [col for col in named if col in self.texts]
            if themes and len(texts) > 1:
                raise self._which("the themes", "theme_column", texts)
            return (texts or named)[:1]
        unnamed = self._named([col for col in self.texts if col not in taken], *_UNSPECIFIC)
        repeated = [col for col in unnamed if _repeats(self.cells[col])]
        return repeated[:1] if len(repeated) < len(self.texts) else []

    def _book_layout(self, free: list[int], header: bool | None) -> Roles | None:
        """A theme in each column or in each row. None for a table of words and clues."""
        first, *others = free
        if len(others) == 1 and self.holds_lists(others[0]):
            return Roles(others, theme=first)
        is_specific = len(self._named(free, *_UNSPECIFIC, THEME)) < len(free)
        if not others or is_specific or any(are_sentences(self.cells[c][1:]) for c in others):
            return None
        if self.header.cells:
            are_things = all(self.meanings[c] and not self._is_plural(c) for c in free)
            if self._are_numbered(free) or (len(free) > 2 and not are_things):
                return Roles(free, has_themes_on_top=True)
            raise self._all_or_first(free, clues=None)
        top, *rest = rows = self.table.rows
        is_running = self.table.style is Style.RUNNING
        if len(free) < 3 or not rest or self.table.headings:
            return None
        tops = (stands_out(top.cell(col), column_of(rest, col)) for col in others)
        in_columns = header is not False and all(tops)
        in_rows = all(stands_out(row.filled[0], row.filled[1:]) for row in rows)
        if in_columns != in_rows:
            return Roles(free, has_themes_on_top=True) if in_columns else Roles(others, theme=first)
        if is_running and not all(row.filled[0][0].isupper() for row in rows):
            return None
        raise ask(
            "the table may hold several themes",
            when("each column is a theme", header=True, column="all"),
            when("each row is a theme", header=False, theme_column=first + 1, column="all"),
            when("it is one list of words", header=False, column="all"),
            when("it is one list with clues", header=False, clue_column=others[0] + 1),
        )

    def _is_plural(self, col: int) -> bool:
        return self.header.cell(col).endswith(("s", "S"))

    def _words(self, free: list[int], has_clue: bool, clues: bool | None) -> list[int]:
        if named := self._named(free, WORD, LIST):
            return named if self._are_numbered(named) else named[:1]
        plain = [col for col in free if self.meanings[col] not in (CLUE, OTHER)] or free
        first, *others = plain
        if not others or has_clue:
            return [first]
        if self._are_numbered(self._named(plain, THEME)):
            return plain
        if any(_are_clues_of(self.cells[first], self.cells[col]) for col in others):
            raise self._which("the words", "column", plain)
        is_specific = len(self._named(free, *_UNSPECIFIC)) < len(free)
        if is_specific or any(are_sentences(self.cells[col]) for col in others):
            return [first]
        is_clear = self.table.style is Style.COLUMNS or bool(self.header.cells)
        if len(others) == 1 and (clues or (is_clear and not self._is_plural(first))):
            return [first]
        if len(plain) >= _WIDE and not self.header.cells:
            return plain
        raise self._all_or_first(plain, clues=clues)

    def _clue(self, taken: list[int], clues: bool | None) -> list[int]:
        left = [col for col in self.filled if col not in taken]
        named = self._named(left, CLUE)
        exact = [col for col in named if self.header.cell(col).casefold() in ("clue", "clues")]
        texts = [c for c in left if c in self.texts and self.meanings[c] not in (OTHER, THEME)]
        # Numbers and notes are clues only for someone who asks for clues.
        found = exact or named or texts or (left if clues else [])
        if len(found) > 1:
            raise self._which(
                "the clues", "clue_column", found, when("none does", clue_column="none")
            )
        return found

    def _all_or_first(self, cols: list[int], *, clues: bool | None) -> Ambiguous:
        first, second, *_ = cols
        pair = {"column": first + 1} if clues is False else {"clue_column": second + 1}
        doubt = f"column {second + 1} ({self.name(second)}) may hold words or clues"
        return ask(doubt, when("it holds words", column="all"), when("it holds clues", **pair))

    def _which(self, what: str, option: str, cols: list[int], *more: Choice) -> Ambiguous:
        choices = [when(f"it is that of {self.name(col)}", **{option: col + 1}) for col in cols[:6]]
        return ask(f"more than one column may hold {what}", *choices, *more)


def _repeats(cells: list[str]) -> bool:
    return len(cells) > 3 and 2 * len(set(map(str.casefold, cells))) <= len(cells)


def _are_clues_of(first: list[str], other: list[str]) -> bool:
    """Is the first column so much the wordier that the two may be the other way round?"""

    def words_per_cell(cells: list[str]) -> float:
        return sum(len(cell.split()) for cell in cells) / max(1, len(cells))

    is_prose = all(cell[0].isupper() or cell[-1] in ".?" for cell in first)
    least = 2 if is_prose and not all(map(str.istitle, first)) else 3
    return words_per_cell(first) >= max(least, 1.6 * words_per_cell(other))
