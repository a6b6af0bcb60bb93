"""The lessons of `explain`."""

from collections.abc import Sequence

from gridwise.core.types import JsonObject
from gridwise.explain.lessons import approaches_lesson, checked_methods, solution_lesson
from gridwise.explain.method import Lesson
from gridwise.problems import find_problem
from gridwise.web.tasks import progress
from gridwise.web.tasks.cases import Input, given_in


def record_lesson(
    problem: str, input: Input, methods: Sequence[str], steps: int | None = None
) -> JsonObject:
    """One or two of our approaches."""
    known = find_problem(problem)
    case, diagonal, seed = given_in(known, input)
    names = checked_methods(known, methods)
    return _recorded(approaches_lesson(known, names, case, diagonal=diagonal, seed=seed), steps)


def record_solution(
    problem: str,
    solution: object,
    input: Input,
    beside: str | None = None,
    steps: int | None = None,
) -> JsonObject:
    """Runs the user's Python, so only a route that may run code can call it."""
    case, _, seed = given_in(find_problem(problem), input)
    return _recorded(
        solution_lesson(solution, case, problem=problem, seed=seed, beside=beside), steps
    )


def _recorded(lesson: Lesson, steps: int | None) -> JsonObject:
    return lesson.to_dict(steps=steps, progress=progress.stage("Running the steps"))
