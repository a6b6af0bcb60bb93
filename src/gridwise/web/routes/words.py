"""Words in a grid of letters."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from gridwise.web.replies import run
from gridwise.web.routes.shapes import (
    FILE_BODY,
    INTERNAL,
    PUBLIC,
    Count,
    Grid,
    Line,
    Reading,
    RequestBody,
    Seed,
    Side,
    Words,
    with_notices,
)
from gridwise.web.tasks import words
from gridwise.words.json_types import ScoredBoardJson
from gridwise.words.rules import Rules

router = APIRouter(prefix="/words")


class GridAndRules(RequestBody):
    grid: Grid = Field(examples=["PERS\nLATG\nSINE\nTERS"])
    rules: Rules | None = Field(None, description="By default, as the command chooses them.")
    ignore_case: bool = True
    ignore_accents: bool = False
    wildcard: Line | None = Field(None, description="A tile that stands for any letter.")


class OneWord(GridAndRules):
    word: Line = Field(min_length=1, examples=["plate"])


class ManyWords(GridAndRules):
    words: Words | None = Field(None, description="By default the grid's own list, or English.")
    min_length: Count | None = Field(1, description="With null: 3 for English, and 1 for a list.")
    all_present: bool = Field(False, description="`words` is the puzzle's own list.")
    by_size: bool = Field(
        False, description="With no rules and no list: Boggle up to 6x6, and lines beyond."
    )


class Dice(RequestBody):
    rows: Side | None = Field(None, description="By default as many as `cols`, or else 4.")
    cols: Side | None = Field(None, description="By default as many as `rows`.")
    seed: Seed | None = None
    min_score: Count | None = None
    containing: list[Line] = Field([], max_length=100)


@router.post("/find", response_model=with_notices(words.FindAnswer), **PUBLIC)
async def find_word(request: Request, body: OneWord) -> Response:
    """The cells that spell one word."""
    return await run(request, words.find_word, body.model_dump())


@router.post("/solve", response_model=with_notices(words.SolveAnswer), **PUBLIC)
async def solve_grid(request: Request, body: ManyWords) -> Response:
    """Every word of a list that the grid holds, as `words solve --json`."""
    return await run(request, words.solve_grid, body.model_dump())


@router.post("/board", response_model=with_notices(ScoredBoardJson), **PUBLIC)
async def roll_board(request: Request, body: Dice) -> Response:
    """A Boggle board."""
    return await run(request, words.roll_board, body.model_dump())


@router.post("/read", **INTERNAL, **FILE_BODY)
async def read_letters(request: Request, reading: Annotated[Reading, Query()]) -> Response:
    """The grid in a file, and the words that came with it."""
    return await run(request, words.read_letters, await reading.of(request))
