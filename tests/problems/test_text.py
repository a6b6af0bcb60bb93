"""Each problem has all of its page, and its input can be typed in the usual ways."""

import re
from pathlib import Path

import pytest

import gridwise
from gridwise import GridError
from gridwise.check import template
from gridwise.check.solutions import prepare
from gridwise.problems import all_problems, find_problem

PROBLEMS = all_problems()


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_page_is_whole(name, run):
    text = PROBLEMS[name].text
    assert (len(text.examples) in (2, 3), len(text.hints)) == (True, 3)
    assert min(map(len, (text.edge_cases, text.follow_ups, text.related, text.approaches))) >= 2
    assert {link.problem for link in (*text.follow_ups, *text.related)} <= {*PROBLEMS, None} - {
        name
    }
    assert text.approaches[-1].verdict == "passed"
    for approach in text.approaches:
        code = [line for line in approach.code.splitlines() if line.strip()[:1] not in ("", "#")]
        assert 10 <= len(code) <= 30
        assert "gridwise" not in approach.code
    page = run("problems", name).out
    assert "Example 2" in page
    assert not any(hint[:30] in " ".join(page.split()) for hint in text.hints)
    data = run("problems", name, "--json").json
    assert data.keys() >= {"name", "statement", "examples", "hints", "follow_ups", "related"}
    assert all(each.keys() >= {"name", "time", "space", "code"} for each in data["approaches"])


def test_the_list_numbers_hints_and_approaches(run):
    assert [each["name"] for each in run("problems", "--json").json] == [*PROBLEMS]
    numbers = {p.text.number: name for name, p in PROBLEMS.items() if p.text.number}
    assert numbers.keys() == {529, 79, 212, 361, 733, 200, 994, 1091}
    assert all(find_problem(number).name == name for number, name in numbers.items())
    second = " ".join(run("problems", "361", "--hint", 2).out.split())
    assert [hint in second for hint in PROBLEMS["bomb"].text.hints] == [False, True, False]
    assert "Dynamic programming" in run("problems", "bomb", "--approaches").out
    for args in ("bomb", "--hint", 0), ("bomb", "--hint", 4), ("--hint", 1), ("sudoku",):
        assert run("problems", *args).status == 2


@pytest.mark.parametrize(
    ("number", "function"),
    [
        (733, "floodFill"),
        (200, "numIslands"),
        (994, "orangesRotting"),
        (1091, "shortestPathBinaryMatrix"),
    ],
)
def test_the_practice_sites_names_are_shown_and_snake_case_is_taken_too(number, function):
    problem = find_problem(number)
    for code in template(number), *(each.code for each in problem.text.approaches):
        assert f"def {function}(" in code
    snake_case = template(number).replace(function, problem.signature.function)
    assert prepare(snake_case, None)[0] is problem


def test_no_engine_or_front_names_a_problem():
    root = Path(gridwise.__file__).parent
    files = [*root.glob("check/*.py"), *root.glob("explain/*.py"), *root.glob("tui/explain*.py")]
    files += [*root.glob("web/*/lessons.py"), *(root / f"cli/{n}.py" for n in ("check", "explain"))]
    # These two are also the names of options.
    names = "|".join(PROBLEMS.keys() - {"word", "words"})
    assert not [file.name for file in files if re.search(f'"({names})"', file.read_text("utf-8"))]


@pytest.mark.parametrize(
    "text",
    [
        "image=10/01 sr=0 sc=1 color=2",
        "color=2,sr=0,sc=1,image=1,0/0,1",
        "10/01 0 1 2",
        "[[1,0],[0,1]]\n0\n1\n2\n",
        "Input: image = [[1,0],[0,1]], sr = 0, sc = 1, newColor = 2\nOutput: [[1,2],[0,1]]",
        "**Input:** `image = [[1, 0],\r\n [0, 1]], sr = 0, sc = 1, color = 2`",
        '{"image": [[1, 0], [0, 1]], "sr": 0, "sc": 1, "color": 2}',
    ],
)
def test_an_input_as_people_type_or_paste_it(text):
    assert find_problem(733).read(text) == {"image": [[1, 0], [0, 1]], "sr": 0, "sc": 1, "color": 2}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (200, "", "found nothing"),
        (200, "11/1", "all of one length"),
        (200, "[[[1]]]", "rows of cells"),
        (200, "[[1,", "cut off"),
        (994, "1x", "whole numbers"),
        (733, "1 0 5 1", "off the 1x1 grid"),
        (529, "EE 0", "a cell, such as"),
        (79, 'AB ""', "a word"),
        (79, "board=AB board=AB", "one value each"),
        ("generate", "2 2 5", "at most 4"),
    ],
)
def test_bad_input(name, text, cause):
    with pytest.raises(GridError, match=cause):
        find_problem(name).read(text)
