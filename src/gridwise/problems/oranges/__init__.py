"""Rot that spreads from several cells at once."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.core.text import counted
from gridwise.picture.colours import FAINT, OPEN, PAPER, Colour
from gridwise.picture.description import Look
from gridwise.problems import grids
from gridwise.problems.inputs import Case
from gridwise.problems.problem import WRAPS, Ending, Mistake, Problem, Series, Symbol
from gridwise.problems.signature import Parameter, Signature, Type

_EMPTY, _FRESH, _ROTTEN = range(3)


class Oranges(Problem):
    signature = Signature(
        "oranges_rotting", (Parameter("grid", Type.INT_GRID),), Type.INT, "orangesRotting"
    )
    other_names = ("rotting_oranges",)
    symbols: ClassVar = {
        "0": Symbol(Look(OPEN, FAINT, "0"), "empty"),
        "1": Symbol(Look("#ffa94d", text="1"), "fresh"),
        "2": Symbol(Look(Colour("#5c5330", "#4a4326"), Colour(PAPER, PAPER), "2"), "rotten"),
    }

    def edge_cases(self) -> list[str]:
        return ["0", "1", "2", "21", "201", "21112", "20/01"]

    def tiny(self) -> Iterator[Case]:
        return ({"grid": grid} for grid in grids.every_grid(range(3), grids.shapes_up_to(6)))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [4] * 500 + [6] * 400 + [10] * 150:
            yield _random(rng, rng.randint(1, side), rng.randint(1, side))

    def large(self, rng: random.Random) -> Iterator[Case]:
        yield from (_random(rng, 10, 10) for _ in range(30))
        yield _from_corner(grids.corridor(10, 10, _FRESH, _EMPTY))

    def series(self, rng: random.Random) -> Series:
        cases = [(n * n, _from_corner([[_FRESH] * n for _ in range(n)])) for n in (3, 5, 7, 10)]
        advice = (
            "O(mn) is enough. Search breadth-first from all the rotten oranges at once, and mark "
            "an orange when it joins the queue, so that it is handled once."
        )
        return Series(cases, "cells", 2.2, advice)

    def expected(self, case: Case, got: object = None) -> int:
        return _minutes(case)

    def smaller(self, case: Case) -> Iterator[Case]:
        yield from ({"grid": grid} for grid in grids.cropped(case["grid"]))
        yield from ({"grid": grid} for grid in grids.cleared(case["grid"], [1, 2], _EMPTY))

    def mistakes(self) -> Iterator[Mistake]:
        def one_more(case: Case) -> int:
            minutes = _minutes(case)
            return minutes + 1 if minutes >= 0 and _cells(case, _ROTTEN) else minutes

        def until_the_queue_is_empty(case: Case) -> int:
            is_stuck = _minutes(case) < 0 and bool(_cells(case, _ROTTEN))
            return _minutes(case, checks=False) + is_stuck

        def none_fresh(case: Case, needs_rot: bool) -> int:
            return _minutes(case) if _cells(case, _ROTTEN if needs_rot else _FRESH) else -1

        yield "The last round, in which nothing rots, is counted as a minute.", one_more
        for needs_rot in False, True:
            text = "With no fresh orange the answer is 0, not -1."
            yield text, partial(none_fresh, needs_rot=needs_rot)
        for mistaken in partial(_minutes, checks=False), until_the_queue_is_empty:
            yield "An orange that stays fresh must give -1.", mistaken
        yield "Only one rotten orange spreads. All start at once.", partial(_minutes, sources=1)
        yield "The rot crosses corners. It spreads only by sides.", partial(_minutes, moves=AROUND)
        yield WRAPS, partial(_minutes, wraps=True)
        for text, moves in grids.lacking_one(SIDES):
            yield text, partial(_minutes, moves=moves)
        for bound in grids.BOUNDS:
            yield bound.text, partial(_minutes, bound=bound)

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        if (minutes := self.expected(case)) < 0:
            return Ending("Done: the rot never reaches every orange, so the answer is -1.")
        return Ending(f"Done: no orange is fresh after {counted(minutes, 'minute')}.")


def _random(rng: random.Random, rows: int, cols: int) -> Case:
    weights = [rng.random() ** 2 / 2, 1, rng.uniform(0.02, 0.3)]
    return {"grid": grids.random_grid(rng, rows, cols, range(3), weights)}


def _from_corner(grid: list[list[int]]) -> Case:
    grid[0][0] = _ROTTEN
    return {"grid": grid}


def _cells(case: Case, value: int) -> list[Cell]:
    return grids.cells_of(case["grid"], [value])


def _minutes(
    case: Case,
    moves: Sequence[Cell] = SIDES,
    wraps: bool = False,
    sources: int | None = None,
    checks: bool = True,
    bound: grids.Bound | None = None,
) -> int:
    starts = _cells(case, _ROTTEN)[:sources]
    times = grids.spread(
        case["grid"], starts, lambda value: value == _FRESH, moves, wraps=wraps, bound=bound
    )
    if checks and any(cell not in times for cell in _cells(case, _FRESH)):
        return -1
    return max(times.values(), default=0)


PROBLEM = Oranges()
