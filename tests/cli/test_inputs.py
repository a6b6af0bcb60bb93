import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gridwise import GridError, Notice
from gridwise.cli import inputs


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", ["AB\nCD\n", "Animals\nA,B\r\nC,D", '[["A","B"],["C","D"]]'])
def test_plain_letters_are_an_array(text):
    Path("grid").write_text(text)
    grid = inputs.load_letters("grid").grid
    assert (grid.dtype, grid.tobytes(), grid.flags.writeable) == (np.uint8, b"ABCD", True)


def test_a_paste_brings_its_words():
    Path("grid").write_text('board = [["é"]], word = "AB", words = ["a", "ice cream"]', "utf-8")
    assert inputs.load_letters("grid")[:3] == ([["é"]], "AB", ["a", "ice cream"])


@pytest.mark.parametrize("typed", ["ab/cd", "a,b/c,d", "a b/c d", "ab\ncd", '["ab", "cd"]'])
def test_rows_can_be_typed(typed):
    assert inputs.load_letters(typed).grid.tolist() == [[97, 98], [99, 100]]


def test_typed_rows_of_dots():
    assert inputs.load_bombs("../.E").tobytes() == b"000E"
    assert inputs.load_bombs("E.WE/..E.").shape == (2, 4)


def test_a_file_wins_over_typed_rows():
    Path("ab").mkdir()
    Path("ab/cd").write_text("Z")
    assert inputs.load_letters("ab/cd").grid.tobytes() == b"Z"


@pytest.mark.parametrize("name", ["grid", "data/a.py", "../ab", "./a", "/ab/cd", "here/none"])
def test_a_mistyped_name_is_not_a_grid(name):
    Path("here").mkdir()
    with pytest.raises(FileNotFoundError):
        inputs.load_letters(name)


def test_ragged_typed_rows_may_be_a_mistyped_name():
    with pytest.raises(GridError, match=r"no such file.*equally long"):
        inputs.load_letters("boards/one")


def test_notices_go_to_standard_error_as_text(run):
    name = "a" if sys.platform == "win32" else "a\x1b[2J"  # Windows allows no such name
    Path(name).write_text("My \x1b[31mtitle\nAB\nCD\n")
    _, out, err = run("words", "find", name, "AB", "--encoding", "ascii")
    assert ("\x1b" in out + err, "skipped the title" in err) == (False, True)


def test_a_field_to_play():
    with pytest.warns(Notice, match="hidden again"):
        assert inputs.load_field("B1M/B11").count == 1
    with pytest.raises(GridError, match="position"):
        inputs.load_field("1H/HH")


def test_plain_text_imports_no_other_reader():
    Path("grid").write_text("0E\nW0\n")
    code = "import sys, gridwise.cli.inputs as i; i.load_bombs('grid'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"regex", "openpyxl", "csv", "chardet", "gridwise.formats.files"} & set(loaded)


def test_a_lesson_takes_a_column_of_the_list_beside_its_grid(run):
    text = "S,E,A\nT,E,N\n\nen,fr\nsea,mer\nten,dix\n"
    pasted = run("explain", "trie", "-", "--column", "en", stdin=text)
    assert pasted.status == 0
    assert pasted.out == run("explain", "trie", "SEA/TEN", "--words", "sea,ten").out
