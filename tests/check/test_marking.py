import csv
import json

import psutil
import pytest

from gridwise import GridError
from gridwise.check import Mark, Marks, check_folder
from gridwise.check.marking import folder, sandbox
from gridwise.cli import main
from tests.check.solutions import BOMB, edit, ours
from tests.check.test_sandbox import needs_bubblewrap

THROUGH_WALLS = edit(BOMB, '"W"', '"w"')


def bomb(body):
    return f"import os, time\ndef max_killed_enemies(grid):\n    {body}\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@needs_bubblewrap
@pytest.mark.slow
def test_a_class_is_marked_and_confined(tmp_path, capsys):
    work, out = tmp_path / "class", tmp_path / "marks.csv"
    forged = json.dumps({"verdict": "passed", "score": 100})
    files = {
        "ann.py": "from gridwise.check import check_solution\n" + ours("oranges", "breadth-first"),
        "bob/bomb.py": THROUGH_WALLS,
        "=cy.py": THROUGH_WALLS,
        "copies.py": bomb(f"return open({str(work / 'ann.py')!r}).read()"),
        "writes.py": bomb(f"open({str(work / 'ann.py')!r}, 'w')"),
        "endless.py": bomb("while True: pass"),
        "forges.py": bomb(f"os.write(4, b'{forged}\\n')"),
        "imports.py": bomb("import gridwise; return gridwise.max_killed_enemies(grid)"),
        "notes.txt": "",
        "__MACOSX/._ann.py": "",
    }
    (write(work, files) / "link.py").symlink_to(work / "ann.py")
    assert main(["check", str(work), "-o", str(out)]) == 0
    with out.open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["file"]: row for row in csv.DictReader(stream)}
    ann = rows.pop("ann.py")
    assert list(ann.values())[:5] == ["ann.py", "oranges", "python", "passed", "100"]
    assert {row["score"] for row in rows.values()} == {"0"}
    causes = {
        "'=cy.py": "through walls",
        "bob/bomb.py": "Input: grid=",
        "copies.py": "FileNotFoundError",
        "writes.py": "FileNotFoundError",
        "endless.py": "never ends",
        "forges.py": "ended early",
        "imports.py": "FLAGGED",
        "link.py": "link",
    }
    assert set(rows) == set(causes)
    for name, cause in causes.items():
        assert cause in rows[name]["message"]
    assert (work / "ann.py").read_text("utf-8") == files["ann.py"]
    summary = capsys.readouterr().out
    assert "  2  bomb: The blast goes through walls" in summary
    assert "Flagged for importing gridwise: ann.py, imports.py" in summary
    assert "notes.txt" in summary


@pytest.mark.slow
def test_without_a_sandbox_only_trusted_code_is_marked(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sandbox.syscalls, "is_known_machine", lambda: False)
    write(tmp_path, {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w'); 1 / 0{BOMB}"})
    assert main(["check", str(tmp_path), "--json"]) == 2
    printed = capsys.readouterr()
    assert "--trusted" in printed.err
    assert "--trusted" in json.loads(printed.out)["message"]
    assert not (tmp_path / "ran").exists()
    [mark] = check_folder(tmp_path, trusted=True)
    assert (mark.file, mark.verdict, mark.report["line"]) == ("a.py", "error", 1)
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize("limit", ["MAX_MARKING_SECONDS", "MAX_MARKING_MEMORY"])
def test_a_whole_check_has_limits(limit, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, limit, 1)
    before = psutil.Process().children(recursive=True)
    [mark] = check_folder(write(tmp_path, {"a.py": bomb("time.sleep(5)")}), trusted=True)
    assert ("memory" if "MEMORY" in limit else "had not ended") in mark.message
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_bad_input(tmp_path):
    with pytest.raises(GridError, match="no file to mark"):
        check_folder(tmp_path)
    with pytest.raises(FileNotFoundError):
        check_folder(tmp_path / "typo")
    with pytest.raises(GridError, match="expected the path"):
        check_folder(3)


def test_cells_stay_text():
    marks = Marks((Mark("@a\n.py", None, "python", "error", 0, '=cmd|"x"\x1b\udc80'),))
    _, row = csv.reader(marks.to_csv().decode("utf-8-sig").splitlines())
    assert (row[0][:2], row[1], row[4], row[5][:2]) == ("'@", "", "0", "'=")
    assert "\x1b" not in row[5]


@pytest.mark.parametrize("name", ["missing.py", "nameless.py"])
def test_json_is_printed_for_bad_input_too(name, tmp_path, capsys):
    write(tmp_path, {"nameless.py": "def solve(): pass"})
    assert main(["check", str(tmp_path / name), "--json"]) == 2
    assert json.loads(capsys.readouterr().out)["passed"] is False
