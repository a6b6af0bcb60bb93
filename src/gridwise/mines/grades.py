"""How hard a board is: the rules that a player needs to win it."""

from typing import Any, Final, Literal, TypeAlias

from gridwise.core.cells import Cell
from gridwise.core.checks import check_area, check_cell, check_timeout, refusal
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_SOLVER_CELLS
from gridwise.mines.field import MINE, Field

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


def check_difficulty(difficulty: Any) -> Difficulty:
    """One of DIFFICULTIES, however it was capitalised."""
    for name in DIFFICULTIES:
        if isinstance(difficulty, str) and difficulty.lower() == name:
            return name
    raise refusal("difficulty", f"must be easy, medium, hard or evil, not {quote(difficulty)}")


def grade(
    field: Field, *, start: Cell | None = None, timeout: float | None = None
) -> Difficulty | None:
    """The grade of a field that is played from its start, or None if it needs a guess.

    "easy" needs one number at a time and "medium" two. A stall is a point where those rules fail
    though some cell is provably safe: "hard" has one or two, and "evil" more.

    A grade depends on the first click, so a field with no start needs `start`, which also takes
    the place of the field's own. Raises GaveUp if a stall is too tangled to count, or after
    `timeout` seconds.
    """
    from gridwise.mines.solver._grading import level_of

    if not isinstance(field, Field):
        raise GridError(f"a Field is needed, such as Game.field, not {quote(field)}")
    check_area(*field.shape, MAX_SOLVER_CELLS)
    seconds = check_timeout(timeout)
    if start is None and (start := field.start) is None:
        fault = "a grade depends on the first click, and this field has no start: give "
        raise GridError(Message(fault, Option("start", ...)))
    start = check_cell(start, field.shape, "start")
    if field.cells[start] == MINE:
        raise refusal("start", f"{start} holds a mine: it must be a safe cell")
    level = level_of(field.cells, field.count, start, seconds)
    return None if level is None else next(name for name in LEVELS if level in LEVELS[name])
