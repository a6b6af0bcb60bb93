"""Turns the facts of a proof into steps, in the order in which a player would tell them."""

from collections import defaultdict
from collections.abc import Iterable

from gridwise.core.cells import Cell
from gridwise.core.text import capitalised
from gridwise.mines.coach.proofs import wording
from gridwise.mines.coach.proofs.facts import NO_CELLS, Cells, Clue, Fact, Rule
from gridwise.mines.coach.proofs.frontier import Frontier
from gridwise.mines.coach.proofs.givens import given_steps, steps_for_all_given
from gridwise.mines.coach.proofs.patterns import find_pattern
from gridwise.mines.coach.proofs.steps import ProofStep
from gridwise.mines.coach.proofs.totals import claim
from gridwise.mines.solver.phrases import named, place


class Narrator:
    """Tells one proof. Each step is worded from what the steps before it have settled."""

    def __init__(self, frontier: Frontier) -> None:
        self.frontier, self.view = frontier, frontier.view
        self.steps: list[ProofStep] = []
        self.safe = self.mines = NO_CELLS
        self.supposed: frozenset[Fact] = frozenset()
        self.wanted: dict[Fact, set[Cell]] = defaultdict(set)
        self.mentioned: set[Cell] = set()

    def tell(self, proof: Fact, cell: Cell) -> tuple[ProofStep, ...]:
        """The steps that end in this cell, without the cells that no later step uses."""
        self.wanted[proof].add(cell)
        for fact in proof, *proof.support:
            for premise, source in fact.premises.items():
                self.wanted[source].add(premise)
        self._tell_all(proof)
        return (*self._given_steps(), *self.steps)

    def tell_counted(
        self, cell: Cell, is_mine: bool, numbers: list[Cell], uses_total: bool
    ) -> tuple[ProofStep, ...]:
        """Steps that cite the count of layouts, for a proof that is too long or was not found."""
        grounds = named(self.view, numbers) if numbers else "the numbers"
        if uses_total:
            grounds += " as well as the total of mines"
        why = f"no short proof was found, but all the layouts that fit {grounds} agree"
        safe, mines = ([], [cell]) if is_mine else ([cell], [])
        self._add(Rule.ALL_LAYOUTS, why, numbers, safe, mines, uses_total=uses_total)
        return (*(self._given_steps() if numbers else ()), *self.steps)

    def _tell_all(self, last: Fact) -> None:
        """Tell a fact, after all that it rests on and that the suppositions in force allow."""
        for fact in sorted([*last.support, last], key=lambda fact: fact.age):
            if fact.supposed <= self.supposed and not self._is_refuted():
                self._tell(fact)

    def _is_refuted(self) -> bool:
        """A false supposition can fail sooner than the search foresaw, as more is known here."""
        return bool(self.steps) and self.steps[-1].rule is Rule.CONTRADICTION

    def _tell(self, fact: Fact) -> None:
        wanted = self.wanted.get(fact, fact.cells)
        safe, mines = (fact.safe & wanted) - self.safe, (fact.mines & wanted) - self.mines
        if fact.cells and not (safe or mines):
            return
        if fact.refuted:
            self._tell_refutation(*fact.refuted)
        elif fact.rule is Rule.TOTAL:
            self._tell_total(fact, safe, mines)
        elif fact.rule is Rule.TWO_NUMBERS:
            self._tell_pair(fact.clues[0], fact.clues[1], safe, mines)
        else:
            self._tell_number(fact.clues[0], safe | mines)

    def _tell_refutation(self, supposition: Fact, clash: Fact) -> None:
        before = self.safe, self.mines, self.supposed
        opening = "now suppose also that" if self.supposed else "suppose"
        self.supposed |= {supposition}
        if supposition.cells <= self.safe | self.mines:  # already so, and so already refuted
            self._tell_all(clash)
            return
        state = "safe" if supposition.safe else "a mine"
        why = f"{opening} {place(*supposition.cells)} were {state}"
        self._add(Rule.SUPPOSE, why, [], supposition.safe, supposition.mines)
        self._tell_all(clash)
        self.safe, self.mines, self.supposed = before
        self._add(Rule.CONCLUSION, "that is impossible", [], supposition.mines, supposition.safe)

    def _tell_number(self, whole: Clue, cells: Cells) -> None:
        """A number that settles these cells, or that cannot be met."""
        clue = self._rest(whole)
        found = {*self.frontier.given_around([clue.at]), *(whole.cells & self.mines)}
        why = wording.one_number(self.view, clue, found)
        if self._is_refuted():
            return
        if not 0 <= clue.need <= len(clue.cells):
            self._add(Rule.CONTRADICTION, why, [clue.at])
        elif cells := cells & clue.cells:
            safe, mines = (NO_CELLS, cells) if clue.need else (cells, NO_CELLS)
            self._add(Rule.ONE_NUMBER, why, [clue.at], safe, mines)

    def _tell_pair(self, whole: Clue, other: Clue, safe: Cells, mines: Cells) -> None:
        heavy, light = self._rest(whole), self._rest(other)
        own, shared = heavy.cells - light.cells, heavy.cells & light.cells
        amount = heavy.need - len(own)
        is_clash = amount > light.need
        if heavy.need >= len(heavy.cells):  # By now one number is enough, and then the other.
            self._tell_number(whole, mines | (shared if safe or is_clash else NO_CELLS))
            self._tell_number(other, safe)
        elif light.need <= 0:
            self._tell_number(other, safe | (shared if mines or is_clash else NO_CELLS))
            self._tell_number(whole, mines)
        else:
            why = wording.two_numbers(self.view, heavy, light, clears=bool(safe))
            numbers = [heavy.at, light.at]
            if is_clash:
                self._add(Rule.CONTRADICTION, why, numbers, among=shared, amount=amount)
                return
            name = None
            if pattern := find_pattern(heavy, light, self._clue_at):
                self.mentioned.update(pattern.numbers)
                why, name = f"{wording.pattern(self.view, pattern)}: {why}", pattern.name
            settled = safe, own if safe else mines
            self._add(
                Rule.TWO_NUMBERS, why, numbers, *settled, among=shared, amount=amount, pattern=name
            )

    def _tell_total(self, fact: Fact, safe: Cells, mines: Cells) -> None:
        least = fact.counts_mines
        for whole in fact.clues:
            if not 0 < (clue := self._rest(whole)).need < len(clue.cells):
                self._tell_number(whole, clue.cells)
        if self._is_refuted():
            return
        counted, amounts = NO_CELLS, []
        for clue in map(self._rest, fact.clues):
            if (claimed := claim(clue, counted, least)) > 0:
                group = tuple(sorted(clue.cells - counted))
                amounts.append(claimed if least else len(group) - claimed)
                why = wording.group(self.view, clue, group, amounts[-1], least=least)
                rule = Rule.AT_LEAST if least else Rule.AT_MOST
                self._add(rule, why, [clue.at], among=group, amount=amounts[-1])
                counted |= clue.cells
        left = self.frontier.total().given(self.safe, self.mines)
        others = left.mines + left.safe - len(counted)
        why = wording.total(self.frontier.count, left.mines, amounts, others, least=least)
        if fact.cells and sum(amounts) + (0 if least else others) == left.mines:
            self._add(Rule.TOTAL, why, [], safe, mines, uses_total=True)
        else:
            self._add(Rule.CONTRADICTION, why, [], uses_total=True)

    def _add(
        self,
        rule: Rule,
        why: str,
        numbers: list[Cell],
        safe: Iterable[Cell] = (),
        mines: Iterable[Cell] = (),
        *,
        among: Iterable[Cell] = (),
        amount: int | None = None,
        uses_total: bool = False,
        pattern: str | None = None,
    ) -> None:
        if self.steps and self.steps[-1].rule is Rule.SUPPOSE and rule is not Rule.SUPPOSE:
            why = f"then {why}"
        step = ProofStep(
            rule,
            capitalised(why),
            numbers=tuple(numbers),
            safe=tuple(sorted(safe)),
            mines=tuple(sorted(mines)),
            among=tuple(sorted(among)),
            amount=amount,
            uses_total=uses_total,
            depth=len(self.supposed),
            pattern=pattern,
        )
        self.steps.append(step)
        self.safe, self.mines = self.safe.union(safe), self.mines.union(mines)
        self.mentioned.update(numbers)

    def _given_steps(self) -> list[ProofStep]:
        frontier = self.frontier
        if any(step.uses_total for step in self.steps):
            return steps_for_all_given(frontier)
        return given_steps(frontier, frontier.given_around(self.mentioned))

    def _clue_at(self, cell: Cell) -> Clue | None:
        clue = self.frontier.clue_if_any(cell)
        return clue and self._rest(clue)

    def _rest(self, clue: Clue) -> Clue:
        return clue.given(self.safe, self.mines)
