import pytest

from gridwise import GridError, mines
from tests.mines.screenshots.skins import SKINS, draw_window, expected, position, saved


def screenshot(rows):
    return saved(draw_window(rows, SKINS["xp"]))


@pytest.mark.filterwarnings("error")
def test_a_screenshot_has_no_total_unless_one_is_given():
    rows = position(9, 9, 10, seed=3, moves=4)
    board = mines.read_board(screenshot(rows))
    assert (str(board), board.count, board.field) == (expected(rows), None, None)
    assert mines.read_board(screenshot(rows), mines=12).count == 12
    with pytest.raises(GridError, match="mines"):
        mines.read_board("H1\nHH\n", mines="many")


def test_a_replay_is_read_as_the_game_ended():
    replay = (
        b"RawVF_Version: Rev6\nWidth: 3\nHeight: 1\nBoard:\n*00\n0.0 lc (40 8)\n0.0 lr (40 8)\n"
    )
    assert str(mines.read_board(replay)) == "M1B"
