"""Finds a smallest input on which a solution fails in the same way, and the likely mistake."""

from collections.abc import Sequence
from functools import partial

from gridwise.check.limits import MAX_SHRINK_SECONDS
from gridwise.check.trials import Budget, Failure, Trials
from gridwise.problems.inputs import Case

_BRIEF_SECONDS = 0.15
"""For a guess at whether a call is endless. The result is confirmed with the full limit."""
_EVIDENCE = 400
_EVIDENCE_CELLS = 25
_ANSWERED = 0.8
"""The share of the evidence that a solution must answer. A mistake may also raise now and then."""

KEEPS_STATE = (
    "The answer is right when this input comes first, so something is kept from one call to the "
    "next: a global, a class attribute or a default argument."
)
ANSWERS_ONCE = "The program answers one case and exits. It must go on reading until its input ends."


def answers_once(trials: Trials, failure: Failure, seconds: float) -> bool:
    """It exited, and a new process answers the same input once but not twice."""
    if failure.kind != "exit":
        return False
    trials.program.restart("dropped")
    troubles = [outcome.trouble for _, outcome in trials.outcomes([failure.case] * 2, seconds)]
    return troubles == [None, "exit"]


def shrink(
    trials: Trials, failure: Failure, untried: Sequence[Case], seconds: float
) -> tuple[Failure, bool]:
    """The smaller failure, and whether it also happens in the first call of a new process."""
    problem, kind = trials.problem, failure.kind
    limit = _BRIEF_SECONDS if kind == "endless" else seconds
    budget = partial(Budget, trials.program, MAX_SHRINK_SECONDS / 2)  # for each of its phases
    cells = problem.cells(failure.case)
    smaller = [case for case in untried if problem.cells(case) < cells]
    start = trials.first_failure(smaller, limit, kind, budget()) or failure
    small = _descend(trials, start, limit, budget())
    if confirmed := _afresh(trials, small, seconds):
        return confirmed, True
    confirmed = None if small is failure else _afresh(trials, failure, seconds)
    if kind == "endless":  # the brief limit misled the search
        return confirmed or failure, confirmed is not None
    if confirmed is None:
        return small, False
    # Earlier calls misled the search, so now each call gets a process of its own.
    return _descend(trials, confirmed, limit, budget(), afresh=True), True


def _descend(
    trials: Trials, failure: Failure, seconds: float, budget: Budget, *, afresh: bool = False
) -> Failure:
    while True:
        for case in trials.problem.smaller(failure.case):
            if budget.is_spent():
                return failure
            if afresh:
                trials.program.restart("dropped")
            if found := trials.first_failure([case] * trials.tries, seconds, failure.kind):
                failure = found
                break
        else:
            return failure


def _afresh(trials: Trials, failure: Failure, seconds: float) -> Failure | None:
    """The same failure in a new process, with what the solution prints."""
    trials.program.restart("kept")
    return trials.first_failure([failure.case] * trials.tries, seconds, failure.kind)


def likely_mistake(trials: Trials, failure: Failure, cases: Sequence[Case]) -> str | None:
    """A known mistake that gives the solution's very answers, here and on hundreds of others."""
    problem, (case, outcome) = trials.problem, failure
    if evident := problem.evident_mistake(case, outcome.answer):
        return evident
    if problem.cells(case) > _EVIDENCE_CELLS:
        return None
    suspects = [(text, fits) for text, fits in problem.suspects() if fits(case, outcome.answer)]
    small = [case for case in cases if problem.cells(case) <= _EVIDENCE_CELLS] if suspects else []
    some = small[:: max(len(small) // _EVIDENCE, 1)]
    answers = [
        (case, outcome.answer)
        for case, outcome in trials.outcomes(some, _BRIEF_SECONDS)
        if not outcome.trouble
    ]
    if len(answers) < _ANSWERED * len(some):
        return None
    fitting = (text for text, fits in suspects if all(fits(*answer) for answer in answers))
    return next(fitting, None)
