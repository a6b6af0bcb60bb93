"""Sets solutions up as lessons: a problem's own approaches, or a learner's code."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from gridwise.check.child import Outcome
from gridwise.check.solutions import prepare
from gridwise.core.cells import Cell, cell_name
from gridwise.core.checks import check_area, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.explain.frames import Run
from gridwise.explain.limits import MAX_SAVED_STEPS
from gridwise.explain.method import Lesson, Method, WrongWrite
from gridwise.explain.values import short_text
from gridwise.problems import Problem, find_problem
from gridwise.problems.grids import cells_of, shape_of
from gridwise.problems.inputs import Case, typed_case
from gridwise.problems.problem import Ending
from gridwise.problems.text import Approach


def approaches_lesson(
    problem: Problem, names: Sequence[str], case: Case, *, diagonal: bool = False, seed: int = 0
) -> Lesson:
    """One or two of a problem's approaches, the simpler first."""
    check_area(*problem.shape(case), MAX_LESSON_CELLS)
    approaches = [each for each in problem.text.approaches if each.name in names]
    methods = [_method(problem, each, case, diagonal, seed) for each in approaches]
    lesson = Lesson(problem.lesson_title(case), methods)
    for topic in problem.text.topics:
        if set(topic.methods) == set(names):
            return lesson._replace(why=topic.why, upset=topic.upset)
    first, last = approaches[0], approaches[-1]
    if first.time == last.time:
        return lesson._replace(why=f"both take {first.time} time, so only a constant is at stake")
    why = f"the first takes {first.time} time, and the second {last.time}"
    return lesson._replace(why=why, upset=f"{why}, but that need not show on so small an input")


def checked_methods(problem: Problem, methods: Sequence[str]) -> list[str]:
    names = {
        name: each.name for each in problem.text.approaches for name in (each.name, *each.topics)
    }
    chosen = [methods] if isinstance(methods, str) else list(methods)
    for name in (name for name in chosen if name not in names):
        known = ", ".join(each.name for each in problem.text.approaches)
        raise GridError(f"{problem.name} has no method {quote(name)}: expected one of {known}")
    if not 1 <= len(chosen) <= 2:
        raise GridError(f"a lesson shows one method or two, not {len(chosen)}")
    return [names[name] for name in chosen]


def _method(problem: Problem, approach: Approach, case: Case, diagonal: bool, seed: int) -> Method:
    def ending(outcome: Outcome) -> Ending:
        if outcome.trouble:
            return _stopped(outcome)
        return problem.ending(case, outcome.answer, diagonal=diagonal)

    _, setup = prepare(problem.lesson_code(approach, case, diagonal=diagonal).encode(), problem)
    label = approach.label or approach.name
    return Method(
        approach.name, approach.title, problem, case, setup, ending, label, seed, comments_only=True
    )


def solution_lesson(
    solution: object,
    input: str | Mapping[str, object] | None = None,
    *,
    problem: str | int | None = None,
    seed: int = 0,
    beside: str | None = None,
) -> Lesson:
    """A lesson on your own Python solution, given as to `check_solution`, and run as it runs one.

    `input` is the arguments by name, or text such as "board=EE/EM click=0,0". Without it, the
    problem's first example is used. `seed` seeds Python's `random` for the solution. `beside` names
    one of the problem's approaches, to show next to it.
    """
    try:
        known, setup = prepare(solution, None if problem is None else find_problem(problem))
    except SyntaxError as error:
        raise GridError(f"{error.filename}, line {error.lineno}: {error.msg}") from None
    case = known.examples()[0] if input is None else case_of(known, input)
    check_area(*known.shape(case), MAX_LESSON_CELLS)
    method = Method(
        "yours",
        f"Your {setup['function'] or 'solution'}",
        known,
        case,
        setup,
        partial(_judged, known, case),
        label="your code",
        seed=check_int(seed, "seed"),
        most_steps=MAX_SAVED_STEPS,
    )
    if known.signature.returns.is_grid:
        method = replace(method, wrong_write=_first_wrong_write(method))
    if beside is None:
        return Lesson(known.lesson_title(case), [method])
    lesson = approaches_lesson(known, checked_methods(known, [beside]), case, seed=seed)
    # Every line is a step in both, so that they keep pace.
    ours = replace(lesson.methods[0], comments_only=False)
    return Lesson(lesson.title, [method, ours], why="each read of the board counts as one")


def case_of(problem: Problem, input: str | Mapping[str, object]) -> Case:
    if isinstance(input, str):
        return problem.read(input)
    names = [parameter.name for parameter in problem.signature.parameters]
    if not isinstance(input, Mapping) or set(input) != set(names):
        raise GridError(f"the input must be text, or give {', '.join(names)}, not {quote(input)}")
    return problem.checked(typed_case(problem.signature, input))


def _stopped(outcome: Outcome) -> Ending:
    place = f" at line {outcome.line}" if outcome.line else ""
    return Ending(f"Stopped{place}. {outcome.message}")


def _judged(problem: Problem, case: Case, outcome: Outcome) -> Ending:
    if outcome.trouble:
        return _stopped(outcome)
    got = outcome.answer
    expected = problem.expected(case, got)
    if problem.same(got, expected):
        shown = "" if problem.answer_grid(case, got) else f", {short_text(got)},"
        return Ending(f"Done: the answer{shown} is right for this input.")
    ours, theirs = problem.required_grid(case, got), problem.answer_grid(case, got)
    if ours and theirs and shape_of(ours) == shape_of(theirs):
        cells = [(row, col) for row, col in cells_of(ours) if ours[row][col] != theirs[row][col]]
        row, col = cells[0]
        first = f"{cell_name(cells[0])} should be {ours[row][col]!r}"
        return Ending(f"Done, but the marked cells are wrong: {first}.", cells)
    if problem.draws:
        return Ending(f"Done, but wrong. {problem.describe(case, got)}")
    return Ending(f"Done, but wrong: expected {short_text(expected)}, got {short_text(got)}.")


def _first_wrong_write(method: Method) -> WrongWrite | None:
    """The earliest whose value is wrong and stays. A mark that is later replaced is no mistake."""
    problem = method.problem
    written: dict[Cell, object] = {}
    with closing(Run(method)) as run:
        while not (outcome := run.outcome):
            for frame in run.advance(MAX_SAVED_STEPS, 1):
                written.update(frame.step.writes)
    required = problem.required_grid(method.case, outcome.answer)
    answer = problem.answer_grid(method.case, outcome.answer)
    if not required or (answer and shape_of(answer) != method.shape):
        return None
    for (row, col), step in sorted(run.changed_at.items(), key=lambda change: change[1]):
        value, right = written[row, col], required[row][col]
        # Without an answer, a value that is none of the problem's may be a mark still in use.
        is_symbol = str(value) in problem.symbols or not problem.symbols
        stays = answer[row][col] == value if answer else is_symbol
        if value != right and stays:
            note = (
                f"Wrong: this writes {short_text(value)} at {row},{col}, where {right!r} belongs."
            )
            return WrongWrite(step, (row, col), note)
    return None
