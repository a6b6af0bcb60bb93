"""How hard a board is: the rules that a player needs to win it."""

from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from gridwise.core.cells import Cell
from gridwise.core.checks import argument_error, check_area, check_cell, check_choice, check_timeout
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.limits import MAX_SOLVER_CELLS
from gridwise.mines.field import MINE, Field

if TYPE_CHECKING:
    from gridwise.mines.board import Board
    from gridwise.mines.game import Game

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "evil"]

LEVELS: Final[dict[Difficulty, range]] = {
    "easy": range(1),
    "medium": range(1, 2),
    "hard": range(2, 4),
    "evil": range(4, MAX_SOLVER_CELLS),
}
"""Level 0 needs one number at a time, level 1 needs two, and each stall adds a level."""

DIFFICULTIES: Final = tuple(LEVELS)
"""The grades, from the easiest."""


def check_difficulty(difficulty: object) -> Difficulty:
    """One of DIFFICULTIES, however it was capitalised."""
    name = difficulty.lower() if isinstance(difficulty, str) else difficulty
    return check_choice(name, "difficulty", DIFFICULTIES)


def grade(
    field: "Field | Board | Game", *, start: Cell | None = None, timeout: float | None = None
) -> Difficulty | None:
    """Grade a layout by the rules that a player needs to win it from its start.

    "easy" needs one number at a time and "medium" two. A stall is a point where those rules fail
    though some cell is provably safe: "hard" has one or two, and "evil" more. It raises `GaveUp` if
    a stall is too tangled to count.

    Args:
        field: A field, or a board or game that has one.
        start: The first click, which a grade depends on. By default it is the field's own.
        timeout: Seconds after which `GaveUp` is raised.

    Returns:
        The grade, or None if the layout needs a guess.
    """
    from gridwise.mines.board import layout_of
    from gridwise.mines.solver._grading import level_of

    field = layout_of(field, "a grade")
    check_area(*field.shape, MAX_SOLVER_CELLS)
    seconds = check_timeout(timeout)
    if start is None and (start := field.start) is None:
        fault = "a grade depends on the first click, and this field has no start: give "
        raise GridError(Message(fault, Option("start", ...)))
    start = check_cell(start, field.shape, "start")
    if field.cells[start] == MINE:
        raise argument_error("start", f"{start} holds a mine: it must be a safe cell")
    level = level_of(field.cells, field.count, start, seconds)
    return None if level is None else next(name for name in LEVELS if level in LEVELS[name])
