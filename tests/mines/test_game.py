import copy
import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError, mines, update_board
from gridwise.core.cells import neighbours
from gridwise.mines import FLAG, HIDDEN, MINE


def game_on(*rows):
    return mines.Game(mines.Field.from_mask([[cell == "*" for cell in row] for row in rows]))


def after_move(cells, view, action, cell):
    """The rules, a cell at a time: the next view, and whether a mine was hit."""
    view, around = view.copy(), list(neighbours(cell, cells.shape))
    if action == "flag":
        view[cell] = {HIDDEN: FLAG, FLAG: HIDDEN}.get(view[cell], view[cell])
        return view, False
    satisfied = view[cell] == sum(view[near] == FLAG for near in around)
    pending, hit = [cell] if action == "reveal" else around * int(satisfied), False
    while pending:
        cell = pending.pop()
        if view[cell] == HIDDEN and cells[cell] == MINE:
            hit = True
        elif view[cell] == HIDDEN:
            view[cell] = cells[cell]
            pending += neighbours(cell, cells.shape) if cells[cell] == 0 else ()
    return view, hit


@given(st.integers(1, 7), st.sampled_from([1, 3, 8, 63, 64, 65, 130]), st.integers(0, 999))
def test_random_play_follows_the_rules(rows, cols, seed):
    rng = random.Random(seed)
    field = mines.generate(rows, cols, int(rows * cols * rng.random() / 5), seed=seed)
    game, history = mines.Game(field), [(np.full(field.shape, HIDDEN), False)]
    for turn in range(30):
        view, lost = history[-1]
        action = rng.choice(["reveal", "flag", "flag", "chord", "undo"])
        cell = rng.randrange(rows), rng.randrange(cols)
        if action == "undo":
            assert game.undo() == (len(history) > 1)
            history = history[:-1] or history
        else:
            game.play(mines.Move(action, cell))
            after, hit = after_move(field.cells, view, action, cell)
            if not lost and (view < 0).sum() > field.count and (hit or (after != view).any()):
                history.append((after, hit))
        view, lost = history[-1]
        won = (view < 0).sum() == field.count
        assert game.state == ("lost" if lost else "won" if won else "playing")
        assert game.mines_left == field.count - (view == FLAG).sum()
        if turn >= seed % 30:  # the view is made on first use, so that must be tried late too
            assert np.array_equal(game.view, view)
    assert np.array_equal(copy.deepcopy(game).view, game.view)


@pytest.mark.parametrize("shape", [(40, 8200), (60, 4096), (900, 70)])
@pytest.mark.parametrize("share", [0, 0.002, 0.07])
def test_wide_floods_agree_with_the_letter_board(shape, share):
    start = shape[0] // 2, shape[1] // 2 - 3
    count = int(shape[0] * shape[1] * share)
    field = mines.generate(*shape, count, seed=1, start=start, opening=True)
    game = mines.Game(field)
    board = update_board(str(game).split(), start)
    assert game.reveal(start) == (game.view >= 0).sum()
    assert str(game).split() == board
    game.undo()
    assert (game.view == HIDDEN).all()


@settings(max_examples=30)
@given(st.sampled_from([64, 127, 192, 4095, 4096, 4097, 4160]), st.integers(0, 2**32))
def test_floods_cross_words_and_strips_between_mines_and_flags(cols, seed):
    """Most words are all zeros, and the obstacles lie at their ends."""
    rng, rows = random.Random(seed), seed % 4 + 1
    ends = [col for col in range(cols) if (col + 2) % 64 < 4 and not 200 < col < 4000]
    mask = np.zeros((rows, cols), bool)
    for _ in range(rng.randrange(4)):
        mask[rng.randrange(rows), rng.choice(ends)] = True
    field = mines.Field.from_mask(mask)
    game, view = mines.Game(field), np.full(mask.shape, HIDDEN)
    for action in ["flag"] * rng.randrange(9) + ["reveal", "flag", "reveal"]:
        cell = rng.randrange(rows), rng.choice(ends)
        if not mask[cell] and game.state == "playing":
            game.play(mines.Move(action, cell))
            before, (view, _) = view, after_move(field.cells, view, action, cell)
            assert np.array_equal(game.changed, np.argwhere(view != before))
    assert np.array_equal(game.view, view)
    while game.undo():
        pass
    assert (game.view == HIDDEN).all()


@pytest.mark.parametrize("shape", [(1024, 1024), (130, 8200)])
@pytest.mark.parametrize("undone", [False, True])
def test_a_large_view_made_late_is_the_one_that_followed_the_moves(shape, undone):
    field = mines.generate(*shape, 1000, seed=1, start=(9, 9), opening=True)
    early, late = mines.Game(field), mines.Game(field)
    followed = early.view
    for game in (early, late):
        game.flag((100, 100))
        assert game.reveal((9, 9)) > 10**6
        if undone:
            game.undo()
    assert np.array_equal(late.view, followed)
    assert np.array_equal(followed[followed >= 0], field.cells[followed >= 0])
    assert (followed >= 0).any() != undone
    with pytest.raises(ValueError, match="WRITEABLE"):
        late.view.setflags(write=True)


def test_a_chord_that_hits_a_mine_loses_whatever_else_it_opens():
    game = game_on("*.", "..")
    game.reveal((1, 1))
    game.flag((0, 1))
    game.chord((1, 1))
    assert (game.state, game.exploded, game.view[1, 0]) == ("lost", ((0, 0),), 1)


def test_flags_stop_a_flood_and_never_win():
    game = game_on("....*")
    game.flag((0, 4))
    game.flag((0, 1))
    assert game.reveal((0, 1)) == 0
    assert game.reveal((0, 0)) == 1
    assert (game.state, game.view.tolist()) == ("playing", [[0, FLAG, HIDDEN, HIDDEN, FLAG]])


def test_the_view_hides_the_mines_and_cannot_be_changed():
    game = game_on("*.")
    game.reveal((0, 0))
    assert (game.view.dtype, game.view.tolist(), str(game)) == (np.int8, [[HIDDEN] * 2], "XE")
    assert not game.view.flags.writeable


def test_bad_arguments():
    with pytest.raises(GridError, match="needs a Field"):
        mines.Game([["M"]])
    with pytest.raises(GridError, match="off the 1x2 grid"):
        game_on("*.").flag((0, -1))
    with pytest.raises(GridError, match="a move is"):
        game_on("*.").play(("undo", (0, 0)))


@pytest.mark.parametrize("move", [3, None, ("reveal",), ("reveal", 0, 0)])
def test_a_move_is_an_action_and_a_cell(move):
    with pytest.raises(GridError, match="an action and a cell"):
        game_on(".*").play(move)


def test_a_copy_of_a_field_is_read_only_too():
    field = mines.generate(4, 4, 3, seed=5, start=(0, 0))
    for twin in copy.deepcopy(field), pickle.loads(pickle.dumps(field)):
        assert (twin, twin.seed, twin.count) == (field, 5, 3)
        assert not twin.cells.flags.writeable
