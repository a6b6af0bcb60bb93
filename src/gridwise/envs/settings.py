"""The options that the single and the vector environment share, and what follows from them."""

import sys
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np
from gymnasium import spaces

from gridwise.core.arrays import Floats, Mask
from gridwise.core.cells import Cell
from gridwise.core.checks import argument_error, check_area, check_int, check_shape
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.limits import MAX_GAMES, MAX_SOLVER_CELLS
from gridwise.core.notices import notify
from gridwise.core.seeds import seed_bits
from gridwise.envs.rendering import RENDER_MODES
from gridwise.mines.dealing import check_room, has_opening
from gridwise.mines.field import HIDDEN, Field, View
from gridwise.mines.grades import check_difficulty
from gridwise.mines.lay import generate
from gridwise.mines.solver.odds import probabilities

Action: TypeAlias = int | np.integer[Any]
Info: TypeAlias = dict[str, Any]
FirstClick = Literal["opening", "safe", "any"]


class Rewards(NamedTuple):
    progress: float = 1.0
    """For opening all the safe cells; a move earns its share."""
    win: float = 1.0
    mine: float = -1.0
    repeat: float = -0.1
    """For a cell that is open already. Without it, stalling would beat a risky guess."""


class Options(TypedDict, total=False):
    """The keywords of both environments, which `MinesweeperEnv` describes."""

    rows: int
    cols: int
    mines: int
    first_click: FirstClick
    no_guess: bool
    difficulty: str | None
    rewards: Mapping[str, float] | None
    max_repeats: int | None
    odds: bool
    render_mode: str | None


class Settings:
    """The options once they are checked, with their defaults."""

    def __init__(
        self,
        *,
        rows: int = 9,
        cols: int = 9,
        mines: int = 10,
        first_click: FirstClick = "opening",
        no_guess: bool = False,
        difficulty: str | None = None,
        rewards: Mapping[str, float] | None = None,
        max_repeats: int | None = None,
        odds: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.rows, self.cols = check_shape(rows, cols)
        check_area(self.rows, self.cols, MAX_SOLVER_CELLS)
        self.size = self.rows * self.cols
        self.mines = check_int(mines, "mines")
        self.first_click = _check_choice(first_click, "first_click", ("opening", "safe", "any"))
        self.difficulty = None if difficulty is None else check_difficulty(difficulty)
        self.no_guess = bool(no_guess or difficulty)
        if self.no_guess and first_click != "opening":
            fault = f"must be 'opening' on a no-guess board, not {quote(first_click)}"
            raise argument_error("first_click", fault)
        check_room(self.rows, self.cols, self.mines, opening=self.no_guess)
        self.rewards = _check_rewards({} if rewards is None else rewards)
        self.max_repeats = check_int(
            self.size if max_repeats is None else max_repeats, "max_repeats", least=1
        )
        self.odds = bool(odds)
        self.render_mode = _check_choice(render_mode, "render_mode", (*RENDER_MODES, None))

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """The observation space and the action space of one board."""
        return spaces.Box(HIDDEN, 8, (self.rows, self.cols), np.int8), spaces.Discrete(self.size)

    def lay(self, seed: int, click: Cell) -> Field:
        board = self.rows, self.cols, self.mines
        return generate(
            *board,
            seed=seed,
            start=None if self.first_click == "any" else click,
            opening=self.first_click == "opening" and has_opening(*board, click),
            no_guess=self.no_guess,
            difficulty=self.difficulty,
        )

    def off_board(self, action: int, name: str = "the action") -> GridError:
        expected = f"expected row * {self.cols} + col, from 0 to {self.size - 1}"
        return GridError(
            f"{name} is {quote(action)}, which is off the {self.rows}x{self.cols} board: {expected}"
        )

    def info(self, views: View, won: bool | Mask) -> Info:
        """Gymnasium's `info`, for one view or for a batch of them."""
        info: Info = {"action_mask": hidden_cells(views).view(np.int8), "is_success": won}
        if self.odds:
            each = views.reshape(-1, self.rows, self.cols)
            odds = [self._odds(view) for view in each]
            info["odds"] = np.array(odds).reshape(views.shape)
        return info

    def _odds(self, view: View) -> Floats:
        try:
            return probabilities(view, self.mines)
        except GaveUp:  # the move is made, so its step must still be returned
            notify("a position is too tangled to count, so the odds of its hidden cells are NaN")
            return np.where(view < 0, np.nan, 0.0)


def hidden_cells(views: View) -> Mask:
    """True for each action that opens a hidden cell."""
    *boards, rows, cols = views.shape
    return np.equal(views, HIDDEN).reshape(*boards, rows * cols)


def first_board_seed(seed: int) -> int:
    """Later boards count up from it, modulo 2**64, so that they are the games of `simulate`."""
    return seed_bits(seed * MAX_GAMES)


def check_no_options(options: object) -> None:
    if options is not None and not (isinstance(options, Mapping) and not options):
        raise GridError(f"reset cannot use the options {quote(options)}")


def _check_choice(value: object, name: str, choices: tuple[str | None, ...]) -> str | None:
    if isinstance(value, str | None) and value in choices:
        return value
    *others, last = map(repr, choices)
    raise argument_error(name, f"must be {', '.join(others)} or {last}, not {quote(value)}")


def _check_rewards(rewards: object) -> Rewards:
    if not isinstance(rewards, Mapping):
        raise argument_error(
            "rewards", f"must be a dict such as {{'win': 10}}, not {quote(rewards)}"
        )
    for name, value in rewards.items():
        _check_choice(name, "a key of rewards", Rewards._fields)
        number = value.item() if isinstance(value, np.generic) else value
        if not (isinstance(number, int | float) and abs(number) <= sys.float_info.max):
            raise argument_error(
                f"rewards[{name!r}]", f"must be a finite number, not {quote(value)}"
            )
    return Rewards(**{name: float(value) for name, value in rewards.items()})
