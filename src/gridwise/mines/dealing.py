"""A board whose mines are laid only once the first click is known."""

from typing import TYPE_CHECKING, Literal, NamedTuple, Self, TypeAlias, get_args

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import argument_error, check_choice, check_int, check_shape, check_timeout
from gridwise.core.errors import GridError, quote
from gridwise.core.seeds import choose_seed
from gridwise.mines.field import Field
from gridwise.mines.lay import generate

if TYPE_CHECKING:
    from gridwise.mines.grades import Difficulty

FirstClick: TypeAlias = Literal["opening", "safe", "any"]


class Deal(NamedTuple):
    """The checked arguments of `Game.deal`."""

    rows: int
    cols: int
    mines: int
    seed: int
    no_guess: bool = False
    difficulty: "Difficulty | None" = None
    timeout: float | None = None

    @classmethod
    def checked(
        cls,
        rows: object,
        cols: object,
        count: object,
        seed: object,
        no_guess: object,
        difficulty: object,
        timeout: object,
    ) -> Self:
        from gridwise.mines.grades import check_difficulty

        rows, cols = check_shape(rows, cols)
        count = check_int(count, "the count of mines")
        difficulty = None if difficulty is None else check_difficulty(difficulty)
        no_guess = bool(no_guess or difficulty)
        check_room(rows, cols, count, opening=no_guess)
        seconds = None if timeout is None else check_timeout(timeout)
        return cls(rows, cols, count, choose_seed(seed), no_guess, difficulty, seconds)

    def lay(self, click: Cell) -> Field:
        """The click is safe, and opens an area if the mines leave room for one."""
        return generate(
            *self[:3],
            seed=self.seed,
            start=click,
            opening=has_opening(*self[:3], click),
            no_guess=self.no_guess,
            difficulty=self.difficulty,
            timeout=self.timeout,
        )


class Rules(NamedTuple):
    """How the boards of an environment or a simulation are laid."""

    first_click: FirstClick
    no_guess: bool = False
    difficulty: "Difficulty | None" = None

    @classmethod
    def checked(cls, first_click: object, no_guess: object, difficulty: object) -> Self:
        from gridwise.mines.grades import check_difficulty

        click = check_choice(first_click, "first_click", get_args(FirstClick))
        difficulty = None if difficulty is None else check_difficulty(difficulty)
        no_guess = bool(no_guess or difficulty)
        if no_guess and click != "opening":
            fault = f"must be 'opening' on a no-guess board, not {quote(click)}"
            raise argument_error("first_click", fault)
        return cls(click, no_guess, difficulty)

    def lay(self, rows: int, cols: int, count: int, seed: int, click: Cell) -> Field:
        wants_opening = self.first_click == "opening"
        return generate(
            rows,
            cols,
            count,
            seed=seed,
            start=None if self.first_click == "any" else click,
            opening=self.no_guess or (wants_opening and has_opening(rows, cols, count, click)),
            no_guess=self.no_guess,
            difficulty=self.difficulty,
        )


def has_opening(rows: int, cols: int, count: int, click: Cell) -> bool:
    return count < rows * cols - len([*neighbours(click, (rows, cols))])


def check_room(rows: int, cols: int, count: int, *, opening: bool = False) -> None:
    """Wherever the first click falls, the mines must fit around it."""
    most = rows * cols - (min(rows, 3) * min(cols, 3) if opening else 1)
    if count > most:
        kept = "an opening" if opening else "a safe first click"
        board = f"a {rows}x{cols} board with {kept}"
        raise GridError(f"{quote(count)} mines do not fit: {board} holds at most {most}")
