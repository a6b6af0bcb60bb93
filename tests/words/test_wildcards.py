"""A wildcard is one letter of the word as it is spelled, even one that folds to several."""

import random
from itertools import pairwise, product

import pytest

from gridwise import GridError, large, words
from gridwise.words.trie import walk

FOLDED = {"ß": "ss", "œ": "oe"}
LOOSE = {"wildcard": "?", "ignore_case": True, "ignore_accents": True}
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def spells(tiles, word):
    """The reference: the folded word, in which a wildcard takes a letter or a whole ligature."""
    text, ligatures = "", set()
    for letter in word:
        if letter in FOLDED:
            ligatures.add(len(text))
        text += FOLDED.get(letter, letter)
    places = {0}
    for tile in tiles:
        if tile == "?":
            places = {at + 1 for at in places} | {at + 2 for at in places & ligatures}
        else:
            tile = FOLDED.get(tile, tile)
            places = {at + len(tile) for at in places if text.startswith(tile, at)}
    return len(text) in places


def all_paths(rows, cols):
    paths = [(cell,) for cell in product(range(rows), range(cols))]
    for path in paths:
        for down, right in STEPS:
            row, col = path[-1][0] + down, path[-1][1] + right
            if 0 <= row < rows and 0 <= col < cols and (row, col) not in path:
                paths.append((*path, (row, col)))
    return paths


def is_line(path):
    return len({(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}) <= 1


@pytest.mark.parametrize("crowd", [0, 16])
def test_every_search_agrees_with_the_reference(monkeypatch, crowd):
    monkeypatch.setattr(walk, "CROWD", crowd)
    rng, paths = random.Random(crowd), all_paths(2, 3)
    for _ in range(25):
        grid = [rng.choices("soeß??", k=3) for _ in range(2)]
        made = ("".join(rng.choices("soeßœ", k=rng.randint(1, 4))) for _ in range(6))
        listed = list({word.casefold().replace("œ", "oe"): word for word in made}.values())
        fitting = {
            word: [path for path in paths if spells([grid[r][c] for r, c in path], word)]
            for word in listed
        }
        for word in listed:
            found = list(words.find_paths(grid, word, diagonal=True, **LOOSE))
            assert sorted(map(tuple, found)) == sorted(fitting[word])
            assert words.find_path(grid, word, diagonal=True, **LOOSE) == next(iter(found), None)
        matches = words.find_all(grid, words.Lexicon(listed), diagonal=True, **LOOSE)
        assert sorted(match.word for match in matches) == sorted(filter(fitting.get, listed))
        assert all(tuple(cells) in fitting[word] for word, cells in matches)
        lines = [(word, sorted(cells)) for word, cells in words.find_lines(grid, listed, **LOOSE)]
        places = {(w, tuple(sorted(p))) for w in listed for p in fitting[w] if is_line(p)}
        assert sorted(lines) == sorted((word, list(cells)) for word, cells in places)


@pytest.mark.parametrize("rules", ["paths", "diagonal", "lines", "boggle"])
@pytest.mark.parametrize(
    ("row", "found"),
    [("stra?e", ["straße"]), ("C?UR", ["cœur"]), ("c??ur", ["cœur"]), ("mi?", [])],
)
def test_known_words(rules, row, found):
    listed = ["strasse", "straße", "cœur", "miss"]
    solved = words.solve([row], listed, rules=rules, **LOOSE)
    assert {match.word for match in solved.matches} == set(found)


def test_boggle_scores():
    scores = words.boggle_scores(
        ["stra?e"], ["straße"], shape=(1, 6), wildcard="?", ignore_case=True
    )
    assert scores.tolist() == [3]


def test_across_tiles(tmp_path):
    grid = tmp_path / "grid.txt"
    grid.write_text("xxstra?exx\nxxxxxxxxxx\n")
    cells = [(0, col) for col in range(2, 8)]
    assert large.find_path(grid, "straße", tile=3, **LOOSE) == cells
    assert large.find_lines(grid, ["strasse", "straße"], tile=3, **LOOSE) == [("straße", cells)]


def test_a_word_of_too_many_ligatures_is_refused():
    with pytest.raises(GridError, match="the limit is 8"):
        words.find_path(["??"], "ß" * 40, **LOOSE)
