import json
import math
import pickle
import random
import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, mines
from gridwise.core.cells import neighbours
from gridwise.mines.pictures import review_picture
from gridwise.mines.play.advice import after_loss
from tests.mines.solver.reference import scattered


def layouts(view, count):
    hidden = [cell for cell in np.ndindex(view.shape) if view[cell] < 0]
    numbers = [cell for cell in np.ndindex(view.shape) if view[cell] >= 0]
    return [
        layout
        for layout in map(set, combinations(hidden, count))
        if all(len(layout & {*neighbours(cell, view.shape)}) == view[cell] for cell in numbers)
    ]


def judged(view, count, move):
    """The kind and the risk, from every layout that fits."""
    fitting, cells = layouts(view, count), {move.cell}
    if move.action == "chord":
        cells = {near for near in neighbours(move.cell, view.shape) if view[near] == mines.HIDDEN}
    risk = sum(bool(layout & cells) for layout in fitting) / len(fitting)
    safe = {cell for cell in np.ndindex(view.shape) if view[cell] < 0}.difference(*fitting)
    if move.action == "flag":
        return {0: "wrong flag", 1: "right flag"}.get(risk, "unproven flag"), risk, safe
    if view.max() < 0 or not risk:
        return "safe", 0, safe
    return "blunder" if risk == 1 else "needless guess" if safe else "forced guess", risk, safe


@pytest.mark.slow
@settings(max_examples=300)
@given(st.integers(0, 10**6))
def test_judgements_match_a_count_of_all_layouts(seed):
    rng = random.Random(seed)
    game, expected = mines.Game.deal(3, 4, rng.randint(1, 4), seed=seed), []
    for _ in range(40):
        action = rng.choice(["reveal", "flag", "flag", "chord", "chord", "chord"])
        move, view = mines.Move(action, (rng.randrange(3), rng.randrange(4))), game.view.copy()
        game.play(move)
        if len(game.moves) > len(expected):
            expected.append(judged(view, game.count, move))
    review = mines.review(game)
    assert [each.move for each in review] == list(game.moves)
    for each, (kind, risk, safe) in zip(review, expected, strict=True):
        assert (each.kind, each.risk) == (kind, pytest.approx(risk))
        cited = re.findall(r"[Tt]he \d at (\d),(\d)", each.reason)
        assert {(int(row), int(col)) for row, col in cited} <= {*each.numbers}
        if kind in ("blunder", "needless guess") and safe:
            assert each.better in safe
        elif kind != "forced guess":
            assert (each.better is None) == (kind != "blunder")
    opening = [risk for kind, risk, _ in expected if "flag" not in kind]
    assert review.survival == pytest.approx(math.prod(1 - risk for risk in opening))
    mistakes = []
    for at, (kind, risk, _) in enumerate(expected):
        each, before = review[at], review.before(at)
        if kind == "forced guess":
            odds = mines.probabilities(before.view, game.count)
            least = odds[before.view < 0].min()
            is_far = risk - 1e-9 > min(least + 0.05, 2 * least)
            as_bot = risk == pytest.approx(mines.hint(before.view, game.count).risk)
            assert each.is_mistake == (is_far and not as_bot)
        if kind in ("blunder", "needless guess") or each.is_poor_guess:
            assert bool(each.flags) == (each.move.action == "chord")
            flagged = {move.cell: turn for turn, move in enumerate(game.moves[:at])}
            mistakes += [at, *(flagged[cell] for cell in each.flags)]
    assert {at for at, each in enumerate(review) if each.is_mistake} == set(mistakes)
    if game.state == "lost" and len(game.moves) > 1:
        said = after_loss(game.field, game.moves, game.exploded[0]).text
        assert ("bad luck" in said) != review[-1].is_mistake
    assert review.first_mistake == min(mistakes, default=None)
    assert review.solved_three_bv <= review.three_bv
    assert review.solved_three_bv == review.three_bv or game.state != "won"


def played(rows, *moves):
    game = mines.Game(mines.Field.from_mask([[cell == "*" for cell in row] for row in rows]))
    for move in moves:
        game.play(move)
    return game


def test_a_blunder_gets_its_proof_and_a_better_move():
    game = played([".*.*.", ".....", "....."], ("reveal", (2, 2)), ("reveal", (0, 1)))
    review = mines.review(game)
    assert review[1].reason.startswith("0,1 was provably a mine. ")
    assert review[1].better in [(0, 0), (0, 2), (0, 4)]
    assert review.summary() == [
        "Lost after 2 moves. 3BV 1 of 4, efficiency 50% in 2 clicks.",
        "1 blunder. The chance of surviving the risks taken was 0%.",
        "The first mistake was move 2, reveal 0,1: a blunder.",
    ]
    assert pickle.loads(pickle.dumps(review)).to_dict() == json.loads(json.dumps(review.to_dict()))


def test_a_guess_far_riskier_than_another_is_a_mistake():
    rows = [".*...", "*....", ".....", ".....", "....*"]
    game = played(rows, ("reveal", (0, 0)), ("reveal", (0, 1)))
    review = mines.review(game)
    assert review.summary()[-1] == "The first mistake was move 2, reveal 0,1: a poor guess."
    assert (review[1].risk, review[1].better_risk) == pytest.approx((2 / 3, 1 / 21))
    assert "yours was a mistake" in after_loss(game.field, game.moves, (0, 1)).text


def test_a_chord_on_a_wrong_flag_blames_the_flag():
    moves = ("reveal", (2, 2)), ("flag", (0, 0)), ("flag", (0, 3)), ("chord", (1, 0))
    game = played([".*.*.", ".....", "....."], *moves)
    review = mines.review(game)
    assert review.summary()[-1] == "The first mistake was move 2, flag 0,0: a wrong flag."
    assert review[3].reason.startswith("The chord relied on the wrong flag at 0,0.")
    said = after_loss(game.field, game.moves, (0, 1))
    assert "the flag at 0,0 was wrong" in said.text
    assert (0, 0) not in said.marks.safe


@pytest.mark.parametrize("top", ["*.", ".*"])
def test_luck_plays_no_part(top):
    review = mines.review(played([top, "..", ".."], ("reveal", (2, 0)), ("reveal", (0, 0))))
    assert review[1][1:4] == ("forced guess", 0.5, None)
    assert review.first_mistake is None


def test_what_cannot_be_reviewed():
    with pytest.raises(GridError, match="needs a Game"):
        mines.review(mines.generate(3, 3, 1))
    field, view = scattered(60)
    game = mines.Game(field)
    for cell in np.argwhere(view >= 0).tolist():
        game.reveal(cell)
    with pytest.raises(GaveUp, match=r"at move \d+, no answer within"):
        mines.review(game, timeout=0)


def test_the_figures_of_real_replays(shared):
    pytest.importorskip("ms_toollib")
    folder = shared / "data" / "replays"
    for name, case in json.loads((folder / "expected.json").read_bytes()).items():
        review = mines.review(mines.read_recording(folder / name))
        assert (review.three_bv, review.seconds) == (
            case["three_bv"],
            pytest.approx(case["seconds"]),
        )


def test_an_opening_that_a_flag_kept_partly_hidden_is_not_solved():
    game = played(["*...."], ("flag", (0, 4)), ("reveal", (0, 2)))
    assert mines.review(game).solved_three_bv == 0


def test_the_picture_of_a_review_crosses_out_a_wrong_flag():
    moves = ("reveal", (2, 2)), ("flag", (0, 0)), ("flag", (0, 3)), ("chord", (1, 0))
    picture = review_picture(mines.review(played([".*.*.", ".....", "....."], *moves)), 3)
    assert [picture.looks[kind].icon for kind in picture.kinds[0, [0, 3]]] == ["cross", "flag"]
