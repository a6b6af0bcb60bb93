"""Many boards, with the same episodes and infos as a `SyncVectorEnv` of single ones."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, TypeGuard, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gridwise.core.arrays import Array, Mask
from gridwise.core.checks import argument_error, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_BATCH_BOARDS, MAX_BATCH_CELLS
from gridwise.envs._batch import Batch
from gridwise.envs.rendering import METADATA, Frame, frame
from gridwise.envs.settings import (
    Info,
    Options,
    Settings,
    Start,
    first_board_seed,
    hidden_cells,
)
from gridwise.mines.field import HIDDEN, View

Actions: TypeAlias = Array | Sequence[int]
Seeds: TypeAlias = int | Sequence[int | None] | None


class MinesweeperVectorEnv(VectorEnv[View, Actions, Array]):
    """Many Minesweeper boards that one kernel call steps. `gymnasium.make_vec` makes it.

    Its episodes and infos are those of a `SyncVectorEnv` of single environments.

    Args:
        num_envs: How many boards there are.
        autoreset_mode: What happens when an episode ends. With "NextStep", the next step ignores
            that board's action and returns a new board. With "SameStep", the same step returns the
            new board, and the last view is in `infos["final_obs"]`. With "Disabled", the board must
            be reset before the next step.
        max_episode_steps: An episode is truncated after this many steps.
        **options: Those of `MinesweeperEnv`.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._settings = settings = Settings(**options)
        self.num_envs = check_int(num_envs, "num_envs", least=1)
        most = min(MAX_BATCH_BOARDS, MAX_BATCH_CELLS // settings.size)
        if self.num_envs > most:
            limit = f"{most:,} boards of {settings.rows}x{settings.cols}"
            raise argument_error(
                "num_envs", f"is {quote(num_envs)}, which is past the limit of {limit}"
            )
        self.autoreset_mode = _check_mode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = settings.render_mode
        self.single_observation_space, self.single_action_space = settings.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._batch = Batch(settings, self.num_envs, _check_max_steps(max_episode_steps))
        self._seeded_by: np.random.Generator | None = None
        self._awaits_reset = np.zeros(self.num_envs, bool)

    def reset(
        self,
        *,
        seed: Seeds = None,
        options: dict[str, object] | None = None,
    ) -> tuple[View, Info]:
        """Start new episodes, and return the views and infos.

        Args:
            seed: A whole number seeds board i with `seed + i`. A list gives each board its own.
            options: `{"reset_mask": bools}` resets only the boards that are true. "mines" and
                "board" are as in `MinesweeperEnv.reset`, for each board that is reset.
        """
        chosen, start = self._check_options(options)
        seeds = self._check_seeds(seed)
        if not chosen.all():
            self._check_started()
        if not _is_list(seed):
            super().reset(seed=seeds[0])
        if self._seeded_by is not self.np_random:
            drawn = self.np_random.integers(2**63, size=self.num_envs).tolist()
            seeds = [drawn[board] if own is None else own for board, own in enumerate(seeds)]
            self._seeded_by = self.np_random
        for board in np.flatnonzero(chosen).tolist():
            own = seeds[board]
            self._batch.restart(board, None if own is None else first_board_seed(own), start)
        self._awaits_reset[chosen] = False
        views = self._batch.observe()
        return views, self._infos(views, np.zeros(self.num_envs, bool), chosen)

    def step(self, actions: Actions) -> tuple[View, Array, Array, Array, Info]:
        """Open one cell on each board. Returns views, rewards, terminated, truncated and infos."""
        self._check_started()
        if self.autoreset_mode is AutoresetMode.DISABLED and self._awaits_reset.any():
            raise ResetNeeded(
                f"the episode of board {self._awaits_reset.argmax()} is over, and autoreset is "
                "disabled: call reset(options={'reset_mask': terminated | truncated})"
            )
        rewards, terminated, truncated, won = self._batch.step(self._check_actions(actions))
        views, finals = self._batch.observe(), {}
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._awaits_reset = terminated | truncated
        elif self.autoreset_mode is AutoresetMode.SAME_STEP:
            finals = self._restart_at_once(views, won, terminated | truncated)
        return views, rewards, terminated, truncated, finals | self._infos(views, won)

    def action_masks(self) -> Mask:
        """For each board, True for each action that opens a hidden cell."""
        self._check_started()
        return hidden_cells(self._batch.observe())

    def render(self) -> tuple[Frame, ...] | None:
        """Each board in the form of `render_mode`."""
        if self.render_mode is None:
            return None
        self._check_started()
        views = enumerate(self._batch.observe())
        return tuple(frame(self.render_mode, view, *self._batch.ending(i)) for i, view in views)

    def _restart_at_once(self, views: View, won: Mask, ended: Mask) -> Info:
        """Move the last view and the result of each episode that has ended into infos."""
        if not ended.any():
            return {}
        last_views, last_infos = np.full(self.num_envs, None), self._infos(views, won, ended)
        for board in np.flatnonzero(ended).tolist():
            last_views[board] = views[board].copy()
            self._batch.restart(board)
        views[ended], won[ended] = HIDDEN, False
        return _with_masks({"final_obs": last_views, "final_info": last_infos}, ended)

    def _infos(self, views: View, won: Mask, chosen: Mask | None = None) -> Info:
        """The infos of all boards, or of the `chosen` ones with zeros for the others."""
        mines = self._batch.mines
        if chosen is None:
            return _with_masks(self._settings.info(views, won, mines), np.ones(self.num_envs, bool))
        infos = {}
        for key, values in self._settings.info(views[chosen], won[chosen], mines[chosen]).items():
            infos[key] = np.zeros((self.num_envs, *values.shape[1:]), values.dtype)
            infos[key][chosen] = values
        return _with_masks(infos, chosen)

    def _check_started(self) -> None:
        if self._seeded_by is None:
            raise ResetNeeded("there are no games yet: call reset() first, for all the boards")

    def _check_actions(self, actions: object) -> Array:
        array = self._check_each(actions, "actions", "iu", "whole number")
        return array.astype(np.int64, copy=False)

    def _check_options(self, options: object) -> tuple[Mask, Start]:
        """Which boards to reset, and how."""
        if not (isinstance(options, Mapping) and "reset_mask" in options):
            return np.ones(self.num_envs, bool), self._settings.check_start(options)
        others = dict(options)
        chosen = self._check_each(others.pop("reset_mask"), "reset_mask", "b", "bool")
        return chosen, self._settings.check_start(others)

    def _check_each(self, values: object, name: str, kinds: str, what: str) -> Array:
        """One value for each board, of one of these kinds of dtype."""
        try:
            array = np.asarray(values)
        except ValueError:
            found = quote(values)
        else:
            if array.shape == (self.num_envs,) and array.dtype.kind in kinds:
                return array
            found = f"{array.dtype} of shape {array.shape}"
        raise argument_error(
            name, f"must be a {what} for each of {self.num_envs:,} boards, not {found}"
        )

    def _check_seeds(self, seed: Seeds) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not _is_list(seed):
            first = check_int(seed, "seed")
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise GridError(f"there are {len(seed):,} seeds for {self.num_envs:,} boards")
        return [
            None if own is None else check_int(own, f"the seed of board {board}")
            for board, own in enumerate(seed)
        ]


def _is_list(seed: Any) -> TypeGuard[Sequence[int | None]]:
    return np.ndim(seed) > 0


def _with_masks(infos: Info, present: Mask) -> Info:
    """Gymnasium's `_key` tells which boards have a value under `key`."""
    return infos | {f"_{key}": present.copy() for key in infos}


def _check_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        fault = f"must be 'NextStep', 'SameStep' or 'Disabled', not {quote(mode)}"
        raise argument_error("autoreset_mode", fault) from None


def _check_max_steps(steps: object) -> int:
    """The most steps of an episode, or -1 for no limit, as in `gymnasium.make`."""
    if steps is None or check_int(steps, "max_episode_steps", least=None) == -1:
        return -1
    return min(check_int(steps, "max_episode_steps", least=1), 2**62)
