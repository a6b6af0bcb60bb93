import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import mines
from gridwise.mines.play.dealer import deal, grade_of, with_start
from gridwise.mines.play.round import Setup


@given(st.integers(1, 6), st.integers(1, 6), st.data())
def test_every_legal_level_has_a_safe_first_click(rows, cols, data):
    count = data.draw(st.integers(0, rows * cols - 1))
    click = data.draw(st.none() | st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    field = deal(Setup(rows, cols, count, no_guess=False).checked(), click, 1)
    assert field.count == count
    assert field.start == (click or field.start)
    assert field.cells[field.start] < (1 if count <= rows * cols - 9 else mines.MINE)


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_seed_gives_the_board_of_generate(no_guess):
    field = mines.generate(16, 16, 40, seed=7, opening=True, no_guess=no_guess)
    assert deal(Setup(16, 16, 40, no_guess), None, 7) == field


def test_a_layout_without_a_start_gets_an_opening_if_it_has_one():
    assert with_start(mines.Field.from_mask([[0, 0, 1, 0]])).start == (0, 0)
    assert with_start(mines.Field.from_mask([[1, 0, 1, 0]])).start == (0, 3)


def test_grade_of_tells_no_guess_boards_from_a_coin_toss():
    assert grade_of(mines.generate(16, 30, 99, seed=1, no_guess=True))
    assert not grade_of(mines.Field.from_mask([[1, 0], [0, 0], [0, 0]], start=(2, 0)))
