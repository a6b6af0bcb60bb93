"""The practice problems, for anyone to read. No route here runs or stores what it is sent."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from gridwise.web.errors import errors_about
from gridwise.web.limits import MAX_WEB_COLOURED
from gridwise.web.replies import reply, run
from gridwise.web.routes.shapes import INTERNAL, RequestBody
from gridwise.web.tasks import problems

router = APIRouter(prefix="/problems", **INTERNAL)


class Excerpt(RequestBody):
    text: Annotated[str, Field(max_length=MAX_WEB_COLOURED)]
    language: str


@router.get("")
def list_problems(request: Request) -> Response:
    """In teaching order."""
    return reply(problems.list_problems() | _mode(request))


@router.get("/{problem}")
def show_problem(request: Request, problem: str) -> Response:
    """All that its page shows."""
    with errors_about(None):
        return reply(problems.problem_page(problem) | _mode(request))


@router.post("/colours")
async def colour_code(request: Request, body: Excerpt) -> Response:
    """The colour of each character."""
    return await run(request, problems.colour, body.model_dump())


def _mode(request: Request) -> dict[str, bool]:
    return {"is_classroom": request.app.state.access.is_classroom}
