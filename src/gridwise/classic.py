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
    """Make a Minesweeper board of `m` rows and `n` columns with `k` mines.

    Every layout is equally likely. A mine is "M", and each other cell is the digit that counts the
    mines around it. A `seed` gives the same board on every platform and in every release.
    """
    return symbol_rows(generate(m, n, k, seed=seed)._cells)


def update_board(board: G, click: Cell | list[int]) -> G:
    """Click the cell `[row, col]` of a letter board, change the board in place, and return it.

    A hidden mine, "M", becomes "X". A hidden empty cell, "E", becomes the digit that counts the
    mines around it. If there are none it becomes "B", and its hidden neighbours are revealed in the
    same way. A click on an opened cell changes nothing.

    Each call checks the whole board, so use `mines.Game` for many clicks on a large one.
    """
    reveal_in_place(board, click)
    return board


def exist(board: Grid, word: str, *, diagonal: bool = False, timeout: float | None = None) -> bool:
    """Tell whether a word can be read along a path of neighbouring cells that uses none twice.

    Args:
        board: Rows of letters, as strings or lists.
        word: What to look for. Letters are compared exactly.
        diagonal: Let the path move to all 8 neighbours, and not only side by side.
        timeout: Seconds after which `GaveUp` is raised.
    """
    return bool(exact_path(board, word, diagonal, timeout))


def max_killed_enemies(grid: Grid) -> int:
    """Count the most enemies, "E", that one bomb on an empty cell, "0", can kill.

    A blast runs along its row and column to the nearest walls, "W". With no empty cell the answer
    is 0. `bombs.best` also tells where the bomb stands.
    """
    # Not through `bombs.best`: on a tiny grid, making its Placement costs more than the search.
    codes = symbol_codes(grid, SYMBOLS)
    found = best_bomb(codes, SYMBOLS) if codes.size else None
    return found[1] if found else 0
