import json
import math
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from gridwise.check import check_program, check_solution, fairness, template
from gridwise.check.problems import PROBLEMS
from tests.check.solutions import REVEAL, RIGHT, SLOW, WRONG, edit


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_passes(name, few_cases):
    report = check_solution(RIGHT[name])
    assert report, str(report)
    assert report.problem == name.split()[0]


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solution_gets_a_small_input_and_its_slip(name, in_process):
    source, old, new, slip = WRONG[name]
    report = check_solution(edit(source, old, new))
    assert report.verdict == "wrong", str(report)
    assert PROBLEMS[report.problem].cells(report.input) <= 16
    assert report.got != report.expected
    assert slip in report.slip if slip else report.slip is None
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()


def test_the_boards_stand_side_by_side_as_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "check.md").read_text("utf-8")
    report = check_solution(edit(*WRONG["flood of 4"][:3]))
    assert f"```text\n{report}\n```" in page


def test_brute_force_is_slow_by_its_growth(few_cases):
    report = check_solution(SLOW["brute force"])
    assert (report.verdict, report.growth.unit) == ("slow", "cells")
    assert report.growth.power > 1.3


def test_a_recursion_error_says_how_deep_the_input_goes():
    report = check_solution(edit(REVEAL, '            board[r][c] = "B"\n', ""))
    assert (report.verdict, report.code) == ("error", "dfs(x, y)")
    assert "this input goes at most 2 deep, so the recursion never ends" in report.message


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_template_is_a_file_that_names_its_problem(problem, in_process):
    report = check_solution(template(problem))
    assert (report.problem, report.verdict) == (problem, "wrong")


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_javascript_in_the_docs_passes_and_fails_once_broken(tmp_path, few_cases):
    page = (Path(__file__).parents[2] / "docs" / "check.md").read_text("utf-8")
    [source] = re.findall(r"```js\n(.*?)```", page, re.DOTALL)
    (file := tmp_path / "bomb.js").write_text(source, "utf-8")
    assert check_program(["node", file], problem="bomb")
    file.write_text(edit(source, '"W") enemies = 0', '"W") console.log("a wall")'), "utf-8")
    report = check_program(["node", file], problem="bomb")
    assert (report.verdict, len(report.input["grid"]) * len(report.input["grid"][0])) == (
        "wrong",
        3,
    )
    assert "through walls" in report.slip


def test_false_alarms_add_up_to_less_than_one_in_a_million():
    """The exact binomial chance of each count that raises the alarm."""
    chance = 0
    for case, draws in fairness.DRAWS:
        shares = Counter(bias.expected for bias in fairness.counts(case, Counter({(): draws})))
        for expected, tests in shares.items():
            share = expected / draws
            for got in range(draws + 1):
                if fairness.Bias("", draws, expected, got).surprise > fairness.threshold():
                    ways = (
                        math.lgamma(draws + 1) - math.lgamma(got + 1) - math.lgamma(draws - got + 1)
                    )
                    odds = got * math.log(share) + (draws - got) * math.log(1 - share)
                    chance += tests * math.exp(ways + odds)
    assert 0 < chance < 1e-7
