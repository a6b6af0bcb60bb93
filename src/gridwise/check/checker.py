"""The course of a check: the stages in order, and the verdict."""

import copy
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import takewhile

from gridwise.check import fairness
from gridwise.check.child import CannotLoad, Outcome, Program
from gridwise.check.commands import lesson_command
from gridwise.check.growth import Growth, Measurement
from gridwise.check.limits import MAX_LARGE_CASE_SECONDS, MAX_SMALL_CASE_SECONDS
from gridwise.check.remarks import remarks
from gridwise.check.report import Report
from gridwise.check.shrinking import ANSWERS_ONCE, KEEPS_STATE, answers_once, likely_mistake, shrink
from gridwise.check.trials import Budget, Failure, Trials
from gridwise.core.types import Progress
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Draws, Problem, Series

_TINY_CELLS = 12
"""On a grid of this size even trying every path ends in time, so a call that doesn't is endless."""
_SMALL_CELLS = 10_000
"""An example may be far larger, to make a point. Such sizes are left to the later stages."""
_STAGE_SECONDS = 8
"""Each time that a stage has taken this much, only one in ten of its remaining cases is kept."""
_PROGRESS_STEPS = 1000
_POINTS = {"examples": 15, "tiny": 25, "random": 30, "large": 15, "growth": 15}
"""For each stage that is passed in full. Most are for being right, and the rest for being quick."""
_THINNED = "Each call takes long, so some cases were left out."
_BY_CLOCK = "This system hides its CPU time, so it was timed by the clock, which other work slows."
_ONE_LAYOUT = "The board is always the same: is the seed fixed?"
_HINTS = {
    "IndexError": "Check the bounds before you read a cell. Are rows and columns swapped?",
    "StackOverflow": "If the recursion never ends, mark a cell before you recurse from it.",
    "EOFError": "The input comes as arguments: there is nothing for input() to read.",
    "SystemExit": "Return the answer instead of exiting.",
    "idle": "A program must answer each line with a line of JSON, and flush it, before reading on.",
}


@lru_cache(maxsize=16)
def _small_cases(problem: Problem, seed: int) -> tuple[list[Case], list[Case]]:
    """All of them, and the random ones alone. Kept, since a notebook checks again and again."""
    sampled = sorted(problem.sampled(random.Random(seed)), key=problem.cells)
    examples = [case for case in problem.examples() if problem.cells(case) <= _SMALL_CELLS]
    return [*examples, *sorted(problem.tiny(), key=problem.cells), *sampled], sampled


class Checker:
    def __init__(
        self,
        problem: Problem,
        program: Program,
        seed: int,
        progress: Progress | None,
        *,
        with_remarks: bool = True,
    ) -> None:
        self._problem, self._trials, self._progress = problem, Trials(problem, program), progress
        self._seed, self._with_remarks = seed, with_remarks
        self._thinned = False
        self._passed = 0
        self._done = 0.0
        """In stages."""
        self._overrun: Failure | None = None
        """The smallest input so far that took too long."""
        self._first_failed: Case | None = None
        self._is_fair = True

    @property
    def _small(self) -> list[Case]:
        return _small_cases(self._problem, self._seed)[0]

    @property
    def _random(self) -> list[Case]:
        return _small_cases(self._problem, self._seed)[1]

    @cached_property
    def _series(self) -> Series:
        return self._problem.series(random.Random(self._seed))

    def run(self, only: Case | None = None) -> Report:
        """The whole check, or only this case."""
        program = self._trials.program
        try:
            report = self._run_all() if only is None else self._run_one(only)
        except CannotLoad as error:
            message = error.outcome.message
            if error.outcome.exception != "CompileError":
                message = f"It failed before the first call. {message}"
            report = Report(self._problem.name, "error", message, line=error.outcome.line)
        finally:
            program.stop()
        notes = [*program.notes]
        if self._thinned:
            notes.append(_THINNED)
        if program.hid_cpu_time:
            notes.append(_BY_CLOCK)
        return replace(report, cases=self._passed, notes=tuple(notes))

    def _run_all(self) -> Report:
        report = next(report for report in self._stages() if report is not None)
        if report and self._with_remarks:
            said = remarks(self._problem, self._trials.program, self._seed)
            report = replace(report, remarks=said)
        return replace(report, score=self._score(report))

    def _run_one(self, case: Case) -> Report:
        is_tiny = self._problem.cells(case) <= _TINY_CELLS
        self._trials.program.restart("kept")
        seconds = MAX_SMALL_CASE_SECONDS if is_tiny else MAX_LARGE_CASE_SECONDS
        [(_, outcome)] = self._trials.outcomes([case], seconds)
        failure = Failure(case, outcome)
        if outcome.trouble == "time" and not is_tiny:
            return self._about(case, "slow", outcome.message)
        if not self._trials.is_right(case, outcome):
            return self._report(failure, _HINTS.get(failure.kind))
        self._passed = 1
        message = "The answer to this input is right."
        report = Report(self._problem.name, "passed", message, input=case, got=outcome.answer)
        expected = self._problem.expected(case, outcome.answer)
        points = sum(_POINTS.values())
        return replace(report, expected=expected, printed=tuple(outcome.printed), score=points)

    def _stages(self) -> Iterator[Report | None]:
        """Each gives the verdict, or None to go on."""
        yield self._run_stage(self._small, MAX_SMALL_CASE_SECONDS)
        yield self._check_fairness(self._problem.draws)
        self._trials.program.restart("skipped")
        large = sorted(self._problem.large(random.Random(self._seed)), key=self._problem.cells)
        yield self._run_stage(large, MAX_LARGE_CASE_SECONDS)
        report = self._check_growth()
        if report.verdict in ("passed", "slow"):
            cells = self._problem.cells
            limit = cells(report.input) if report.input else math.inf
            yield self._check_fairness(
                [d for d in self._problem.large_draws if cells(d.case) < limit]
            )
        yield report

    def _score(self, report: Report) -> int:
        if report:
            return sum(_POINTS.values())
        failed = self._first_failed
        if any(case is failed for case in self._small):
            is_random = any(case is failed for case in self._random)
            is_example = failed in self._problem.examples()
            stage = "random" if is_random else "examples" if is_example else "tiny"
        elif not self._is_fair:
            stage = "random"
        else:
            stage = "growth" if failed is None and report.verdict == "slow" else "large"
        return sum(_POINTS[name] for name in takewhile(lambda name: name != stage, _POINTS))

    def _counter(self, total: float) -> Callable[[], None]:
        def passed() -> None:
            self._passed += 1
            self._done += 1 / total
            if self._progress:
                share = min(self._done / (4 if self._problem.draws else 3), 1)
                self._progress(round(share * _PROGRESS_STEPS), _PROGRESS_STEPS)

        return passed

    def _run_stage(self, cases: Sequence[Case], seconds: float) -> Report | None:
        """After a call that takes too long, the smaller inputs must still be right."""
        passed, cells = self._counter(len(cases)), self._problem.cells
        while cases:
            if self._overrun:
                cases = [case for case in cases if cells(case) < cells(self._overrun.case)]
            before, budget = self._passed, Budget(self._trials.program, _STAGE_SECONDS)
            failure = None
            for case, outcome in self._trials.outcomes(cases, seconds):
                if not self._trials.is_right(case, outcome):
                    failure = Failure(case, outcome)
                    self._first_failed = self._first_failed or case
                    break
                if outcome.held > (self._problem.max_held_bytes or math.inf):
                    return self._holds_too_much(case, outcome)
                passed()
                if budget.is_spent():
                    break
            cases = cases[self._passed - before :]
            if not failure:
                self._thinned = self._thinned or len(cases) > 1
                cases = cases[::-10][::-1]
                continue
            cases = cases[1:]
            if failure.outcome.trouble != "time":
                return self._failed(failure, cases, seconds)
            if seconds == MAX_SMALL_CASE_SECONDS and not self._overrun:
                failure, _ = shrink(self._trials, failure, cases, seconds)
                if cells(failure.case) <= _TINY_CELLS:
                    return self._report(failure, "A loop never ends on this input.")
            self._overrun = failure
        return None

    def _check_fairness(self, every: Sequence[Draws]) -> Report | None:
        all_draws = [*self._problem.draws, *self._problem.large_draws]
        passed = self._counter(sum(draws.times for draws in all_draws))
        for draws in every:
            layouts: Counter[fairness.Layout] = Counter()
            failure = self._draw(draws, draws.times, layouts, passed)
            if not failure and fairness.worst_bias(draws, layouts).surprise > fairness.ODD:
                extra = self._counter(math.inf)  # the progress bar made no room for these
                failure = self._draw(draws, fairness.FURTHER * draws.times, layouts, extra)
            if failure and failure.is_too_costly and draws not in self._problem.draws:
                return self._slow(failure.case, failure.outcome.message, None)
            if failure:
                self._is_fair = False
                return self._failed(failure, (), MAX_SMALL_CASE_SECONDS)
            bias = fairness.worst_bias(draws, layouts)
            if bias.surprise > fairness.ODD and bias.surprise > fairness.threshold(all_draws):
                self._is_fair = False
                message = (
                    f"The layouts are not equally likely: {bias.what} came {bias.got:,} times in "
                    f"{bias.draws:,} {bias.unit}, and should come about {bias.expected:,.0f} times."
                )
                slip = _ONE_LAYOUT if len(layouts) == 1 else None
                report = self._about(draws.case, "wrong", message)
                return replace(report, expected=round(bias.expected), got=bias.got, slip=slip)
        return None

    def _draw(
        self,
        draws: Draws,
        times: int,
        layouts: Counter[fairness.Layout],
        passed: Callable[[], None],
    ) -> Failure | None:
        """Add this many boards to `layouts`, unless one is wrong."""
        known: dict[str, fairness.Layout] = {}
        is_large = draws not in self._problem.draws
        seconds = MAX_LARGE_CASE_SECONDS if is_large else MAX_SMALL_CASE_SECONDS
        for case, outcome in self._trials.outcomes([draws.case] * times, seconds):
            if (key := str(outcome)) not in known:
                known[key] = tuple(self._problem.chosen_cells(case, outcome.answer))
                # Judging a large board in full is slow, and the earlier stages have done it.
                is_enough = is_large and len(known[key]) == draws.chosen
                if not (is_enough or self._trials.is_right(case, outcome)):
                    return Failure(case, outcome)
            layouts[known[key]] += 1
            passed()
        return None

    def _check_growth(self) -> Report:
        series, seconds = self._series, MAX_LARGE_CASE_SECONDS
        if self._overrun:
            series = series._replace(cases=[*series.lesser, *series.cases])
            seconds = MAX_SMALL_CASE_SECONDS
        measurement = Measurement(self._trials, series, seconds)
        self._trials.program.set_timed(True)
        growth = measurement.run(self._counter(len(self._series.cases)))
        if (failure := measurement.failure) and not failure.is_too_costly:
            self._trials.program.set_timed(False)  # a sanitizer may know more of it
            failure = self._trials.first_failure([failure.case], seconds) or failure
            return self._failed(failure, (), seconds)
        if failure := self._overrun or failure:
            return self._slow(failure.case, failure.outcome.message, growth)
        if measurement.slow_case:
            return self._slow(measurement.slow_case, "The time grows too fast.", growth)
        return Report(self._problem.name, "passed", "Every answer is right.", growth=growth)

    def _slow(self, case: Case, message: str, growth: Growth | None) -> Report:
        report = self._about(case, "slow", f"Every answer that came is right. {message}")
        lesson = f"gridwise explain {self._problem.name}"
        return replace(report, growth=growth, slip=self._series.advice, explain=lesson)

    def _holds_too_much(self, case: Case, outcome: Outcome) -> Report:
        rows, allowed = self._problem.shape(case)[0], (self._problem.max_held_bytes or 0) // 1000
        message = (
            f"But it keeps the grid: over {rows:,} rows its memory grew by "
            f"{outcome.held // 1000:,} kB, and {allowed:,} kB are allowed."
        )
        return self._slow(case, message, None)

    def _failed(self, failure: Failure, untried: Sequence[Case], seconds: float) -> Report:
        if failure.kind == "idle":  # each further try would be as long a wait
            is_program = type(self._trials.program) is Program
            return self._report(failure, _HINTS["idle"] if is_program else None)
        if answers_once(self._trials, failure, seconds):
            return self._report(failure, ANSWERS_ONCE)
        failure, alone = shrink(self._trials, failure, untried, seconds)
        if not alone and not self._problem.draws:
            return self._report(failure, KEEPS_STATE)
        if failure.kind == "wrong":
            others = self._small if self._problem.draws else self._random
            return self._report(failure, likely_mistake(self._trials, failure, others))
        return self._report(failure, _HINTS.get(failure.kind))

    def _report(self, failure: Failure, slip: str | None) -> Report:
        case, outcome = failure
        if failure.kind in ("endless", "RecursionError", "StackOverflow"):
            slip = self._problem.why_endless(case) or slip
        if outcome.trouble:
            report = self._about(case, "error", outcome.message + self._depth(case, outcome))
        else:
            report = self._about(case, "wrong", self._problem.describe(case, outcome.answer))
            expected = self._problem.expected(case, outcome.answer)
            report = replace(report, expected=expected, got=outcome.answer)
        return replace(report, slip=slip, line=outcome.line, printed=tuple(outcome.printed))

    def _about(self, case: Case, verdict: str, message: str) -> Report:
        problem = self._problem
        return Report(
            problem.name,
            verdict,
            message,
            input=copy.deepcopy(case),
            expected=problem.expected(case),
            explain=lesson_command(problem, case),
        )

    def _depth(self, case: Case, outcome: Outcome) -> str:
        if outcome.exception != "RecursionError":
            return ""
        needed = self._problem.depth(case)
        told = f". It was {outcome.depth:,} calls deep, and this input goes at most {needed:,} deep"
        if outcome.depth > 5 * needed + 20:
            return f"{told}, so the recursion never ends: mark a cell before you recurse from it."
        return f"{told}: raise the recursion limit, or use a stack of your own."
