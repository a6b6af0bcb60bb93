"""What the textbook methods in each game's steps.py yield."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar, cast

from gridwise.core.cells import Cell
from gridwise.core.types import JsonObject

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Step:
    """One moment of a method: enough to narrate it and to draw it."""

    cell: Cell | None
    """The current cell."""
    note: str
    """One line of narration."""
    examined: int = 1
    """How many cells this step looked at; their sum is the method's cost."""
    writes: Mapping[Cell, str] = field(default_factory=dict)
    """What the step wrote on the board."""
    pending: Sequence[Cell] = ()
    """The stack, queue, path or segment. It is the method's own list: copy it to keep it."""

    def to_dict(self) -> JsonObject:
        """The step as JSON data. Each of `writes` is [row, col, text]."""
        return {
            "cell": None if self.cell is None else list(self.cell),
            "note": self.note,
            "examined": self.examined,
            "writes": [[*cell, text] for cell, text in self.writes.items()],
            "pending": [list(cell) for cell in self.pending],
        }


Steps: TypeAlias = Generator[Step, None, T]
"""A method that yields its steps and then returns its answer."""


def finish(steps: Steps[T]) -> T:
    """Run a method to its end, for the answer alone."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            answer: T = end.value
            return answer


def call(steps: Steps[None]) -> Steps[None]:
    """A recursive call, in a method that `run_calls` runs."""
    yield cast(Step, steps)


def run_calls(steps: Steps[None]) -> Steps[None]:
    """Run a recursive method with its calls in a list, so that no recursion limit applies."""
    calls = [steps]
    while calls:
        step: Step | Steps[None] | None = next(calls[-1], None)
        if step is None:
            calls.pop()
        elif isinstance(step, Step):
            yield step
        else:
            calls.append(step)
