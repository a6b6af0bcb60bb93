"""Views as one-hot planes, the usual input of a convolutional network."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space

from gridwise.core.errors import GridError, quote
from gridwise.envs.vector import Array
from gridwise.mines.field import HIDDEN

_PLANES = np.array([*range(9), HIDDEN], np.int8).reshape(-1, 1, 1)


def one_hot(views: Any) -> Array:
    """(..., rows, cols) as float32 (..., 10, rows, cols): the numbers 0 to 8, and then hidden.

    A flag counts as hidden.
    """
    array = np.asarray(views)
    if array.ndim < 2 or array.dtype.kind not in "if":
        raise GridError(f"expected a view or an array of views, not {quote(views)}")
    planes: Array = np.maximum(array, HIDDEN)[..., None, :, :] == _PLANES
    return planes.astype(np.float32)


class OneHot(
    gymnasium.ObservationWrapper[Array, Any, Array], gymnasium.utils.RecordConstructorArgs
):
    """Observations of one environment, through `one_hot`."""

    def __init__(self, env: gymnasium.Env[Array, Any]) -> None:
        if isinstance(env, VectorEnv):
            raise GridError("OneHot wraps one environment: use VectorOneHot for a vector of them")
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self.observation_space = _planes_space(env.observation_space)

    def observation(self, observation: Array) -> Array:
        return one_hot(observation)


# Gymnasium's VectorObservationWrapper refuses the mode that resets in the same step.
class VectorOneHot(VectorWrapper):
    """Observations of a vector environment through `one_hot`, `final_obs` too."""

    def __init__(self, env: VectorEnv[Array, Any, Any]) -> None:
        if isinstance(env, gymnasium.Env):
            raise GridError("VectorOneHot wraps a vector environment: use OneHot for a single one")
        super().__init__(env)
        self.single_observation_space = _planes_space(env.single_observation_space)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        views, infos = self.env.reset(seed=seed, options=options)
        return one_hot(views), infos

    def step(self, actions: Any) -> tuple[Array, Any, Any, Any, dict[str, Any]]:
        views, rewards, terminated, truncated, infos = self.env.step(actions)
        for board in np.flatnonzero(infos.get("_final_obs", ())):
            infos["final_obs"][board] = one_hot(infos["final_obs"][board])
        return one_hot(views), rewards, terminated, truncated, infos


def _planes_space(views: spaces.Space[Any]) -> spaces.Box:
    if not isinstance(views, spaces.Box) or views.dtype != np.int8:
        raise GridError(f"one-hot planes are made from views, not from {quote(views, 80)}")
    *stack, rows, cols = views.shape
    return spaces.Box(0, 1, (*stack, len(_PLANES), rows, cols), np.float32)
