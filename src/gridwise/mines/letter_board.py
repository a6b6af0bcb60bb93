"""A click on a letter board, made in place in whichever form the board has."""

from collections.abc import MutableSequence
from typing import Any

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.checks import check_pair, off_grid
from gridwise.core.errors import GridError
from gridwise.core.grids import symbol_codes, unknown_symbol
from gridwise.mines._letters import click, first_unknown, has_own_lists

SYMBOLS = "'M', 'E', 'B', 'X' or '1' to '8'"


def reveal_in_place(board: Any, cell: object) -> None:
    row, col = check_pair(cell, "click")
    codes = symbol_codes(board, SYMBOLS)
    if codes.size and (unknown := first_unknown(codes)):
        raise _unknown(chr(codes[unknown]), *unknown)
    rows, cols = codes.shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise off_grid((row, col), codes.shape, "click")
    if has_own_lists(board):
        click(codes, row, col, board)
        return
    is_array = isinstance(board, np.ndarray)
    if not (board.flags.writeable if is_array else isinstance(board, MutableSequence)):
        raise GridError(
            "the board is changed in place: pass a list or an array that can be written"
        )
    after = codes.copy()
    click(after, row, col)
    if is_array and board.ndim == 2:
        board[...] = after if board.dtype == np.uint8 else after.view("S1").astype(str)
    else:
        _rewrite_rows(board, codes, after)


def _unknown(symbol: str, row: int, col: int) -> GridError:
    if symbol != "0":
        return unknown_symbol(symbol, row, col, SYMBOLS)
    return GridError(
        f"the '0' at row {row}, column {col} makes this a counts board, not a letter board: "
        "call mines.Game(mines.Field.from_mask(np.array(board) == 'M')).reveal(click) instead"
    )


def _rewrite_rows(board: Any, before: Codes, after: Codes) -> None:
    """Changed rows are replaced, since `[["E"] * n] * m` is one list that stands for many rows."""
    for row in np.flatnonzero((before != after).any(axis=1)).tolist():
        text = after[row].tobytes().decode()
        board[row] = text if isinstance(board[row], str) else list(text)
