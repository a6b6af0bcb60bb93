"""Quick tests of finding, building and running. Each skips if its tool is not installed."""

import os
import shutil

import pytest

from gridwise import GridError
from gridwise.check import check_solution, template, watch_solution
from gridwise.check.growth import fitted_power
from gridwise.check.languages import LANGUAGES, builds, language_of, programs, wire
from gridwise.check.launch import TRUSTING
from gridwise.formats.source import Document
from gridwise.problems import all_problems, find_problem
from tests.check.languages.samples import BEST, CRASHING, WRONG
from tests.check.languages.styles import STYLES


def found(text, language, monkeypatch, problem=None):
    monkeypatch.setattr(type(language), "find_tool", lambda self: ["tool"])
    problem, _, approaches = programs(Document.of_text(text), language, problem, TRUSTING)
    return problem.name, list(approaches)


@pytest.mark.parametrize(
    ("name", "problem", "function"),
    [
        ("plugin.java", "words", "Solution.findWords"),
        ("method.java", "flood-fill", "floodFill"),
        ("module.js", "oranges", "orangesRotting"),
        ("contest.cpp", "reveal", "Solution.updateBoard"),
        ("overloads.cpp", "word", "first.exist"),
        ("older.c", "words", "findWords"),
        ("package.go", "shortest-path", "shortestPathBinaryMatrix"),
        ("crate.rs", "word", "Solution.exist"),
    ],
)
def test_the_function_is_found(name, problem, function, monkeypatch):
    language = language_of(name[name.index(".") :])
    assert found(STYLES[name], language, monkeypatch) == (problem, [function])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_template_is_found_to_be_its_problem(language, monkeypatch):
    for name, problem in all_problems().items():
        if wire.can_carry(problem.signature):
            text = template(name, language=language)
            assert found(text, LANGUAGES[language], monkeypatch)[0] == name


def test_any_name_will_do_with_the_problem(monkeypatch):
    text = BEST["rust"].replace("max_killed_enemies", "solve")
    bomb = find_problem("bomb")
    assert found(text, LANGUAGES["rust"], monkeypatch, bomb) == ("bomb", ["Solution.solve"])


def test_a_function_that_is_one_expression(check):
    text = "const numIslands = (grid) =>\n  grid.flat().filter((cell) => cell === '1').length\n"
    assert check("javascript", text, input="101").passed


def test_a_request():
    signature = find_problem("word-large").signature
    assert wire.request(signature, {"board": [["A", ""]], "word": "A"}) == b"1 2 65 46 1 65\n"
    with pytest.raises(GridError, match="ASCII"):
        wire.request(signature, {"board": [["é"]], "word": "A"})


def test_one_odd_time_does_not_move_the_power():
    sizes = [100, 400, 1600, 6400, 25600]
    brute, best = [size**1.5 for size in sizes], [float(size) for size in sizes]
    assert fitted_power(sizes, [brute[0] * 50, *brute[1:]]) == pytest.approx(1.5)
    assert fitted_power(sizes, [*best[:-1], best[-1] * 50]) == pytest.approx(1)


def test_a_missing_compiler_says_what_to_install(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(GridError, match=r"needs go.*golang-go"):
        check_solution(BEST["go"], language="go")


def test_a_missing_brace_is_an_error_with_a_line():
    report = check_solution("int one() {\nreturn 1;\n" + BEST["c"], language="c")
    assert (report.verdict, report.line) == ("error", 1)


@pytest.mark.slow
def test_a_wrong_answer_in_c(check, few_small_cases):
    report = check("c", WRONG["c"])
    assert (report.verdict, report.input, report.got) == ("wrong", {"grid": [["E"]]}, 2)


def test_an_exception_in_javascript(check):
    report = check("javascript", CRASHING["javascript"], input="grid=0")
    assert (report.verdict, report.line) == ("error", 11)


def test_each_approach_is_run_even_under_one_name(check):
    text = WRONG["javascript"] + BEST["javascript"]
    report = check("javascript", text, input='Input: grid = [["E"]]\nOutput: 0')
    outcomes = [(each.solution, each.got) for each in (report, *report.others)]
    assert outcomes == [("maxKilledEnemies", 2), ("maxKilledEnemies (line 20)", 0)]


@pytest.mark.slow
def test_a_build_is_kept_and_old_ones_are_not(check, monkeypatch, tmp_path):
    monkeypatch.setattr(builds, "_KEPT_BUILDS", 1)
    assert check("c", BEST["c"], input="0E")
    with monkeypatch.context() as patch:
        patch.delattr(builds, "_compile")
        assert check("c", BEST["c"], input="E0")
    for comment in "//1", "//2":
        assert check("javascript", BEST["javascript"] + comment, input="0E")
    assert len(os.listdir(tmp_path / "builds")) == 2  # noqa: PTH208


def test_a_file_saved_by_powershell(saved):
    file = saved("javascript", "")
    file.write_text(BEST["javascript"].replace("\n", "\r\n").replace("  ", "\xa0 "), "utf-16")
    assert check_solution(file, input="0E").got == 1


def test_a_watch_reports_each_save(tmp_path):
    file, draft = tmp_path / "mine.py", tmp_path / "draft"
    file.write_text("def num_islands(grid): return 0\n", "utf-8")
    reports = watch_solution(file, input="101")
    assert next(reports).verdict == "wrong"
    file.write_text("x = 1\n", "utf-8")
    assert "no function" in str(next(reports))
    draft.write_text("def num_islands(grid): return 2\n", "utf-8")
    draft.replace(file)
    assert next(reports).passed


@pytest.mark.slow
def test_a_save_stops_the_check_that_is_under_way(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(find_problem("islands").text.approaches[-1].code, "utf-8")
    saves = ["def num_islands(grid): return -7\n"]
    reports = watch_solution(file, progress=lambda *_: saves and file.write_text(saves.pop()))
    assert next(reports).got == -7
