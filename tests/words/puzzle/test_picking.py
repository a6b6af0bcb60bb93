"""`pick` draws some of a longer list's words."""

import io
from itertools import combinations
from pathlib import Path

import pytest

import gridwise
from gridwise.words import make_puzzle, make_puzzles

WORDS = ["ox", "hen", "goat", "sheep", "donkey", "hippopotamus"]


def test_no_draw_repeats_until_all_are_made_and_the_grids_are_of_one_size():
    puzzles = make_puzzles([*WORDS, "H-E-N"], 17, pick=2, seed=1, case="upper")
    draws = [tuple(puzzle.words) for puzzle in puzzles]
    assert sorted(draws[:15]) == sorted(combinations(WORDS, 2))
    assert draws[15] != draws[16]
    [(rows, cols)] = {(len(puzzle.grid), len(puzzle.grid[0])) for puzzle in puzzles}
    last = puzzles[-1]
    assert make_puzzle(WORDS, rows, cols, pick=2, seed=last.seed, case="upper") == last


def test_a_drawn_word_keeps_its_clue():
    clues = {word: f"Clue {number}" for number, word in enumerate(WORDS)}
    puzzle = make_puzzle(WORDS, clues=clues, pick=3, seed=2)
    assert puzzle.clues == {word: clues[word] for word in puzzle.words}
    assert (len(puzzle.answers), puzzle.notices) == (3, [])


def test_a_short_list_is_used_whole_and_a_bad_number_is_refused():
    puzzle = make_puzzle(WORDS, pick=7, seed=1)
    assert puzzle.words == WORDS
    assert puzzle.notices == ["the list has only 6 words, so all are used"]
    for pick in 0, -1, 2.5, "3":
        with pytest.raises(gridwise.GridError, match="pick"):
            make_puzzle(WORDS, pick=pick)


def test_a_book_draws_from_each_list():
    book = gridwise.save_book({"One": WORDS, "Two": WORDS[:4]}, io.BytesIO(), pick=3, seed=1)
    assert [len(puzzle.words) for puzzle in book.puzzles] == [3, 3]


def test_the_command_repeats_by_seed(run):
    Path("words.txt").write_text("\n".join(WORDS))
    arguments = "words", "puzzle", "words.txt", "--pick", 4, "--copies", 3, "--seed", 5, "--json"
    made = run(*arguments).json
    assert made == run(*arguments).json
    assert len({tuple(puzzle["words"]) for puzzle in made["puzzles"]}) == 3
