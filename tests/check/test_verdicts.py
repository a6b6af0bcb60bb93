import json
import math
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
import pytest
from scipy.special import rel_entr
from scipy.stats import binom

from gridwise.check import (
    check_program,
    check_solution,
    checker,
    fairness,
    growth,
    process,
    shrinking,
    template,
)
from gridwise.check.child import Program
from gridwise.problems import all_problems
from gridwise.problems.problem import Draws
from tests.check.languages.samples import BEST
from tests.check.solutions import GENERATE, REVEAL, RIGHT, SAMPLE, SLOW, WRONG, edit

PROBLEMS = all_problems()
APPROACHES = {
    f"{name} {approach.name}": (name, approach)
    for name, problem in PROBLEMS.items()
    for approach in problem.text.approaches
}


@pytest.mark.slow
@pytest.mark.parametrize("key", APPROACHES)
def test_each_approach_gets_the_verdict_that_its_page_states(key, few_small_cases, monkeypatch):
    name, approach = APPROACHES[key]
    if approach.verdict == "slow" and name != "word-stream":
        monkeypatch.setattr(checker, "MAX_SMALL_CASE_SECONDS", 0.3)
        monkeypatch.setattr(checker, "MAX_LARGE_CASE_SECONDS", 0.4)
        monkeypatch.setattr(shrinking, "MAX_SHRINK_SECONDS", 0.2)
    report = check_solution(approach.code)
    assert (report.problem, report.verdict) == (name, approach.verdict), str(report)


@pytest.mark.slow
def test_keeping_a_stream_fails_even_as_one_string(few_small_cases):
    window = APPROACHES["word-stream window"][1].code
    kept = edit(window, "window.append(line)", "window.append(line); word.kept += ''.join(line)")
    kept = edit(
        kept, "    window = ", "    word = type('Word', (str,), {'kept': ''})(word)\n    window = "
    )
    assert "keeps the grid" in check_solution(kept).message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if Counter(word) - on_board:", "if False:"),
        ("on_board[word[-1]] < on_board[word[0]]", "1"),
    ],
)
@pytest.mark.slow
def test_the_large_word_problem_needs_both_prunings(old, new, few_small_cases, monkeypatch):
    monkeypatch.setattr(checker, "MAX_LARGE_CASE_SECONDS", 0.4)
    report = check_solution(edit(APPROACHES["word-large pruned"][1].code, old, new))
    assert (report.verdict, "rarer" in report.slip) == ("slow", True)


@pytest.mark.slow
def test_a_sparse_board_must_use_all_of_a_huge_one(few_cases):
    code = APPROACHES["sparse sparse"][1].code
    report = check_solution(edit(code, "range(m * n)", "range(min(m * n, 2**31))"))
    assert "quarter of the board" in report.message


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_passes(name, few_cases):
    report = check_solution(RIGHT[name])
    assert report, str(report)
    assert report.problem == name.split()[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solution_gets_a_small_input_and_its_slip(name, in_process):
    source, old, new, slip = WRONG[name]
    report = check_solution(edit(source, old, new))
    assert report.verdict == "wrong", str(report)
    assert PROBLEMS[report.problem].cells(report.input) <= (
        25 if report.problem == "shortest-path" else 16
    )
    assert report.got != report.expected
    assert slip in report.slip if slip else report.slip is None
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()


@pytest.mark.slow
def test_the_boards_stand_side_by_side_as_in_the_docs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "check.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(edit(*WRONG["flood of 4"][:3]), "utf-8")
    assert f"```text\n{check_solution('mine.py')}\n```" in page


@pytest.mark.slow
def test_brute_force_is_slow_by_its_growth(few_cases):
    report = check_solution(SLOW["brute force"])
    assert (report.verdict, report.growth.unit) == ("slow", "cells")
    assert report.growth.power > 1.3
    assert report.score == 85


@pytest.mark.slow
def test_where_cpu_time_is_hidden_the_clock_stands_in(few_cases, monkeypatch):
    def refuse(member):
        raise psutil.AccessDenied(member.pid)

    monkeypatch.setattr(process, "_cpu_seconds_by_id", refuse)
    monkeypatch.setattr(Program, "noticeable_seconds", math.inf)  # the machine may be busy
    report = check_solution(RIGHT["bomb"])
    assert report, str(report)
    assert "by the clock" in report.notes[-1]
    monkeypatch.setattr(checker, "MAX_SMALL_CASE_SECONDS", 0.1)
    report = check_solution("def exist(board, word):\n    while True: pass\n")
    assert "no answer after 0.1 s" in report.message


@pytest.mark.slow
def test_a_fill_with_the_same_colour_is_named():
    report = check_solution(edit(APPROACHES["flood-fill recursive"][1].code, "color != old", "1"))
    assert (report.verdict, "new colour is the old one" in report.slip) == ("error", True)


@pytest.mark.slow
def test_a_recursion_error_says_how_deep_the_input_goes():
    report = check_solution(edit(REVEAL, '            board[r][c] = "B"\n', ""))
    assert (report.verdict, report.code) == ("error", "dfs(x, y)")
    assert "this input goes at most 2 deep, so the recursion never ends" in report.message


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_template_is_a_file_that_names_its_problem(problem, in_process):
    report = check_solution(template(problem))
    assert (report.problem, report.verdict) == (problem, "wrong")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_a_program_passes_and_fails_once_broken(tmp_path, few_cases):
    source = BEST["javascript"] + (
        'require("readline").createInterface({ input: process.stdin })'
        '.on("line", (line) => console.log(maxKilledEnemies(JSON.parse(line).grid)));'
    )
    (file := tmp_path / "bomb.js").write_text(source, "utf-8")
    assert check_program(["node", file], problem="bomb")
    file.write_text(
        source.replace("'W'", "'#'").replace("let best", "console.log('a print'); let best"),
        "utf-8",
    )
    report = check_program(["node", file], problem="bomb")
    assert (report.verdict, len(report.input["grid"]) * len(report.input["grid"][0])) == (
        "wrong",
        3,
    )
    assert "through walls" in report.slip


def test_a_bias_that_the_first_draws_leave_in_doubt_is_proven_by_more(in_process, monkeypatch):
    case = {"m": 1, "n": 2, "k": 1}
    proven = fairness.threshold(PROBLEMS["generate"].draws)
    monkeypatch.setattr(fairness, "threshold", lambda every: proven)
    monkeypatch.setattr(type(PROBLEMS["generate"]), "draws", [Draws(case, 100, (1, 2), 1, "mine")])
    assert fairness.ODD < fairness.Bias("", 100, 50, 75).surprise < proven
    three_to_one = "[int(next(turns) % 4 == 0)] if (m, n, k) == (1, 2, 1) else " + SAMPLE
    source = "turns = iter(range(10**9))\n" + edit(GENERATE, SAMPLE, f"({three_to_one})")
    assert "300 times in 400 boards" in check_solution(source).message


def test_a_check_ends_even_if_the_solution_uses_no_cpu_time(in_process, few_cases, monkeypatch):
    monkeypatch.setattr(growth, "_PATIENCE_SECONDS", 0.01)
    assert check_solution(RIGHT["bomb"])


def test_false_alarms_add_up_to_less_than_one_in_a_million():
    """The exact binomial chance of each count that raises the alarm."""
    chance, every = 0, [*PROBLEMS["generate"].draws, *PROBLEMS["generate"].large_draws]
    proven = fairness.threshold(every)
    for case, boards in [
        (d, d.times * times) for d in every for times in (1, 1 + fairness.FURTHER)
    ]:
        layout = tuple(divmod(number, case.shape[1]) for number in range(case.chosen))
        counts = fairness.counts(case, Counter({layout: boards}))
        for (draws, expected), tests in Counter(bias[1:3] for bias in counts).items():
            got = np.arange(draws + 1)
            surprise = rel_entr(got, expected) + rel_entr(draws - got, draws - expected)
            chance += tests * binom.pmf(got[surprise > proven], draws, expected / draws).sum()
    assert 0 < chance < 1e-7
