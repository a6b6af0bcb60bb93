"""Boards in other programs' files. The corpus of tests/formats has their symbols and frames."""

import pytest

from gridwise import FormatWarning
from gridwise.formats.source import Document
from gridwise.mines import FLAG, read_board
from gridwise.mines.formats.reading import read_board_file

pytestmark = pytest.mark.filterwarnings("ignore::gridwise.FormatWarning")

COUNTS = "001M\n0122\n01M1"


def test_a_question_mark_is_a_shown_mine_only_in_the_mine_format():
    assert read_board("01?\n011\n").state == "playing"
    assert read_board("3x2x1\n01?\n011\n").state == "lost"


def test_mines_under_a_header_are_a_layout_only_if_they_are_all_there():
    board = read_board("4x3x2\n001F\n012H\n01MH\n")
    assert (str(board.field), board.view[0, 3], board.view[1, 1]) == (COUNTS, FLAG, 1)
    board = read_board("4x3x2\n001H\n012H\n01MH\n")
    assert (board.field, board.count, board.view[2, 2]) == (None, 2, FLAG)


@pytest.mark.parametrize(
    "text", ["4x4:0,0,0021", "4:0,0,u0021", "4n2:0,0,0021", "4x4n2aX0Y0:0,0,u0021"]
)
def test_spellings_of_a_game_id(text):
    assert read_board(text) == read_board("4x4:0,0,u0021")


def test_tiny_game_ids():
    assert [str(read_board(text)) for text in ("2x2:0,0,1", "2:0,0,u1", "2:u1", "1x2:0,0,4")] == [
        *["11\n1M"] * 3,
        "1\nM",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Take a click = [clickr, clickc] and return the board.\n'M' is a mine.\n\nExample 1:\n"
        'Input: board = [["E","M"],["E","E"]], click = [1,0]\nOutput: [["E","M"],["1","E"]]\n',
        "Input: \n\n[['E', 'M'],\n ['E', 'E']]\n\nClick : [1,0]\n\n"
        "Output: \n\n[['E', 'M'],\n ['1', 'E']]\n\nExplanation:\n",
        '输入: \n[["E","M"],["E","E"]]\n点击: [1,0]\n输出: \n[["E","M"],["1","E"]]\n',
    ],
)
def test_problem_pages(text):
    board, click, example, *_ = read_board_file(Document(text.encode()))
    assert (str(board), click) == ("1M\n11", (1, 0))
    assert example.output == [["E", "M"], ["1", "E"]]


def test_the_mines_that_a_position_shows_are_not_taken_for_all():
    text, symbols = "*1##\n11##\n", {"hidden": "#", "mine": "*"}
    with pytest.warns(FormatWarning, match="more may be hidden.*format='letters'"):
        board = read_board(text, symbols=symbols)
    assert (str(board), board.count) == ("F1HH\n11HH", None)
    assert read_board(text, symbols=symbols, format="letters").count == 1
