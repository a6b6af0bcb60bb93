import json
import random
import sys

import numpy as np
import pytest

from gridwise import FormatWarning, GridError, mines
from gridwise.mines.formats.replays import binary, is_replay, read_replay

NAMES = [
    "expert-lost.avf",
    "expert-won.mvf",
    "beginner-won.rmv",
    "beginner-won.evf",
    "custom-won.rawvf",
]
BOARD = ["*00", "000", "00*"]
WIN = "lc 0 2, lr 0 2, lc 2 0, lr 2 0"


def events(clicks):
    """From "lc 0 2, lr 0 2": a tenth of a second apart, in the middle of each cell."""
    for at, click in enumerate(clicks.split(", ")):
        kind, row, col = click.split()
        yield at * 100, kind, int(col) * 16 + 8, int(row) * 16 + 8


def rawvf(clicks, *header):
    lines = ["RawVF_Version: Rev6", "Width: 3", "Height: 3", "Mines: 2", *header, "Board:", *BOARD]
    lines += [f"{ms / 1000:.3f} {kind} ({x} {y})" for ms, kind, x, y in events(clicks)]
    return "\n".join(lines).encode()


def evf(clicks, milliseconds, mode=0):
    kinds = ["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"]
    data = bytes([3, 0, 0, 3, 3, 0, 2, 16, 0, mode, 0, 2]) + milliseconds.to_bytes(3)
    data += "元3.1.9\0a\0\0\0001\0002\0CN\0\0".encode() + bytes([0x80, 0x80])
    for ms, kind, x, y in events(clicks):
        data += bytes([kinds.index(kind) + 1]) + ms.to_bytes(3) + x.to_bytes(2) + y.to_bytes(2)
    return data + b"\xff"


def moves(replay):
    return ", ".join(f"{action} {row} {col}" for action, (row, col) in replay.game.moves)


@pytest.fixture
def extra():
    return pytest.importorskip("ms_toollib")


@pytest.mark.parametrize("name", NAMES)
def test_real_replays_are_read_by_content(shared, extra, name):
    folder = shared / "data" / "replays"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[name]
    data = (folder / name).read_bytes()
    assert is_replay(data, "")
    game, seconds, clicks = read_replay(data, "download.bin")
    assert np.array_equal(game.field.mask, [[c == "*" for c in row] for row in expected["layout"]])
    assert game.state == ("won" if expected["won"] else "lost")
    assert seconds == expected["seconds"]
    assert clicks == expected["left"] + expected["right"] + expected["double"]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_replay_is_refused_quietly_or_still_ends(shared, extra, name, capfd):
    data = (shared / "data" / "replays" / name).read_bytes()
    for size in (0, 7, 100, len(data) // 2):
        with pytest.raises(GridError, match="replay"):
            read_replay(data[:size], name)
    rng = random.Random(name)
    for _ in range(6):
        changed = bytearray(data)
        for _ in range(3):
            changed[rng.randrange(200)] = rng.choice([0, 255, rng.randrange(256)])
        try:
            state = read_replay(bytes(changed), name).game.state
        except GridError:
            continue
        assert state != "playing"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("clicks", "header", "expected", "count"),
    [
        ("lc 0 2, lr 0 2, lc 0 2, lr 0 2", "", "reveal 0 2", 2),
        ("lc 0 0, lr 0 2, lc 0 0, lr 5 5", "", "reveal 0 2", 2),
        ("lr 0 2, rc 0 0, lc 1 1, rr 0 1, lr 0 1", "", "reveal 0 2, flag 0 0, chord 0 1", 3),
        ("lr 0 2, rc 0 0, rr 0 0, mc 0 1, mr 0 1", "", "reveal 0 2, flag 0 0, chord 0 1", 3),
        ("lr 0 2, rc 0 0, rr 0 0, sc 0 1, lr 0 1", "", "reveal 0 2, flag 0 0, chord 0 1", 3),
        ("lr 0 2, rc 0 1, lc 0 1, lr 0 1, rr 0 1", "", "reveal 0 2", 2),
        ("lc 0 0, rc 0 0, rr 0 0, lr 0 0, lc 0 2, lr 0 2", "", "reveal 0 2", 2),
        ("lr 0 2, rc 0 0, rr 0 0, lc 0 1, lr 0 1", "", "reveal 0 2, flag 0 0", 3),
        (
            "lr 0 2, rc 0 0, rr 0 0, lc 0 1, lr 0 1",
            "SuperClick: On",
            "reveal 0 2, flag 0 0, chord 0 1",
            3,
        ),
        ("rc 0 0, rr 0 0, rc 0 0, rr 0 0, rc 0 0, rr 0 0", "Marks: On", "flag 0 0, flag 0 0", 3),
    ],
)
def test_buttons_become_moves(clicks, header, expected, count):
    replay = read_replay(rawvf(f"{clicks}, lc 2 2, lr 2 2", header))
    assert moves(replay) == f"{expected}, reveal 2 2"
    assert (replay.game.state, replay.clicks) == ("lost", count + 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_text_is_read_as_people_save_it(encoding):
    text = rawvf(WIN, "Player: 张", "Time: 0,2").decode().replace("\n", " \r\n\r\n")
    replay = read_replay(text.encode(encoding))
    assert (replay.game.state, replay.seconds, replay.clicks) == ("won", 0.2, 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Width: 3", "Width: 99999", "width must be from 1 to 255"),
        ("Height: 3", "", "no line 'Height:'"),
        ("Mines: 2", "Mines: 3", "says 3 mines, but its board has 2"),
        ("00*", "0x*", "line 8: expected a row of 3"),
        ("Board:", "", "no line 'Board:'"),
        ("0.300 lr (8 40)", "", "neither win nor lose"),
        ("0.300 lr (8 40)", "0.300 lr (8", r"line 12: .* no \(x y\)"),
    ],
)
def test_damaged_text_is_refused_with_the_cause(old, new, message):
    with pytest.raises(GridError, match=message):
        read_replay(rawvf(WIN).replace(old.encode(), new.encode()))


def test_a_wrong_stated_time_gives_way_to_the_clicks():
    with pytest.warns(FormatWarning, match="says 50 s, but its clicks take 0.2 s"):
        replay = read_replay(rawvf(WIN, "Time: 50"))
    assert (replay.game.state, replay.seconds) == ("won", 0.2)


def test_a_board_with_no_mines():
    data = rawvf("lc 0 0, lr 0 0").replace(b"*", b"0").replace(b"Mines: 2", b"Mines: 0")
    assert moves(read_replay(data)) == "reveal 0 0"


@pytest.mark.parametrize(
    ("mode", "clicks"),
    [
        (11, "lc 0 1, lr 0 1, rc 0 0, rr 0 0, rc 2 2, rr 2 2, mc 0 1, mr 0 1"),
        (12, "lc 0 1, lr 0 1, rc 2 2, rr 2 2, rc 0 0"),
    ],
)
def test_recursive_chords(extra, mode, clicks):
    milliseconds = 100 * (clicks.count(",") - 1)
    assert read_replay(evf(clicks, milliseconds, mode)).game.state == "won"
    with pytest.raises(GridError, match="neither win nor lose"):
        read_replay(evf(clicks, milliseconds))


def test_a_click_with_shift_in_arbiter_is_a_chord(shared, extra):
    data = (shared / "data" / "replays" / "expert-lost.avf").read_bytes()
    first, end = data.index(b"T66.62]") + 12, data.index(b"\1" + bytes(7))
    changed = bytearray(data)
    # Each click of the middle button becomes one of the left button with Shift.
    changed[first:end:8] = data[first:end:8].translate(
        bytes.maketrans(b"\x21\x41\xc1", b"\x0b\5\5")
    )
    assert changed[first:end:8].count(11) > 10
    assert moves(read_replay(bytes(changed))) == moves(read_replay(data))


@pytest.mark.parametrize(
    ("data", "version"),
    [
        (b"\x11Minesweeper Clone\x092004-2006" + bytes(80), "2006"),
        (b"\x11Minesweeper Clone\x092004-2007" + bytes(80), "2007"),
        (bytes([8, 8, 0, 10]) + bytes(200), "0.96"),
    ],
    ids=range(3),
)
def test_versions_of_clone_that_cannot_be_read_are_named(data, version):
    with pytest.raises(GridError, match=f"from Minesweeper Clone {version}"):
        mines.read_game(data)


def test_question_marks_are_inferred_from_how_a_binary_game_ends(extra):
    replay = read_replay(evf("rc 0 2, rr 0 2, " * 3 + WIN, 200))
    assert moves(replay) == "flag 0 2, flag 0 2, reveal 0 2, reveal 2 0"


def test_early_flags_and_presses_of_an_unnamed_button(extra):
    clicks = "pf 0 0, l 0 2, l 0 2, lc 0 1, cc 0 1, rr 0 1, lr 0 1, l 2 0, l 2 0"
    assert moves(read_replay(evf(clicks, 600))) == "flag 0 0, reveal 0 2, chord 0 1, reveal 2 0"


def test_a_panic_of_the_parser_leaves_nothing_behind(extra, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    mine_off_the_board = bytes([0x34, 0, 0, 0, 0, 3]) + bytes([200] * 20)
    with pytest.raises(GridError, match="cut off or damaged"):
        read_replay(mine_off_the_board, "game.avf")
    assert (list(tmp_path.iterdir()), capfd.readouterr()) == ([], ("", ""))


def test_a_parser_that_takes_too_long_is_stopped(extra, monkeypatch):
    monkeypatch.setattr(binary, "MAX_REPLAY_SECONDS", 0)
    with pytest.raises(GridError, match="could not be read in 0 s"):
        read_replay(evf(WIN, 200))


def test_only_binary_replays_need_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    assert read_replay(rawvf(WIN)).game.state == "won"
    with pytest.raises(GridError, match=r"pip install.*replays"):
        read_replay(evf(WIN, 200))


def test_boards_are_not_taken_for_replays(tmp_path):
    for seed in range(20):
        path = tmp_path / "board.mbf"
        mines.write_board(mines.generate(40, 1 + seed % 4, 20, seed=seed), path)
        assert not is_replay(path.read_bytes(), "")
    for encoding in ("utf-8", "utf-16-be", "utf-32-be"):
        assert not is_replay(("01M10\n" * 20).encode(encoding), "avf")
    assert is_replay(b"", "GAME.AVF")
