import random
import shlex
import sys
from itertools import islice

import pytest

from gridwise.check.commands import lesson_command
from gridwise.explain import transcript
from gridwise.problems import all_problems
from tests.check.solutions import BOMB, WORD, WRONG, edit

WINDOWS = sys.platform == "win32"


def test_a_right_file_passes(run, tmp_path):
    (tmp_path / "a.py").write_text(WORD, "utf-8")
    ran = run("check", "a.py")
    assert (ran.status, ran.out.split()[:2]) == (0, ["PASSED", "(word):"])


def test_a_failure_as_json(run):
    ran = run("check", "-", "--json", stdin=edit(BOMB, '== "0"', '!= "W"'))
    assert ran.status == 1
    wanted = {
        "passed": False,
        "verdict": "wrong",
        "input": {"grid": [["E"]]},
        "expected": 0,
        "got": 2,
    }
    assert {key: ran.json[key] for key in wanted} == wanted


def test_a_program_after_two_dashes(run):
    program = "while True: input(); print('false', flush=True)"
    ran = run("check", "--problem", "word", "--json", "--", sys.executable, "-c", program)
    assert (ran.status, ran.json["input"]) == (1, {"board": [["B"]], "word": "B"})


def test_a_template(run):
    assert "def find_words(board" in run("check", "--problem", "words", "--template").out


@pytest.mark.slow
@pytest.mark.parametrize("name", all_problems())
def test_the_explain_line_is_for_that_very_input(name, run, monkeypatch):
    problem, shown = all_problems()[name], []
    monkeypatch.setattr(transcript, "text_lines", lambda lessons, most: shown.extend(lessons) or [])
    tiny = [*problem.tiny()]
    cases = [problem.examples()[0], *tiny[:2], *tiny[:: len(tiny) // 3]]
    for case in (*cases, *islice(problem.sampled(random.Random(1)), 0, 800, 200)):
        ran = run(*shlex.split(lesson_command(problem, case))[1:])
        assert ran.status == 0, ran.err
        method = shown.pop().methods[0]
        assert (method.problem, method.case) == (problem, case)


@pytest.mark.slow
def test_a_failure_prints_a_line_that_shows_the_first_wrong_write(run, tmp_path):
    (tmp_path / "my code.py").write_text(edit(*WRONG["count of 4"][:3]), "utf-8")
    line = run("check", "my code.py", "--json").json["trace"]
    assert line == """gridwise explain 'my code.py' --input "board=EE/EM click=0,0\"""" or WINDOWS
    steps = run("explain", "my code.py", "--input", line.split('"')[-2]).out
    assert "Wrong: this writes 'B' at 0,0, where '1' belongs." in steps


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "give the file"),
        (("--template",), "--problem"),
        (("none.py",), "none.py: No such file"),
        (("a.rb",), "-- PROGRAM"),
        (("a.js",), "or give --problem"),
        (("a.py", "--language", "cobol"), "unknown language"),
        (("-", "--watch"), "one file"),
        (("--problem", "sparse", "--template", "--language", "c"), "only a solution in Python"),
        (("a.py",), "or give --problem"),
        (("--", "node", "a.js"), "--problem P"),
    ],
)
def test_bad_input(run, tmp_path, args, cause):
    for name in "a.js", "a.py", "a.rb":
        (tmp_path / name).write_text("x = 1\n", "utf-8")
    ran = run("check", *args)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
