"""Loads what a command is given: a file, `-` for standard input, or a board typed in its place."""

import math
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise.cli import streams
from gridwise.cli.groups import Flag, Group
from gridwise.cli.options import typed_text
from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, quote
from gridwise.core.notices import collect_notices, notify
from gridwise.formats.options import (
    DETECT,
    FILE_OPTIONS,
    GRID_FORMATS,
    GRID_OPTIONS,
    LIST_FORMATS,
    LIST_OPTIONS,
    ReadOptions,
)
from gridwise.formats.source import Document

if TYPE_CHECKING:
    from gridwise.bombs.formats import BombFile
    from gridwise.formats.grids.reading import Example
    from gridwise.mines.board import Board
    from gridwise.mines.field import Field
    from gridwise.mines.formats.reading import BoardFile as ReadBoard
    from gridwise.mines.screenshots import Size
    from gridwise.words.questions import Question

_PATH = re.compile(r"[/\\]|^[~.]|\w\.[A-Za-z]\w{1,4}$")
_TITLE = "Reading the file, if in doubt"
_BOARD_FORMATS = ("counts", "letters", "stars", "mine", "mbf", "id", *GRID_FORMATS)
_METAVARS = {"encoding": "NAME", "sheet": "NAME|N"} | dict.fromkeys(LIST_OPTIONS[1:], "NAME|N")


def _group(
    names: Sequence[str], formats: Sequence[str], symbols: str = "", prefix: str = ""
) -> Group:
    """The reading options that apply to one kind of file. `symbols` is an example for its game."""
    flags = {name: Flag(metavar=metavar) for name, metavar in _METAVARS.items()}
    flags["format"] = Flag(metavar="NAME", help=f"One of {', '.join(formats)}.", parse=str.lower)
    meanings = f"What the file's symbols mean, such as {symbols} (repeatable)."
    flags["symbols"] = Flag(metavar="ROLE=CHARS", help=meanings, type=list[str])
    title = "Reading the file of --words, if in doubt" if prefix else _TITLE
    return Group(only=names, prefix=prefix, title=title, flags=flags)


GridFile = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="A grid: a file, - for standard input, or rows typed as abc/def."
    ),
]
BoardFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A board: a file, - for standard input, or a game ID.")
]
_OF_GRIDS = (*FILE_OPTIONS, *GRID_OPTIONS)
_OF_LISTS = (*FILE_OPTIONS, "header", "column", "clue_column")
_OF_BOARDS = _group(_OF_GRIDS, _BOARD_FORMATS, "hidden=#")
_BESIDE_GRID = ("format", "encoding", "sheet")

Reading = Annotated[
    ReadOptions, _group((*_OF_GRIDS, "header", "column"), GRID_FORMATS, "hole=. or wall=#")
]
"""For a grid of any game, which may have a list of words beside it."""
BombsReading = Annotated[ReadOptions, _group(_OF_GRIDS, GRID_FORMATS, "wall=#")]
BoardReading = Annotated[ReadOptions, _OF_BOARDS]
ConvertReading = Annotated[ReadOptions, _OF_BOARDS._replace(without=["format"])]
"""For a command whose --format is the one to write."""
FromFormat = Annotated[
    str | None,
    typer.Option(
        "--from", metavar="NAME", help=_OF_BOARDS.flags["format"].help, rich_help_panel=_TITLE
    ),
]
LettersReading = Annotated[
    ReadOptions, _group([*dict.fromkeys(_OF_GRIDS + _OF_LISTS), "puzzle"], GRID_FORMATS, "hole=.")
]
"""The options of a list are for the one beside the grid."""
WordsReading = Annotated[ReadOptions, _group(_OF_LISTS, LIST_FORMATS)]
ThemesReading = Annotated[ReadOptions, _group((*FILE_OPTIONS, *LIST_OPTIONS), LIST_FORMATS)]
ListReading = Annotated[ReadOptions, _group(_BESIDE_GRID, LIST_FORMATS, prefix="words")]


def load_letters(file: str, reading: ReadOptions = DETECT, *, boggle: bool = False) -> "Question":
    from gridwise.cli.progress import progress
    from gridwise.words.questions import read_question
    from gridwise.words.scans import is_scan

    is_board = boggle and file.isalpha() and len(file) > 8 and _is_square(file)
    with open_document(file, reading, typed=True, is_text=is_board) as document:
        with progress("Reading the letters") if is_scan(document.data) else nullcontext():
            question = read_question(document, boggle=boggle)
        if question.scan and question.scan.doubts:
            notify(f"{question.scan.doubts_text()}: compare with the picture")
    return question


def load_bombs(file: str, reading: ReadOptions = DETECT) -> Codes:
    """The codes of W, E and 0."""
    return load_bomb_example(file, reading).codes


def load_bomb_example(file: str, reading: ReadOptions) -> "BombFile":
    from gridwise.bombs.formats import read_bomb_file

    with open_document(file, reading, typed=True) as document:
        return read_bomb_file(document)


def load_words(
    file: str, reading: ReadOptions = DETECT, *, flags: Mapping[str, str] = {}
) -> list[str]:
    """The words of a file, or those typed in its place."""
    from gridwise.formats.lists.reading import read_lists

    with open_document(file, reading, typed=False, is_text=_is_word(file), flags=flags) as document:
        return read_lists(document, clues=False)[0].words


def load_words_beside(file: str, own: ReadOptions, grid: ReadOptions) -> list[str]:
    """A list that is given beside a grid, with what the grid's options say of it too."""
    shared = {name: getattr(grid, name) for name in LIST_OPTIONS}
    reading = replace(own, encoding=own.encoding or grid.encoding, **shared)
    return load_words(file, reading, flags={name: f"words_{name}" for name in _BESIDE_GRID})


def load_call(argument: str) -> str:
    """The arguments of a solution: what was typed, or what the file of that name holds."""
    from gridwise.formats.text import read_text

    is_file = argument == "-" or re.fullmatch(r"[^=\[\n]*\w\.[A-Za-z]\w+", argument)
    if not (is_file or os.path.isfile(argument)):  # noqa: PTH113
        return typed_text(argument)
    with open_document(argument, typed=True) as document:
        return read_text(document)


def compare(example: "Example", ours: object) -> None:
    """Say whether our answer is the one that a pasted problem gives, if it gives one."""
    if example.output is not None:
        notify(example.verdict(ours))


def load_board(
    file: str,
    reading: ReadOptions = DETECT,
    *,
    mines: int | None = None,
    size: "Size | None" = None,
    flags: Mapping[str, str] = {},
    echo_picture: bool = False,
) -> "Board":
    """A layout, a position or both. `mines` is the total from --mines, which overrules a header."""
    from gridwise.mines.board import with_total

    found = _load_board(file, reading, size, flags)
    board = found.board
    if found.is_picture and echo_picture:
        streams.note("The position that was read (H is hidden, F a flag):")
        for row in board.view_text().splitlines():
            streams.note(row)
        if board.count is not None and mines is None:
            streams.note(f"Its counter gives a total of {board.count}.")
    return board if mines is None else with_total(board, mines)


def load_field(file: str, reading: ReadOptions = DETECT) -> "Field":
    """A layout to play from its beginning."""
    from gridwise.mines.board import natural_kind, no_layout

    board = load_board(file, reading)
    if board.field is None:
        raise no_layout("a game")
    if natural_kind(board) == "letters":
        notify("the opened cells of this board are hidden again")
    return board.field


def load_clicks(file: str, reading: ReadOptions, typed: list[Cell]) -> "tuple[Board, list[Cell]]":
    """A board with a layout, and the cells to open: those typed, or else its click or start."""
    return load_reveal(file, reading, typed)[:2]


def load_reveal(
    file: str, reading: ReadOptions, typed: list[Cell]
) -> "tuple[Board, list[Cell], Example]":
    """As `load_clicks`, with a pasted problem's answer if the click is the problem's."""
    from gridwise.mines.board import no_layout

    board, pasted, example, *_ = _load_board(file, reading)
    if board.field is None:
        raise no_layout("a reveal")
    if typed:
        return board, typed, example if typed == [pasted] else example._replace(output=None)
    if (default := pasted or board.start) is None:
        raise GridError("this board names no click or start cell: give --click ROW,COL")
    return board, [default], example


def _load_board(
    file: str, reading: ReadOptions, size: "Size | None" = None, flags: Mapping[str, str] = {}
) -> "ReadBoard":
    from gridwise.mines.formats.reading import read_board_file
    from gridwise.mines.formats.tatham import is_game_id
    from gridwise.mines.screenshots import NO_SIZE

    with open_document(
        file, reading, typed=True, is_text=is_game_id(file), flags=flags
    ) as document:
        return read_board_file(document, size or NO_SIZE)


@contextmanager
def open_document(
    file: str,
    reading: ReadOptions = DETECT,
    *,
    typed: bool,
    is_text: bool = False,
    flags: Mapping[str, str] = {},
) -> Iterator[Document]:
    """The errors and notices of the block name the file. `flags` renames the options in them.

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
        document = Document.open(sys.stdin.buffer, reading, "standard input")
    elif is_text and not os.path.lexists(file):
        name = f"{quote(file)} (no such file, so read as rows)" if is_rows and "/" in file else ""
        document = Document.of_text(typed_text(file) + "\n", reading, name)
        if not typed and "\n" not in file:
            notify(f"there is no file {quote(file)}, so it is read as the words themselves")
    else:
        document = Document.open(Path(file), reading)
    # Any other keyword in a message stands for a value in the file, not for a flag.
    keywords = [field.name for field in fields(ReadOptions)] + ["mines", "rows", "cols", "cut"]
    renamed = {keyword: flags.get(keyword, keyword) for keyword in keywords}
    try:
        with collect_notices() as notices, document.naming_messages():
            yield document
    except GridError as error:
        raise GridError(error.message.renamed(renamed)) from None
    for notice in notices:
        notify(Message(notice).renamed(renamed))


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
