import io
import json
import pickle
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import FormatWarning, GridError, mines
from gridwise.mines import Board, Field, Game, game_id, read_board, write_board

pytestmark = pytest.mark.filterwarnings("error")

FIELD = Field.from_mask([[0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0]])
COUNTS = "001M\n0122\n01M1\n"


def written(board, format):
    write_board(board, stream := io.BytesIO(), format=format)
    return stream.getvalue()


def saved(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@st.composite
def games(draw):
    rows, cols = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    start = draw(st.none() | cells)
    count = draw(st.integers(0, rows * cols - bool(start)))
    game = Game(mines.generate(rows, cols, count, seed=draw(st.integers(0, 2**70)), start=start))
    for move in draw(st.lists(st.tuples(st.sampled_from(["reveal", "flag"]), cells), max_size=4)):
        game.play(move)
    return game


@pytest.mark.slow
@settings(max_examples=200)
@given(games())
def test_every_format_keeps_all_that_it_does_not_warn_of(game):
    board = Board.of(game)
    for format in ("counts", "letters", "stars", "mine", "mbf", "id", "json", "csv", "npy", None):
        with warnings.catch_warnings(record=True, action="always") as notices:
            data = written(game, format)
            lost = " ".join(str(notice.message) for notice in notices)
            back = read_board(data, format="letters" if "format='letters'" in lost else None)
        assert (back == board) == ("drops" not in lost), format
        assert back.count == board.count
        if format != "mine":
            assert np.array_equal(back.field.cells, game.field.cells)
        if "opened" not in lost:
            assert np.array_equal(back.view >= 0, game.view >= 0)
            assert back.state == game.state
        assert back.start == board.start or "start" in lost


@pytest.mark.parametrize(
    "source",
    [
        COUNTS,
        COUNTS.lower(),
        COUNTS.replace("M", "*"),
        COUNTS.replace("M", "*").replace("0", " "),
        COUNTS.replace("0", "."),
        "3 4\n0 0 1 M\n0 1 2 2\n0 1 M 1\n",
        '[[0,0,1,"M"],[0,1,2,2],[0,1,"M",1]]',
        "EEEM\nEEEE\nEEME\n",
        "...*\n....\n..*.\n",
        "3 4\n...*\n....\n..*.\n0 0\n",
        ". . . *\n. . . .\n. . * .\n",
        "   *\n    \n  * \n",
        "   *\r\n\r\n    \r\n\r\n  * ",
        "3 4\n   *  \n      \n  *   \n",
        "   M\n    \n  M \n",
        ".. *\n....\n  *.\n",
        '"   *",\n"    ",\n"  * "\n',
        '["   *", "    ", "  * "]',
        json.dumps(FIELD.mask.tolist()),
        "4x3:u102",
        "Game ID: 4x3n2:U10\n2\n",
        b"\x04\x03\x00\x02\x02\x02\x03\x00",
        saved(FIELD.cells),
        saved(FIELD.mask),
    ],
)
def test_forms_of_one_layout(source):
    data = source if isinstance(source, bytes) else source.encode()
    assert read_board(data) == Board.of(FIELD)


@pytest.mark.parametrize(
    "source",
    ["3x2x2\n1F?\n1HH\n", "3X2X2,,\r\n1,f,?\r\n1,h,h", "\n3x2x2 \n\n1 F ?\n1 H H\n"],
)
def test_a_position(source):
    board = read_board(source)
    assert board.view.tolist() == [[1, mines.FLAG, -1], [1, -1, -1]]
    assert (board.field, board.count, board.exploded[0, 2]) == (None, 2, True)
    assert written(board, "mine") == b"3x2x2\n1F?\n1HH\n"
    assert read_board(written(board, "json")) == board


def test_a_position_with_no_total():
    view = np.array([[0, 0, 1, -1], [0, 0, 1, -2]], np.int8)
    for source in (b"001H\n001F\n", saved(view), json.dumps(view.tolist()).encode()):
        board = read_board(source)
        assert (board.view.tolist(), board.count) == (view.tolist(), None)
    assert written(board, None) == b"001H\n001F\n"
    with pytest.raises(GridError, match="needs the total"):
        written(board, "mine")


def test_a_board_that_a_format_cannot_hold_leaves_the_old_file(tmp_path):
    write_board(FIELD, path := tmp_path / "board.mbf")
    for board, message in [
        (mines.generate(1, 256, 1), "at most 255"),
        (read_board(b"1H"), "position"),
    ]:
        with pytest.raises(GridError, match=message):
            write_board(board, path)
    with pytest.raises(GridError, match="cannot be in the stars format"):
        write_board(FIELD, path, format="stars")
    assert read_board(path).field == FIELD


def test_version_1_of_our_json_stays_readable():
    text = (
        '{"version": 1, "board": [["M", "1", "B"], ["E", "1", "B"]], "symbols": "letters", '
        '"state": "playing", "rows": 2, "cols": 3, "mines": 1, "start": [0, 2], "seed": 7, '
        '"no_guess": true, "flags": [[1, 0]]}\n'
    )
    board = read_board(text)
    assert board.view.tolist() == [[-1, 1, 0], [-2, 1, 0]]
    assert (board.start, board.field.seed, board.field.no_guess) == ((0, 2), 7, True)
    assert written(board, "json").decode() == text


def test_game_ids():
    field = Field.from_mask(FIELD.mask, start=(1, 0))
    assert game_id(field, masked=False) == "4x3:0,1,u102"
    link = "https://example.org/mines.html#" + game_id(field).replace(":", "%3A")
    assert read_board(game_id(field)).field == read_board(link).field == field
    assert read_board(f"<{link}>").field == read_board(f"{link}.").field == field


def test_ids_from_tathams_mines(shared):
    for case in json.loads((shared / "cases" / "tatham-ids.json").read_text()):
        field = read_board(case["id"]).field
        assert field.start == (case["start_row"], case["start_col"])
        assert field.mask.tolist() == [[cell == "*" for cell in row] for row in case["layout"]]
        assert game_id(field) == case["id"]


def test_files_from_jsminesweeper(shared):
    paths = [shared / "cases" / name for name in ("expert.mbf", "expert.mine")]
    layout, position = map(read_board, paths)
    opened = position.view >= 0
    assert layout.count == position.count == 99
    assert np.array_equal(layout.field.cells[opened], position.view[opened])
    assert written(layout, "mbf") == paths[0].read_bytes()
    assert written(position, "mine") == paths[1].read_bytes()


def test_exercisms_flower_fields(shared):
    warnings.simplefilter("ignore", FormatWarning)
    cases = json.loads((shared / "data" / "exercism-flower-field.json").read_text())["cases"]
    for case in cases[2:]:  # The first two have no cells.
        garden, expected = case["input"]["garden"], case["expected"]
        counts = "\n".join(expected).replace("*", "M").replace(" ", "0")
        for text in ("\n".join(garden), json.dumps(case["input"]), "\n".join(expected)):
            assert str(read_board(text.encode())) == counts


@pytest.mark.parametrize("format", ["letters", "csv"])
@pytest.mark.parametrize("rows", ["M1\n11\n", "M\n2\nM\n", "M1\n"])
def test_a_won_board_with_no_blank_reads_back(tmp_path, rows, format):
    won = read_board(rows, format="letters")
    write_board(won, tmp_path / "won", format=format)
    assert (tmp_path / "won").read_text().startswith("Won:\n")
    assert read_board(tmp_path / "won") == won


def test_json_text_is_read_like_a_file():
    data = Board.of(Field.from_mask(FIELD.mask, start=(1, 0))).to_dict()
    assert data == json.loads(json.dumps(data))
    with_moves = data | {"moves": [["reveal", [1, 0]], {"kind": "flag", "cell": [0, 3]}]}
    for saved in (data, with_moves, data | {"moves": []}):
        assert read_board(json.dumps(saved)).to_dict() == data


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_board_pickles(protocol):
    for board in (Board.of(FIELD), read_board("3x2x2\n1F?\n1HH\n")):
        assert pickle.loads(pickle.dumps(board, protocol)) == board
