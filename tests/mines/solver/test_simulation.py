import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from threading import Event

import pytest

from gridwise import GridError, mines
from gridwise.mines.solver._bot import Bot
from gridwise.mines.solver.hints import hint
from gridwise.mines.solver.simulation import Series, Simulation, count_wins, simulate


@pytest.mark.parametrize(
    ("board", "games", "opening"),
    [((16, 30, 99), 12, False), ((16, 30, 99), 6, True), ((8, 8, 16), 80, False)],
)
def test_plays_by_the_same_choices_as_hint(board, games, opening):
    series = Series(*board, seed=3, opening=opening)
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


def test_the_result_does_not_depend_on_who_plays():
    alone = simulate(9, 9, 20, games=150, seed=1, workers=1)
    assert simulate(9, 9, 20, games=150, seed=1, workers=5) == alone
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert simulate(9, 9, 20, games=150, seed=1, executor=executor) == alone


def test_a_chosen_seed_repeats():
    first = simulate(8, 8, 12, games=100)
    assert simulate(8, 8, 12, games=100, seed=first.seed) == first


def test_beginner_is_won_about_as_often_as_is_known():
    assert 0.90 < simulate(9, 9, 10, games=4000, seed=1).rate < 0.935


@pytest.mark.parametrize("board", [(1, 1, 0), (3, 3, 0), (3, 3, 8), (1, 2, 1)])
def test_boards_that_the_first_click_wins(board):
    assert simulate(*board, games=3).wins == 3


def test_progress_rises_to_the_total():
    calls = []
    simulate(9, 9, 10, games=50, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (50, 50)


def test_an_interrupt_ends_the_run():
    def interrupt(played, games):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(9, 9, 10, games=10**9, progress=interrupt)
    stopped = Event()
    stopped.set()
    with pytest.raises(KeyboardInterrupt):
        count_wins(Series(16, 30, 99, 0, False), range(10**9), stopped)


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
        (81, {"games": 1}, "at most 80"),
        (73, {"games": 1, "opening": True}, "at most 72"),
    ],
)
def test_bad_arguments(count, options, message):
    with pytest.raises(GridError, match=message):
        simulate(9, 9, count, **options)
