import json
import os
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError
from gridwise.words import english_words, find_lines, make_puzzle, make_puzzles
from gridwise.words.puzzle.directions import STEPS
from gridwise.words.puzzle.placing import fitting
from gridwise.words.puzzle.shapes import SHAPES, outline
from tests.words.puzzle import reference
from tests.words.puzzle.reference import SCRIPTS, SEA, check


def size(puzzle):
    return len(puzzle.grid), len(puzzle.grid[0])


def spelled(words, **options):
    return [answer.word for answer in make_puzzle(words, seed=1, **options).answers]


@pytest.mark.slow
def test_tight_sets_fit_with_even_directions(shared):
    lists = map(json.loads, (shared / "cases/puzzle-words.jsonl").read_text().splitlines())
    spreads = []
    for words in lists:
        puzzle = make_puzzle(words, 15, 15, seed=1)
        check(puzzle)
        assert [match.word for match in puzzle.answers] == words
        spreads.append(reference.spread(puzzle))
    assert spreads.count(1) >= 13
    assert max(spreads) <= 3


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.lists(st.text("asti", min_size=1, max_size=5), min_size=1, max_size=8),
    st.sets(st.sampled_from(list(STEPS)), min_size=1),
    st.integers(0, 99),
)
def test_guarantees_hold_where_words_look_alike(words, directions, seed):
    puzzle = make_puzzle(words, seed=seed, directions=directions)
    assert puzzle.words == list(dict.fromkeys(words))
    check(puzzle)


@pytest.mark.parametrize("language", SCRIPTS)
@pytest.mark.parametrize("case", ["upper", "lower"])
def test_every_script_is_filled_from_its_own_letters(language, case):
    puzzle = make_puzzle(SCRIPTS[language], 9, 9, seed=2, language=language, case=case)
    check(puzzle)
    assert puzzle.words == SCRIPTS[language]
    assert find_lines(puzzle.grid, [answer.word for answer in puzzle.answers]) == puzzle.answers
    used = {puzzle.grid[row][col] for answer in puzzle.answers for row, col in answer.cells}
    assert {letter for row in puzzle.grid for letter in row} == used


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        (["cat", "ice cream"], {}, ["cat", "ice cream"]),
        (["cat", "T-Rex"], {}, ["CAT", "T-REX"]),
        (["Cat", "DOG"], {"case": "lower"}, ["cat", "dog"]),
        (["don't", "St. Kitts", "C++"], {}, ["DONT", "ST KITTS", "C++"]),
        (["Straße", "cafe\u0301"], {}, ["STRASSE", "CAFÉ"]),
        (["İzmir", "ılık"], {"language": "tr-TR"}, ["İZMİR", "ILIK"]),
        (["İZMİR", "ILIK"], {"language": "tr", "case": "lower"}, ["izmir", "ılık"]),
        (["İzmir", "FISH"], {"case": "lower"}, ["izmir", "fish"]),
        (["Γάτα", "μαΐστρος"], {"language": "el"}, ["ΓΑΤΑ", "ΜΑΪΣΤΡΟΣ"]),
        (["Γάτα", "Été"], {}, ["ΓΑΤΑ", "ÉTÉ"]),
        (["مُعَلِّم", "أسد"], {"language": "ar"}, ["معلم", "أسد"]),
    ],
)
def test_spelling(words, options, expected):
    assert spelled(words, **options) == expected


def test_a_hindi_syllable_is_one_cell():
    puzzle = make_puzzle(["क्षत्रिय", "किताब"], seed=1)
    assert [puzzle.grid[row][col] for row, col in puzzle.answers[0].cells] == ["क्ष", "त्रि", "य"]


def test_a_final_form_does_not_hide_a_second_sighting():
    grid = make_puzzle(["מים", "שמש"], 20, 20, seed=1).grid
    plain = [[letter.replace("ם", "מ") for letter in row] for row in grid]
    assert len(find_lines(plain, ["מימ"])) == 1


def test_words_within_words_get_a_place_and_a_notice():
    puzzle = make_puzzle(["cream", "ice cream", "level", "rat", "star"], seed=1)
    check(puzzle)
    assert puzzle.notices == [
        "'cream' is also inside 'ice cream'; it has a place of its own",
        "'rat' is also inside 'star' backwards; it has a place of its own",
    ]
    assert len(find_lines(puzzle.grid, ["level"])) == 1


def test_a_word_and_its_reverse_share_a_place_if_both_may_run_there():
    shared = make_puzzle(["stop", "pots", "river"], seed=1, directions="left right down")
    assert find_lines(shared.grid, shared.words) == shared.answers
    apart = make_puzzle(["stop", "pots", "river"], seed=1, difficulty="easy")
    check(apart)
    assert set(apart.answers[0].cells) != set(apart.answers[1].cells)
    assert "backwards" in shared.notices[0]
    assert "backwards" in apart.notices[0]


def test_a_repeat_is_listed_once():
    puzzle = make_puzzle(["Ice cream", "ice-cream", "cone"], seed=1)
    assert puzzle.words == ["Ice cream", "cone"]
    assert "listed once" in puzzle.notices[0]


def test_filler_spells_nothing_rude():
    words = ["this", "class", "hits", "sash"]
    own = ["Hat", "s i s"]
    check(make_puzzle(words, 30, 30, seed=1, avoid=own), ["hat", "sis"])
    with pytest.raises(AssertionError, match=r"hat|sis"):
        check(make_puzzle(words, 30, 30, seed=1), ["hat", "sis"])


def test_the_last_check_refuses_bad_filler(monkeypatch):
    def careless(grid, width, cells, pool, watchlist, rng):
        for cell in cells:
            grid[cell] = rng.choice(pool)
        return True

    monkeypatch.setattr(fitting, "fill", careless)
    monkeypatch.setattr(fitting, "larger_sizes", lambda *given: [])
    with pytest.raises(GridError):
        make_puzzle(["cat"], 30, 30, seed=1)


@pytest.mark.parametrize("words", [["a"], ["ab"], ["aa", "aaa"], ["да"], [*"abcdefghijklm"]])
def test_too_few_letters_are_eked_out_from_the_same_script(words):
    puzzle = make_puzzle(words, 8, 8, seed=1)
    check(puzzle)
    assert "filler has others" in puzzle.notices[-1]
    assert {letter.isascii() for row in puzzle.grid for letter in row} == {words[0].isascii()}


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        (SEA, {"difficulty": "easy"}, ["right", "down"]),
        (SEA, {"difficulty": "Medium"}, ["right", "down", "down-right", "up-right"]),
        (SEA, {}, list(STEPS)),
        (SEA, {"directions": ["NE", "left_up", "up"]}, ["up-right", "up", "up-left"]),
        (SCRIPTS["he"], {"difficulty": "easy"}, ["down", "left"]),
    ],
)
def test_directions_are_even(words, options, expected):
    puzzle = make_puzzle(words, seed=3, **options)
    check(puzzle)
    assert puzzle.directions == expected
    assert reference.spread(puzzle) <= 1


def test_sizes():
    assert size(make_puzzle(["cat", "dog", "pig"], seed=1)) == (5, 5)
    assert size(make_puzzle(SEA, seed=1)) == (12, 12)
    assert size(make_puzzle(SEA, cols=30, seed=1)) == (5, 30)
    assert make_puzzle(["cat"], 1, 3, seed=1, difficulty="easy").grid == [["c", "a", "t"]]


def test_a_large_grid_is_used_all_over():
    words = random.Random(1).sample(list(english_words()), 100)
    puzzle = make_puzzle(words, 60, 60, seed=1)
    check(puzzle)
    middles = np.array([answer.cells[len(answer.cells) // 2] for answer in puzzle.answers])
    assert np.bincount(middles // 20 @ [3, 1], minlength=9).max() <= 25


@pytest.mark.parametrize(
    ("rows", "cols", "options"),
    [
        (5, 5, {}),
        (9, 9, {}),
        (2, 30, {}),
        (3, None, {"directions": ["down"]}),
        (10, 10, {"shape": "star"}),
        (11, 11, {"message": "A message that needs rather more room than there is"}),
    ],
)
def test_a_refusal_names_a_size_that_works(rows, cols, options):
    with pytest.raises(GridError, match="no way to fit") as refusal:
        make_puzzle(SEA, rows, cols, seed=1, **options)
    named = re.search(r"(\d+)x(\d+) works", str(refusal.value))
    check(make_puzzle(SEA, int(named[1]), int(named[2]), seed=1, **options))


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(shape):
    puzzle = make_puzzle(SEA, seed=1, shape=shape)
    check(puzzle)
    cells = np.array(puzzle.grid) != ""
    assert (cells == outline(shape, *size(puzzle))).all()
    assert (cells == cells[:, ::-1]).all()
    assert 0.4 < cells.mean() < 0.85


def test_a_mask_sets_the_size_or_is_stretched():
    rows = ["#####", "#...#", "#####", "##"]
    wanted = np.array([[mark == "#" for mark in row.ljust(5)] for row in rows])
    for mask in (rows, wanted, wanted.astype(int).tolist()):
        assert (wanted == (np.array(make_puzzle(["otter"], mask=mask).grid) != "")).all()
    doubled = np.array(make_puzzle(["otter"], 8, 10, mask=rows).grid) != ""
    assert (doubled == wanted.repeat(2, 0).repeat(2, 1)).all()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("side", [None, 25])
def test_the_message_is_in_the_first_unused_cells(seed, side):
    puzzle = make_puzzle(SEA, side, side, seed=seed, message="Class, no crab is an eel!")
    check(puzzle)
    used = {cell for answer in puzzle.answers for cell in answer.cells}
    left = [letter for cell, letter in np.ndenumerate(puzzle.grid) if cell not in used]
    assert "".join(left).startswith("CLASSNOCRABISANEEL")


def test_a_hebrew_message_is_read_from_the_right():
    puzzle = make_puzzle(SCRIPTS["he"], seed=1, message="כל הכבוד")
    cells = puzzle.message_cells
    assert cells == sorted(cells, key=lambda cell: (cell[0], -cell[1]))
    assert "".join(puzzle.grid[row][col] for row, col in cells) == "כלהכבוד"


def test_a_seed_gives_one_puzzle_in_every_process():
    words = set(SEA + SCRIPTS["hi"])
    call = f"make_puzzle({words!r}, seed=7, message='hello', avoid={{'ea', 'oo'}})"
    code = f"from gridwise.words import make_puzzle; print({call}.to_json())"
    for hashing in "12":
        env = os.environ | {"PYTHONHASHSEED": hashing, "PYTHONUTF8": "1"}
        printed = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True)
        assert printed.stdout.decode().strip() == eval(call).to_json()


def test_a_chosen_seed_is_reported():
    puzzle = make_puzzle(SEA)
    assert make_puzzle(SEA, seed=puzzle.seed) == puzzle != make_puzzle(SEA)


def test_copies_differ():
    grids = [puzzle.grid for puzzle in make_puzzles(["cat"], 2, rows=1, cols=3, seed=1)]
    assert sorted(grids) == [[[*"cat"]], [[*"tac"]]]
    with pytest.raises(GridError, match="only 2 of 3"):
        make_puzzles(["cat"], 3, rows=1, cols=3, seed=1)


def test_jupyter_shows_the_answers():
    assert make_puzzle(["cat", "dog"], seed=1)._repr_svg_().count("<polyline") == 2


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ("cat", {}, "list of strings"),
        (None, {}, "list of strings"),
        ([], {}, "no words"),
        (["cat", 3], {}, "word 1 of the list must be a string"),
        (["cat", " - ?"], {}, "word 1 .* has no letters"),
        (["c\x1bat"], {}, "control character"),
        (["c\ud800"], {}, "control character"),
        (["ab" * 101], {}, "limit of 200 letters"),
        (["a" * 10**6], {}, "limit of 300 characters"),
        (map(str, range(10**12)), {}, "limit of 2,000"),
        (["cat"], {"rows": 0}, "rows must be 1 or more"),
        (["cat"], {"cols": 2.5}, "whole number"),
        (["cat"], {"rows": 10**6, "cols": 10**6}, "limit of 200"),
        (["cat"], {"seed": -1}, "seed"),
        (["cat"], {"difficulty": "evil"}, "easy, medium or hard"),
        (["cat"], {"difficulty": "easy", "directions": ["up"]}, "not both"),
        (["cat"], {"directions": []}, "no direction"),
        (["cat"], {"directions": ["up-down"]}, "unknown direction"),
        (["cat"], {"directions": 3}, "list of names"),
        (["cat"], {"shape": "blob"}, "unknown shape"),
        (["cat"], {"shape": "star", "mask": ["###"]}, "not both"),
        (["cat"], {"mask": ["..."]}, "no cells"),
        (["cat"], {"mask": [[1, 1], [1]]}, "equally long"),
        (["cat"], {"mask": 5}, "rows of text"),
        (["cat"], {"case": "title"}, "'upper' or 'lower'"),
        (["cat"], {"language": "Turkish"}, "two-letter code"),
        (["cat"], {"avoid": "dog"}, "list of strings"),
        (["cat"], {"title": None}, "title must be a string"),
        (["a", "cat"], {"message": "bravo"}, "in the message too"),
    ],
)
def test_bad_input(words, options, cause):
    with pytest.raises(GridError, match=cause):
        make_puzzle(words, **options)


def test_a_mask_may_be_an_array_of_floats():
    assert size(make_puzzle(["cat"], mask=np.ones((4, 6)))) == (4, 6)


def test_a_word_with_few_places_finds_one_in_a_large_grid():
    word = "".join(random.Random(1).choices("bdeghjlmnpqrvwxyz", k=90))
    for seed in range(3):
        assert make_puzzle([word], 90, 90, seed=seed, directions="up-left").answers[0].cells[
            -1
        ] == (0, 0)


def test_a_message_needs_letters():
    with pytest.raises(GridError, match="has no letters"):
        make_puzzle(["cat"], message="?!")


def test_copies_take_iterators_and_report_progress():
    calls = []
    puzzles = make_puzzles(
        iter(SEA), 3, seed=4, avoid=iter(["ee"]), progress=lambda *call: calls.append(call)
    )
    assert calls == [(1, 3), (2, 3), (3, 3)]
    assert puzzles[2] == make_puzzle(SEA, *size(puzzles[0]), seed=6, avoid=["ee"])
    for copies in (0, 201, 1.5):
        with pytest.raises(GridError, match="copies must be"):
            make_puzzles(SEA, copies)
