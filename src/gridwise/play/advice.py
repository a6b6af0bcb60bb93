"""What the solver tells a player. It is given copies of the view, never the field."""

from typing import NamedTuple

from gridwise.core.cells import Cell, cell_name
from gridwise.core.errors import GaveUp
from gridwise.core.grids import cells_where
from gridwise.core.limits import MAX_CELLS_ONE_BY_ONE, MAX_CELLS_PER_TURN
from gridwise.draw.game import Marks, frontier
from gridwise.mines.field import View
from gridwise.mines.solver.hints import Hint, hint, percent
from gridwise.mines.solver.odds import probabilities
from gridwise.mines.solver.views import Risks

SECONDS = 5


class Advice(NamedTuple):
    text: str
    marks: Marks = Marks()

    @property
    def cells(self) -> list[Cell]:
        """The cells to open."""
        return [*self.marks.safe, *self.marks.guess]


def next_move(view: View, count: int) -> Advice:
    found = hint(view, count, timeout=SECONDS)
    return Advice(found.reason, _marks(found))


def bot_turn(view: View, count: int) -> Advice:
    if view.size > MAX_CELLS_ONE_BY_ONE and len(safe := _safe_cells(view, odds(view, count))) > 1:
        safe = safe[:MAX_CELLS_PER_TURN]
        return Advice(f"{len(safe):,} cells are provably safe.", Marks(safe))
    return next_move(view, count)


def odds(view: View, count: int) -> Risks | None:
    try:
        return probabilities(view, count, timeout=SECONDS)
    except GaveUp:
        return None


def odds_text(view: View, risks: Risks | None) -> str:
    if risks is None:
        return "This position is too tangled to work out the odds."
    text = "The chance of a mine, in percent; S is safe, and a star is a certain mine."
    far = risks[(view < 0) & ~frontier(view)]
    return f"{text} Cells that touch no number: {percent(far[0])}." if far.size else text


def after_loss(before: View, count: int, mine: Cell) -> Advice:
    """Was there a safe move in the position before the last one?"""
    risks = odds(before, count)
    found = hint(before, count, timeout=0 if risks is None else SECONDS)
    boom = f"Lost: {cell_name(mine)} was a mine"
    if risks is not None:
        boom += ", provably" if risks[mine] == 1 else f", at a risk of {percent(risks[mine])}"
    if found.risk == 0:
        marks = _marks(found)._replace(safe=[found.cell, *_safe_cells(before, risks)])
        safe = f"A safe move existed: {cell_name(found.cell)}"
        return Advice(f"{boom}. {safe}. {found.reason}", marks)
    if risks is None:
        return Advice(f"{boom}. The position was too tangled to tell whether a safe move existed.")
    if risks[mine] <= found.risk + 1e-9:
        return Advice(f"{boom}. No safe move existed, and yours was a sound guess: bad luck.")
    best = f"the best guess was {cell_name(found.cell)}, at {percent(found.risk)}"
    return Advice(f"{boom}. No safe move existed; {best}.")


def _marks(found: Hint) -> Marks:
    safe, guess = ([], [found.cell]) if found.risk else ([found.cell], [])
    return Marks(safe, guess, found.numbers, found.mines)


def _safe_cells(view: View, risks: Risks | None) -> list[Cell]:
    if risks is None:
        return []
    return cells_where((view < 0) & (risks == 0))
