"""The lessons of `explain`."""

from typing import TYPE_CHECKING, Any

from gridwise.core.types import JsonObject
from gridwise.web.errors import errors_about
from gridwise.web.tasks import progress
from gridwise.web.tasks.bombs import map_in
from gridwise.web.tasks.inputs import listed, typed
from gridwise.web.tasks.words import question_in

if TYPE_CHECKING:
    from gridwise.problems import Problem
    from gridwise.problems.text import Topic

_MOST_STEPS = 3000
"""So that a pair of methods on a large grid is recorded within the time limit of a request."""


def list_topics() -> list[JsonObject]:
    from gridwise.explain.topics import all_topics

    return [
        {
            "name": topic.name,
            "about": topic.about,
            "classic": topic.classic,
            "problem": problem.name,
            "statement": problem.text.statement,
            "example": _example(problem, topic),
        }
        for problem, topic in all_topics().values()
    ]


def _example(problem: "Problem", topic: "Topic") -> JsonObject:
    """Field by field where the page has such fields, and otherwise as one text."""
    case = problem.read(topic.input)
    fields = {each.keyword: case[each.name] for each in problem.signature.parameters}
    if fields.keys() == {"rows", "cols", "count"}:
        return fields | {"seed": topic.seed}
    if not problem.game or any("" in row for row in fields["grid"]):
        return {"input": topic.input}
    fields["grid"] = ["".join(row) for row in fields["grid"]]
    return fields | {"diagonal": False} if "diagonal" in problem.settings else fields


def record_lesson(topic: str, grid: Any, words: str | list[str] | None, **given: Any) -> JsonObject:
    from gridwise.explain.topics import find_topic, make_lesson

    with errors_about("topic"):
        problem, _ = find_topic(topic)
    if grid is not None:
        grid = map_in(typed(grid)) if problem.game == "bombs" else question_in(typed(grid)).rows()
    if words is not None:
        words = listed(words, "words")
    is_input = given["input"] is not None
    ignore_case = "ignore_case" in problem.settings and not is_input
    with errors_about("input" if is_input else "count" if grid is None else "grid"):
        lesson = make_lesson(topic, grid, words=words, ignore_case=ignore_case, **given)
        return lesson.to_dict(steps=_MOST_STEPS, progress=progress.stage("Running the steps"))
