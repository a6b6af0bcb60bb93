import json
import random

import numpy as np
import pytest
from hypothesis import given, settings

from gridwise import GaveUp, GridError
from gridwise.core._clock import Clock
from gridwise.words import Lexicon, Match, find_lines
from gridwise.words.trie.index import Index
from gridwise.words.trie.lines import spell_out
from tests.words import reference


def places(matches):
    return sorted((match.word, tuple(match.cells)) for match in matches)


@settings(max_examples=300)
@given(reference.grids_and_words(side=6, longest=4, count=12))
def test_agrees_with_reading_every_line(case):
    grid, words = case
    assert places(find_lines(grid, words)) == sorted(reference.lines(grid, words))


@pytest.mark.parametrize("letters", [3, 40, 1200])
def test_alphabets_of_any_size(letters):
    rng = random.Random(letters)
    alphabet = [chr(0x4E00 + number) for number in range(letters)]
    grid = [rng.choices(alphabet, k=30) for _ in range(30)]
    words = {"".join(row[col : col + rng.randint(1, 7)]) for row in grid for col in range(30)}
    words |= {letter * 3 for letter in alphabet}
    assert places(find_lines(grid, words)) == sorted(reference.lines(grid, words))


def test_exercism(shared):
    for case in json.loads((shared / "data/exercism-word-search.json").read_text())["cases"]:
        found = find_lines(case["input"]["grid"], case["input"]["wordsToSearchFor"])
        assert {match.word: (match.cells[0], match.cells[-1]) for match in found} == {
            word: tuple((at[end]["row"] - 1, at[end]["column"] - 1) for end in ("start", "end"))
            for word, at in case["expected"].items()
            if at
        }


def test_phrases_keep_their_spelling_and_words_inside_words_count():
    found = find_lines(["icecream"], ["ice cream", "cream", "ice-cream", "cream", "tea"])
    assert [match.word for match in found] == ["ice cream", "ice-cream", "cream"]
    assert found[0].cells == [(0, col) for col in range(8)]


def test_palindromes_and_single_letters_count_once():
    assert find_lines(["aba"], ["aba", "b"]) == [
        Match("aba", [(0, 0), (0, 1), (0, 2)]),
        Match("b", [(0, 1)]),
    ]


def test_accents_match_in_either_spelling_but_are_not_ignored():
    assert [match.word for match in find_lines(["café"], ["cafe", "cafe\u0301"])] == ["cafe\u0301"]


def test_a_very_wide_grid():
    grid = np.full((3, 70_000), ord("x"), np.uint8)
    lines = [[(0, 5), (1, 6), (2, 7)], [(1, 69_999), (1, 69_998), (1, 69_997)]]
    lines += [[(2, 20), (1, 21), (0, 22)], [(2, 0), (1, 0), (0, 0)]]
    for line in lines:
        grid[tuple(zip(*line, strict=True))] = list(b"cat")
    assert [match.cells for match in find_lines(grid, Lexicon(["cat"]))] == sorted(lines)


@pytest.mark.parametrize("grid", [[], [[]], np.zeros((0, 3), np.uint8), [[""]]])
def test_nothing_to_search(grid):
    assert find_lines(grid, ["a"]) == find_lines(["a"], []) == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("cat", "must be a list of strings"),
        (None, "must be a list of strings"),
        (["a", 3], "word 1 of the list must be a string"),
        (["a", " -"], "word 1 of the list, ' -', has no letters"),
        (["a\0b"], "null character"),
    ],
)
def test_bad_words(words, message):
    with pytest.raises(GridError, match=message):
        find_lines(["a"], words)


def test_listing_a_huge_answer_honours_the_time_limit():
    with pytest.raises(GaveUp):
        spell_out(np.arange(30_000).reshape(-1, 3) * [0, 1, 1], 1, Index(["a"], Clock(1)), Clock(0))
