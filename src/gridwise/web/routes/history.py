"""A player's finished games, their statistics, and drills."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from gridwise.web.job_process import Task
from gridwise.web.limits import MAX_WEB_SIDE
from gridwise.web.replies import run
from gridwise.web.routes.games import player_of
from gridwise.web.routes.shapes import FILE_BODY, INTERNAL, Cell, Line, Reading, RequestBody
from gridwise.web.tasks import history

router = APIRouter(prefix="/history", **INTERNAL)

Cells = Annotated[list[Cell], Field(max_length=MAX_WEB_SIDE**2)]


class Listing(RequestBody):
    count: int = Field(ge=0, description="How many of the latest games to list.")


class DrillChoice(RequestBody):
    pattern: Line | None = Field(None, description="By default, what the player misses.")


class DrillAnswer(RequestBody):
    drill: Line
    safe: Cells
    mines: Cells


async def _run(request: Request, task: Task, arguments: Mapping[str, object]) -> Response:
    """The folder is always that of whoever asks."""
    return await run(request, task, {**arguments, "folder": player_of(request).folder})


@router.post("")
async def show_history(request: Request, listing: Listing) -> Response:
    """The statistics, as `mines stats --json`, and the latest games."""
    return await _run(request, history.overview, listing.model_dump())


@router.post("/games", **FILE_BODY)
async def add_game(request: Request, reading: Annotated[Reading, Query()]) -> Response:
    """Add a replay or a saved game."""
    return await _run(request, history.add, await reading.of(request))


@router.post("/games/{name}/review")
async def review_finished_game(request: Request, name: str) -> Response:
    """A game of the history, with a judgement of each move."""
    return await _run(request, history.review, {"name": name})


@router.post("/drills")
async def next_drill(request: Request, choice: DrillChoice) -> Response:
    """A position in which to mark what is certain."""
    return await _run(request, history.next_drill, choice.model_dump())


@router.post("/drills/answer")
async def answer_drill(request: Request, answer: DrillAnswer) -> Response:
    """The proof for each cell that is wrong. The result is remembered."""
    return await _run(request, history.answer_drill, answer.model_dump())
