"""The marks of a class, as data, as a table for a spreadsheet, and as a summary."""

import reprlib
import statistics
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import overload

from gridwise.check.report import Report
from gridwise.core.text import counted, printable
from gridwise.core.types import JsonObject
from gridwise.formats.writing import csv_line
from gridwise.problems import find_problem
from gridwise.problems.inputs import write_case

COLUMNS = "file", "problem", "language", "verdict", "score", "message"
FLAG = "FLAGGED: it imports gridwise."
_LONGEST_INPUT = 300
_NAMED_FILES = 6


@dataclass(frozen=True)
class Mark:
    """Of one submission."""

    file: str
    """Its path within the folder, or as it was given."""
    problem: str | None
    """None if the file does not tell."""
    language: str
    """Such as python or cpp."""
    verdict: str
    """As a `Report` has it."""
    score: int
    """Of 100, for the stages that it passed."""
    message: str
    """With the smallest failing input and the likely mistake."""
    slip: str | None = None
    """The likely mistake."""
    flagged: bool = False
    """It imports gridwise."""
    seed: int | None = None
    """With this, `check_solution` runs the same cases."""
    report: JsonObject | None = field(default=None, repr=False)
    """As `Report.to_dict()`, if the check came to an end."""

    def to_dict(self) -> JsonObject:
        """Its fields, ready for JSON."""
        return asdict(self)


def message_of(report: Report) -> str:
    """On one line."""
    if not report.others:
        return " ".join(_sentences(report))
    every = report, *report.others
    return " ".join(f"{each.solution}: {' '.join(_sentences(each))}" for each in every)


def _sentences(report: Report) -> Iterator[str]:
    yield report.message if report.message.endswith((".", "?")) else f"{report.message}."
    if report.line:
        yield f"Line {report.line}."
    if report.problem and report.input:
        problem = find_problem(report.problem)
        written = write_case(problem.signature, report.input)
        if len(written) > _LONGEST_INPUT:
            written = "a {}x{} board".format(*problem.shape(report.input))
        yield f"Input: {written}."
    if report.verdict == "wrong":
        yield f"Expected {reprlib.repr(report.expected)}, got {reprlib.repr(report.got)}."
    if report.slip:
        yield f"{'Advice' if report.verdict == 'slow' else 'Likely slip'}: {report.slip}"


@dataclass(frozen=True, repr=False)
class Marks(Sequence[Mark]):
    """A `Mark` for each submission. It prints as a summary of the class."""

    marks: tuple[Mark, ...]
    """In the order of the files."""
    skipped: tuple[str, ...] = ()
    """The folder's files that are in none of the languages."""

    def __len__(self) -> int:
        return len(self.marks)

    @overload
    def __getitem__(self, index: int) -> Mark: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Mark]: ...
    def __getitem__(self, index: int | slice) -> Mark | Sequence[Mark]:
        return self.marks[index]

    @property
    def mistakes(self) -> dict[str, list[str]]:
        """The files that make each mistake, the commonest first."""
        files = defaultdict(list)
        for mark in self:
            if mark.slip:
                files[f"{mark.problem}: {mark.slip}" if mark.problem else mark.slip].append(
                    mark.file
                )
        return dict(sorted(files.items(), key=lambda item: -len(item[1])))

    def to_dict(self) -> JsonObject:
        """As `gridwise check FOLDER --json` prints it."""
        marks = [mark.to_dict() for mark in self]
        return {"marks": marks, "mistakes": self.mistakes, "skipped": list(self.skipped)}

    def to_csv(self) -> bytes:
        """In UTF-8, with the mark by which Excel knows it."""
        rows = ([getattr(mark, column) for column in COLUMNS] for mark in self)
        cells = ([printable("" if each is None else str(each)) for each in row] for row in rows)
        lines = (f"{csv_line(row)}\r\n" for row in (COLUMNS, *cells))
        return "".join(lines).encode("utf-8-sig", "replace")

    def table(self) -> list[str]:
        """A short line for each submission."""
        return [
            printable(f"{mark.score:>3}  {mark.verdict:<6}  {mark.problem or '':<13}  {mark.file}")
            for mark in self
        ]

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._summary()))

    def _summary(self) -> Iterator[str]:
        verdicts = Counter(mark.verdict for mark in self).most_common()
        yield (
            f"{counted(len(self), 'submission')}: "
            f"{', '.join(f'{count} {verdict}' for verdict, count in verdicts)}. "
            f"The mean score is {statistics.fmean(mark.score for mark in self):.0f} of 100."
        )
        if self.mistakes:
            yield from ("", "Common mistakes:")
        for mistake, files in self.mistakes.items():
            yield from _wrapped(f"{len(files):>3}  {mistake}")
            yield from _wrapped(f"     {_some(files)}")
        if flagged := [mark.file for mark in self if mark.flagged]:
            yield from ("", *_wrapped(f"Flagged for importing gridwise: {', '.join(flagged)}"))
        if self.skipped:
            yield from ("", *_wrapped(f"In none of the languages: {_some(self.skipped)}"))


def _some(files: Sequence[str]) -> str:
    more = len(files) - _NAMED_FILES
    return ", ".join(files[:_NAMED_FILES]) + (f" and {more:,} more" if more > 0 else "")


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, 79, subsequent_indent="     ", break_on_hyphens=False)
