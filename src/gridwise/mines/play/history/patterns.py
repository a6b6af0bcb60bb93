"""Names the reasoning behind a move, from the same proofs as hints give."""

from gridwise.core.cells import Cell
from gridwise.core.grids import mask_of
from gridwise.core.stopwatch import seconds_until
from gridwise.mines.coach.proofs import HintKind, Proof, prove
from gridwise.mines.coach.proofs.facts import Rule
from gridwise.mines.coach.proofs.frontier import Frontier
from gridwise.mines.field import FLAG, View
from gridwise.mines.game import Game, Move
from gridwise.mines.solver.odds import exact_risks

ONE_NUMBER = str(HintKind.ONE_NUMBER)


def pattern_of(proof: Proof) -> str:
    """A key of `PATTERNS`."""
    if all(step.rule in (Rule.MARKED, Rule.FORCED) for step in proof.steps):
        return ONE_NUMBER
    named = [step.pattern for step in proof.steps if step.pattern]
    return named[0] if named and proof.kind is HintKind.TWO_NUMBERS else str(proof.kind)


def pattern_used(game: Game, move: Move, deadline: float) -> str:
    """The simplest pattern that shows the game's next move to be right, as it is known to be."""
    if move.action == "chord":
        return ONE_NUMBER
    view, is_mine = game.view, move.action == "flag"
    frontier = Frontier(view, game.count, (view == FLAG) & game.field.mask)
    # Most moves are this simple, and it takes a fraction of the time of a proof.
    settling = frontier.needs == (frontier.room if is_mine else 0)
    if frontier.given[move.cell] or frontier.around(move.cell, frontier.unfinished & settling):
        return ONE_NUMBER
    return pattern_of(prove(frontier, mask_of([move.cell], view.shape), is_mine, deadline))


def proof_missed(view: View, count: int, cell: Cell, deadline: float) -> Proof | None:
    """What a mistake at this cell overlooked: the cell's own proof, or else the simplest proof of
    a safe cell. None if nothing was certain."""
    risks = exact_risks(view, count, seconds_until(deadline))
    is_certain = risks[cell] in (0, 1)
    targets = mask_of([cell], view.shape) if is_certain else (view < 0) & (risks == 0)
    if not targets.any():
        return None
    frontier = Frontier(view, count, (view == FLAG) & (risks == 1))
    return prove(frontier, targets, bool(risks[cell] == 1), deadline)
