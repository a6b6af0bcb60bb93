import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, mines
from gridwise.mines.clicks import three_bv
from tests.mines.solver.reference import logic_wins


def check(field, count):
    assert field.no_guess
    assert field.mask.sum() == field.count == count
    assert np.array_equal(field.cells, mines.Field.from_mask(field.mask).cells)
    assert field.cells[field.start] == 0
    assert logic_wins(field)


@pytest.mark.parametrize("board", [(9, 9, 10), (16, 30, 99), (16, 30, 170), (16, 30, 300)])
def test_a_second_solver_wins(board):
    for seed in range(8):
        check(mines.generate(*board, seed=seed, no_guess=True), board[2])


@given(st.integers(3, 8), st.integers(3, 8), st.floats(0, 1), st.integers(0, 10**6))
@settings(max_examples=200)
def test_any_small_board_at_any_density(rows, cols, density, seed):
    start = (seed % rows, seed // 8 % cols)
    count = int(density * (rows * cols - 9))
    field = mines.generate(rows, cols, count, seed=seed, start=start, no_guess=True)
    assert field.start == start
    check(field, count)


def test_the_second_solver_can_fail():
    boards = [mines.generate(16, 30, 99, seed=seed, opening=True) for seed in range(5)]
    assert not all(map(logic_wins, boards))


@pytest.mark.parametrize(("count", "floor"), [(99, 162), (170, 205)])
def test_boards_are_not_made_easy_by_clumping(count, floor):
    fields = [mines.generate(16, 30, count, seed=seed, no_guess=True) for seed in range(200)]
    assert np.mean([three_bv(field) for field in fields]) >= floor


def test_a_seed_repeats():
    one, same, other = (mines.generate(16, 16, 60, seed=s, no_guess=True) for s in (1, 1, 2))
    assert one == same != other
    assert one.seed == 1


def test_the_start_moves_to_a_corner_to_make_room():
    check(mines.generate(5, 5, 21, no_guess=True), 21)
    with pytest.raises(GridError, match="at most 21 mines, not 22"):
        mines.generate(5, 5, 22, no_guess=True)


def test_gives_up_where_no_such_board_exists():
    with pytest.raises(GaveUp, match="found no 2x3 board"):
        mines.generate(2, 3, 1, start=(0, 0), no_guess=True)
    with pytest.raises(GaveUp, match="time limit"):
        mines.generate(500, 500, 100_000, no_guess=True, timeout=0)
