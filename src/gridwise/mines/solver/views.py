"""Checks a player's view on its way into the solver."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from gridwise.core.arrays import Array, ArrayOf
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import check_size, number_array
from gridwise.core.limits import MAX_SOLVER_CELLS
from gridwise.mines.board import Board
from gridwise.mines.field import FLAG, MINE, Field, View
from gridwise.mines.game import Game

Risks: TypeAlias = ArrayOf[np.float64]
"""Each cell's chance of a mine."""
Position: TypeAlias = Game | Board | Field | Array | Sequence[Sequence[int]]
"""A view, as an array or as rows; or a game, board or field, which stands for its view."""

_BOARDS = (Game, Board, Field)
_KNOWN = np.arange(FLAG, MINE + 1, dtype=np.int8).tobytes()


def check_position(position: object, count: object) -> tuple[View, int]:
    """A view as the kernels read it, and its total of mines: `count`, or else the position's."""
    view, count = view_and_total(position, count)
    if count is None:
        fault = "this position does not say how many mines there are: give "
        raise GridError(Message(fault, Option("count", ...)))
    return view, count


def view_and_total(position: object, count: object) -> tuple[View, int | None]:
    """As `check_position`, but the total may be unknown."""
    if isinstance(position, _BOARDS):
        check_size(position, MAX_SOLVER_CELLS)
        board = Board.of(position)
        position, count = board.view_with_mines, board.count if count is None else count
    total = None if count is None else check_int(count, "the count of mines")
    return check_view(position), total


def check_view(view: object) -> View:
    array = number_array(view, "a view", MAX_SOLVER_CELLS)
    if array is None or array.dtype.kind == "b":
        raise GridError(
            "a view must be a 2-D array of numbers with cells, a Game or a Board, "
            f"not {quote(view)}"
        )
    array = array.copy(order="C")  # another thread may change the caller's while a kernel runs
    if array.dtype != np.int8 or array.tobytes().translate(None, _KNOWN):
        odd = (array < FLAG) | (array > MINE)
        if array.dtype.kind == "f":
            odd |= array != np.trunc(array)
        if odd.any():
            row, col = np.argwhere(odd)[0]
            raise GridError(
                f"the view holds {array[row, col]} at row {row}, column {col}: "
                "expected 0 to 8, HIDDEN (-1), FLAG (-2) or MINE (9)"
            )
    return array.astype(np.int8, copy=False)
