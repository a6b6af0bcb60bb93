"""The result of a check, as data and as text."""

import reprlib
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from gridwise.check.growth import Growth
from gridwise.check.remarks import Remark
from gridwise.core.cells import Cell
from gridwise.core.grids import mask_of
from gridwise.core.text import printable
from gridwise.core.types import JsonObject
from gridwise.picture.colours import PAPER
from gridwise.picture.description import Look, Picture
from gridwise.picture.terminal import grid_lines, visible_part
from gridwise.problems import find_problem
from gridwise.problems.grids import Board, cells_of, shape_of
from gridwise.problems.inputs import Case

_WIDTH = 79
_LOOKS = Look(PAPER), Look(PAPER, marked=True)
_SHORT = reprlib.Repr()
_SHORT.maxlist, _SHORT.maxstring = 12, 60


@dataclass(frozen=True, repr=False)
class Report:
    """True if the solution passed. It prints as `gridwise check` does."""

    problem: str | None
    """None for a file that Python cannot read."""
    verdict: str
    """One of passed, wrong, error and slow."""
    message: str
    """What happened, in words."""
    cases: int = 0
    """How many calls gave the right answer."""
    input: Case | None = None
    """The arguments of the call that failed, by name."""
    expected: Any = None
    """The right answer for `input`."""
    got: Any = None
    """What the solution returned for it."""
    line: int | None = None
    """Of an error, in the solution's file."""
    code: str | None = None
    """The text of that line."""
    slip: str | None = None
    """The likely mistake."""
    explain: str | None = None
    """The command that shows a textbook method on this input."""
    growth: Growth | None = None
    """How its time grows with the input, if that was measured."""
    printed: tuple[str, ...] = ()
    """Some of what the solution printed in the call that failed."""
    notes: tuple[str, ...] = ()
    """Remarks that do not change the verdict."""
    trace: str | None = None
    """The command that shows the solution itself on this input, if it is a Python file."""
    solution: str | None = None
    """The function that was run, such as Solution.exist."""
    others: tuple["Report", ...] = ()
    """Of the file's other approaches. None did worse than this one."""
    score: int = 0
    """Of 100, for the stages that it passed."""
    remarks: tuple[Remark, ...] = ()
    """What an interviewer would say after a pass."""

    @property
    def passed(self) -> bool:
        """Whether the verdict is "passed"."""
        return self.verdict == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> JsonObject:
        """The report as `gridwise check --json` prints it."""
        lists = {
            "printed": list(self.printed),
            "notes": list(self.notes),
            "others": [other.to_dict() for other in self.others],
            "remarks": [dict(vars(remark)) for remark in self.remarks],
        }
        growth = self.growth and self.growth.to_dict()
        return {"passed": self.passed, **vars(self), **lists, "growth": growth}

    def __repr__(self) -> str:
        parts = [
            part
            for report in (self, *self.others)
            for part in report._parts(is_one_of_several=bool(self.others))
        ]
        return "\n\n".join(filter(None, ("\n".join(map(printable, part)) for part in parts)))

    def _parts(self, *, is_one_of_several: bool) -> Iterator[Sequence[str]]:
        name = f" ({self.problem})" if self.problem else ""
        if self.solution and is_one_of_several:
            name += f" {self.solution}"
        ran = f", through {self.solution}" if self.solution and not is_one_of_several else ""
        count = f" {self.cases:,} cases{ran}." if self.passed and not self.input else ""
        yield _wrapped(f"{self.verdict.upper()}{name}:{count} {self.message}")
        if self.line:
            yield [f"Line {self.line}:  {(self.code or '')[:200].expandtabs(1)}"]
        if self.problem and self.input and self.verdict != "slow":
            yield from self._comparison(self.problem, self.input)
        if self.printed:
            yield ["It printed:", *(f"  {line[:200].expandtabs()}" for line in self.printed)]
        if self.growth:
            yield _growth_lines(self.growth, table=not self.passed)
        if self.slip:
            yield _wrapped(f"{'Advice' if self.verdict == 'slow' else 'Likely slip'}: {self.slip}")
        if self.remarks:
            said = (_wrapped(f"- {remark.text}", "  ") for remark in self.remarks)
            yield ["An interviewer would say:", *(line for lines in said for line in lines)]
        if self.trace:
            yield ["Watch your code on this input:", f"  {self.trace}"]
        if self.explain:
            yield ["Step through a right method:", f"  {self.explain}"]
        yield [line for note in self.notes for line in _wrapped(f"Note: {note}")]

    def _comparison(self, name: str, case: Case) -> Iterator[Sequence[str]]:
        problem = find_problem(name)
        grid, (marked, meaning) = problem.grid(case), problem.marked(case)
        others = [
            f"{key} = {_SHORT.repr(value)}" for key, value in case.items() if value is not grid
        ]
        answers = {"Expected": self.expected}
        if self.verdict != "error":
            answers["Got"] = self.got
        boards = {"Input": (grid, marked)} if grid else {}
        keys = [f"[ ] in the input: {meaning}."] if marked else []
        expected, got = (problem.answer_grid(case, each) for each in (self.expected, self.got))
        differing: list[Cell] = []
        if expected and got and shape_of(got) == shape_of(expected):
            differing = [(r, c) for r, c in cells_of(got) if got[r][c] != expected[r][c]]
            keys += ["[ ] in the answers: the cells that differ."] if differing else []
        for title, rows in ("Expected", expected), ("Got", got):
            if expected and rows:
                boards[title] = rows, differing
                del answers[title]
        focus = next(iter([*differing, *marked]), (0, 0))
        width = _WIDTH // max(len(boards), 1) - 3
        drawn = [[title, *_board(*board, focus, width)] for title, board in boards.items()]
        yield _wrapped(", ".join(others))
        yield [*_side_by_side(drawn), *_wrapped(" ".join(keys))]
        yield ["    ".join(f"{title}: {_SHORT.repr(value)}" for title, value in answers.items())]


def combined(reports: Sequence[Report]) -> Report:
    """Of the approaches in one file. The worst leads, so it passes only if they all do."""
    worst, *others = sorted(reports, key=lambda report: report.score)
    return replace(worst, others=tuple(others))


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, break_on_hyphens=False, subsequent_indent=indent)


def _board(rows: Board, marked: Collection[Cell], focus: Cell, width: int) -> list[str]:
    """With rulers. Of a large one, the part around `focus`."""
    kinds = mask_of(marked, (len(rows), len(rows[0]))).view("uint8")
    picture = Picture(kinds, _LOOKS, lambda row, col: str(rows[row][col])[:5] or ".")
    down, across, side = visible_part(picture, width, 16, focus, colour=False)
    segments = grid_lines(picture, down, across, side, colour=False)
    lines = ["".join(segment.text for segment in line) for line in segments]
    whole = (len(down), len(across)) == picture.shape
    return lines if whole else [*lines, f"(part of {len(rows)}x{len(rows[0])})"]


def _side_by_side(blocks: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, block)) + 3 for block in blocks]
    for parts in zip_longest(*blocks, fillvalue=""):
        yield "".join(map(str.ljust, parts, widths)).rstrip()


def _growth_lines(growth: Growth, *, table: bool) -> list[str]:
    sizes, seconds = growth.sizes, growth.seconds
    told = (
        f"Growth: {sizes[-1] / sizes[0]:,.0f} times the {growth.unit} took "
        f"{seconds[-1] / seconds[0]:,.0f} times the CPU time, a power of {growth.power:.1f}"
    )
    lines = _wrapped(f"{told}: like {growth.order}." if growth.order else f"{told}.")
    rows = zip(sizes, seconds, strict=True) if table else ()
    return [*lines, *(f"{size:>11,} {growth.unit} {time * 1000:>10,.1f} ms" for size, time in rows)]
