"""The shortest way across a square grid, in 8 directions."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.core.text import counted
from gridwise.picture.colours import FAINT, OPEN, PAPER
from gridwise.picture.description import Look
from gridwise.problems import grids
from gridwise.problems.inputs import Case
from gridwise.problems.problem import WRAPS, Ending, Mistake, Problem, Series, Symbol
from gridwise.problems.signature import Parameter, Signature, Type

_OPEN, _BLOCKED = 0, 1


class ShortestPath(Problem):
    signature = Signature(
        "shortest_path_binary_matrix",
        (Parameter("grid", Type.INT_GRID),),
        Type.INT,
        "shortestPathBinaryMatrix",
    )
    other_names = ("shortest_path",)
    symbols: ClassVar = {
        "0": Symbol(Look(OPEN, FAINT, "0"), "open"),
        "1": Symbol(Look("#565f6d", PAPER, "1"), "blocked"),
    }
    is_square = True

    def edge_cases(self) -> list[str]:
        # On the last, the only way leads up and to the left for a while.
        return [
            "0",
            "1",
            "10/00",
            "00/01",
            "0100000/0101110/0100010/0111010/0000110/1111110/1111110",
        ]

    def tiny(self) -> Iterator[Case]:
        return ({"grid": grid} for grid in grids.every_grid([0, 1], [(1, 1), (2, 2), (3, 3)]))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [4] * 400 + [5] * 500 + [7] * 400 + [12] * 200:
            yield _random(rng, side, rng.uniform(0.15, 0.55))

    def large(self, rng: random.Random) -> Iterator[Case]:
        for side in 20, 20, 20, 50, 100:
            yield from (_random(rng, side, blocked) for blocked in (0.1, 0.35, 0.5))
        winding = grids.corridor(41, 41, _OPEN, _BLOCKED)
        yield {"grid": winding}
        yield {"grid": [list(column) for column in zip(*winding, strict=True)]}

    def series(self, rng: random.Random) -> Series:
        cases = [(side * side, _walled_off(side)) for side in (3, 4, 5, 12, 25, 50, 100)]
        advice = (
            "O(n^2) is enough. Search breadth-first, and mark a cell when it joins the queue, not "
            "when it leaves: the first way to a cell is a shortest one."
        )
        return Series(cases[3:], "cells", 1.6, advice, ((1, "O(n^2)"),), cases[:3])

    def expected(self, case: Case, got: object = None) -> int:
        return _length(case)

    def smaller(self, case: Case) -> Iterator[Case]:
        grid = case["grid"]
        cuts = [*grids.cuts(len(grid))]
        pairs = ((down, across) for down in cuts for across in cuts if len(down) == len(across))
        yield from ({"grid": grids.crop(grid, down, across)} for down, across in pairs)
        yield from ({"grid": rows} for rows in grids.cleared(grid, [_BLOCKED], _OPEN))

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        return _path(case["grid"]), "a shortest path"

    def mistakes(self) -> Iterator[Mistake]:
        def in_moves(case: Case) -> int:
            return max(_length(case) - 1, -1)

        yield "The moves are counted. The length counts cells, the first one too.", in_moves
        yield "The path moves in 4 directions. Diagonals count too.", partial(_length, moves=SIDES)
        yield "A blocked start must give -1.", partial(_length, checks_start=False)
        forward = "The path goes only down and right. The way may lead up or left for a while."
        yield forward, partial(_length, moves=[(0, 1), (1, 0), (1, 1)])
        stack = "The search is depth-first, so its first path need not be a shortest. Use a queue."
        for moves in AROUND, AROUND[::-1]:
            yield stack, partial(_length, moves=moves, depth_first=True)
        yield WRAPS, partial(_length, wraps=True)
        yield "On a 1x1 grid the start is the goal: an open cell gives 1.", _without_one_cell
        for text, rest in grids.lacking_one(AROUND):
            yield text, partial(_length, moves=rest)
        for bound in grids.BOUNDS:
            yield bound.text, partial(_length, bound=bound)

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        if not (path := _path(case["grid"])):
            return Ending("Done: no path joins the corners, so the answer is -1.")
        return Ending(f"Done: a shortest path has {counted(len(path), 'cell')}.", path, True)


def _random(rng: random.Random, side: int, blocked: float) -> Case:
    grid = grids.random_grid(rng, side, side, [_BLOCKED, _OPEN], [blocked, 1 - blocked])
    if rng.random() < 0.95:
        grid[0][0] = grid[-1][-1] = _OPEN
    return {"grid": grid}


def _walled_off(side: int) -> Case:
    """The goal is open but out of reach, so a search must visit every other cell."""
    grid = [[_OPEN] * side for _ in range(side)]
    grid[-2][-2] = grid[-2][-1] = grid[-1][-2] = _BLOCKED
    return {"grid": grid}


def _length(
    case: Case,
    moves: Sequence[Cell] = AROUND,
    wraps: bool = False,
    checks_start: bool = True,
    depth_first: bool = False,
    bound: grids.Bound | None = None,
) -> int:
    grid, last = case["grid"], len(case["grid"]) - 1
    if checks_start and grid[0][0] == _BLOCKED:
        return -1
    found = grids.spread(
        grid, [(0, 0)], _is_open, moves, wraps=wraps, depth_first=depth_first, bound=bound
    )
    return found[last, last] + 1 if (last, last) in found else -1


def _without_one_cell(case: Case) -> int:
    return _length(case) if len(case["grid"]) > 1 else -1


def _is_open(value: object) -> bool:
    return value == _OPEN


def _path(grid: list[list[int]]) -> list[Cell]:
    distances = grids.spread(grid, [(0, 0)], _is_open, AROUND)
    path = [(len(grid) - 1, len(grid) - 1)]
    if grid[0][0] == _BLOCKED or path[0] not in distances:
        return []
    while distances[path[-1]]:
        reached = (cell for cell in grids.near(grid, path[-1], AROUND) if cell in distances)
        path.append(min(reached, key=distances.__getitem__))
    return path[::-1]


PROBLEM = ShortestPath()
