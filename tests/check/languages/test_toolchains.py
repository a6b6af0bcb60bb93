"""Whole checks in every language. They take minutes, so only `-m toolchains` selects them."""

import shutil

import pytest

from gridwise.check import check_program, template
from gridwise.check.languages import LANGUAGES, wire
from gridwise.problems import all_problems
from tests.check.languages.samples import BEST, BRUTE, CRASHING, ENDLESS, WRONG
from tests.check.languages.styles import STYLES

pytestmark = pytest.mark.toolchains
each_language = pytest.mark.parametrize("language", LANGUAGES)


@each_language
def test_the_best_method_passes(check, language):
    report = check(language, BEST[language])
    assert (report.verdict, report.notes) == ("passed", ())


@each_language
def test_the_brute_force_is_slow(check, language):
    report = check(language, BRUTE[language])
    assert report.verdict == "slow"
    assert report.growth.order != "O(mn)"


@each_language
def test_a_wrong_answer_is_shrunk_and_its_mistake_named(check, language):
    report = check(language, WRONG[language])
    assert (report.verdict, report.input, report.got) == ("wrong", {"grid": [["E"]]}, 2)
    assert "on an enemy" in report.slip


@each_language
def test_a_crash_names_its_line(check, language):
    report = check(language, CRASHING[language])
    assert (report.verdict, report.input) == ("error", {"grid": [["0"]]})
    assert "- 1][c]" in report.code or "-1][c]" in report.code
    assert "bounds" in report.slip
    assert report.printed == ()


@each_language
def test_an_endless_recursion_names_the_call_and_keeps_the_prints(check, language):
    report = check(language, ENDLESS[language])
    assert (report.verdict, report.input) == ("error", {"grid": [["1"]]})
    assert "stack overflowed" in report.message
    assert "1 + sink(" in report.code
    assert report.printed == ("3",)


@each_language
def test_a_compile_error_names_its_line(check, language):
    report = check(language, BEST[language].replace("== '0'", "== == '0'"))
    assert (report.verdict, report.input) == ("error", None)
    assert "== ==" in report.code


@pytest.mark.parametrize("name", STYLES)
def test_a_file_as_people_save_it(check, name, few_small_cases):
    report = check(name, STYLES[name])
    assert (report.verdict, report.notes) == ("passed", ()), report


_STUBS = {
    "javascript": "throw 'unwritten';",
    "java": 'throw new Error("unwritten");',
    "cpp": 'assert(!"unwritten");',
    "c": 'assert(!"unwritten");',
    "go": 'panic("unwritten")',
    "rust": 'panic!("unwritten")',
}
_BY_TYPES = {
    (tuple(each.type for each in problem.signature.parameters), problem.signature.returns): name
    for name, problem in all_problems().items()
    if wire.can_carry(problem.signature)
}


@each_language
@pytest.mark.parametrize("problem", _BY_TYPES.values())
def test_a_template_is_called(check, language, problem):
    text = template(problem, language=language).replace("{\n\n", f"{{\n{_STUBS[language]}\n")
    report = check(language, text, input=all_problems()[problem].text.examples[0].input)
    assert (report.problem, report.verdict) == (problem, "error")
    assert "unwritten" in report.message


# For C++, Zig first builds the whole standard library.
@pytest.mark.parametrize("language", ["c", pytest.param("cpp", marks=pytest.mark.minutes)])
def test_zig_stands_in_for_a_compiler(check, language, monkeypatch, few_cases):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, path=None: path and which(name, path=path))
    assert check(language, BEST[language]).passed
    assert "- 1][c]" in check(language, CRASHING[language]).code


@pytest.mark.parametrize(("method", "verdict"), [(BEST, "passed"), (BRUTE, "slow")])
def test_a_java_program_is_judged_once_it_is_warm(saved, method, verdict, few_cases):
    main = """
    class Main {
        public static void main(String[] options) throws Exception {
            var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
            for (String line; (line = in.readLine()) != null; ) {
                var cells = new StringBuilder();
                for (char c : line.toCharArray()) if ("0EW]".indexOf(c) >= 0) cells.append(c);
                var rows = java.util.Arrays.stream(cells.toString().split("]"));
                char[][] grid = rows.map(String::toCharArray).toArray(char[][]::new);
                System.out.println(new Solution().maxKilledEnemies(grid));
            }
        }
    }
    """
    file = saved("Main.java", main + method["java"])
    assert check_program(["java", file], problem="bomb").verdict == verdict


def test_memory_that_is_never_freed_is_no_fault(check, few_cases):
    leak = "memset(malloc(4 << 20), 1, 4 << 20);\nint* down"
    assert check("c", BEST["c"].replace("int* down", leak)).passed


def test_an_array_too_small_for_the_largest_input(check, few_cases):
    text = BEST["c"].replace("int* down = calloc(n, sizeof(int))", "int down[400]")
    report = check("c", text)
    assert (report.verdict, report.code) == ("error", "down[c] = 0;")


def test_a_wrong_declaration_is_told_the_right_one(check):
    report = check("c", "int numIslands(char** grid) { return 0; }")
    assert "int numIslands(char** grid, int gridSize, int* gridColSize)" in report.message
