"""What every problem provides, and what they share for making and shrinking grids."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from gridwise.core.cells import Cell

T = TypeVar("T")
Rows: TypeAlias = list[list[str]]
Case: TypeAlias = dict[str, Any]
"""The arguments of one call by name, in order, as JSON types."""
Slip: TypeAlias = tuple[str, Callable[[Case], Any]]
"""A usual mistake in words, and a solution that makes it."""

WRAPS = "An index of -1 wraps round to the far side in Python: check for 0 <= row and 0 <= col."
NOT_STRINGS = "The numbers must be strings too: '1', not 1."


class Series(NamedTuple):
    """Inputs of one kind and growing size, on which time is measured."""

    cases: Sequence[tuple[int, Case]]
    unit: str
    """What the size counts."""
    steepest: float
    """A time that grows as a higher power of the size is slow."""
    advice: str
    orders: Sequence[tuple[float, str]] = ((1, "O(mn)"), (2, "O((mn)^2)"))
    """The names of some powers."""
    lesser: Sequence[tuple[int, Case]] = ()
    """Smaller inputs, for a solution that has already run out of time."""


class Problem(ABC):
    name: ClassVar[str]
    functions: ClassVar[Sequence[str]]
    """The names that a solution goes by, the usual one first."""
    signature: ClassVar[str]
    statement: ClassVar[Sequence[str]]
    limits: ClassVar[str]
    topic: ClassVar[str]
    """Its lesson in `gridwise explain`."""
    in_place: ClassVar = False
    """A function that returns nothing has left its answer in its first argument."""
    tries: ClassVar = 1
    """How often to repeat an input before believing that it passes, when shrinking."""

    @abstractmethod
    def examples(self) -> list[Case]:
        """The examples, and then the edge cases."""

    @abstractmethod
    def tiny(self) -> Iterable[Case]: ...

    @abstractmethod
    def sampled(self, rng: random.Random) -> Iterable[Case]: ...

    @abstractmethod
    def large(self, rng: random.Random) -> Iterable[Case]: ...

    @abstractmethod
    def series(self, rng: random.Random) -> Series: ...

    @abstractmethod
    def expected(self, case: Case, got: Any = None) -> Any:
        """The right answer. Where there are several, the one nearest to `got`."""

    @abstractmethod
    def smaller(self, case: Case) -> Iterator[Case]:
        """Legal inputs that are simpler than this one, the boldest first."""

    @abstractmethod
    def explain(self, case: Case) -> str:
        """The arguments of `gridwise explain` for this input, after the topic."""

    def same(self, got: Any, expected: Any) -> bool:
        return bool(got == expected)

    def describe(self, case: Case, got: Any) -> str:
        return "The answer is wrong."

    def plain_slip(self, case: Case, got: Any) -> str | None:
        """A mistake that one answer is enough to show."""
        return "The function returned nothing: is a return missing?" if got is None else None

    def slips(self) -> Iterable[Slip]:
        return ()

    def grid(self, case: Case) -> Rows | None:
        rows: Rows = next(iter(case.values()))
        return rows

    def cells(self, case: Case) -> int:
        rows = self.grid(case) or [[]]
        return len(rows) * len(rows[0])

    def depth(self, case: Case) -> int:
        """The most nested calls that a recursive solution needs."""
        return self.cells(case)

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        """The cells of the input to point out, and what they are."""
        return (), ""


def rows_of(text: str) -> Rows:
    return [list(row) for row in text.split("/")]


def as_rows(answer: Any) -> Any:
    """A row may be given as a string."""
    if not isinstance(answer, list):
        return answer
    return [list(row) if isinstance(row, str) else row for row in answer]


def has_numbers(answer: Any) -> bool:
    rows = [row for row in answer if isinstance(row, list)] if isinstance(answer, list) else []
    return any(isinstance(cell, int) for row in rows for cell in row)


def typed(rows: Rows) -> str:
    """A grid as an argument that reads the same in sh, cmd and PowerShell."""
    if len(rows) > 1:
        return "/".join(map("".join, rows))
    return '"' + repr(["".join(rows[0])]) + '"'


def every_grid(symbols: str, shapes: Iterable[tuple[int, int]]) -> Iterator[Rows]:
    for rows, cols in shapes:
        for lines in product(product(symbols, repeat=cols), repeat=rows):
            yield list(map(list, lines))


def shapes_up_to(cells: int) -> list[tuple[int, int]]:
    return [(rows, cols) for rows in range(1, cells + 1) for cols in range(1, cells // rows + 1)]


def random_grid(
    rng: random.Random, rows: int, cols: int, symbols: str, weights: Sequence[float] | None = None
) -> Rows:
    return [rng.choices(symbols, weights, k=cols) for _ in range(rows)]


def cuts(length: int) -> Iterator[range]:
    """Runs to cut out of a sequence, the longest first. Never all of it."""
    size = length // 2
    while size:
        starts = [*range(0, length, size)]
        # A long sequence is cut only at a few places, which include both of its ends.
        for start in starts if len(starts) <= 16 else [*starts[:: len(starts) // 8], starts[-1]]:
            yield range(start, min(start + size, length))
        size //= 2


def without(items: Sequence[T], cut: range) -> list[T]:
    return [*items[: cut.start], *items[cut.stop :]]


def cropped(rows: Sequence[Sequence[T]]) -> Iterator[list[list[T]]]:
    """The grid with some rows or columns cut out, the largest share first."""
    height, width = len(rows), len(rows[0])
    choices = [(len(cut) / height, cut, range(0)) for cut in cuts(height)]
    choices += [(len(cut) / width, range(0), cut) for cut in cuts(width)]
    for _, down, across in sorted(choices, key=lambda choice: -choice[0]):
        yield [without(row, across) for row in without(rows, down)]


def cleared(rows: Rows, symbols: str, plain: str) -> Iterator[Rows]:
    """A small grid with one of these symbols changed to the plain one."""
    if len(rows) * len(rows[0]) <= 100:
        for row, line in enumerate(rows):
            for col in (col for col, symbol in enumerate(line) if symbol in symbols):
                yield [*rows[:row], [*line[:col], plain, *line[col + 1 :]], *rows[row + 1 :]]


def near(rows: Rows, cell: Cell, moves: Sequence[Cell], *, wraps: bool = False) -> list[Cell]:
    """With `wraps`, as for a solution that checks only the far edges."""
    height, width, least = len(rows), len(rows[0]), -1 if wraps else 0
    cells = ((cell[0] + down, cell[1] + right) for down, right in moves)
    return [(r % height, c % width) for r, c in cells if least <= r < height and least <= c < width]
