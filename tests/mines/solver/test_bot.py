"""The network's inputs and sums, the narrow search, and the rollouts that train the network."""

import math
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from gridwise import mines
from gridwise.mines.solver.bot._bot import WEIGHTS, Bot
from gridwise.mines.solver.bot.guesses import Motive
from tests.mines.solver.reference import around, layouts, view_of, wins_by_first_move


def guesses(board, games, motive, *, quick=False):
    """(field, view, cell, chance) for each of the bot's guesses that has this motive."""
    series = mines.simulate(*board, games=1, seed=7).series
    bot = Bot(*board[:2], math.inf, quick=quick)
    for field in map(series.field, range(games)):
        view, cell = np.full(field.shape, mines.HIDDEN, np.int8), series.start
        while not field.mask[cell]:
            if (view := bot.advance(field.cells, view, field.count, cell)) is None:
                break
            cell, found, chance = bot.guess(view, field.count)
            if found == motive:
                yield field, view, cell, chance


def network(rows):
    weights = np.load(WEIGHTS).astype(float)
    first, second, last = np.split(weights, [rows.shape[-1] + 1, -1])
    for layer in first, second:
        rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
    return rows @ last[0]


def test_the_guess_is_the_option_that_the_network_scores_best():
    bot, overruled = Bot(16, 30, math.inf), 0
    for _, view, cell, _ in guesses((16, 30, 99), 25, Motive.LOOKAHEAD):
        cells, scores, chances, rows = bot.options(view, 99)
        corrections = (chances * network(rows)).sum(axis=1)
        assert np.ptp(corrections) < 0.2
        corrected = np.log(scores) + corrections
        assert corrected[cells.index(cell)] == pytest.approx(corrected.max(), abs=1e-8)
        overruled += cell != cells[0]
    assert overruled > 3


def test_the_chances_of_an_options_numbers_are_exact():
    bot, checked = Bot(4, 5, math.inf), 0
    for _, view, *_ in guesses((4, 5, 4), 8, Motive.LOOKAHEAD, quick=True):
        fitting = layouts(np.where(view == mines.MINE, mines.HIDDEN, view), 4)
        cells, _, chances, _ = bot.options(view, 4)
        for cell, found in zip(cells, chances, strict=True):
            shown = [len(around(cell, view.shape) & each) for each in fitting if cell not in each]
            assert found == pytest.approx(np.bincount(shown, minlength=9) / len(shown))
            checked += 1
    assert checked > 10


def test_the_narrow_search_wins_as_often_as_it_says():
    view, count = view_of("2..../...../...../....."), 6
    bot = Bot(4, 5, math.inf)
    cell, motive, chance = bot.guess(view, count)
    assert motive == Motive.NARROW_SEARCH
    assert "a search of the best ways to play on" in mines.hint(view, count).reason

    # Every layout is played for one guess, and then by the chance that is claimed from there.
    total, claims = 0, {}
    fitting = layouts(view, count)
    for layout in (each for each in fitting if cell not in each):
        mask = np.zeros(view.shape, bool)
        mask[tuple(zip(*layout, strict=True))] = True
        after = bot.advance(mines.Field.from_mask(mask).cells, view, count, cell)
        if after is not None and after.tobytes() not in claims:
            claims[after.tobytes()] = bot.guess(after, count)[2]
        total += 1 if after is None else claims[after.tobytes()]
    assert chance <= total / len(fitting) + 1e-9 < chance + 0.02


@pytest.fixture
def player(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "scripts/bot_model")
    random.seed(1)
    return __import__("rollouts").Player(3, 4, 3)


def fields_of(view, fitting):
    masks = ([cell in layout for cell in np.ndindex(view.shape)] for layout in fitting)
    return [mines.Field.from_mask(np.reshape(mask, view.shape)).cells for mask in masks]


def test_a_spared_guess_gets_a_fair_layout(player):
    view, cell = view_of("1.../1.../...."), (1, 1)
    fields = fields_of(view, layouts(view, 3))
    fatal = [field for field in fields if field[cell] == mines.MINE]
    drawn = Counter(player.spare(field, view, cell).tobytes() for field in fatal * 100)
    assert set(drawn) == {field.tobytes() for field in fields if field[cell] != mines.MINE}
    mean = np.mean(list(drawn.values()))
    assert all(abs(times - mean) < 4 * mean**0.5 for times in drawn.values())


def test_a_rollout_is_worth_the_chance_of_winning(player):
    view = view_of("1.../1.../....")
    fields, wins = fields_of(view, layouts(view, 3)), wins_by_first_move(view, 3)
    for cell in (1, 1), (0, 3):
        worths = [player.worth(field, view, cell) for field in fields * 20]
        assert np.mean(worths) == pytest.approx(wins[cell] / len(fields), abs=0.02)
