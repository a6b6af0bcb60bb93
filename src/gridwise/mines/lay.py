"""Random minefields."""

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell, check_int, check_shape, check_timeout
from gridwise.core.errors import GridError, quote
from gridwise.core.seeds import choose_seed, seed_bits
from gridwise.core.types import Progress
from gridwise.mines._lay import lay_mines, small_field
from gridwise.mines.field import Field
from gridwise.mines.grades import check_difficulty


def generate(
    rows: int,
    cols: int,
    count: int,
    *,
    seed: int | None = None,
    start: Cell | None = None,
    opening: bool = False,
    no_guess: bool = False,
    difficulty: str | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Field:
    """Lay exactly `count` mines at random. Every layout is equally likely, except with `no_guess`.

    Args:
        rows: The field's height.
        cols: Its width.
        count: How many mines it has.
        seed: A whole number, 0 or more. It gives the same field on every platform and in every
            release; with `no_guess`, only within a release. The field keeps it.
        start: A cell that holds no mine. The field keeps it.
        opening: The start's neighbours hold no mine either. With no `start` the centre is taken, or
            a corner on a nearly full board.
        no_guess: Logic alone wins from the start, with two numbers at a time. It implies `opening`.
        difficulty: A no-guess field of exactly this `grade`: "easy", "medium", "hard" or "evil".
        timeout: The most seconds to search for a no-guess field.
        progress: A function that gets that search's work done and the work allowed.

    Raises:
        GaveUp: If no no-guess field is found in the time, or in a fixed amount of work.
    """
    seed = choose_seed(seed)
    if not no_guess and difficulty is None and timeout is None:
        cells = small_field(rows, cols, count, seed, start, opening)
        if cells is not None:
            return Field._trusted(cells, count, start, seed, False)
    rows, cols = check_shape(rows, cols)
    count = check_int(count, "the count of mines")
    if timeout is not None:
        check_timeout(timeout)
    if difficulty is not None:
        difficulty, no_guess = check_difficulty(difficulty), True
    spare = (0, 0, 0, 0)
    if start is None and opening and not no_guess:
        start = default_start(rows, cols, count)
    if start is not None:
        row, col = start = check_cell(start, (rows, cols), "start")
        if opening or no_guess:
            spare = (max(row - 1, 0), min(row + 2, rows), max(col - 1, 0), min(col + 2, cols))
        else:
            spare = (row, row + 1, col, col + 1)
    most = rows * cols - (spare[1] - spare[0]) * (spare[3] - spare[2])
    if count > most and not (no_guess and start is None):
        kept = "an opening" if opening or no_guess else "a safe start"
        board = f"a {rows}x{cols} board" + ("" if start is None else f" with {kept} at {row},{col}")
        raise GridError(f"{quote(count)} mines do not fit: {board} holds at most {most}")
    if no_guess:
        from gridwise.mines.no_guess import generate_no_guess

        return generate_no_guess(rows, cols, count, seed, start, difficulty, timeout, progress)
    cells = np.zeros((rows, cols), np.uint8)
    lay_mines(cells, count, seed_bits(seed), spare)
    return Field._trusted(cells, count, start, seed, False)


def default_start(rows: int, cols: int, count: int) -> Cell:
    """The centre, or a corner if the mines leave no room for an opening of nine cells."""
    return (rows // 2, cols // 2) if count <= rows * cols - 9 else (0, 0)
