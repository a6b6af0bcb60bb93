"""Measures how a solution's CPU time grows with the size of its input."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

from gridwise.check.child import Function
from gridwise.check.trials import Failure, Trials
from gridwise.core.types import JsonObject
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Series

_MEASURED_SECONDS = 0.08
"""Several ticks of the CPU clock, which on Windows advances 16 ms at a time."""
_PATIENCE_SECONDS = 3
"""By the clock. A program may pass its work to a server, and then use no CPU time of its own."""
_FEWEST_TIMED_CALLS, _MOST_TIMED_CALLS = 8, 100
"""Where a harness times each call. The quickest of so many ran undisturbed."""
_FITTED_SIZES = 5
"""The largest ones. Below them, a fixed cost hides the growth."""
_TELLING_SECONDS = 0.1
"""A quicker call may still be warming up, so the larger sizes are awaited."""
_LONG_SECONDS = 1
_WIDE_SPAN = 60
"""Between sizes this far apart, noise in a time hardly moves the power."""
_RETRIES = 2
_EASY_RATIO = 3
"""A solution that takes this many times as long as on an easy input of the same size is slow."""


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
        for size, case in cases.items():
            self._measure(size, case)
            if self.failure:
                break
            passed()
            is_wide = size >= _WIDE_SPAN * min(cases)
            enough = _TELLING_SECONDS if is_wide else _LONG_SECONDS
            if size < max(cases) and self._times[size] < enough:
                continue
            # Warming up and a busy machine only lengthen a time, so the least is the truest.
            if not self._is_steep():
                self._measure_again(cases, below=size if self._is_noticeable() else min(cases) + 1)
            for _ in range(_RETRIES if self._times[size] < _LONG_SECONDS else 1):
                if self._is_steep():
                    self._measure_again(cases, below=size + 1)
            if self.failure:
                break
            if self._is_steep():
                self.slow_case = case
                break
        else:
            if self._depends_on_content(size, case):
                self.slow_case = case
                growth = self._growth()
                return growth if self._is_steep() else replace(growth, order=None)
        return self._growth() if len(self._times) > 1 else None

    def _depends_on_content(self, size: int, case: Case) -> bool:
        """Reading a case may cost a quick language so much that it hides the growth. An easy input
        of the same size takes as long to read, so the two can be compared."""
        is_python = isinstance(self._trials.program, Function)
        if is_python or not self._series.easy or self._times[size] < _TELLING_SECONDS / 2:
            return False
        easy = self._series.easy()
        quickest = self._time(easy)
        for _ in range(1 + _RETRIES):
            if not self.failure:
                quickest = min(quickest, self._time(easy))
            if self.failure or self._times[size] < _EASY_RATIO / 2 * quickest:
                return False
            self._measure(size, case)
        return not self.failure and self._times[size] > _EASY_RATIO * quickest

    def _measure_again(self, cases: dict[int, Case], below: int) -> None:
        for size in self._times:
            if size < below and not self.failure:
                self._measure(size, cases[size])

    def _measure(self, size: int, case: Case) -> None:
        seconds = self._time(case)
        if not self.failure:
            self._times[size] = min(seconds, self._times.get(size, math.inf))

    def _time(self, case: Case) -> float:
        """The first answer is checked. Then the case is repeated until its time can be read.

        A harness also times the call alone, by the clock. That leaves out reading the case and
        compiling hot code, but takes in other programs' turns: so the lesser time counts.
        """
        trials, program = self._trials, self._trials.program
        self.failure = trials.first_failure(trials.problem.examples()[:1], self._limit)
        start, calls, spent, quickest = program.cpu_seconds(), 0, 0.0, math.inf
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.failure and not _is_measured(calls, spent, quickest):
            if calls and not spent and time.monotonic() > deadline:
                spent = _MEASURED_SECONDS
                break
            more = math.ceil(calls * min(1.1 * _MEASURED_SECONDS / max(spent, 1e-9) - 1, 5))
            for _, outcome in trials.outcomes([case] * max(more, 1), self._limit):
                if outcome.trouble or not (calls or trials.is_right(case, outcome)):
                    self.failure = Failure(case, outcome)
                quickest = min(quickest, outcome.seconds or math.inf)
                calls += 1
            spent = program.cpu_seconds() - start
        # The CPU clock ticks too seldom to tell anything about a short run.
        return min(spent / max(calls, 1), quickest) if spent >= _MEASURED_SECONDS else quickest

    def _is_noticeable(self) -> bool:
        return self._times[max(self._times)] > self._trials.program.noticeable_seconds

    def _is_steep(self) -> bool:
        if len(self._times) < 2 or not self._is_noticeable() or self.failure:
            return False
        return self._growth().power > self._series.steepest + self._trials.program.power_margin

    def _growth(self) -> Growth:
        sizes, seconds = list(self._times), list(self._times.values())
        power = fitted_power(sizes[-_FITTED_SIZES:], seconds[-_FITTED_SIZES:])
        near = (name for known, name in self._series.orders if abs(power - known) <= 0.22)
        return Growth(self._series.unit, sizes, seconds, power, next(near, None))


def _is_measured(calls: int, spent: float, quickest: float) -> bool:
    if quickest > _TELLING_SECONDS:
        return spent >= _MEASURED_SECONDS
    return calls >= _MOST_TIMED_CALLS or (
        calls >= _FEWEST_TIMED_CALLS and spent >= _MEASURED_SECONDS
    )


def fitted_power(sizes: list[int], seconds: list[float]) -> float:
    """The median slope between any two points, so that no one odd time decides (Theil-Sen)."""
    pairs = combinations(zip(sizes, seconds, strict=True), 2)
    return statistics.median(
        math.log(later / earlier) / math.log(larger / smaller)
        for (smaller, earlier), (larger, later) in pairs
    )
