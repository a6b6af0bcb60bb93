"""Boards to play on. Each has a start, which the game opens."""

from functools import partial

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.mines.dealing import has_opening
from gridwise.mines.field import MINE, Field
from gridwise.mines.grades import grade
from gridwise.mines.lay import default_start, generate
from gridwise.mines.play.round import Round, Setup

SECONDS_TO_LAY = 20
SECONDS_TO_CHECK = 10


def deal(setup: Setup, click: Cell | None, seed: int | None) -> Field | None:
    """A board of just this kind, or None if none is found.

    With no click, it is the board that `mines new` makes from this seed.
    """
    rows, cols, count, no_guess, difficulty = setup
    start = click or default_start(rows, cols, count)
    opening = has_opening(rows, cols, count, start)
    lay = partial(generate, rows, cols, count, seed=seed)
    if not no_guess:
        return lay(start=start, opening=opening)
    if not opening:
        return None
    try:
        return lay(start=click, no_guess=True, difficulty=difficulty, timeout=SECONDS_TO_LAY)
    except GaveUp:
        return None


def round_on(field: Field) -> Round:
    """A round on a field of the player's own."""
    return Round(Setup(*field.shape, field.count).checked(), given=with_start(field))


def with_start(field: Field) -> Field:
    """A field that names no start gets the lowest number, as near the middle as can be."""
    if field.start is not None:
        return field
    lowest = np.argwhere(field.cells == min(field.cells.min(), MINE - 1))
    row, col = lowest[np.abs(lowest - np.array(field.shape) // 2).sum(axis=1).argmin()].tolist()
    return Field.from_mask(field.mask, start=(row, col))


def grade_of(field: Field) -> str | None:
    """None if the field needs a guess, or may."""
    try:
        return grade(field, timeout=SECONDS_TO_CHECK)
    except GaveUp:
        return None
