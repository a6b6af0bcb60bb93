"""Word-search puzzles to print or to play."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from gridwise.core.limits import MAX_COPIES, MAX_PUZZLE_SIDE
from gridwise.web.limits import MAX_WEB_BODY_BYTES
from gridwise.web.replies import run
from gridwise.web.routes.shapes import (
    FILE_BODY,
    INTERNAL,
    PUBLIC,
    Answer,
    Asked,
    Line,
    Reading,
    Seed,
    Words,
)
from gridwise.web.tasks import worksheets

router = APIRouter(prefix="/worksheets")

Side = Annotated[int, Field(ge=1, le=MAX_PUZZLE_SIDE)]
File = Annotated[str, Field(max_length=MAX_WEB_BODY_BYTES, description="A file's bytes in base64.")]


class Recipe(Asked):
    """The options are those of `words.make_puzzle` and `gridwise.save_puzzles`."""

    words: Words = Field(examples=["cat\ndog\nrabbit"])
    saved: File | None = Field(
        None, description="Saved puzzles or a saved book, in base64, to print in place of `words`."
    )
    clues: bool | None = Field(None, description="Whether a second column holds clues.")
    column: Line | None = Field(None, description="That of the words, by header or from 1.")
    title: Line = ""
    instructions: Line = ""
    rows: Side | None = None
    cols: Side | None = None
    seed: Seed | None = None
    difficulty: Literal["easy", "medium", "hard"] | None = None
    directions: Annotated[list[Line], Field(max_length=8)] | None = None
    shape: Line | None = None
    mask: File | None = None
    message: Line = ""
    case: Literal["upper", "lower"] = "upper"
    language: Line | None = None
    avoid: Words | None = None
    overlap: bool = True
    filler: Literal["words", "alphabet"] = "words"
    accents: bool = True
    winding: bool = False
    listing: Literal["words", "clues", "first-letters", "none"] | None = None
    grid_lines: bool = False
    large_print: bool = False
    font: File | None = None


class Page(Recipe):
    paper: Literal["a4", "letter"] = "a4"
    answers: bool | None = None


class Sheet(Page):
    kind: Literal["pdf", "html", "png", "svg", "txt", "csv", "json"] = "pdf"
    copies: int = Field(1, ge=1, le=MAX_COPIES)
    grid_only: bool = False


class Book(Recipe):
    """Each heading in `words`, such as "# Animals", or each theme in a column, is a puzzle."""

    trim: Line = "6x9"
    subtitle: Line = ""
    author: Line = ""
    copyright: Line = ""
    contents: bool = False
    solutions: Literal[0, 1, 2, 4, 6] | None = None


class Preview(Page):
    trim: Line | None = Field(None, description="Show a page of a book of this size.")
    page: int = Field(0, ge=0, le=10_000, description="Which of the book's lists.")


class Made(Answer):
    name: str
    data: File
    seed: int
    notices: list[str]


@router.post("/file", response_model=Made, **PUBLIC)
async def make_sheet(request: Request, asked: Sheet) -> Response:
    """A worksheet, a class set, or a page to play on."""
    return await run(request, worksheets.make_sheet, asked.model_dump(), long=True)


@router.post("/book", response_model=Made, **PUBLIC)
async def make_book(request: Request, asked: Book) -> Response:
    """A PDF that is ready for print on demand."""
    return await run(request, worksheets.make_book, asked.model_dump(), long=True)


@router.post("/preview", **INTERNAL)
async def preview_page(request: Request, asked: Preview) -> Response:
    """One page, as SVG."""
    return await run(request, worksheets.preview_page, asked.model_dump())


@router.post("/read", **INTERNAL, **FILE_BODY)
async def read_lists(request: Request, reading: Annotated[Reading, Query()]) -> Response:
    """The word lists in a file."""
    return await run(request, worksheets.read_lists, await reading.of(request))
