"""The simplest proof that a cell is safe, or that it is a mine."""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from functools import cached_property, partial
from time import monotonic
from typing import NamedTuple

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.core.stopwatch import seconds_until
from gridwise.mines.coach.proofs.facts import EFFORT, Fact, Rule
from gridwise.mines.coach.proofs.frontier import MAX_PROOF_NUMBERS, Frontier, first_cells
from gridwise.mines.coach.proofs.givens import given_steps
from gridwise.mines.coach.proofs.narration import Narrator
from gridwise.mines.coach.proofs.patterns import find_pattern
from gridwise.mines.coach.proofs.search import MAX_PROOF_STEPS, ProofFinder
from gridwise.mines.coach.proofs.steps import ProofStep
from gridwise.mines.field import View
from gridwise.mines.solver._counting import possible_totals
from gridwise.mines.solver.clashes import clash, fewest, reading_only
from gridwise.mines.solver.numbers import beside, count_around

MAX_CHAINS_TRIED = 40
"""Cells from which the search for a hint's shortest proof starts."""

MAX_PROOF_SECONDS = 2


LEAST_TO_SUPPOSE = EFFORT[Rule.SUPPOSE] + EFFORT[Rule.CONCLUSION] + 2 * EFFORT[Rule.ONE_NUMBER]
DEEP_PROOFS_COMPARED = 3
MIN_PROOF_SECONDS = 0.05


class HintKind(StrEnum):
    """What a hint's proof takes, beyond the mines that are rightly flagged or plainly forced."""

    ONE_NUMBER = "one number"
    """A number that has all its mines."""
    TWO_NUMBERS = "two numbers"
    """Two numbers that share hidden cells."""
    CHAIN = "chain"
    """Three or more numbers."""
    MINE_COUNT = "mine count"
    """The total of mines, since the numbers alone prove no cell safe."""
    GUESS = "guess"
    """Nothing: no cell is safe."""


class Proof(NamedTuple):
    cell: Cell
    steps: tuple[ProofStep, ...]

    @property
    def text(self) -> str:
        return " ".join(map(str, self.steps))

    @property
    def numbers(self) -> tuple[Cell, ...]:
        """The numbers that the steps reason with, once the plainly visible mines are given."""
        steps = [step for step in self.steps if step.rule is not Rule.FORCED] or self.steps
        return tuple(dict.fromkeys(number for step in steps for number in step.numbers))

    @property
    def mines(self) -> tuple[Cell, ...]:
        """The mines that the proof takes as given."""
        given = [step for step in self.steps[:-1] if step.rule in (Rule.MARKED, Rule.FORCED)]
        return tuple(sorted(mine for step in given for mine in step.mines))

    @property
    def kind(self) -> HintKind:
        if any(step.uses_total for step in self.steps):
            return HintKind.MINE_COUNT
        kinds = {1: HintKind.ONE_NUMBER, 2: HintKind.TWO_NUMBERS}
        return kinds.get(len(self.numbers), HintKind.CHAIN)


def prove(frontier: Frontier, targets: Mask, is_mine: bool, deadline: float) -> Proof:
    """The simplest proof for any of the targets, which are known to be all mines or all safe."""
    for cell in first_cells(targets & frontier.given, 1):
        return Proof(cell, tuple(given_steps(frontier, [cell])))
    seconds = min(max(seconds_until(deadline), MIN_PROOF_SECONDS), MAX_PROOF_SECONDS)
    prover = _Prover(frontier, targets, is_mine, monotonic() + seconds)
    found: list[tuple[Fact, Cell]] = []
    with suppress(GaveUp):
        for fact in prover.attempts():  # one by one, to keep those found before the deadline
            # The risks are the caller's word, so a proof may turn out to show something else.
            cells = [cell for cell in (fact.mines if is_mine else fact.safe) if targets[cell]]
            if cells:
                found.append((fact, min(cells)))
    if found:
        best, cell = min(found, key=lambda each: each[0].effort)
        if len(steps := Narrator(frontier).tell(best, cell)) <= MAX_PROOF_STEPS:
            return Proof(cell, steps)
    everything: tuple[Cell, list[Cell], bool] = first_cells(targets, 1)[0], [], frontier.has_total
    cell, numbers, uses_total = prover.grounds or everything
    return Proof(cell, Narrator(frontier).tell_counted(cell, is_mine, numbers, uses_total))


class _Prover:
    def __init__(self, frontier: Frontier, targets: Mask, is_mine: bool, deadline: float) -> None:
        self.frontier, self.targets, self.is_mine = frontier, targets, is_mine
        self.deadline = deadline
        self.grounds: tuple[Cell, list[Cell], bool] | None = None
        """A target, numbers that are enough to settle it, and whether it takes the total too."""

    def attempts(self) -> Iterator[Fact]:
        """Proofs of the first of these kinds that has any."""
        for kind in self._by_one_number, self._by_numbers, self._by_total:
            found = False
            for fact in kind():
                found = True
                yield fact
            if found:
                return

    def _by_one_number(self) -> Iterator[Fact]:
        frontier = self.frontier
        decided = frontier.needs == (frontier.room if self.is_mine else 0)
        decided &= frontier.unfinished & beside(self.targets)
        if decided.any():
            effort = count_around(frontier.given & ~frontier.marked) * np.int8(9) + frontier.view
            [number] = first_cells(decided & (effort == effort[decided].min()), 1)
            yield from ProofFinder([frontier.clue(number)], self.deadline).first_facts

    def _by_numbers(self) -> Iterator[Fact]:
        frontier = self.frontier
        cells = first_cells(self.on_frontier, MAX_CHAINS_TRIED)
        finder = ProofFinder(frontier.linked(cells), self.deadline)
        in_reach = frozenset(cell for cell in finder.touching if self.targets[cell])
        if pairs := [fact for fact in finder.first_facts if fact.cells & in_reach]:
            yield max(pairs, key=self._plainness)
            return
        if direct := finder.directly(in_reach):
            yield direct
            if direct.effort <= LEAST_TO_SUPPOSE:
                return
        found = bool(direct)
        for cell in cells:
            if fact := finder.by_supposing(cell, self.is_mine, nested=False):
                found = True
                yield fact
        if not found:
            yield from self._by_cases(cells, uses_total=False)

    def _by_total(self) -> Iterator[Fact]:
        frontier = self.frontier
        if not frontier.has_total:
            return
        numbers = first_cells(frontier.unfinished, MAX_PROOF_NUMBERS)
        finder = ProofFinder(list(map(frontier.clue, numbers)), self.deadline, frontier.total())
        # One cell that touches no number stands for them all, and has the plainest count.
        cells = first_cells(self.targets & ~self.on_frontier, 1)
        cells += first_cells(self.on_frontier, MAX_CHAINS_TRIED)
        found = False
        for cell in cells:
            if fact := finder.by_supposing(cell, self.is_mine, nested=False):
                found = True
                yield fact
                if fact.rule is Rule.TOTAL:
                    return
        if not found:
            yield from self._by_cases(cells, uses_total=True)

    def _by_cases(self, cells: list[Cell], *, uses_total: bool) -> Iterator[Fact]:
        """Suppositions within suppositions, kept short by first finding the numbers that matter."""
        frontier, grounds = self.frontier, []
        for cell in cells:
            numbers = [clue.at for clue in frontier.linked([cell])]
            if uses_total:
                everywhere = first_cells(frontier.unfinished, MAX_PROOF_NUMBERS)
                numbers = list(dict.fromkeys(numbers + everywhere))
            supposed = frontier.supposing(cell, not self.is_mine)
            enough = partial(self._rules_out, supposed, uses_total)
            if enough(numbers):
                grounds.append((cell, fewest(numbers, enough, self.deadline)))
                self.grounds = *min(grounds, key=lambda each: len(each[1])), uses_total
            if not seconds_until(self.deadline):
                raise GaveUp("no proof was found in time")
        total = frontier.total() if uses_total else None
        for cell, numbers in sorted(grounds, key=lambda each: len(each[1]))[:DEEP_PROOFS_COMPARED]:
            finder = ProofFinder(list(map(frontier.clue, numbers)), self.deadline, total)
            if fact := finder.by_supposing(cell, self.is_mine, nested=True):
                yield fact

    def _plainness(self, pair: Fact) -> tuple[int, int, int]:
        """How readily a player sees a step from two numbers: a long pattern first."""
        frontier, (heavy, light) = self.frontier, pair.clues
        pattern = find_pattern(heavy, light, frontier.clue_if_any)
        given = frontier.given_around([heavy.at, light.at])
        unflagged = sum(not frontier.marked[mine] for mine in given)
        return len(pattern.numbers) if pattern else 0, -len(pair.mines), -unflagged

    def _rules_out(self, supposed: View, uses_total: bool, numbers: list[Cell]) -> bool:
        if not uses_total:
            return clash(supposed, numbers, self.deadline)
        seconds = seconds_until(self.deadline)
        runs = possible_totals(reading_only(supposed, numbers), seconds)
        return not any(low <= self.frontier.count <= high for low, high in runs)

    @cached_property
    def on_frontier(self) -> Mask:
        return self.targets & beside(self.frontier.unfinished)
