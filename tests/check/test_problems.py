"""The inputs are legal, and the expected answers agree with the textbook methods."""

import copy
import random
from itertools import chain, islice

import pytest

from gridwise import bombs, mines, words
from gridwise.check.problems import PROBLEMS
from gridwise.core.cells import neighbours
from gridwise.core.steps import finish

TEXTBOOK = {
    "reveal": lambda board, click: mines.steps.reveal_breadth_first(board, tuple(click)),
    "word": words.steps.backtrack,
    "word-diagonal": lambda board, word: words.steps.backtrack(board, word, diagonal=True),
    "words": words.steps.search_trie,
    "bomb": bombs.steps.by_segments,
}


def is_legal(name, case):
    if name == "generate":
        return min(case["m"], case["n"]) >= 1 and 0 <= case["k"] <= case["m"] * case["n"]
    board, *rest = case.values()
    shape = len(board), len(board[0])
    side = {"reveal": 50, "words": 12, "bomb": 500}.get(name, 6)
    if not 1 <= min(shape) <= max(shape) <= side or {len(row) for row in board} != {shape[1]}:
        return False
    if name == "reveal":
        for row, line in enumerate(board):
            for col in (col for col, cell in enumerate(line) if cell not in "EM"):
                around = [board[r][c] for r, c in neighbours((row, col), shape)]
                if line[col] != str(around.count("M") or "B") or (
                    line[col] == "B" and "E" in around
                ):
                    return False
        return board[rest[0][0]][rest[0][1]] in "EM"
    if name == "words":
        return 0 < len(set(rest[0])) == len(rest[0]) and all(0 < len(w) <= 10 for w in rest[0])
    return name == "bomb" or 1 <= len(rest[0]) <= 15


@pytest.mark.parametrize("name", PROBLEMS)
def test_cases_and_their_smaller_forms_are_legal_and_rightly_answered(name):
    problem, rng = PROBLEMS[name], random.Random(5)
    some = [*problem.examples(), *islice(problem.sampled(rng), 0, None, 20)]
    smaller = chain.from_iterable(islice(problem.smaller(case), 0, 30, 3) for case in some)
    large = [*problem.large(rng), *dict(problem.series(rng).cases).values()]
    assert all(is_legal(name, case) for case in (*some, *smaller, *large))
    for case in some if name in TEXTBOOK else ():
        answer = finish(TEXTBOOK[name](*copy.deepcopy(case).values()))
        assert problem.same(bool(answer) if "word" in case else answer, problem.expected(case))
