import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from gridwise import GaveUp, GridError
from gridwise.envs import MinesweeperVectorEnv, OneHot, VectorOneHot

NAME = "gridwise.envs:gridwise/Minesweeper-v0"
BOARDS = 4
SMALL = {"rows": 4, "cols": 5, "mines": 3}

pytestmark = pytest.mark.filterwarnings("error")


def ours_and_theirs(mode, kind="sync", wrappers=(), **options):
    ours = gymnasium.make_vec(NAME, BOARDS, autoreset_mode=mode, **options)
    assert isinstance(ours, MinesweeperVectorEnv)
    return ours, gymnasium.make_vec(
        NAME, BOARDS, kind, {"autoreset_mode": mode}, wrappers, disable_env_checker=True, **options
    )


def assert_same_episodes(envs, steps, seed=7):
    def on_both(call):
        ours, theirs = map(call, envs)
        assert data_equivalence(ours, theirs, exact=True)
        assert ours[0] in envs[0].observation_space
        results.append((ours, theirs))
        return ours

    rng, results, episodes = np.random.default_rng(0), [], 0
    on_both(lambda env: env.reset(seed=seed))
    for step in range(steps):
        actions = rng.integers(envs[0].single_action_space.n, size=BOARDS)
        _, _, terminated, truncated, _ = on_both(lambda env, actions=actions: env.step(actions))
        episodes += np.count_nonzero(chosen := terminated | truncated)
        if envs[0].metadata["autoreset_mode"] is not AutoresetMode.DISABLED:
            chosen = rng.random(BOARDS) < 0.02
        if chosen.any():
            again = [None, step, [None, 2**70, None, step]][step % 3]
            on_both(lambda env, s=again, m=chosen: env.reset(seed=s, options={"reset_mask": m}))
    assert episodes >= BOARDS
    assert all(data_equivalence(*pair, exact=True) for pair in results)  # none changed later


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        SMALL,
        SMALL | {"first_click": "safe", "odds": True},
        SMALL | {"first_click": "any", "rewards": {"progress": 0.3, "win": 5, "repeat": -2}},
        SMALL | {"no_guess": True, "max_repeats": 2},
        {"difficulty": "medium", "max_episode_steps": 3},
        {"rows": 3, "cols": 3, "mines": 4},  # room for an opening in a corner only
        {"rows": 1, "cols": 1, "mines": 0},
        {"rows": 3, "cols": 130, "mines": 1, "max_repeats": 5},
        {"rows": 16, "cols": 30, "mines": 99},
    ],
    ids=str,
)
def test_the_same_episodes_as_single_environments(mode, options):
    assert_same_episodes(ours_and_theirs(mode, **options), 40)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("start", [{"mines": 6}, {"board": np.eye(4, 5, dtype=bool)}])
def test_the_options_of_reset_work_as_in_single_environments(mode, start):
    ours, theirs = ours_and_theirs(mode, odds=True, **SMALL)
    assert data_equivalence(*(env.reset(seed=1, options=start) for env in (ours, theirs)))
    ours = pickle.loads(pickle.dumps(ours))
    for actions in np.random.default_rng(0).integers(20, size=(20, BOARDS)):
        assert data_equivalence(ours.step(actions), theirs.step(actions), exact=True)


def test_threads_change_no_episode(monkeypatch):
    monkeypatch.setattr("gridwise.core.machine.cores", lambda: 3)
    monkeypatch.setattr("gridwise.envs.settings.CELLS_A_THREAD", 1)
    monkeypatch.setattr("gridwise.envs.settings.NO_GUESS_BOARDS_A_THREAD", 1)
    assert_same_episodes(ours_and_theirs("NextStep", odds=True, no_guess=True, **SMALL), 20)


def test_the_same_episodes_as_in_other_processes():
    ours, theirs = ours_and_theirs(AutoresetMode.NEXT_STEP, "async", **SMALL)
    try:
        assert data_equivalence(*(env.reset(seed=[9, 0, 2**64, 9]) for env in (ours, theirs)))
        for actions in np.random.default_rng(0).integers(20, size=(30, BOARDS)):
            assert data_equivalence(ours.step(actions), theirs.step(actions), exact=True)
    finally:
        theirs.close()


@pytest.mark.parametrize("mode", AutoresetMode)
def test_one_hot_planes(mode):
    ours, theirs = ours_and_theirs(mode, wrappers=[OneHot], **SMALL)
    assert VectorOneHot(ours).observation_space == theirs.observation_space
    assert_same_episodes([VectorOneHot(ours), theirs], 20)


@pytest.mark.parametrize(("mode", "steps"), [("ansi", 12), ("rgb_array", 2)])
def test_frames_and_masks(mode, steps):
    ours, theirs = ours_and_theirs(AutoresetMode.NEXT_STEP, render_mode=mode, **SMALL)
    ours.reset(seed=1), theirs.reset(seed=1)
    ours.action_space.seed(0)
    for _ in range(steps):
        actions = ours.action_space.sample(mask=tuple(ours.action_masks().view(np.int8)))
        ours.step(actions), theirs.step(actions)
        assert data_equivalence(ours.render(), theirs.render(), exact=True)
        assert np.array_equal(ours.action_masks(), theirs.call("action_masks"))


def test_episode_statistics():
    env = gymnasium.make_vec(NAME, BOARDS, rows=2, cols=2, mines=0)
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    env.reset()
    for _ in range(5):
        env.step([0] * BOARDS)
    assert (list(env.return_queue), list(env.length_queue)) == ([2] * 12, [1] * 12)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike(clone):
    env = gymnasium.make_vec(NAME, 16, max_repeats=2, render_mode="ansi", **SMALL)
    env.reset()
    moves = np.random.default_rng(0).integers(20, size=(20, 16))
    for actions in moves[:4]:
        env.step(actions)
    runs = [[each.render(), *map(each.step, moves)] for each in (clone(env), env)]
    assert data_equivalence(*runs, exact=True)


def test_boards_without_a_seed_differ():
    envs = [MinesweeperVectorEnv(2, rows=30, cols=30, mines=100) for _ in range(2)]
    envs[0].reset(), envs[1].reset(seed=[None, None])
    assert len({view.tobytes() for env in envs for view in env.step([465, 465])[0]}) == 4


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 81], "board 1 is 81, which is off the 9x9 board"),
        ([-1, 0], "board 0 is -1"),
        ([0.0, 1.0], "not float64"),
        ([True, False], "not bool"),
        ([0], r"2 boards, not int64 of shape \(1,\)"),
        ([0, [1]], "whole number for each"),
        (None, "whole number for each"),
    ],
)
def test_bad_actions_change_nothing(actions, message):
    env = MinesweeperVectorEnv(2)
    env.reset()
    with pytest.raises(GridError, match=message):
        env.step(actions)
    assert env.action_masks().all()
    assert (env.step(np.arange(4, dtype=np.uint8)[::-2])[0][[0, 1], 0, [3, 1]] == 0).all()


def test_a_board_that_cannot_be_made_changes_nothing():
    env = MinesweeperVectorEnv(2, rows=2, cols=3, mines=0, difficulty="evil")
    env.reset(seed=0)
    with pytest.raises(GaveUp):
        env.step([0, 0])
    assert env.action_masks().all()


def test_the_action_for_a_board_that_resets_is_ignored():
    env = MinesweeperVectorEnv(1, mines=0)
    env.reset()
    assert env.step([0])[2].all()
    assert (env.step([-1])[0] == -1).all()


def test_calls_out_of_order():
    env = MinesweeperVectorEnv(2, mines=0, autoreset_mode="Disabled")
    for call in lambda: env.step([0, 0]), lambda: env.reset(options={"reset_mask": [True, False]}):
        with pytest.raises(ResetNeeded, match="no games yet"):
            call()
    env.reset()
    env.step([0, 0])
    env.reset(options={"reset_mask": [True, False]})
    with pytest.raises(ResetNeeded, match="board 1 is over"):
        env.step([0, 0])


@pytest.mark.parametrize(
    ("options", "reset", "message"),
    [
        ({"num_envs": 0}, {}, "num_envs must be 1 or more"),
        ({"num_envs": 10**7}, {}, "limit of 1,000,000 boards"),
        ({"num_envs": 101, "rows": 1000, "cols": 1000}, {}, "limit of 100 boards"),
        ({"autoreset_mode": "never"}, {}, "autoreset_mode must be"),
        ({"max_episode_steps": 0}, {}, "max_episode_steps must be 1 or more"),
        ({}, {"seed": [1, 2]}, "2 seeds for 1 board"),
        ({}, {"seed": [-1]}, "the seed of board 0"),
        ({}, {"seed": 1.5}, "seed must be a whole number"),
        ({}, {"options": {"reset_mask": [1]}}, "reset_mask must be a bool"),
        ({}, {"options": {"rows": 3}}, "'board' and 'mines'"),
    ],
)
def test_bad_options(options, reset, message):
    with pytest.raises(GridError, match=message):
        MinesweeperVectorEnv(**options).reset(**reset)
