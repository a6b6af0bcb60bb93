"""Clicks on a board as a file holds it, by the rules of the classic problem."""

import numpy as np

from gridwise.core.cells import Cell, cell_name
from gridwise.core.grids import cells_where
from gridwise.core.text import counted
from gridwise.mines.board import Board, no_layout, symbol_view, to_symbols
from gridwise.mines.field import FLAG, HIDDEN, Field
from gridwise.mines.game import Game, State
from gridwise.mines.letter_board import reveal_in_place
from gridwise.mines.symbols import EXPLODED


def reveal(board: Board | Field | Game, *clicks: Cell) -> Board:
    """Click cells of a board by the rules of `update_board`, and return a new board.

    Unlike in a `Game`, flags stop neither a click nor a flood.
    """
    board = Board.of(board)
    if board.field is None:
        raise no_layout("a reveal")
    letters = to_symbols(board, "letters")
    for click in clicks:
        reveal_in_place(letters, click)
    view = symbol_view(letters)
    view[(board.view == FLAG) & (view == HIDDEN)] = FLAG
    return Board(view, board.field, board.count, letters == ord(EXPLODED))


def outcome(board: Board, opened: int) -> str:
    """How the game stands after clicks that opened so many cells."""
    if board.state is State.LOST:
        return (
            f"The mine at {cell_name(cells_where(board.exploded)[0])} is opened: the game is lost."
        )
    done = f"Opened {counted(opened, 'cell')}"
    if board.state is State.WON:
        return f"{done}: the game is won."
    left = int(np.count_nonzero(board.view < 0)) - (board.count or 0)
    return f"{done}, with {counted(left, 'safe cell')} left."
