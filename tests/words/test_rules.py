"""Which rule `solve` chooses, and what it does about case."""

import random

import pytest

from gridwise import GridError, large
from gridwise.words import Lexicon, english_words, find_all, find_lines, make_puzzle, solve

BOARD = ["PERS", "LATG", "SINE", "TERS"]


def test_the_choice_agrees_with_its_definition():
    rng, chosen = random.Random(1), set()
    for _ in range(300):
        grid = ["".join(rng.choices("abc", k=4)) for _ in range(4)]
        listed = sorted({"".join(rng.choices("abc", k=3)) for _ in range(rng.randint(1, 6))})
        straight = len({match.word for match in find_lines(grid, listed)})
        is_printed = straight >= 0.75 * len(listed) and straight > len(find_all(grid, listed))
        rules = "lines" if is_printed else "paths"
        assert solve(grid, iter(listed), rules=None) == solve(grid, listed, rules=rules)
        chosen.add(rules)
    assert chosen == {"lines", "paths"}


def test_a_long_list_may_be_a_puzzles_or_a_dictionary():
    english = [word for word in english_words() if len(word) == 6]
    puzzle = make_puzzle(random.Random(1).sample(english, 450), rows=70, cols=70, seed=1)
    assert solve(puzzle.grid, puzzle.words, rules=None, ignore_case=True).rules == "lines"
    assert solve(puzzle.grid, Lexicon(english), rules=None, ignore_case=True).rules == "paths"
    assert solve(puzzle.grid, rules=None).rules == "paths"


@pytest.mark.parametrize("rules", ["paths", "diagonal", "lines", "boggle"])
def test_the_built_in_list_matches_any_case(rules):
    expected = solve([row.lower() for row in BOARD], rules=rules)
    assert expected.matches
    assert solve(BOARD, rules=rules) == expected
    assert solve([row.title() for row in BOARD], rules=rules) == expected


def test_the_built_in_list_matches_any_case_in_tiles(tmp_path):
    (tmp_path / "grid.txt").write_text("\n".join(BOARD) + "\n")
    assert large.solve_lines(tmp_path / "grid.txt") == solve(BOARD, rules="lines")


def test_boggle_does_not_score_nothing_for_case_alone():
    with pytest.raises(GridError, match="ignore_case=True"):
        solve(BOARD, ["plate"], rules="boggle")
    assert solve(BOARD, ["plate"], rules="boggle", ignore_case=True).score == 2
    assert solve(BOARD, ["zebra"], rules="boggle").score == 0


def test_the_tile_qu_is_printed_so_among_capitals():
    assert solve([["Qu", "I"], ["E", "T"]], ["QUITE", "TIE"], rules="boggle").score == 3


def test_a_puzzles_own_phrase_is_found_where_dots_fill_out_the_grid():
    solved = solve(["STIVES", "..AB.."], ["ST. IVES"], rules="lines", all_present=True)
    assert ([match.word for match in solved.matches], solved.missing) == (["ST. IVES"], [])


def test_listed_words_too_short_for_boggle_are_counted():
    with pytest.warns(UserWarning, match="skipped 2 words"):
        assert solve(BOARD, ["AT", "PLATE", "IN"], rules="boggle").too_short == 2
    assert solve(BOARD, rules="boggle").too_short == 0
