"""Measures how a solution's CPU time grows with the size of its input."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from gridwise.check.trials import Failure, Trials
from gridwise.core.types import JsonObject
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Series

_MEASURED_SECONDS = 0.08
"""Several ticks of the CPU clock, which on Windows advances 16 ms at a time."""
_PATIENCE_SECONDS = 3
"""By the clock. A program may pass its work to a server, and then use no CPU time of its own."""
_NOTICEABLE_SECONDS = 0.05
"""A solution that is quicker than this on the largest input is never slow."""
_LONG_SECONDS = 1
_WIDE_SPAN = 60
"""Between sizes this far apart, noise in a time hardly moves the power."""
_RETRIES = 2


@dataclass(frozen=True)
class Growth:
    unit: str
    """What a size counts."""
    sizes: list[int]
    seconds: list[float]
    """The CPU time of one call at each size."""
    power: float
    """The time grows about as the size to this power."""
    order: str | None
    """Such as O(mn), if the power is near one that has a name."""

    def to_dict(self) -> JsonObject:
        return {**vars(self), "power": round(self.power, 2)}


class Measurement:
    """Goes up a series until it ends, the solution fails, or it has been shown to be slow."""

    def __init__(self, trials: Trials, series: Series, seconds: float) -> None:
        self._trials, self._series, self._limit = trials, series, seconds
        self._times: dict[int, float] = {}
        self.failure: Failure | None = None
        self.slow_case: Case | None = None

    def run(self, passed: Callable[[], None]) -> Growth | None:
        cases = dict(self._series.cases)
        smallest = min(cases)
        for size, case in cases.items():
            self._measure(size, case)
            if size == smallest and not self.failure:
                self._measure(size, case)  # the power rests on this time, which warming up inflates
            if self.failure:
                break
            passed()
            wide = size >= _WIDE_SPAN * smallest or size == max(cases)
            if not (wide or self._times[size] > _LONG_SECONDS):
                continue
            # A busy machine can only lengthen a time, so the least of several is the truest.
            for _ in range(_RETRIES if self._times[size] < _LONG_SECONDS else 1):
                if self._is_steep():
                    self._measure(size, case)
            if self._is_steep():
                self.slow_case = case
                break
        return self._growth() if len(self._times) > 1 else None

    def _measure(self, size: int, case: Case) -> None:
        """The first answer is checked. Then the case is repeated until its time can be read."""
        program = self._trials.program
        self.failure = self._trials.first_failure(self._trials.problem.examples()[:1], self._limit)
        start, calls, spent = program.cpu_seconds(), 1, 0.0
        self.failure = self.failure or self._trials.first_failure([case], self._limit)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.failure and (spent := program.cpu_seconds() - start) < _MEASURED_SECONDS:
            if not spent and time.monotonic() > deadline:
                spent = _MEASURED_SECONDS
                break
            more = math.ceil(calls * min(1.1 * _MEASURED_SECONDS / max(spent, 1e-9) - 1, 5))
            for _, outcome in self._trials.outcomes([case] * more, self._limit):
                if outcome.trouble:
                    self.failure = Failure(case, outcome)
            calls += more
        if not self.failure:
            self._times[size] = min(spent / calls, self._times.get(size, math.inf))

    def _is_steep(self) -> bool:
        noticeable = len(self._times) > 1 and self._times[max(self._times)] > _NOTICEABLE_SECONDS
        return noticeable and not self.failure and self._growth().power > self._series.steepest

    def _growth(self) -> Growth:
        sizes, seconds = list(self._times), list(self._times.values())
        power = math.log(seconds[-1] / seconds[0]) / math.log(sizes[-1] / sizes[0])
        near = (name for known, name in self._series.orders if abs(power - known) <= 0.22)
        return Growth(self._series.unit, sizes, seconds, power, next(near, None))
