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
from gridwise.web.tasks.pdf_pages import page_count, page_png
from gridwise.words.puzzle import collection
from gridwise.words.puzzle.building import check_one_shape
from gridwise.words.puzzle.collection import Part
from gridwise.words.puzzle.formats import read_puzzles
from gridwise.words.puzzle.listing import wants_clues
from gridwise.words.puzzle.masks import with_mask_file
from gridwise.words.puzzle.options import BookOptions, PageOptions, PuzzleOptions, SheetOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.saving import check_kind, write_puzzles

Layout = TypeVar("Layout", bound=PageOptions)

_TABLE_ROWS, _TABLE_COLUMNS = 5, 40


class GridFacts(TypedDict):
    """The size of a puzzle, and how many words and clues it has."""

    rows: int
    cols: int
    words: int
    clues: int


class MadeFile(TypedDict):
    """A file to download. `data` is its bytes in base64, and only a PDF has `pages`."""

    name: str
    data: str
    pages: int | None
    grids: list[GridFacts]
    seed: int
    notices: list[str]


class MadeCover(TypedDict):
    """A cover's PDF and a picture of it, both in base64."""

    name: str
    data: str
    png: str


class MadeBook(MadeFile):
    """`spine` and `cover_size` are in inches."""

    first_puzzle_page: int
    spine: float
    cover_size: list[float]
    cover: MadeCover | None


def make_sheet(body: JsonObject) -> MadeFile:
    kind, options, file = body["kind"], _page_options(SheetOptions, body), io.BytesIO()
    with errors_about("kind"):
        check_kind(f".{kind}", body["copies"], options)
    with errors_about("words"):
        puzzles = collection.sheet_puzzles(
            _parts(body, options),
            _puzzle_options(body),
            title=body["title"] or None,
            copies=body["copies"],
            progress=progress.stage("Placing words"),
        )
        write_puzzles(puzzles, file, options, format=kind, progress=progress.stage("Drawing pages"))
    return _made(file.getvalue(), puzzles[0].title, kind, puzzles, puzzles[0].seed)


def make_book(body: JsonObject) -> MadeBook:
    from gridwise.words.puzzle.book.files import write_book

    options, file = _page_options(BookOptions, body), io.BytesIO()
    cover, report = io.BytesIO() if body["cover"] else None, progress.stage("Making the book")
    with errors_about("words"):
        parts, making = _parts(body, options), _puzzle_options(body)
        collection.check_options_apply(parts, making)
        book = write_book(parts, file, making, options, cover=cover, progress=report)
    return {
        **_made(file.getvalue(), options.title, "pdf", book.puzzles, book.seed),
        "first_puzzle_page": book.first_puzzle_page,
        "spine": book.spine,
        "cover_size": list(book.cover_size),
        "cover": _made_cover(cover.getvalue(), options.title) if cover else None,
    }


def draw_page(pdf: bytes, number: int) -> JsonObject:
    return {"png": _encoded(page_png(pdf, number))}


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
        check_one_shape(options.shape, body["mask"])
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


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower())[:60].strip("-") or "word-search"


def _made(data: bytes, title: str, kind: str, puzzles: Sequence[Puzzle], seed: int) -> MadeFile:
    """The job adds the notices."""
    return {
        "name": f"{_stem(title)}.{kind}",
        "data": _encoded(data),
        "pages": page_count(data) if kind == "pdf" else None,
        "grids": list(map(_facts, puzzles)),
        "seed": seed,
        "notices": [],
    }


def _facts(puzzle: Puzzle) -> GridFacts:
    rows, cols = len(puzzle.grid), len(puzzle.grid[0])
    return {"rows": rows, "cols": cols, "words": len(puzzle.words), "clues": len(puzzle.clues)}


def _made_cover(pdf: bytes, title: str) -> MadeCover:
    """It is drawn at once, since with a photograph it may be too large to send back."""
    name = f"{_stem(title)}-cover.pdf"
    return {"name": name, "data": _encoded(pdf), "png": _encoded(page_png(pdf, 1))}
