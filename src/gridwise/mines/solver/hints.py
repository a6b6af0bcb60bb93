"""The cell to open next, and why."""

from dataclasses import dataclass, field
from enum import IntEnum
from time import monotonic
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp, GridError
from gridwise.core.limits import MAX_PROOF_SECONDS
from gridwise.core.notebook import Drawable
from gridwise.mines.field import FLAG, HIDDEN, Mask, View
from gridwise.mines.solver._bot import Bot
from gridwise.mines.solver.clues import place, seconds_until
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.proofs import HintKind, Prover
from gridwise.mines.solver.views import Risks, check_position

MIN_PROOF_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Hint(Drawable):
    """A cell to open."""

    cell: Cell
    risk: float
    """Its chance of a mine: 0 only if it is provably safe."""
    reason: str
    kind: HintKind
    numbers: tuple[Cell, ...] = ()
    """The opened cells that the reason rests on."""
    mines: tuple[Cell, ...] = ()
    """The certain mines that the reason takes as given."""
    flagged: bool = False
    """The cell has a flag, which must come off first. Only when no unflagged cell is as good."""
    exact: bool = True
    """False if the layouts could not be counted, so that a risk above 0 is an estimate."""
    _view: View | None = field(default=None, repr=False, compare=False)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """All that the reason rests on."""
        return self.numbers + self.mines

    def to_dict(self) -> dict[str, Any]:
        """The hint in plain JSON types."""
        return {
            "cell": list(self.cell),
            "risk": self.risk,
            "reason": self.reason,
            "kind": str(self.kind),
            "numbers": [list(cell) for cell in self.numbers],
            "mines": [list(cell) for cell in self.mines],
            "flagged": self.flagged,
            "exact": self.exact,
        }


class Motive(IntEnum):
    """Why the bot chose a guess; _bot.pyx has the same list."""

    FIRST = 0
    COIN = 1
    SEARCH = 2
    POCKET = 3
    LOOKAHEAD = 4
    SAFEST = 5
    ESTIMATE = 6


_WHY = {
    Motive.COIN: "this one is a mine only in a 50/50 that no later number can settle, "
    "so the risk is best taken now",
    Motive.SEARCH: "a search of every way the game can go shows that this one wins most often, "
    "{chance} of the time",
    Motive.POCKET: "this one lies in a walled-off group that nothing outside will help, "
    "and clears the group most often, {chance} of the time",
    Motive.LOOKAHEAD: "this one is the best bet for surviving the next move too and opening more",
}


def hint(view: Any, count: int, *, timeout: float | None = None) -> Hint:
    """The cell to open next: the safe cell with the simplest proof, or else the bot's guess.

    A position that is too tangled to count, or takes over `timeout` seconds, still gets a hint,
    from nearby numbers alone. Raises GridError if no layout fits or nothing is left to open.
    """
    view, count = check_position(view, count)
    seconds = check_timeout(timeout)
    deadline = monotonic() + seconds
    try:
        return hint_from(view, count, exact_risks(view, count, seconds), deadline)
    except GaveUp:
        return hint_from(view, count, None, deadline)


def hint_from(view: View, count: int, risks: Risks | None, deadline: float) -> Hint:
    """`hint` for a checked position, with its exact risks if they could be counted."""
    exact = risks is not None
    if risks is None:
        risks = np.empty(view.shape)
        Bot(view.shape[0], view.shape[1], np.inf).estimate(view, count, risks)
    if not ((view < 0) & (risks < 1)).any():
        raise GridError("there is no move to make: every safe cell is open")

    numbers: list[Cell] = []
    mines: list[Cell] = []
    safe = (view < 0) & (risks == 0)
    if safe.any():
        unflagged = safe & (view == HIDDEN)
        seconds = max(seconds_until(deadline), MIN_PROOF_SECONDS)
        deadline = monotonic() + min(seconds, MAX_PROOF_SECONDS)
        prover = Prover(view, count, risks == 1, deadline)
        kind, cell, numbers, mines, reason = prover.prove(unflagged if unflagged.any() else safe)
    else:
        kind = HintKind.GUESS
        cell, reason = _guess(view, count, risks, exact, deadline)
    flagged = bool(view[cell] == FLAG)
    if flagged:
        reason += f" Take the flag off {place(cell)} first."
    risk = float(risks[cell])
    return Hint(cell, risk, reason, kind, (*numbers,), (*mines,), flagged, exact, view.copy())


def _guess(view: View, count: int, risks: Risks, exact: bool, deadline: float) -> tuple[Cell, str]:
    safest = _safest(risks, view < 0)
    cell, motive, chance = safest, int(Motive.SAFEST if exact else Motive.ESTIMATE), 0.0
    if exact:
        try:
            bot = Bot(view.shape[0], view.shape[1], seconds_until(deadline))
            cell, motive, chance = bot.guess(view, count)
        except GaveUp:
            pass
    if view[cell] == FLAG and (view == HIDDEN).any():
        unflagged = _safest(risks, view == HIDDEN)
        if risks[unflagged] <= risks[cell] + 1e-12 and risks[unflagged] < 1:
            cell, motive = unflagged, Motive.SAFEST if exact else Motive.ESTIMATE

    risk = percent(risks[cell])
    if motive == Motive.FIRST:
        return cell, (
            f"Nothing is open yet, so every cell has a risk of {risk}; "
            f"a corner such as {place(cell)} is the likeliest to open others."
        )
    if motive == Motive.ESTIMATE:
        return cell, (
            "The layouts could not be counted, and nearby numbers prove no cell safe; "
            f"{place(cell)} looks safest, with a risk of roughly {risk}."
        )
    words = f"No cell is safe, so guess {place(cell)}, with a risk of {risk}"
    why = _WHY.get(Motive(motive), "").format(chance=percent(chance))
    if risks[cell] <= risks[safest] + 1e-12:
        return cell, f"{words}. No cell is safer{why and ', and ' + why}."
    why = why or "it has a flag"
    return cell, f"{words}. {place(safest)} is safer, at {percent(risks[safest])}, but {why}."


def _safest(risks: Risks, among: Mask) -> Cell:
    row, col = divmod(int(np.where(among, risks, 2).argmin()), risks.shape[1])
    return row, col


def percent(chance: float) -> str:
    """To a tenth of a percent, but never 0% or 100% unless it is certain."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"
