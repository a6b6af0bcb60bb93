import pickle

import pytest

import gridwise
from gridwise import GridError, mines


def test_the_library_names_a_keyword_and_the_command_a_flag(run, tmp_path):
    (tmp_path / "grid").write_text("AB D\nE GH\n")
    with pytest.raises(GridError, match="format='plain'") as caught:
        gridwise.read_grid("grid")
    assert "--" not in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).message.parts == caught.value.message.parts
    assert "--format plain" in run("words", "find", "grid", "ab").err


@pytest.mark.parametrize(
    ("args", "start"),
    [
        ("mines new --rows 0 --cols 2 --mines 1", "--rows must be 1 or more"),
        ("mines new --seed -1", "--seed must be 0 or more"),
        ("mines new --start 9,9", "--start (9, 9) is off"),
        ("mines simulate --rows 3 --cols 3 --mines -1", "--mines must be 0 or more"),
        ("bombs best 0E/E0 --radius -1", "--radius must be 0 or more"),
        ("bombs plan 0E/E0 --all --timeout -1", "--timeout must be a number"),
        ("mines play 0x9:u0", "a game ID needs"),  # it is the ID that is wrong
    ],
)
def test_a_bad_value_is_named_by_its_flag(run, args, start):
    assert run(*args.split()).err.startswith(f"gridwise: error: {start}")


def test_a_keyword_is_left_alone_in_the_library():
    with pytest.raises(GridError, match=r"^rows must be 1 or more"):
        mines.generate(0, 2, 1)


def test_text_that_looks_like_a_flag_is_not_renamed(run, tmp_path):
    (tmp_path / "my --format").write_text("M1\n#1\n")
    err = run("mines", "convert", "my --format", "--symbols", "hidden=#").err
    assert "my --format: " in err
    assert "give --from letters" in err
