import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError, bombs, max_killed_enemies
from gridwise.bombs.grid import blast_mask, checked_grid
from tests.bombs.reference import best_by_sums, grids, long_mixes, radii, random_codes, victims


@pytest.mark.parametrize(
    ("grid", "kills"),
    [
        (["0E00", "E0WE", "0E00"], 3),
        (["000", "EWE", "000"], 1),
        (["WE", "EW"], 0),
        ([], 0),
        ([[]], 0),
        (np.zeros((0, 3), np.uint8), 0),
    ],
)
def test_examples(grid, kills):
    assert max_killed_enemies(grid) == kills


@given(grids(13), radii)
def test_map_and_best_agree_with_walking(grid, radius):
    killed = victims(grid, radius)
    expected = np.zeros((len(grid), len(grid[0])), int)
    for cell, enemies in killed.items():
        expected[cell] = len(enemies)
    assert bombs.kill_map(grid, radius=radius).tolist() == expected.tolist()
    cell = max(killed, key=lambda cell: len(killed[cell]), default=None)
    assert bombs.best(grid, radius=radius) == (cell and bombs.Placement(cell, expected[cell]))


@given(grids(), radii)
def test_the_blast_covers_just_its_victims(grid, radius):
    codes = checked_grid(grid)
    for cell, enemies in victims(grid, radius).items():
        hit = blast_mask(codes, [cell], radius) & (codes == ord("E"))
        assert set(map(tuple, np.argwhere(hit).tolist())) == enemies


def test_counts_past_16_bits():
    grid = np.full((2, 70_001), ord("E"), np.uint8)
    grid[1, 35_000] = ord("0")
    assert bombs.best(grid) == bombs.Placement((1, 35_000), 70_001)
    assert bombs.best(grid.T) == bombs.Placement((35_000, 1), 70_001)
    assert bombs.kill_map(grid, radius=10**30).max() == 70_001


def found_by_best(codes):
    found = bombs.best(codes)
    return found and (found.cell, found.kills)


@given(long_mixes, st.integers(1, 40), st.integers(0, 2**32))
def test_long_rows_agree_with_sums(symbols, rows, seed):
    for cols in (111, 112, 127, 128, 129, 113 + seed % 1000):
        codes = random_codes(symbols, (rows, cols), seed)
        assert found_by_best(codes) == best_by_sums(codes)


@pytest.mark.parametrize("cols", [15_400, 15_420, 16_384, 17_400, 32_770, 2**17, 2**17 + 1])
def test_a_row_may_outgrow_16_bits_at_any_time(cols):
    for row in range(4):
        codes = random_codes("0EEEEEEEW", (4, cols), row)
        codes[row] = ord("E")
        codes[row, [0, cols // 3, -1]] = ord("0")
        assert found_by_best(codes) == best_by_sums(codes)


@pytest.mark.parametrize("rows", [15_359, 16_383, 16_385, 33_000])
@pytest.mark.parametrize("enemies", [slice(1, None), slice(-9, None)], ids=["many", "far"])
def test_a_column_may_outgrow_16_bits(rows, enemies):
    codes = np.full((rows, 112), ord("W"), np.uint8)
    codes[:, 77] = ord("0")
    codes[enemies, 77] = ord("E")
    assert found_by_best(codes) == ((0, 77), len(codes[enemies]))


def test_awkward_arrays():
    letters = np.random.default_rng(1).choice(list("00EW"), (14, 19))
    codes = letters.astype("S1").view(np.uint8)
    codes.setflags(write=False)
    for array in (letters, letters.astype(object), letters.astype("U3"), codes):
        for change in (np.asfortranarray, np.transpose, lambda a: a[::-2, 1::3]):
            expected = bombs.kill_map(change(letters).tolist())
            assert np.array_equal(bombs.kill_map(change(array)), expected)


@pytest.mark.parametrize("symbol", ["X", "", "EE", "é", "4", "\x05"])
def test_an_unknown_symbol_is_named_with_its_place(symbol):
    grid = [["0"] * 3000 for _ in range(3)]
    grid[2][1234] = symbol
    with pytest.raises(GridError, match="row 2, column 1234: expected 'W'"):
        bombs.best(grid)


@pytest.mark.parametrize("radius", [None, 2])
@pytest.mark.parametrize("cell", [(0, 0), (131, 999), (132, 0), (299, 999)])
def test_every_band_of_rows_is_checked(cell, radius):
    codes = random_codes("0EW", (300, 1000), 1)
    codes[cell] = codes[-1, -1] = ord("x")
    with pytest.raises(GridError, match=f"'x' at row {cell[0]}, column {cell[1]}:"):
        bombs.best(codes, radius=radius)


@pytest.mark.parametrize("radius", [-1, 1.5, "2", True])
def test_bad_radius(radius):
    with pytest.raises(GridError, match="radius"):
        bombs.best(["0E"], radius=radius)


@pytest.fixture
def three_threads(monkeypatch):
    monkeypatch.setattr("gridwise.core.machine.cores", lambda: 3)
    monkeypatch.setattr("gridwise.bombs.single.CELLS_A_THREAD", 1)
    monkeypatch.setattr("gridwise.bombs.single.COLUMNS_A_THREAD", 1)


@pytest.mark.slow
@pytest.mark.parametrize("symbols", ["0EW", "0E", "00000EEEW", "0" * 600 + "EW", "EW", "0"])
@pytest.mark.parametrize("shape", [(1, 2), (7, 5), (30, 100), (9, 500), (4, 3000), (2, 70_000)])
def test_threads_that_share_the_columns_find_the_same_bomb(three_threads, symbols, shape):
    for seed in range(3):
        codes = random_codes(symbols, shape, seed)
        found = bombs.best(codes)
        assert (found and (found.cell, found.kills)) == best_by_sums(codes)


def test_threads_name_the_first_wrong_symbol(three_threads):
    with pytest.raises(GridError, match="'x' at row 0, column 5"):
        bombs.best(["00000x", "y00000"])
