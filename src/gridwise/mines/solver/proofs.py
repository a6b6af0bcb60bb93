"""The simplest proof that some cell is safe, in words."""

from enum import StrEnum
from time import monotonic
from typing import NamedTuple

import numpy as np

from gridwise.core.cells import Cell, neighbours
from gridwise.core.errors import GaveUp
from gridwise.core.grids import cells_where
from gridwise.core.limits import MAX_CHAINS_TRIED
from gridwise.mines.field import FLAG, MINE, Mask, View
from gridwise.mines.solver import clues
from gridwise.mines.solver._counting import possible_totals
from gridwise.mines.solver.clues import count_around, mines_phrase, named, place

SHORTEST_CHAIN = 3


class HintKind(StrEnum):
    """What a hint rests on, from the simplest."""

    ONE_NUMBER = "one number"
    TWO_NUMBERS = "two numbers"
    CHAIN = "chain"
    MINE_COUNT = "mine count"
    GUESS = "guess"


class Proof(NamedTuple):
    kind: HintKind
    cell: Cell
    numbers: list[Cell]
    mines: list[Cell]
    words: str


class Prover:
    """Takes as given the mines that a player can see: rightly flagged, or forced by one number."""

    def __init__(self, view: View, count: int, certain_mines: Mask, deadline: float) -> None:
        self.view, self.count, self.deadline = view, count, deadline
        numbers = clues.is_number(view)
        self.full = numbers & (view == count_around(~numbers))
        self.marked = (view == MINE) | ((view == FLAG) & certain_mines)
        self.given = self.marked | ((view < 0) & (count_around(self.full) > 0))
        self.unknown = (view < 0) & ~self.given
        self.needs = view - count_around(self.given)
        self.unfinished = numbers & (count_around(self.unknown) > 0)

    def prove(self, safe: Mask) -> Proof:
        """The simplest proof for any of these cells, which are known to be safe."""
        beside = self.unfinished & (count_around(safe) > 0)
        return (
            self._by_one_number(safe, beside)
            or self._by_two_numbers(safe, beside)
            or self._by_chain(safe)
            or self._by_count(safe)
        )

    def _by_one_number(self, safe: Mask, beside: Mask) -> Proof | None:
        met = beside & (self.needs == 0)
        if not met.any():
            return None
        effort = count_around(self.given & ~self.marked) * np.int8(9) + self.view
        number = cells_where(met & (effort == effort[met].min()))[0]
        cell = self._around(number, safe)[0]
        mines = self._around(number, self.given)
        has = "touches no mine"
        if mines:
            has = f"already has its mine{'s' * (len(mines) > 1)}, at {place(*mines)}"
        words = f"The {self.view[number]} at {place(number)} {has}, so {place(cell)} is safe."
        return self._proof(HintKind.ONE_NUMBER, cell, [number], words)

    def _by_two_numbers(self, safe: Mask, beside: Mask) -> Proof | None:
        pairs = []
        for number in cells_where(beside):
            own = set(self._around(number, self.unknown))
            for other in {near for cell in own for near in self._around(cell, self.unfinished)}:
                others = set(self._around(other, self.unknown))
                cleared = sorted(cell for cell in own - others if safe[cell])
                if cleared and self.needs[other] - len(others - own) == self.needs[number]:
                    pairs.append((len(others - own), cleared[0], number, other, own & others))
            if pairs and (min(pairs)[0] == 0 or len(pairs) > MAX_CHAINS_TRIED):
                break
        if not pairs:
            return None
        _, cell, number, other, shared = min(pairs)
        words = (
            f"The {self.view[other]} at {place(other)} "
            f"needs {mines_phrase(int(self.needs[number]))} "
            f"among {place(*sorted(shared))}. That is all that {named(self.view, [number])} "
            f"still needs, so {place(cell)} is safe."
        )
        return self._proof(HintKind.TWO_NUMBERS, cell, [other, number], words)

    def _by_chain(self, safe: Mask) -> Proof | None:
        best: tuple[Cell, list[Cell]] | None = None
        for cell in cells_where(safe & (count_around(self.unfinished) > 0))[:MAX_CHAINS_TRIED]:
            if monotonic() > self.deadline:
                break
            chain = self._chain_for(cell)
            if chain and (best is None or len(chain) < len(best[1])):
                best = cell, chain
                if len(chain) <= SHORTEST_CHAIN:
                    break
        return None if best is None else self._chain(*best)

    def _chain(self, cell: Cell, chain: list[Cell]) -> Proof:
        words = (
            f"Cell {place(cell)} is safe: if it were a mine, {named(self.view, chain)} "
            "could not all be right."
        )
        return self._proof(HintKind.CHAIN, cell, chain, words)

    def _chain_for(self, cell: Cell) -> list[Cell] | None:
        supposed, numbers = self._supposing_mine(cell), self._nearest_first(cell)

        def enough(some: list[Cell]) -> bool:
            return clues.clash(supposed, some, self.deadline)

        reach = 8
        while not enough(numbers[:reach]):
            if reach >= len(numbers):
                return None
            reach *= 4
        return clues.fewest(numbers[:reach], enough, self.deadline)

    def _by_count(self, safe: Mask) -> Proof:
        # A cell that touches no number has the plainest count.
        apart = safe & (count_around(self.unfinished) == 0)
        cell = cells_where(apart if apart.any() else safe)[0]
        mines = cells_where(self.given)
        left = self.count - len(mines)
        if left == 0:
            words = f"No mine is left to find, so {place(cell)} is safe."
            return Proof(HintKind.MINE_COUNT, cell, [], mines, words)
        supposed = self._supposing_mine(cell)

        def totals(some: list[Cell]) -> list[tuple[int, int]]:
            rest = clues.reading_only(supposed, some)
            try:
                return possible_totals(rest, clues.seconds_until(self.deadline))
            except GaveUp:
                return [(0, self.view.size)]

        def enough(some: list[Cell]) -> bool:
            return not any(low <= self.count <= high for low, high in totals(some))

        numbers = clues.fewest(self._nearest_first(cell), enough, self.deadline)
        runs = totals(numbers)
        if not runs:
            return self._chain(cell, numbers)
        if runs[0][0] > self.count:
            trouble = "would need more than"
        elif runs[-1][1] < self.count:
            trouble = "would leave no room for all of"
        else:
            trouble = "could not be met with"
        words = (
            f"Cell {place(cell)} is safe: if it were a mine, {named(self.view, numbers)} {trouble} "
            f"the {mines_phrase(left)} left."
        )
        return Proof(HintKind.MINE_COUNT, cell, numbers, mines, words)

    def _proof(self, kind: HintKind, cell: Cell, numbers: list[Cell], words: str) -> Proof:
        """Add the given mines that the numbers touch, and say what forces those without a flag."""
        mines = sorted({mine for number in numbers for mine in self._around(number, self.given)})
        unmarked = [mine for mine in mines if not self.marked[mine]]
        if len(unmarked) > 2:
            words += f" Each of the {len(unmarked)} unflagged mines there is forced by one number."
        elif unmarked:
            forcing = sorted({self._around(mine, self.full)[0] for mine in unmarked})
            subject = "mines at {} are" if len(unmarked) > 1 else "mine at {} is"
            words += (
                f" The {subject.format(place(*unmarked))} forced by {named(self.view, forcing)}."
            )
        return Proof(kind, cell, numbers, mines, words)

    def _around(self, cell: Cell, mask: Mask) -> list[Cell]:
        return [near for near in neighbours(cell, mask.shape) if mask[near]]

    def _supposing_mine(self, cell: Cell) -> View:
        supposed = self.view.copy()
        supposed[self.given] = supposed[cell] = MINE
        return supposed

    def _nearest_first(self, cell: Cell) -> list[Cell]:
        numbers = np.argwhere(self.unfinished)
        order = np.argsort(((numbers - cell) ** 2).sum(axis=1), kind="stable")
        return [(row, col) for row, col in numbers[order].tolist()]
