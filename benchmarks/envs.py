"""The vector environment against Gymnasium's loop over a bare environment around `Game`."""

import gymnasium
import numpy as np
from gymnasium.vector import SyncVectorEnv

from benchmarks.harness import Row, best_times, check, duration, faster
from gridwise import mines

BOARDS, STEPS = 256, 200
ROWS, COLS, MINES = mines.PRESETS["expert"]


class GameEnv(gymnasium.Env):
    """The least that gives the same boards and a mask: no checks, wrappers or other infos."""

    observation_space = gymnasium.spaces.Box(-1, 8, (ROWS, COLS), np.int8)
    action_space = gymnasium.spaces.Discrete(ROWS * COLS)

    def reset(self, *, seed=None, options=None):
        self.board_seed = self.board_seed + 1 if seed is None else seed << 32
        self.game = mines.Game.deal(ROWS, COLS, MINES, seed=self.board_seed)
        self.view = self.game.view  # SyncVectorEnv copies it
        return self.view, {"action_mask": self.view.ravel() < 0}

    def step(self, action):
        opened = self.game.reveal(divmod(int(action), COLS))
        over = self.game.state is not mines.State.PLAYING
        return self.view, opened, over, False, {"action_mask": self.view.ravel() < 0}


def record(boards, *, knows_mines):
    """Random hidden cells, or safe ones. They are chosen first, so that only steps are timed."""
    rng, moves = np.random.default_rng(0), []
    _, info = boards.reset(seed=0)
    for _ in range(STEPS):
        allowed = info["action_mask"]
        for row, env in zip(allowed, boards.envs if knows_mines else (), strict=False):
            if env.game.laid:
                row &= ~env.game.field.mask.ravel()
        moves.append((rng.random(allowed.shape) + allowed).argmax(axis=1))
        *_, info = boards.step(moves[-1])
    return moves


def replay(boards, moves):
    """The last views, and how many episodes ended."""
    boards.reset(seed=0)
    episodes = 0
    for actions in moves:
        views, _, terminated, _, _ = boards.step(actions)
        episodes += np.count_nonzero(terminated)
    return views, episodes


def rows():
    name = "gridwise.envs:gridwise/Minesweeper-v0"
    ours = gymnasium.make_vec(name, num_envs=BOARDS, rows=ROWS, cols=COLS, mines=MINES)
    theirs = SyncVectorEnv([GameEnv] * BOARDS)
    for policy, knows_mines in ("random clicks", False), ("safe clicks only", True):
        moves = record(theirs, knows_mines=knows_mines)
        sides = [lambda side=side, moves=moves: replay(side, moves) for side in (ours, theirs)]
        (views, episodes), (their_views, their_episodes) = (side() for side in sides)
        check(np.array_equal(views, their_views) and episodes == their_episodes, policy)
        work = f"A step of {BOARDS} expert boards, {policy} ({episodes:,} games in {STEPS} steps)"
        times = (seconds / STEPS for seconds in best_times(*sides))
        yield faster(work, "`SyncVectorEnv` over `Game`", *times, 15)
    for option in "odds", "no_guess":
        yield with_option(name, option)


def with_option(name, option):
    options = {"num_envs": BOARDS, "rows": ROWS, "cols": COLS, "mines": MINES, option: True}
    ours = gymnasium.make_vec(name, **options)
    looped = gymnasium.make_vec(name, vectorization_mode="sync", **options)
    moves = record(ours, knows_mines=False)[:20]
    sides = [lambda side=side: replay(side, moves) for side in (ours, looped)]
    work = f"A step of {BOARDS} expert boards, random clicks, `{option}=True`"
    check(np.array_equal(*(side()[0] for side in sides)), work)
    step, loop = (seconds / len(moves) for seconds in best_times(*sides))
    result = f"{loop / step:.1f}x as fast ({duration(step)} against {duration(loop)})"
    return Row(work, "Gymnasium's loop over our single environment", result)
