"""The lessons of `explain`."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from gridwise.web.replies import run
from gridwise.web.routes.shapes import (
    INTERNAL,
    Cell,
    Count,
    Grid,
    Line,
    RequestBody,
    Seed,
    Side,
    Words,
)
from gridwise.web.tasks import lessons

router = APIRouter(prefix="/lessons", **INTERNAL)


class Lesson(RequestBody):
    topic: Line
    grid: Grid | None = None
    click: Cell | None = None
    word: Line | None = None
    words: Words | None = None
    diagonal: bool = False
    rows: Side | None = None
    cols: Side | None = None
    count: Count | None = None
    seed: Seed | None = None
    input: Annotated[str, Field(max_length=200_000)] | None = None


@router.get("")
async def list_topics(request: Request) -> Response:
    """Each topic, with its example."""
    return await run(request, lessons.list_topics, {})


@router.post("")
async def record_lesson(request: Request, body: Lesson) -> Response:
    """A lesson's steps, for the player."""
    return await run(request, lessons.record_lesson, body.model_dump())
