import pytest

from gridwise import FormatWarning, GridError, bombs

pytestmark = pytest.mark.filterwarnings("error")

ROWS = "0E00\nE0WE\n0E00\n"
CSV = "0,E,0,0\nE,0,W,E\n0,E,0,0\n"


def read(text):
    return [row.tobytes().decode() for row in bombs.read_grid(text.encode())]


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        ".e.o\neOwe\n0E..",
        "3 4\n" + ROWS,
        CSV.replace("\n", "\n,,,\n"),
        CSV.replace("0", "0.0"),
        "０Ｅ００\nＥ０ＷＥ\n０Ｅ００\n",
        'Input: grid = [[0,"E",0,0],["E",0,"W","E"],[0,"E",0,0]]',
    ],
)
def test_ordinary_forms(text):
    assert read(text) == ROWS.split()


@pytest.mark.parametrize("title", ["Level 1", "Maze", "Week 1", "BOMB GRID", "地图", "Map:"])
def test_titles(title):
    with pytest.warns(FormatWarning, match="title"):
        assert read(f"{title}\n{ROWS}") == ROWS.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0X00\n" + ROWS, "'X' at row 0, column 1"),
        ("XYZX\n" + ROWS, "'X' at row 0, column 0"),
        ("0EX\n" + ROWS, "equally long"),
        ("0EXY0\n" + ROWS, "equally long"),
        ("0,wall,0,0\n" + CSV, "'wall' at row 0, column 1"),
        (CSV + "0,,0,0\n", "'' at row 3, column 1"),
        (ROWS + "0é00\n", "'é' at row 3, column 1"),
        ("Hello\nworld\n", "'H' at row 0, column 0"),
    ],
)
def test_a_bad_row_is_never_taken_for_a_title(text, message):
    with pytest.raises(GridError, match=message):
        read(text)


def test_blank_cells_are_not_dropped_in_silence():
    with pytest.warns(FormatWarning, match="blank cells"):
        assert read("E,,\n,,\nE,,\n") == ["E", "E"]


def test_an_empty_grid():
    assert bombs.read_grid(b"[]").size == bombs.read_grid(b"[[]]").size == 0
