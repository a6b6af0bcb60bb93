"""The bot's guess, and why it chose that cell."""

from contextlib import suppress
from enum import IntEnum

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp
from gridwise.core.stopwatch import seconds_until
from gridwise.mines.field import FLAG, HIDDEN, View
from gridwise.mines.solver.bot._bot import Bot
from gridwise.mines.solver.phrases import percent, place
from gridwise.mines.solver.views import Risks


class Motive(IntEnum):
    """Why the bot chose a guess; _bot.pyx has the same list."""

    FIRST = 0
    COIN = 1
    SEARCH = 2
    POCKET = 3
    LOOKAHEAD = 4
    SAFEST = 5
    ESTIMATE = 6
    NARROW_SEARCH = 7


_WHY = {
    Motive.COIN: "this one is a mine only in a 50/50 that no later number can settle, "
    "so the risk is best taken now",
    Motive.SEARCH: "a search of every way the game can go shows that this one wins most often, "
    "{chance} of the time",
    Motive.NARROW_SEARCH: "a search of the best ways to play on finds that this one wins most "
    "often, at least {chance} of the time",
    Motive.POCKET: "this one lies in a walled-off group that nothing outside will help, "
    "and clears the group most often, {chance} of the time",
    Motive.LOOKAHEAD: "this one is the best bet for surviving the next move too and opening more",
}


def choose_guess(
    view: View, count: int, risks: Risks, exact: bool, deadline: float
) -> tuple[Cell, Motive, float]:
    """The cell to try when none is safe, the motive, and the chance of success if searched."""
    fallback = Motive.SAFEST if exact else Motive.ESTIMATE
    cell, motive, chance = _safest(risks, view < 0), int(fallback), 0.0
    if exact:
        with suppress(GaveUp):
            bot = Bot(view.shape[0], view.shape[1], seconds_until(deadline))
            cell, motive, chance = bot.guess(view, count)
    if view[cell] == FLAG and (view == HIDDEN).any():
        unflagged = _safest(risks, view == HIDDEN)
        if risks[unflagged] <= risks[cell] + 1e-12 and risks[unflagged] < 1:
            cell, motive = unflagged, fallback
    return cell, Motive(motive), chance


def best_guess(
    view: View, count: int, risks: Risks, exact: bool, deadline: float
) -> tuple[Cell, str]:
    """The cell to try when none is safe, and the reason."""
    cell, motive, chance = choose_guess(view, count, risks, exact, deadline)
    safest = _safest(risks, view < 0)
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
    why = _WHY.get(motive, "").format(chance=percent(chance))
    if risks[cell] <= risks[safest] + 1e-12:
        return cell, f"{words}. No cell is safer{why and ', and ' + why}."
    why = why or "it has a flag"
    return cell, f"{words}. {place(safest)} is safer, at {percent(risks[safest])}, but {why}."


def _safest(risks: Risks, among: Mask) -> Cell:
    row, col = divmod(int(np.where(among, risks, 2).argmin()), risks.shape[1])
    return row, col
