import random

import numpy as np
import pytest

from gridwise import GridError
from gridwise.words import Lexicon, boggle_scores, find_all, find_path


def score(board, words):
    side = round(len(board) ** 0.5)
    tiles = [{"q": "qu"}.get(letter, letter) for letter in board]
    grid = [tiles[start : start + side] for start in range(0, len(tiles), side)]
    points = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 3, 7: 5}
    return sum(points.get(len(w), 11) for w in set(words) if find_path(grid, w, diagonal=True))


@pytest.fixture(scope="module")
def enable(shared):
    return Lexicon((shared / "data/enable2k.txt").read_text().split())


def test_published_boards(enable):
    boards = ["perslatgsineters", "streaedlp", "qaicdrneetasnnil"]
    assert boggle_scores(boards, enable).tolist() == [3625, 545, 1391]
    grid = [["qu", "a", "i", "c"], "drne", "etas", "nnil"]
    assert sum(len(match.word) > 2 for match in find_all(grid, enable, diagonal=True)) == 456


def test_rolled_boards(shared, enable):
    boards = (shared / "cases/boggle-dice-4x4.txt").read_text().split()
    assert boggle_scores(boards, enable).sum() == 2_810_976


@pytest.mark.parametrize("letters", ["abc", "abqu", "абвq", "abcdefgh"])
@pytest.mark.parametrize("others", ["", "0123456789ABCDEFGHIJKLMNOPRSTUVWXYZ"])
def test_agrees_with_tracing_each_word(letters, others):
    rng = random.Random(6)
    words = ["".join(rng.choices(letters, k=rng.randint(1, 9))) for _ in range(150)]
    words = [word.replace("q", rng.choice(["qu", "qu", "q"])) for word in words]
    words += [other * 500 for other in others]  # leaves only long spellings for the letters
    boards = ["".join(rng.choices(letters, k=side**2)) for side in (4, 1, 2, 3, 4, 5, 8, 9)]
    assert boggle_scores(boards, words).tolist() == [score(board, words) for board in boards]


def test_a_board_with_too_many_paths_to_list():
    assert boggle_scores(["a" * 36], ["a" * length for length in range(1, 40)]) == [12 + 29 * 11]


def test_qu_is_two_letters_in_either_case():
    assert boggle_scores(["qite", "QITE"], ["quite", "qit", "QUIT"]).tolist() == [2, 1]


def test_no_boards():
    scores = boggle_scores([], ["a"])
    assert scores.shape == (0,)
    assert np.issubdtype(scores.dtype, np.integer)


@pytest.mark.parametrize(
    ("boards", "message"),
    [
        ("abcd", "the boards must be a list of strings"),
        (["abcd", "abc"], "board 1, 'abc', has 3 letters"),
        (["абв"], "board 0, 'абв', has 3 letters"),
        ([""], "has 0 letters"),
        ([7], "board 0 of the list must be a string"),
    ],
)
def test_bad_boards(boards, message):
    with pytest.raises(GridError, match=message):
        boggle_scores(boards, ["abc"])
