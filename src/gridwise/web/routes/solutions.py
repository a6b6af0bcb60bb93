"""The owner's own code. Only these routes store code or run it: app.py guards them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from gridwise.check import FileChanged, Practice
from gridwise.core.limits import MAX_SOLUTION_BYTES
from gridwise.core.notices import collect_notices
from gridwise.web.errors import RequestError, errors_about
from gridwise.web.job_process import Task
from gridwise.web.replies import reply, run
from gridwise.web.routes.lessons import Input, Steps
from gridwise.web.routes.shapes import INTERNAL, Line, RequestBody
from gridwise.web.tasks import solutions
from gridwise.web.tasks.problems import missing_tool

router = APIRouter(prefix="/solutions", **INTERNAL)

Source = Annotated[str, Field(max_length=MAX_SOLUTION_BYTES)]


class Code(RequestBody):
    text: Source


class Edit(Code):
    revision: Line


class Solution(RequestBody):
    text: Source | None = Field(None, description="Without it, the file is run.")


class Call(Solution):
    input: Input = None


class Trace(Call):
    beside: Line | None = None
    steps: Steps | None = None


@router.get("")
def show_progress(request: Request) -> Response:
    """The languages in which each problem is solved, and those in which it is begun."""
    with _practice(request, "read your solutions") as practice:
        return reply({"solved": practice.solved(), "started": practice.started()})


@router.get("/{problem}/{language}")
def read_solution(request: Request, problem: str, language: str) -> Response:
    """The file as it is now, and what to install if its language cannot be run."""
    # The page asks every second. A check tells it of the file's encoding.
    with _practice(request, "read the file") as practice, collect_notices():
        about = {"path": str(practice.path(problem, language)), "missing": missing_tool(language)}
        return reply(vars(practice.read(problem, language)) | about)


@router.put("/{problem}/{language}")
def save_solution(request: Request, problem: str, language: str, body: Edit) -> Response:
    """It is refused with 409 if the file is no longer at `revision`."""
    with _practice(request, "save the file") as practice:
        saved = practice.save(problem, language, body.text, revision=body.revision)
        return reply({"revision": saved.revision})


@router.post("/{problem}/{language}/replaced")
def set_solution_aside(request: Request, problem: str, language: str, body: Code) -> Response:
    """Keeps a version that another is about to replace."""
    with _practice(request, "keep the other version") as practice:
        return reply({"path": str(practice.set_aside(problem, language, body.text))})


@router.post("/{problem}/{language}/run")
async def run_solution(request: Request, problem: str, language: str, body: Call) -> Response:
    """On one input, or else on the examples."""
    return await _run(request, solutions.run, problem, language, body)


@router.post("/{problem}/{language}/check")
async def check_solution(request: Request, problem: str, language: str, body: Solution) -> Response:
    """The full verdict. A pass is recorded."""
    return await _run(request, solutions.check, problem, language, body)


@router.post("/{problem}/{language}/trace")
async def trace_solution(request: Request, problem: str, language: str, body: Trace) -> Response:
    """Its steps on one input, for the player."""
    return await _run(request, solutions.trace, problem, language, body)


async def _run(
    request: Request, task: Task, problem: str, language: str, body: Solution
) -> Response:
    practice = Practice(request.app.state.folder)
    given = {"practice": practice, "problem": problem, "language": language}
    return await run(request, task, given | body.model_dump(), long=True)


@contextmanager
def _practice(request: Request, action: str) -> Iterator[Practice]:
    with errors_about(None):
        try:
            yield Practice(request.app.state.folder)
        except FileChanged:
            raise RequestError(409, "The file was changed elsewhere.") from None
        except OSError as error:
            raise RequestError(422, f"Cannot {action}: {error.strerror}.") from None
