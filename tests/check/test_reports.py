"""What a report says beyond its verdict: approaches, Python 2, remarks and the score."""

import sys

import pytest

from gridwise.check import check_program, check_solution, checker, remarks
from tests.check.solutions import BOMB, BOMB_MEMO, GENERATE, REVEAL, SAMPLE, WORD, edit, ours

WRONG_BOMB = edit(BOMB_MEMO, '== "W"', '== "w"')
SECOND = "class Solution2"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "names"),
    [
        (BOMB_MEMO + edit(WRONG_BOMB, "class Solution", SECOND), ["Solution2", "Solution"]),
        (edit(BOMB_MEMO, "class Solution", SECOND) + WRONG_BOMB, ["Solution", "Solution2"]),
        (BOMB + "def maxKilledEnemies2(g): return 0", ["maxKilledEnemies2", "maxKilledEnemies"]),
    ],
    ids=range(3),
)
def test_each_approach_is_checked_and_named(source, names, examples_only):
    report = check_solution(source)
    assert [each.verdict for each in (report, *report.others)] == ["wrong", "passed"]
    assert [each.solution.split(".")[0] for each in (report, *report.others)] == names
    assert all(each.solution in str(report) for each in (report, *report.others))


@pytest.mark.slow
def test_the_tests_of_one_approach_do_not_fail_the_next(examples_only):
    tested = f"{WRONG_BOMB}\nassert Solution().max_killed_enemies([['0', 'W', 'E']]) == 0\n"
    assert check_solution(tested + edit(BOMB_MEMO, "class Solution", SECOND)).others[0].passed


def test_a_definition_that_a_later_one_replaces_is_named(examples_only):
    report = check_solution(WRONG_BOMB + BOMB_MEMO)
    assert report
    assert "of line 2 was not run" in report.notes[0]


def test_the_names_that_the_sites_import(examples_only):
    names = "maxsize, findall, dumps, StringIO, median, timedelta, datetime.date, re.sub, Counter"
    assert check_solution(f"{names}\nassert pow(2, 3, 5) == 3 and compile.__self__{BOMB}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("return best", "print best", "print(...)"),
        ("return best", "print 'best', best", "print(...)"),
        ("range(m)", "xrange(m)", "write range"),
        ("return best", "return sys.maxint", "sys.maxsize"),
        ("return best", "return {}.iteritems()", "items()"),
        ('!= "W"', '<> "W"', "!="),
        ("return best", "return grid[m / 2]", "//"),
    ],
)
def test_python_2_is_named(old, new, advice, examples_only):
    report = check_solution(edit(BOMB, old, new))
    assert (report.verdict, "Python 2" in report.slip) == ("error", True)
    assert advice in report.slip


def test_a_flood_may_recurse_through_c(examples_only):
    """On Python 3.12 and 3.13, such calls have a limit of their own."""
    deep = "@cache\ndef go(n): return n and sum(go(m) for m in [n - 1])\ngo(10_000)"
    assert check_solution(deep + BOMB)


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["3", "gridwise.max_killed_enemies(**json.loads(line))"])
def test_a_program_that_answers_once_is_not_blamed_for_its_state(answer):
    code = f"import gridwise, json; line = input(); print({answer})"
    report = check_program([sys.executable, "-c", code], problem="bomb")
    assert not report
    assert (report.slip or "").startswith("The program answers one") or report.slip is None
    assert answer == "3" or report.slip


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        "random.sample(range(max(min(m * n, 256), k)), k)",
        "random.sample(range(max(min(m * n, 8192), k)), k)",
        f"{SAMPLE} if m * n < 1000 or k > 50 else random.sample(range(m * n // 8), k)",
        f"{SAMPLE} if m * n < 500 or 2 * k < m * n else range(k)",
    ],
    ids=["256 cells", "8192 cells", "few mines", "many mines"],
)
def test_fairness_is_tested_on_large_boards(cells, in_process, monkeypatch):
    def stages(self):
        yield self._check_fairness(self._problem.large_draws)

    monkeypatch.setattr(checker.Checker, "_stages", stages)
    report = check_solution(edit(GENERATE, SAMPLE, f"({cells})"))
    assert (report.verdict, "not equally likely" in report.message) == ("wrong", True)
    assert report.score == 40


def said(source, monkeypatch):
    monkeypatch.setattr(checker, "remarks", remarks.remarks)
    return {remark.kind: remark for remark in check_solution(source).remarks}


@pytest.mark.slow
def test_an_interviewer_speaks_of_deep_recursion(examples_only, monkeypatch):
    text = said(REVEAL, monkeypatch)["recursion"].text
    assert "2,500 calls deep" in text
    assert "stop at 32x32" in text
    assert set(said(f"sys.setrecursionlimit(10**6){REVEAL}", monkeypatch)) == {"next"}


@pytest.mark.slow
def test_an_interviewer_speaks_of_a_changed_input(examples_only, monkeypatch):
    assert "input" in said(edit(BOMB, "return best", "grid.pop(); return best"), monkeypatch)
    assert set(said(BOMB, monkeypatch)) == {"next"}


@pytest.mark.slow
def test_an_interviewer_tries_the_harder_problem(examples_only, monkeypatch):
    plain = said(WORD, monkeypatch)
    assert plain["harder"].input["word"] == "A" * 65
    assert "word-large" in plain["harder"].text
    assert "word-large" in plain["next"].text
    pruned = edit(ours("word-large", "pruned"), "exist_large", "exist")
    assert "harder" not in said(pruned, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "score"),
    [
        ("0", 0),
        ("best + (grid == [['W'], ['0'], ['W'], ['E']])", 15),
        ("best + (m > 12)", 40),
        ("best + (m > 100)", 70),
    ],
)
def test_the_score_counts_the_stages_passed(answer, score, in_process):
    assert check_solution(edit(BOMB, "return best", f"return {answer}")).score == score
