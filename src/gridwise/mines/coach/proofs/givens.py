"""The first steps of a proof: the mines that a player can see at a glance."""

from gridwise.core.cells import Cell
from gridwise.core.grids import cells_where
from gridwise.core.text import capitalised, counted, plural
from gridwise.mines.coach.proofs.facts import Rule
from gridwise.mines.coach.proofs.frontier import Frontier
from gridwise.mines.coach.proofs.steps import ProofStep
from gridwise.mines.field import FLAG
from gridwise.mines.solver.phrases import named, place

MAX_MINES_IN_A_STEP = 10_000
"""Known mines that a proof by the total lists; past that, it only says how many there are."""


FORCING_NUMBERS_NAMED = 2
"""Past this many, the mines that single numbers force share one step."""


def given_steps(frontier: Frontier, mines: list[Cell]) -> list[ProofStep]:
    marked = [mine for mine in mines if frontier.marked[mine]]
    forced = [mine for mine in mines if not frontier.marked[mine]]
    return _marked_steps(frontier, marked) + _forced_steps(frontier, forced)


def steps_for_all_given(frontier: Frontier) -> list[ProofStep]:
    """A proof by the total rests on every given mine."""
    count = frontier.count - frontier.total().mines
    if count <= MAX_MINES_IN_A_STEP:
        return given_steps(frontier, cells_where(frontier.given))
    why = f"Flags and single numbers account for {count:,} mines, too many to list"
    return [ProofStep(Rule.FORCED, why)]


def _marked_steps(frontier: Frontier, mines: list[Cell]) -> list[ProofStep]:
    """The steps for mines that are showing or rightly flagged."""
    if not mines:
        return []
    are_flags = all(frontier.view[mine] == FLAG for mine in mines)
    noun, state = ("flag", "right") if are_flags else ("mine", "known")
    noun, verb = plural(len(mines), noun), plural(len(mines), "is", "are")
    why = f"The {noun} at {place(*mines)} {verb} {state}"
    return [ProofStep(Rule.MARKED, why, mines=tuple(mines))]


def _forced_steps(frontier: Frontier, mines: list[Cell]) -> list[ProofStep]:
    """The steps for mines beside a number that has no hidden cell to spare."""
    steps: list[ProofStep] = []
    left = set(mines)

    def forced_by(number: Cell) -> list[Cell]:
        return [mine for mine in frontier.around(number, frontier.given) if mine in left]

    while left and len(steps) < FORCING_NUMBERS_NAMED:
        number = max(
            frontier.around(min(left), frontier.full),
            key=lambda number: (len(forced_by(number)), -frontier.view[number]),
        )
        room = counted(int(frontier.view[number]), "hidden cell")
        why = capitalised(f"{named(frontier.view, [number])} touches only {room}")
        steps.append(ProofStep(Rule.FORCED, why, (number,), mines=tuple(forced_by(number))))
        left.difference_update(steps[-1].mines)
    if left:
        why = "Several numbers touch only as many hidden cells as they show"
        return [ProofStep(Rule.FORCED, why, mines=tuple(mines))]
    return steps
