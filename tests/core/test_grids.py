import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError
from gridwise.core.grids import ascii_codes, cell_rows
from gridwise.core.text import letters, printable


@given(
    st.integers(1, 5).flatmap(
        lambda n: st.lists(st.text("aZ0 *", min_size=n, max_size=n), min_size=1)
    )
)
def test_the_quick_way_agrees_with_the_general_one(rows):
    lists = [list(row) for row in rows]
    for grid in (rows, lists, np.array(lists), np.array(lists, "S1"), [rows[0], *lists[1:]]):
        assert ascii_codes(grid).tolist() == [list(row.encode()) for row in rows]
        assert cell_rows(grid) == lists


@pytest.mark.parametrize("grid", [[["Qu"]], [[""]], ["é"], [[1]], ["ab", "c"], [], ("ab",), None])
def test_the_quick_way_declines_what_is_not_plain(grid):
    assert ascii_codes(grid) is None


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("abc", "list of rows"),
        (None, "list of rows"),
        ([["a"], ["b", "c"]], "row 1 has 2 cells, but row 0 has 1"),
        ([["a"], 7], "row 1 must be"),
        ([["a", 0]], "row 0, column 1 must be a string"),
        (np.zeros((2, 2)), "float64"),
        (np.zeros((2, 2, 2), np.uint8), "2 dimensions"),
        (np.array([[65, 200]], np.uint8), "200 at row 0, column 1"),
        (np.broadcast_to(np.uint8(65), (10**6, 10**6)), "past the limit"),
    ],
)
def test_bad_grids(grid, message):
    with pytest.raises(GridError, match=message):
        cell_rows(grid)


def test_letters_are_what_a_reader_sees():
    assert letters("e\u0301का👍🏽") == ["é", "का", "👍🏽"]
    assert letters("🇵🇱🇬🇷🇮🇳🇵") == ["🇵🇱", "🇬🇷", "🇮🇳", "🇵"]


def test_printable_spells_out_what_a_terminal_would_obey():
    assert printable("a\x1b[1m\u202e\udcffé") == "a\\x1b[1m\\u202e\\udcffé"
