"""One step of a proof, as words and as data."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridwise.core.cells import Cell, json_cells
from gridwise.core.text import plural
from gridwise.mines.coach.proofs.facts import Rule
from gridwise.mines.solver.phrases import place

if TYPE_CHECKING:
    from gridwise.mines.coach.json_types import ProofStepJson


@dataclass(frozen=True, slots=True)
class ProofStep:
    """One step of a proof. It uses only what it names and what earlier steps have settled.

    What it says depends on its `rule`:

    - "marked": these mines are showing or rightly flagged. Any other flag is ignored.
    - "forced": each of these mines touches a number with no hidden cell to spare. If that takes
      more than two numbers, they are not listed; past 10,000 mines, nor are the mines.
    - "one number": a number has all its mines, or needs all its unknown cells.
    - "two numbers": the first number puts `amount` mines `among` the cells that they share, which
      is all that the second needs.
    - "at least", "at most": a number bounds the mines `among` a group of cells by `amount`, for the
      next step that `uses_total`. No cell is in two groups.
    - "total": those groups leave no mine, or no safe cell, for the other cells.
    - "suppose": one cell is taken to be a mine, or safe.
    - "contradiction": one or two numbers, or the total, cannot be met.
    - "conclusion": the last supposition is false. What followed from it is forgotten.
    - "all layouts": the count of layouts settles the cell. It replaces a proof of over 60 steps, or
      one that is not found within 2 s or the time limit.
    """

    rule: Rule
    """The kind of reasoning, such as "one number" or "suppose"."""
    why: str
    """The step in words, without what it settles."""
    numbers: tuple[Cell, ...] = ()
    """The opened cells that it uses."""
    safe: tuple[Cell, ...] = ()
    """The cells that it shows, or supposes, to be safe."""
    mines: tuple[Cell, ...] = ()
    """The cells that it shows, or supposes, to be mines."""
    among: tuple[Cell, ...] = ()
    """Hidden cells that it treats as a group, such as those that two numbers share."""
    amount: int | None = None
    """The mines in that group."""
    uses_total: bool = False
    """Whether it uses the total of mines."""
    depth: int = 0
    """The suppositions in force. What a step settles holds only until one of those is refuted."""
    pattern: str | None = None
    """Its name among players: 1-1, 1-2, 1-2-1 or 1-2-2-1."""

    @property
    def text(self) -> str:
        """The step in words."""
        if self.rule in (Rule.SUPPOSE, Rule.MARKED) or not (self.safe or self.mines):
            return f"{self.why}."
        settled = []
        if mines := self.mines:
            settled.append(f"{place(*mines)} {plural(len(mines), 'is a mine', 'are mines')}")
        if safe := self.safe:
            settled.append(f"{place(*safe)} {plural(len(safe), 'is', 'are')} safe")
        return f"{self.why}, so {', and '.join(settled)}."

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> "ProofStepJson":
        """The step in plain JSON types."""
        return {
            "rule": str(self.rule),
            "text": self.text,
            "numbers": json_cells(self.numbers),
            "safe": json_cells(self.safe),
            "mines": json_cells(self.mines),
            "among": json_cells(self.among),
            "amount": self.amount,
            "uses_total": self.uses_total,
            "depth": self.depth,
            "pattern": self.pattern,
        }


def cited(numbers: tuple[Cell, ...], steps: tuple[ProofStep, ...]) -> tuple[Cell, ...]:
    """What to mark beside a whole proof: it also names the numbers that force its given mines."""
    return tuple(dict.fromkeys([*numbers, *(cell for step in steps for cell in step.numbers)]))
