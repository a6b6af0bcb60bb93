import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridwise import mines
from gridwise.core.grids import cells_where
from gridwise.mines.play.folder import data_folder
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import RECORDS_KEPT, Store

BEGINNER = Setup(9, 9, 10)
# Files of version 1, which every later release must open.
GAME = {
    "format": "gridwise-game",
    "version": 1,
    "level": {"rows": 3, "cols": 5, "mines": 2, "no_guess": True},
    "seed": None,
    "given": False,
    "board": "5x3:2,2,u5000",
    "no_guess": True,
    "assisted": False,
    "seconds": 12.5,
    "moves": [["flag", 0, 1], ["chord", 1, 1]],
}
RECORD = {
    "format": "gridwise-record",
    "version": 1,
    "seconds": 9.25,
    "three_bv": 11,
    "day": "2026-01-31",
    "board": "9x9:4,4,m25c8b1bdc7cb04209f5c8",
}
LEVEL = {
    "format": "gridwise-level",
    "version": 1,
    "rows": 4,
    "cols": 6,
    "mines": 2,
    "no_guess": False,
}


def put(store, name, data):
    path = store.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return path


def test_files_of_version_1_open_and_are_written_back(store):
    path = put(store, "games/a.json", GAME)
    put(store, "records/beginner-no-guess/a.json", RECORD)
    put(store, "level.json", LEVEL)
    saved = store.resume()
    assert saved.game.view[0].tolist() == [1, -2, 2, -1, -1]
    assert (saved.clock.seconds, saved.assisted, saved.no_guess) == (12.5, False, True)
    assert store.records(BEGINNER) == [(9.25, 11, "2026-01-31", RECORD["board"])]
    assert store.last_setup() == (4, 6, 2, False, None)
    path.unlink()
    assert store.save(saved)
    assert json.loads(path.read_text()) | {"board": GAME["board"]} == GAME


DAMAGE = [
    *(b"", b"\0" * 9, b"\xff\xfe{", b"[]", b"[" * 100_000, json.dumps(GAME).encode()[:-9]),
    *({key: value for key, value in GAME.items() if key != lost} for lost in GAME),
    *(GAME | {key: [1.5]} for key in GAME),
    *(GAME | {"seconds": seconds} for seconds in (-1, float("nan"), 10**400)),
    *(GAME | {"moves": [move]} for move in (["undo", 0, 0], ["flag", 9, 9], ["reveal", 2, 2])),
    GAME | {"board": "5x3:u5000"},
    GAME | {"board": "5x3:2,2,u4000"},
]


@pytest.mark.parametrize("data", DAMAGE, ids=range(len(DAMAGE)))
def test_a_damaged_game_is_set_aside_whole(store, data):
    put(store, "games/good.json", GAME | {"seed": 5})
    content = put(store, "games/bad.json", data).read_bytes()
    assert store.resume(Round(Setup(3, 5, 2))) is None
    (aside,) = store.folder.glob("games/*.damaged")
    assert aside.read_bytes() == content
    assert str(aside) in store.take_notices()
    assert store.resume().seed == 5


def test_a_damaged_record_loses_no_other(store):
    put(store, "records/beginner-no-guess/a.json", RECORD)
    put(store, "records/beginner-no-guess/b.json", RECORD | {"day": "\x1b[2J"})
    assert store.add_record(BEGINNER, 20, 5, "") == 2
    assert "set aside" in store.take_notices()


def test_files_from_a_newer_version_are_left_alone(store):
    names = "games/a.json", "records/beginner-no-guess/a.json", "level.json"
    paths = [put(store, name, {"version": 2}) for name in names]
    assert store.resume() is None
    store.remember(BEGINNER)
    for seconds in range(RECORDS_KEPT + 1):
        store.add_record(BEGINNER, seconds, 5, "")
    assert [json.loads(path.read_text()) for path in paths] == [{"version": 2}] * 3
    assert store.take_notices().count("a newer gridwise") == 3


def test_a_game_in_play_is_not_resumed_a_second_time(store):
    put(store, "games/a.json", GAME)
    other, saved = Store(store.folder), store.resume()
    assert other.resume() is None
    store.leave(saved)
    assert other.resume().game.moves == saved.game.moves


def test_games_at_once_lose_no_record(store):
    def win(seconds):
        Store(store.folder).add_record(BEGINNER, seconds, 5, "")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(win, range(30, 0, -1)))
    assert [record.seconds for record in store.records(BEGINNER)] == [*range(1, RECORDS_KEPT + 1)]
    assert store.add_record(BEGINNER, 99, 5, "") is None


def test_a_folder_that_cannot_be_written_is_a_warning(store, tmp_path):
    put(store, "games/a.json", GAME)
    (tmp_path / "file").touch()
    blocked, played = Store(tmp_path / "file"), store.resume()
    assert blocked.resume() is None
    assert not blocked.save(played)
    assert blocked.warning(played).startswith("This game is not saved")
    blocked.remember(BEGINNER)
    assert blocked.take_notices().startswith("Cannot save the level")


def begun(seed=1):
    played = Round(BEGINNER)
    played.begin(mines.generate(9, 9, 10, seed=seed, no_guess=True))
    played.game.flag(cells_where(played.game.field.mask)[0])
    return played


@pytest.mark.parametrize("failing", ["finished", "records"])
def test_a_win_keeps_its_save_until_all_that_replaces_it_is_written(store, full_disk, failing):
    played = begun()
    store.save(played)
    for cell in cells_where(~played.game.field.mask):
        played.game.reveal(cell)
    full_disk.add(failing)
    store.abandon(played)
    store.retry()
    assert "An earlier game is not saved: No space" in store.warning(Round(BEGINNER))
    assert store.resume() is None
    assert [game.moves for game in Store(store.folder).unfinished()] == [2]
    full_disk.clear()
    store.retry()
    store.leave(played)
    assert store.warning(played) == ""
    assert (len(store.records(BEGINNER)), mines.history()[0].state) == (1, "won")
    assert not list(store.folder.glob("games/*"))


def test_a_game_that_is_left_on_a_full_disk_comes_back_whole(store, full_disk):
    full_disk.add("games")
    store.abandon(played := begun())
    other = Store(store.folder, store.unsaved)
    (listed,) = other.unfinished()
    assert other.resume_named(listed.name) is played
    assert other.warning(played).startswith("This game")


def test_the_latest_abandoned_games_are_kept_and_resume_only_by_name(store, monkeypatch):
    monkeypatch.setattr("gridwise.mines.play.store.ABANDONED_KEPT", 2)
    left, *abandoned = games = [begun(seed) for seed in range(4)]
    for age, played in enumerate(games):
        (store.leave if played is left else store.abandon)(played)
        os.utime(store.folder / f"games/{played.name}.json", (age, age))
    assert [game.name for game in store.unfinished()] == [games[at].name for at in (3, 2, 0)]
    assert (store.resume().name, store.resume()) == (left.name, None)
    back = store.resume_named(abandoned[1].name)
    assert back.game.moves == abandoned[1].game.moves
    store.leave(back)
    assert store.resume().name == back.name


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_restart_unranks_the_game_before_only_once_it_is_played(store, plays_on):
    played = begun()
    again = played.again()
    store.abandon(played)
    if plays_on:
        again.game.play(played.game.moves[-1])
    store.leave(again)
    assert store.resume_named(played.name).assisted == plays_on


def test_the_folder_follows_xdg_data_home(tmp_path):
    assert data_folder() == tmp_path / "gridwise"
