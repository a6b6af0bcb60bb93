import numpy as np
import pytest

from gridwise import FormatWarning, GridError, mines
from tests.mines.screenshots.skins import SKINS, draw_window, expected, position, saved

ROWS = position(11, 12, 22, seed=3, moves=25)
LEFT, TOP, SIZE = 18, 104, 24  # of the board in a window


def cropped(rows=ROWS, skin="xp", **cuts):
    """Without so many cells at each side that is named. A side with 0 loses only its frame."""
    picture = draw_window(rows, SKINS[skin], SIZE)
    box = [0, 0, *picture.size]
    board = LEFT, TOP, LEFT + len(rows[0]) * SIZE, TOP + len(rows) * SIZE
    for at, side in enumerate(["left", "top", "right", "bottom"]):
        if side in cuts:
            box[at] = board[at] + round(cuts[side] * SIZE) * (1 if at < 2 else -1)
    return saved(picture.crop(box))


def seen(rows=ROWS, top=0, bottom=0, left=0, right=0):
    cells = np.array([list(row) for row in expected(rows).split()])
    part = np.s_[top : len(rows) - bottom, left : len(rows[0]) - right]
    whole = np.full(cells.shape, "H")
    whole[part] = cells[part]
    return "\n".join(map("".join, whole))


def read(data, **size):
    with pytest.warns(FormatWarning, match="off the picture are unknown"):
        return str(mines.read_board(data, **size))


@pytest.mark.slow
@pytest.mark.parametrize("side", ["top", "bottom", "left", "right"])
@pytest.mark.parametrize(
    ("skin", "amount", "lost"), [("xp", 1, 1), ("google", 2.5, 3), ("flat", 1.9, 2)]
)
def test_a_cropped_board_needs_its_size_and_the_rest_is_unknown(side, skin, amount, lost):
    data = cropped(skin=skin, **{side: amount})
    with pytest.raises(GridError, match=rf"at the {side}.*rows=\.\.\. and cols="):
        mines.read_board(data, mines=22)
    assert read(data, rows=11, cols=12) == seen(**{side: lost})


def test_a_corner():
    assert read(cropped(top=2, right=1), rows=11, cols=12) == seen(top=2, right=1)


def test_the_side_that_is_cut_is_never_guessed():
    data = cropped(top=0, bottom=2)
    with pytest.raises(GridError, match="cut='top' or cut='bottom'"):
        mines.read_board(data, rows=11)
    assert read(data, rows=11, cut="bottom") == seen(bottom=2)
    with pytest.raises(GridError, match="cut at both the top and bottom"):
        mines.read_board(data, rows=11, cut="top,bottom")


def test_parts_of_cells_show_where_the_rest_are():
    assert read(cropped(left=0.5, right=0.5), cols=12) == seen(left=1, right=1)
    with pytest.raises(GridError, match="cut at both the left and right"):
        mines.read_board(cropped(left=1.5, right=0.5), cols=12)
    with pytest.raises(GridError, match=r"cut='left'$"):
        mines.read_board(cropped(left=0.5, right=1), cols=12)


def test_a_usual_size_that_is_part_of_a_larger_one():
    expert = position(16, 30, 99, seed=1, moves=60)
    with pytest.raises(GridError, match=r"16 rows and 16 columns.*at the right"):
        mines.read_board(cropped(expert, right=14))


@pytest.mark.filterwarnings("error")
def test_a_whole_board_with_no_frame_is_read_once_its_size_is_confirmed():
    data = cropped(top=0, bottom=0, left=0, right=0)
    with pytest.raises(GridError, match="run to the picture's edge"):
        mines.read_board(data)
    assert str(mines.read_board(data, rows=11, cols=12)) == expected(ROWS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "message"),
    [
        ({"rows": 9}, "rows is 9, but the picture shows 11 rows"),
        ({"cols": 14}, "seems to end at both the left and right"),
        ({"rows": 10**9}, "past the limit"),
        ({"rows": 0}, "rows must be"),
        ({"cut": "middle"}, "cut must be top, bottom"),
        ({"cut": "top"}, "give rows="),
    ],
)
def test_a_size_that_does_not_fit_the_picture(size, message):
    with pytest.raises(GridError, match=message):
        mines.read_board(cropped(), **size)


@pytest.mark.slow
def test_the_outside_cases_prove_nothing_false(shared):
    folder = shared / "cases" / "pictures"
    assert (0, 8) not in mines.analyze(
        mines.read_board(folder / "eleven-mines-no-counter.png")
    ).safe
    with pytest.raises(GridError, match="rows="):
        mines.read_board(folder / "expert-last-row-cut.png", mines=99)
    with pytest.warns(FormatWarning):
        board = mines.read_board(folder / "expert-last-row-cut.png", mines=99, rows=16, cols=30)
    assert (12, 13) not in mines.analyze(board).safe
