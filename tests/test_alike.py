"""The parts of the library take the same kinds of argument."""

import io
import json
from itertools import pairwise

import numpy as np
import pytest

import gridwise
from gridwise import GridError, mines
from tests.release import samples

TEAS = ["tea", "eat", "seat", "teas", "east", "sate", "eats"]
SOLVER_CALLS = {
    "probabilities": lambda *position: mines.probabilities(*position).tolist(),
    "wrong_flags": mines.wrong_flags,
    "hint": mines.hint,
    "best_move": mines.best_move,
    "analyze": lambda *position: mines.analyze(*position).to_dict(),
    "explain_cell": lambda *position: mines.explain_cell(*position, (0, 8)),
    "explain_cell, named": lambda *position: mines.explain_cell(*position, cell=(0, 8)),
}


def begun(seed):
    game = mines.Game.deal(9, 9, 14, seed=seed)
    game.reveal((4, 4))
    game.flag(tuple(np.argwhere(game.view == mines.HIDDEN)[0]))
    return game


@pytest.mark.parametrize("call", SOLVER_CALLS.values(), ids=SOLVER_CALLS)
@pytest.mark.parametrize("seed", range(4))
def test_a_game_or_a_board_stands_for_a_view_and_a_total(call, seed):
    game = begun(seed)
    expected = call(game.view.tolist(), 14)
    position = mines.read_board(game.view_text())
    assert call(game) == call(game, 14) == call(mines.Board.of(game)) == expected
    assert call(position, 14) == expected


@pytest.mark.parametrize("name", [name for name in SOLVER_CALLS if name != "analyze"])
def test_a_position_with_no_total_asks_for_one(name):
    game = begun(0)
    for position in game.view, mines.read_board(game.view_text()):
        with pytest.raises(GridError, match="give count="):
            SOLVER_CALLS[name](position)


def test_a_mine_that_was_hit_is_known():
    assert mines.probabilities(samples.lost_game())[2, 0] == 1


def test_a_game_that_is_not_laid_has_odds():
    assert np.allclose(mines.probabilities(mines.Game.deal(2, 2, 1)), 0.25)


@pytest.mark.parametrize("call", [mines.three_bv, mines.grade, mines.game_id])
def test_a_game_or_a_board_stands_for_its_field(call):
    game = begun(1)
    assert call(game) == call(mines.Board.of(game)) == call(game.field)
    with pytest.raises(GridError, match="does not say where the mines are"):
        call(mines.read_board(game.view_text()))


def test_the_players_view_shows_only_the_mine_that_was_hit():
    assert samples.game().view_text() == "001FH\n1112H\nH101H"
    assert samples.lost_game().view_text().count("?") == 1
    assert mines.Game.deal(1, 3, 1).view_text() == "HHH"


@pytest.mark.parametrize(
    "game", [samples.game(), samples.lost_game(), begun(2), mines.Game.deal(3, 3, 1)]
)
def test_read_game_takes_what_to_dict_gives(game):
    data = game.to_dict()
    assert mines.read_game(data).to_dict() == data == json.loads(game.to_json())


@pytest.mark.parametrize("data", [{}, {"moves": {1}}, {"version": 1, "moves": []}])
def test_read_game_refuses_other_dicts(data):
    with pytest.raises(GridError):
        mines.read_game(data)


@pytest.mark.filterwarnings("ignore::gridwise.Notice")
@pytest.mark.parametrize(
    ("save", "format"),
    [
        (gridwise.save_picture, "png"),
        (gridwise.save_picture, "svg"),
        (mines.write_board, "json"),
        (mines.write_board, "mbf"),
    ],
)
def test_an_open_file_gets_the_bytes_of_a_path(save, format, tmp_path):
    game, buffer = samples.game(), io.BytesIO()
    save(game, tmp_path / f"path.{format}")
    save(game, buffer, format=format)
    with (tmp_path / f"open.{format}").open("wb") as file:
        save(game, file)
        assert not file.closed
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {buffer.getvalue()}


def test_a_picture_with_no_name_is_png():
    gridwise.save_picture(samples.game(), buffer := io.BytesIO())
    assert buffer.getvalue().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "format"), [("x.png", "svg"), ("x.png", "jpg"), ("x", None)])
def test_a_picture_of_an_unclear_format_is_refused(name, format, tmp_path):
    with pytest.raises(GridError, match="png"):
        gridwise.save_picture(samples.game(), tmp_path / name, format=format)


@pytest.mark.parametrize("save", [gridwise.save_picture, mines.write_board])
def test_a_file_that_cannot_take_bytes_is_refused(save):
    closed = io.BytesIO()
    closed.close()
    for target in io.StringIO(), closed, io.BufferedReader(io.BytesIO()), None, 3:
        with pytest.raises(GridError, match="open binary file"):
            save(samples.game(), target)


def test_notices_about_files_can_be_collected():
    with gridwise.collect_notices() as notices:
        mines.write_board(samples.game(), io.BytesIO(), format="stars")
    [notice] = notices
    with pytest.warns(gridwise.FormatWarning, match=notice) as caught:
        mines.write_board(samples.game(), io.BytesIO(), format="stars")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "call",
    [
        lambda progress: mines.generate(16, 30, 170, seed=1, no_guess=True, progress=progress),
        lambda progress: mines.generate(9, 9, 15, seed=1, difficulty="evil", progress=progress),
        lambda progress: mines.simulate(9, 9, 10, games=20, progress=progress),
        lambda progress: mines.review(samples.lost_game(), progress=progress),
        lambda progress: gridwise.words.make_board(
            3, 3, seed=0, lexicon=TEAS, min_score=7, containing=["xyzw"], progress=progress
        ),
        lambda progress: gridwise.large.find_lines(["abc"] * 3, ["ab"], tile=2, progress=progress),
    ],
)
def test_progress_counts_up_to_one_total(call):
    heard = []
    call(lambda done, total: heard.append((done, total)))
    [total] = {total for _, total in heard}
    counts = [0, *(done for done, _ in heard), total]
    assert all(type(after) is int and before <= after for before, after in pairwise(counts))
