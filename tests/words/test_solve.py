import fnmatch
import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError
from gridwise.words import Lexicon, english_words, find_all, find_path, solve
from gridwise.words.trie import walk
from tests.words import hard_cases, reference


def words_in(grid, words, diagonal=False):
    matches = find_all(grid, Lexicon(words), diagonal=diagonal, timeout=20)
    assert all(reference.is_path(grid, *match, diagonal) for match in matches)
    return [match.word for match in matches]


def test_example():
    grid = ["oaan", "etae", "ihkr", "iflv"]
    assert words_in(grid, ["oath", "pea", "eat", "rain", "eat"]) == ["eat", "oath"]


@settings(max_examples=150)
@given(reference.grids_and_words(side=3, longest=5, count=10), st.booleans())
def test_agrees_with_the_textbook(case, diagonal):
    grid, words = case
    expected = {word for word in words if reference.backtrack(grid, word, diagonal)}
    assert words_in(grid, words, diagonal) == sorted(expected, key=str.casefold)


@pytest.mark.parametrize("crowd", [0, 0.02, 16])
def test_words_below_a_crowded_prefix_are_not_lost(monkeypatch, crowd):
    monkeypatch.setattr(walk, "CROWD", crowd)
    rng = random.Random(5)
    for tiles, diagonal in product(reference.TILE_SETS, [False, True]):
        grid = [rng.choices(tiles, k=4) for _ in range(4)]
        words = {"".join(rng.choices(tiles, k=rng.randint(1, 8))) for _ in range(60)} - {""}
        expected = [
            word
            for word in sorted(words, key=str.casefold)
            if find_path(grid, word, diagonal=diagonal)
        ]
        assert words_in(grid, words, diagonal) == expected


def test_an_alphabet_of_thousands():
    letters = [chr(0x4E00 + number) for number in range(2500)]
    grid = [letters[start : start + 50] for start in range(0, 2500, 50)]
    pairs = [a + b for a, b in zip(letters, letters[50:], strict=False)]
    assert words_in(grid, pairs + [pair + pair[0] for pair in pairs]) == pairs


@pytest.mark.parametrize("diagonal", [False, True])
def test_many_words_with_a_prefix_that_fits_everywhere(diagonal):
    grid = [["a"] * 12 for _ in range(12)]
    words = ["a" * 8 + x + y for x, y in product(ascii_lowercase, repeat=2)]
    assert words_in(grid, words, diagonal) == ["a" * 10]
    grid[0][0], grid[11][11] = "b", "c"
    ends = ["aa", "ab", "ac", "ba", "ca"]
    assert words_in(grid, words, diagonal) == ["a" * 8 + end for end in ends]


def test_gives_up_at_the_time_limit():
    grid, word = hard_cases.too_hard()
    with pytest.raises(GaveUp):
        find_all(grid, [word], timeout=0.05)


@pytest.mark.parametrize("grid", [[], [[]], np.zeros((0, 3), np.uint8), [[""]]])
def test_nothing_to_search(grid):
    assert find_all(grid, ["a"]) == find_all(["a"], []) == []


def test_words_are_reported_as_given():
    assert [match.word for match in find_all(["café"], ["cafe\u0301", "Café"])] == ["cafe\u0301"]


@given(st.lists(st.text("abAжя字 ", min_size=1, max_size=4)), st.text("abAжя字 z", max_size=3))
def test_a_lexicon_is_a_set_that_keeps_its_order(words, other):
    lexicon = pickle.loads(pickle.dumps(Lexicon(iter(words))))
    assert list(lexicon) == list(dict.fromkeys(words))
    assert len(lexicon) == len(set(words))
    assert all(word in lexicon for word in words)
    assert (other in lexicon) == (other in words)


def test_an_empty_word_is_refused():
    with pytest.raises(GridError, match="word 1 of the list, '', has no letters"):
        Lexicon(["a", ""])


def test_threads_share_a_lexicon():
    lexicon = Lexicon(english_words())
    grids = np.random.default_rng(1).integers(97, 123, (8, 20, 20), dtype=np.uint8)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda grid: find_all(grid, lexicon), grids))
    assert together == [find_all(grid, lexicon) for grid in grids]


def test_the_built_in_list():
    words = english_words()
    assert words == sorted(set(words))
    assert set("".join(words)) == set(ascii_lowercase)
    assert {"a", "cafe", "color", "puzzles"} <= set(words)
    assert not {"q", "london", "colour", "nasa"} & set(words)


def test_the_built_in_list_has_no_slur_or_obscenity():
    listed = Path(__file__).parents[2] / "scripts/offensive_words.txt"
    patterns = re.sub("#.*", "", listed.read_text(encoding="utf-8")).split()
    barred = re.compile("|".join(map(fnmatch.translate, patterns)))
    assert barred.match("bullshitting")
    assert not list(filter(barred.match, english_words()))
    harmless = "assess class cockpit dicker mishit niggle peacock scrap shiitake spice swank titter"
    assert set(harmless.split()) <= set(english_words())


def test_a_list_of_ones_own_is_not_censored():
    assert [match.word for match in solve(["cr", "pa"], ["crap"]).matches] == ["crap"]
    assert "crap" not in [match.word for match in solve(["cr", "pa"]).matches]


def test_a_puzzles_own_phrases_are_traced_as_it_prints_them():
    grid, listed = ["ICEC", "MAER", "OEUF"], ["œuf!", "Ice cream", "?", "rum"]
    assert solve(grid, listed, ignore_case=True).matches == []
    found = solve(grid, listed, ignore_case=True, all_present=True).matches
    assert [(word, len(cells)) for word, cells in found] == [("Ice cream", 8), ("œuf!", 4)]
