"""Minesweeper positions and recordings."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from gridwise.web.limits import MAX_WEB_SIDE
from gridwise.web.replies import run
from gridwise.web.routes.shapes import (
    FILE_BODY,
    PUBLIC,
    Cell,
    Count,
    Line,
    Reading,
    RequestBody,
    Side,
    with_notices,
)
from gridwise.web.tasks import mines

router = APIRouter(prefix="/mines", **PUBLIC)

Rows = Annotated[
    list[Annotated[str, Field(pattern=r"^[0-8HF?]+$", max_length=MAX_WEB_SIDE)]],
    Field(
        min_length=1,
        max_length=MAX_WEB_SIDE,
        description="A string a row: 0 to 8, H for hidden, F for a flag, ? for a mine that shows.",
        examples=[["HHHHH", "H121H", "HHHHH"]],
    ),
]


class Position(RequestBody):
    position: Rows
    mines: Count | None = Field(
        None, description="The total, flagged or not. Without it there are no odds.", examples=[2]
    )
    cell: Cell | None = Field(None, description="A cell to explain.")


class BoardReading(Reading):
    """With the size of a board that runs off a screenshot, as in `mines.read_board`."""

    rows: Side | None = None
    cols: Side | None = None
    cut: Line | None = Field(None, description="Such as `bottom` or `top,left`.")


@router.post("/analyze", response_model=with_notices(mines.AnalyzeAnswer))
async def analyze_position(request: Request, body: Position) -> Response:
    """Each cell's exact chance of a mine, and the move to make, as `mines analyze --json`."""
    return await run(request, mines.analyze_position, body.model_dump())


@router.post("/read", response_model=with_notices(mines.PositionAnswer), **FILE_BODY)
async def read_position(request: Request, reading: Annotated[BoardReading, Query()]) -> Response:
    """The position in a screenshot, a replay, a saved game or a board of any format."""
    return await run(request, mines.read_position, await reading.of(request))


@router.post("/review", response_model=with_notices(mines.ReviewAnswer), **FILE_BODY)
async def review_file(request: Request, reading: Annotated[Reading, Query()]) -> Response:
    """A judgement of each move of a replay or a saved game, as `mines review --json`."""
    return await run(request, mines.review_file, await reading.of(request))
