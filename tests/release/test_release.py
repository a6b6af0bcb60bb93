"""What a release offered and stored still works. record.py made each folder here."""

import base64
import copy
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import zarr

from gridwise import large, mines, words
from gridwise.play.round import Setup
from gridwise.play.store import Store
from tests.release import samples, surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/signatures.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def pinned(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def test_every_call_still_binds_the_same_way(release):
    for name, before in pinned(release, "signatures").items():
        now = surface.describe(name)
        if before is None:
            continue
        positional = [each[:2] for each in before if each[1] != "KEYWORD_ONLY"]
        assert [each[:2] for each in now[: len(positional)]] == positional, name
        defaults = {parameter: default for parameter, _, default in now}
        for parameter, _, default in before:
            kept = defaults.pop(parameter)
            assert default in (kept, "required") or (default == "optional" and kept != "required")
        assert "required" not in defaults.values(), name


def test_every_flag_is_still_there(release):
    now = surface.commands()
    for name, before in pinned(release, "commands").items():
        assert before["flags"].items() <= now[name]["flags"].items(), name
        arguments = now[name]["arguments"]
        assert len(arguments) >= len(before["arguments"]), name
        assert arguments.count("required") <= before["arguments"].count("required"), name


def assert_same(loaded, value):
    assert isinstance(value, type(loaded))
    if isinstance(value, Exception):
        assert loaded.args == value.args
    elif isinstance(value, mines.Game):
        assert (loaded.field, loaded.moves) == (value.field, value.moves)
        assert np.array_equal(loaded.view, value.view)
    elif isinstance(value, words.Lexicon):
        assert list(loaded) == list(value)
    elif isinstance(value, mines.Hint):  # its wording may get better
        assert (loaded.cell, loaded.kind, loaded.cells) == (value.cell, value.kind, value.cells)
        assert loaded == copy.copy(loaded)
    else:
        assert loaded == value
    if hasattr(loaded, "_repr_svg_"):
        assert loaded._repr_svg_().startswith("<svg")


def test_stored_pickles_load(release):
    values = samples.values()
    for name, data in pinned(release, "pickles").items():
        assert_same(pickle.loads(base64.b64decode(data)), values[name.split()[0]])


def test_a_stored_board_opens(release):
    assert mines.read_board(release / "board.json") == mines.Board.of(samples.game())


def test_a_stored_puzzle_opens(release):
    assert words.Puzzle.from_json((release / "puzzle.json").read_bytes()) == samples.puzzle()


def test_a_stored_zarr_field_opens_and_can_be_replaced(release, tmp_path):
    path = shutil.copytree(release / "field.zarr", tmp_path / "field.zarr")
    field = mines.LazyField(6, 7, 8, seed=9)
    assert np.array_equal(zarr.open(path, mode="r")[:], field.window(0, 0, 6, 7))
    stored = dict(zarr.open(path, mode="r").attrs)
    large.write_zarr(field, path)
    assert stored.items() <= dict(zarr.open(path, mode="r").attrs).items()


def test_a_stored_game_record_and_level_open(release, tmp_path):
    store = Store(shutil.copytree(release / "data", tmp_path / "data"))
    played = store.resume()
    assert_same(played.game, samples.game())
    assert (played.setup, played.clock.seconds) == (Setup(3, 5, 3, False), 12.5)
    assert store.last_setup() == Setup(16, 30, 99, False)
    [record] = store.records(Setup(9, 9, 10))
    assert (record.seconds, record.three_bv) == (21.25, 17)
    assert store.notices == []
    store.leave(played)
