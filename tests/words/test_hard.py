import json
import math
import random
import signal
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GaveUp
from gridwise.core._clock import Clock
from gridwise.words import find_path
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.hard import search as hard
from gridwise.words.hard.turns import Turns
from tests.words import hard_cases, reference

PATIENCE = 20


class NoBacktracking(LetterGrid):
    def trace(self, word, diagonal, steps, clock):
        return None


def check_reasoning_alone(grid, word, diagonal, answer):
    path = hard.reason_out(NoBacktracking(*check_letters(grid)), word, diagonal, Clock(PATIENCE))
    assert bool(path) == answer, (grid, word, diagonal)
    assert not path or reference.is_path(grid, word, path, diagonal)


def backtracks_to_a_path(grid, word, diagonal):
    return bool(check_letters(grid).trace(word, diagonal, 2**60, Clock(math.inf)))


def near_miss(rng):
    """A small grid, and a word read off a walk on it and then perhaps spoiled."""
    tiles, diagonal = rng.choice(reference.TILE_SETS), rng.random() < 0.3
    rows, cols = rng.randint(1, 3 if diagonal else 5), rng.randint(2, 4 if diagonal else 6)
    grid = [rng.choices(tiles, k=cols) for _ in range(rows)]
    walk = hard_cases.tour(rng, rows, cols, diagonal, turns=3)[: rng.randint(1, rows * cols)]
    word = [grid[row][col] for row, col in walk]
    for _ in range(rng.randint(0, 2)):
        word.insert(rng.randrange(len(word)), rng.choice([word.pop(), rng.choice(tiles)]))
    return grid, "".join(word) or tiles[0], diagonal


@pytest.mark.slow
@settings(max_examples=300)
@given(reference.grids_and_words(longest=6), st.booleans())
def test_reasoning_alone_agrees_with_the_textbook(case, diagonal):
    grid, (word,) = case
    answer = reference.backtrack(grid, word, diagonal) is not None
    check_reasoning_alone(grid, word, diagonal, answer)


def test_reasoning_alone_agrees_with_backtracking_on_near_misses():
    rng, answers = random.Random(1), []
    for _ in range(3000):
        case = near_miss(rng)
        answers.append(backtracks_to_a_path(*case))
        check_reasoning_alone(*case, answers[-1])
    assert 0.2 < np.mean(answers) < 0.9


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_longest_path_of_a_maze_is_found_and_no_longer_one(diagonal):
    rng = random.Random(2)
    for _ in range(100):
        grid = [rng.choices(["A", ""], [2, 3] if diagonal else [2, 1], k=6) for _ in range(5)]
        grid[rng.randrange(5)][rng.randrange(6)] = "B"
        for before, after in ("", ""), ("B", ""), ("AAB", ""), ("", "B"):
            length = 1
            while backtracks_to_a_path(grid, before + "A" * length + after, diagonal):
                length += 1
            check_reasoning_alone(grid, before + "A" * length + after, diagonal, False)
            if length > 1:
                check_reasoning_alone(grid, before + "A" * (length - 1) + after, diagonal, True)


METHODS = ["descent", "beam", "repair"]


def use_only(monkeypatch, method):
    """Returns the set of searches that get as far as the method."""
    reached = set()

    def shares(turns):
        reached.add(turns)
        return tuple(int(name == method) for name in METHODS)

    monkeypatch.setattr(Turns, "_shares", shares)
    return reached


@pytest.fixture(scope="module")
def close_calls():
    """Cases with the answers of backtracking, of which the rules alone leave many open."""
    rng, cases = random.Random(4), []
    for _ in range(150):
        cases.append(hard_cases.random_word(rng, "ABC", 6, rng.randint(20, 26), True))
        cases.append(hard_cases.random_word(rng, "AAB", 7, rng.randint(20, 30), False))
        cases.append(hard_cases.planted(rng, "AB", rng.randint(2, 3), 6, True)[:3])
    return [(*case, backtracks_to_a_path(*case)) for case in cases]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("answer", [False, True])
def test_each_method_agrees_with_backtracking(monkeypatch, close_calls, method, answer):
    reached = use_only(monkeypatch, method)
    only_finds = method in ("beam", "repair")
    for *case, expected in close_calls:
        if expected != answer:
            continue
        if answer or not only_finds:
            check_reasoning_alone(*case, answer)
        else:
            board, window = check_letters(case[0]), (slice(0, 7), slice(0, 7))
            run = hard._runner_for(board, tuple(case[1]), (), window, case[2], 0, Clock(PATIENCE))
            before = len(reached)
            result = run(1)
            assert result is None or (result == [] and before == len(reached))
    assert len(reached) >= 20


@pytest.mark.parametrize("method", METHODS)
def test_each_method_keeps_the_time_limit(monkeypatch, method):
    use_only(monkeypatch, method)
    with pytest.raises(GaveUp):
        find_path(*hard_cases.too_hard(), timeout=0.03)


@pytest.mark.parametrize("route", [hard_cases.tour, hard_cases.tight_tour])
def test_tours_of_two_letters(route):
    for seed in range(3):
        check_answer(*hard_cases.planted(random.Random(seed), "AB", 10, 10, True, route=route))


def test_small_windows_and_small_shares_of_work_lose_nothing(monkeypatch):
    monkeypatch.setattr(hard, "WINDOW", 1)
    monkeypatch.setattr(hard, "FIRST_WORK", 100)
    monkeypatch.setattr(hard, "FIRST_SPLITS", 1)
    rng = random.Random(3)
    for _ in range(300):
        tiles = rng.choice([["A", "B", "C", "D", ""], ["A", "B", "AB", "C", "", ""]])
        grid = [rng.choices(tiles, k=9) for _ in range(10)]
        case = grid, "".join(rng.choices(tiles[:4], k=rng.randint(1, 5))), rng.random() < 0.3
        check_reasoning_alone(*case, backtracks_to_a_path(*case))


def test_a_question_too_large_to_reason_about_is_left_to_backtracking(monkeypatch):
    monkeypatch.setattr(hard, "MAX_TABLE_BITS", 1)
    grid = ["ABAAA"] + ["AAAAA"] * 4
    assert find_path(grid, "A" * 24 + "B") is None
    assert len(find_path(grid, "A" * 23 + "B")) == 24


def check_answer(grid, word, diagonal, answer):
    path = find_path(grid, word, diagonal=diagonal, timeout=PATIENCE)
    assert (path is not None) == answer
    assert path is None or reference.is_path(grid, word, path, diagonal)


@pytest.mark.parametrize("family", hard_cases.FAMILIES)
def test_families_that_stall_backtracking(family):
    for seed in range(20):
        check_answer(*hard_cases.make(family, seed))


def test_outside_cases(shared):
    for line in (shared / "cases/hard-words.jsonl").read_text().splitlines():
        case = json.loads(line)
        check_answer(case["grid"], case["word"], case["diagonal"], case["exists"])


@pytest.mark.parametrize("tile", ["Qu", "ж"])
def test_hard_cases_in_other_tiles(tile):
    for seed in range(6):
        grid, word, diagonal, answer = hard_cases.make(hard_cases.colour, seed)
        grid = [[cell.replace("A", tile) for cell in row] for row in grid]
        check_answer(grid, word.replace("A", tile), diagonal, answer)


@pytest.mark.parametrize(("steps", "answer"), [(61, False), (62, True)])
def test_a_hard_case_far_into_a_large_grid(steps, answer):
    grid = np.full((700, 900), "A")
    grid[505, 760], grid[520, 775] = "B", "C"
    check_answer(grid, "B" + "A" * (steps - 1) + "C", False, answer)


def test_the_same_path_every_time():
    grid, word, diagonal, _ = hard_cases.make(hard_cases.planted_diagonal, 29)
    assert len({tuple(find_path(grid, word, diagonal=diagonal)) for _ in range(3)}) == 1


def test_gives_up_at_the_time_limit():
    with pytest.raises(GaveUp, match=r"0\.05 s"):
        find_path(*hard_cases.too_hard(), timeout=0.05)


def test_ctrl_c_stops_the_kernel():
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            find_path(*hard_cases.too_hard(), timeout=PATIENCE)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("reachable", [False, True])
def test_a_word_with_countless_splits_and_a_rare_end(reachable):
    rng = random.Random(1)
    grid = [[*rng.choices(["A", "AA"], k=20), "", ""] for _ in range(20)]
    grid[0][-2 if reachable else -1] = "B"
    check_answer(grid, "A" * 300 + "B", False, reachable)
