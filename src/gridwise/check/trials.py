"""Runs a solution on cases and judges its answers."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from gridwise.check.child import Outcome, Program
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Problem

_BATCH = 1000
_RANDOM_TRIES = 40


class Failure(NamedTuple):
    case: Case
    outcome: Outcome

    @property
    def kind(self) -> str:
        """Shrinking keeps it, so as not to slide from one fault to another."""
        if self.outcome.trouble in ("time", "memory"):  # an endless loop may meet either first
            return "endless"
        return self.outcome.exception or self.outcome.trouble or "wrong"

    @property
    def is_too_costly(self) -> bool:
        """It ran out of time or memory."""
        return self.kind in ("endless", "MemoryError")


class Budget:
    """CPU time of the solution and the checker together, from now on."""

    def __init__(self, program: Program, seconds: float) -> None:
        self._program = program
        self._end = self._used() + seconds
        self._next_look = time.monotonic() + seconds

    def is_spent(self) -> bool:
        if time.monotonic() < self._next_look:  # reading another process's time is slow
            return False
        left = self._end - self._used()
        self._next_look = time.monotonic() + left
        return left <= 0

    def _used(self) -> float:
        return time.process_time() + self._program.cpu_seconds()


class Trials:
    def __init__(self, problem: Problem, program: Program) -> None:
        self.problem = problem
        self.program = program
        self.tries = _RANDOM_TRIES if problem.draws else 1
        """How often to repeat an input before believing that it passes, when shrinking."""

    def outcomes(self, cases: Sequence[Case], seconds: float) -> Iterator[tuple[Case, Outcome]]:
        """Up to the first case that ends the process."""
        for start in range(0, len(cases), _BATCH):
            batch = cases[start : start + _BATCH]
            with closing(self.program.run(batch, seconds)) as outcomes:
                for case, outcome in zip(batch, outcomes, strict=False):
                    yield case, outcome
                    if outcome.trouble not in (None, "raised"):
                        return

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        got = outcome.answer
        return not outcome.trouble and self.problem.same(got, self.problem.expected(case, got))

    def first_failure(
        self,
        cases: Sequence[Case],
        seconds: float,
        kind: str | None = None,
        budget: Budget | None = None,
    ) -> Failure | None:
        """Of any kind, or of this one."""
        for case, outcome in self.outcomes(cases, seconds):
            failure = Failure(case, outcome)
            if not self.is_right(case, outcome) and kind in (None, failure.kind):
                return failure
            if budget and budget.is_spent():
                break
        return None
