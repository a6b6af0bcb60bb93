import json
import re
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, mines
from gridwise.mines.solver.odds import probabilities, wrong_flags
from tests.mines.solver.reference import around, cells, layouts, positions, scattered, view_of


def assert_exact(risks, expected):
    np.testing.assert_allclose(risks, expected, rtol=0, atol=1e-12)
    assert np.array_equal(risks == 0, expected == 0)
    assert np.array_equal(risks == 1, expected == 1)


@pytest.mark.slow
@given(positions(), st.integers(-2, 2))
@settings(max_examples=400)
def test_agrees_with_listing_every_layout(position, error):
    view, count = position[0], max(position[1] + error, 0)
    fitting = layouts(view, count)
    if not fitting:
        with pytest.raises(GridError, match="the total of mines must be") as raised:
            probabilities(view, count)
        allowed = re.search(r"must be (.*) in this", str(raised.value))[1]
        runs = re.findall(r"(\d+)(?: to (\d+))?", allowed)
        named = [total for low, high in runs for total in range(int(low), int(high or low) + 1)]
        assert named == [total for total in range(14) if layouts(view, total)]
        return
    expected = np.zeros(view.shape)
    for layout in fitting:
        for cell in layout:
            expected[cell] += 1
    assert_exact(probabilities(view, count), expected / len(fitting))


@pytest.mark.slow
@given(positions(10), st.integers(0, 99), st.integers(0, 4))
@settings(max_examples=300)
def test_the_cells_that_an_error_names_do_clash(position, pick, number):
    view, count = position
    if opened := cells(view >= 0):
        view[opened[pick % len(opened)]] = number
    hidden = cells(view < 0)
    if any(layouts(view, total) for total in range(len(hidden) + 1)):
        return
    with pytest.raises(GridError, match="no layout fits") as raised:
        probabilities(view, count)
    named = [(int(r), int(c)) for r, c in re.findall(r"at (\d+),(\d+)", str(raised.value))]
    if "more" not in str(raised.value):
        for total in range(len(hidden) + 1):
            for layout in map(frozenset, combinations(hidden, total)):
                assert any(len(around(c, view.shape) & layout) != view[c] for c in named)


def test_expert_positions(shared):
    for line in (shared / "cases/expert-positions.jsonl").read_text().splitlines():
        case = json.loads(line)
        risks = probabilities(view_of(case["view"]), case["mines"])
        np.testing.assert_allclose(risks, case["p"], rtol=0, atol=1e-7)


def islands(count):
    """Rows of `.1.1.` far apart: each holds one mine in its middle, or one at each end."""
    view = np.full((1, 8 * count + 600), mines.HIDDEN, np.int8)
    view[0, 1 : 8 * count : 8] = view[0, 3 : 8 * count : 8] = 1
    return view


@pytest.mark.slow
@pytest.mark.parametrize("extra", [0, 1, 700, 3000, 4999, 5600])
def test_counts_far_beyond_a_double(extra):
    count, outside = 1250, 3 * 1250 + 600
    view = islands(count)
    ways = {k: comb(count, k) * comb(outside, extra - k) for k in range(min(extra, count) + 1)}
    doubled = Fraction(sum(k * way for k, way in ways.items()), count * sum(ways.values()))
    elsewhere = (extra - doubled * count) / outside
    expected = [doubled, 0, 1 - doubled, 0, doubled, elsewhere]
    assert_exact(probabilities(view, count + extra)[0, :6], np.array(expected, float))


def test_all_but_certain_is_not_certain():
    """The middle is a mine unless all four corners are, which takes the last three mines."""
    view = np.full((1000, 1000), mines.HIDDEN, np.int8)
    view[:5, :5] = view_of(".***./*7*7*/**.**/*7*7*/.***.")
    risks = probabilities(view, 16 + 4)
    assert 0 < risks[0, 0] < 1e-17
    assert 1 - 1e-15 < risks[2, 2] < 1


def test_a_game_on_100x100_never_misreports_certainty():
    field = mines.generate(100, 100, 2000, seed=1, opening=True)
    game = mines.Game(field)
    game.reveal(field.start)
    for _ in range(60):
        risks = probabilities(game.view, 2000)
        assert risks.sum() == pytest.approx(2000, abs=1e-6)
        assert field.mask[risks == 1].all()
        assert not field.mask[risks == 0].any()
        hidden = (game.view < 0) & ~field.mask
        for cell in cells(hidden & (risks == risks[hidden].min())):
            game.reveal(cell)
        if game.state != "playing":
            break


def test_flags_are_hidden_cells_and_wrong_ones_are_found():
    view = view_of("FF.F/121.")
    assert np.array_equal(probabilities(view, 2), probabilities(np.maximum(view, -1), 2))
    assert wrong_flags(view, 2) == [(0, 1), (0, 3)]


def test_a_mine_that_is_showing_counts():
    assert probabilities(view_of("*1../...."), 2).tolist() == [[1, 0, 0, 0.5], [0, 0, 0, 0.5]]


@pytest.mark.parametrize(
    ("view", "count", "message"),
    [
        (view_of("3./1."), 2, r"the 3 at 0,0 has room for 2 mines"),
        (view_of("0*/.."), 1, r"the 0 at 0,0 touches 1 mine"),
        (view_of("1./2./../.."), 10**30, "must be 2 to 4 in this position"),
        (view_of("..../1311"), 3, r"the 1 at 1,0 and the 3 at 1,1 cannot both"),
        ([[0, -3]], 0, "holds -3 at row 0, column 1"),
        ([[0, 0.5]], 0, "holds 0.5"),
        ([[256, 0]], 0, "holds 256"),
        ([[0], [0, 0]], 0, "equally long"),
        (["1.", ".."], 1, "2-D array of numbers"),
        (np.zeros((0, 3)), 0, "with cells"),
        ([[-1]], -1, "0 or more"),
        (np.broadcast_to(-1, (3000, 3000)), 1, "past the limit"),
    ],
)
def test_bad_positions(view, count, message):
    with pytest.raises(GridError, match=message):
        probabilities(view, count)


def test_awkward_arrays():
    view = view_of("..../121./....")
    expected = probabilities(view, 2)
    for same in (
        np.asfortranarray(view),
        view.astype(float),
        view.tolist(),
        view.repeat(2, 1)[:, ::2],
    ):
        assert np.array_equal(probabilities(same, 2), expected)


@pytest.mark.slow
@pytest.mark.parametrize(("timeout", "message"), [(None, "too tangled"), (0, "time limit")])
def test_gives_up_on_a_tangle(timeout, message):
    field, view = scattered(60)
    with pytest.raises(GaveUp, match=message):
        probabilities(view, field.count, timeout=timeout)
    with pytest.raises(GridError, match="room for"):
        probabilities(view, view.size, timeout=timeout)


@pytest.mark.parametrize("row", [0, 199, 200, 398])
def test_one_wrong_number_in_a_large_position_is_named(row):
    view = np.full((400, 400), -1, np.int8)
    view[::2] = 0
    view[row // 2 * 2, 200] = 1
    with pytest.raises(GridError, match=f"the 1 at {row // 2 * 2},200") as caught:
        probabilities(view, 1)
    assert "more" not in str(caught.value)
    assert (row // 2 * 2, 200) in caught.value.cells
