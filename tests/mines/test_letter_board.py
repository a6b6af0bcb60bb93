import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError, generate_minesweeper, update_board
from gridwise.core.cells import neighbours

BEFORE = ["EEEEE", "EEMEE", "EEEEE", "EEEEE"]
AFTER = ["B1E1B", "B1M1B", "B111B", "BBBBB"]


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda rows: [list(row) for row in rows],
        np.array,
        lambda rows: np.array([list(row) for row in rows], order="F"),
        lambda rows: np.array([list(row) for row in rows], object),
        lambda rows: np.array([list(row.encode()) for row in rows], np.uint8),
    ],
)
def test_the_example_in_place_in_every_form(form):
    board = form(BEFORE)
    assert update_board(board, [3, 0]) is board
    assert np.array_equal(board, form(AFTER))


def flood(board, cell):
    row, col = cell
    around = [*neighbours(cell, (len(board), len(board[0])))]
    if board[row][col] == "M":
        board[row][col] = "X"
    elif board[row][col] == "E":
        board[row][col] = str(sum(board[r][c] in "MX" for r, c in around) or "B")
        for near in around if board[row][col] == "B" else ():
            flood(board, near)
    return board


@given(st.integers(1, 9), st.integers(1, 9), st.data())
def test_agrees_with_the_textbook_flood(rows, cols, data):
    symbols = st.sampled_from("E" * 20 + "MXB1")
    board = [[data.draw(symbols) for _ in range(cols)] for _ in range(rows)]
    click = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    expected = flood(copy.deepcopy(board), click)
    assert update_board(board, click) == expected


def test_one_list_that_stands_for_several_rows():
    board = [["E"] * 3] * 3 + [["E", "E", "M"]]
    assert ["".join(row) for row in update_board(board, (0, 0))] == ["BBB", "BBB", "B11", "B1M"]


def test_no_recursion_limit():
    assert update_board([["E"] * 200_000], [0, 0]) == [["B"] * 200_000]


def test_a_counts_board_is_told_what_to_call():
    with pytest.raises(GridError, match=r"counts board.*mines\.Game"):
        update_board(generate_minesweeper(5, 5, 1, seed=1), [0, 0])


@pytest.mark.parametrize(
    ("board", "click", "message"),
    [
        (["EE", "E"], (0, 0), "row 1 has 1 cells"),
        (["EE", "E9"], (0, 0), "'9' at row 1, column 1"),
        (["EE"], (0, -1), "off the 1x2 grid"),
        (["EE"], (0, 0, 0), "pair"),
        (["EE"], "00", "pair"),
        (["EE"], (0.0, 0), "whole number"),
        ([], (0, 0), "no cells"),
        (("EE",), (0, 0), "in place"),
    ],
)
def test_bad_input_changes_nothing(board, click, message):
    before = copy.deepcopy(board)
    with pytest.raises(GridError, match=message):
        update_board(board, click)
    assert board == before
