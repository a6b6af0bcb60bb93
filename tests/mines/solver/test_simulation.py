import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from threading import Event, get_ident

import numpy as np
import pytest

from gridwise import GridError, mines
from gridwise.mines.coach.hints import hint
from gridwise.mines.solver.bot._bot import Bot
from gridwise.mines.solver.bot.simulation import Simulation, play_games, simulate


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "games", "opening"),
    [((16, 30, 99), 12, False), ((16, 30, 99), 6, True), ((8, 8, 16), 50, False)],
)
def test_plays_by_the_same_choices_as_hint(board, games, opening):
    series = simulate(*board, games=1, seed=3, opening=opening).series
    bot, wins = Bot(*board[:2], math.inf), 0
    for number in range(games):
        field = series.field(number)
        game, guesses = mines.Game(field), []
        game.reveal(field.start)
        while game.state == "playing":
            found = hint(game.view, field.count)
            guesses += [found.cell] * (found.risk > 0)
            game.reveal(found.cell)
        assert bot.play(field.cells, field.count, *field.start) == (game.state == "won", guesses)
        wins += game.state == "won"
    assert simulate(*board, games=games, seed=3, opening=opening).wins == wins


@pytest.mark.slow
def test_the_result_does_not_depend_on_who_plays():
    alone = simulate(9, 9, 14, games=150, seed=1, workers=1)
    assert simulate(9, 9, 14, games=150, seed=1, workers=5) == alone
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert simulate(9, 9, 14, games=150, seed=1, executor=executor) == alone


def first_hidden(view, count):
    return np.argwhere(view == mines.HIDDEN)[0]


@pytest.mark.slow
@pytest.mark.parametrize(("board", "opening"), [((16, 30, 99), False), ((8, 8, 16), True)])
def test_best_move_as_a_policy_wins_the_same_games_as_the_bot(board, opening):
    ours = simulate(*board, games=25, seed=2, opening=opening)
    theirs = simulate(*board, games=25, seed=2, opening=opening, policy=mines.best_move)
    assert theirs.outcomes.tolist() == ours.outcomes.tolist()
    assert 0 < ours.outcomes.sum() == ours.wins == theirs.wins < 25


def test_outcomes_are_those_of_the_boards_in_order_whoever_plays():
    alone = simulate(3, 3, 1, games=60, seed=4, policy=first_hidden)
    expected = []
    for number in range(60):
        game = mines.Game(alone.series.field(number))
        while game.state == "playing":
            game.reveal(first_hidden(game.view, 1))
        expected.append(game.state == "won")
    assert alone.outcomes.dtype == bool
    assert alone.outcomes.tolist() == expected
    assert pickle.loads(pickle.dumps(alone)).outcomes.tolist() == expected
    threads = simulate(3, 3, 1, games=60, seed=4, policy=first_hidden, workers=3)
    assert threads.outcomes.tolist() == expected


def test_a_policy_runs_in_the_callers_thread_on_a_view_of_its_own():
    threads = set()

    def scribble(view, count):
        threads.add(get_ident())
        cell = mines.best_move(view, count)
        view[:] = 0
        return cell

    assert simulate(9, 9, 10, games=20, seed=1, policy=scribble) == simulate(
        9, 9, 10, games=20, seed=1
    )
    assert threads == {get_ident()}


@pytest.mark.slow
@pytest.mark.parametrize("workers", [None, 2])
@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((0, 0), r"the policy chose \(0, 0\), which is open already"),
        ((9, 0), r"the policy's cell \(9, 0\) is off the 9x9 grid"),
        (None, "the policy's cell must be"),
        (0, r"the policy chose \(0, 0\), which is open already"),
        (81, "the policy's action must be below 81"),
        (True, "the policy's action must be a whole number"),
    ],
)
def test_a_policy_that_opens_nothing_is_an_error(cell, message, workers):
    with pytest.raises(GridError, match=message) as raised:
        simulate(9, 9, 30, games=10**6, seed=1, policy=lambda *_: cell, workers=workers)
    assert raised.value.__notes__ == ["After move 1 of game 0, seed 1."]


@pytest.mark.parametrize("workers", [None, 2])
def test_a_policys_own_error_comes_through(workers):
    with pytest.raises(ZeroDivisionError):
        simulate(9, 9, 30, games=5, policy=lambda *_: 1 / 0, workers=workers)


def test_a_chosen_seed_repeats():
    first = simulate(8, 8, 12, games=100)
    assert simulate(8, 8, 12, games=100, seed=first.seed) == first


@pytest.mark.slow
def test_beginner_is_won_about_as_often_as_is_known():
    assert 0.895 < simulate(9, 9, 10, games=2000, seed=1).rate < 0.94


@pytest.mark.parametrize("board", [(1, 1, 0), (3, 3, 0), (3, 3, 8), (1, 2, 1)])
def test_boards_that_the_first_click_wins(board):
    assert simulate(*board, games=3).wins == 3


def test_progress_rises_to_the_total():
    calls = []
    simulate(9, 9, 10, games=50, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (50, 50)


@pytest.mark.slow
def test_an_interrupt_ends_the_run():
    def interrupt(played, games):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(9, 9, 10, games=10**9, progress=interrupt)
    stopped = Event()
    stopped.set()
    with pytest.raises(KeyboardInterrupt):
        play_games(simulate(16, 30, 99, games=1).series, None, range(10**9), stopped)
    with pytest.raises(KeyboardInterrupt):
        play_games(simulate(16, 30, 99, games=1).series, first_hidden, range(10**9), stopped)


@pytest.mark.slow
@pytest.mark.parametrize("first_click", ["opening", "safe", "any"])
def test_the_bot_chooses_the_first_click_as_best_move_does(first_click):
    ours, theirs = (
        simulate(7, 7, 10, games=40, seed=2, first_click=first_click, policy=policy)
        for policy in (None, mines.best_move)
    )
    assert np.array_equal(ours.outcomes, theirs.outcomes)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({}, "a safe first click at 0,0"),
        ({"opening": True}, "an opening first click at 3,3"),
        ({"first_click": "any"}, "an unprotected first click of the player's choice"),
        (
            {"difficulty": "easy"},
            "no guesses (easy), an opening first click of the player's choice",
        ),
    ],
)
def test_the_result_names_its_rules(rules, named):
    result = simulate(9, 9, 10, games=1, seed=1, **rules)
    assert next(result.lines()) == f"9x9 with 10 mines, {named}, seed 1."


def test_interval():
    assert Simulation(81, 263, 0).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Simulation(0, 20, 0).interval == (0, pytest.approx(0.1611, abs=1e-4))
    assert Simulation(20, 20, 0).interval == (pytest.approx(0.8389, abs=1e-4), 1)


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (10, {"games": 0}, "games must be 1 or more"),
        (10, {"games": 2**40}, "at most"),
        (10, {"games": 1, "workers": 0}, "workers must be 1 or more"),
        (10, {"games": 1, "policy": "random"}, "policy must be a function"),
        (81, {"games": 1}, "at most 80"),
        (73, {"games": 1, "opening": True}, "at most 72"),
        (73, {"games": 1, "no_guess": True}, "at most 72"),
        (10, {"games": 1, "first_click": "lucky"}, "must be opening, safe or any"),
        (10, {"games": 1, "first_click": "safe", "difficulty": "easy"}, "must be 'opening'"),
        (10, {"games": 1, "opening": True, "no_guess": True}, "use first_click='opening'"),
    ],
)
def test_bad_arguments(count, options, message):
    with pytest.raises(GridError, match=message):
        simulate(9, 9, count, **options)
