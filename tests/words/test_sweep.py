import math
import random

import pytest

from gridwise import exist
from gridwise.core._clock import Clock
from gridwise.words import find_path
from gridwise.words.hard import runs, sweep, turns
from tests.words import reference
from tests.words.test_hard import backtracks_to_a_path, check_reasoning_alone


def longest_from(graph, path):
    onward = (cell for cell in graph[path[-1]] if cell not in path)
    return max((longest_from(graph, [*path, cell]) for cell in onward), default=len(path))


def random_graph(rng):
    size = rng.randint(2, 11)
    edges = {(rng.randrange(cell), cell) for cell in range(1, size)}
    edges |= {tuple(sorted(rng.sample(range(size), 2))) for _ in range(rng.randint(0, 5))}
    return {cell: [sum(edge) - cell for edge in edges if cell in edge] for cell in range(size)}


def test_the_longest_path_is_found_and_no_longer_one():
    rng = random.Random(1)
    for _ in range(120):
        graph = random_graph(rng)
        longest = max(longest_from(graph, [cell]) for cell in graph)
        assert sweep.long_path(graph, longest + 1, Clock(math.inf)) == []
        for length in longest, rng.randint(2, longest):
            path = sweep.long_path(graph, length, Clock(math.inf))
            assert len(set(path)) == len(path) == length
            assert all(path[at + 1] in graph[path[at]] for at in range(length - 1))


def test_a_wide_graph_gets_no_answer():
    graph = {cell: [other for other in range(20) if other != cell] for cell in range(20)}
    assert sweep.long_path(graph, 20, Clock(math.inf)) is None


@pytest.mark.slow
@pytest.mark.parametrize("diagonal", [False, True])
def test_sweeps_lose_no_path(monkeypatch, diagonal):
    monkeypatch.setattr(runs, "LONG_RUN", 2)
    monkeypatch.setattr(turns, "OPENING_WORK", 0)
    monkeypatch.setattr(turns, "WORK_BETWEEN_SWEEPS", 0)
    rng = random.Random(2)
    for _ in range(60):
        grid = [rng.choices("AB", [2, 3] if diagonal else [2, 1], k=6) for _ in range(5)]
        before, length = rng.choice(["", "", "B", "AAB"]), 1
        while backtracks_to_a_path(grid, before + "A" * length, diagonal):
            check_reasoning_alone(grid, before + "A" * length, diagonal, True)
            length += 1
        check_reasoning_alone(grid, before + "A" * length, diagonal, False)


def patchy(seed):
    rng = random.Random(seed)
    share = rng.uniform(0.5, 0.56)
    return ["".join(rng.choices("ab", [share, 1 - share], k=50)) for _ in range(50)]


def test_patches_that_are_about_as_long_as_the_word():
    word = "a" * 100
    assert reference.is_path(patchy(80), word, find_path(patchy(80), word, timeout=20), False)
    assert not exist(patchy(94), word, timeout=20)
