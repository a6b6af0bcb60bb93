"""Loads what a command is given: a file, `-` for standard input, or a board typed in its place."""

import math
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar

import typer

from gridwise.cli import streams
from gridwise.cli.options import typed_text
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, quote
from gridwise.core.grids import Codes
from gridwise.reading.examples import Example
from gridwise.reading.grids import GRID_FORMATS
from gridwise.reading.source import Document

if TYPE_CHECKING:
    from gridwise.mines.board import Board
    from gridwise.mines.field import Field
    from gridwise.mines.screenshots import Size
    from gridwise.words.questions import Question


_PATH = re.compile(r"[/\\]|^[~.]|\w\.[A-Za-z]\w{1,4}$")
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
Symbols = Annotated[
    list[str] | None,
    typer.Option(
        "--symbols",
        metavar="ROLE=CHARS",
        help="What the file's symbols mean, such as hidden=#, wall=#* or hole=. (repeatable).",
    ),
]
Column = Annotated[
    str | None,
    typer.Option(
        "--column", metavar="NAME|N", help="A word list's column: its header, a number, or all."
    ),
]
Case = Annotated[
    int | None, typer.Option("--case", metavar="N", help="Which of a file's cases, from 1.")
]


@dataclass(frozen=True)
class Reading:
    """The options that say how to read a grid. A command takes them as one parameter."""

    format: Format = None
    encoding: Encoding = None
    sheet: Sheet = None
    symbols: Symbols = None
    column: Column = None
    case: Case = None

    renamed: ClassVar[Mapping[str, str]] = {}
    """The options that go by another name here, which advice to the user must use."""

    def given(self) -> list[str]:
        """The flags of the options that have a value."""
        return [f"--{name}" for name, value in vars(self).items() if value not in (None, [])]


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
class ListReading:
    """For a list of words that is given beside a grid."""

    format: Annotated[str | None, _option("--words-format", "--format for the words.")] = None
    encoding: Annotated[
        str | None, _option("--words-encoding", "For the words, if not --encoding.")
    ] = None
    sheet: Annotated[str | None, _option("--words-sheet", "--sheet for the words.")] = None
    column: Annotated[str | None, _option("--words-column", "The same as --column.")] = None

    def beside(self, grid: Reading) -> Reading:
        """With what the grid's options say of the list too."""
        encoding, column = self.encoding or grid.encoding, self.column or grid.column
        return _BesideGrid(self.format, encoding, self.sheet, column=column)


class _BesideGrid(Reading):
    renamed: ClassVar = {name: f"words_{name}" for name in ("format", "encoding", "sheet")}


DETECT = Reading()


def load_letters(file: str, reading: Reading = DETECT, *, boggle: bool = False) -> "Question":
    from gridwise.words.questions import read_question

    is_board = boggle and file.isalpha() and len(file) > 8 and _is_square(file)
    with open_document(file, reading, typed=True, is_text=is_board) as document:
        return read_question(document, boggle=boggle)


def load_bombs(file: str, reading: Reading = DETECT) -> Codes:
    """The codes of W, E and 0."""
    return load_bomb_example(file, reading)[0]


def load_bomb_example(file: str, reading: Reading) -> tuple[Codes, Example]:
    from gridwise.bombs.formats import codes_with_extras

    with open_document(file, reading, typed=True) as document:
        codes, extras = codes_with_extras(document)
        return codes, Example.of(extras)


def load_words(file: str, reading: Reading = DETECT) -> list[str]:
    """The words of a file, or those typed in its place."""
    from gridwise.reading.wordlists import word_list

    with open_document(file, reading, typed=False, is_text=_is_word(file)) as document:
        return word_list(document)


def compare(example: Example, ours: object) -> None:
    """Say whether our answer is the one that a pasted problem gives, if it gives one."""
    if example.output is not None:
        streams.notice(example.verdict(ours))


def load_board(
    file: str, reading: Reading = DETECT, *, mines: int | None = None, size: "Size | None" = None
) -> "Board":
    """A layout, a position or both. `mines` is the total from --mines, which overrules a header."""
    from gridwise.mines.board import with_total

    board, *_ = _load_board_and_click(file, reading, size)
    return board if mines is None else with_total(board, mines)


def load_field(file: str, reading: Reading = DETECT) -> "Field":
    """A layout to play from its beginning."""
    from gridwise.mines.board import natural_kind, no_layout

    board = load_board(file, reading)
    if board.field is None:
        raise no_layout("a game")
    if natural_kind(board) == "letters":
        streams.notice("the opened cells of this board are hidden again")
    return board.field


def load_clicks(file: str, reading: Reading, typed: list[Cell]) -> "tuple[Board, list[Cell]]":
    """A board with a layout, and the cells to open: those typed, or else its click or start."""
    return load_reveal(file, reading, typed)[:2]


def load_reveal(
    file: str, reading: Reading, typed: list[Cell]
) -> "tuple[Board, list[Cell], Example]":
    """As `load_clicks`, with a pasted problem's answer if the click is the problem's."""
    from gridwise.mines.board import no_layout

    board, pasted, example = _load_board_and_click(file, reading)
    if board.field is None:
        raise no_layout("a reveal")
    if typed:
        return board, typed, example if typed == [pasted] else Example()
    if (default := pasted or board.start) is None:
        raise GridError("this board names no click or start cell: give --click ROW,COL")
    return board, [default], example


def _load_board_and_click(
    file: str, reading: Reading, size: "Size | None" = None
) -> "tuple[Board, Cell | None, Example]":
    """A board, and the click that came with a pasted problem."""
    from gridwise.mines.formats.reading import board_with_extras, pasted_cell
    from gridwise.mines.formats.tatham import is_game_id
    from gridwise.mines.screenshots import NO_SIZE

    with open_document(file, reading, typed=True, is_text=is_game_id(file)) as document:
        board, extras = board_with_extras(document, size or NO_SIZE)
        click = extras.get("click")
        return board, None if click is None else pasted_cell(click, "click"), Example.of(extras)


@contextmanager
def open_document(
    file: str, reading: Reading, *, typed: bool, is_text: bool = False
) -> Iterator[Document]:
    """Errors in the block name the file, and its notices are printed at the end.

    Where no file has the name, it is the text itself if `is_text`, or if it looks like a grid's
    rows (with `typed`) or like a list of words (without).
    """
    is_rows = typed and not is_text and _is_typed(file)
    is_text = is_text or is_rows or (not typed and _is_list(file))
    if file == "-":
        if sys.stdin is None:
            raise GridError("standard input is closed")
        if sys.stdin.isatty():
            streams.note("Type or paste it, then press Ctrl-D on an empty line.")
        document = Document.open(sys.stdin.buffer, name="standard input")
    elif is_text and not os.path.lexists(file):
        document = Document.open(typed_text(file) + "\n")
        if is_rows and "/" in file:
            document.name = f"{quote(file)} (no such file, so read as rows)"
        elif not typed and "\n" not in file:
            document.tell(f"there is no file {quote(file)}, so it is read as the words themselves")
    else:
        document = Document.open(Path(file))
    document.format = reading.format and reading.format.lower()
    document.encoding = document.encoding or reading.encoding
    document.sheet, document.column, document.case = reading.sheet, reading.column, reading.case
    document.symbols = [typed_text(one) for one in reading.symbols or ()]
    # Any other keyword in a message stands for a value in the file, not for a flag.
    flags = *vars(reading), "mines", "rows", "cols", "cut"
    keywords = {name: reading.renamed.get(name, name) for name in flags}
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


def _is_square(letters: str) -> bool:
    sizes = len(letters), len(letters) - letters.lower().count("qu")
    return any(math.isqrt(size) ** 2 == size for size in sizes)


def _is_list(argument: str) -> bool:
    """Is it several words, and not the mistyped name of a file?"""
    return bool(re.search(r"[,;\n]|^\[", argument)) and not _PATH.search(argument)


def _is_word(argument: str) -> bool:
    """Is it one word, and unlike the name of any file in the working folder?"""
    if _PATH.search(argument) or re.search(r"_|^\W*$", argument) or os.path.lexists(argument):
        return False
    import difflib

    stems = [path.stem.lower() for path in Path().iterdir()]
    if difflib.get_close_matches(argument.lower(), stems, cutoff=0.8):
        raise GridError(
            f"there is no file {quote(argument)}; if it is a word, add a comma after it"
        )
    return True
