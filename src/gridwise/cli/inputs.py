"""Loads what a command is given: a file, `-` for standard input, or a board typed in its place."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple

import typer

from gridwise.cli import streams
from gridwise.cli.options import typed_text
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, quote
from gridwise.core.grids import Codes
from gridwise.reading.grids import GRID_FORMATS, read_table
from gridwise.reading.source import Document

if TYPE_CHECKING:
    from gridwise.mines.field import Field
    from gridwise.mines.formats import Board


_HOW = "How to read the file, if in doubt:"
BOARD_FORMAT_HELP = f"{_HOW} counts, letters, stars, mine, mbf, id, {', '.join(GRID_FORMATS)}."


def _option(flag: str, help: str) -> object:
    return typer.Option(flag, metavar="NAME", help=help)


GridFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="A grid: a file, - for standard input, or rows typed as abc/def."
    ),
]
BoardFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A board: a file, - for standard input, or a game ID.")
]
Format = Annotated[str | None, _option("--format", f"{_HOW} {', '.join(GRID_FORMATS)}.")]
BoardFormat = Annotated[str | None, _option("--format", BOARD_FORMAT_HELP)]
WordsFormat = Annotated[str | None, _option("--format", f"{_HOW} lines, spaces, csv, json, xlsx.")]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The text's encoding, if in doubt: cp1251."),
]
Sheet = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number from 1."),
]


@dataclass(frozen=True)
class Reading:
    """The options that say how to read a grid. A command takes them as one parameter."""

    format: Format = None
    encoding: Encoding = None
    sheet: Sheet = None

    renamed: ClassVar[Mapping[str, str]] = {}
    """The options that go by another name here, which advice to the user must use."""

    def given(self) -> list[str]:
        """The flags of the options that have a value."""
        return [f"--{name}" for name, value in vars(self).items() if value is not None]


@dataclass(frozen=True)
class BoardReading(Reading):
    format: BoardFormat = None


@dataclass(frozen=True)
class ConvertReading(Reading):
    """For a command whose --format is the one to write."""

    format: Annotated[str | None, _option("--from", BOARD_FORMAT_HELP)] = None

    renamed: ClassVar = {"format": "from"}


@dataclass(frozen=True)
class WordsReading(Reading):
    format: WordsFormat = None


@dataclass(frozen=True)
class ListReading(Reading):
    """For a list of words that is given beside a grid."""

    format: Annotated[str | None, _option("--words-format", "--format for the words.")] = None
    encoding: Annotated[
        str | None, _option("--words-encoding", "For the words, if not --encoding.")
    ] = None
    sheet: Annotated[str | None, _option("--words-sheet", "--sheet for the words.")] = None

    renamed: ClassVar = {name: f"words_{name}" for name in ("format", "encoding", "sheet")}


DETECT = Reading()


class Letters(NamedTuple):
    grid: Codes | list[list[str]]
    """ASCII codes if each cell is one ASCII character; otherwise rows, where "" is a hole."""
    word: str | None
    """The word that came with a pasted problem."""
    words: list[str] | None
    """The words that came with a pasted problem or a saved puzzle."""


def load_letters(file: str, reading: Reading = DETECT) -> Letters:
    with open_document(file, reading, typed=True) as document:
        cells, extras = read_table(document)
        word, words = extras.get("word"), extras.get("words")
        if not isinstance(word, str | None):
            raise GridError(f"the word must be a string, not {quote(word)}")
        if words is not None:
            from gridwise.reading.wordlists import distinct, listed_entries

            words = distinct(entry.word for entry in listed_entries(words))
        return Letters(cells, word, words)


def load_bombs(file: str, reading: Reading = DETECT) -> Codes:
    """The codes of W, E and 0."""
    from gridwise.bombs.formats import bomb_codes

    with open_document(file, reading, typed=True) as document:
        return bomb_codes(document)


def load_words(file: str, reading: Reading = DETECT) -> list[str]:
    from gridwise.reading.wordlists import word_list

    with open_document(file, reading, typed=False) as document:
        return word_list(document)


def load_board(file: str, reading: Reading = DETECT, *, mines: int | None = None) -> "Board":
    """A layout, a position or both. `mines` is the total from --mines, which overrules a header."""
    from gridwise.mines.formats.board import with_total

    board, _ = _load_board_and_click(file, reading)
    return board if mines is None else with_total(board, mines)


def load_field(file: str, reading: Reading = DETECT) -> "Field":
    """A layout to play from its beginning."""
    from gridwise.mines.formats.board import natural_kind, no_layout

    board = load_board(file, reading)
    if board.field is None:
        raise no_layout("a game")
    if natural_kind(board) == "letters":
        streams.notice("the opened cells of this board are hidden again")
    return board.field


def load_clicks(file: str, reading: Reading, typed: list[Cell]) -> "tuple[Board, list[Cell]]":
    """A board with a layout, and the cells to open: those typed, or else its click or start."""
    from gridwise.mines.formats.board import no_layout

    board, pasted = _load_board_and_click(file, reading)
    if board.field is None:
        raise no_layout("a reveal")
    if typed:
        return board, typed
    if (default := pasted or board.start) is None:
        raise GridError("this board names no click or start cell: give --click ROW,COL")
    return board, [default]


def _load_board_and_click(file: str, reading: Reading) -> "tuple[Board, Cell | None]":
    """A board, and the click that came with a pasted problem."""
    from gridwise.mines.formats.reading import board_with_extras, pasted_cell
    from gridwise.mines.formats.tatham import is_game_id

    is_id = is_game_id(file)
    with open_document(file, reading, typed=True, is_id=is_id) as document:
        board, extras = board_with_extras(document)
        click = extras.get("click")
        return board, None if click is None else pasted_cell(click, "click")


@contextmanager
def open_document(
    file: str, reading: Reading, *, typed: bool, is_id: bool = False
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
    document.format = reading.format and reading.format.lower()
    document.encoding = document.encoding or reading.encoding
    document.sheet = reading.sheet
    # Any other keyword in a message stands for a value in the file, not for a flag.
    keywords = {name: reading.renamed.get(name, name) for name in vars(reading)}
    try:
        with document.naming_errors():
            yield document
    except GridError as error:
        raise GridError(error.message.renamed(keywords)) from None
    for notice in document.notices:
        streams.notice(Message(notice).renamed(keywords))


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
