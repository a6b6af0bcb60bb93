"""The inputs are legal, and the expected answers agree with our solutions and with SciPy."""

import copy
import random
from itertools import chain, islice

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra

from gridwise.check.exchange import plain_answer
from gridwise.core.cells import neighbours
from gridwise.problems import all_problems
from gridwise.problems.inputs import write_case

PROBLEMS = all_problems()
LONGEST_SIDE = {
    "islands": 300,
    "oranges": 10,
    "shortest-path": 100,
    "generate": 100,
    "sparse": 10**9,
}
LONGEST_SIDE |= {"word": 6, "word-diagonal": 6, "word-stream": 10_000, "words": 12, "bomb": 500}


def is_legal(problem, case):
    """By the limits that its page states."""
    name, shape = problem.name, problem.shape(case)
    if not 1 <= min(shape) <= max(shape) <= LONGEST_SIDE.get(name, 50):
        return False
    board, *rest = case.values()
    if name == "reveal":
        for row, line in enumerate(board):
            for col in (col for col, cell in enumerate(line) if cell not in "EM"):
                around = [board[r][c] for r, c in neighbours((row, col), shape)]
                is_cut_short = line[col] == "B" and "E" in around
                if line[col] != str(around.count("M") or "B") or is_cut_short:
                    return False
        return board[rest[0][0]][rest[0][1]] in "EM"
    if name == "words":
        return 0 < len(set(rest[0])) == len(rest[0]) and all(0 < len(w) <= 10 for w in rest[0])
    if name == "islands":
        return (
            np.bincount(ndimage.label(np.array(board) == "1")[0].ravel())[1:].max(initial=0)
            <= 10_000
        )
    longest = {"word-large": 100, "word-stream": 10}.get(name, 15)
    return "word" not in case or 1 <= len(case["word"]) <= longest


def answer_of(problem, approach, case):
    names = {}
    exec(approach.code, names)
    first, *rest = copy.deepcopy(case).values()
    first = iter(first) if problem.signature.is_streamed else first
    function = names[problem.signature.python_name or problem.signature.function]
    return plain_answer(function(first, *rest))


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBLEMS)
def test_cases_and_their_smaller_forms_are_legal_and_can_be_typed(name):
    problem, rng = PROBLEMS[name], random.Random(5)
    some = [*problem.examples(), *islice(problem.sampled(rng), 0, None, 20)]
    smaller = [*chain.from_iterable(islice(problem.smaller(case), 0, 30, 3) for case in some)]
    large = [*problem.large(rng), *dict(problem.series(rng).cases).values()]
    assert all(is_legal(problem, case) for case in (*some, *smaller, *large))
    for case in (*some, *smaller):
        assert problem.read(write_case(problem.signature, case)) == case


def distances(passable, starts, diagonal):
    cells = np.argwhere(passable)
    apart = np.abs(cells[:, None] - cells)
    joined = (apart.max(axis=2) if diagonal else apart.sum(axis=2)) == 1
    found = np.full(passable.shape, np.inf)
    if len(sources := np.flatnonzero(starts[passable])):
        found[passable] = dijkstra(joined, indices=sources, min_only=True, unweighted=True)
    return found


def filled(image, sr, sc, color):
    image = np.array(image)
    regions, _ = ndimage.label(image == image[sr, sc])
    return np.where(regions == regions[sr, sc], color, image).tolist()


def minutes(grid):
    grid = np.array(grid)
    latest = distances(grid > 0, grid == 2, diagonal=False)[grid == 1].max(initial=0)
    return -1 if np.isinf(latest) else latest


def length(grid):
    grid = np.array(grid)
    start = np.arange(grid.size).reshape(grid.shape) == 0
    steps = distances(grid == 0, start, diagonal=True)[-1, -1]
    return -1 if np.isinf(steps) else steps + 1


SCIPY = {
    "flood-fill": filled,
    "islands": lambda grid: ndimage.label(np.array(grid) == "1")[1],
    "oranges": minutes,
    "shortest-path": length,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCIPY)
def test_the_expected_answers_and_every_solution_agree_with_scipy(name):
    problem = PROBLEMS[name]
    for case in (*problem.examples(), *islice(problem.sampled(random.Random(2)), 0, None, 8)):
        right = SCIPY[name](**case)
        assert problem.expected(case) == right
        for approach in problem.text.approaches:
            if approach.name != "all-paths" or len(case["grid"]) < 4:
                assert answer_of(problem, approach, case) == right


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(PROBLEMS.keys() - SCIPY.keys()))
def test_every_solution_is_right_on_small_cases_even_if_it_is_slow(name):
    problem = PROBLEMS[name]
    for case in islice(problem.sampled(random.Random(3)), 0, None, 15):
        for approach in problem.text.approaches if problem.cells(case) <= 12 else ():
            got = answer_of(problem, approach, case)
            assert problem.same(got, problem.expected(case, got))
