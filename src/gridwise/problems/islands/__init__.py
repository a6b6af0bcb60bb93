"""Counting the connected parts of a map."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import ClassVar

from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.core.text import counted
from gridwise.picture.description import Look
from gridwise.problems import grids
from gridwise.problems.inputs import Case
from gridwise.problems.problem import WRAPS, Ending, Mistake, Problem, Series, Symbol
from gridwise.problems.signature import Parameter, Signature, Type


class Islands(Problem):
    signature = Signature(
        "num_islands", (Parameter("grid", Type.CHAR_GRID),), Type.INT, "numIslands"
    )
    other_names = ("number_of_islands", "count_islands")
    symbols: ClassVar = {
        "1": Symbol(Look("#8fcf9f", text="1"), "land"),
        "0": Symbol(Look("#e1eefa", "#4a6584", "0"), "water"),
    }

    def edge_cases(self) -> list[str]:
        return ["0", "1", "101", "1/0/1", "111/111", "101/111", "111/010/111"]

    def tiny(self) -> Iterator[Case]:
        return ({"grid": grid} for grid in grids.every_grid("01", grids.shapes_up_to(9)))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [5] * 500 + [8] * 300 + [16] * 100:
            yield _random(rng, rng.randint(1, side), rng.randint(1, side), rng.random())

    def large(self, rng: random.Random) -> Iterator[Case]:
        for rows, cols in (1, 300), (300, 1), (3, 300), (60, 80):
            yield from (_random(rng, rows, cols, land) for land in (0.3, 0.6, 0.9))
        yield {"grid": grids.corridor(60, 60, "1", "0")}
        yield _random(rng, 300, 300, 0.4)

    def series(self, rng: random.Random) -> Series:
        sides = 4, 6, 8, 12, 25, 50, 100
        cases = [(n * n, {"grid": [["1"] * n] * n}) for n in sides]
        advice = (
            "O(mn) is enough. Mark a cell when it joins the stack or queue, not when it leaves, "
            "and keep visited cells in a set or on the grid, not in a list."
        )
        return Series(cases[3:], "cells", 1.6, advice, lesser=cases[:3])

    def open_boards(self) -> list[Case]:
        return [{"grid": [["1"] * n] * n} for n in range(1, 101)]

    def expected(self, case: Case, got: object = None) -> int:
        return _count(case)

    def smaller(self, case: Case) -> Iterator[Case]:
        yield from ({"grid": grid} for grid in grids.cropped(case["grid"]))
        yield from ({"grid": grid} for grid in grids.cleared(case["grid"], "1", "0"))

    def mistakes(self) -> Iterator[Mistake]:
        yield "Land that touches only at a corner is joined.", partial(_count, moves=AROUND)
        yield "No cell is taken for land. It is the string '1', not the number 1.", lambda case: 0
        yield "Each cell of land is counted, not each island.", partial(_count, moves=())
        forward = "The flood goes only down and right. An island may also bend left or up."
        yield forward, partial(_count, moves=[(0, 1), (1, 0)])
        yield WRAPS, partial(_count, wraps=True)
        for text, moves in grids.lacking_one(SIDES):
            yield text, partial(_count, moves=moves)
        for bound, bars_start in product(grids.BOUNDS, (False, True)):
            yield bound.text, partial(_count, bound=bound, bars_start=bars_start)

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        return Ending(f"Done: {counted(self.expected(case), 'island')}.")


def _random(rng: random.Random, rows: int, cols: int, land: float) -> Case:
    return {"grid": grids.random_grid(rng, rows, cols, "10", [land, 1 - land])}


def _count(
    case: Case,
    moves: Sequence[Cell] = SIDES,
    wraps: bool = False,
    bound: grids.Bound | None = None,
    bars_start: bool = False,
) -> int:
    grid, islands = [row.copy() for row in case["grid"]], 0
    for row, col in grids.cells_of(grid):
        if grid[row][col] == "1":
            islands += 1
            if bars_start and bound and bound.bars(grid, (row, col)):
                continue
            land = grids.spread(grid, [(row, col)], _is_land, moves, wraps=wraps, bound=bound)
            for r, c in land:
                grid[r][c] = "0"
    return islands


def _is_land(value: object) -> bool:
    return value == "1"


PROBLEM = Islands()
