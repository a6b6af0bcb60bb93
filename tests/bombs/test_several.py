import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gridwise import GaveUp, GridError, bombs
from gridwise.bombs.grid import checked_grid
from gridwise.bombs.planner import search
from gridwise.bombs.planner.blasts import KILL_ALL, Blasts, Goal
from gridwise.bombs.planner.greedy import greedy, without_idle
from gridwise.bombs.planner.prices import pricings
from gridwise.bombs.planner.program import findings
from tests.bombs.reference import grids, radii, victims


def random_grid(side, seed, walls=0.1):
    shares = [0.3, walls, 0.7 - walls]
    return np.random.default_rng(seed).choice(list("EW0"), (side, side), p=shares).tolist()


def goal_of(count):
    return KILL_ALL if count is None else Goal(count)


def kills_of(killed, cells):
    return len(set().union(*(killed[cell] for cell in cells)))


def most_kills(killed, count):
    plans = combinations(killed, min(count, len(killed)))
    return max(kills_of(killed, cells) for cells in plans)


def fewest_bombs(killed):
    everyone = kills_of(killed, killed)
    return next(count for count in range(99) if most_kills(killed, count) == everyone)


def greedy_kills(killed, count):
    dead = set()
    for _ in range(count):
        dead |= max(killed.values(), key=lambda enemies: len(enemies - dead))
    return len(dead)


@given(grids(6), st.integers(0, 3), radii)
def test_plan_matches_exhaustive_search(grid, count, radius):
    killed = victims(grid, radius)
    plan = bombs.plan(grid, count, radius=radius)
    assert plan.optimal is True
    assert plan.kills == plan.bound == kills_of(killed, plan.cells) == most_kills(killed, count)
    assert len(plan.cells) <= count
    assert all(kills_of(killed, set(plan.cells) - {cell}) < plan.kills for cell in plan.cells)


@given(grids(5), radii)
def test_plan_all_matches_exhaustive_search(grid, radius):
    killed = victims(grid, radius)
    clearing = bombs.plan_all(grid, radius=radius)
    reachable = set().union(*killed.values())
    enemies = [(r, c) for r, c in np.argwhere(np.array(grid) == "E").tolist()]
    assert clearing.optimal is True
    assert len(clearing.cells) == clearing.bound == fewest_bombs(killed)
    assert clearing.kills == kills_of(killed, clearing.cells) == len(reachable)
    assert clearing.unreachable == [cell for cell in enemies if cell not in reachable]


@pytest.mark.slow
@settings(max_examples=50)
@given(grids(5), st.none() | st.integers(1, 3), radii)
def test_prices_and_highs_are_each_right_alone(grid, count, radius):
    """Most small plans are proven before these two are reached."""
    killed = victims(grid, radius)
    if not any(killed.values()):
        return
    best = -fewest_bombs(killed) if count is None else most_kills(killed, count)
    blasts = Blasts.of(checked_grid(grid), radius)
    candidates = blasts.undominated()
    for pricing in pricings(blasts, candidates, goal_of(count), best - 1):
        assert pricing.bound >= best - 1e-6
    cells = list(killed)
    for bomb, ceiling in zip(candidates, pricing.ceilings, strict=True):
        rest = {cell: enemies - killed[cells[bomb]] for cell, enemies in killed.items()}
        if count is None:
            assert ceiling >= -1 - fewest_bombs(rest) - 1e-6
        else:
            assert ceiling >= len(killed[cells[bomb]]) + most_kills(rest, count - 1) - 1e-6
    start = candidates if count is None else candidates[:1]
    *_, last = findings(blasts, candidates, goal_of(count), start, math.inf)
    assert math.floor(last.bound + 1e-6) == best
    chosen = [cells[bomb] for bomb in last.bombs]
    assert (-len(chosen) if count is None else kills_of(killed, chosen)) == best


@pytest.mark.slow
def test_beats_greedy_where_greedy_loses(monkeypatch):
    monkeypatch.setattr(search, "FIRST_CANDIDATES", 1)  # so that the core has to grow
    wins = 0
    for seed in range(60):
        grid = random_grid(6, seed)
        killed = victims(grid)
        plan = bombs.plan(grid, 3)
        assert (plan.kills, plan.optimal) == (most_kills(killed, 3), True)
        wins += plan.kills > greedy_kills(killed, 3)
    assert wins >= 3


@pytest.mark.parametrize("timeout", [0, 0.2])
def test_a_time_limit_gives_at_least_greedy_and_a_true_bound(timeout):
    grid = random_grid(30, 2)
    killed = victims(grid)
    plan = bombs.plan(grid, 12, timeout=timeout)
    assert greedy_kills(killed, 12) <= plan.kills == kills_of(killed, plan.cells)
    assert plan.kills <= bombs.plan(grid, 12).kills <= plan.bound
    assert plan.optimal == (plan.kills == plan.bound)
    assert timeout or not plan.optimal


def test_progress_starts_with_greedy_and_only_gets_better():
    grid, seen = random_grid(50, 1), []
    plan = bombs.plan(grid, 10, progress=seen.append)
    assert seen[0].kills == greedy_kills(victims(grid), 10)
    assert seen[-1] == plan
    gaps = [each.bound - each.kills for each in seen]
    assert gaps == sorted(set(gaps), reverse=True)


@pytest.mark.parametrize("grid", [[], [[]], ["WE", "EW"], ["00"]])
def test_nothing_to_kill(grid):
    assert bombs.plan(grid, 3) == bombs.Plan([], 0, 0, True)
    assert bombs.plan_all(grid).cells == []


def test_more_bombs_than_are_useful():
    assert bombs.plan(["0E0E0"], 10**30) == bombs.Plan([(0, 0)], 2, 2, True)


@pytest.mark.parametrize("count", [-1, 1.0, None])
def test_bad_count(count):
    with pytest.raises(GridError, match="count of bombs"):
        bombs.plan(["0E"], count)


@example(random_grid(30, 1), None, None)
@example(random_grid(30, 2, walls=0), 40, 9)
@given(grids(), st.none() | st.integers(0, 5), radii)
def test_greedy_takes_the_first_best_bomb_each_time(grid, count, radius):
    killed = list(victims(grid, radius).values())
    dead, expected = set(), []
    while len(expected) != count and any(gains := [len(each - dead) for each in killed]):
        expected.append(gains.index(max(gains)))
        dead |= killed[expected[-1]]
    blasts = Blasts.of(checked_grid(grid), radius)
    assert greedy(blasts, goal_of(count), np.empty(0, np.intp)).tolist() == expected


def test_a_program_that_is_too_large_is_not_built(monkeypatch):
    monkeypatch.setattr(search, "MAX_TERMS", 100)
    monkeypatch.setattr("gridwise.bombs.planner.program.findings", None)
    clearing = bombs.plan_all(random_grid(40, 1))
    assert (clearing.optimal, clearing.too_large) == (False, True)
    assert clearing.bound < len(clearing.cells)


@pytest.mark.slow
@given(grids(), st.none() | st.integers(0, 5), radii)
def test_greedy_past_its_deadline_still_gives_a_whole_plan(grid, count, radius):
    killed = dict(enumerate(victims(grid, radius).values()))
    blasts = Blasts.of(checked_grid(grid), radius)
    late = greedy(blasts, goal_of(count), np.empty(0, np.intp), deadline=0).tolist()
    assert len(late) == count or kills_of(killed, late) == kills_of(killed, killed)
    kept = set(without_idle(blasts, np.array(late, np.intp)).tolist())
    assert kills_of(killed, kept) == kills_of(killed, late)
    assert all(kills_of(killed, kept - {bomb}) < kills_of(killed, kept) for bomb in kept)


@pytest.mark.slow
def test_a_limit_too_short_for_a_first_plan_is_refused():
    grid = np.full((3000, 3000), ord("E"), np.uint8)
    with pytest.raises(GaveUp, match="9,000,000 cells takes longer than 1 s: give timeout=2 or"):
        bombs.plan_all(grid, timeout=1)
    assert bombs.plan(grid, 3, timeout=2).kills == 0
