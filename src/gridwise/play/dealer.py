"""Boards to play on. Each has a start, which the game opens."""

import time

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.core.grids import cells_where
from gridwise.mines.dealing import has_opening
from gridwise.mines.field import MINE, Field
from gridwise.mines.game import Game, State
from gridwise.mines.lay import default_start, generate
from gridwise.mines.solver.odds import probabilities
from gridwise.play.round import Setup

SECONDS_TO_LAY = 20
SECONDS_TO_CHECK = 10


def deal(setup: Setup, click: Cell | None, seed: int | None) -> Field:
    """The fairest board that can be had: no-guess, or else with an opening, or else a safe start.

    With no click, it is the board that `mines new` makes from this seed.
    """
    rows, cols, count, no_guess = setup
    start = click or default_start(rows, cols, count)
    opening = has_opening(rows, cols, count, start)
    if no_guess and opening:
        try:
            return generate(
                rows, cols, count, seed=seed, start=click, no_guess=True, timeout=SECONDS_TO_LAY
            )
        except GaveUp:
            pass
    return generate(rows, cols, count, seed=seed, start=start, opening=opening)


def with_start(field: Field) -> Field:
    """A field that names no start gets the lowest number, as near the middle as can be."""
    if field.start is not None:
        return field
    lowest = np.argwhere(field.cells == min(field.cells.min(), MINE - 1))
    row, col = lowest[np.abs(lowest - np.array(field.shape) // 2).sum(axis=1).argmin()].tolist()
    return Field.from_mask(field.mask, start=(row, col))


def logic_wins(field: Field) -> bool:
    """True if provably safe moves alone clear the field from its start; False if in doubt."""
    assert field.start is not None
    game, safe = Game(field), [field.start]
    deadline = time.monotonic() + SECONDS_TO_CHECK
    while safe:
        for cell in safe:
            game.reveal(cell)
        if game.state is State.WON or (left := deadline - time.monotonic()) <= 0:
            break
        try:
            odds = probabilities(game.view, field.count, timeout=left)
        except GaveUp:
            break
        safe = cells_where((game.view < 0) & (odds == 0))
    return game.state is State.WON
