import copy
import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings

from gridwise import GridError, mines
from gridwise.mines.coach import proofs
from gridwise.mines.coach.explain_cell import explain_cell
from gridwise.mines.coach.proofs import givens
from tests.mines.coach.verifier import verify
from tests.mines.solver.reference import around, cells, layouts, positions, scattered, view_of


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """A busy machine must not turn a proof into a count of layouts."""
    monkeypatch.setattr(proofs, "MAX_PROOF_SECONDS", 600)


def check(view, count, found, risks):
    """Verify a hint's or an explanation's proof, and return the rules that it uses."""
    steps = found.to_dict()["steps"]
    verify(view, count, steps, found.cell, risks[found.cell] == 1, set(cells(risks == 1)))
    assert found.reason.startswith(" ".join(step["text"] for step in steps))
    nested = ["nested"] * any(step["depth"] > 1 for step in steps)
    return [*(step["pattern"] or step["rule"] for step in steps), *nested]


def check_every_certain_cell(view, count, risks, skip=1):
    certain = cells((view < 0) & ((risks == 0) | (risks == 1)))[::skip]
    explained = (explain_cell(view, count, cell, risks=risks) for cell in certain)
    return [rule for found in explained for rule in check(view, count, found, risks)]


@pytest.mark.slow
def test_the_shared_expert_positions(shared):
    seen = Counter()
    for line in (shared / "cases/expert-positions.jsonl").read_bytes().splitlines():
        case = json.loads(line)
        view, count = view_of(case["view"]), case["mines"]
        risks, found = mines.probabilities(view, count), mines.hint(view, count)
        if found.kind != "guess":
            seen.update(check(view, count, found, risks))
        seen.update(check_every_certain_cell(view, count, risks, skip=3))
    assert seen.keys() >= {"forced", "one number", "two numbers", "1-1", "1-2", "suppose"}


@pytest.mark.slow
def test_every_hint_of_evil_games():
    seen = Counter()
    for seed, board in enumerate([(9, 9, 10), (10, 10, 30), (9, 9, 20)] * 5 + [(16, 30, 99)] * 2):
        field = mines.generate(*board, seed=seed, difficulty="evil")
        game = mines.Game(field)
        game.reveal(field.start)
        while game.state == "playing":
            view, risks = game.view.copy(), mines.probabilities(game.view, field.count)
            if seed % 2:
                view[risks == 1] = mines.FLAG
            found = mines.hint(view, field.count)
            seen.update(check(view, field.count, found, risks))
            if found.kind in ("chain", "mine count"):
                seen.update(check_every_certain_cell(view, field.count, risks, skip=4))
            game.reveal(found.cell)
        assert game.state == "won"
    assert seen.keys() >= {"marked", "suppose", "at least", "at most", "total", "1-2-1"}


@pytest.mark.slow
def test_cells_opened_at_random_need_suppositions_within_suppositions():
    seen = Counter()
    for seed in range(100):
        field, view = scattered(6 + seed % 2, seed, share=0.45)
        view[field.mask & (np.random.default_rng(seed).random(view.shape) > 0.9)] = mines.MINE
        risks = mines.probabilities(view, field.count)
        seen.update(check_every_certain_cell(view, field.count, risks))
    assert seen["nested"]


@given(positions(10))
@settings(max_examples=150)
def test_an_explanation_agrees_with_every_layout(position):
    view, count = position
    fitting = layouts(view, count)
    risks = np.mean([[cell in each for cell in np.ndindex(view.shape)] for each in fitting], axis=0)
    risks = risks.reshape(view.shape)
    for cell in cells(view < 0):
        found = explain_cell(view, count, cell)
        assert found.risk == pytest.approx(risks[cell])
        assert found.verdict == {0: "safe", 1: "mine"}.get(risks[cell], "uncertain")
        assert json.loads(json.dumps(found.to_dict())) == found.to_dict()
        if found.verdict != "uncertain":
            check(view, count, found, risks)
        elif any(view[near] >= 0 for near in around(cell, view.shape)):
            near = set().union(*(around(number, view.shape) for number in found.numbers))
            shown = [(layout & near) - set(found.mines) for layout in fitting]
            assert all(set(example) in shown for example in found.examples)
            assert [cell in example for example in found.examples] == [True, False]


def test_the_verifier_notices_any_missing_or_changed_step():
    for seed in range(40):
        field, view = scattered(6, seed, share=0.45)
        count, risks = field.count, mines.probabilities(view, field.count)
        for cell in cells((view < 0) & (risks == 0))[:2]:
            steps = explain_cell(view, count, cell).to_dict()["steps"]
            for index, step in enumerate(steps):
                flipped = copy.deepcopy(steps)
                flipped[index] |= {"safe": step["mines"], "mines": step["safe"]}
                broken = [flipped] * (flipped != steps)
                if step["rule"] in ("suppose", "contradiction", "conclusion", "at least", "total"):
                    broken.append(steps[:index] + steps[index + 1 :])
                for wrong in broken:
                    with pytest.raises((AssertionError, KeyError, IndexError)):
                        verify(view, count, wrong, cell, False, set())


@pytest.mark.parametrize(
    ("text", "count", "pattern", "reduced"),
    [
        ("..../11..", 2, "1-1", False),
        (".../121", 2, "1-2-1", False),
        ("...../11211", 2, "1-2-1", False),
        ("..../1221", 2, "1-2-2-1", False),
        ("......../11122111", 4, "1-2-2-1", False),
        ("..../33../**..", 4, "1-1", True),
        ("...../12321/01*10", 3, "1-2-1", True),
        ("..../2331/1*10", 3, "1-2-2-1", True),
    ],
)
@pytest.mark.parametrize("turns", range(4))
def test_patterns_are_named(text, count, pattern, reduced, turns):
    view = np.rot90(view_of(text), turns)
    found = mines.hint(view, count)
    assert pattern in check(view, count, found, mines.probabilities(view, count))
    assert f"make a {pattern} pattern" in found.reason
    assert ("their known mines" in found.reason) == reduced


def test_a_flagged_mine_is_proven_and_not_taken_as_given():
    assert explain_cell(view_of("1F.."), 2, (0, 1)).reason == (
        "The 1 at 0,0 touches only 1 hidden cell, so 0,1 is a mine."
    )
    assert explain_cell(view_of("F.F/121"), 2, (0, 2)).steps[0].pattern == "1-2-1"


@pytest.mark.parametrize(
    ("cell", "verdict", "reason"),
    [
        ((0, 1), "open", "0,1 is open, and shows 1."),
        ((0, 6), "open", "0,6 is a mine that is showing."),
        (
            (0, 0),
            "uncertain",
            "0,0 cannot be proven safe or a mine: its risk is 50%. Around the 1 at 0,1, one layout "
            "that fits the whole board has a mine at 0,0, and another has a mine at 0,2 instead.",
        ),
        (
            (0, 4),
            "uncertain",
            "0,4 cannot be proven safe or a mine: its risk is 33.3%. No number touches it, so only "
            "the total of mines bears on it: the 3 cells like it hold 1 on average.",
        ),
    ],
)
def test_cells_with_no_proof(cell, verdict, reason):
    found = explain_cell(view_of(".1....*"), 3, cell)
    assert (found.verdict, str(found), found.steps) == (verdict, reason, ())


def test_a_tangle_is_explained_from_nearby_numbers():
    field, view = scattered(60)
    verdicts = Counter()
    for cell in cells(view < 0)[::100]:
        found = explain_cell(view, field.count, cell, timeout=0)
        verdicts[found.verdict] += 1
        assert not found.exact
        assert found.verdict in ("uncertain", "mine" if field.mask[cell] else "safe")
    assert len(verdicts) == 3


def test_a_proof_that_is_too_long_says_so(monkeypatch):
    monkeypatch.setattr(proofs, "MAX_PROOF_STEPS", 1)
    found = mines.hint(view_of(".../121"), 2)
    assert (found.cell, found.steps[-1].rule) == ((0, 1), "all layouts")
    assert found.reason.startswith("No short proof was found")


def test_mines_that_are_too_many_to_list(monkeypatch):
    monkeypatch.setattr(givens, "MAX_MINES_IN_A_STEP", 1)
    assert mines.hint(view_of("1F2F.."), 2).reason == (
        "Flags and single numbers account for 2 mines, too many to list. "
        "No mine is left to find, so 0,4 is safe."
    )


def test_bad_arguments():
    view = view_of(".1..")
    with pytest.raises(GridError, match=r"\(0, 4\) is off the 1x4 grid"):
        explain_cell(view, 1, (0, 4))
    with pytest.raises(GridError, match="no layout fits"):
        explain_cell(view, 3, (0, 0))
    for risks in "high", [[0.5, 0.5]], [[0.5, 0, 0.5, 1]], [[np.nan] * 4]:
        with pytest.raises(GridError, match="risks must be the probabilities of this position"):
            explain_cell(view, 1, (0, 0), risks=risks)
