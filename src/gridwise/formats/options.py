"""What a user can say about how to read a file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.notices import notify

SymbolsGiven: TypeAlias = Mapping[str, str | Sequence[str]] | Sequence[str] | str
"""The symbols of each role: {"wall": "#*"}, or "wall=#*" as on the command line."""

GRID_FORMATS = ("plain", "spaces", "csv", "tsv", "markdown", "json", "xlsx", "ods", "docx", "npy")
LIST_FORMATS = ("lines", "spaces", "csv", "json", "xlsx", "ods", "docx", "anki", "hunspell")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. Each is needed only where the file leaves a doubt."""

    format: str | None = None
    """The file's format."""
    encoding: str | None = None
    """The text's encoding, such as cp1251."""
    sheet: str | int | None = None
    """A workbook's sheet, by name or by number from 1."""
    case: int | None = None
    """Which of a file's grids or lists to read, from 1. In a PDF, the page."""
    puzzle: int | None = None
    """Which of the grids on one page of a PDF or in a picture to read, from 1."""

    symbols: SymbolsGiven | None = None
    """What a grid's symbols mean, such as hidden=#, wall=#* or hole=."""
    skip_lines: int | None = None
    """How many lines stand above the grid's first row."""

    header: bool | None = None
    """Whether a list's first row is a header or a title, and so holds no words."""
    column: str | int | None = None
    """The column of words: its header, its number from 1, several as 1,3, or all."""
    clue_column: str | int | None = None
    """The column of clues: its header, its number from 1, or none."""
    theme_column: str | int | None = None
    """The column that names each word's theme: its header, its number from 1, or none."""

    def __post_init__(self) -> None:
        if self.skip_lines is not None:
            check_int(self.skip_lines, "skip_lines")
        if not isinstance(self.header, bool | None):
            raise GridError(f"header must be True, False or None, not {quote(self.header)}")

    def check_format(self, known: Collection[str]) -> None:
        if self.format is not None and not (isinstance(self.format, str) and self.format in known):
            expected = ", ".join(known)
            raise GridError(f"unknown format {quote(self.format)}: expected one of {expected}")

    def refuse(self, names: Collection[str], reason: str) -> None:
        """Raise an error if one of these options is given."""
        for name in names:
            if getattr(self, name) not in (None, [], (), {}):
                raise GridError(Message(Option(name), f" {reason}"))

    def choose_case(self, count: int, what: str, *, ask: bool = False) -> int:
        """The index of the case that was asked for. Without one it is the first, unless `ask`."""
        if self.case is not None:
            if not 0 < check_int(self.case, "case") <= count:
                allowed = f"from 1 to {count:,}" if count > 1 else "1"
                fault = f" must be {allowed} for this file, not {quote(self.case)}"
                raise GridError(Message(Option("case"), fault))
            return int(self.case) - 1
        several = f"this file holds several {what} ({count:,})"
        if count > 1 and ask:
            advice = ": keep only one, or choose with "
            raise GridError(Message(several, advice, Option("case", ...)))
        if count > 1:
            notify(Message(several, ": read the first; the next is ", Option("case", 2)))
        return 0


FILE_OPTIONS = ("format", "encoding", "sheet", "case")
GRID_OPTIONS = ("symbols", "skip_lines")
LIST_OPTIONS = ("header", "column", "clue_column", "theme_column")
DETECT = ReadOptions()
