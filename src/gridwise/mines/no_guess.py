"""Boards that logic alone wins."""

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_area, check_callback, check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.limits import MAX_SOLVER_CELLS
from gridwise.core.seeds import seed_bits
from gridwise.core.text import counted
from gridwise.core.types import Progress
from gridwise.mines.field import Field
from gridwise.mines.grades import LEVELS, Difficulty
from gridwise.mines.solver._repair import Repairer
from gridwise.mines.solver.board_search import BoardSearch


def generate_no_guess(
    rows: int,
    cols: int,
    count: int,
    seed: int,
    start: Cell | None,
    difficulty: Difficulty | None,
    timeout: float | None,
    progress: Progress | None,
) -> Field:
    """A field that logic clears from its start: of this difficulty, or else easy or medium."""
    check_area(rows, cols, MAX_SOLVER_CELLS)
    check_callback(progress)
    if start is None:
        start = _choose_start(rows, cols, count)
    repairer = Repairer(rows, cols, count, start, seed_bits(seed), check_timeout(timeout))
    search = BoardSearch(repairer, (rows, cols), count, start, progress)
    cells = search.any_board() if difficulty is None else search.graded_board(LEVELS[difficulty])
    if cells is not None:
        return Field._trusted(cells, count, start, seed, True)
    board = f"{rows}x{cols} board with {counted(count, 'mine')}"
    if difficulty is None:
        raise GaveUp(f"found no {board} that logic alone wins from {start}: try fewer mines")
    if not search.has_repaired or 2 * count > rows * cols:
        advice = "fewer mines"
    else:
        advice = "a larger board, more mines or an easier grade"
    raise GaveUp(f"found no {difficulty} {board}: it is out of reach at this size. Try {advice}")


def _choose_start(rows: int, cols: int, count: int) -> Cell:
    """The middle; or an edge or a corner, if only its smaller opening leaves room for the mines."""
    for start in (rows // 2, cols // 2), (0, cols // 2), (rows // 2, 0), (0, 0):
        room = rows * cols - 1 - len(list(neighbours(start, (rows, cols))))
        if count <= room:
            return start
    raise GridError(
        f"a {rows}x{cols} board with an opening holds at most {room:,} mines, not {quote(count)}"
    )
