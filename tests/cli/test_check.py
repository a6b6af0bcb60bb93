import json
import random
import shlex
import sys
from itertools import islice

import pytest

from gridwise.check.problems import PROBLEMS
from gridwise.explain import topics
from tests.check.solutions import BOMB, WORD, edit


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
    assert (ran.status, ran.json["input"]) == (1, {"board": [["A"]], "word": "A"})


def test_a_template(run):
    assert "def find_words(board" in run("check", "--problem", "words", "--template").out


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_explain_line_is_for_that_very_input(name, run, monkeypatch):
    problem, made, make = PROBLEMS[name], [], topics.make_lesson
    monkeypatch.setattr(topics, "make_lesson", lambda *a, **k: made.append(k) or make(*a, **k))
    tiny = [*problem.tiny()]
    cases = [*problem.examples(), *tiny[:3], *tiny[:: len(tiny) // 5]]
    for case in (*cases, *islice(problem.sampled(random.Random(1)), 0, 800, 80)):
        ran = run("explain", problem.topic, *shlex.split(problem.explain(case)), "--steps", 1)
        assert ran.status == 0, ran.err
        given = made.pop()
        if name == "generate":
            assert [given["rows"], given["cols"], given["count"]] == [*case.values()]
            continue
        assert topics.lessons.checked_rows(given["grid"]) == problem.grid(case)
        assert json.loads(json.dumps([given[key] for key in [*case][1:]])) == [*case.values()][1:]
        assert given.get("diagonal", False) == (name == "word-diagonal")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "give the file"),
        (("--template",), "--problem"),
        (("none.py",), "none.py: No such file"),
        (("a.js",), "-- PROGRAM"),
        (("a.py",), "or give --problem"),
        (("--", "node", "a.js"), "--problem P"),
    ],
)
def test_bad_input(run, tmp_path, args, cause):
    for name in "a.js", "a.py":
        (tmp_path / name).write_text("x = 1\n", "utf-8")
    ran = run("check", *args)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
