import copy
import inspect
import json
import linecache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError, bombs, exist, mines, update_board, words
from gridwise.core.steps import finish
from gridwise.explain import TOPICS, make_lesson, save_lesson
from gridwise.explain.code import listing
from gridwise.explain.replay import frames

METHODS = [method for topic in TOPICS for method in make_lesson(topic).methods]


def grids(symbols):
    def rows(cols):
        row = st.lists(st.sampled_from(symbols), min_size=cols, max_size=cols)
        return st.lists(row, min_size=1, max_size=4)

    return st.integers(1, 4).flatmap(rows)


def played(topic, *args, **options):
    return [frame.copy() for frame in frames(make_lesson(topic, *args, **options).methods[-1])]


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_each_step_marks_a_yield_in_the_listing_of_the_code_that_runs(method):
    source = dict(listing(method))
    file = inspect.getsourcefile(method.functions[0])
    assert file.endswith("steps.py")
    for frame in frames(method):
        if not frame.is_answer:
            line = frame.state().line
            assert "yield Step(" in source[line]
            assert source[line] == linecache.getline(file, line).rstrip()


def test_the_dp_shows_its_counts_and_variables():
    [frame] = [f for f in played("dp", ["0E00", "E0WE", "0E00"]) if (1, 1) in f.writes]
    state = frame.state()
    assert state.memory.columns == (1, 2, 0, 1)
    assert state.memory.lines == ["Row count: 1. Column counts: 1 2 0 1"]
    assert dict(state.variables).items() >= {("row", "1"), ("in_row", "1"), ("kills", "3")}


def test_the_call_stack_grows_and_unwinds():
    depths = [len(frame.pending) for frame in played("recursive", ["EEE"], click=(0, 0))]
    assert depths == [1, 2, 3, 3, 2, 1, 0]


def test_recursion_goes_deeper_than_pythons_limit():
    assert finish(mines.steps.reveal_recursively([["E"] * 3000], (0, 0))) == [["B"] * 3000]


def test_the_trie_shows_the_prefix_of_the_path():
    steps = played("trie", ["AB"], words=["AB", "AC", "B"])
    found = next(frame for frame in steps if frame.note == "Found 'AB'.")
    assert found.state().memory.lines == [
        "Found (1): AB",
        "Trie (* ends a word):",
        "  [A][B]*",
        "     -C*",
        "  -B*",
    ]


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


@given(grids("EEEEM"))
def test_recursion_opens_what_the_library_opens(board):
    expected = update_board(copy.deepcopy(board), (0, 0))
    assert finish(mines.steps.reveal_recursively(board, (0, 0))) == expected


@given(grids("EEEM"))
def test_sparse_counts_are_the_numbers_that_are_not_0(board):
    mask = np.array(board) == "M"
    laid = {(row, col) for row, col in np.argwhere(mask).tolist()}
    cells = mines.Field.from_mask(mask).cells
    expected = {at: count for at, count in np.ndenumerate(cells) if count and at not in laid}
    assert finish(mines.steps.count_sparsely(*mask.shape, laid)) == expected


@given(grids(["a", "b", "ab", ""]), st.lists(st.text("ab", min_size=1, max_size=5)), st.booleans())
def test_the_trie_finds_what_the_library_finds(grid, listed, diagonal):
    found = finish(words.steps.search_trie(grid, listed, diagonal=diagonal))
    assert sorted(found) == sorted(
        {word for word in listed if exist(grid, word, diagonal=diagonal)}
    )


def test_a_step_as_plain_data():
    step = [*bombs.steps.brute_force([["0"]])][-1]
    assert step.to_dict() == json.loads(json.dumps(step.to_dict()))
    assert step.to_dict() == {
        "cell": [0, 0],
        "note": step.note,
        "examined": 0,
        "writes": [[0, 0, "0"]],
        "pending": [[0, 0]],
    }


@pytest.mark.parametrize("topic", TOPICS)
def test_the_players_data_is_plain_and_rebuilds_the_pending_cells(topic):
    lesson = make_lesson(topic)
    data = lesson.to_dict()
    assert data == json.loads(json.dumps(data))
    for method, recorded in zip(lesson.methods, data["methods"], strict=True):
        pending = []
        for frame, kept in zip(frames(method), recorded["frames"][1:], strict=True):
            pending = pending[slice(*kept["keep"])] + kept["add"]
            assert [divmod(cell, recorded["cols"]) for cell in pending] == list(frame.pending)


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
        ("trie", {"words": "sea"}, "must be a list"),
        ("trie", {"words": []}, "empty"),
        ("bomb", {"grid": []}, "no cells"),
        ("bomb", {"grid": 7}, "list of rows"),
    ],
)
def test_bad_input(topic, options, cause):
    with pytest.raises(GridError, match=cause):
        make_lesson(topic, **options)


def test_saving_says_what_was_left_out_and_refuses_what_cannot_be(tmp_path):
    lesson = make_lesson("bomb")
    assert save_lesson(lesson, tmp_path / "a.html") == ""
    assert "Stopped after 5 steps" in save_lesson(lesson, tmp_path / "a.html", steps=5)
    with pytest.raises(GridError, match="must end in"):
        save_lesson(lesson, tmp_path / "a.pdf")
    with pytest.raises(GridError, match="limit of 10,000 cells"):
        save_lesson(make_lesson("bomb", ["0" * 101] * 100), tmp_path / "b.html")
    assert [file.name for file in tmp_path.iterdir()] == ["a.html"]
