import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError
from gridwise.words import Puzzle, find_all, make_puzzle
from gridwise.words.puzzle.languages import offensive_words
from gridwise.words.puzzle.placing.traces import Tracer
from tests.words.puzzle.reference import SCRIPTS, SEA, bare
from tests.words.reference import paths

THIRTY = ["otter", "walrus", "level", "crab", "squid", "shark"]


def stretches(puzzle):
    """Every part of every answer, in both directions."""
    return [
        cells[start:end]
        for answer in puzzle.answers
        for cells in (answer.cells, answer.cells[::-1])
        for end in range(len(cells) + 1)
        for start in range(end)
    ]


def check(puzzle):
    cells = [cell for answer in puzzle.answers for cell in answer.cells]
    assert len(cells) == len(set(cells))
    allowed = stretches(puzzle)
    rude = [case(word) for word in offensive_words(puzzle.language) for case in (str.upper, str)]
    for word, _ in find_all(puzzle.grid, rude):
        for path in paths(puzzle.grid, word, False):
            assert path in allowed or set(path) <= set(puzzle.message_cells), word
    for word, own in puzzle.answers:
        ways = paths(puzzle.grid, bare(word), False)
        assert own in ways
        assert all(way in allowed for way in ways), word
    assert Puzzle.from_json(puzzle.to_json()) == puzzle


@given(
    st.lists(st.text("ab", min_size=1, max_size=6), max_size=3, unique=True),
    st.lists(st.sampled_from([*"aabb", ""]), min_size=9, max_size=9),
)
def test_every_trace_through_a_cell_is_found(words, letters):
    grid = [letters[start : start + 3] for start in (0, 3, 6)]
    flat = [""] * 5 + [letter for row in grid for letter in ("", *row, "")] + [""] * 5
    ways = [[5 * r + c + 6 for r, c in path] for word in words for path in paths(grid, word, False)]
    tracer = Tracer(map(tuple, words))
    for cell in (cell for cell, letter in enumerate(flat) if letter):
        assert sorted(tracer.through(flat, 5, cell)) == sorted(way for way in ways if cell in way)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_each_word_is_traced_in_one_way_and_a_palindrome_in_two(seed):
    words = [*THIRTY, "banana", "sea lion", "murmur", "tattoo", "assess", "cocoon"]
    puzzle = make_puzzle(words, 12, 12, seed=seed, winding=True, language="fr")
    check(puzzle)
    counts = [len(paths(puzzle.grid, bare(word), False)) for word in words]
    assert counts == [1 + (word == "level") for word in words]
    assert any(
        len({r for r, _ in cells}) > 1 < len({c for _, c in cells}) for _, cells in puzzle.answers
    )


@settings(max_examples=25)
@given(st.lists(st.text("asti", min_size=1, max_size=5), min_size=1, max_size=4), st.integers(0, 9))
def test_words_that_look_alike(words, seed):
    check(make_puzzle(words, seed=seed, winding=True))


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (5, 6)),
        ({"rows": 3}, (3, 10)),
        ({"message": "hi, fish"}, (6, 6)),
        ({"mask": [".####.", *["######"] * 3, ".####.", ".####."]}, (6, 6)),
    ],
)
def test_words_tile_the_grid(options, size):
    puzzle = make_puzzle(THIRTY, seed=1, winding=True, filler="none", **options)
    check(puzzle)
    assert (len(puzzle.grid), len(puzzle.grid[0])) == size
    assert sum(bool(cell) for row in puzzle.grid for cell in row) == 30 + len(puzzle.message_cells)


@pytest.mark.parametrize(
    ("words", "message"), [(SEA[:5], "well done"), (SCRIPTS["he"], "כל הכבוד")]
)
def test_a_message_and_a_shape(words, message):
    puzzle = make_puzzle(words, seed=1, winding=True, message=message, shape="diamond")
    assert "".join(puzzle.grid[row][col] for row, col in puzzle.message_cells) == bare(message)
    check(puzzle)


def test_a_word_may_be_longer_than_the_grid_and_a_refusal_names_a_size():
    check(make_puzzle(["hippopotamus"], 4, 4, seed=1, winding=True))
    with pytest.raises(GridError, match="no way to fit") as refusal:
        make_puzzle(THIRTY, 4, 4, seed=1, winding=True)
    side = int(re.search(r"(\d+) works", str(refusal.value))[1])
    check(make_puzzle(THIRTY, side, side, seed=1, winding=True))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"filler": "none", "rows": 6, "cols": 6}, "6x6 has 36 cells: add 6 letters"),
        ({"filler": "none", "message": "x"}, "5x6 has 30 cells: remove 1 letter$"),
        ({"filler": "none", "winding": False}, "needs winding=True"),
        ({"difficulty": "easy"}, "difficulty cannot apply"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(GridError, match=cause):
        make_puzzle(THIRTY, **{"winding": True} | options)


def test_a_saved_path_must_be_marked_as_winding():
    saved = make_puzzle(THIRTY, seed=1, winding=True).to_json()
    with pytest.raises(GridError, match="in a line"):
        Puzzle.from_json(saved.replace('"winding": true', '"winding": false'))
