"""What the textbook methods in each game's steps.py yield."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from gridwise.core.cells import Cell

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
