"""Loads what a command is given: a file, `-` for standard input, or a board typed in its place."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeAlias

import typer

from gridwise.cli import streams
from gridwise.cli.options import typed_text
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Codes
from gridwise.reading.grids import GRID_FORMATS, read_table
from gridwise.reading.source import Document

if TYPE_CHECKING:
    from gridwise.mines.field import Field
    from gridwise.mines.formats import Board


Renamed: TypeAlias = Mapping[str, str]
"""A command's own names for --format, --encoding or --sheet, which advice to the user must use."""

_USUAL: Renamed = {}
_HOW = "How to read the file, if in doubt:"
BOARD_FORMAT_HELP = f"{_HOW} counts, letters, stars, mine, mbf, id, {', '.join(GRID_FORMATS)}."


def _format_option(help: str) -> object:
    return typer.Option("--format", metavar="NAME", help=help)


GridFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="A grid: a file, - for standard input, or rows typed as abc/def."
    ),
]
BoardFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A board: a file, - for standard input, or a game ID.")
]
Format = Annotated[str | None, _format_option(f"{_HOW} {', '.join(GRID_FORMATS)}.")]
BoardFormat = Annotated[str | None, _format_option(BOARD_FORMAT_HELP)]
WordsFormat = Annotated[str | None, _format_option(f"{_HOW} lines, spaces, csv, json, xlsx.")]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The text's encoding, if in doubt: cp1251."),
]
Sheet = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number from 1."),
]


class Letters(NamedTuple):
    grid: Codes | list[list[str]]
    """ASCII codes if each cell is one ASCII character; otherwise rows, where "" is a hole."""
    word: str | None
    """The word that came with a pasted problem."""
    words: list[str] | None
    """The words that came with a pasted problem or a saved puzzle."""


def load_letters(
    file: str, format: str | None = None, encoding: str | None = None, sheet: str | None = None
) -> Letters:
    with open_document(file, format, encoding, sheet, typed=True) as document:
        cells, extras = read_table(document)
        word, words = extras.get("word"), extras.get("words")
        if not isinstance(word, str | None):
            raise GridError(f"the word must be a string, not {quote(word)}")
        if words is not None:
            from gridwise.reading.wordlists import listed_words

            words = listed_words(words)
        return Letters(cells, word, words)


def load_bombs(
    file: str, format: str | None = None, encoding: str | None = None, sheet: str | None = None
) -> Codes:
    """The codes of W, E and 0."""
    from gridwise.bombs.formats import bomb_codes

    with open_document(file, format, encoding, sheet, typed=True) as document:
        return bomb_codes(document)


def load_words(
    file: str,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    *,
    options: Renamed = _USUAL,
) -> list[str]:
    from gridwise.reading.wordlists import word_list

    with open_document(file, format, encoding, sheet, typed=False, options=options) as document:
        return word_list(document)


def load_board(
    file: str,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    *,
    mines: int | None = None,
    options: Renamed = _USUAL,
) -> "Board":
    """A layout, a position or both. `mines` is the total from --mines, which overrules a header."""
    from gridwise.mines.formats.board import with_total

    board, _ = _load_board_and_click(file, format, encoding, sheet, options=options)
    return board if mines is None else with_total(board, mines)


def load_field(
    file: str, format: str | None = None, encoding: str | None = None, sheet: str | None = None
) -> "Field":
    """A layout to play from its beginning."""
    from gridwise.mines.formats.board import natural_kind, no_layout

    board = load_board(file, format, encoding, sheet)
    if board.field is None:
        raise no_layout("a game")
    if natural_kind(board) == "letters":
        streams.notice("the opened cells of this board are hidden again")
    return board.field


def load_clicks(
    file: str, format: str | None, encoding: str | None, sheet: str | None, typed: list[Cell]
) -> "tuple[Board, list[Cell]]":
    """A board with a layout, and the cells to open: those typed, or else its click or start."""
    from gridwise.mines.formats.board import no_layout

    board, pasted = _load_board_and_click(file, format, encoding, sheet)
    if board.field is None:
        raise no_layout("a reveal")
    if typed:
        return board, typed
    if (default := pasted or board.start) is None:
        raise GridError("this board names no click or start cell: give --click ROW,COL")
    return board, [default]


def _load_board_and_click(
    file: str,
    format: str | None,
    encoding: str | None,
    sheet: str | None,
    *,
    options: Renamed = _USUAL,
) -> "tuple[Board, Cell | None]":
    """A board, and the click that came with a pasted problem."""
    from gridwise.mines.formats.reading import board_with_extras, pasted_cell
    from gridwise.mines.formats.tatham import is_game_id

    is_id = is_game_id(file)
    with open_document(
        file, format, encoding, sheet, typed=True, is_id=is_id, options=options
    ) as document:
        board, extras = board_with_extras(document)
        click = extras.get("click")
        return board, None if click is None else pasted_cell(click, "click")


@contextmanager
def open_document(
    file: str,
    format: str | None,
    encoding: str | None,
    sheet: str | None,
    *,
    typed: bool,
    is_id: bool = False,
    options: Renamed = _USUAL,
) -> Iterator[Document]:
    """Errors in the block name the file, and its notices are printed at the end."""
    if file == "-":
        if sys.stdin is None:
            raise GridError("standard input is closed")
        if sys.stdin.isatty():
            streams.note("Type or paste it, then press Ctrl-D on an empty line.")
        document = Document.open(sys.stdin.buffer, name="standard input")
    elif (is_id or (typed and _is_typed(file))) and not os.path.lexists(file):
        document = Document.open(typed_text(file) + "\n")
        if "/" in file and not is_id:
            document.name = f"{quote(file)} (no such file, so read as rows)"
    else:
        document = Document.open(Path(file))
    document.format = format and format.lower()
    document.encoding = document.encoding or encoding
    document.sheet = sheet

    def renamed(message: str) -> str:
        return re.sub(r"(?<= )--\w+", lambda found: options.get(found[0], found[0]), message)

    try:
        with document.naming_errors():
            yield document
    except GridError as error:
        raise GridError(renamed(str(error))) from None
    for notice in document.notices:
        streams.notice(renamed(notice))


def _is_typed(argument: str) -> bool:
    """Is it rows, and not the mistyped name of a file?"""
    if "\n" in argument or re.search(r"\[\s*[\[\"'“‘]", argument):
        return True
    rows = argument.split("/")
    if len(rows) < 2 or not all(rows) or (rows[0].strip(".") and os.path.isdir(rows[0])):  # noqa: PTH112
        return False
    return not re.search(r"\w\.[A-Za-z]\w+$|^~|[\\_]", argument) and (
        rows[0].strip(".") != ""
        or (len(set(map(len, rows))) == 1 and not argument.strip("./*WEMwem"))
    )
