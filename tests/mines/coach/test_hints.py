import json
import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings

from gridwise import GridError, mines
from gridwise.mines.coach.hints import hint
from gridwise.mines.solver.phrases import percent
from tests.mines.solver.reference import (
    around,
    cells,
    layouts,
    positions,
    scattered,
    view_of,
    wins_by_first_move,
)


def proves(view, cell, numbers, given_mines, count=None):
    """Whether no layout with a mine in `cell` meets these numbers, and the count if given."""
    fixed = {cell, *given_mines}
    free = set(cells(view < 0)) - fixed
    if count is None:
        free &= set().union(*(around(number, view.shape) for number in numbers))
    sizes = range(len(free) + 1) if count is None else [count - len(fixed)] * (count >= len(fixed))
    return not any(
        all(len(around(n, view.shape) & fixed.union(more)) == view[n] for n in numbers)
        for size in sizes
        for more in combinations(free, size)
    )


@given(positions(11))
@settings(max_examples=600)
def test_a_reason_is_sufficient_and_none_is_simpler(position):
    view, count = position
    found, fitting = hint(view, count), layouts(view, count)
    assert view[found.cell] == mines.HIDDEN
    assert found.risk == pytest.approx(np.mean([found.cell in layout for layout in fitting]))
    assert "{},{}".format(*found.cell) in found.reason
    safe = set(cells(view < 0)).difference(*fitting)
    assert (found.kind == "guess") == (not safe)
    if not safe:
        return
    assert all(layout >= set(found.mines) for layout in fitting)
    total = count if found.kind == "mine count" else None
    assert proves(view, found.cell, found.numbers, found.mines, total)

    numbers = cells(view >= 0)
    hidden = {n: {c for c in around(n, view.shape) if view[c] < 0} for n in numbers}
    forced = set().union(*(near for n, near in hidden.items() if len(near) == view[n]))
    simpler = {"one number": 0, "two numbers": 1, "chain": 2, "mine count": len(numbers)}
    for some in combinations(numbers, simpler[found.kind]):
        assert not any(proves(view, cell, some, forced) for cell in safe)


def stuck_positions(rows, cols, count, games):
    for seed in range(games):
        game = mines.Game(mines.generate(rows, cols, count, seed=seed, start=(0, 0)))
        game.reveal((0, 0))
        while game.state == "playing":
            found = hint(game.view, count)
            if found.risk:
                yield game.view.copy(), found
            game.reveal(found.cell)


@pytest.mark.slow
@pytest.mark.parametrize("board", [(3, 4, 3), (4, 4, 5), (2, 7, 4), (5, 5, 7)])
def test_small_endings_are_played_perfectly(board):
    checked = 0
    for view, found in stuck_positions(*board, games=60):
        if (view < 0).sum() <= 13 and len(layouts(view, board[2])) <= 60:
            wins = wins_by_first_move(view, board[2])
            assert wins[found.cell] == max(wins.values())
            checked += 1
    assert checked > 10


@pytest.mark.parametrize(
    ("text", "count", "kind", "reason"),
    [
        ("0./..", 0, "one number", "The 0 at 0,0 touches no mine, so 0,1 is safe."),
        (
            "1.1.",
            1,
            "one number",
            "The 1 at 0,0 touches only 1 hidden cell, so 0,1 is a mine. "
            "The 1 at 0,2 already has its mine, at 0,1, so 0,3 is safe.",
        ),
        (
            "..../11..",
            2,
            "two numbers",
            "The numbers at 1,0 and 1,1 make a 1-1 pattern: "
            "the 1 at 1,0 needs 1 mine among 0,0 and 0,1. "
            "That is all that the 1 at 1,1 still needs, so 0,2 is safe.",
        ),
        (
            "1F..",
            1,
            "mine count",
            "The flag at 0,1 is right. No mine is left to find, so 0,2 is safe.",
        ),
        (
            ".1..",
            1,
            "mine count",
            "The 1 at 0,1 needs 1 mine among 0,0 and 0,2. "
            "The board has 1 mine, and that group takes it, so 0,3 is safe.",
        ),
    ],
)
def test_wording(text, count, kind, reason):
    found = hint(view_of(text), count)
    assert (found.kind, found.reason) == (kind, reason)


@pytest.mark.slow
def test_a_riskier_guess_says_why():
    reasons = [found.reason for _, found in stuck_positions(16, 30, 99, games=40)]
    assert all(reason.startswith("No cell is safe") for reason in reasons)
    assert any("is safer, at" in reason and "50/50" in reason for reason in reasons)
    assert any("is safer, at" in reason and "surviving" in reason for reason in reasons)


def test_the_first_move_is_a_corner():
    found = hint(np.full((16, 30), mines.HIDDEN), 99)
    assert (found.cell, found.risk) == ((0, 0), pytest.approx(99 / 480))


def test_a_flag_is_avoided_unless_it_covers_the_only_good_move():
    assert hint(view_of("0F/.."), 0).cell == (1, 0)
    assert hint(view_of("F1."), 1).cell == (0, 2)
    found = hint(view_of("1.1F"), 1)
    assert (found.cell, found.risk, found.flagged) == ((0, 3), 0, True)
    assert found.reason.endswith("Take the flag off 0,3 first.")


@pytest.mark.parametrize("seed", range(8))
def test_hints_win_a_no_guess_board_through_random_flags(seed):
    field = mines.generate(9, 9, 20, seed=seed, no_guess=True)
    game = mines.Game(field)
    game.reveal(field.start)
    for cell in cells(np.random.default_rng(seed).random(field.shape) < 0.4):
        game.flag(cell)
    while game.state == "playing":
        found = hint(game.view, 20)
        assert found.risk == 0
        if found.flagged:
            game.flag(found.cell)
        assert game.reveal(found.cell)
    assert game.state == "won"


def test_never_guesses_on_tathams_boards(shared):
    for case in json.loads((shared / "cases/tatham-ids.json").read_text())[:4]:
        field = mines.Field.from_mask([[c == "*" for c in row] for row in case["layout"]])
        game = mines.Game(field)
        game.reveal((case["start_row"], case["start_col"]))
        while game.state == "playing":
            found = hint(game.view, field.count)
            assert found.risk == 0
            game.reveal(found.cell)
        assert game.state == "won"


@pytest.mark.parametrize("timeout", [None, 0])
def test_a_tangle_still_gets_a_safe_cell(timeout):
    field, view = scattered(60)
    found = hint(view, field.count, timeout=timeout)
    assert (found.risk, found.exact) == (0, False)
    assert view[found.cell] == mines.HIDDEN
    assert not field.mask[found.cell]


def test_a_tangle_with_no_safe_cell_gets_an_estimate():
    view = np.full((101, 101), mines.HIDDEN)
    view[1::2, 1::2] = 3
    found = hint(view, 3400, timeout=0)
    assert (found.kind, found.exact, view[found.cell]) == ("guess", False, mines.HIDDEN)
    assert "roughly" in found.reason


def test_a_tangle_that_nearby_numbers_contradict():
    view = np.full((101, 101), mines.HIDDEN)
    view[1::2, 1::2] = 3
    view[51, 51], view[51, 53] = 7, 1
    with pytest.raises(GridError, match=r"no layout fits: .*the . at 51,5"):
        hint(view, 3400, timeout=0)
    with pytest.raises(GridError, match="no layout fits: the total of mines must be"):
        hint(scattered(60)[1], 5, timeout=0)


def test_a_pair_is_found_among_very_many_safe_cells():
    view = np.full((3, 2000), mines.HIDDEN)
    view[1] = 2
    found = hint(view, 1334)
    assert (found.kind, found.cell) == ("two numbers", (0, 2))


def test_a_finished_game_has_no_hint():
    with pytest.raises(GridError, match="no move to make"):
        hint(view_of("1F"), 1)


def test_only_certainty_reads_as_certain():
    shown = [percent(chance) for chance in (0, 1e-9, 0.1234, 0.5, 1 - 1e-9, 1)]
    assert shown == ["0%", "under 0.1%", "12.3%", "50%", "over 99.9%", "100%"]


def test_to_dict_is_plain_json():
    data = hint(view_of("1.1F"), 1).to_dict()
    assert json.loads(json.dumps(data)) == data
    expected = {"cell": [0, 3], "risk": 0, "kind": "one number", "flagged": True, "exact": True}
    assert data.items() >= {**expected, "numbers": [[0, 2]], "mines": [[0, 1]]}.items()


def test_stages_say_where_then_why_then_the_cell():
    where, why, answer = hint(view_of("1.1F"), 1).stages
    assert where == ("Look at the 1 at 0,2.", ((0, 2),), (), None)
    assert why.text.endswith("The 1 at 0,2 already has its mine, at 0,1.")
    assert (why.mines, why.cell) == (((0, 1),), None)
    assert (answer.text, answer.cell) == ("So 0,3 is safe. Take the flag off 0,3 first.", (0, 3))


@given(positions(11))
@settings(max_examples=200)
def test_only_the_last_stage_gives_the_cell_away(position):
    found = hint(*position)
    name, (where, why, answer) = "{},{}".format(*found.cell), found.stages
    assert name not in where.text
    assert name in answer.text
    assert f"{name} is safe" not in why.text
    assert not any(found.cell in step.safe for step in found.steps[:-1])
    assert [stage.cell for stage in found.stages] == [None, None, found.cell]


def test_a_hint_made_without_steps_has_stages():
    made = mines.Hint((0, 1), 0.0, "Trust me.", mines.HintKind.CHAIN, ((0, 0),))
    assert (made.steps, made.stages[2].text) == ((), "Trust me.")
    assert made == pickle.loads(pickle.dumps(made))


@given(positions(11))
def test_best_move_is_safe_if_any_cell_is_and_else_the_hint(position):
    view, count = position
    safe = set(cells(view < 0)).difference(*layouts(view, count))
    assert mines.best_move(view, count) == (min(safe) if safe else hint(view, count).cell)


def test_best_move_treats_flags_and_tangles_as_hint_does():
    assert mines.best_move(view_of("0F/.."), 0) == (1, 0)
    assert mines.best_move(view_of("1.1F"), 1) == (0, 3)
    field, view = scattered(60)
    cell = mines.best_move(view, field.count, timeout=0)
    assert (view[cell], field.mask[cell]) == (mines.HIDDEN, False)


@pytest.mark.parametrize(
    ("text", "count", "message"),
    [("1.", 1, "no move to make"), ("0./..", 1, "no layout fits"), ("3.", 1, "no layout fits")],
)
def test_best_move_refuses_what_hint_refuses(text, count, message):
    with pytest.raises(GridError, match=message):
        mines.best_move(view_of(text), count)
