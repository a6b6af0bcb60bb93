"""A position as a proof starts from it: the mines that a player can see, and the other numbers."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.core.cells import Cell, neighbours
from gridwise.mines.coach.proofs.facts import Clue
from gridwise.mines.coach.proofs.totals import Total
from gridwise.mines.field import MINE, View
from gridwise.mines.solver.numbers import UNREAD, beside, count_around, is_number

MAX_PROOF_NUMBERS = 300
"""Numbers, nearest first, that the search for a proof looks at."""


class Frontier:
    """The numbers of a view that still have unknown cells, and the mines that are given.

    The `given` mines are `marked` (showing, or rightly flagged) or forced by a `full` number.
    """

    def __init__(self, view: View, count: int | None, right_flags: Mask) -> None:
        self.view, self._count = view, count
        self.has_total = count is not None
        numbers = is_number(view)
        self.full = numbers & (view == count_around(~numbers))
        self.marked = (view == MINE) | right_flags
        self.given = self.marked | ((view < 0) & beside(self.full))
        self.unknown = (view < 0) & ~self.given
        self.needs = view - count_around(self.given)
        self.room = count_around(self.unknown)
        self.unfinished = numbers & (self.room > 0)

    @property
    def count(self) -> int:
        """The total of mines, which a proof may use only if the frontier `has_total`."""
        assert self._count is not None
        return self._count

    def around(self, cell: Cell, mask: Mask) -> list[Cell]:
        return [near for near in neighbours(cell, mask.shape) if mask[near]]

    def clue(self, number: Cell) -> Clue:
        return Clue(number, int(self.needs[number]), frozenset(self.around(number, self.unknown)))

    def clue_if_any(self, cell: Cell) -> Clue | None:
        """None for a cell that is off the board, or is no number with unknown neighbours."""
        rows, cols = self.view.shape
        is_clue = 0 <= cell[0] < rows and 0 <= cell[1] < cols and self.unfinished[cell]
        return self.clue(cell) if is_clue else None

    def given_around(self, numbers: Iterable[Cell]) -> list[Cell]:
        return sorted({mine for number in numbers for mine in self.around(number, self.given)})

    def total(self) -> Total:
        mines = self.count - int(np.count_nonzero(self.given))
        return Total(mines, int(np.count_nonzero(self.unknown)) - mines)

    def linked(self, cells: Iterable[Cell]) -> list[Clue]:
        """The numbers that shared cells link to these cells, the nearest first."""
        waiting = deque(cells)
        seen = set(waiting)
        found: dict[Cell, Clue] = {}
        while waiting and len(found) < MAX_PROOF_NUMBERS:
            for number in self.around(waiting.popleft(), self.unfinished):
                if number not in found:
                    found[number] = clue = self.clue(number)
                    waiting += sorted(clue.cells - seen)
                    seen |= clue.cells
        return list(found.values())

    def supposing(self, cell: Cell, is_mine: bool) -> View:
        """The view with the given mines showing, and the cell settled."""
        supposed = np.where(self.given, np.int8(MINE), self.view)
        supposed[cell] = MINE if is_mine else UNREAD
        return supposed


def first_cells(mask: Mask, most: int) -> list[Cell]:
    """The first few cells of a mask, in reading order."""
    return [divmod(index, mask.shape[1]) for index in np.flatnonzero(mask)[:most].tolist()]
