import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridwise import GridError, Notice
from gridwise.check import FileChanged, Practice, Report, practice, template
from gridwise.check.yardstick import best_growth
from gridwise.problems import find_problem

RIGHT = find_problem("islands").text.approaches[-1].code


@pytest.fixture
def own(tmp_path):
    return Practice(tmp_path / "data")


def test_reading_gives_the_template_and_writes_nothing(own):
    code = own.read("islands", "java")
    assert (code.text, code.revision) == (template(200, language="java", statement=False), "")
    assert code.text.startswith("class Solution")
    assert (own.folder.exists(), own.started(), own.solved()) == (False, {}, {})


def test_a_change_from_elsewhere_is_never_replaced(own):
    first = own.save("islands", "python", "one\n", revision="")
    path = own.path(200)
    assert (path.read_text(), own.read(200)) == ("one\n", first)
    assert own.started() == {"islands": ["python"]}
    path.write_text("two\n")
    for revision in first.revision, "":
        with pytest.raises(FileChanged):
            own.save("islands", "python", "three\n", revision=revision)
    assert [each.read_text() for each in path.parent.iterdir()] == ["two\n"]


def test_nor_is_one_that_comes_while_the_disk_is_busy(own, monkeypatch):
    first = own.save("islands", "python", "one", revision="")
    monkeypatch.setattr(practice.os, "fsync", lambda _: own.path(200).write_text("two"))
    with pytest.raises(FileChanged):
        own.save("islands", "python", "three", revision=first.revision)
    assert own.read(200).text == "two"


def test_of_saves_at_once_one_wins(own):
    def attempt(text):
        try:
            return own.save("islands", "c", text, revision="").text
        except FileChanged:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert list(filter(None, pool.map(attempt, "abcd"))) == [own.read(200, "c").text]


@pytest.mark.parametrize(
    ("encoding", "end", "saved_in"),
    [("utf-8", "\r\n", "utf-8"), ("utf-8-sig", "\n", "utf-8-sig"), ("utf-16", "\n", "utf-8")],
)
def test_a_file_keeps_its_line_ends_and_its_letters(own, encoding, end, saved_in):
    own.save("islands", "python", "", revision="")
    own.path(200).write_bytes(f"# café{end}pass{end}".encode(encoding))
    code = own.read(200)
    assert code.text == "# café\npass\n"
    own.save(200, "py", code.text + "é\n", revision=code.revision)
    assert own.path(200).read_bytes() == f"# café{end}pass{end}é{end}".encode(saved_in)


def test_what_is_not_code_or_too_large_is_refused_and_left(own):
    with pytest.raises(GridError, match="limit"):
        own.save("islands", "python", "é" * 2**20, revision="")
    for data in b"x" * (2**20 + 1), bytes(range(256)) * 9:
        own.path(200).write_bytes(data)
        with pytest.raises(GridError):
            own.read(200)
        with pytest.raises(GridError):
            own.save("islands", "python", "pass", revision="")
        assert own.path(200).read_bytes() == data


def test_each_version_that_is_set_aside_has_its_own_file(own):
    paths = [own.set_aside("islands", "go", text) for text in "ab"]
    assert [path.read_text() for path in paths] == ["a", "b"]


@pytest.mark.slow
def test_only_a_full_pass_counts_as_solved(own):
    assert [report.verdict for report in own.run_examples(200, text=RIGHT)] == ["passed"] * 2
    assert [report.line for report in own.run_examples(200, text="\ndef (")] == [2]
    assert (own.check("islands").verdict, own.solved()) == ("wrong", {})
    own.save("islands", "python", RIGHT, revision="")
    assert own.check(200, "py")
    assert Practice(own.folder).solved() == {"islands": ["python"]}
    record = json.loads((own.folder / "solved" / "islands.python.json").read_bytes())
    assert (record["format"], record["version"]) == ("gridwise-solved", 1)


def test_a_pass_that_cannot_be_recorded_is_still_a_pass(own, monkeypatch):
    own.folder.write_text("in the way")
    monkeypatch.setattr(
        practice, "check_solution", lambda *_, **__: Report("islands", "passed", "")
    )
    with pytest.warns(Notice, match="cannot record"):
        assert own.check("islands")


def test_the_best_approach_is_timed_on_the_sizes_of_a_check():
    assert best_growth(find_problem("islands"), 2500).sizes == [2500, 10_000]
