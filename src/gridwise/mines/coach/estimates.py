"""Risks for a hint or an explanation: exact if they can be had, and rough if not."""

import numpy as np

from gridwise.core.checks import argument_error
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.stopwatch import seconds_until
from gridwise.mines.field import View
from gridwise.mines.solver.bot._bot import Bot
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.phrases import named
from gridwise.mines.solver.views import Risks


def known_risks(view: View, count: int, given: Risks | None, deadline: float) -> Risks | None:
    """The caller's risks, or else those that are counted by the deadline, or else None."""
    if given is None:
        try:
            return exact_risks(view, count, seconds_until(deadline))
        except GaveUp:
            return None
    try:
        risks = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        risks = np.empty(0)
    fits = risks.shape == view.shape and risks.min() >= 0 and risks.max() <= 1
    if not (fits and abs(risks.sum() - count) < 0.01):
        raise argument_error(
            "risks", f"must be the probabilities of this position, not {quote(given)}"
        )
    return risks


def rough_risks(view: View, count: int) -> Risks:
    """Risks without counting: 0 or 1 only where the rules for one or two numbers prove it."""
    risks = np.empty(view.shape)
    if number := Bot(view.shape[0], view.shape[1], np.inf).estimate(view, count, risks):
        clash = f"{named(view, [number])} and the numbers around it cannot all be right"
        raise GridError(f"no layout fits: {clash}")
    least, most = np.count_nonzero(risks == 1), np.count_nonzero(risks)
    if not least <= count <= most:
        bound = f"at least {least:,}" if count < least else f"at most {most:,}"
        raise GridError(f"no layout fits: the total of mines must be {bound}, not {quote(count)}")
    return risks
