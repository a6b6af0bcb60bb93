"""Boards in other people's symbols, frames and files."""

import warnings

import pytest

from gridwise import FormatWarning, GridError
from gridwise.mines import FLAG, read_board
from gridwise.mines.formats.reading import board_with_extras
from gridwise.reading.source import Document

pytestmark = pytest.mark.filterwarnings("ignore::gridwise.FormatWarning")

COUNTS = "001M\n0122\n01M1"
STARS = "...*\n....\n..*."
POSITION = "001H\n012H\n01HH\n01HF"


def drawn(text, names, gap=""):
    return "".join(gap.join(names.get(c, c) for c in row) + "\n" for row in text.split("\n"))


def framed(text, top, side, bottom=None):
    return "\n".join([top, *(side + row + side for row in text.splitlines()), bottom or top]) + "\n"


@pytest.mark.parametrize("gap", ["", " ", ",", "\t"])
@pytest.mark.parametrize("hidden", [*"#?.xX_-■□█▒⬜🟦oU*@~9", "⬜\ufe0f"])
def test_any_one_symbol_for_hidden_cells(hidden, gap):
    for title in ("", "My game\n", "4 4\n"):
        assert str(read_board(title + drawn(POSITION, {"H": hidden}, gap))) == POSITION


@pytest.mark.parametrize(
    "names",
    [
        *({"H": hidden, "0": zero} for hidden in "#x?■" for zero in ". "),
        {"H": "-", "0": "."},
        {"H": ".", "0": "-"},
        {"H": "#", "0": "_", "F": "!"},
        {"H": "#", "F": "*"},
        {"H": ".", "0": " "},
        {"0": "."},
        {"H": "⬜", "F": "🚩", "0": "⬛", "1": "1️⃣", "2": "2️⃣"},
    ],
)
def test_positions_in_several_symbols(names):
    assert str(read_board(drawn(POSITION, names))) == POSITION


@pytest.mark.parametrize(
    "text",
    [
        *(drawn(COUNTS, {"M": mine}, gap) for mine in "xX@9💣B" for gap in ("", " ")),
        *(drawn(STARS, dict(zip("*.", pair, strict=True))) for pair in ["MX", "*X", "#.", "X."]),
        *(drawn(STARS, dict(zip("*.", pair, strict=True))) for pair in ["*-", "xo", "*_", "💣⬜"]),
        *(drawn(STARS, {"*": "1", ".": "0"}, gap) for gap in ("", " ", ",")),
        drawn(COUNTS, {"M": "*", "0": "-"}),
        "[[0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0]]",
        *(
            framed(body, *frame)
            for body in (STARS, STARS.replace(".", " "), COUNTS.replace("0", " "))
            for frame in [
                ("+----+", "|"),
                ("------", "|"),
                ("######", "#"),
                ("┌────┐", "│", "└────┘"),
                ("╔════╗", "║", "╚════╝"),
                ("██████", "█"),
                ("/----\\", "|", "\\----/"),
                (" ____ ", "|", " ‾‾‾‾ "),
            ]
        ),
        "    1 2 3 4\n  +---------+\n1 | . . . * |\n2 | . . . . |\n3 | . . * . |\n  +---------+\n",
        "  A B C D\n1 0 0 1 *\n2 0 1 2 2\n3 0 1 * 1\n",
        "----\n" + STARS + "\n----\n",
        "3 4 2\n" + STARS,
        "1\n3 4\n" + STARS,
        STARS + "\n\nMines left: 2\n",
        "4x3x2\nHHHM\nHHHH\nHHMH\n",
        "4x3x2\n" + COUNTS,
        "4x3x2\n" + STARS,
        "4x3:102",
    ],
)
def test_layouts(text):
    assert str(read_board(text + "\n")) == COUNTS


def test_a_guess_is_told_and_can_be_overruled():
    with pytest.warns(FormatWarning, match="read '#' as hidden.*symbols="):
        assert read_board("01#\n011\n").field is None
    warnings.simplefilter("error")
    assert str(read_board("01#\n011\n", symbols="mine=#")) == "01M\n011"
    assert str(read_board("10,11\n1,11\n", symbols={"hidden": "11", "flag": "10"})) == "FH\n1H"
    assert str(read_board("ab\ncc\n", symbols=["1=a", "hidden=C", "flag=b"])) == "1F\nHH"
    assert str(read_board("XM\n", symbols="safe=X")) == "1M"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11,11\n1,1\n", "symbols='hidden=11'"),
        ("001*\n0112\n01*1\n", "row 1, column 2 shows 1"),
        ("001M\n01z2\n01M1\n", "'z' at row 1, column 2"),
        ("#3\n11\n", "symbols="),
        ("ab\nba\n", "may mean two things: give symbols="),
        ("9n10#12345", "random seed.*Specific"),
        ("9x9n10a#abc", "random seed"),
        ("9#12345", "random seed"),
        ("9x9:r10,u,0123abcd", "random seed"),
    ],
)
def test_what_fits_no_meaning_is_refused(text, message):
    with pytest.raises(GridError, match=message):
        read_board(text + "\n")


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
        f"1 2\n.*\n3 4\n{STARS}\n0 0\n",
        f"2\n1 2\n *\n3 4\n{STARS.replace('.', ' ')}\n",
        f"Field #1:\n1*\n11\n\nField #2:\n{COUNTS}\n",
        f"2 2\n1 1\n1 *\n3 4\n{drawn(COUNTS, {}, ' ')}",
        f"*.\n..\n\n{STARS}\n",
        f"1 1\n*\n3 4\n{STARS}\n1 2\n..\n0 0\n",
        "2x2:u1\n4x3:u102\n",
    ],
)
def test_several_boards(text):
    with pytest.warns(FormatWarning, match="case=2"):
        assert read_board(text).count == 1
    assert str(read_board(text, case=2)) == COUNTS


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
    board, extras = board_with_extras(Document(text.encode()))
    assert (str(board), extras["click"]) == ("1M\n11", ["1", "0"])
    assert extras["output"] == [["E", "M"], ["1", "E"]]


def test_a_last_case_of_one_row():
    assert str(read_board("2 2\n*.\n..\n1 1\n*\n0 0\n", case=2)) == "M"


def test_a_blank_line_as_long_as_a_row_is_no_row():
    assert str(read_board("00\n  \n00\n")) == "00\n00"


def test_the_mines_that_a_position_shows_are_not_taken_for_all():
    text, symbols = "*1##\n11##\n", {"hidden": "#", "mine": "*"}
    with pytest.warns(FormatWarning, match="more may be hidden.*format='letters'"):
        board = read_board(text, symbols=symbols)
    assert (str(board), board.count) == ("F1HH\n11HH", None)
    assert read_board(text, symbols=symbols, format="letters").count == 1
