"""Runs, checks and traces the owner's own code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gridwise.check import Practice, Report, languages
from gridwise.check.remarks import Remark
from gridwise.check.yardstick import best_growth
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_PLAYER_CELLS
from gridwise.core.types import JsonObject
from gridwise.formats.source import Document
from gridwise.problems import Problem, find_problem
from gridwise.web.tasks import lessons, progress
from gridwise.web.tasks.cases import case_in
from gridwise.web.tasks.drawings import drawn_result
from gridwise.web.tasks.problems import link_data


def run(
    practice: Practice, problem: str, language: str, text: str | None, input: Any
) -> JsonObject:
    known = find_problem(problem)
    with _without_path(practice, problem, language):
        if input is None:
            reports = list(practice.run_examples(problem, language, text))
        else:
            case = json.dumps(case_in(known, input))
            reports = [practice.check(problem, language, text, input=case)]
    return {"reports": [_shown(known, report) for report in reports]}


def check(practice: Practice, problem: str, language: str, text: str | None) -> JsonObject:
    known = find_problem(problem)
    with _without_path(practice, problem, language):
        report = practice.check(problem, language, text, progress=progress.stage("Checking"))
    best = None
    if report.growth:
        progress.report("Timing the best approach")
        best = best_growth(known, report.growth.sizes[0])
    return _shown(known, report) | {"best": best and best.to_dict()}


def trace(
    practice: Practice,
    problem: str,
    language: str,
    text: str | None,
    input: Any,
    beside: str | None,
    steps: int | None,
) -> JsonObject:
    if languages.find_language(language):
        raise GridError("only code in Python can be watched")
    with _without_path(practice, problem, language):
        text = practice.read(problem).text if text is None else text
        document = Document.of_text(text, name=str(practice.path(problem)))
        return lessons.record_solution(problem, document, input, beside, steps)


def _shown(problem: Problem, report: Report) -> JsonObject:
    """With a drawing in place of its boards, which may be far too large for a page."""
    data = report.to_dict()
    data["others"] = [_shown(problem, other) for other in report.others]
    case, expected, got = (data.pop(key) for key in ("input", "expected", "got"))
    data["remarks"] = [_as_link(problem, remark) for remark in report.remarks]
    if case is None:
        return data
    if problem.cells(case) <= MAX_PLAYER_CELLS:
        data["input"] = case
    if report.verdict != "slow":
        has_answer = report.verdict != "error"
        data["drawing"] = drawn_result(problem, case, expected, got, has_answer=has_answer)
    return data


def _as_link(problem: Problem, remark: Remark) -> JsonObject:
    """Its text is the terminal's, which names commands where a page has links."""
    for link in problem.text.follow_ups if remark.kind == "next" else ():
        if link.text in remark.text:
            return link_data(link) | {"text": f"Next: {link.text}"}
    return {"text": remark.text.removesuffix(", which --json prints")}


@contextmanager
def _without_path(practice: Practice, problem: str, language: str) -> Iterator[None]:
    """A message about the code begins with its file, which the page shows already."""
    try:
        yield
    except GridError as error:
        start = str(practice.path(problem, language))
        if not str(error).startswith(start):
            raise
        raise GridError(str(error).removeprefix(start).lstrip(":, ")) from None
    except OSError as error:
        raise GridError(f"cannot run it: {error.strerror or error}") from None
