import hashlib
import math
import os
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError, generate_minesweeper, mines
from gridwise.core.cells import neighbours


def mine_cells(board):
    return {(r, c) for r, line in enumerate(board) for c, cell in enumerate(line) if cell == "M"}


def assert_even(observed, expected):
    """Chi-squared within five standard deviations of its mean."""
    chi2 = sum((seen - expected) ** 2 / expected for seen in observed)
    freedom = len(observed) - 1
    assert chi2 < freedom + 5 * math.sqrt(2 * freedom)


def counted(rows, cols, laid):
    def shown(cell):
        return "M" if cell in laid else str(len(laid.intersection(neighbours(cell, (rows, cols)))))

    return [[shown((row, col)) for col in range(cols)] for row in range(rows)]


@given(st.integers(1, 40), st.integers(1, 40), st.integers(0, 2**70), st.data())
def test_exact_count_and_right_numbers(rows, cols, seed, data):
    count = data.draw(st.integers(0, rows * cols) | st.integers(0, min(rows * cols, 5)))
    board = generate_minesweeper(rows, cols, count, seed=seed)
    assert len(mine_cells(board)) == count
    assert board == counted(rows, cols, mine_cells(board))


@given(st.integers(1, 30), st.integers(1, 30), st.booleans(), st.data())
def test_start_and_opening_are_spared_up_to_the_largest_count(rows, cols, opening, data):
    row, col = start = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    spared = np.zeros((rows, cols), bool)
    spared[max(row - opening, 0) : row + opening + 1, max(col - opening, 0) : col + opening + 1] = 1
    most = rows * cols - spared.sum()
    for count in {most, most // 2, min(most, 3)}:
        field = mines.generate(rows, cols, count, seed=row, start=start, opening=opening)
        assert (field.mask.sum(), field.count, field.start) == (count, count, start)
        assert not field.mask[spared].any()
    with pytest.raises(GridError, match=f"at most {most}$"):
        mines.generate(rows, cols, most + 1, start=start, opening=opening)


@pytest.mark.parametrize("cols", [1, 2, 3, 30, 64, 1365])
def test_numbers_on_both_sides_of_the_size_of_a_small_board(cols):
    for rows in range(max(4096 // cols - 3, 1), 4096 // cols):
        board = generate_minesweeper(rows, cols, rows * cols // 3, seed=rows)
        assert board == counted(rows, cols, mine_cells(board))


sides = st.integers(-1, 12) | st.integers(254, 257)


@given(sides, sides, st.booleans(), st.sampled_from([0, 7, 2**64 - 1, 2**64]), st.data())
def test_plain_ints_give_the_board_or_the_error_of_numpy_ints(rows, cols, opening, seed, data):
    start = data.draw(st.none() | st.tuples(st.integers(-1, abs(rows)), st.integers(-1, abs(cols))))
    count = data.draw(st.integers(-1, 30) | st.integers(rows * cols - 10, rows * cols + 1))

    def outcome(number):
        try:
            return mines.generate(
                number(rows), cols, count, seed=seed, start=start, opening=opening
            )
        except GridError as error:
            return str(error)

    assert outcome(int) == outcome(np.int64)


def test_fresh_seeds_are_short_and_do_not_repeat():
    seeds = {mines.generate(1, 1, 0).seed for _ in range(1000)}
    assert len(seeds) == 1000
    assert 2**47 < max(seeds) < 2**48


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_gets_seeds_of_its_own():
    script = (
        "import os; from gridwise.core.seeds import choose_seed\n"
        "choose_seed(None); os.fork(); os.write(1, b'%d ' % choose_seed(None))"
    )
    assert len(set(subprocess.check_output([sys.executable, "-c", script]).split())) == 2


def test_a_sparse_board_spares_its_opening():
    for seed in range(400):
        assert mines.generate(3, 180, 2, seed=seed, start=(1, 9), opening=True).cells[1, 9] == 0


@pytest.mark.parametrize(("count", "start"), [(1, None), (4, None), (7, None), (3, (1, 1))])
def test_every_layout_is_equally_likely(count, start):
    layouts = math.comb(9 - bool(start), count)
    seen = Counter(
        str(mines.generate(3, 3, count, seed=s, start=start)) for s in range(80 * layouts)
    )
    assert len(seen) == layouts
    assert_even(seen.values(), 80)


@pytest.mark.parametrize("count", [3, 40, 500, 998])
def test_every_cell_is_equally_likely(count):
    masks = sum(mines.generate(25, 40, count, seed=seed).mask for seed in range(4000))
    rarer = np.minimum(masks, 4000 - masks) if count > 500 else masks
    assert_even(rarer.ravel(), rarer.mean())


@pytest.mark.parametrize(
    ("size", "options", "digest"),
    [
        ((16, 30, 99), {"seed": 1}, "370000733fc3"),
        ((16, 30, 400), {"seed": 2, "start": (3, 3), "opening": True}, "6e0df20849f4"),
        ((100, 100, 9), {"seed": 3, "start": (0, 0)}, "9ea1e50c85ed"),
        ((100, 100, 9995), {"seed": 2**64 - 1}, "4773a4865027"),
        ((9, 9, 10), {"seed": 10**40, "opening": True}, "276deebb2e2a"),
    ],
)
def test_a_seed_gives_the_same_board_in_every_release(size, options, digest):
    assert hashlib.sha256(mines.generate(*size, **options).cells).hexdigest()[:12] == digest


def test_a_field_reports_the_seed_that_it_chose():
    field = mines.generate(9, 9, 10)
    assert field == mines.generate(9, 9, 10, seed=field.seed) != mines.generate(9, 9, 10)


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ((0, 3, 0), {}, "rows must be 1 or more"),
        ((3, 3.0, 0), {}, "cols must be a whole number"),
        ((3, 3, -1), {}, "0 or more"),
        ((10**6, 10**6, 1), {}, "past the limit"),
        ((3, 3, 1), {"seed": -1}, "seed"),
        ((3, 3, 1), {"start": (-1, 0)}, "off the 3x3 grid"),
    ],
)
def test_bad_arguments(size, options, message):
    with pytest.raises(GridError, match=message):
        mines.generate(*size, **options)


def test_a_field_from_the_mines_of_a_board_has_its_numbers():
    board = generate_minesweeper(4, 5, 9, seed=1)
    field = mines.Field.from_mask(np.array(board) == "M")
    assert (field.count, str(field).split()) == (9, ["".join(line) for line in board])


def test_from_mask_takes_awkward_arrays_and_copies_them():
    mask = np.random.default_rng(1).random((9, 14)) < 0.3
    for given_mask in (mask.T, mask[::2, ::-3], mask.astype(float)):
        field = mines.Field.from_mask(given_mask)
        assert field == mines.Field.from_mask(given_mask.tolist()) == mines.Field(field.cells)
        assert field == pickle.loads(pickle.dumps(field))
        assert np.array_equal(field.mask, given_mask)
        assert not np.shares_memory(field.cells, given_mask)


@pytest.mark.parametrize("mask", [[], [1, 0], [[1], [1, 0]], [["M"]], [[2]]])
def test_bad_masks(mask):
    with pytest.raises(GridError, match="mask"):
        mines.Field.from_mask(mask)


def test_numbers_must_fit_the_mines():
    with pytest.raises(GridError, match=r"row 0, column 2 is 1, but .* 0"):
        mines.Field([[9, 1, 1]])


@pytest.mark.slow
@given(
    st.integers(1, 90), st.integers(1, 150), st.floats(0, 1), st.integers(0, 2**64), st.booleans()
)
def test_threads_lay_the_same_field(rows, cols, share, seed, has_start):
    def lay():
        # A timeout keeps a small field off its short cut.
        count, start = int(share * (rows * cols - 1)), (0, 0) if has_start else None
        return mines.generate(rows, cols, count, seed=seed, start=start, timeout=60)

    alone = lay()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gridwise.core.machine.cores", lambda: 3)
        patch.setattr("gridwise.mines._lay.CELLS_A_THREAD", 8)
        patch.setattr("gridwise.mines.counts.CELLS_A_THREAD", 1)
        patch.setattr("gridwise.mines.counts.ROWS_A_THREAD", 1)
        assert np.array_equal(lay().cells, alone.cells)


def test_a_large_field_is_the_one_that_a_single_thread_lays(monkeypatch):
    monkeypatch.setattr("gridwise.core.machine.cores", lambda: 2)
    shared = mines.generate(2001, 2003, 800_000, seed=1)
    monkeypatch.setattr("gridwise.mines._lay.CELLS_A_THREAD", 10**9)
    assert np.array_equal(shared.cells, mines.generate(2001, 2003, 800_000, seed=1).cells)
