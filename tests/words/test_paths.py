import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError
from gridwise.core.cells import AROUND, SIDES, neighbours
from gridwise.words import find_path
from tests.words import reference


def test_examples():
    assert find_path(["ABC", "DEF"], "ABED") == [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert find_path(["ABC", "DEF"], "AE") is None
    assert find_path(["ABC", "DEF"], "AE", diagonal=True) == [(0, 0), (1, 1)]
    assert find_path(["ABC", "DEF"], "ABA") is None
    assert find_path(["ABC", "DEF"], "abed") is None
    grid = ["LLABLD", "GABALL", "ABCBJA", "LEDHIL"]
    assert reference.is_path(grid, "GABALJIHDCBA", find_path(grid, "GABALJIHDCBA"), False)


@settings(max_examples=300)
@given(reference.grids_and_words(longest=6), st.booleans())
def test_agrees_with_the_textbook(case, diagonal):
    grid, (word,) = case
    path = find_path(grid, word, diagonal=diagonal)
    assert path == reference.backtrack(grid, word, diagonal)
    assert path is None or reference.is_path(grid, word, path, diagonal)


def test_holes_and_tiles():
    assert find_path([["A", "", "B"]], "AB") is None
    assert find_path([["Qu", "i", "t"]], "Quit") == [(0, 0), (0, 1), (0, 2)]
    assert find_path([["Qu", "i", "t"]], "uit") is None
    assert find_path([["i", "Qu"]], "iQ") is None
    assert find_path(np.array([["A", ""]]), "A\0") is None


def test_letters_of_any_script():
    assert find_path(["cafe\u0301"], "café") == find_path(["café"], "cafe\u0301") is not None
    assert find_path(["café"], "cafe") is None
    assert find_path(["किताब"], "किताब") == [(0, 0), (0, 1), (0, 2)]
    assert find_path(np.array([[65]], np.uint8), "Ł") is None  # its low byte is that of A
    many = "".join(chr(0x4E00 + number) for number in range(300))
    assert find_path([many], many[::-1]) == [(0, col) for col in reversed(range(300))]


@pytest.mark.parametrize("diagonal", [False, True])
def test_finds_a_word_at_every_place_of_a_large_array(diagonal):
    for cell in range(0, 70 * 70, 13):
        grid = np.full((70, 70), ord("x"), np.uint8)
        row, col = divmod(cell, 70)
        second = (row - 1 if row else 1), (col if not diagonal else col - 1 if col else 1)
        grid[row, col], grid[second] = b"ab"
        assert find_path(grid, "ab", diagonal=diagonal) == [(row, col), second]


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("shape", [(260, 260), (2, 40_000), (40_000, 2)])
def test_a_large_array_is_sifted_without_loss(shape, diagonal):
    rng = random.Random(4)
    for _ in range(200):
        path = [tuple(rng.choice([0, side - 1, rng.randrange(side)]) for side in shape)]
        while len(path) < 3:
            ways = AROUND if diagonal else SIDES
            path.append(rng.choice([c for c in neighbours(path[-1], shape, ways) if c not in path]))
        grid = np.zeros(shape, np.uint8)
        grid[tuple(zip(*path, strict=True))] = list(b"abc")
        assert find_path(grid, "abc", diagonal=diagonal) == path
        assert find_path(grid, "aba", diagonal=diagonal) is None


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_large_array_gives_the_textbook_path(diagonal):
    for seed in range(8):
        grid = np.random.default_rng(seed).integers(97, 103, (260, 260), dtype=np.uint8)
        expected = reference.backtrack(grid, "abcd", diagonal)
        assert find_path(grid, "abcd", diagonal=diagonal) == expected


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("shape", [(150, 1024), (151, 1025), (90, 2055), (1050, 129), (12, 70_000)])
def test_bands_of_rows_are_sifted_without_loss(shape, diagonal):
    rng, (rows, cols) = random.Random(5), shape
    for turn in range(100):
        path = [
            ((-1 - turn % 30) % rows, rng.choice([0, 1, 2, 1024, 1025, 1026, -1, -2, turn]) % cols)
        ]
        word = "abcdef"[: 3 + turn % 4]
        while len(path) < len(word):
            near = neighbours(path[-1], shape, AROUND if diagonal else SIDES)
            path.append(rng.choice([c for c in near if c not in path] or [None]))
            path = path[:1] if path[-1] is None else path
        grid = np.zeros(shape, np.uint8)
        grid[tuple(zip(*path, strict=True))] = list(word.encode())
        assert find_path(grid, word, diagonal=diagonal) == path
        assert find_path(grid, word + "a", diagonal=diagonal) is None


def test_the_first_path_of_a_band_need_not_be_its_leftmost():
    for top in range(70, 76):
        grid = np.zeros((90, 2100), np.uint8)
        grid[top, -4:] = grid[top + 1, 5:9] = list(b"abcd")
        assert find_path(grid, "abcd")[0] == (top, 2096)


def test_a_hard_patch_among_the_bands_is_left_to_reasoning():
    grid = np.zeros((400, 1000), np.uint8)
    grid[200:300] = ord("a")
    assert find_path(grid, "aaaaz", diagonal=True) is None
    grid[300, 500] = ord("z")
    assert find_path(grid, "aaaaz", diagonal=True)[-1] == (300, 500)


def test_a_path_prints_as_a_list_and_keeps_its_methods_in_a_pickle():
    path = find_path(["AB"], "AB")
    assert repr(path) == "[(0, 0), (0, 1)]"
    assert pickle.loads(pickle.dumps(path)).to_dict() == {"found": True, "path": [[0, 0], [0, 1]]}


def test_awkward_arrays():
    grid = np.array([list("AxBxC"), list("DxExF")])
    codes = grid.astype("S1").view(np.uint8)
    codes.flags.writeable = False
    for array in grid[:, ::2], codes[:, ::2], np.asfortranarray(codes[:, ::2]):
        assert find_path(array, "ABED") == [(0, 0), (0, 1), (1, 1), (1, 0)]
    for empty in [], [[]], [""], np.zeros((0, 4), np.uint8):
        assert find_path(empty, "A") is None


def test_a_word_of_a_million_letters():
    assert len(find_path(np.full((1000, 1000), 65, np.uint8), "A" * 10**6)) == 10**6
    assert find_path(np.full((1000, 1000), 65, np.uint8), "A" * (10**6 + 1)) is None


@pytest.mark.parametrize(
    ("grid", "word", "options", "message"),
    [
        (["AB"], "", {}, "the word is empty"),
        (["AB"], 5, {}, "must be a string"),
        (["AB", "C"], "A", {}, "row 1 has 1 cells"),
        (np.array([[65, 200]], np.uint8), "A", {}, "200 at row 0, column 1 is not ASCII"),
        (["AB"], "A", {"timeout": -1}, "timeout must be"),
    ],
)
def test_bad_input(grid, word, options, message):
    with pytest.raises(GridError, match=message):
        find_path(grid, word, **options)
