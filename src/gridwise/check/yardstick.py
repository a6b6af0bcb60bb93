"""The times of a problem's best approach, to set beside a learner's."""

import random
from functools import cache

from gridwise.check.child import Function
from gridwise.check.growth import Growth, Measurement
from gridwise.check.limits import MAX_LARGE_CASE_SECONDS
from gridwise.check.solutions import prepare
from gridwise.check.trials import Trials
from gridwise.problems import Problem


@cache
def best_growth(problem: Problem, smallest: int) -> Growth | None:
    """Of its last approach, in Python, on the inputs that time a solution from this size up."""
    series = problem.series(random.Random(0))
    cases = [(size, case) for size, case in (*series.lesser, *series.cases) if size >= smallest]
    program = Function(prepare(problem.text.approaches[-1].code.encode(), problem)[1])
    trials = Trials(problem, program)
    try:
        measurement = Measurement(trials, series._replace(cases=cases), MAX_LARGE_CASE_SECONDS)
        return measurement.run(lambda: None)
    finally:
        program.stop()
