"""The process that marks one submission. It judges from outside the sandbox, and prints the mark.

So a submission can at worst end its own marker, by the answers that it sends.
"""

import json
import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from gridwise.check import finding
from gridwise.check.loading import imports_gridwise
from gridwise.check.marking.marks import FLAG, Mark, message_of
from gridwise.check.marking.sandbox import Apart, Sandbox
from gridwise.check.report import Report
from gridwise.check.solutions import check_with
from gridwise.core.errors import GridError
from gridwise.formats.source import Document
from gridwise.problems import find_problem


class Job(TypedDict):
    file: str
    """As the mark names it."""
    copy: str
    """Of the file, alone in a folder."""
    language: str
    problem: str | None
    seed: int
    hidden: list[str] | None
    """The folders of all the submissions. None if they are trusted."""


def unfinished(job: Job, message: str) -> Mark:
    return Mark(job["file"], job["problem"], job["language"], "error", 0, message, seed=job["seed"])


def _flagged(mark: Mark, job: Job) -> Mark:
    with suppress(SyntaxError, GridError, RecursionError):
        is_python = job["language"] == "python"
        if is_python and imports_gridwise(finding.read_source(Document.open(Path(job["copy"])))[1]):
            return replace(mark, flagged=True, message=f"{FLAG} {mark.message}")
    return mark


def _mark(job: Job) -> Mark:
    copy, hidden = Path(job["copy"]), job["hidden"]
    launcher = Apart(copy.parent) if hidden is None else Sandbox(copy.parent, [*map(Path, hidden)])
    problem = find_problem(job["problem"]) if job["problem"] else None
    try:
        report = check_with(launcher, copy, problem, job["seed"], with_remarks=False)
    except GridError as error:
        return unfinished(job, str(error).removeprefix(f"{copy}: "))
    return replace(
        unfinished(job, message_of(report)),
        problem=report.problem,
        verdict=report.verdict,
        score=report.score,
        slip=report.slip,
        report=_without_copy(report).to_dict(),
    )


def _without_copy(report: Report) -> Report:
    """Its command would name the copy, which is about to be deleted."""
    return replace(report, trace=None, others=tuple(map(_without_copy, report.others)))


def main() -> None:
    os.umask(0o022)  # root's sandbox runs as another user, who must read the builds
    job: Job = json.loads(sys.stdin.readline())
    print(json.dumps(_flagged(_mark(job), job).to_dict()))
