import pytest

from gridwise import FormatWarning, GridError, mines
from tests.mines.screenshots.skins import SKINS, draw_window, expected, position, saved


def screenshot(rows):
    return saved(draw_window(rows, SKINS["xp"]))


def test_a_screenshot_of_a_usual_size_gets_its_total_with_a_note():
    rows = position(9, 9, 10, seed=3, moves=4)
    with pytest.warns(FormatWarning, match=r"assumed 10 mines.*mines=\.\.\."):
        board = mines.read_board(screenshot(rows))
    assert (str(board), board.count, board.field) == (expected(rows), 10, None)


@pytest.mark.filterwarnings("error")
def test_no_total_is_assumed_when_one_is_given_or_the_size_is_unusual():
    assert mines.read_board(screenshot(position(9, 9, 12, moves=2)), mines=12).count == 12
    assert mines.read_board(screenshot(position(7, 9, 12, moves=2))).count is None
    with pytest.raises(GridError, match="mines"):
        mines.read_board("H1\nHH\n", mines="many")


def test_a_replay_is_read_as_the_game_ended():
    replay = (
        b"RawVF_Version: Rev6\nWidth: 3\nHeight: 1\nBoard:\n*00\n0.0 lc (40 8)\n0.0 lr (40 8)\n"
    )
    assert str(mines.read_board(replay)) == "M1B"
