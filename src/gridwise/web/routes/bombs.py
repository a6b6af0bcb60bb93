"""Bomb placement."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from gridwise.web.limits import MAX_WEB_LONG_SECONDS, MAX_WEB_SIDE
from gridwise.web.replies import run
from gridwise.web.routes.shapes import (
    FILE_BODY,
    INTERNAL,
    PUBLIC,
    Cell,
    Count,
    Grid,
    Reading,
    RequestBody,
    with_notices,
)
from gridwise.web.tasks import bombs

router = APIRouter(prefix="/bombs")


class Map(RequestBody):
    grid: Grid = Field(examples=["0E00\nE0WE\n0E00"])
    radius: Count | None = Field(None, description="By default a blast runs to the walls.")


class Several(Map):
    count: Count | None = Field(description="Null for the fewest that kill every enemy in reach.")
    timeout: float = Field(
        10, gt=0, le=MAX_WEB_LONG_SECONDS / 2, description="Then the best plan so far is given."
    )


class Placed(Map):
    cells: list[Cell] = Field(max_length=MAX_WEB_SIDE**2)


@router.post("/best", response_model=with_notices(bombs.BestAnswer), **PUBLIC)
async def best_bomb(request: Request, body: Map) -> Response:
    """The bomb that kills most, and what one would kill on each cell."""
    return await run(request, bombs.best_bomb, body.model_dump())


@router.post("/plan", response_model=with_notices(bombs.PlanAnswer), **PUBLIC)
async def plan_bombs(request: Request, body: Several) -> Response:
    """Several bombs, as `bombs plan --json`."""
    return await run(request, bombs.plan_bombs, body.model_dump(), long=body.timeout > 10)


@router.post("/draw", **INTERNAL)
async def draw_plan(request: Request, body: Placed) -> Response:
    """The picture of these bombs, such as those of a plan that was cancelled."""
    return await run(request, bombs.draw_plan, body.model_dump())


@router.post("/read", **INTERNAL, **FILE_BODY)
async def read_map(request: Request, reading: Annotated[Reading, Query()]) -> Response:
    """The map in a file."""
    return await run(request, bombs.read_map, await reading.of(request))
