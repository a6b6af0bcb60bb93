"""What every problem provides to the checker, the lessons and the pages."""

import inspect
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import unknown_symbol
from gridwise.core.types import JsonObject
from gridwise.picture.colours import OPEN
from gridwise.picture.description import Look, Picture
from gridwise.problems.grids import Board, as_rows, cells_of, is_grid, shape_of
from gridwise.problems.inputs import Case, read_case
from gridwise.problems.signature import Signature
from gridwise.problems.text import Approach, Text, read_text

Mistake: TypeAlias = tuple[str, Callable[[Case], object]]
"""A usual mistake in words, and a solution that makes it."""
Suspect: TypeAlias = tuple[str, Callable[[Case, object], bool]]
"""A usual mistake in words, and whether a solution that makes it could give an answer to a case."""

WRAPS = "An index of -1 wraps round to the far side in Python: check for 0 <= row and 0 <= col."
NOT_STRINGS = "The numbers must be strings too: '1', not 1."


class Symbol(NamedTuple):
    look: Look
    meaning: str = ""
    """For the legend, which leaves out a symbol that has none."""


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
    easy: Callable[[], Case] | None = None
    """Makes an input as large as the largest, on which even the slow method is quick."""


class Draws(NamedTuple):
    """An input on which a solution must choose some cells, every choice equally likely."""

    case: Case
    times: int
    shape: tuple[int, int]
    chosen: int
    item: str
    """What a chosen cell holds."""


class Ending(NamedTuple):
    """The last frame of a lesson."""

    note: str
    cells: Sequence[Cell] = ()
    """To point out."""
    is_path: bool = False
    looks: Mapping[Cell, Look] = {}


class Problem(ABC):
    """A practice problem, from `find_problem` or `all_problems`.

    A problem's folder has a subclass, whose instance is PROBLEM, and the words in text.toml.
    """

    signature: ClassVar[Signature]
    other_names: ClassVar[Sequence[str]] = ()
    """That the function also goes by."""
    borrowed_names: ClassVar[Sequence[str]] = ()
    """Another problem's, which count once this one is asked for."""
    switches: ClassVar[Mapping[str, bool]] = {}
    """Values for further parameters, in case a solution has them."""
    in_place: ClassVar[bool] = False
    """A function that returns nothing has left its answer in its first argument."""
    symbols: ClassVar[Mapping[str, Symbol]] = {}
    """All that a cell may hold, or nothing if it may hold anything."""
    is_square: ClassVar[bool] = False
    """Its grid has as many rows as columns."""
    points: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """Cells that are given as two numbers: what each is called, and its two parameters."""
    game: ClassVar[Literal["mines", "words", "bombs"] | None] = None
    """Whose kinds of file a lesson's grid may come in."""
    settings: ClassVar[Sequence[str]] = ()
    """The keywords of `make_lesson` that it takes besides the function's arguments."""
    draws: ClassVar[Sequence[Draws]] = ()
    """Only a problem whose answer is random has any."""
    large_draws: ClassVar[Sequence[Draws]] = ()
    """Those that a slow solution may not finish."""
    extends: ClassVar[str | None] = None
    """The problem of which this is a harder form, with the same arguments and answer."""
    max_held_bytes: ClassVar[int | None] = None
    """What a solution may gather while a long stream of rows goes by."""

    def __init__(self) -> None:
        self.folder = Path(inspect.getfile(type(self))).parent
        self.name = self.folder.name.replace("_", "-")
        """What the commands call it, such as "flood-fill"."""

    @cached_property
    def text(self) -> Text:
        """Its `title`, `statement`, `examples`, `hints` and `approaches`."""
        return read_text(self.folder)

    def to_dict(self) -> JsonObject:
        """All that it teaches, as `gridwise problems NAME --json` prints it."""
        from gridwise.problems.page import page_data

        return page_data(self)

    # Inputs

    def read(self, text: str) -> Case:
        """An input as people type or paste it."""
        return self.checked(read_case(self.signature, text))

    def checked(self, case: Case) -> Case:
        """Refuses a user's input that is not one of this problem. Its size may pass the limits."""
        rows = self.grid(case) or []
        if self.is_square and len(rows) != len(rows[0]):
            raise GridError(f"the grid must be square, not {len(rows)}x{len(rows[0])}")
        for row, col in cells_of(rows) if rows and self.symbols else ():
            if (symbol := str(rows[row][col])) not in self.symbols:
                raise unknown_symbol(symbol, row, col, ", ".join(map(repr, self.symbols)))
        return case

    def examples(self) -> list[Case]:
        """The worked examples, and then the edge cases."""
        texts = [example.input for example in self.text.examples]
        return [self.read(text) for text in (*texts, *self.edge_cases())]

    def edge_cases(self) -> Iterable[str]:
        return ()

    @abstractmethod
    def tiny(self) -> Iterable[Case]:
        """Every input up to some size."""

    @abstractmethod
    def sampled(self, rng: random.Random) -> Iterable[Case]: ...

    @abstractmethod
    def large(self, rng: random.Random) -> Iterable[Case]: ...

    @abstractmethod
    def series(self, rng: random.Random) -> Series: ...

    @abstractmethod
    def smaller(self, case: Case) -> Iterator[Case]:
        """Legal inputs that are simpler than this one, the boldest first."""

    def open_boards(self) -> Sequence[Case]:
        """One of each size, on which a recursive solution goes deepest, if it can go deep."""
        return ()

    def grid(self, case: Case) -> Board | None:
        return case[self._grid_name] if self._grid_name else None

    @cached_property
    def _grid_name(self) -> str | None:
        return self.signature.grid.name if self.signature.grid else None

    def shape(self, case: Case) -> tuple[int, int]:
        return shape_of(self.grid(case) or [[]])

    def cells(self, case: Case) -> int:
        rows, cols = self.shape(case)
        return rows * cols

    def depth(self, case: Case) -> int:
        """The most nested calls that a recursive solution needs."""
        return self.cells(case)

    # Answers. `got` is whatever a solution returned, as JSON.

    @abstractmethod
    def expected(self, case: Case, got: object = None) -> object:
        """The right answer. Where there are several, the one nearest to `got`."""

    def same(self, got: object, expected: object) -> bool:
        return got == expected or (self.signature.returns.is_grid and as_rows(got) == expected)

    def describe(self, case: Case, got: object) -> str:
        return "The answer is wrong."

    def evident_mistake(self, case: Case, got: object) -> str | None:
        """One that a single answer is enough to show."""
        return "The function returned nothing: is a return missing?" if got is None else None

    def why_endless(self, case: Case) -> str | None:
        """The usual reason that a solution never ends on this input, if the input shows one."""
        return None

    def mistakes(self) -> Iterable[Mistake]:
        return ()

    def suspects(self) -> Iterable[Suspect]:
        """The mistakes. A problem whose answer is random states these instead."""

        def fits(solve: Callable[[Case], object], case: Case, got: object) -> bool:
            return self.same(got, solve(case))

        return ((text, partial(fits, solve)) for text, solve in self.mistakes())

    def chosen_cells(self, case: Case, got: object) -> Iterable[Cell]:
        """In a right answer to one of `draws`, in reading order."""
        return ()

    def answer_grid(self, case: Case, got: object) -> Board | None:
        """The answer as a board, if it can be drawn as one."""
        rows = as_rows(got)
        return rows if self.signature.returns.is_grid and is_grid(rows) else None

    def required_grid(self, case: Case, got: object) -> Board | None:
        """The board that `got` should have been, if only one would do."""
        return self.answer_grid(case, self.expected(case, got))

    # Pictures and lessons

    def look(self, symbol: str) -> Look:
        """It shows the symbol itself, since that is what a solution reads and writes."""
        known = self.symbols.get(symbol)
        look = known.look if known else Look(OPEN, text=symbol)
        return look._replace(text=symbol) if symbol else look

    def picture(self, rows: Board) -> Picture:
        numbers: dict[str, int] = {}
        kinds = [[numbers.setdefault(str(cell), len(numbers)) for cell in row] for row in rows]
        keys = [(self.look(s), known.meaning) for s, known in self.symbols.items() if known.meaning]
        return Picture(np.array(kinds), [self.look(symbol) for symbol in numbers], keys=keys)

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        """The cells of the input to point out, and what they are."""
        return (), ""

    def lesson_title(self, case: Case) -> str:
        return self.text.title

    def lesson_code(self, approach: Approach, case: Case, *, diagonal: bool) -> str:
        return approach.code

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        return Ending(f"Done: the answer is {quote(answer)}.")
