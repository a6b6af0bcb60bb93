"""The four classic problems, on lists of lists."""

from typing import TypeVar

from gridwise.bombs._kills import best_bomb
from gridwise.bombs.grid import SYMBOLS
from gridwise.core.cells import Cell
from gridwise.core.grids import Grid, symbol_codes
from gridwise.mines._lay import symbol_rows
from gridwise.mines.lay import generate
from gridwise.mines.letter_board import reveal_in_place
from gridwise.words.paths import exact_path

G = TypeVar("G", bound=Grid)


def generate_minesweeper(m: int, n: int, k: int, *, seed: int | None = None) -> list[list[str]]:
    """m rows of n cells: k are "M", chosen uniformly, and the rest count the mines around them."""
    return symbol_rows(generate(m, n, k, seed=seed)._cells)


def update_board(board: G, click: Cell | list[int]) -> G:
    """Click [row, col] on a letter board, in place, and return the board.

    "M" becomes "X". "E" becomes its count of neighbouring mines, or "B" if that is 0, and then
    its hidden neighbours are revealed in the same way.
    """
    reveal_in_place(board, click)
    return board


def exist(board: Grid, word: str, *, diagonal: bool = False, timeout: float | None = None) -> bool:
    """Can the word be read along a path of neighbouring cells, none used twice?

    Raises GaveUp if `timeout` seconds pass without an answer.
    """
    return bool(exact_path(board, word, diagonal, timeout))


def max_killed_enemies(grid: Grid) -> int:
    """The most enemies "E" that one bomb on an empty cell "0" kills; walls "W" stop its blast."""
    # Not through `bombs.best`: on a tiny grid, making its Placement costs more than the search.
    codes = symbol_codes(grid, SYMBOLS)
    found = best_bomb(codes, SYMBOLS) if codes.size else None
    return found[1] if found else 0
