import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from gridwise import GridError, Notice, mines
from gridwise.envs import MinesweeperEnv, OneHot, one_hot

NAME = "gridwise.envs:gridwise/Minesweeper-v0"

pytestmark = pytest.mark.filterwarnings("error")


def started(seed=1, **options):
    env = MinesweeperEnv(**options)
    env.reset(seed=seed)
    env.step(0)
    return env


@pytest.mark.parametrize(
    "options",
    [
        {"rows": 16, "cols": 30, "mines": 99},
        {"rows": 1, "cols": 1, "mines": 0},
        {"rows": 4, "cols": 5, "mines": 9, "first_click": "any", "odds": True},
        {"no_guess": True, "render_mode": "ansi"},
    ],
)
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_a_won_episode():
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make(NAME, odds=True))
    before, info = env.reset(seed=3)
    game, terminated, seen = mines.Game.deal(9, 9, 10, seed=3 * 2**32), False, []
    while not terminated:
        action = int(np.argmax((before < 0) & ~game.field.mask)) if game.laid else 40
        opened = game.reveal(divmod(action, 9))
        before, reward, terminated, truncated, info = env.step(action)
        assert reward == pytest.approx(opened / 71 + terminated)
        assert (info["is_success"], truncated) == (terminated, False)
        assert np.array_equal(info["action_mask"], game.view.ravel() < 0)
        assert np.array_equal(env.get_wrapper_attr("action_masks")(), info["action_mask"])
        assert info["action_mask"][env.action_space.sample(mask=info["action_mask"])]
        assert np.array_equal(info["odds"], mines.probabilities(game.view, 10))
        seen.append((before, game.view.copy()))
    assert info["episode"]["r"] == pytest.approx(2)
    assert env.unwrapped.game.moves == game.moves
    env.reset()
    assert all(np.array_equal(*pair) for pair in seen)


def test_a_mine_ends_the_episode():
    env = started(rewards={"mine": -7})
    before = env.game.view.copy()
    view, *rest, info = env.step(env.game.field.mask.argmax())
    assert (rest, info["is_success"]) == ([-7, True, False], False)
    assert np.array_equal(view, before)
    with pytest.raises(ResetNeeded, match="is over"):
        env.step(0)


@pytest.mark.parametrize(("limit", "repeats"), [(None, 81), (2, 2)])
def test_repeating_a_cell_is_not_endless(limit, repeats):
    env = started(max_repeats=limit)
    results = [env.step(0)[1:4] for _ in range(repeats)]
    assert results == [(-0.1, False, False)] * (repeats - 1) + [(-0.1, False, True)]
    with pytest.raises(ResetNeeded, match="is over"):
        env.step(0)


@pytest.mark.parametrize(
    ("first_click", "expected"), [("opening", {0}), ("safe", {0, 1}), ("any", {-1, 0, 1})]
)
def test_the_first_click(first_click, expected):
    options = {"rows": 1, "cols": 5, "mines": 2, "first_click": first_click}
    assert {started(seed, **options).game.view[0, 0] for seed in range(30)} == expected


def test_boards_without_guesses():
    assert mines.grade(started(no_guess=True).game.field) is not None
    assert mines.grade(started(difficulty="hard").game.field) == "hard"


def test_episodes_are_the_games_of_a_simulation():
    series = mines.simulate(9, 9, 10, games=1, seed=5).series
    env = MinesweeperEnv(first_click="safe")
    for game in range(3):
        env.reset(seed=None if game else 5)
        env.step(0)
        assert env.game.field == series.field(game)


@pytest.mark.parametrize(
    "rules",
    [{"first_click": kind} for kind in ("opening", "safe", "any")]
    + [{"no_guess": True}, {"difficulty": "medium"}],
    ids=str,
)
def test_a_policy_wins_the_same_games_here_as_in_simulate(rules):
    def policy(view, count):
        row, col = (2, 3) if (view < 0).all() else mines.best_move(view, count)
        return np.int64(row * 7 + col)

    env, outcomes = MinesweeperEnv(rows=6, cols=7, mines=9, **rules), []
    for game in range(25):
        view, _ = env.reset(seed=None if game else 5)
        over = False
        while not over:
            view, _, over, _, info = env.step(policy(view, 9))
        outcomes.append(info["is_success"])
    result = mines.simulate(6, 7, 9, games=25, seed=5, policy=policy, **rules)
    assert result.outcomes.tolist() == outcomes
    assert result.to_dict().items() >= rules.items()


def test_reset_sets_the_total_of_one_episode():
    env = MinesweeperEnv(odds=True)
    _, info = env.reset(seed=1, options={"mines": 27})
    assert info["odds"] == pytest.approx(np.full((9, 9), 1 / 3))
    view, reward, *_ = env.step(40)
    assert env.game.field.count == 27
    assert reward == pytest.approx((view >= 0).sum() / 54)
    env.reset()
    assert env.game.count == 10


@pytest.mark.parametrize("kind", [list, np.array, mines.Field.from_mask])
def test_reset_sets_a_board(kind):
    env, options = MinesweeperEnv(rows=2, cols=3, mines=4), {"board": kind([[1, 0, 0], [0, 0, 0]])}
    env.reset(options=options)
    assert env.step(2)[0].tolist() == [[-1, 1, 0], [-1, 1, 0]]
    assert env.step(3)[4]["is_success"]
    env.reset(options=options)
    assert env.step(0)[1:3] == (-1, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mines": 81}, "at most 80"),
        ({"mines": 1.5}, "whole number"),
        ({"board": [[0, 1]]}, "must be 9x9, not 1x2"),
        ({"board": np.ones((9, 9), bool)}, "no safe cell"),
        ({"board": np.eye(9, dtype=bool), "mines": 10}, "has 9 mines, not 10"),
        ({"rows": 5}, "'board' and 'mines'"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_bad_options_of_reset(make, options, message):
    with pytest.raises(GridError, match=message):
        make(NAME).reset(options=options)


def test_without_a_seed_boards_come_from_np_random():
    envs = [started(None), started(None)]
    assert envs[0].game.field != envs[1].game.field
    for env in envs:
        env.np_random = np.random.default_rng(4)
        env.reset()
        env.step(0)
    assert envs[0].game.field == envs[1].game.field


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike(clone):
    env = OneHot(gymnasium.make(NAME))
    env.reset(seed=2)
    env.step(0)
    runs = [(each.step(80), each.reset(), each.step(7)) for each in (clone(env), env)]
    assert data_equivalence(*runs, exact=True)


@pytest.mark.parametrize("action", [-1, 81, 2**70, 1.0, True, "3", None, (1, 2), np.ones(2, int)])
def test_a_bad_action(action):
    with pytest.raises(GridError, match="the action"):
        started().step(action)


def test_calls_out_of_order():
    env = MinesweeperEnv(render_mode="ansi")
    for call in lambda: env.step(0), env.render, env.action_masks:
        with pytest.raises(ResetNeeded):
            call()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 0}, "rows must be 1 or more"),
        ({"rows": 10**4, "cols": 10**4}, "past the limit"),
        ({"mines": 81}, "at most 80"),
        ({"mines": 73, "no_guess": True}, "at most 72"),
        ({"first_click": "zero"}, "opening, safe or any, not 'zero'"),
        ({"first_click": "safe", "difficulty": "easy"}, "must be 'opening'"),
        ({"rewards": {"lose": 1}}, "a key of rewards"),
        ({"rewards": {"win": float("nan")}}, "finite"),
        ({"rewards": (1, 2)}, "must be a dict"),
        ({"max_repeats": 0}, "max_repeats must be 1 or more"),
        ({"render_mode": "svg"}, "render_mode must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(GridError, match=message):
        MinesweeperEnv(**options)


def test_frames_show_the_mines_only_at_the_end():
    text, picture = (started(render_mode=mode) for mode in ("ansi", "rgb_array"))
    assert (text.render().count("."), "*" in text.render()) == (text.action_masks().sum(), False)
    before = picture.render()
    for env in text, picture:
        env.step(env.game.field.mask.argmax())
    assert (text.render().count("*"), text.render().count("X")) == (9, 1)
    assert picture.render().shape == before.shape
    assert (picture.render() != before).any()


def test_one_hot_planes():
    view = np.array([[0, 1, 2, 3, 4, 5], [6, 7, 8, mines.HIDDEN, mines.FLAG, 0]], np.int8)
    assert one_hot(view).argmax(axis=0).tolist() == [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 9, 0]]
    assert (one_hot(view).sum(axis=0) == 1).all()
    env = OneHot(gymnasium.make(NAME, rows=4, cols=5, mines=3)).spec.make()
    env.reset()
    planes = env.step(0)[0]
    assert planes in env.observation_space
    assert np.array_equal(planes, one_hot(env.unwrapped.game.view))
    with pytest.raises(GridError, match="made from views"):
        OneHot(env)


def test_without_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import gridwise.envs"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[gym]"' in ended.stderr.splitlines()[-1]


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_odds_that_cannot_be_counted_lose_no_step(make, monkeypatch):
    plain, with_odds = make(NAME), make(NAME, odds=True)
    for env in plain, with_odds:
        env.reset(seed=1)
    action = 0 if make is gymnasium.make else [0]
    monkeypatch.setattr("gridwise.envs.settings.fill_many_risks", lambda *_: [0])
    with pytest.warns(Notice, match="NaN"):
        *step, info = with_odds.step(action)
    assert data_equivalence(step, list(plain.step(action)[:4]))
    assert np.array_equal(np.isnan(info["odds"]), step[0] < 0)
