"""The editor's fields as a problem's input, and the drawing of a case."""

import pytest

from gridwise.problems import all_problems, find_problem
from gridwise.web.errors import RequestError
from gridwise.web.tasks import cases, lessons
from gridwise.web.tasks.drawings import drawn_example, drawn_result


def case_with(name, **fields):
    example = cases.describe_editor(name)["examples"][0][1]
    return cases.case_in(find_problem(name), example | fields)


@pytest.mark.parametrize("problem", all_problems().values(), ids=all_problems())
def test_each_example_comes_back_from_its_fields_unchanged(problem):
    for case in problem.examples():
        shown = cases.read_input(problem.name, case)
        assert cases.case_in(problem, shown["fields"]) == case
        used = {cell for row in shown["fields"].get("grid", ()) for cell in row}
        assert used | dict(shown["palette"]).keys() <= shown["brushes"]["looks"].keys()
        assert len(shown["palette"]) >= 1 or not problem.signature.grid


@pytest.mark.parametrize(
    ("name", "field", "texts", "value"),
    [
        ("word", "word", ["search ", " SEARCH\n", '"search"', "search\u00a0", "search,"], "SEARCH"),
        (
            "words",
            "words",
            ["sea tea", "sea,\ntea, ", '["sea", "tea"]', "SEA;tea sea"],
            ["sea", "tea"],
        ),
        ("words", "words", ['"sea", "tea"', "'sea'\n'tea'", "[sea, tea]"], ["sea", "tea"]),
        ("reveal", "click", ["1,2", " 1 2 ", "(1, 2)", "[1,2]"], [1, 2]),
        ("generate", "count", ["3 ", " 3"], 3),
        ("oranges", "grid", ["12\n01", " 1 2\n 0 1\n", "12/01", "1,2\r\n0,1"], [[1, 2], [0, 1]]),
        (
            "oranges",
            "grid",
            ["[[1,2],\n[0,1]]", "grid = [[1,2],[0,1]]", "1\t2\n0\t1"],
            [[1, 2], [0, 1]],
        ),
        (
            "oranges",
            "grid",
            ['"1","2"\n"0","1"', "```\n12\n01\n```", "{{1,2},{0,1}}"],
            [[1, 2], [0, 1]],
        ),
        ("oranges", "grid", ["2 2\n0 1\n1 1"], [[2, 2], [0, 1], [1, 1]]),
        ("word-large", "grid", ["A.\n.B", '[["A",""],["","B"]]'], [["A", ""], ["", "B"]]),
        (
            "word",
            "grid",
            ['board = ["AB", "CD"]', '"AB",\n"CD"', "|A|B|\n|C|D|"],
            [[*"AB"], [*"CD"]],
        ),
        ("word", "grid", ["QU A\nB C"], [["QU", "A"], ["B", "C"]]),
    ],
)
def test_a_field_as_people_type_it(name, field, texts, value):
    [parameter] = (
        each for each in find_problem(name).signature.parameters if each.keyword == field
    )
    assert [case_with(name, **{field: text})[parameter.name] for text in texts] == [value] * len(
        texts
    )


def test_letters_keep_their_case_unless_it_is_to_be_ignored():
    assert case_with("word", word="sea", ignore_case=False)["word"] == "sea"
    assert case_with("word", grid="ab", word="AB")["word"] == "ab"


def test_a_whole_example_may_be_pasted_for_the_grid():
    pasted = 'Input: board = [["A","B"]], word = "BA"\nOutput: true'
    shown = cases.read_input("word", {"grid": pasted, "word": "other"})
    assert shown["is_pasted"]
    assert (shown["fields"]["grid"], shown["fields"]["word"]) == ([["A", "B"]], "BA")


@pytest.mark.parametrize(
    ("name", "field", "text"),
    [
        ("word", "word", " "),
        ("word", "word", "sea tea"),
        ("word", "word", '"sea'),
        ("word", "grid", "AB\nC"),
        ("words", "words", ","),
        ("words", "words", "[]"),
        ("reveal", "click", "9,0"),
        ("reveal", "click", "1"),
        ("reveal", "grid", "EQEE\nEEEE\nEEEE"),
        ("flood-fill", "sr", "9"),
        ("flood-fill", "sc", "-1"),
        ("flood-fill", "color", "red"),
        ("flood-fill", "grid", "ab"),
        ("shortest-path", "grid", "00"),
        ("generate", "rows", "0"),
        ("generate", "cols", "1.5"),
        ("generate", "rows", "9999999"),
        ("generate", "count", "99"),
        ("generate", "seed", "-1"),
        ("sparse", "cols", "9" * 20),
    ],
)
def test_an_error_is_about_the_field_that_causes_it(name, field, text):
    with pytest.raises(RequestError) as refusal:
        case_with(name, **{field: text})
    assert refusal.value.field == field


def test_a_grid_can_be_painted_while_the_click_is_off_it():
    shown = cases.read_input("reveal", {"grid": "EM", "click": "5, 5"})
    assert (shown["rows"], shown["refusal"]["field"]) == ([["E", "M"]], "click")
    assert "fields" not in shown


def marked(board):
    looks, cells = board["picture"]["looks"], board["picture"]["cells"]
    return [["differs" in looks[key]["description"] for key in row] for row in cells]


def test_the_cells_that_differ_are_marked_in_both_answers():
    reveal = find_problem("reveal")
    case = reveal.read("EEM 0,0")
    drawing = drawn_result(reveal, case, [["B", "1", "M"]], [["B", 1, "M"]])
    given, expected, got = drawing["boards"]
    assert given["picture"]["rings"] == [[0, 0]]
    assert marked(expected) == marked(got) == [[False, True, False]]
    assert drawing["note"].endswith("0,1 should be '1', not 1.")
    assert "got is 1x1" in drawn_result(reveal, case, [["B", "1", "M"]], [["B"]])["note"]
    assert drawn_result(reveal, case, [["B", "1", "M"]], None)["answers"] == [["Got", "None"]]


def test_an_answer_that_is_no_board_is_text():
    word = find_problem("word")
    drawing = drawn_example(word, word.read("AB BA"))
    assert (drawing["values"], drawing["answers"]) == ([["word", "'BA'"]], [["Answer", "True"]])


def test_my_code_beside_ours():
    mine = b"def numIslands(grid):\n    return grid[0].count('1')\n"
    lesson = lessons.record_solution("islands", mine, {"grid": "11"}, "union-find")
    yours, ours = lesson["methods"]
    assert yours["frames"][-1]["note"] == "Done, but wrong: expected 1, got 2."
    assert (yours["colours"][:3], ours["name"]) == ("kkk", "union-find")
    assert lesson["comparison"].startswith("Your code and ")
