"""The options that the single and the vector environment share, and what follows from them."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypedDict

import numpy as np
from gymnasium import spaces

from gridwise.core.arrays import ArrayOf, Floats, Mask
from gridwise.core.cells import Cell
from gridwise.core.checks import argument_error, check_area, check_choice, check_int, check_shape
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_GAMES, MAX_SOLVER_CELLS
from gridwise.core.machine import in_parts
from gridwise.core.notices import notify
from gridwise.core.seeds import seed_bits
from gridwise.envs.rendering import RENDER_MODES
from gridwise.mines.dealing import FirstClick, Rules, check_room
from gridwise.mines.field import HIDDEN, Field, View
from gridwise.mines.solver._counting import fill_many_risks

Action: TypeAlias = int | np.integer[Any]
Info: TypeAlias = dict[str, Any]

CELLS_A_THREAD = 20_000
"""Of the boards whose odds are counted."""
NO_GUESS_BOARDS_A_THREAD = 4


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


class Start(NamedTuple):
    """What the options of `reset` ask of one episode."""

    mines: int
    field: Field | None = None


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
        rules = Rules.checked(first_click, no_guess, difficulty)
        self.first_click, self.no_guess, self.difficulty = rules
        check_room(self.rows, self.cols, self.mines, opening=self.no_guess)
        self.rewards = _check_rewards({} if rewards is None else rewards)
        self.max_repeats = check_int(
            self.size if max_repeats is None else max_repeats, "max_repeats", least=1
        )
        self.odds = bool(odds)
        if render_mode is not None:
            check_choice(render_mode, "render_mode", RENDER_MODES)
        self.render_mode = render_mode

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """The observation space and the action space of one board."""
        return spaces.Box(HIDDEN, 8, (self.rows, self.cols), np.int8), spaces.Discrete(self.size)

    def check_start(self, options: object) -> Start:
        if options is None:
            return Start(self.mines)
        if not isinstance(options, Mapping) or not set(options) <= {"board", "mines"}:
            raise GridError(f"the options of reset are 'board' and 'mines', not {quote(options)}")
        if "board" not in options:
            mines = check_int(options.get("mines", self.mines), "mines")
            check_room(self.rows, self.cols, mines, opening=self.no_guess)
            return Start(mines)
        board = options["board"]
        field = board if isinstance(board, Field) else Field.from_mask(board)
        if field.shape != (self.rows, self.cols):
            rows, cols = field.shape
            raise GridError(f"the board must be {self.rows}x{self.cols}, not {rows}x{cols}")
        if options.get("mines", field.count) != field.count:
            raise GridError(f"the board has {field.count} mines, not {quote(options['mines'])}")
        if field.count == self.size:
            raise GridError("the board has no safe cell")
        return Start(field.count, field)

    def lay(self, mines: int, seed: int, click: Cell) -> Field:
        rules = Rules(self.first_click, self.no_guess, self.difficulty)
        return rules.lay(self.rows, self.cols, mines, seed, click)

    def lay_all(self, requests: Sequence[tuple[int, int, Cell]]) -> list[Field]:
        """No-guess fields, on every core. A request holds the arguments of `lay`."""
        failed = False

        def lay_some(start: int, stop: int) -> list[Field]:
            nonlocal failed
            try:
                return [self.lay(*request) for request in requests[start:stop] if not failed]
            except BaseException:  # Ctrl-C too, which the other threads do not hear
                failed = True
                raise

        parts = in_parts(lay_some, len(requests), NO_GUESS_BOARDS_A_THREAD)
        return [field for part in parts for field in part]

    def off_board(self, action: int, name: str = "the action") -> GridError:
        expected = f"expected row * {self.cols} + col, from 0 to {self.size - 1}"
        return GridError(
            f"{name} is {quote(action)}, which is off the {self.rows}x{self.cols} board: {expected}"
        )

    def info(self, views: View, won: bool | Mask, mines: ArrayOf[np.intc]) -> Info:
        """Gymnasium's `info`, for one view or for a batch of them; `mines` has their totals."""
        info: Info = {"action_mask": hidden_cells(views).view(np.int8), "is_success": won}
        if self.odds:
            each = views.reshape(-1, self.rows, self.cols)
            info["odds"] = self._odds(each, mines).reshape(views.shape)
        return info

    def _odds(self, views: View, mines: ArrayOf[np.intc]) -> Floats:
        odds = np.empty(views.shape)
        fill = partial(fill_many_risks, views, mines, odds)
        for tangled in in_parts(fill, len(views), CELLS_A_THREAD // self.size):
            if tangled:  # the move is made, so its step must still be returned
                notify(
                    "a position is too tangled to count, so the odds of its hidden cells are NaN"
                )
                odds[tangled] = np.where(views[tangled] < 0, np.nan, 0.0)
        return odds


def hidden_cells(views: View) -> Mask:
    """True for each action that opens a hidden cell."""
    *boards, rows, cols = views.shape
    return np.equal(views, HIDDEN).reshape(*boards, rows * cols)


def first_board_seed(seed: int) -> int:
    """Later boards count up from it, modulo 2**64, so that they are the games of `simulate`."""
    return seed_bits(seed * MAX_GAMES)


def _check_rewards(rewards: object) -> Rewards:
    if not isinstance(rewards, Mapping):
        raise argument_error(
            "rewards", f"must be a dict such as {{'win': 10}}, not {quote(rewards)}"
        )
    for name, value in rewards.items():
        check_choice(name, "a key of rewards", Rewards._fields)
        number = value.item() if isinstance(value, np.generic) else value
        if not (isinstance(number, int | float) and abs(number) <= sys.float_info.max):
            raise argument_error(
                f"rewards[{name!r}]", f"must be a finite number, not {quote(value)}"
            )
    return Rewards(**{name: float(value) for name, value in rewards.items()})
