"""The lessons of `explain`, and the editor of their input. None of these runs a user's code."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from gridwise.web.limits import MAX_WEB_STEPS
from gridwise.web.replies import run
from gridwise.web.routes.shapes import INTERNAL, Line, RequestBody, Text
from gridwise.web.tasks import cases, lessons

router = APIRouter(prefix="/lessons", **INTERNAL)

_FEW_STEPS = 1000
"""A page shows so many at once, and the rest are a long job."""

Input = Annotated[
    Text | dict[str, Text | bool | int | list[Any] | None] | None,
    Field(description="The arguments by name, or as one text. Without it, an example."),
]
Steps = Annotated[int, Field(ge=1, le=MAX_WEB_STEPS)]


class ProblemInput(RequestBody):
    problem: Line
    input: Input = None


class Lesson(ProblemInput):
    methods: Annotated[list[Line], Field(min_length=1, max_length=2)]
    steps: Steps = _FEW_STEPS


@router.post("")
async def record_lesson(request: Request, body: Lesson) -> Response:
    """The steps of one or two of our approaches, for the player."""
    is_long = body.steps > _FEW_STEPS
    return await run(request, lessons.record_lesson, body.model_dump(), long=is_long)


@router.post("/input")
async def read_input(request: Request, body: ProblemInput) -> Response:
    """Checks an input, and gives it as the editor shows it."""
    return await run(request, cases.read_input, body.model_dump())


@router.get("/{problem}")
async def describe_editor(request: Request, problem: Line) -> Response:
    """The fields of a problem's editor, and its examples."""
    return await run(request, cases.describe_editor, {"problem": problem})
