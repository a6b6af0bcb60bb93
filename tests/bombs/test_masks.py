"""Masks and the lists of enemies killed, against blasts that are walked."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwise import GridError, bombs
from tests.bombs.reference import grids, radii, random_codes, victims
from tests.bombs.test_several import fewest_bombs, most_kills


@st.composite
def masked(draw, most):
    """A grid, a radius, a mask or None, and the victims of each cell that it allows."""
    grid, radius = draw(grids(most)), draw(radii)
    mask = [[draw(st.booleans()) for _ in row] for row in grid] if draw(st.integers(0, 4)) else None
    killed = victims(grid, radius)
    allowed = {cell: killed[cell] for cell in killed if mask is None or mask[cell[0]][cell[1]]}
    return grid, {"radius": radius, "mask": mask}, allowed


def killed_by(allowed, cells):
    return sorted(set().union(*(allowed[cell] for cell in cells)))


@pytest.mark.slow
@given(masked(9))
def test_best_and_the_kill_map(case):
    grid, options, allowed = case
    cell = max(allowed, key=lambda cell: len(allowed[cell]), default=None)
    found = bombs.best(grid, **options)
    assert found == (cell and bombs.Placement(cell, len(allowed[cell])))
    assert (found and found.killed) == (cell and sorted(allowed[cell]))
    kills = bombs.kill_map(grid, **options)
    assert all(count == len(allowed.get(at, ())) for at, count in np.ndenumerate(kills))


@pytest.mark.slow
@given(masked(6), st.integers(0, 3))
def test_plan(case, count):
    grid, options, allowed = case
    plan = bombs.plan(grid, count, **options)
    assert plan.killed == killed_by(allowed, plan.cells)
    assert plan.kills == plan.bound == len(plan.killed) == most_kills(allowed, count)


@pytest.mark.slow
@given(masked(5))
def test_plan_all(case):
    grid, options, allowed = case
    plan = bombs.plan_all(grid, **options)
    assert plan.killed == killed_by(allowed, plan.cells) == killed_by(allowed, allowed)
    assert len(plan.cells) == plan.bound == fewest_bombs(allowed)
    enemies = [at for at, symbol in np.ndenumerate(grid) if symbol == "E"]
    assert sorted(plan.killed + plan.unreachable) == enemies


@pytest.mark.parametrize("seed", range(12))
def test_plans_that_greedy_cannot_prove(seed):
    grid = random_codes("00000EEEEW", (9, 9), seed).view("S1").astype(str).tolist()
    mask = np.random.default_rng(seed).random((9, 9)) < 0.5
    allowed = {cell: enemies for cell, enemies in victims(grid).items() if mask[cell]}
    plan = bombs.plan(grid, 4, mask=mask)
    assert len(killed_by(allowed, plan.cells)) == plan.bound == most_kills(allowed, 4)


def test_the_killed_are_of_the_grid_as_it_was_searched():
    grid = np.frombuffer(b"E0E", np.uint8).reshape(1, 3).copy()
    results = bombs.best(grid), bombs.plan(grid, 1), bombs.plan_all(grid)
    grid[:] = ord("0")
    assert [result.killed for result in results] == [[(0, 0), (0, 2)]] * 3


@pytest.mark.parametrize(
    "mask", [[[True]], [True, False], ["10"], [[0, 2]], [[1, 0], [1]], {(0, 0)}, [], True]
)
@pytest.mark.parametrize("call", [bombs.best, bombs.kill_map, bombs.plan_all])
def test_a_bad_mask_is_named(call, mask):
    with pytest.raises(GridError, match="mask"):
        call(["0E"], mask=mask)
