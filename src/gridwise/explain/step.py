"""What the tracer records of one line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from gridwise.core.cells import Cell
from gridwise.core.types import JsonObject

Kind: TypeAlias = Literal[
    "queue", "stack", "heap", "path", "call stack", "list", "set", "table", "columns", "trie"
]
PENDING_KINDS: tuple[Kind, ...] = ("queue", "stack", "heap", "path", "call stack", "list")
"""Those that hold the cells in hand, the most telling first."""


class Structure(NamedTuple):
    """A variable that holds cells, or something for each cell or column, or a trie."""

    name: str
    kind: Kind
    size: int
    coordinates: Sequence[int] = ()
    """Row, column, row, column... Of a very large one, only its first and last few cells."""
    texts: Sequence[str] = ()
    """A table's value for each cell, a number for each column, or the lines that draw a trie."""

    @property
    def cells(self) -> list[Cell]:
        return list(zip(self.coordinates[::2], self.coordinates[1::2], strict=True))

    @property
    def is_whole(self) -> bool:
        return len(self.coordinates) == 2 * self.size


@dataclass(frozen=True)
class Step:
    """One line of a solution, just after it has run. It stays true after the run has moved on.

    A line that calls one of the solution's functions is a step as the call begins, and another
    afterwards if the rest of it does something.
    """

    number: int = 0
    """From 1."""
    line: int | None = None
    """Its number in the solution's source."""
    comment: str = ""
    """The one on the line, or directly above it."""
    effect: str = ""
    """What the line did, in words."""
    cell: Cell | None = None
    """The one that the code is at."""
    reads: Sequence[Cell] = ()
    """The cells of the board that it read."""
    writes: Mapping[Cell, object] = field(default_factory=dict)
    """The cells that it changed, with their new values."""
    examined: int = 0
    """How many reads this step made."""
    total_examined: int = 0
    """How many reads the run has made so far."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """Those of the current call, as short texts."""
    structures: Sequence[Structure] = ()
    """The variables that hold cells, such as a queue or a set of visited cells."""
    calls: Sequence[str] = ()
    """The innermost calls with their arguments, the current one last."""
    depth: int = 0
    """How many calls are under way."""
    done: bool = False
    """This is the last step, which only holds the answer."""
    answer: object = None
    """What the solution returned, in the last step."""

    @property
    def note(self) -> str:
        """The narration: the line's comment, or else its effect."""
        return self.comment or self.effect

    @property
    def frontier(self) -> Structure | None:
        """The queue, stack or path."""
        found = (each for kind in PENDING_KINDS for each in self.structures if each.kind == kind)
        return next(found, None)

    @property
    def pending(self) -> list[Cell]:
        """The cells of `frontier`, oldest first."""
        return self.frontier.cells if self.frontier else []

    def to_dict(self) -> JsonObject:
        """As plain data, with a list for each cell and [row, col, value] for each write."""
        structures = [
            {
                "name": each.name,
                "kind": each.kind,
                "size": each.size,
                "cells": _lists(each.cells),
                "texts": list(each.texts),
            }
            for each in self.structures
        ]
        return vars(self) | {
            "note": self.note,
            "cell": self.cell and list(self.cell),
            "reads": _lists(self.reads),
            "writes": [[*cell, value] for cell, value in self.writes.items()],
            "pending": _lists(self.pending),
            "structures": structures,
            "calls": list(self.calls),
        }


def _lists(cells: Sequence[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]
