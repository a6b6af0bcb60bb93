"""Word-search puzzles to print or to play."""

from dataclasses import fields
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, create_model

from gridwise.core.limits import MAX_BACK_TEXT, MAX_COPIES, MAX_PUZZLE_SIDE
from gridwise.core.options import field_summary
from gridwise.core.types import JsonObject
from gridwise.formats.options import LIST_OPTIONS
from gridwise.web.limits import MAX_WEB_BODY_BYTES
from gridwise.web.replies import run
from gridwise.web.routes.shapes import (
    FILE_BODY,
    INTERNAL,
    PUBLIC,
    Line,
    Reading,
    RequestBody,
    Seed,
    Words,
    reading_fields,
)
from gridwise.web.tasks import worksheets
from gridwise.words.puzzle.options import (
    BookOptions,
    Format,
    PuzzleOptions,
    SheetOptions,
)

router = APIRouter(prefix="/worksheets")

Side = Annotated[int, Field(ge=1, le=MAX_PUZZLE_SIDE)]
File = Annotated[str, Field(max_length=MAX_WEB_BODY_BYTES, description="A file's bytes in base64.")]

_NARROWER: dict[str, object] = {
    "rows": Side | None,
    "cols": Side | None,
    "pick": Annotated[int, Field(ge=1)] | None,
    "seed": Seed | None,
    "directions": Annotated[list[Line], Field(max_length=8)] | None,
    "shape": Line | None,
    "mask": File | None,
    "avoid": Words | None,
    "font": File | None,
    "cover_image": File | None,
    "back_text": Annotated[str, Field(max_length=MAX_BACK_TEXT)],
}
"""What a request may give for an option, where the library takes more. It is never a path."""


_LIST_OPTIONS = reading_fields("format", *LIST_OPTIONS)


class Lists(create_model("Options", __base__=RequestBody, **_LIST_OPTIONS)):  # type: ignore[misc]
    words: Words = Field(examples=["cat\ndog\nrabbit"])
    saved: File | None = Field(
        None, description="Saved puzzles or a saved book, in base64, to print in place of `words`."
    )
    clues: bool | None = Field(None, description="Whether a second column holds clues.")


def _with_options(*groups: type) -> type[Lists]:
    """A body that has the lists, and a field for each option of the library's groups."""
    texts: dict[object, object] = {str: Line, str | None: Line | None}
    declared: JsonObject = {}
    for group in groups:
        for field in fields(group):
            allowed = _NARROWER.get(field.name) or texts.get(field.type, field.type)
            summary = field_summary(group, field.name)
            declared[field.name] = allowed, Field(field.default, description=summary)
    return create_model("Options", __base__=Lists, **declared)


class Sheet(_with_options(PuzzleOptions, SheetOptions)):  # type: ignore[misc]
    """The options are those of `words.make_puzzle` and `gridwise.save_puzzles`."""

    title: Line = Field("", description="The heading of the page.")
    kind: Format = "pdf"
    copies: int = Field(1, ge=1, le=MAX_COPIES)


class Book(_with_options(PuzzleOptions, BookOptions)):  # type: ignore[misc]
    """Each heading in `words`, such as "# Animals", or each theme in a column, is a puzzle."""

    cover: bool = Field(False, description="Make its cover too.")


class Table(Lists):
    book: bool = False
    listing: Line | None = None


@router.post("/file", response_model=worksheets.MadeFile, **PUBLIC)
async def make_sheet(request: Request, body: Sheet) -> Response:
    """A worksheet, a class set, or a page to play on."""
    return await run(request, worksheets.make_sheet, {"body": body.model_dump()}, long=True)


@router.post("/book", response_model=worksheets.MadeBook, **PUBLIC)
async def make_book(request: Request, body: Book) -> Response:
    """A PDF that is ready for print on demand."""
    return await run(request, worksheets.make_book, {"body": body.model_dump()}, long=True)


@router.post("/page", **INTERNAL, **FILE_BODY)
async def draw_page(request: Request, number: Annotated[int, Query(ge=1, le=10_000)]) -> Response:
    """One page of a PDF that was made here, as a PNG in base64."""
    return await run(request, worksheets.draw_page, {"pdf": await request.body(), "number": number})


@router.post("/table", **INTERNAL)
async def show_table(request: Request, body: Table) -> Response:
    """The first rows of a list, with the role of each column or the reader's question."""
    return await run(request, worksheets.list_table, {"body": body.model_dump()})


@router.post("/read", **INTERNAL, **FILE_BODY)
async def read_lists(request: Request, reading: Annotated[Reading, Query()]) -> Response:
    """The word lists in a file."""
    return await run(request, worksheets.read_lists, await reading.of(request))
