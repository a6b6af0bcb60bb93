"""Near misses, and the order of English words in lines."""

import random

import pytest

from gridwise import words
from gridwise.core.cells import AROUND

GRID = ["LAMBQ", "XOXXQ", "XXOXQ", "XXXSQ", "ZZZZE"]


def by_brute_force(grid, word):
    found = set()
    for row, col, (down, right) in ((r, c, d) for r in range(7) for c in range(7) for d in AROUND):
        cells = [(row + down * step, col + right * step) for step in range(len(word))]
        if all(0 <= r < 7 and 0 <= c < 7 for r, c in cells):
            pairs = zip(cells, word, strict=True)
            wrong = [((r, c), letter) for (r, c), letter in pairs if grid[r][c] != letter]
            found.update(wrong if len(wrong) == 1 else ())
    return found


def test_they_are_the_places_with_one_wrong_letter():
    rng, reported = random.Random(1), 0
    for _ in range(40):
        grid = ["".join(rng.choices("abcde", k=7)) for _ in range(7)]
        listed = ["".join(rng.choices("abcdef", k=rng.randint(4, 6))) for _ in range(4)]
        solution = words.solve(grid, listed, rules="lines")
        for word in solution.missing:
            places = by_brute_force(grid, word)
            ours = {(miss.cell, miss.needed) for miss in solution.near_misses if miss.word == word}
            assert ours == (places if len(places) <= 5 else set())
            reported += len(ours)
    assert reported > 50


def test_each_form_of_the_result_names_the_cell():
    solution = words.solve(GRID, ["lamb", "moose", "yak"], rules="lines", ignore_case=True)
    assert list(solution.lines())[1:] == [
        "moose\tnot found\tnear miss: 0,0 is L, not M",
        "yak\tnot found",
    ]
    path = [[step, step] for step in range(5)]
    assert solution.to_dict()["near_misses"] == [
        {"word": "moose", "path": path, "cell": [0, 0], "found": "L", "needed": "M"}
    ]


def test_a_tile_before_the_wrong_letter_is_one_cell():
    (miss,) = words.solve([["Qu", "i", "x", "e"]], ["Quite"], rules="lines").near_misses
    assert (miss.cell, miss.found, miss.needed) == ((0, 2), "x", "t")


@pytest.mark.parametrize(("all_present", "cells"), [(True, [(1, 1)]), (False, [])])
def test_paths_have_them_only_for_the_puzzles_own_list(all_present, cells):
    solution = words.solve(["ti", "ex", "ry"], ["tiger"], all_present=all_present)
    assert [miss.cell for miss in solution.near_misses] == cells


def test_english_in_lines_is_longest_first_and_none_lies_inside_another():
    rng = random.Random(2)
    grid = ["".join(rng.choices("aeiotnsrld", k=12)) for _ in range(12)]
    every = words.find_lines(grid, words.english_words())
    outermost = [one for one in every if not any({*one.cells} < {*it.cells} for it in every)]
    expected = sorted(outermost, key=lambda match: -len(match.cells))
    assert words.solve(grid, rules="lines").matches == expected
    assert 20 < len(expected) < len(every) - 100
