"""Positions in which to mark what is certain: from a player's own mistakes, or fresh ones."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

import numpy as np

from gridwise.core.cells import Cell, json_cells
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError
from gridwise.core.grids import cells_where, mask_of
from gridwise.core.stopwatch import seconds_until
from gridwise.core.types import JsonObject
from gridwise.mines.coach.explain_cell import Explanation, explain_cell
from gridwise.mines.coach.proofs import Proof, prove
from gridwise.mines.coach.proofs.frontier import Frontier
from gridwise.mines.coach.proofs.patterns import find_pattern
from gridwise.mines.field import FLAG, HIDDEN, MINE, View
from gridwise.mines.game import Game
from gridwise.mines.lay import generate
from gridwise.mines.play.history.patterns import ONE_NUMBER, pattern_of, proof_missed
from gridwise.mines.play.pictures import Marks, drill_picture
from gridwise.mines.solver.clashes import reading_only
from gridwise.mines.solver.numbers import beside
from gridwise.mines.solver.odds import certain_risks, exact_risks
from gridwise.mines.solver.phrases import place
from gridwise.mines.solver.views import Risks
from gridwise.mines.symbols import POSITION, text_rows
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable

SECONDS = 10
FRESH_BOARD = 9, 9, 16
"""It fits a phone, and is as dense as an expert board."""
FEW_CELLS = 16
"""When the mine count matters and no more cells than this are unknown, all of them are asked."""


class Correction(NamedTuple):
    """A cell of a drill that was answered wrongly."""

    text: str
    """What was wrong, and then the proof."""
    explanation: Explanation
    """The truth about the cell."""

    @property
    def _marks(self) -> Marks:
        about = self.explanation
        safe = [about.cell] if about.verdict == "safe" else []
        mines = [*about.mines, about.cell] if about.verdict == "mine" else about.mines
        return Marks(safe, (), about._cited, mines)


@dataclass(frozen=True, eq=False)
class Drill(Drawable):
    """A position, and the hidden cells of it to mark as safe or as mines where that is certain."""

    id: str
    """Names the position."""
    pattern: str
    """What it takes: a key of `PATTERNS`."""
    is_own: bool
    """It is from one of the player's games, before a mistake."""
    view: View = field(repr=False)
    """What the player sees. Each of its flags is on a certain mine."""
    count: int
    """The total of mines."""
    cells: tuple[Cell, ...]
    """The cells to answer for. Some may be uncertain."""
    _risks: Risks = field(repr=False)

    @property
    def question(self) -> str:
        """What to do, in words."""
        left = self.count - int((self.view == FLAG).sum())
        origin = "You went wrong here in a game. " if self.is_own else ""
        task = "Of the cells with a ?, mark those that are certainly safe or certainly mines."
        return f"{origin}{task} Mines left: {left:,}."

    def check(self, *, safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()) -> list[Correction]:
        """Judge an answer. It is right if there is no correction. Wrong marks come first, and then
        certain cells that were left unmarked."""
        marks: dict[Cell, int] = {}
        for risk, cells in (0, safe), (1, mines):
            for cell in (check_cell(each, self.view.shape) for each in cells):
                if cell not in self.cells:
                    raise GridError(f"{place(cell)} is not one of the cells that the drill asks")
                if marks.setdefault(cell, risk) != risk:
                    raise GridError(f"{place(cell)} is marked both as safe and as a mine")
        faults = {
            cell: f"You marked {place(cell)} as {'a mine' if risk else 'safe'}."
            for cell, risk in sorted(marks.items())
            if self._risks[cell] != risk
        }
        for cell in self.cells:
            if cell not in marks and self._risks[cell] in (0, 1):
                faults[cell] = f"You left out {place(cell)}."
        deadline, corrections = monotonic() + SECONDS, []
        for cell, fault in faults.items():
            seconds = seconds_until(deadline)
            truth = explain_cell(self.view, self.count, cell, risks=self._risks, timeout=seconds)
            corrections.append(Correction(f"{fault} {truth.reason}", truth))
        return corrections

    def to_dict(self) -> JsonObject:
        """The question in plain JSON types, without its answer."""
        return {
            "id": self.id,
            "pattern": self.pattern,
            "is_own": self.is_own,
            "question": self.question,
            "position": list(text_rows(self.view, POSITION)),
            "count": self.count,
            "cells": json_cells(self.cells),
        }

    def _picture(self, marks: Marks | None = None) -> Picture:
        return drill_picture(self.view, self.cells, marks or Marks())


def own_drill(id: str, game: Game, move: int) -> Drill | None:
    """The position before this move, which missed a pattern."""
    before, moves, deadline = game.restarted(), game.moves, monotonic() + SECONDS
    if move >= len(moves) or moves[move].action == "chord":
        return None
    for each in moves[:move]:
        before.play(each)
    proof = proof_missed(before.view, game.count, moves[move].cell, deadline)
    if proof is None:
        return None
    view, risks = before.view.copy(), exact_risks(before.view, game.count, SECONDS)
    view[(view == FLAG) & (risks < 1)] = view[proof.cell] = HIDDEN
    cells = _cells_to_ask(view, game.count, risks, proof)
    return Drill(id, pattern_of(proof), True, view, game.count, cells, risks)


def fresh_drill(id: str, pattern: str, seed: int) -> Drill:
    """Plays random boards, the simplest move first, until one comes to need the pattern."""
    random = np.random.default_rng(seed)
    while True:
        game = Game(generate(*FRESH_BOARD, seed=int(random.integers(2**62)), opening=True))
        game.reveal(game.field.start)
        while game.state == "playing":
            view, risks = game.view.copy(), exact_risks(game.view, game.count, SECONDS)
            frontier = Frontier(view, game.count, np.zeros(view.shape, bool))
            safe = (view < 0) & (risks == 0)
            if not safe.any():
                break
            proof = prove(frontier, safe, False, monotonic() + SECONDS)
            if pattern_of(proof) == pattern:
                if pattern != ONE_NUMBER:  # there, finding the mines is half of the task
                    view[frontier.given] = FLAG
                cells = _cells_to_ask(view, game.count, risks, proof)
                if len(cells) > 2:
                    return Drill(id, pattern, False, view, game.count, cells, risks)
            plainly_safe = frontier.unknown & beside(frontier.unfinished & (frontier.needs == 0))
            for cell in cells_where(plainly_safe) or [proof.cell]:
                game.reveal(cell)


def _cells_to_ask(view: View, count: int, risks: Risks, proof: Proof) -> tuple[Cell, ...]:
    """The hidden cells around the proof's numbers, but for those that only others settle."""
    frontier = Frontier(view, count, view == FLAG)
    numbers = _with_whole_pattern(proof, frontier)
    around = beside(mask_of(numbers, view.shape))
    own = certain_risks(
        reading_only(np.where(frontier.given, np.int8(MINE), view), numbers), SECONDS
    )
    asked = around & (view == HIDDEN) & (frontier.given | (own == risks))
    asked[proof.cell] = True
    # Without some uncertain cells, a player could mark by habit.
    asked |= (around | (beside(asked) & beside(view >= 0))) & (risks > 0) & (risks < 1)
    if any(step.uses_total for step in proof.steps) and frontier.unknown.sum() <= FEW_CELLS:
        asked |= frontier.unknown
    return tuple(cells_where(asked & (view == HIDDEN)))


def _with_whole_pattern(proof: Proof, frontier: Frontier) -> list[Cell]:
    """The proof's numbers. It cites only two of a 1-2-1."""
    numbers = list(proof.numbers)
    if proof.steps[-1].pattern:
        heavy, light = map(frontier.clue, proof.steps[-1].numbers)
        if pattern := find_pattern(heavy, light, frontier.clue_if_any):
            numbers += pattern.numbers
    return numbers
