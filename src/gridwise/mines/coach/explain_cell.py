"""Why one given cell is safe, or a mine, or neither for certain."""

import math
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

import numpy as np

from gridwise.core.cells import Cell, json_cells
from gridwise.core.checks import check_cell, check_timeout
from gridwise.core.errors import GaveUp
from gridwise.core.stopwatch import seconds_until
from gridwise.core.text import plural
from gridwise.mines.coach.estimates import known_risks, rough_risks
from gridwise.mines.coach.proofs import MAX_PROOF_SECONDS, prove
from gridwise.mines.coach.proofs.frontier import Frontier
from gridwise.mines.coach.proofs.steps import ProofStep, cited
from gridwise.mines.field import FLAG, MINE, View
from gridwise.mines.solver.numbers import UNREAD, beside
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.phrases import named, percent, place
from gridwise.mines.solver.views import Position, Risks, check_position

if TYPE_CHECKING:
    from gridwise.mines.coach.json_types import ExplanationJson

Verdict: TypeAlias = Literal["safe", "mine", "uncertain", "open"]


@dataclass(frozen=True, slots=True)
class Explanation:
    """What a player can know about one cell, from `explain_cell`."""

    cell: Cell
    """The cell that was asked about."""
    verdict: Verdict
    """Whether it is "safe", a "mine", "uncertain" or "open"."""
    risk: float
    """Its chance of a mine: 0 or 1 only if that is certain. NaN if it takes a total of mines,
    and none is known."""
    reason: str
    """Why, in plain words."""
    steps: tuple[ProofStep, ...] = ()
    """The proof that `reason` tells, for a hidden cell that is safe or a mine."""
    numbers: tuple[Cell, ...] = ()
    """The opened cells that the reason rests on."""
    mines: tuple[Cell, ...] = ()
    """The certain mines that the reason takes as given."""
    examples: tuple[tuple[Cell, ...], ...] = ()
    """For an uncertain cell, the uncertain mines around `numbers` in two layouts that fit: one with
    a mine in the cell, and one without."""
    exact: bool = True
    """False if the layouts could not be counted, so that an uncertain risk is an estimate."""

    @property
    def _cited(self) -> tuple[Cell, ...]:
        return cited(self.numbers, self.steps)

    def __str__(self) -> str:
        return self.reason

    def to_dict(self) -> "ExplanationJson":
        """The explanation in plain JSON types."""
        return {
            "cell": list(self.cell),
            "verdict": self.verdict,
            "risk": None if math.isnan(self.risk) else self.risk,
            "reason": self.reason,
            "steps": [step.to_dict() for step in self.steps],
            "numbers": json_cells(self.numbers),
            "mines": json_cells(self.mines),
            "examples": list(map(json_cells, self.examples)),
            "exact": self.exact,
        }


@overload
def explain_cell(
    view: Position,
    count: int | None = None,
    cell: Cell | None = None,
    *,
    risks: Risks | None = None,
    timeout: float | None = None,
) -> Explanation: ...


@overload
def explain_cell(
    view: Position, cell: Cell, /, *, risks: Risks | None = None, timeout: float | None = None
) -> Explanation: ...


def explain_cell(
    view: Position,
    count: int | Cell | None = None,
    cell: Cell | None = None,
    *,
    risks: Risks | None = None,
    timeout: float | None = None,
) -> Explanation:
    """Explain why a cell is safe, why it is a mine, or its risk and why neither can be proven.

    With a game or board the total can be left out: `explain_cell(game, (2, 3))`. A position that is
    too tangled to count is judged by nearby numbers alone.

    Args:
        view: What a player sees: a `Game`, a `Board`, or a 2-D array of 0 to 8, `HIDDEN` and
            `FLAG`, with `MINE` for a mine that is showing. A game's hidden mines are never looked
            at.
        count: The total of mines. By default it is that of the game or board.
        cell: The cell to explain.
        risks: The `probabilities` of this position, to save counting them again.
        timeout: Seconds after which it settles for nearby numbers.

    Raises:
        GridError: If no layout fits.
    """
    deadline = monotonic() + check_timeout(timeout)
    if cell is None and isinstance(count, tuple | list):
        count, cell = None, count
    view, count = check_position(view, count)
    cell = check_cell(cell, view.shape)
    counted = known_risks(view, count, risks, deadline)
    if view[cell] >= 0:
        return _opened(view, cell)

    exact = counted is not None
    chances = rough_risks(view, count) if counted is None else counted
    risk = float(chances[cell])
    if 0 < risk < 1:
        if exact:
            return _uncertain(view, count, cell, chances, deadline)
        reason = (
            f"The layouts could not be counted, and nearby numbers do not settle {place(cell)}; "
            f"its risk is roughly {percent(risk)}."
        )
        return Explanation(cell, "uncertain", risk, reason, exact=False)
    return _certain(view, count, cell, chances, deadline, exact=exact)


def explain_without_total(view: View, cell: Cell, risks: Risks, deadline: float) -> Explanation:
    """`explain_cell` for a checked position, from its `certain_risks`."""
    if view[cell] >= 0:
        return _opened(view, cell)
    if risks[cell] in (0, 1):
        return _certain(view, None, cell, risks, deadline)
    reason = (
        f"The numbers do not settle {place(cell)}: some layouts that fit them have a mine there, "
        "and some do not. To give its risk takes the total of mines."
    )
    frontier = Frontier(view, None, risks == 1)
    numbers = tuple(frontier.around(cell, frontier.unfinished))
    return Explanation(cell, "uncertain", math.nan, reason, numbers=numbers)


def _opened(view: View, cell: Cell) -> Explanation:
    if view[cell] == MINE:
        return Explanation(cell, "open", 1.0, f"{place(cell)} is a mine that is showing.")
    return Explanation(cell, "open", 0.0, f"{place(cell)} is open, and shows {view[cell]}.")


def _certain(
    view: View, count: int | None, cell: Cell, risks: Risks, deadline: float, *, exact: bool = True
) -> Explanation:
    risk = float(risks[cell])
    right_flags = (view == FLAG) & (risks == 1)
    if right_flags[cell]:
        right_flags[:] = False  # The others may have been placed because of this one.
    target = np.zeros(view.shape, bool)
    target[cell] = True
    proof = prove(Frontier(view, count, right_flags), target, risk == 1, deadline)
    verdict: Verdict = "mine" if risk else "safe"
    grounds = proof.steps, proof.numbers, proof.mines
    return Explanation(cell, verdict, risk, proof.text, *grounds, exact=exact)


def _uncertain(view: View, count: int, cell: Cell, risks: Risks, deadline: float) -> Explanation:
    frontier = Frontier(view, count, risks == 1)
    risk = float(risks[cell])
    reason = f"{place(cell)} cannot be proven safe or a mine: its risk is {percent(risk)}."
    numbers = frontier.around(cell, frontier.unfinished)
    if not numbers:
        apart = risks[(view < 0) & ~beside(frontier.unfinished) & (risks < 1)]
        reason += " No number touches it, so only the total of mines bears on it"
        if apart.size > 1:
            average = f"{apart.sum():,.1f}".removesuffix(".0")
            reason += f": the {apart.size:,} cells like it hold {average} on average"
        return Explanation(cell, "uncertain", risk, reason + ".")

    near = sorted({each for number in numbers for each in frontier.clue(number).cells})
    doubtful = [cell, *(each for each in near if each != cell and risks[each] > 0)]
    deadline = min(deadline, monotonic() + MAX_PROOF_SECONDS)
    try:
        mined = _example(view, count, doubtful, {cell}, deadline)
        clear = _example(view, count, doubtful, set(mined) - {cell}, deadline)
    except GaveUp:
        return Explanation(cell, "uncertain", risk, reason, numbers=tuple(numbers))
    reason += (
        f" Around {named(view, numbers)}, one layout that fits the whole board has "
        f"{_mines_at([each for each in mined if each not in clear])}, and another has "
        f"{_mines_at([each for each in clear if each not in mined])} instead."
    )
    grounds = tuple(numbers), tuple(frontier.given_around(numbers))
    return Explanation(cell, "uncertain", risk, reason, (), *grounds, (mined, clear))


def _example(
    view: View, count: int, cells: list[Cell], preferred: set[Cell], deadline: float
) -> tuple[Cell, ...]:
    """The mines among these cells in a layout that fits, and follows `preferred` where it can."""
    view, risks = view.copy(), None
    for cell in cells:
        if risks is None or 0 < risks[cell] < 1:
            view[cell] = MINE if cell in preferred else UNREAD
            if not (seconds := seconds_until(deadline)):
                raise GaveUp("no example was found in time")
            risks = exact_risks(view, count, seconds)
    return tuple(sorted(cell for cell in cells if risks is not None and risks[cell] == 1))


def _mines_at(cells: list[Cell]) -> str:
    return f"{plural(len(cells), 'a mine', 'mines')} at {place(*cells)}"
