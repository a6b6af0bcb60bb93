"""Files that are easily misread without a word."""

import pytest

from gridwise import FormatWarning, GridError, mines, read_grid, read_words
from gridwise.reading import decoding, table

GRID = [list("ABC"), list("DEF")]


@pytest.mark.parametrize(
    "text",
    [
        "2x3\nABC\nDEF\n",
        "'ABC',\n'DEF'\n",
        "“ABC”,\n“DEF”\n",
        "+-+-+-+\n|A|B|C|\n+-+-+-+\n|D|E|F|\n+-+-+-+\n",
        "A\u2004B\u200aC\nD\u205fE\u2008F\n",
        "\u2066ABC\u2069\n\u202dDEF\u202c\n",
        "ABC\vDEF\f\n",
        "A\u060cB\u060cC\nD\u060cE\u060cF\n",
    ],
)
def test_it_reads_as_the_clean_grid(text):
    assert read_grid(text.encode()) == GRID


def test_a_size_as_wide_as_a_row_is_checked():
    with pytest.raises(GridError, match="cut off"):
        read_grid(b"2x3\nABC\n")


def test_a_count_as_wide_as_a_row_is_skipped():
    with pytest.warns(FormatWarning, match="number of rows"):
        assert read_grid(b"10\n" + b"AB\n" * 10) == [["A", "B"]] * 10


def test_a_first_row_unlike_the_rest_gets_a_note():
    with pytest.warns(FormatWarning, match="as row 0"):
        assert read_grid(b"NO1\nABC\nDEF\n") == [list("NO1"), *GRID]


@pytest.mark.parametrize("marks", ["a. ,b. ", "i. ,ii. ", "I. ,II. ", "1-,2-", "① ,② "])
def test_numbering_is_dropped(marks):
    one, two = marks.split(",")
    assert read_words(f"{one}cat\n{two}t. rex\n") == ["cat", "t. rex"]


def test_an_initial_is_not_numbering():
    assert read_words("e. coli\nt. rex\ncat\n") == ["e. coli", "t. rex", "cat"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("cell", ["ж", "कि", "жщ,", "ж ", "e\u0301"])
def test_a_sample_foretells_too_many_cells_and_no_fewer(monkeypatch, cell, encoding):
    for module in (decoding, table):
        monkeypatch.setattr(module, "MAX_LOOSE_CELLS", 10_000)
    monkeypatch.setattr(decoding, "_SAMPLE", 4000)
    assert len(read_grid(((cell * 99 + "\n") * 100).encode(encoding))) == 100
    monkeypatch.setattr(decoding, "read_text", None)  # It must not come to that.
    with pytest.raises(GridError, match="past the limit"):
        read_grid(((cell * 99 + "\n") * 130).encode(encoding))


@pytest.mark.filterwarnings("ignore::gridwise.FormatWarning")
@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1\nB\n", ["1", "B"]),
        ("Title:\n3\n\nB\n", ["3", "B"]),
        ("| 2 |\n| B |\n| C |\n", ["2", "B", "C"]),
        ('=====\n\n"v"\n', ["v"]),
        ("'+\n" + "A\n" * 59, ["+", *"A" * 59]),
        ("0,1\n0,0\n", ["01", "00"]),
        ("0 1;\n0 0;\n1 1;\n", ["01", "00", "11"]),
        ("| E |\n|  |\n| B |\n", ["E", " ", "B"]),
        ("3,2\n,0,1\n0,0,0\n1,1,0\n2,1,0\n", ["00", "10", "10"]),
        ("Round-1\n\n| 8 |\n|---|\n| 9 |\n", ["8", "9"]),
        ("23\nCA\n", ["23", "CA"]),
        ("Zoo,,\n,0,1,2\n0,a,B,c\n1,D,e,F\n", ["aBc", "DeF"]),
        (",0,1\n0,,\n1,A,B\n2,,\n", ["  ", "AB", "  "]),
        ("3,3\n,0,1,2\n0,,,\n1,A,B,C\n2,D,E,F\n", ["   ", "ABC", "DEF"]),
    ],
)
def test_rows_that_look_like_counts_labels_or_margins(text, rows):
    assert read_grid(text.encode()) == [[cell.strip() for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("| H |\n \n| 1 |\n", "H\n1"),
        ("+---+\n| * |\n+---+\n", "M"),
        ("| * |\n|   |\n", "M\n1"),
        ('2 1\n"1"\n"*"\n', "1\nM"),
    ],
)
def test_a_board_of_one_column(text, rows):
    assert str(mines.read_board(text.encode())) == rows
