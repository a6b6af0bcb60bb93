"""How a solution is found, loaded and kept within its limits."""

import sys
from functools import cache, partial

import psutil
import pytest

from gridwise import GridError, exist
from gridwise.check import check_program, check_solution, checker, process
from tests.check.solutions import BOMB, BOMB_MEMO, WORD, WORD_DIAGONAL, edit

pytestmark = pytest.mark.usefixtures("examples_only")


def word_solution(body):
    return f"def exist(board, word):\n    {body}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "data",
    [
        WORD.replace("\n", "\r\n").encode("utf-8-sig"),
        WORD.encode("utf-16"),
        f"# café{WORD}".encode("cp1252"),
        f"```python{WORD}```".replace("    ", "\xa0" * 4).encode(),
        WORD.replace("class Solution(object):", "").encode(),
        f"n = int(input())\ngrid = [input() for _ in range(n)]{WORD}".encode(),
        f"{WORD}\ndef main():\n    while Solution().exist([['a']], 'a'): pass\nmain()".encode(),
        f"{WORD}\nimport unittest\nunittest.main()\nif __name__ == '__main__': 1 / 0".encode(),
    ],
    ids=["bom", "utf-16", "cp1252", "pasted", "no class", "input", "own loop", "unittest"],
)
def test_a_file_as_people_save_it(data, tmp_path):
    (file := tmp_path / "my solution.py").write_bytes(data)
    report = check_solution(file)
    assert report, str(report)


def test_a_helper_module_beside_the_file(tmp_path):
    (tmp_path / "helper.py").write_text(BOMB, "utf-8")
    (file := tmp_path / "a.py").write_text("import helper\nbomb_enemy = helper.maxKilledEnemies\n")
    assert check_solution(file)


def test_a_helper_may_have_the_name_of_another_problem():
    source = "def exist_stream(rows, word):\n    return Solution().exist(list(rows), word)\n"
    assert check_solution(source + WORD).problem == "word-stream"


def test_a_given_problem_finds_a_function_of_any_name():
    source = edit(BOMB, "maxKilledEnemies", "_count") + "def solve(g):\n    return _count(g)\n"
    assert check_solution(source, problem="bomb")
    assert check_solution(edit(WORD_DIAGONAL, "exist_diagonal", "exist"), problem="word-diagonal")
    assert check_solution(WORD, problem="word-large").problem == "word-large"
    assert check_solution(BOMB, problem=361)
    assert check_solution(WORD + BOMB_MEMO.replace("Solution", "Other"), problem="bomb")


@pytest.mark.parametrize(
    ("source", "problem", "cause"),
    [
        (WORD + BOMB, None, r"several problems \(word, bomb\)"),
        ("def solve(grid): pass\n", None, "no function is named"),
        ("def one(grid): pass\ndef other(grid): pass\n", "bomb", "asks for max_killed_enemies"),
        (WORD, "sudoku", "unknown problem"),
        ("#" * 2**20 + "\n", None, "limit of 1 MiB"),
    ],
    ids=range(5),
)
def test_bad_input(source, problem, cause):
    with pytest.raises(GridError, match=cause):
        check_solution(source, problem=problem)


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (word_solution("return board[9]"), 2, "IndexError"),
        (word_solution("sys.exit(0)"), 2, "SystemExit"),
        (word_solution("input()"), 2, "EOFError"),
        (word_solution("import os; os._exit(7)"), None, "status 7"),
        (word_solution("while True: print(word)"), 2, "no answer after 0.1 s"),
        (word_solution("while True: board.append(' ' * 10**7)"), 2, "memory"),
        (word_solution("import time; time.sleep(99)"), 2, "waited"),
        (word_solution("return DIRS") + "DIRS = [1 / 0]\n", 3, "ZeroDivisionError"),
        ("import no_such_module\n" + WORD, 1, "No module named"),
        ("\ndef exist(board, word)\n", 2, "SyntaxError"),
        ("\ndef exist(board): pass\n", 2, "takes 1 positional"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
@pytest.mark.slow
def test_an_error_names_the_line_and_leaves_no_process(source, line, cause, monkeypatch):
    if cause == "memory":
        monkeypatch.setattr(process, "MAX_SOLUTION_MEMORY", 10**8)
    elif cause == "waited":
        monkeypatch.setattr(process, "MAX_IDLE_SECONDS", 1)
    else:
        monkeypatch.setattr(checker, "MAX_SMALL_CASE_SECONDS", 0.1)
    before = psutil.Process().children()
    report = check_solution(source)
    assert (report.verdict, report.line) == ("error", line)
    assert cause in report.message
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.slow
def test_prints_are_shown_for_the_failing_input_as_text():
    report = check_solution(word_solution("print(word + chr(27)); return True"))
    assert report.printed == (report.input["word"] + "\x1b",)
    assert "\x1b" not in str(report)


@cache
def helper(board, word):
    return exist(board, word)


class Solution:
    def exist(self, board, word):
        return helper(tuple(map(tuple, board)), word)


@pytest.mark.slow
def test_functions_classes_and_objects_of_a_test_file():
    assert check_solution(Solution)
    assert check_solution(Solution().exist)
    assert check_solution(exist, problem="word-diagonal")
    assert check_solution(partial(exist, timeout=9), problem="word")
    report = check_solution(lambda board, word: board[99], problem="word")
    assert (report.verdict, "board[99]" in report.code) == ("error", True)


@pytest.mark.slow
def test_a_program_that_fails_or_waits_for_all_its_input(monkeypatch):
    report = check_program([sys.executable, "-c", "input(); 1 / 0"], problem="bomb")
    assert report.verdict == "error"
    assert "ZeroDivisionError" in report.printed[-1]
    monkeypatch.setattr(process, "MAX_IDLE_SECONDS", 1)
    report = check_program([sys.executable, "-c", "open(0).read()"], problem="bomb")
    assert "flush" in report.slip
    with pytest.raises(GridError, match="not a program"):
        check_program(["no-such-program"], problem="bomb")
