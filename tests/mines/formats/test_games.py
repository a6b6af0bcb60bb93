import copy
import json
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, mines
from gridwise.mines.play.round import Round, Setup
from tests.release import samples


def random_game(seed, dealt):
    rng = random.Random(seed)
    rows, cols = rng.randint(1, 6), rng.choice([2, 7, 70])
    size = rows, cols, rng.randrange(rows * cols // 4 + 1)
    game = (
        mines.Game.deal(*size, seed=seed) if dealt else mines.Game(mines.generate(*size, seed=seed))
    )
    for _ in range(rng.randrange(25)):
        action = rng.choice(["reveal", "flag", "flag", "chord", "undo"])
        cell = rng.randrange(rows), rng.randrange(cols)
        before = game.view.copy()
        game.undo() if action == "undo" else game.play((action, cell))
        yield game, before


@given(st.integers(0, 9999), st.booleans())
def test_changed_is_the_difference_of_the_views(seed, dealt):
    for game, before in random_game(seed, dealt):
        assert np.array_equal(game.changed, np.argwhere(game.view != before))


@given(st.integers(0, 9999), st.booleans())
def test_a_game_comes_back_whole(seed, dealt):
    for game, _ in list(random_game(seed, dealt))[-1:]:
        copies = [
            mines.read_game(game.to_json()),
            pickle.loads(pickle.dumps(game)),
            copy.copy(game),
        ]
        for back in copies:
            assert (back.moves, back.state, back.to_dict()) == (
                game.moves,
                game.state,
                game.to_dict(),
            )
            assert np.array_equal(back.view, game.view)
        for each in (game, *copies):
            each.reveal((0, 0))
        assert all(np.array_equal(back.view, game.view) for back in copies)


@pytest.mark.parametrize("count", [10, 72, 80])
def test_the_first_reveal_is_safe_also_after_an_undo(count):
    game = mines.Game.deal(9, 9, count, seed=3)
    view = game.view
    game.flag((8, 8))
    for cell in (0, 0), (4, 4), (8, 7):
        with pytest.raises(GridError, match="no field yet"):
            _ = game.field
        assert game.reveal(cell) >= 1
        assert game.field == mines.generate(9, 9, count, seed=3, start=cell, opening=count < 80)
        assert (view[cell], view[8, 8]) == (game.field.cells[cell], mines.FLAG)
        game.undo()


def test_a_deal_that_gives_up_leaves_the_game_as_it_was():
    game = mines.Game.deal(300, 300, 30_000, no_guess=True, timeout=0)
    with pytest.raises(GaveUp):
        game.reveal((5, 5))
    assert (game.moves, game.laid, game.view.max()) == ((), False, mines.HIDDEN)


@pytest.mark.parametrize("args", [(3, 3, 9), (0, 3, 0), (3, 3, -1), (3, 3, 1.5)])
def test_a_bad_deal_is_refused_at_once(args):
    with pytest.raises(GridError):
        mines.Game.deal(*args)


def test_a_saved_game_of_play_and_a_layout_are_games(store):
    played = Round(Setup(3, 5, 3))
    played.game = samples.game()
    store.leave(played)
    [path] = store.folder.glob("games/*.json")
    assert mines.read_game(path).moves == played.game.moves
    assert mines.read_game(mines.game_id(played.game.field)).field == played.game.field
    assert mines.read_board(played.game.to_json()) == mines.Board.of(played.game)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer"),
        ({"moves": 3}, "must be a list"),
        ({"moves": [["reveal", 0, 0], ["dig", 1, 1]]}, "move 1: .*'dig'"),
        ({"moves": [["reveal", 0, 9]]}, "move 0: .*off the"),
        ({"moves": [["reveal", 0, 0]] * 2}, "move 1, .* cannot be made"),
        ({"moves": []}, "do not lead to the board"),
    ],
)
def test_a_damaged_game_is_refused(change, message):
    with pytest.raises(GridError, match=message):
        mines.read_game(json.dumps(samples.game().to_dict() | change))


def test_a_position_or_a_cut_off_file_is_no_game():
    with pytest.raises(GridError, match="no moves"):
        mines.read_game("B1M\nB1E\n")
    with pytest.raises(GridError, match="cut off"):
        mines.read_game(samples.game().to_json()[:-9])
