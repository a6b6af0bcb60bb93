"""Measures what a guess is worth, by playing on from it with the quick bot.

All the guesses of a position are played on the same layout, and none is allowed to lose: a game
is worth the product of its guesses' chances. So little luck is left in their differences.
"""

import math
import random

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.mines import MINE, Field, View
from gridwise.mines.solver._counting import fill_risks
from gridwise.mines.solver.bot._bot import Bot
from gridwise.mines.solver.bot.guesses import Motive
from gridwise.mines.solver.numbers import count_around, is_number

SAFE = 10
"""In a view for the kernels: no mine, but the number is not known."""
EARLY = 7
"""Positions with fewer settled cells recur from game to game, so their guesses are kept."""


class Player:
    def __init__(self, rows: int, cols: int, count: int) -> None:
        self.count = count
        self.bot = Bot(rows, cols, math.inf, quick=True)
        self.early: dict[bytes, tuple[Cell, int, float]] = {}
        self.late: dict[bytes, tuple[Cell, int, float]] = {}

    def guess(self, view: View) -> tuple[Cell, int, float]:
        known = self.early if np.count_nonzero(view >= 0) < EARLY else self.late
        if (key := view.tobytes()) not in known:
            known[key] = self.bot.guess(view, self.count)
        return known[key]

    def worth(self, field: Codes, view: View, cell: Cell) -> float:
        """An unbiased estimate of the chance of winning, if `cell` is the next guess."""
        chance = 1.0
        while True:
            chance *= 1 - self.risks(view)[cell]
            if field[cell] == MINE:
                field = self.spare(field, view, cell)
            if (view := self.bot.advance(field, view, self.count, cell)) is None:
                return chance
            cell, motive, searched = self.guess(view)
            if motive == Motive.SEARCH:
                return chance * searched

    def risks(self, view: View) -> np.ndarray:
        risks = np.empty(view.shape)
        fill_risks(view, self.count, risks, math.inf)
        return risks

    def spare(self, field: Codes, view: View, cell: Cell) -> Codes:
        """A fair draw from the layouts in which `cell` is safe, as like `field` as can be."""
        old, new, mined = view.copy(), view.copy(), field == MINE
        old[cell], new[cell], mined[cell] = MINE, SAFE, False
        near = count_around(is_number(view)) > 0
        old_risks, new_risks = self.risks(old), self.risks(new)
        for other in zip(*np.nonzero(near & (new < 0)), strict=True):
            # The cell stays as it is, unless that has become less likely.
            was_mine, before, after = mined[other], old_risks[other], new_risks[other]
            if random.random() * abs(1 - was_mine - before) >= abs(1 - was_mine - after):
                mined[other] = not was_mine
            old[other], new[other] = MINE if was_mine else SAFE, MINE if mined[other] else SAFE
            old_risks = self.risks(old) if 0 < before < 1 else old_risks
            new_risks = self.risks(new) if 0 < after < 1 else new_risks
        extra = int(mined.sum()) - self.count
        outside = np.flatnonzero((new < 0) & (mined == (extra > 0)))
        mined.flat[random.sample(outside.tolist(), abs(extra))] = extra < 0
        return Field.from_mask(mined).cells
