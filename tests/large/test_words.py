import itertools
import threading
import time
from unittest.mock import patch

import dask
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, large, words
from gridwise.large import words as tiled
from tests.large.grids import grids, random_grid, tiles

LETTERS = "abcdefghijklmnopqrstuvwxyz"
PHRASES = st.from_regex(r"[abc][abc -]{0,5}", fullmatch=True)


@settings(max_examples=150)
@given(grids("ab", "abc", "abc\0"), st.text("abc", min_size=1, max_size=7), st.booleans(), tiles())
def test_any_tiling_gives_the_path_in_memory(grid, word, diagonal, tile):
    found = large.find_path(grid, word, diagonal=diagonal, tile=tile)
    assert found == words.find_path(grid, word, diagonal=diagonal)


@pytest.mark.slow
@given(grids("ab", "abc\0"), st.lists(PHRASES), tiles())
def test_any_tiling_gives_the_lines_in_memory(grid, listed, tile):
    assert large.find_lines(grid, listed, tile=tile) == words.find_lines(grid, listed)


@pytest.mark.parametrize("diagonal", [False, True])
def test_large_and_small_tiles_choose_the_same_of_many_paths(diagonal):
    for seed in range(10):
        grid = random_grid("abc", (300, 300), seed)
        expected = words.find_path(grid, "abcab", diagonal=diagonal)
        for tile in (100, 280):
            assert large.find_path(grid, "abcab", diagonal=diagonal, tile=tile) == expected


def test_a_spiral_crosses_the_borders_and_corners_of_tiles_of_every_size():
    grid = ["......", ".lkji.", ".mbah.", ".ncXg.", ".odef.", "......"]
    word = "Xabcdefghijklmno"
    expected = words.find_path(grid, word)
    assert len(expected) == len(word)
    for tile in itertools.product(range(1, 7), repeat=2):
        assert large.find_path(grid, word, tile=tile) == expected


@pytest.mark.parametrize("turn", [np.asarray, np.transpose], ids=["wide", "tall"])
def test_wide_and_tall_grids(turn):
    grid = random_grid(LETTERS, (2, 300_000))
    grid[1, 249_995:250_007] = list(b"ambidextrous"[::-1])
    grid, listed = turn(grid), ["ambidextrous", "cats", "absentminded"]
    for tile in (None, 50_000):
        assert large.find_lines(grid, listed, tile=tile) == words.find_lines(grid, listed)
        for word in listed:
            assert large.find_path(grid, word, tile=tile) == words.find_path(grid, word)


@pytest.mark.parametrize("tile", [None, 6])
def test_every_kind_of_grid(stored, tile):
    grid = random_grid("abcd", (11, 13))
    kept, listed = stored(grid), ["abc", "dad", "b"]
    assert large.find_lines(kept, listed, tile=tile) == words.find_lines(grid, listed)
    assert large.find_path(kept, "dcba", tile=tile) == list(words.find_path(grid, "dcba"))


@pytest.mark.parametrize("grid", [["MA", "SS"], ["ma", "ss"], ["Ma", "sS"]])
def test_case_is_ignored_on_request(grid):
    path = [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert large.find_path(grid, "mAß", ignore_case=True, tile=1) == path
    assert large.find_lines(grid, ["aM"], ignore_case=True) == [("aM", [(0, 1), (0, 0)])]
    assert large.find_path(grid, "mAss") is None


def test_a_find_leaves_the_rest_unread():
    grid = random_grid(LETTERS, (4000, 5))
    grid[2] = list(b"EARLY")
    with (
        patch.object(tiled, "first_path", wraps=tiled.first_path) as search,
        dask.config.set(num_workers=2),
    ):
        assert large.find_path(grid, "EARLY", tile=(4, 5)) == [(2, col) for col in range(5)]
    assert search.call_count < 10


def stuck_on(letter):
    """A search that spins on each tile with this letter until its clock stops it."""
    first_path = tiled.first_path

    def search(board, word, diagonal, clock):
        while ord(letter) in board.codes:
            clock.spend(1 << 20)
        return first_path(board, word, diagonal, clock)

    return patch.object(tiled, "first_path", search)


def test_a_tile_that_gives_up_is_never_not_found():
    with stuck_on("x"), pytest.raises(GaveUp, match=r"time limit of 0\.05 s"):
        large.find_path(["..", "..", "x.", ".."], "a", tile=2, timeout=0.05)


def test_a_later_find_outweighs_a_tile_that_gave_up():
    with stuck_on("x"):
        assert large.find_path(["x.", "..", "..", ".a"], "a", tile=2, timeout=0.2) == [(3, 1)]


def test_the_time_limit_is_for_all_tiles_together():
    def slow(*_):
        time.sleep(0.02)
        return []

    with patch.object(tiled, "first_path", slow), pytest.raises(GaveUp):
        large.find_path(["." * 100] * 100, "a", tile=1, timeout=0.2)


def test_a_hard_tile_is_tried_again():
    with patch.object(tiled, "first_path", side_effect=[GaveUp, GaveUp, [(0, 0)], [(0, 0)]]):
        assert large.find_path(["aa"], "a", tile=1, timeout=60) == [(0, 0)]


def test_a_find_stops_the_searches_that_are_still_running():
    before = threading.active_count()
    with stuck_on("x"):
        assert large.find_path(["a", "x", "x", "x"], "a", tile=1) == [(0, 0)]
    assert threading.active_count() <= before


def test_lines_give_up_too():
    with pytest.raises(GaveUp):
        large.find_lines(random_grid(LETTERS, (1000, 1000)), ["absent"], timeout=0)


def test_too_many_matches_are_refused():
    with patch.object(tiled, "MAX_READINGS", 100), pytest.raises(GridError, match="more than 100"):
        large.find_lines(random_grid("ab", (30, 30)), ["ab"], tile=10)


def test_edge_cases():
    assert large.find_path([], "a") is None
    assert large.find_path(["ab"], "abc" * 1000) is None
    assert large.find_path(["ab"], "é") is None
    assert large.find_lines(["ab"], []) == large.find_lines([], ["a"]) == []
    with pytest.raises(GridError, match="empty"):
        large.find_path(["ab"], "")
