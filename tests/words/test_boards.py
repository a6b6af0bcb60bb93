import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, words
from gridwise.words.boards import make
from gridwise.words.boards.tiles import _DICE
from tests.words import reference

ENGLISH = words.Lexicon(words.english_words())
SMALL = ["aba", "abc", "cab", "abba", "baca", "cabba", "bbc"]


def score(board, lexicon=ENGLISH):
    return sum(words.boggle_points(m.word) for m in words.find_all(board, lexicon, diagonal=True))


def can_roll(letters, dice):
    """Bipartite matching, by augmenting paths."""
    taken = {}

    def assign(at, seen):
        for die in (die for die in range(len(dice)) if letters[at] in dice[die]):
            if die not in seen and (seen.add(die) or die not in taken or assign(taken[die], seen)):
                taken[die] = at
                return True
        return False

    return all(assign(at, set()) for at in range(len(letters)))


@pytest.mark.parametrize("side", [4, 5])
def test_the_usual_sizes_are_rolled_from_dice(side):
    boards = [words.make_board(side, side, seed=seed) for seed in range(100)]
    for board in boards:
        assert can_roll([tile[0] for row in board for tile in row], _DICE[side, side].split())
    tiles = {tile for board in boards for row in board for tile in row}
    assert ("qu" in tiles, "q" in tiles, len(tiles)) == (True, False, 26)
    assert words.make_board(side, side, seed=3) == boards[3] != boards[4]
    capitals = words.make_board(side, side, seed=3, lexicon=map(str.upper, ENGLISH))
    assert capitals == [[tile.upper() for tile in row] for row in boards[3]]


def test_the_dice_are_those_of_the_outside_boards(shared):
    boards = (shared / "cases/boggle-dice-4x4.txt").read_text().split()
    assert all(can_roll(board, _DICE[4, 4].split()) for board in boards[:300])


def test_other_alphabets_follow_their_frequencies():
    board = words.make_board(60, 50, seed=1, lexicon=["жжжकि", "ж-é", "Ж"])
    counts = Counter(tile for row in board for tile in row)
    assert counts == pytest.approx({"ж": 2000, "कि": 500, "é": 500}, rel=0.15)


@pytest.mark.parametrize("seed", range(20))
def test_a_board_to_order(seed):
    word = random.Random(seed).choice(["puzzles", "quickly", "Strange", "ice-pick"])
    order = {"seed": seed, "min_score": 200, "max_score": 300, "containing": [word]}
    board = words.make_board(4, 4, **order)
    assert 200 <= score(board) <= 300
    assert words.find_path(board, word.replace("-", "").lower(), diagonal=True)
    assert board == words.make_board(4, 4, **order)


@pytest.mark.parametrize(
    ("rows", "cols", "low", "high"),
    [(4, 4, 0, 0), (4, 4, 777, 777), (3, 4, 850, None), (1, 9, 15, None), (9, 9, None, 300)],
)
def test_any_range_at_any_size(rows, cols, low, high):
    board = words.make_board(rows, cols, seed=1, min_score=low, max_score=high)
    assert (len(board), len(board[0])) == (rows, cols)
    assert (low or 0) <= score(board) <= (10**9 if high is None else high)


@settings(max_examples=25)
@given(st.integers(0, 9999))
def test_words_that_share_a_board_are_fitted_again(seed):
    found = words.find_all(words.make_board(4, 4, seed=seed), ENGLISH, diagonal=True)
    wanted = sorted((m.word for m in found), key=len)[-5:]
    board = words.make_board(4, 4, seed=seed + 1, containing=wanted)
    assert all(reference.paths(board, word, True) for word in wanted)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"min_score": 5, "max_score": 4}, "min_score is above max_score"),
        ({"min_score": 10**7}, "the points of all words"),
        ({"max_score": 4, "containing": ["puzzles"]}, "max_score is below 5"),
        ({"containing": ["a" * 17]}, "needs 17 cells"),
        ({"containing": ["abcdefghi", "jklmnoprs"]}, "together the words need 18"),
        ({"containing": ["qat"]}, "Q without a U"),
        ({"containing": ["?"]}, "not made of letters"),
        ({"containing": "cat"}, "list of strings"),
        ({"lexicon": []}, "no letters"),
    ],
)
def test_the_plainly_impossible_is_an_error(order, message):
    with pytest.raises(GridError, match=message):
        words.make_board(4, 4, **order)


def test_what_is_not_found_is_given_up(monkeypatch):
    monkeypatch.setattr(make, "MAX_BOARD_WORK", 50_000)
    with pytest.raises(GaveUp, match="the nearest had"):
        words.make_board(3, 3, min_score=5000)
    with pytest.raises(GaveUp, match="no way to fit"):
        words.make_board(1, 4, containing=["ab", "ac", "ad"])
    with pytest.raises(GaveUp, match="time limit"):
        words.make_board(4, 4, min_score=5000, timeout=0)


@pytest.mark.parametrize("shape", [(2, 3), (1, 5), (3, 2)])
def test_scores_of_any_shape_and_the_best_of_all_boards(shape):
    texts = ["".join(letters) for letters in product("abc", repeat=shape[0] * shape[1])]
    scores = words.boggle_scores(texts, SMALL, shape=shape)
    for text, points in list(zip(texts, scores, strict=True))[::7]:
        rows = [text[at : at + shape[1]] for at in range(0, len(text), shape[1])]
        assert points == reference.boggle_score(rows, SMALL)
    best = words.best_board(*shape, SMALL, seed=1)
    assert best.score == scores.max() == reference.boggle_score(best.grid, SMALL)
    assert best == words.best_board(*shape, SMALL, seed=1, workers=1)


def test_a_board_of_another_shape_is_named():
    assert words.boggle_scores(["quiet", "qiet"], ["quite"]).tolist() == [2, 2]
    with pytest.raises(GridError, match="board 1, 'abcd', has 4 letters: expected 6"):
        words.boggle_scores(["abcdef", "abcd"], SMALL, shape=(2, 3))


def test_the_proven_best_3x3(shared):
    enable = (shared / "data/enable2k.txt").read_text().split()
    assert words.best_board(3, 3, enable, seed=1).score == 545


@pytest.mark.slow
@pytest.mark.parametrize("side", [4, 9])
def test_a_time_limit_and_ctrl_c_give_the_best_so_far(side):
    def interrupt(found):
        raise KeyboardInterrupt

    timed = words.best_board(side, side, ENGLISH, timeout=0.3)
    stopped = words.best_board(side, side, ENGLISH, timeout=600, progress=interrupt)
    assert (timed.interrupted, stopped.interrupted) == (False, True)
    assert (timed.score, stopped.score) == (score(timed.grid), score(stopped.grid))


def test_the_command(run):
    order = "words", "board", "--seed", 5, "--min-score", 100, "--containing", "quiz,zip"
    data = run(*order, "--json").json
    assert data["grid"] == words.make_board(4, 4, seed=5, min_score=100, containing=["quiz", "zip"])
    solved = run("words", "solve", "-", "--boggle", "--json", stdin=run(*order).out).json
    assert solved["score"] == data["score"] == score(data["grid"])
    best = run("words", "board", "--best", "--rows", 2, "--timeout", 0.2, "--words", "tea,eat,ate")
    assert "a better one may exist. 3 points." in best.err
    assert "--min-score is above" in run("words", "board", "--min-score", 9, "--max-score", 1).err


def test_a_solved_board_is_drawn_with_its_words_and_one_path_on_request(run):
    solve = "words", "solve", "pers/late/sind", "--boggle", "-o", "board.svg"
    run(*solve)
    plain = Path("board.svg").read_text("utf-8")
    run(*solve, "--show", "PLATE")
    shown = Path("board.svg").read_text("utf-8")
    assert "5 letters, 2 points: " in plain
    assert (plain.count("<polyline"), shown.count("<polyline")) == (0, 1)
    assert "'zebra' is not among" in run(*solve, "--show", "zebra").err


def test_a_large_board_has_the_score_that_solving_it_gives():
    listed = ["tea", "quit", "seat", "it", "question"]
    found = words.best_board(101, 100, listed, seed=1, timeout=0.3)
    assert found.score == words.solve(found.grid, listed, rules="boggle").score > 0
