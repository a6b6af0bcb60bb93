"""Minesweeper for reinforcement learning. Importing this registers it with Gymnasium."""

from gridwise.core.extras import require

require("gymnasium", "gym").register(
    "gridwise/Minesweeper-v0",
    entry_point="gridwise.envs:MinesweeperEnv",
    vector_entry_point="gridwise.envs:MinesweeperVectorEnv",
)

# These import Gymnasium, so they come after the check that it is installed.
from gridwise.envs.planes import OneHot, VectorOneHot, one_hot  # noqa: E402
from gridwise.envs.single import MinesweeperEnv  # noqa: E402
from gridwise.envs.vector import MinesweeperVectorEnv  # noqa: E402

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv", "OneHot", "VectorOneHot", "one_hot"]
