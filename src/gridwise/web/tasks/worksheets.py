"""Worksheets and books. A file comes and goes as bytes, so no request can name a path."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from typing_extensions import TypedDict

from gridwise.core.options import take_options
from gridwise.core.types import JsonObject
from gridwise.formats.lists.preview import list_text, preview
from gridwise.formats.lists.reading import WordList
from gridwise.formats.options import LIST_OPTIONS, ReadOptions
from gridwise.formats.questions import Ambiguous
from gridwise.formats.source import Document
from gridwise.web.errors import RequestError, errors_about, question_data
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import listed, typed
from gridwise.words.puzzle import collection
from gridwise.words.puzzle.collection import Part
from gridwise.words.puzzle.formats import read_puzzles
from gridwise.words.puzzle.listing import wants_clues
from gridwise.words.puzzle.masks import with_mask_file
from gridwise.words.puzzle.options import BookOptions, PageOptions, PuzzleOptions, SheetOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.saving import check_kind, write_puzzles

Layout = TypeVar("Layout", bound=PageOptions)

_TABLE_ROWS, _TABLE_COLUMNS = 5, 40


class MadeFile(TypedDict):
    """A file to download. `data` is its bytes in base64."""

    name: str
    data: str
    seed: int
    notices: list[str]


def make_sheet(body: JsonObject) -> MadeFile:
    kind, options, file = body["kind"], _page_options(SheetOptions, body), io.BytesIO()
    with errors_about("kind"):
        check_kind(f".{kind}", body["copies"], options)
    with errors_about("words"):
        puzzles = _sheet_puzzles(body, options, body["copies"])
        write_puzzles(puzzles, file, options, format=kind, progress=progress.stage("Drawing pages"))
    return _made(file, puzzles[0].title, kind, puzzles[0].seed)


def make_book(body: JsonObject) -> MadeFile:
    from gridwise.words.puzzle.book.files import write_book

    options, file = _page_options(BookOptions, body), io.BytesIO()
    with errors_about("words"):
        parts, making = _parts(body, options), _puzzle_options(body)
        collection.check_options_apply(parts, making)
        book = write_book(parts, file, making, options, progress=progress.stage("Making the book"))
    return _made(file, options.title, "pdf", book.seed)


def preview_page(body: JsonObject) -> JsonObject:
    from gridwise.words.puzzle.book.files import book_page

    with errors_about("words"):
        if body["trim"] is None:
            sheet, file, count = _page_options(SheetOptions, body), io.BytesIO(), 1
            puzzle = _sheet_puzzles(body, sheet, 1)[0]
            write_puzzles([puzzle], file, sheet, format="svg")
            svg = file.getvalue().decode()
        else:
            book = _page_options(BookOptions, body)
            parts = _parts(body, book)
            count = len(parts)
            puzzle, svg = book_page(
                parts, min(body["page"], count - 1), _puzzle_options(body), book
            )
    return {
        "svg": svg,
        "lists": count,
        "words": len(puzzle.words),
        "clues": len(puzzle.clues),
        "size": [len(puzzle.grid), len(puzzle.grid[0])],
    }


def read_lists(document: Document) -> JsonObject:
    """A file that raises a question comes back only as its text, for the table to ask about."""
    with errors_about("file"):
        text = list_text(document)
        try:
            parts = collection.parts_of(document, clues=None)
        except Ambiguous:
            if text is None:
                raise
            parts = []
    lists = [
        part if isinstance(part, WordList) else WordList(part.title, part.words, part.clues)
        for part in parts
    ]
    return {
        "text": text and text._asdict(),
        "name": collection.title_of(document),
        "lists": [one._asdict() for one in lists],
        "saved": [part.to_dict() for part in parts if isinstance(part, Puzzle)],
    }


def list_table(body: JsonObject) -> JsonObject:
    document, clues = _list_document(body)
    if not (shown := preview(document, themes=body["book"], clues=clues)):
        return {"rows": [], "count": 0, "header": False, "roles": None, "question": None}
    return {
        "rows": [row[:_TABLE_COLUMNS] for row in shown.rows[:_TABLE_ROWS]],
        "count": len(shown.rows),
        "header": shown.has_header,
        "roles": shown.roles,
        "question": shown.question and question_data(shown.question),
    }


def _list_document(body: JsonObject) -> tuple[Document, bool | None]:
    """The typed list, and whether clues are asked for."""
    given = {name: body[name] for name in ("format", *LIST_OPTIONS) if body[name] != ""}
    document = typed(body["words"], options := ReadOptions(**given))
    if body["clues"] is False and options.column is None:
        shown = preview(document, themes=False, clues=False)
        if shown and not shown.has_header:  # Only a header sets a column apart, then.
            document = typed(body["words"], replace(options, header=False, column="all"))
    return document, wants_clues(body["listing"]) if body["clues"] is None else body["clues"]


def _sheet_puzzles(body: JsonObject, options: SheetOptions, copies: int) -> list[Puzzle]:
    return collection.sheet_puzzles(
        _parts(body, options),
        _puzzle_options(body),
        title=body["title"] or None,
        copies=copies,
        progress=progress.stage("Placing words"),
    )


def _parts(body: JsonObject, options: PageOptions) -> Sequence[Part]:
    if body["saved"] is not None:
        with errors_about("saved"):
            return read_puzzles(_decoded(body, "saved"))
    document, clues = _list_document(body)
    read = collection.parts_of if isinstance(options, BookOptions) else collection.sheet_parts
    parts = read(document, clues=clues)
    collection.check_count(len(parts))
    return parts


def _puzzle_options(body: JsonObject) -> PuzzleOptions:
    avoid = listed(body["avoid"], "avoid") if body["avoid"] else None
    own = {"avoid": avoid, "mask": None, "instructions": body["instructions"] or None}
    options = take_options(PuzzleOptions, body | own)
    if body["mask"] is None:
        return options
    with errors_about("mask"):
        return with_mask_file(options, _decoded(body, "mask"))


def _page_options(group: type[Layout], body: JsonObject) -> Layout:
    font = None
    if body["font"] is not None:
        from gridwise.picture.font_files import users_font

        font = _decoded(body, "font")
        with errors_about("font"):
            users_font(font, embedded=body.get("kind") != "png")
    image = None if body.get("cover_image") is None else _decoded(body, "cover_image")
    return take_options(group, body | {"font": font, "cover_image": image})


def _decoded(body: JsonObject, field: str) -> bytes:
    try:
        return base64.b64decode(body[field], validate=True)
    except ValueError:
        raise RequestError(422, "This should be a file's bytes in base64.", field) from None


def _made(file: io.BytesIO, title: str, kind: str, seed: int) -> MadeFile:
    """The job adds the notices."""
    stem = re.sub(r"\W+", "-", title.lower())[:60].strip("-") or "word-search"
    data = base64.b64encode(file.getvalue()).decode()
    return {"name": f"{stem}.{kind}", "data": data, "seed": seed, "notices": []}
