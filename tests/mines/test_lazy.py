import itertools
import math
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError, mines
from gridwise.mines.lazy import LazyField

BILLION = 10**9


@st.composite
def fields_with_windows(draw):
    rows, cols = draw(st.integers(1, 80)), draw(st.integers(1, 80))
    count = draw(st.integers(0, rows * cols))
    count = draw(st.sampled_from([count, rows * cols - count]))
    top, left = draw(st.integers(0, rows - 1)), draw(st.integers(0, cols - 1))
    window = top, left, draw(st.integers(1, rows - top)), draw(st.integers(1, cols - left))
    return LazyField(rows, cols, count, seed=draw(st.integers(0, 2**70))), window


@given(fields_with_windows())
def test_any_window_is_that_part_of_the_field_of_the_listed_mines(case):
    field, (top, left, rows, cols) = case
    mask = np.zeros(field.shape, bool)
    mask[tuple(field.mine_cells().T)] = True
    assert np.array_equal(field.mine_cells(), np.argwhere(mask))
    assert mask.sum() == field.count
    expected = mines.Field.from_mask(mask).cells[top : top + rows, left : left + cols]
    assert np.array_equal(field.window(top, left, rows, cols), expected)


@pytest.mark.parametrize("shape", [(BILLION, BILLION), (1, BILLION**2), (BILLION - 63, BILLION)])
def test_the_listed_mines_of_a_huge_field_show_in_its_windows(shape):
    field = LazyField(*shape, 500, seed=1)
    assert all(field.window(*cell, 1, 1) == mines.MINE for cell in field.mine_cells())


def test_huge_dense_windows_agree_where_they_overlap():
    field = LazyField(BILLION, BILLION, BILLION**2 // 2, seed=2)
    corner = field.window(BILLION - 50, BILLION - 50, 50, 50)
    assert (field.window(BILLION - 70, BILLION - 60, 30, 30)[20:, 10:] == corner[:10, :20]).all()


def test_fields_are_pinned_for_every_release():
    assert LazyField(3, 5, 4, seed=0).window(0, 0, 3, 5).tolist() == [
        [9, 2, 9, 1, 0],
        [3, 4, 2, 1, 0],
        [9, 9, 1, 0, 0],
    ]
    assert LazyField(BILLION, BILLION, 3, seed=7).mine_cells().tolist() == [
        [350798781, 476144439],
        [434479695, 373437055],
        [519883715, 377393975],
    ]
    dense = LazyField(BILLION, BILLION - 1, 3 * 10**17, seed=2**80)
    assert dense.window(123_456_789, 987_654_321, 2, 8).tolist() == [
        [2, 2, 2, 9, 3, 4, 3, 4],
        [0, 1, 3, 4, 9, 2, 9, 2],
    ]


def assert_even(counts, expected):
    """Pearson's statistic is within 4 standard deviations of its mean, on either side."""
    statistic = ((np.asarray(counts) - expected) ** 2 / expected).sum()
    freedom = np.size(counts) - 1
    assert abs(statistic - freedom) < 4 * math.sqrt(2 * freedom)


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "cols", "count"), [(1, 2, 1), (2, 2, 2), (1, 7, 3), (3, 3, 4)])
def test_every_layout_of_a_tiny_field_is_equally_likely(rows, cols, count):
    layouts, seeds = math.comb(rows * cols, count), 3000
    seen = Counter(
        LazyField(rows, cols, count, seed=seed).mine_cells().tobytes() for seed in range(seeds)
    )
    assert len(seen) == layouts
    assert_even(list(seen.values()), seeds / layouts)


def test_sparse_mines_are_evenly_spread_at_large_and_small_scale():
    cells = LazyField(BILLION, BILLION, 200_000, seed=3).mine_cells()
    for digits in (cells // (BILLION // 20), cells % 20):
        assert_even(np.bincount(digits @ [20, 1]), 500)


@pytest.mark.parametrize("side", [512, 4001, BILLION])
def test_cells_are_uncorrelated_with_their_neighbours_and_with_the_next_seed(side):
    def signs(seed):
        window = LazyField(side, side, side**2 // 2, seed=seed).window(0, 0, 512, 512)
        return np.where(window == mines.MINE, 1, -1)

    ours = signs(4)
    shifts = list(itertools.product([0, 1, 2, 3, 64], repeat=2))[1:]
    for other in [signs(5), *(np.roll(ours, shift, (0, 1)) for shift in shifts)]:
        assert abs((ours * other).mean()) < 4 / 512
    blocks = (ours > 0).reshape(256, 2, 128, 4).transpose(0, 2, 1, 3).reshape(-1, 8)
    assert_even(np.bincount(np.packbits(blocks)), 128)


def test_a_chosen_seed_is_kept_and_a_field_travels():
    field = LazyField(9, 9, 10)
    assert field == LazyField(9, 9, 10, seed=field.seed) == pickle.loads(pickle.dumps(field))
    assert field != LazyField(9, 9, 10)


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (lambda: LazyField(3, 3, 10), "holds at most 9"),
        (lambda: LazyField(0, 3, 0), "rows must be 1 or more"),
        (lambda: LazyField(3, 3, 1.5), "whole number"),
        (lambda: LazyField(BILLION + 1, BILLION, 1), "past the limit"),
        (lambda: LazyField(3, 3, 1).window(-1, 0, 1, 1), "off the 3x3 grid"),
        (lambda: LazyField(3, 3, 1).window(1, 2, 2, 2), "there is room for 2x1"),
        (lambda: LazyField(BILLION, BILLION, 1).window(0, 0, BILLION, BILLION), "past the limit"),
        (lambda: LazyField(BILLION, BILLION, BILLION**2).mine_cells(), "a window at a time"),
    ],
)
def test_bad_input(call, fault):
    with pytest.raises(GridError, match=fault):
        call()
