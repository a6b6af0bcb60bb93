import json
import random

import psutil
import pytest

from gridwise import GridError, Notice, exist
from gridwise.explain import frames as running
from gridwise.explain import lessons, make_lesson, save_lesson, solution_lesson
from gridwise.explain.frames import frames
from gridwise.explain.pictures import Canvas, column_numbers, memory_lines
from gridwise.problems import all_problems
from tests.check.solutions import BOMB, GENERATE, REVEAL, WORD, WRONG, edit, ours

APPROACHES = [(name, a.name) for name, each in all_problems().items() for a in each.text.approaches]


def played(topic, *args, **options):
    return [*frames(make_lesson(topic, *args, **options).methods[-1])]


def own(source, given=None):
    return [*frames(solution_lesson(source, given).methods[0])]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "approach"), APPROACHES)
def test_each_approach_is_narrated_by_its_comments_and_ends_right(name, approach):
    problem = all_problems()[name]
    [method] = make_lesson(name, input=problem.examples()[0], methods=[approach]).methods
    *steps, last = frames(method)
    assert problem.same(last.step.answer, problem.expected(method.case, last.step.answer))
    assert last.note.startswith("Done")
    assert len(steps) > 2
    source = dict(method.listing())
    for frame in steps:
        assert source[frame.step.line - 1].strip() == f"# {frame.step.comment}"
        assert frame.note.startswith(frame.step.comment)


def test_depth_first_and_breadth_first_differ_in_the_marked_line():
    for method, call in zip(
        make_lesson("reveal").methods, ["stack.pop()", "queue.popleft()"], strict=True
    ):
        [frame] = frames(method, 1)
        assert call in dict(method.listing())[frame.step.line]


def test_the_dp_shows_its_counts_and_variables():
    steps = [frame.step for frame in played("dp", ["0E00", "E0WE", "0E00"])]
    [step] = [step for step in steps if step.cell == (1, 1) and "kills both" in step.comment]
    assert column_numbers(step) == ["1", "2", "0", "1"]
    assert step.variables.items() >= {("row", "1"), ("in_row", "1"), ("kills", "3")}


def test_brute_force_reads_a_row_and_a_column_for_each_cell_and_the_dp_a_constant():
    brute_force, segments = make_lesson("bomb", ["0" * 10] * 10).methods
    assert [*frames(brute_force)][-1].examined == 100 * (1 + 9 + 9)
    assert [*frames(segments)][-1].examined == 3 * 100 + 2 * 90


def test_recursion_goes_deeper_than_pythons_limit():
    method = make_lesson("recursive", ["E" * 3000], click=(0, 0)).methods[0]
    run = running.Run(method)
    while not run.outcome:
        [frame] = run.advance(10**6, 1)
    assert frame.note == "Done. Cells opened: 3,000."


def test_the_trie_shows_the_prefix_of_the_path():
    frame = played("trie", ["AB"], words=["AB", "AC", "B"])[2]
    assert memory_lines(frame)[-4:] == ["trie (* ends a word):", "  [A][B]*", "     -C*", "  -B*"]


def test_a_stream_shows_only_the_rows_in_memory():
    steps = played("word-stream", input="AB/AB/AB/AB/AB CC", methods=["window"])
    assert {row for row, _ in steps[-2].step.structures[0].cells} == {3, 4}


@pytest.mark.parametrize(
    ("grid", "word", "why"),
    [
        (["ABC", "DEF"], "ABZ", "The grid has no 'Z'."),
        (["ABC", "DEF"], "ABEC", "The longest prefix reached is 'ABE'."),
        (["ABC"], "ABA", "The longest prefix reached is 'AB': the grid has too few of 'A'."),
        ([["A", "B", "", "ABC", "", "D"]], "ABCD", "The longest prefix reached is 'ABC'."),
        ([["QU", "A"]], "UA", "No cell begins it."),
    ],
)
def test_an_absent_word_ends_with_why(grid, word, why):
    assert played("word", grid, word=word)[-1].note == f"Done: the word is not in the grid. {why}"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_tiles_holes_and_diagonals_give_what_the_library_gives(seed):
    rng, diagonal = random.Random(seed), seed % 2 == 0
    grid = [rng.choices(["a", "b", "ab", ""], k=3) for _ in range(3)]
    words = ["".join(rng.choices("ab", k=rng.randint(1, 6))) for _ in range(12)]
    found = played("trie", grid, words=words, diagonal=diagonal)[-1].step.answer
    assert set(found) == {word for word in words if exist(grid, word, diagonal=diagonal)}
    answer = played("word", grid, word=words[0], diagonal=diagonal)[-1].step.answer
    assert answer == (words[0] in found)


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["reveal", "sparse", "shortest-path"])
def test_the_players_data_is_plain_and_rebuilds_each_picture(topic):
    lesson = make_lesson(topic)
    data = lesson.to_dict()
    assert data == json.loads(json.dumps(data))
    method, recorded = lesson.methods[1], data["methods"][1]
    canvas, looks = Canvas(method), recorded["picture"]["looks"]
    cells = [list(row) for row in recorded["picture"]["cells"]]
    for frame, kept in zip(frames(method), recorded["frames"][1:], strict=True):
        canvas.write(frame)
        for row, col, key in kept["changes"]:
            cells[row][col] = key
        picture = canvas.picture(frame)
        for row, line in enumerate(cells):
            for col, key in enumerate(line):
                look, text = picture.cell(row, col)
                assert (looks[key]["fill"][0], looks[key]["text"]) == (look.fill, text.strip())


def test_your_own_code_is_judged_at_its_end():
    assert own(BOMB, "E0/0E")[-1].note == "Done: the answer, 2, is right for this input."
    assert own(edit(BOMB, '"W"', '"w"'), "0WE")[-1].note.endswith("expected 0, got 1.")
    missed = solution_lesson(edit(*WRONG["flood of 4"][:3]), "EEE/EEM/EME 0,0").methods[0]
    assert missed.wrong_write is None  # it only leaves a cell out
    assert [*frames(missed)][-1].note.endswith("1,1 should be '2'.")


def test_a_mark_that_is_replaced_is_not_the_wrong_write():
    marking = edit(
        REVEAL, "            mines = sum", '            board[r][c] = "B"\n            mines = sum'
    )
    assert not any(frame.is_wrong for frame in own(marking, "EEM 0,0"))
    [wrong] = [f for f in own(edit(marking, "str(mines)", "'7'"), "EEM 0,0") if f.is_wrong]
    assert wrong.step.writes == {(0, 1): "7"}


def test_a_wrong_count_on_a_board_of_its_own_making_is_marked():
    [wrong] = [f for f in own(edit(GENERATE, "str(count)", "'5'"), "1 2 1") if f.is_wrong]
    assert "where '1' belongs" in wrong.note


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "note", "line"),
    [
        ("return board[9]", "Stopped at line 2. IndexError", 2),
        ("return exist(board, word)", "RecursionError", 2),
        ("while True: word = word.upper()", "has not ended after 1,500 steps", 2),
        ("import os; os._exit(7)", "status 7", None),
        ("return sum(itertools.count())", "no answer after 0.3 s", None),
    ],
)
def test_your_own_code_keeps_to_the_limits_and_leaves_no_process(body, note, line, monkeypatch):
    monkeypatch.setattr(lessons, "MAX_SAVED_STEPS", 1500)
    if line is None and "sum" in body:
        monkeypatch.setattr(running, "MAX_LARGE_CASE_SECONDS", 0.3)
    before = psutil.Process().children()
    last = own(f"def exist(board, word):\n    {body}\n", "A A")[-1]
    assert (note in last.note, last.step.line, last.has_answer) == (True, line, False), last.note
    assert set(psutil.Process().children()) <= set(before)


def test_prints_belong_to_their_step_and_own_tests_are_skipped():
    source = edit(WORD, "seen = set()", "seen = set(); print('hello')") + "Solution().exist([], 1)"
    assert [f.step.line for f in own(source, "A A") if f.note.endswith("Prints: hello")] == [5]


@pytest.mark.slow
def test_a_seed_repeats_the_draws():
    def board(seed):
        method = solution_lesson(ours("generate", "lay"), "4 4 3", seed=seed).methods[0]
        return [*frames(method)][-1].step.answer

    assert board(1) == board(1) != board(2)


def test_case_counts_unless_it_is_ignored():
    assert "is not in" in played("word", ["ab"], word="AB")[-1].note
    assert "is in" in played("word", ["ab"], word="AB", ignore_case=True)[-1].note


@pytest.mark.parametrize(
    ("topic", "options", "cause"),
    [
        ("sort", {}, "unknown topic 'sort'"),
        ("bomb", {"click": (0, 0)}, "click belongs to the topic reveal or recursive"),
        ("reveal", {"grid": ["EE"]}, "needs click too"),
        ("reveal", {"grid": ["E?"], "click": (0, 0)}, "unknown symbol '\\?' at row 0, column 1"),
        ("sparse", {"rows": 3}, "needs cols too"),
        ("flood-fill", {"grid": [[1]]}, "give input with all of image, sr, sc, color"),
        ("islands", {"input": {"map": []}}, "give grid"),
        ("words", {"grid": [["QU"]], "words": ["QU"]}, "one letter a cell"),
        ("trie", {"words": "sea"}, "must be a list"),
        ("trie", {"words": []}, "empty"),
        ("bomb", {"grid": []}, "no cells"),
        ("bomb", {"grid": 7}, "list of rows"),
    ],
)
def test_bad_input(topic, options, cause):
    with pytest.raises(GridError, match=cause):
        make_lesson(topic, **options)


@pytest.mark.slow
def test_saving_says_what_was_left_out_and_refuses_what_cannot_be(tmp_path):
    lesson = make_lesson("bomb")
    assert save_lesson(lesson, tmp_path / "a.html") == ""
    with pytest.warns(Notice, match="Stopped after 5 steps"):
        assert "Stopped after 5 steps" in save_lesson(lesson, tmp_path / "a.html", steps=5)
    with pytest.raises(GridError, match="must end in"):
        save_lesson(lesson, tmp_path / "a.pdf")
    with pytest.raises(GridError, match="limit of 10,000 cells"):
        save_lesson(make_lesson("bomb", ["0" * 101] * 100), tmp_path / "b.html")
    assert [file.name for file in tmp_path.iterdir()] == ["a.html"]
