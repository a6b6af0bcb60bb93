"""Finds the proof that is easiest to follow, from a given set of numbers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from time import monotonic

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.mines.coach.proofs.facts import NO_CELLS, Cells, Clue, Fact, Known, Rule, split
from gridwise.mines.coach.proofs.totals import Total, overrun

MAX_PROOF_STEPS = 60
"""A longer proof teaches nothing, so the hint says that the layouts were counted."""


class ProofFinder:
    """Finds proofs from some numbers, and from the total of mines if that is given.

    Every method raises GaveUp at the deadline.
    """

    def __init__(self, clues: Sequence[Clue], deadline: float, total: Total | None = None) -> None:
        self.deadline, self.total = deadline, total
        self.touching: dict[Cell, list[Clue]] = defaultdict(list)
        for clue in clues:
            for cell in clue.cells:
                self.touching[cell].append(clue)
        self.linked = {clue.at: self._clues_at(clue.cells) for clue in clues}
        self.clues = list(self._along_the_frontier(clues))
        self.first_facts = list(self._examine(clues, {}))
        """What follows from the numbers in one step."""

    def directly(self, targets: Cells) -> Fact | None:
        """The easiest proof of any target that supposes nothing; or a contradiction."""
        return self._derive([], targets)[0]

    def by_supposing(self, cell: Cell, is_mine: bool, *, nested: bool) -> Fact | None:
        """A proof that supposes the opposite; if `nested`, with more suppositions within."""
        supposition = _suppose(cell, not is_mine)
        clash = self._refute([supposition]) if nested else self._derive([supposition])[0]
        return None if clash is None else _conclude(supposition, clash)

    def _derive(
        self, seeds: Sequence[Fact], targets: Cells = NO_CELLS
    ) -> tuple[Fact | None, Known]:
        """Draw consequences, the easiest first, up to a contradiction or a target."""
        known = {cell: fact for fact in seeds for cell in fact.cells}
        waiting: list[tuple[int, int, Fact]] = []
        fresh: Iterable[Fact] = [*self.first_facts, *self._examine(self._clues_at(known), known)]
        while True:
            if monotonic() > self.deadline:
                raise GaveUp("no proof was found in time")
            for fact in fresh:
                heappush(waiting, (fact.effort, fact.age, fact))
            if not waiting:
                return self.total and overrun(self.clues, self.total, known), known
            *_, fact = heappop(waiting)
            if not fact.cells or fact.cells & targets:
                return fact, known
            settled = sorted(fact.cells.difference(known))
            known.update(dict.fromkeys(settled, fact))
            fresh = self._examine(self._clues_at(settled), known)

    def _refute(self, seeds: list[Fact]) -> Fact | None:
        """A contradiction from the seeds, by cases where plain consequences give none."""
        while len(seeds) < MAX_PROOF_STEPS:
            clash, known = self._derive(seeds)
            unknown = sorted(self.touching.keys() - known.keys())
            if clash or not unknown:
                return clash
            cell, lemma = self._best_case(seeds, unknown)
            if lemma is None:
                supposition = _suppose(cell, True)
                clash = self._refute([*seeds, supposition])
                if clash is None or supposition not in clash.supposed:
                    return clash
                lemma = _conclude(supposition, clash)
            seeds = [*seeds, lemma]
        return None

    def _best_case(self, seeds: list[Fact], cells: list[Cell]) -> tuple[Cell, Fact | None]:
        """The cell to decide next, and its proof if one supposition is enough.

        Best is a cell that fails both ways, then one that fails one way, then one that settles
        many others either way.
        """
        cases = []
        for cell in cells:
            lemmas, settled = [], 1
            for is_mine in True, False:
                supposition = _suppose(cell, is_mine)
                clash, known = self._derive([*seeds, supposition])
                if clash is None:
                    settled *= len(known)
                else:
                    lemmas.append(_conclude(supposition, clash))
            effort = sum(lemma.effort for lemma in lemmas)
            rank = (-2, effort, 0) if len(lemmas) == 2 else (-len(lemmas), -settled, effort)
            cases.append((rank, cell, min(lemmas, key=lambda fact: fact.effort, default=None)))
        return min(cases)[1:]

    def _examine(self, clues: Iterable[Clue], known: Known) -> Iterator[Fact]:
        """All that each clue settles or contradicts, alone or with one other."""
        safe, mines = split(known)
        done = set()
        for whole in clues:
            clue = whole.given(safe, mines)
            if clue.need < 0 or (clue.need == 0 and clue.cells):
                cells = clue.cells if clue.need == 0 else NO_CELLS
                yield Fact(Rule.ONE_NUMBER, (whole,), cells, NO_CELLS, _only(mines, whole.cells))
            elif clue.need > len(clue.cells) or clue.need == len(clue.cells) > 0:
                cells = clue.cells if clue.need == len(clue.cells) else NO_CELLS
                yield Fact(Rule.ONE_NUMBER, (whole,), NO_CELLS, cells, _only(safe, whole.cells))
            elif clue.cells:
                done.add(whole.at)
                for other in self.linked[whole.at]:
                    if other.at not in done:
                        rest = other.given(safe, mines)
                        yield from _compare(whole, clue, other, rest, safe, mines)
                        yield from _compare(other, rest, whole, clue, safe, mines)

    def _clues_at(self, cells: Iterable[Cell]) -> list[Clue]:
        return sorted({clue for cell in cells for clue in self.touching.get(cell, ())})

    def _along_the_frontier(self, clues: Sequence[Clue]) -> Iterator[Clue]:
        """The clues in an order that keeps linked ones together."""
        waiting, seen = sorted(clues, reverse=True), set()
        while waiting:
            if (clue := waiting.pop()).at not in seen:
                seen.add(clue.at)
                waiting += reversed(self.linked[clue.at])
                yield clue


def _compare(
    whole: Clue, clue: Clue, other_whole: Clue, other: Clue, safe: Known, mines: Known
) -> Iterator[Fact]:
    """The rule for two numbers, where `clue` puts all that `other` needs in shared cells."""
    own = clue.cells - other.cells
    excess = clue.need - len(own) - other.need
    if excess < 0 or not 0 < other.need < len(other.cells) or not 0 < clue.need < len(clue.cells):
        return
    premises = _only(safe, whole.cells - other_whole.cells)
    premises |= _only(mines, other_whole.cells - whole.cells)
    if excess:
        yield Fact(Rule.TWO_NUMBERS, (whole, other_whole), premises=premises)
    elif clue.cells != other.cells:
        yield Fact(Rule.TWO_NUMBERS, (whole, other_whole), other.cells - clue.cells, own, premises)


def _only(known: Known, cells: Cells) -> Known:
    return {cell: known[cell] for cell in cells if cell in known}


def _suppose(cell: Cell, is_mine: bool) -> Fact:
    cells = frozenset([cell])
    return Fact(Rule.SUPPOSE, mines=cells) if is_mine else Fact(Rule.SUPPOSE, safe=cells)


def _conclude(supposition: Fact, clash: Fact) -> Fact:
    """The opposite of a supposition that led to a contradiction."""
    safe, mines = supposition.mines, supposition.safe
    [cell] = supposition.cells
    premises = {other: fact for other, fact in clash.premises.items() if other != cell}
    if (
        clash.rule is Rule.TOTAL
        and clash.counts_mines == bool(safe)
        and not any(cell in clue.cells for clue in clash.clues)
        and not any(supposition in fact.supposed for fact in premises.values())
    ):  # The numbers leave nothing over for the cell, which is plainer without supposing.
        return Fact(Rule.TOTAL, clash.clues, safe, mines, premises, None, clash.counts_mines)
    return Fact(Rule.CONCLUSION, (), safe, mines, refuted=(supposition, clash))
