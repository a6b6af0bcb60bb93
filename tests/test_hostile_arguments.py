"""Arguments that change under a call, or that would take the memory before a limit is seen."""

import itertools
import tracemalloc
import unicodedata
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridwise
from gridwise import GridError, bombs, mines, words
from gridwise.core.text import composed


def test_a_field_and_a_view_cannot_be_reshaped_under_a_game():
    field = mines.generate(70, 3, 0)
    game = mines.Game(field)
    for array in field.cells, game.view, field.cells.base, game.view.base:
        array.shape = (1, 210)
    with pytest.raises(AttributeError):
        field.cells = np.zeros((900, 900), np.uint8)
    assert (game.reveal((69, 2)), game.view.shape, game.view.any()) == (210, (70, 3), False)
    with pytest.raises(GridError, match="off the 70x3"):
        game.flag((0, 200))


def test_a_click_that_empties_the_board():
    board = [["E"] * 50 for _ in range(50)]

    def click():
        yield 49
        board.clear()
        yield 49

    with pytest.raises(GridError, match="no cells"):
        gridwise.update_board(board, click())


def test_a_cell_that_empties_the_board_when_it_is_replaced():
    class Trap(str):
        def __del__(self):
            board.clear()

    board = [[Trap("E"), *"E" * 49], *(["E"] * 50 for _ in range(49))]
    with pytest.raises(IndexError):
        gridwise.update_board(board, (0, 0))


def test_words_that_overwrite_the_grid():
    grid = np.full((30, 30), ord("a"), np.uint8)

    def overwriting():
        grid[:] = 255
        yield "aa"

    assert words.find_all(grid, overwriting()) == []


def test_a_board_that_lies_about_its_length():
    class Long(str):
        def __len__(self):
            return 64

    assert words.boggle_scores([Long("tiex")], ["tie"]).tolist() == [1]


WIDE = [[0] * 10**5] * 10**5
TOO_LARGE = {
    "plan_all, empty": lambda: bombs.plan_all(np.zeros((0, 10**9), np.uint8)),
    "plan, rows": lambda: bombs.plan(["0" * 10**4] * 10**4, 1),
    "plan, tuples": lambda: bombs.plan((("0",) * 10**4,) * 10**4, 1),
    "plan, strings": lambda: bombs.plan(np.broadcast_to(np.str_("0"), (10**4, 10**4)), 1),
    "Lexicon": lambda: words.Lexicon(["a" * 10**5] * 10**5),
    "Lexicon, endless": lambda: words.Lexicon(itertools.repeat("a" * 1000)),
    "find_lines": lambda: words.find_lines(["a"], ["a" * 10**5] * 10**5),
    "probabilities": lambda: mines.probabilities(WIDE, 1),
    "hint, ranges": lambda: mines.hint([range(10**6)] * 100, 1),
    "from_mask": lambda: mines.Field.from_mask(WIDE),
    "Field": lambda: mines.Field(WIDE),
    "exist": lambda: gridwise.exist([["é"] * 10**5] * 10**5, "é"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_limit_is_seen_before_the_memory_is_taken(name):
    tracemalloc.start()
    try:
        with pytest.raises(GridError, match="past the limit"):
            TOO_LARGE[name]()
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", [(0, 10**9), (10**9, 0)])
def test_an_empty_grid_with_a_long_side(shape):
    grid = np.zeros(shape, np.uint8)
    assert (words.find_lines(grid, ["a"]), words.find_all(grid, ["a"])) == ([], [])


@pytest.mark.parametrize(
    "timeout", [np.ones(2), np.ones(1), np.ones(0), "1", 1j, np.nan, Decimal("NaN"), np.str_("1")]
)
def test_a_timeout_must_be_one_number(timeout):
    with pytest.raises(GridError, match="timeout must be a number"):
        gridwise.exist(["a"], "a", timeout=timeout)


@pytest.mark.parametrize("form", [list, tuple, np.array, lambda rows: [*map("".join, rows)]])
@pytest.mark.parametrize("other", "bé")
def test_a_null_cell_is_a_hole_in_every_form(form, other):
    grid = form([["a", "\0", other]])
    assert [gridwise.exist(grid, word) for word in ("a", "a\0", "\0")] == [True, False, False]


@given(st.lists(st.text("ae\u0301\u0316\u0344\u0f73\u093e\u0345", max_size=4), max_size=4))
def test_long_runs_of_marks_are_composed_as_unicode_says(parts):
    text = "".join(part * 40 for part in parts)
    assert composed(text) == unicodedata.normalize("NFC", text)


def test_a_word_of_many_marks():
    assert not gridwise.exist(["a"], "a" + "\u0301\u0316" * 60_000)
