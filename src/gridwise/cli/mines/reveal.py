"""gridwise mines reveal"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
import typer

from gridwise.cli import inputs, options
from gridwise.cli.mines import boards
from gridwise.core.cells import Cell
from gridwise.mines.field import FLAG, HIDDEN
from gridwise.mines.formats.board import Board, symbol_view, to_symbols
from gridwise.mines.game import State
from gridwise.mines.letter_board import reveal_in_place


def command(
    file: inputs.BoardFile,
    clicks: Annotated[
        list[str] | None,
        typer.Option(
            "--click",
            metavar="R,C",
            help="The cell to open; repeat it for more. By default, the file's click or start.",
        ),
    ] = None,
    *,
    reading: inputs.BoardReading,
    as_json: options.Json = False,
    out: boards.Out = None,
) -> None:
    """Open a cell, and flood from it if no mine is near.

    A pipe gets a letter board, ready for the next reveal: M is a hidden mine, E a hidden empty
    cell, B an opened one with no mine near, 1 to 8 an opened count and X an opened mine.

    \b
    Example:
      gridwise mines new --seed 7 | gridwise mines reveal - --click 0,0
    """
    boards.check_output(None, as_json, out)
    cells = [options.parse_cell(click, "--click") for click in clicks or ()]
    before, cells = inputs.load_clicks(file, reading, cells)
    after = _clicked(before, cells)
    opened = after.view != before.view
    caption = _outcome(after, int(np.count_nonzero(opened)))
    boards.show_board(after, caption, format=None, as_json=as_json, out=out, marked=opened)


def _clicked(board: Board, cells: Sequence[Cell]) -> Board:
    letters = to_symbols(board, "letters")
    for cell in cells:
        reveal_in_place(letters, cell)
    view = symbol_view(letters)
    view[(board.view == FLAG) & (view == HIDDEN)] = FLAG
    return Board(view, board.field, board.count, letters == ord("X"))


def _outcome(board: Board, opened: int) -> str:
    if board.state is State.LOST:
        row, col = divmod(int(board.exploded.argmax()), board.view.shape[1])
        return f"The mine at {row},{col} is opened: the game is lost."
    done = f"Opened {options.counted(opened, 'cell')}"
    if board.state is State.WON:
        return f"{done}: the game is won."
    left = int(np.count_nonzero(board.view < 0)) - (board.count or 0)
    return f"{done}, with {options.counted(left, 'safe cell')} left."
