"""What a proof is made of: numbers as constraints, and facts that follow from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count
from typing import NamedTuple, TypeAlias

from gridwise.core.cells import Cell

Cells: TypeAlias = frozenset[Cell]
NO_CELLS: Cells = frozenset()


class Rule(StrEnum):
    """What a step of a proof does. `ProofStep` gives each one's exact claim."""

    MARKED = "marked"
    FORCED = "forced"
    ONE_NUMBER = "one number"
    TWO_NUMBERS = "two numbers"
    AT_LEAST = "at least"
    AT_MOST = "at most"
    TOTAL = "total"
    SUPPOSE = "suppose"
    CONTRADICTION = "contradiction"
    CONCLUSION = "conclusion"
    ALL_LAYOUTS = "all layouts"


# How hard a step is to follow. The proof with the lowest sum is the one that is shown.
EFFORT = {
    Rule.ONE_NUMBER: 10,
    Rule.TWO_NUMBERS: 17,
    Rule.TOTAL: 10,
    Rule.SUPPOSE: 6,
    Rule.CONCLUSION: 6,
}
EFFORT_TO_COUNT_A_NUMBER = 6


class Clue(NamedTuple):
    """An opened number: `need` of these hidden `cells` are mines."""

    at: Cell
    need: int
    cells: Cells

    def given(self, safe: Iterable[Cell], mines: Iterable[Cell]) -> "Clue":
        """What is left of it once those cells are known."""
        found = self.cells.intersection(mines)
        return Clue(self.at, self.need - len(found), self.cells.difference(found, safe))


@dataclass(eq=False, slots=True)
class Fact:
    """Cells that a rule settles. A fact that settles none is a contradiction."""

    rule: Rule
    clues: tuple[Clue, ...] = ()
    safe: Cells = NO_CELLS
    mines: Cells = NO_CELLS
    premises: Mapping[Cell, "Fact"] = field(default_factory=dict)
    """The known cells that the rule uses, each with the fact that settled it."""
    refuted: tuple["Fact", "Fact"] | None = None
    """For a conclusion: the supposition, and the contradiction that it led to."""
    counts_mines: bool = True
    """For the total: the clues use up the mines that are left, or else the safe cells."""

    age: int = field(default_factory=count().__next__, init=False)
    support: frozenset["Fact"] = field(init=False)
    """All the facts that this one rests on."""
    supposed: frozenset["Fact"] = field(init=False)
    """The suppositions that this fact depends on."""
    effort: int = field(init=False)
    """How hard the whole proof is to follow."""

    def __post_init__(self) -> None:
        parents = set(self.refuted or self.premises.values())
        self.support = frozenset(parents.union(*(parent.support for parent in parents)))
        supposed = {self} if self.rule is Rule.SUPPOSE else set()
        supposed.update(*(parent.supposed for parent in parents))
        self.supposed = frozenset(supposed.difference(self.refuted or ()))
        self.effort = self._own_effort() + sum(fact._own_effort() for fact in self.support)

    def _own_effort(self) -> int:
        counted = len(self.clues) if self.rule is Rule.TOTAL else 0
        return EFFORT[self.rule] + EFFORT_TO_COUNT_A_NUMBER * counted

    @property
    def cells(self) -> Cells:
        return self.safe | self.mines


Known: TypeAlias = dict[Cell, Fact]
"""Settled cells, each with the fact that settled it."""


def split(known: Mapping[Cell, Fact]) -> tuple[Known, Known]:
    """The safe cells, and the mines."""
    safe = {cell: fact for cell, fact in known.items() if cell in fact.safe}
    return safe, {cell: fact for cell, fact in known.items() if cell not in safe}
