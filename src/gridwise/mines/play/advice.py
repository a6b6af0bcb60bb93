"""What the solver tells a player. While a game lasts, it is given only copies of the view."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwise.core.cells import Cell, cell_name
from gridwise.core.errors import GaveUp
from gridwise.core.grids import cells_where
from gridwise.core.text import plural
from gridwise.mines.coach.explain_cell import Explanation, explain_cell
from gridwise.mines.coach.hints import Hint, hint
from gridwise.mines.coach.judge_moves import judge_move
from gridwise.mines.coach.review import Judgement
from gridwise.mines.field import FLAG, Field, View
from gridwise.mines.game import Game, Move
from gridwise.mines.play.pictures import Marks
from gridwise.mines.solver.numbers import beside
from gridwise.mines.solver.odds import probabilities
from gridwise.mines.solver.phrases import named, percent, place
from gridwise.mines.solver.views import Risks

MAX_CELLS_ONE_BY_ONE = 1000
"""On a larger board, the bot opens all the safe cells that it sees in one turn."""

MAX_CELLS_PER_TURN = 2000

MAX_ADVICE_LENGTH = 200
"""Characters of a reason under the board. A longer one is given a step at a time."""


SECONDS = 5
ODDS_KEY = "The chance of a mine, in percent; S is safe, and a star is a certain mine."
SHORT_ODDS_KEY = "The chance of a mine, in percent."


class Advice(NamedTuple):
    text: str
    marks: Marks = Marks()
    later: tuple["Advice", ...] = ()
    """The stages of a hint that are still to come."""

    @property
    def cells(self) -> list[Cell]:
        """The cells to open."""
        return [*self.marks.safe, *self.marks.guess]

    @property
    def is_hint(self) -> bool:
        return bool(self.cells or self.later)


def next_move(view: View, count: int) -> Advice:
    """A hint in stages: where to look, then why (a few steps at a time), then the cell."""
    found = hint(view, count, timeout=SECONDS)
    where, why, answer = found.stages
    reasons = [Advice(why.text, Marks(numbers=why.numbers, mines=why.mines))]
    if len(why.text) > MAX_ADVICE_LENGTH:
        reasons = list(_step_by_step(found))
    first = Advice(where.text, Marks(numbers=where.numbers))
    return first._replace(later=(*reasons, Advice(answer.text, _marks(found))))


def _step_by_step(found: Hint) -> Iterator[Advice]:
    known = list(found.mines)
    for number, step in enumerate(found.steps, 1):
        text = step.text if number < len(found.steps) else f"{step.why}."
        known += () if step.depth else step.mines
        marks = Marks(numbers=step.numbers, mines=[*known, *step.mines])
        yield Advice(f"{number}/{len(found.steps)}: {text}", marks)


def bot_turn(view: View, count: int) -> Advice:
    if view.size > MAX_CELLS_ONE_BY_ONE and len(safe := _safe_cells(view, odds(view, count))) > 1:
        safe = safe[:MAX_CELLS_PER_TURN]
        return Advice(f"{len(safe):,} cells are provably safe.", Marks(safe))
    found = hint(view, count, timeout=SECONDS)
    return Advice(_brief(found), _marks(found))


def odds(view: View, count: int) -> Risks | None:
    try:
        return probabilities(view, count, timeout=SECONDS)
    except GaveUp:
        return None


def odds_text(view: View, risks: Risks | None, key: str = ODDS_KEY) -> str:
    if risks is None:
        return "This position is too tangled to work out the odds."
    far = risks[(view < 0) & ~beside(view >= 0)]
    return f"{key} Cells that touch no number: {percent(far[0])}." if far.size else key


def after_loss(field: Field, moves: Sequence[Move], mine: Cell) -> Advice:
    """The review's judgement of the last move, in brief, and what could be known of the mine."""
    game, text = Game(field), f"Lost: {cell_name(mine)} was a mine"
    for move in moves[:-1]:
        game.play(move)
    before = game.view
    try:
        judged = judge_move(game, moves[-1], SECONDS)
    except GaveUp:
        return Advice(f"{text}. The position was too tangled to judge the move.")
    risks = odds(before, field.count)
    clicked = explain_cell(before, field.count, mine, risks=risks, timeout=SECONDS)
    if judged.flags:
        were = plural(len(judged.flags), "flag at {} was", "flags at {} were")
        text += f", and the {were.format(place(*judged.flags))} wrong."
        if judged.risk < 1:
            text += f" The chord had a risk of {percent(judged.risk)}."
    elif judged.risk == 1:
        text += f", provably. {_brief(clicked)}"
    else:
        text += f", at a risk of {percent(judged.risk)}."
        if judged.better_risk == 0 and clicked.examples:
            text += f" {named(before, clicked.numbers).capitalize()} did not settle it."
    # A wrong flag is crossed out already.
    safe = [cell for cell in _safe_cells(before, risks) if before[cell] != FLAG]
    safe.sort(key=lambda cell: cell != judged.better)
    return Advice(f"{text} {_alternative(judged)}", Marks(safe, numbers=clicked._cited))


def _alternative(judged: Judgement) -> str:
    if judged.better is None or not judged.is_mistake:
        return "No safe move existed, and yours was a sound guess: bad luck."
    if not judged.better_risk:
        return f"A safe move existed: {cell_name(judged.better)}."
    better = f"{cell_name(judged.better)} had a risk of {percent(judged.better_risk)}"
    return f"No safe move existed, but yours was a mistake: {better}."


def _brief(about: Hint | Explanation) -> str:
    """The reason, or only what a long proof rests on."""
    if len(about.reason) <= MAX_ADVICE_LENGTH or len(about.steps) < 2:
        return about.reason
    verdict = "a mine" if about.risk else "safe"
    name, steps = cell_name(about.cell), len(about.steps)
    return f"The marked numbers show in {steps} steps that {name} is {verdict}."


def _marks(found: Hint) -> Marks:
    safe, guess = ([], [found.cell]) if found.risk else ([found.cell], [])
    return Marks(safe, guess, found._cited, found.mines)


def _safe_cells(view: View, risks: Risks | None) -> list[Cell]:
    if risks is None:
        return []
    return cells_where((view < 0) & (risks == 0))
