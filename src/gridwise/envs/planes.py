"""Views as one-hot planes, the usual input of a convolutional network."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from gridwise.core.arrays import Array, ArrayOf
from gridwise.core.errors import GridError, quote
from gridwise.envs.settings import Action, Info
from gridwise.envs.vector import Actions
from gridwise.mines.field import HIDDEN

_PLANES = np.array([*range(9), HIDDEN], np.int8).reshape(-1, 1, 1)


def one_hot(views: ArrayLike) -> ArrayOf[np.float32]:
    """Turn views of shape (..., rows, cols) into float32 planes of shape (..., 10, rows, cols).

    There is a plane for each number from 0 to 8, and the last is for hidden cells. A flag counts as
    hidden.
    """
    array = np.asarray(views)
    if array.ndim < 2 or array.dtype.kind not in "if":
        raise GridError(f"expected a view or an array of views, not {quote(views)}")
    planes: Array = np.maximum(array, HIDDEN)[..., None, :, :] == _PLANES
    return planes.astype(np.float32)


class OneHot(
    gymnasium.ObservationWrapper[Array, Action, Array], gymnasium.utils.RecordConstructorArgs
):
    """Wraps one environment, and turns its observations into planes with `one_hot`."""

    def __init__(self, env: gymnasium.Env[Array, Action]) -> None:
        if isinstance(env, VectorEnv):
            raise GridError("OneHot wraps one environment: use VectorOneHot for a vector of them")
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self.observation_space = _planes_space(env.observation_space)

    def observation(self, observation: Array) -> Array:
        """The planes of a view."""
        return one_hot(observation)


# Gymnasium's VectorObservationWrapper refuses the mode that resets in the same step.
class VectorOneHot(VectorWrapper):
    """Wraps a vector environment, and turns its observations and `final_obs` into planes."""

    def __init__(self, env: VectorEnv[Array, Actions, Array]) -> None:
        if isinstance(env, gymnasium.Env):
            raise GridError("VectorOneHot wraps a vector environment: use OneHot for a single one")
        super().__init__(env)
        self.single_observation_space = _planes_space(env.single_observation_space)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[Array, Info]:
        """Reset the boards, and return their planes and infos."""
        views, infos = self.env.reset(seed=seed, options=options)
        return one_hot(views), infos

    def step(self, actions: Actions) -> tuple[Array, Array, Array, Array, Info]:
        """Step the boards, with planes in place of views."""
        views, rewards, terminated, truncated, infos = self.env.step(actions)
        for board in np.flatnonzero(infos.get("_final_obs", ())):
            infos["final_obs"][board] = one_hot(infos["final_obs"][board])
        return one_hot(views), rewards, terminated, truncated, infos


def _planes_space(views: spaces.Space[Any]) -> spaces.Box:
    if not isinstance(views, spaces.Box) or views.dtype != np.int8:
        raise GridError(f"one-hot planes are made from views, not from {quote(views, 80)}")
    *stack, rows, cols = views.shape
    return spaces.Box(0, 1, (*stack, len(_PLANES), rows, cols), np.float32)
