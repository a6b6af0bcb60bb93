import sys
from unittest.mock import patch

import numpy as np
import pytest
import zarr

from gridwise.cli import inputs, tiles
from tests.large.grids import random_grid

COMMANDS = [
    ("bombs", "best", "bombs.txt"),
    ("bombs", "best", "bombs.txt", "--radius", 2),
    ("bombs", "best", "walls.txt"),
    ("words", "find", "letters.txt", "abCDab"),
    ("words", "find", "letters.txt", "abCDab", "--match-case", "--diagonal"),
    ("words", "find", "letters.txt", "àbcd", "--ignore-accents"),
    ("words", "find", "letters.txt", "abz"),
    ("words", "solve", "letters.txt", "--lines", "--words", "list.txt"),
    ("words", "solve", "letters.txt", "--lines", "--words", "list.txt", "--match-case"),
    ("words", "solve", "letters.txt", "--lines", "--min-length", 4),
]


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, symbols in {"bombs": "0Oo.EEeeWw", "walls": "WE", "letters": "abcdABCD."}.items():
        grid = random_grid(symbols, (30, 40))
        (tmp_path / f"{name}.txt").write_bytes(b"\r\n".join(row.tobytes() for row in grid))
    (tmp_path / "list.txt").write_text("A cab\nd'ab\nb.c.\nDAD\ndad\nzebra\n")


@pytest.fixture
def big(monkeypatch):
    """Every file counts as big, though it would still fit in memory."""
    monkeypatch.setattr(tiles, "STREAM_FROM", 0)


@pytest.fixture
def too_big(monkeypatch):
    monkeypatch.setattr(tiles, "MAX_FILE_BYTES", 0)


@pytest.mark.slow
@pytest.mark.parametrize("form", [(), ("--json",)])
@pytest.mark.parametrize("args", COMMANDS)
def test_tiles_give_the_same_output_and_status(run, args, form):
    whole = run(*args, *form)
    assert whole.status < 2
    with (
        patch.object(tiles, "STREAM_FROM", 0),
        patch("gridwise.large.sources.check_tile", return_value=(17, 11)),
        patch.object(inputs, "load_letters", side_effect=AssertionError),
        patch.object(inputs, "load_bombs", side_effect=AssertionError),
    ):
        assert run(*args, *form) == whole


def test_zarr_and_npy(run, too_big):
    grid = np.array([list("0E00"), list("E0WE"), list("0E00")])
    np.save("grid.npy", grid)
    zarr.create_array("grid.zarr", data=grid.astype("S1").view(np.uint8), chunks=(2, 2))
    for name in ("grid.npy", "grid.zarr"):
        assert run("bombs", "best", name, "--json").json == {
            "kills": 3,
            "cell": [1, 1],
            "killed": [[0, 1], [1, 0], [2, 1]],
        }


def test_a_big_file_of_another_layout_goes_to_the_ordinary_reader(run, big, tmp_path):
    (tmp_path / "grid.csv").write_text("0,E,0\nE,0,W\n")
    assert run("bombs", "best", "grid.csv", "--json").json["killed"] == [[0, 1], [1, 0]]
    assert run("words", "solve", "letters.txt", "--words", "list.txt").status == 0
    assert run("bombs", "best", "bombs.txt", "-o", "best.svg").status == 0


def test_a_big_file_reads_without_dask(run, big, monkeypatch):
    expected = run("bombs", "best", "bombs.txt")
    monkeypatch.setitem(sys.modules, "dask", None)
    assert run("bombs", "best", "bombs.txt") == expected
    monkeypatch.setattr(tiles, "MAX_FILE_BYTES", 0)
    refused = run("bombs", "best", "bombs.txt")
    assert refused.status == 2
    assert 'pip install ".[large]"' in refused.err


@pytest.mark.parametrize(
    ("args", "fault"),
    [
        (("bombs", "best", "letters.txt"), "letters.txt: unknown symbol"),
        (("bombs", "best", "bombs.txt", "-o", "best.png"), "can't be drawn"),
        (("bombs", "best", "bombs.txt", "--format", "csv"), "must be plain text"),
        (("bombs", "best", "bombs.txt", "--encoding", "utf-16"), "must be ASCII"),
        (("bombs", "best", "-", "--scheduler", "unused"), "needs a file"),
        (("words", "solve", "letters.txt", "--boggle"), "only --lines"),
        (("words", "find", "letters.txt"), "no word to find"),
    ],
)
def test_what_tiles_cannot_do_gets_one_line(run, too_big, args, fault):
    status, out, err = run(*args)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert fault in err


def test_giving_up_is_status_3(run, too_big, tmp_path):
    (tmp_path / "wide.txt").write_bytes((b"a" * 3000 + b"\n") * 1000)
    status, _, err = run("words", "find", "wide.txt", "ab", "--timeout", 0)
    assert status == 3
    assert "--timeout" in err
