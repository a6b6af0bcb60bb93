"""Each search takes the same rules and the same boards."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridwise
from gridwise import GridError, words

pytestmark = pytest.mark.filterwarnings("ignore::gridwise.Notice")

RULES = ["paths", "diagonal", "lines", "boggle"]
LIST = ["quit", "quite", "qi", "tie", "it", "tit", "tique", "tut", "eith", "the"]


@st.composite
def boards(draw):
    rows, cols = draw(st.integers(1, 4)), draw(st.integers(2, 4))
    tiles = st.sampled_from(["q", "qu", "u", "i", "i", "t", "t", "e", "e", "th", ""])
    return [[draw(tiles) for _ in range(cols)] for _ in range(rows)]


@given(boards(), st.sampled_from(RULES), st.booleans())
def test_find_path_finds_what_solve_does(board, rules, ignore_case):
    grid = [[tile.title() for tile in row] for row in board] if ignore_case else board
    options = {"rules": rules, "ignore_case": ignore_case}
    solved = {match.word for match in words.solve(grid, LIST, **options).matches}
    for word in LIST:
        path = words.find_path(grid, word, **options)
        assert (path is not None) == (word in solved)
        assert next(words.find_paths(grid, word, **options), None) == path
        if path is not None:
            tiles = [board[row][col] for row, col in path]
            read = ["qu" if tile == "q" and rules == "boggle" else tile for tile in tiles]
            assert "".join(read) == word


def test_boggle_has_the_qu_tile_and_no_short_words():
    board = ["qi", "et"]
    assert words.find_path(board, "quite", rules="boggle") == [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert words.find_path(board, "quite", diagonal=True) is None
    assert words.find_path(board, "it", rules="boggle") is None


@pytest.mark.parametrize(
    "options", [{"rules": "scrabble"}, {"rules": ["lines"]}, {"rules": "lines", "diagonal": True}]
)
@pytest.mark.parametrize("find", [words.find_path, words.find_paths])
def test_bad_rules_are_refused_at_once(find, options):
    with pytest.raises(GridError, match="rules"):
        find(["ab"], "ab", **options)


@given(st.lists(boards(), max_size=3))
def test_boggle_scores_takes_rows_among_strings(grids):
    expected = [words.solve(grid, LIST, rules="boggle").score for grid in grids]
    assert words.boggle_scores(iter([*grids, "qiet"]), LIST).tolist() == [*expected, 6]


def test_every_call_takes_what_make_board_returns():
    board = words.make_board(3, 5, seed=1, lexicon=LIST, containing=["quite"])
    score = words.solve(board, LIST, rules="boggle").score
    assert words.boggle_scores([board, np.array(board)], LIST).tolist() == [score] * 2 != [0, 0]
    assert words.boggle_scores([board], LIST, shape=(3, 5)) == [score]
    assert gridwise.exist(board, "quite", diagonal=True)
    assert words.find_path(board, "quite", rules="boggle")
    assert words.find_all(board, ["quite"], diagonal=True)
    assert words.find_lines(board, ["qu"])


def test_rows_that_cannot_be_meant_are_refused():
    board = [["qu", "i"], ["e", "t"]]
    with pytest.raises(GridError, match="put it in a list"):
        words.boggle_scores(board, LIST)
    with pytest.raises(GridError, match="board 0 is 2x2"):
        words.boggle_scores([board], LIST, shape=(1, 4))
    with pytest.raises(GridError, match="ignore_case=True"):
        words.boggle_scores([board], ["QUITE"])
    assert words.boggle_scores([board], ["QUITE"], ignore_case=True) == [2]
