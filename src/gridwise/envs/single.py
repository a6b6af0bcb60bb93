"""One board, played through `Game`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from gridwise.core.checks import check_int
from gridwise.envs.rendering import METADATA, frame
from gridwise.envs.settings import Settings, check_no_options, first_board_seed, hidden_cells
from gridwise.mines.field import Mask, View
from gridwise.mines.game import Game, State


class MinesweeperEnv(gymnasium.Env[View, int | np.integer[Any]]):
    """The observation is the view, and the action `row * cols + col` opens a cell.

    docs/bots.md has the options and the rewards.
    """

    metadata = METADATA

    def __init__(self, **options: Any) -> None:
        self._settings = Settings(**options)
        self.observation_space, self.action_space = self._settings.spaces()
        self.render_mode = self._settings.render_mode
        self._game: Game | None = None
        self._seeded_by: np.random.Generator | None = None
        self._board_seed = self._repeats = 0

    @property
    def game(self) -> Game:
        """The game in progress, to look at, draw, save or review."""
        if self._game is None:
            raise ResetNeeded("there is no game yet: call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[View, dict[str, Any]]:
        check_no_options(options)
        seed = None if seed is None else check_int(seed, "seed")
        super().reset(seed=seed)
        if self._seeded_by is self.np_random:
            self._board_seed = (self._board_seed + 1) % 2**64
        else:
            self._seeded_by = self.np_random
            seed = int(self.np_random.integers(2**63)) if seed is None else seed
            self._board_seed = first_board_seed(seed)
        settings = self._settings
        self._game = Game.deal(settings.rows, settings.cols, settings.mines, seed=self._board_seed)
        self._repeats = 0
        return self._game.view.copy(), settings.info(self._game.view, False)

    def step(self, action: int | np.integer[Any]) -> tuple[View, float, bool, bool, dict[str, Any]]:
        game, settings, rewards = self.game, self._settings, self._settings.rewards
        if game.state is not State.PLAYING or self._repeats == settings.max_repeats:
            raise ResetNeeded("the episode is over: call reset() before the next step")
        number = check_int(action, "the action", least=None)
        if not 0 <= number < settings.size:
            raise settings.off_board(number)
        cell = divmod(number, settings.cols)
        if not game.laid:
            game = self._game = Game(settings.lay(self._board_seed, cell))
        opened = game.reveal(cell)
        won, lost = game.state is State.WON, game.state is State.LOST
        if opened:
            reward = rewards.progress * opened / (settings.size - settings.mines)
            reward += rewards.win * won
        elif lost:
            reward = rewards.mine
        else:
            reward = rewards.repeat
            self._repeats += 1
        view, truncated = game.view.copy(), self._repeats == settings.max_repeats
        return view, reward, won or lost, truncated, settings.info(view, won)

    def action_masks(self) -> Mask:
        """True for each action that opens a hidden cell. sb3-contrib looks for this name."""
        return hidden_cells(self.game.view)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        game = self.game
        mines = None if game.state is State.PLAYING else game.field.mask
        return frame(self.render_mode, game.view, mines, game.exploded)
