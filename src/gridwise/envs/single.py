"""One board, played through `Game`."""

from typing import Unpack

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from gridwise.core.arrays import Mask
from gridwise.core.checks import check_int
from gridwise.envs.rendering import METADATA, Frame, frame
from gridwise.envs.settings import (
    Action,
    Info,
    Options,
    Settings,
    first_board_seed,
    hidden_cells,
)
from gridwise.mines.field import View
from gridwise.mines.game import Game, State


class MinesweeperEnv(gymnasium.Env[View, Action]):
    """Minesweeper as a Gymnasium environment, registered as "gridwise/Minesweeper-v0".

    The observation is the player's view: int8, 0 to 8, or -1 for a hidden cell. The action
    `row * cols + col` opens that cell. `info` holds "action_mask", with 1 for each hidden cell, and
    "is_success". An environment can be pickled or deep-copied in mid-game.

    Args:
        rows: The board's height, 9 by default.
        cols: Its width, 9 by default.
        mines: How many mines it has, 10 by default.
        first_click: The mines are laid at the first action. "opening", the default, keeps them off
            that cell and, if there is room, off its neighbours. "safe" keeps them off that cell
            only. With "any" the first action can lose.
        no_guess: Deal boards that logic alone wins. It needs `first_click="opening"`.
        difficulty: Deal no-guess boards of one grade: "easy", "medium", "hard" or "evil".
        rewards: A dict that replaces some of the rewards. A step earns "progress" (1) times the
            share of all safe cells that it opens, and "win" (1) more if it wins. Opening a mine
            earns "mine" (-1), and a cell that is open already "repeat" (-0.1).
        max_repeats: The episode is truncated after this many actions on open cells. The default is
            `rows * cols`.
        odds: Add "odds" to `info`: each cell's exact chance of a mine. In a position that is
            too tangled to count, hidden cells have NaN, and there is a `Notice`.
        render_mode: "ansi" for text, or "rgb_array" for a picture.
    """

    metadata = METADATA

    def __init__(self, **options: Unpack[Options]) -> None:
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
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[View, Info]:
        """Start an episode, and return its view and `info`.

        A `seed` fixes this board and those of later resets, given the same first actions.

        The `options` hold for this episode only. `{"mines": n}` sets its total of mines.
        `{"board": field}` sets the whole layout, as a `Field` or a mask that is true at each mine;
        then the first action can lose.
        """
        settings = self._settings
        mines, field = settings.check_start(options)
        seed = None if seed is None else check_int(seed, "seed")
        super().reset(seed=seed)
        if self._seeded_by is self.np_random:
            self._board_seed = (self._board_seed + 1) % 2**64
        else:
            self._seeded_by = self.np_random
            seed = int(self.np_random.integers(2**63)) if seed is None else seed
            self._board_seed = first_board_seed(seed)
        if field is None:
            self._game = Game.deal(settings.rows, settings.cols, mines, seed=self._board_seed)
        else:
            self._game = Game(field)
        self._repeats = 0
        return self._game.view.copy(), self._info(self._game.view, False)

    def step(self, action: Action) -> tuple[View, float, bool, bool, Info]:
        """Open a cell, and return the view, the reward, `terminated`, `truncated` and `info`.

        Raises `ResetNeeded` outside an episode, and `GridError` for an action off the board. If no
        no-guess board is found, the first step raises `GaveUp` and changes nothing.
        """
        game, settings, rewards = self.game, self._settings, self._settings.rewards
        if game.state is not State.PLAYING or self._repeats == settings.max_repeats:
            raise ResetNeeded("the episode is over: call reset() before the next step")
        number = check_int(action, "the action", least=None)
        if not 0 <= number < settings.size:
            raise settings.off_board(number)
        cell = divmod(number, settings.cols)
        if not game.laid:
            game = self._game = Game(settings.lay(game.count, self._board_seed, cell))
        opened = game.reveal(cell)
        won, lost = game.state is State.WON, game.state is State.LOST
        if opened:
            reward = rewards.progress * opened / (settings.size - game.count)
            if won:
                reward += rewards.win
        elif lost:
            reward = rewards.mine
        else:
            reward = rewards.repeat
            self._repeats += 1
        view, truncated = game.view.copy(), self._repeats == settings.max_repeats
        return view, reward, won or lost, truncated, self._info(view, won)

    def _info(self, view: View, won: bool) -> Info:
        return self._settings.info(view, won, np.array([self.game.count], np.intc))

    def action_masks(self) -> Mask:
        """True for each action that opens a hidden cell. sb3-contrib looks for this name."""
        return hidden_cells(self.game.view)

    def render(self) -> Frame | None:
        """The board in the form of `render_mode`. It shows the mines once the game is over."""
        if self.render_mode is None:
            return None
        game = self.game
        mines = None if game.state is State.PLAYING else game.field.mask
        return frame(self.render_mode, game.view, mines, game.exploded)
