"""Finds which format a board is in, and reads it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, get_args

import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.notices import notify
from gridwise.core.text import plural
from gridwise.formats.cells import translate
from gridwise.formats.grids.reading import Example, Grid, clean_codes, read_content
from gridwise.formats.options import GRID_FORMATS, ReadOptions, SymbolsGiven
from gridwise.formats.source import Document, Source
from gridwise.mines.board import KIND_NAMED, WON, Board, Kind, with_total
from gridwise.mines.field import FLAG, HIDDEN, MINE
from gridwise.mines.formats.cells import board_of
from gridwise.mines.formats.mbf import is_mbf, parse_mbf
from gridwise.mines.formats.meanings import SYMBOLS
from gridwise.mines.formats.replays import is_replay
from gridwise.mines.formats.tatham import is_game_id, parse_game_id
from gridwise.mines.screenshots import NO_SIZE, Size, is_picture, read_screenshot
from gridwise.mines.solver.phrases import place
from gridwise.mines.symbols import COUNTS, POSITION, VALUES

BOARD_FORMATS = (*get_args(Kind), "mbf", "id", *GRID_FORMATS)


class BoardFile(NamedTuple):
    board: Board
    click: Cell | None = None
    """The click that came with a pasted problem."""
    example: Example = Example()
    is_picture: bool = False
    has_moves: bool = False
    """Only `games.read_position` sets it."""


class _Format(NamedTuple):
    recognises: Callable[[Document], bool]
    load: Callable[[Document, Size], Board]


def read_board(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    symbols: SymbolsGiven | None = None,
    column: str | int | None = None,
    case: int | None = None,
    skip_lines: int | None = None,
    mines: int | None = None,
    rows: int | None = None,
    cols: int | None = None,
    cut: str | None = None,
) -> Board:
    """Read a board in any format, from a game ID or whatever `gridwise.read_grid` takes.

    `format` is one of counts, letters, stars, mine, mbf and id, or a format of `read_grid`. The
    roles of `symbols` are hidden, mine, empty (or safe), flag, and the numbers 0 to 8.

    A screenshot or a replay is read too. `mines` is the total of mines, which overrules a header
    or a counter.
    `rows` and `cols` are the size of a board that runs off a screenshot. Where the picture does not
    show which sides are cut off, `cut` names them, such as "bottom" or "top,left".
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        sheet=sheet,
        symbols=symbols,
        column=column,
        case=case,
        skip_lines=skip_lines,
    )
    if isinstance(source, str) and is_game_id(source):
        source += "\n"
    board = read_board_file(Document.open(source, options), Size(rows, cols, cut)).board
    return board if mines is None else with_total(board, check_int(mines, "mines"))


def read_board_file(document: Document, size: Size = NO_SIZE) -> BoardFile:
    stated = document.options.format
    with document.naming_messages():
        document.options.check_format(BOARD_FORMATS)
        document.options.refuse(["column"], "is for a word list, and this is not one")
        for name, format in _FORMATS.items():
            if stated == name or (stated in (None, "json") and format.recognises(document)):
                found = BoardFile(format.load(document, size), is_picture=name == "screenshot")
                break
        else:
            found = _read_grid(document)
        size.check_is(found.board.view.shape)
    return found


def _mbf(document: Document, size: Size) -> Board:
    return Board.of(parse_mbf(document.data))


def _screenshot(document: Document, size: Size) -> Board:
    view, exploded, unseen, doubtful, total = read_screenshot(document.data, size)
    if unseen:
        notify(f"the {unseen:,} cells off the picture are unknown, and are shown as hidden")
    if doubtful:
        cells = f"the {plural(len(doubtful), 'cell')} at {place(*doubtful)} (row,column from 0)"
        notify(f"cannot be sure of {cells}: what is in doubt counts as hidden")
    return Board(view, None, total, exploded, doubtful)


def _has_moves(document: Document) -> bool:
    is_saved = re.search(rb'"format": *"gridwise-game"', document.data[:200]) is not None
    return is_saved or is_replay(document.data, document.name)


def _last_position(document: Document, size: Size) -> Board:
    from gridwise.mines.formats.games import recording_in

    return Board.of(recording_in(document).game)


_FORMATS = {
    "mbf": _Format(lambda document: document.suffix == ".mbf" or is_mbf(document.data), _mbf),
    "screenshot": _Format(lambda document: is_picture(document.data), _screenshot),
    "game": _Format(_has_moves, _last_position),
}


def _read_grid(document: Document) -> BoardFile:
    """A board of symbols, laid out in any way that a grid may be; or a game ID."""
    stated = document.options.format
    kind: Kind | None = KIND_NAMED.get(stated)
    if kind or stated == "id":
        document = replace(document, options=replace(document.options, format=None))

    def build(grid: Grid) -> BoardFile:
        board = board_of(grid, kind, has_symbols=bool(document.options.symbols))
        return BoardFile(
            board, grid.values.cell("click") if grid.values else None, Example.of(grid)
        )

    if stated != "id" and (codes := clean_codes(document, SYMBOLS)) is not None:
        return build(Grid(SYMBOLS.applied(codes, document.options)))
    from gridwise.formats.files import load

    try:
        content = load(document)
    except GridError as error:
        head = document.data[:4]
        if (
            len(head) == 4
            and all(head[:2])
            and head[2] < 8
            and head[0] < 0xFE
            and head[:2] != b"PK"
        ):
            advice = ", or for a damaged .mbf file give ", Option("format", "mbf")
            raise GridError(Message(error.message, *advice)) from None
        raise
    if isinstance(content, np.ndarray):
        content = _array_symbols(content)
    elif isinstance(content, list) and not content[0].name:
        lines = content[0].lines
        first = next((text for _, text in lines if text.strip()), "")
        if stated == "id" or (stated is None and is_game_id(first)):
            return BoardFile(_game_ids([text for _, text in lines], document.options))
        if first.rstrip(",;") == WON:
            kind = kind or "letters"
            content = [content[0]._replace(lines=[line for line in lines if line[1] != first])]
    return read_content(content, document, SYMBOLS, build)


def _game_ids(lines: list[str], options: ReadOptions) -> Board:
    """One to a line, or one that goes on over several."""
    filled = [line for line in lines if line.strip()]
    ids = filled if len(filled) > 1 and is_game_id(filled[1]) else ["\n".join(filled)]
    return Board.of(parse_game_id(ids[options.choose_case(len(ids), "cases")]))


def _array_symbols(array: Array) -> Array:
    """Besides symbols, an array may be a mask, the cells of a Field, or a view."""
    if array.ndim == 2 and array.size and array.dtype == bool:
        return translate(array != 0, b"\0\1", b".*")
    if array.ndim == 2 and array.size and array.dtype.kind in "iu":
        if array.dtype != np.int8 and array.min() == HIDDEN:
            return array.astype(str)  # Other programs write -1 for a mine.
        if FLAG <= array.min() <= array.max() <= MINE:
            return translate(array.astype(np.int8), VALUES, COUNTS + POSITION[FLAG:])
    return array
