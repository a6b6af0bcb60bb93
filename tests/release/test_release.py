"""What users stored with a release opens whole. record.py made each folder here."""

import base64
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import zarr
from gymnasium.utils.env_checker import data_equivalence

from gridwise import large, mines, save_puzzles, words
from gridwise.mines.play.round import Setup
from gridwise.mines.play.store import Store
from tests.release import samples

HERE = Path(__file__).parent


def each(pattern):
    """Runs a test on the files of this name, from every release that has one."""
    paths = sorted(HERE.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


def stored(path):
    return json.loads(path.read_bytes())


def assert_holds(now, before):
    """Every key that was stored has come back with its value."""
    now = json.loads(json.dumps(now))
    assert {key: now[key] for key in before if key != "version"} == {
        key: value for key, value in before.items() if key != "version"
    }


def play_on(value):
    """What a copy must do exactly as its original does."""
    if isinstance(value, words.Lexicon):
        return [*value, value.has_prefix("oa")]
    if isinstance(value, mines.Game):
        if value.state is mines.State.PLAYING:
            value.reveal((2, 1))
        return [value.view, value.field.mask, value.state, repr(value.moves)]
    if hasattr(value, "num_envs"):
        return [value.step([action] * value.num_envs) for action in range(42)]
    return [value.step(41), value.reset(), value.step(0)]


@each("pickles.json")
def test_pickles_load(path):
    for name, data in stored(path).items():
        loaded, fresh = pickle.loads(base64.b64decode(data)), samples.picklable()[name.split()[0]]
        assert type(loaded) is type(fresh)
        assert data_equivalence(play_on(loaded), play_on(fresh), exact=True), name


@each("board.json")
def test_a_board_opens(path):
    assert mines.read_board(path) == mines.Board.of(samples.game())


@pytest.mark.parametrize("name", ["no-guess-board.json", "position.json"])
def test_later_keys_of_a_board_open(name):
    path = HERE / "13d7948" / name
    assert_holds(mines.read_board(path).to_dict(), stored(path))


@each("puzzle.json")
def test_a_puzzle_opens(path):
    assert words.Puzzle.from_json(path.read_bytes()) == samples.puzzle()


@pytest.mark.parametrize("name", ["clues.json", "winding.json", "class-set.json"])
def test_later_keys_of_a_puzzle_open(name, run, tmp_path):
    path = HERE / "13d7948" / name
    assert run("words", "puzzle", path, "-o", "again.json").status == 0
    assert_holds(stored(tmp_path / "again.json"), stored(path))


@each("progress.json")
def test_a_playable_page_made_again_finds_its_progress(path, open_file, tmp_path):
    puzzle = words.Puzzle.from_json(path.with_name("clues.json").read_bytes())
    save_puzzles(puzzle, tmp_path / "puzzle.html")
    page = open_file(tmp_path / "puzzle.html")
    page.evaluate("items => Object.assign(localStorage, items)", stored(path))
    page.reload()
    assert page.locator("li.found").all_text_contents() == ["cat"]


@each("field.zarr")
def test_a_zarr_field_opens_and_can_be_replaced(path, tmp_path):
    path = shutil.copytree(path, tmp_path / "field.zarr")
    field = mines.LazyField(6, 7, 8, seed=9)
    assert np.array_equal(zarr.open(path, mode="r")[:], field.window(0, 0, 6, 7))
    attributes = dict(zarr.open(path, mode="r").attrs)
    large.write_zarr(field, path)
    assert attributes.items() <= dict(zarr.open(path, mode="r").attrs).items()


def copied_store(release, tmp_path):
    return Store(shutil.copytree(HERE / release / "data", tmp_path / "data"))


@each("data/games/*.json")
def test_a_saved_game_is_resumed_and_saved_again_whole(path, tmp_path):
    store = copied_store(path.parents[2].name, tmp_path)
    store.leave(store.resume_named(path.stem))
    assert_holds(stored(store.folder / "games" / path.name), stored(path))
    assert store.notices == []


@pytest.mark.parametrize(
    ("release", "level"),
    [("f146cb9", Setup(16, 30, 99, False)), ("13d7948", Setup(16, 30, 99, True, "hard"))],
)
def test_a_record_and_the_level_open(release, level, tmp_path):
    store = copied_store(release, tmp_path)
    assert store.last_setup() == level
    [record] = store.records(Setup(9, 9, 10))
    assert (record.seconds, record.three_bv) == (21.25, 17)
    assert store.notices == []


def test_a_finished_game_and_a_graded_record_open(tmp_path):
    store = copied_store("13d7948", tmp_path)
    [game] = mines.history(folder=store.folder)
    replay = game.recording()
    assert (replay.game.moves, replay.seconds) == (samples.lost_game().moves, 14.0)
    assert [record.seconds for record in store.records(Setup(9, 9, 10, True, "easy"))] == [30.5]
