"""A problem as its learner meets it: a page, its hints and its approaches."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import TypeAlias

from gridwise.core.errors import GridError, quote
from gridwise.core.types import JsonObject
from gridwise.picture.description import Picture
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Problem
from gridwise.problems.signature import Type
from gridwise.problems.table import all_problems
from gridwise.problems.text import Approach, Link

Part: TypeAlias = str | Sequence[tuple[str, Picture]]
"""A line, or boards to set side by side under their titles."""


def summary(problem: Problem) -> JsonObject:
    text = problem.text
    return {
        "name": problem.name,
        "number": text.number,
        "title": text.title,
        "teaches": text.teaches,
        "signature": problem.signature.to_dict(),
    }


def page_data(problem: Problem) -> JsonObject:
    text = problem.text
    examples = [
        {"input": case, "output": problem.expected(case), "explanation": example.explanation}
        for example, case in zip(text.examples, problem.examples(), strict=False)
    ]
    approaches = [
        {key: value for key, value in asdict(approach).items() if key not in ("label", "topics")}
        for approach in text.approaches
    ]
    return summary(problem) | {
        "statement": text.statement,
        "limits": text.limits,
        "examples": examples,
        "edge_cases": list(text.edge_cases),
        "hints": list(text.hints),
        "approaches": approaches,
        "follow_ups": [asdict(link) for link in text.follow_ups],
        "related": [asdict(link) for link in text.related],
    }


def list_lines() -> Iterator[str]:
    """Every problem, in teaching order."""
    for problem in all_problems().values():
        text = problem.text
        yield f"{problem.name:<14}{text.number or '':>5}  {text.title:<24}  {text.teaches}"


def page(problem: Problem, width: int) -> Iterator[Part]:
    """All but the hints and the approaches, which would give the solution away."""
    text, name = problem.text, problem.name
    yield f"{text.title} ({name}, {text.number})" if text.number else f"{text.title} ({name})"
    yield from ["", *wrapped(text.statement, width), ""]
    yield from [*wrapped(f"def {problem.signature}", width, "  ", "      "), ""]
    yield from wrapped(f"Limits: {text.limits}", width)
    for number, example in enumerate(text.examples, 1):
        yield from ["", f"Example {number}"]
        yield from _example(problem, problem.read(example.input), width)
        yield from wrapped(example.explanation, width, "  ")
    yield from ["", "Edge cases"]
    for edge_case in text.edge_cases:
        yield from wrapped(edge_case, width, "  - ", "    ")
    yield from _links("Follow-ups", text.follow_ups, width)
    yield from _links("Related problems", text.related, width)
    file = f"my_{name.replace('-', '_')}.py"
    yield from ["", "Solve it"]
    yield f"  gridwise check --problem {name} --template > {file}"
    yield f"  gridwise check {file}"
    yield "If you are stuck"
    yield f"  gridwise problems {name} --hint 1"
    yield f"  gridwise problems {name} --approaches"


def hint(problem: Problem, number: int) -> str:
    """They count from 1, from a nudge to the key insight."""
    hints = problem.text.hints
    if not 1 <= number <= len(hints):
        raise GridError(f"{problem.name} has hints 1 to {len(hints)}, not {quote(number)}")
    return hints[number - 1]


def hint_lines(problem: Problem, number: int, width: int) -> Iterator[str]:
    count = len(problem.text.hints)
    yield from wrapped(f"Hint {number} of {count}: {hint(problem, number)}", width)
    following = f"--hint {number + 1}" if number < count else "--approaches"
    yield from ["", f"Next: gridwise problems {problem.name} {following}"]


def approach_lines(problem: Problem, width: int) -> Iterator[str]:
    yield f"{problem.text.title}: the approaches, from the first idea to the best"
    for number, approach in enumerate(problem.text.approaches, 1):
        yield from ["", f"{number}. {approach.title}", ""]
        yield from _approach(problem, approach, width)


def _example(problem: Problem, case: Case, width: int) -> Iterator[Part]:
    grid, answer = problem.grid(case), problem.answer_grid(case, problem.expected(case))
    given = [f"{name} = {value!r}" for name, value in case.items() if value is not grid]
    if given:
        yield from wrapped(", ".join(given), width, "  ")
    boards = []
    if grid:
        cells, meaning = problem.marked(case)
        title = f"Input, and {meaning}" if cells else "Input"
        boards.append((title, replace(problem.picture(grid), rings=cells)))
    if answer:
        boards.append(("One answer" if problem.draws else "Answer", problem.picture(answer)))
    if boards:
        yield boards
    if not (answer and problem.signature.returns.is_grid):
        yield from wrapped(f"Answer: {answer_text(problem, case)}", width, "  ")


def answer_text(problem: Problem, case: Case) -> str:
    answer = problem.expected(case)
    if problem.signature.returns is Type.CELL_MAP and isinstance(answer, list):
        answer = {(row, col): value for row, col, value in answer}
    return repr(answer)


def _approach(problem: Problem, approach: Approach, width: int) -> Iterator[str]:
    yield from [*wrapped(approach.idea, width), ""]
    yield from wrapped(f"Time: {approach.time}. Space: {approach.space}.", width)
    if approach.verdict != "passed":
        yield f"Its answers are right, but gridwise check calls it {approach.verdict}."
    yield from ["", *textwrap.indent(approach.code, "    ").splitlines(), ""]
    yield from wrapped(f"An interviewer asks: {approach.question}", width)
    yield from [*wrapped(approach.answer, width, "  "), ""]
    yield f"Watch it: gridwise explain {problem.name} --method {approach.name}"


def _links(title: str, links: Sequence[Link], width: int) -> Iterator[str]:
    if links:
        yield from ["", title]
    for link in links:
        yield from wrapped(link.text, width, "  - ", "    ")
        if link.problem or link.url:
            yield f"    gridwise problems {link.problem}" if link.problem else f"    {link.url}"


def wrapped(text: str, width: int, first: str = "", rest: str | None = None) -> list[str]:
    wrapper = textwrap.TextWrapper(
        width, first, first if rest is None else rest, break_on_hyphens=False
    )
    return "\n\n".join(map(wrapper.fill, text.split("\n\n"))).split("\n")
