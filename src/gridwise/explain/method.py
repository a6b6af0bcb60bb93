"""What a lesson is made of: solutions that are set up on an input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridwise.check.child import Outcome
from gridwise.check.loading import Setup
from gridwise.check.solutions import source_of
from gridwise.core.cells import Cell
from gridwise.core.text import counted
from gridwise.core.types import JsonObject, Progress
from gridwise.explain.source import Source
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Ending, Problem


class WrongWrite(NamedTuple):
    """The first write that a right answer cannot contain."""

    step: int
    cell: Cell
    note: str


@dataclass(frozen=True)
class Method:
    """One solution on one input. Every run of it gives the same steps."""

    name: str
    title: str
    problem: Problem
    case: Case
    setup: Setup
    ending: Callable[[Outcome], Ending]
    label: str = ""
    """What a sentence calls it."""
    seed: int = 0
    comments_only: bool = False
    """Only a line that has a comment is a step."""
    most_steps: int | None = None
    """After so many, it is stopped."""
    wrong_write: WrongWrite | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return self.problem.shape(self.case)

    @cached_property
    def code(self) -> str:
        return source_of(self.setup)

    @cached_property
    def source(self) -> Source:
        return Source(self.code)

    def listing(self) -> list[tuple[int, str]]:
        """Its lines, each with its number."""
        lines = self.code.rstrip().split("\n")
        return [(number, line.expandtabs(4).rstrip()) for number, line in enumerate(lines, 1)]


class Lesson(NamedTuple):
    """An input, and the methods that solve it side by side."""

    title: str
    """Its heading."""
    methods: Sequence[Method]
    """One solution, or a pair to compare."""
    why: str = ""
    """Why the counts of a pair come out as they do."""
    upset: str = ""
    """Why the first of a pair can win, if it is the slower method."""

    def comparison(self, examined: Sequence[int]) -> str:
        """A sentence on a pair that has examined so many cells to finish."""
        (first, second), (one, other) = (each.label for each in self.methods), examined
        cells = counted(one, "cell")
        if one == other:
            sentence = f"{first} and {second} both examined {cells}: {self.upset or self.why}."
        elif one < other and self.upset:
            counts = f"with {cells} examined against {other:,} for {second}"
            sentence = f"{first} wins on this input, {counts}: {self.upset}."
        else:
            sentence = f"{first} examined {cells}, and {second} {other:,}: {self.why}."
        return sentence[0].upper() + sentence[1:]

    def to_dict(self, *, steps: int | None = None, progress: Progress | None = None) -> JsonObject:
        """The first `steps` steps of each method, as the player in player.js takes them."""
        from gridwise.explain.player import lesson_data

        return lesson_data(self, steps, progress)
