"""find_paths, and the wildcard in every search."""

import math
import tracemalloc
from itertools import islice, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, large, words
from gridwise.core._clock import Clock
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.hard.search import reason_out
from gridwise.words.trie import walk
from tests.words import hard_cases, reference


@st.composite
def with_wildcards(draw, count=1):
    grid, listed = draw(reference.grids_and_words(side=3, longest=5, count=count))
    return [[draw(st.sampled_from([tile, tile, "?"])) for tile in row] for row in grid], listed


@settings(max_examples=300)
@given(with_wildcards(), st.booleans(), st.sampled_from(["?", None]))
def test_every_path_comes_once(case, diagonal, wildcard):
    grid, [word] = case
    expected = reference.paths(grid, word, diagonal, wildcard)
    how = {"diagonal": diagonal, "wildcard": wildcard}
    assert list(words.find_paths(grid, word, **how)) == expected
    assert words.find_path(grid, word, **how) == next(iter(expected), None)


class NoBacktracking(LetterGrid):
    def trace(self, *_):
        return None


@settings(max_examples=200)
@given(with_wildcards(), st.booleans())
def test_the_reasoning_knows_wildcards(case, diagonal):
    grid, [word] = case
    letters = NoBacktracking(*Folding.of(False, False, "?").board(check_letters(grid)))
    path = reason_out(letters, word, diagonal, Clock(math.inf))
    assert path in (reference.paths(grid, word, diagonal, "?") or [[]])


@pytest.mark.parametrize("crowd", [walk.CROWD, 0])
@given(with_wildcards(count=6), st.booleans())
def test_many_words_with_wildcards(monkeypatch, crowd, case, diagonal):
    monkeypatch.setattr(walk, "CROWD", crowd)
    grid, listed = case
    expected = {word: reference.paths(grid, word, diagonal, "?") for word in listed}
    found = words.find_all(grid, listed, diagonal=diagonal, wildcard="?")
    assert [match.word for match in found if match.cells not in expected[match.word]] == []
    assert sorted(match.word for match in found) == sorted(filter(expected.get, expected))


@given(with_wildcards(count=6))
def test_lines_with_wildcards(case):
    grid, listed = case
    expected = {
        (word, min(tuple(path), tuple(path[::-1])))
        for word in listed
        for path in reference.paths(grid, word, True, "?")
        if len({(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}) < 2
    }
    found = words.find_lines(grid, listed, wildcard="?")
    assert sorted((word, min(tuple(at), tuple(at[::-1]))) for word, at in found) == sorted(expected)


def test_a_wildcard_in_tiles():
    pytest.importorskip("dask")
    grid, how = ["C?T", "xx?"], {"wildcard": "?", "ignore_case": True}
    assert large.find_path(grid, "cuts", tile=1, **how) == [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert (
        large.find_lines(grid, ["cot?"], tile=2, **how)
        == words.find_lines(grid, ["cot?"], **how)
        != []
    )


def test_a_wildcard_in_boggle():
    listed = ["tie", "toe", "quiet", "tee"]
    assert words.boggle_scores(["t?ex", "tiex"], listed, wildcard="?").tolist() == [3, 1]
    with pytest.raises(GridError, match="wildcard must be"):
        words.find_all(["C?T", "xx?"], listed, wildcard="")


def test_paths_are_lazy_and_checked_at_once():
    many = words.find_paths(["a" * 8] * 8, "a" * 40, diagonal=True)
    tracemalloc.start()
    count, peak = sum(1 for _ in islice(many, 20_000)), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 100_000) == (20_000, True)
    with pytest.raises(GridError, match="empty"):
        words.find_paths(["a"], "")
    with pytest.raises(GaveUp):
        sum(1 for _ in words.find_paths(["a" * 8] * 8, "a" * 40, timeout=0.01))


@pytest.mark.parametrize("family", hard_cases.FAMILIES)
def test_the_first_path_needs_no_more_than_find_path(family):
    grid, word, diagonal, exists = hard_cases.make(family, 1)
    assert (next(words.find_paths(grid, word, diagonal=diagonal), None) is not None) == exists


@given(st.lists(st.text("abé", min_size=1, max_size=3), max_size=5))
def test_has_prefix(listed):
    lexicon = words.Lexicon(listed)
    for text in ("".join(some) for size in range(4) for some in product("abéz", repeat=size)):
        assert lexicon.has_prefix(text) == any(word.startswith(text) for word in listed)


def test_the_command_lists_the_paths(run):
    find = "words", "find", "ab/?a", "ab", "--all", "--wildcard", "?"
    assert run(*find).out == "0,0 0,1\n0,0 1,0\n1,1 0,1\n1,1 1,0\n"
    assert run(*find, "--json").json["count"] == 4
    assert run("words", "find", "ab/ba", "ab", "--all", "--lines").out.count("\n") == 4
    assert run("words", "find", "ab/cd", "ad", "--all")[:2] == (1, "No path spells 'ad'.\n")
