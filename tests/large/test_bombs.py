import itertools
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError, bombs, large
from tests.bombs.reference import best_by_sums, long_mixes, radii, random_codes, victims
from tests.large.grids import grids, random_grid, tiles

MIXES = ("0EW", "000EEEEEEW", "0E", "0EEEEEEEE", "0000000EW", "EW", "0")


@settings(max_examples=150)
@given(grids(*MIXES), tiles(10))
def test_any_tiling_gives_the_answer_in_memory(grid, tile):
    assert large.best(grid, tile=tile) == bombs.best(grid)


@given(grids(*MIXES), tiles(10))
def test_a_grid_turned_sideways_breaks_ties_in_reading_order(grid, tile):
    with patch("gridwise.large.segments._is_too_wide", return_value=True):
        assert large.best(grid, tile=tile) == bombs.best(grid)


@pytest.mark.slow
@pytest.mark.parametrize("near", [-1, 100], ids=["arms", "margin"])
@settings(max_examples=80)
@given(grids(*MIXES, most=12), tiles(), st.integers(0, 8))
def test_a_radius_reaches_across_tiles(near, grid, tile, radius):
    with patch("gridwise.large.bombs.NEAR", near):
        assert large.best(grid, radius=radius, tile=tile) == bombs.best(grid, radius=radius)


@settings(max_examples=25)
@given(long_mixes, st.integers(2, 9), st.integers(112, 200), st.booleans(), st.integers(0, 2**32))
def test_wide_tiles_agree_with_sums(symbols, height, width, sideways, seed):
    grid, tile = random_codes(symbols, (12, 450), seed), (height, width)
    grid, tile = (grid.T, tile[::-1]) if sideways else (grid, tile)
    with patch("gridwise.large.segments._is_too_wide", return_value=sideways):
        found = large.best(grid, tile=tile)
    assert (found and (found.cell, found.kills)) == best_by_sums(grid)


@pytest.mark.slow
@given(grids(*MIXES, most=12), tiles(), radii)
def test_the_killed_are_those_that_a_walk_finds(grid, tile, radius):
    found = large.best(grid, radius=radius, tile=tile)
    if found is not None:
        symbols = [[chr(code) for code in row] for row in grid]
        assert found.killed == sorted(victims(symbols, radius)[found.cell])


def test_too_many_killed_are_not_listed():
    with patch("gridwise.large.bombs.MAX_KILLS_LISTED", 1):
        assert large.best(["E0E"]).to_dict() == {"kills": 2, "cell": [0, 1], "killed": None}


def test_tiles_of_every_small_size():
    grid = random_grid("0000EEEEEW", (6, 7))
    for tile in itertools.product(range(1, 8), repeat=2):
        assert large.best(grid, tile=tile) == bombs.best(grid)


@pytest.mark.parametrize("symbols", ["0E", "0" * 9 + "E" * 9 + "W"])
@pytest.mark.parametrize("radius", [None, 3, 1500])
@pytest.mark.parametrize(
    ("shape", "tile"),
    [((3, 200_000), (2, 50_000)), ((200_000, 3), (50_000, 2)), ((90, 2100), (40, 601))],
)
def test_wide_and_tall_grids(symbols, radius, shape, tile):
    grid = random_grid(symbols, shape)
    assert large.best(grid, radius=radius, tile=tile) == bombs.best(grid, radius=radius)


@pytest.mark.parametrize(("radius", "tile"), [(None, None), (None, 6), (2, 6), (7, 6)])
def test_every_kind_of_grid(stored, radius, tile):
    grid = random_grid("0000EEEEEW", (11, 13))
    with patch("gridwise.large.bombs.NEAR", 2):
        found = large.best(stored(grid), radius=radius, tile=tile)
    assert found.to_dict() == bombs.best(grid, radius=radius).to_dict()


def test_small_letters_and_other_empty_cells():
    assert large.best(["oe.O", "E0we", ".EOO"], tile=2) == bombs.Placement((1, 1), 3)


def test_the_grid_is_left_as_it_was():
    grid = random_grid("oew.", (5, 5))
    large.best(grid)
    assert (grid == random_grid("oew.", (5, 5))).all()


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (4, 0)])
def test_no_cells_is_no_bomb(shape):
    assert large.best(np.zeros(shape, np.uint8)) is None


def test_an_unknown_symbol_is_named_with_its_place(stored):
    grid = random_grid("0EW", (11, 13))
    grid[9, 10] = ord("x")
    with pytest.raises(GridError, match="unknown symbol 'x' at row 9, column 10: expected W"):
        large.best(stored(grid), tile=4)


def test_progress_counts_every_tile():
    seen = []
    large.best(random_grid("0EW", (5, 5)), tile=3, progress=lambda *pair: seen.append(pair))
    assert seen == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize("bad", [{"tile": 0}, {"tile": (1, 2, 3)}, {"tile": "2"}, {"radius": -1}])
def test_bad_options(bad):
    with pytest.raises(GridError, match=next(iter(bad))):
        large.best(["0E"], **bad)
