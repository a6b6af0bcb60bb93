"""The paint bucket."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import ClassVar

from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.core.checks import check_cell
from gridwise.picture.colours import OPEN
from gridwise.picture.description import Look
from gridwise.problems import grids
from gridwise.problems.inputs import Case
from gridwise.problems.problem import WRAPS, Ending, Mistake, Problem, Series
from gridwise.problems.signature import Parameter, Signature, Type

_FILLS = OPEN, "#b9dcf5", "#f5c6dd", "#b8e6c8", "#f7eea3", "#d9cdf2"


class FloodFill(Problem):
    signature = Signature(
        "flood_fill",
        (
            Parameter("image", Type.INT_GRID),
            Parameter("sr", Type.INT),
            Parameter("sc", Type.INT),
            Parameter("color", Type.INT),
        ),
        Type.INT_GRID,
        "floodFill",
    )
    in_place = True
    points: ClassVar = {"start": ("sr", "sc")}

    def checked(self, case: Case) -> Case:
        check_cell((case["sr"], case["sc"]), self.shape(case), "the start")
        return case

    def edge_cases(self) -> list[str]:
        return ["0 0 0 0", "0 0 0 1", "101 0 0 2", "1/0/1 0 0 2", "121/111 0 0 2"]

    def tiny(self) -> Iterator[Case]:
        for image in grids.every_grid([0, 1], grids.shapes_up_to(6)):
            yield from (_case(image, cell, new) for cell in grids.cells_of(image) for new in (1, 2))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [4] * 500 + [6] * 400 + [12] * 150:
            yield _random(rng, rng.randint(1, side), rng.randint(1, side))

    def large(self, rng: random.Random) -> Iterator[Case]:
        for rows, cols in (1, 50), (50, 1), (50, 37), (50, 50):
            yield from (_random(rng, rows, cols) for _ in range(4))
        yield _case(grids.corridor(50, 50, 7, 0), (0, 0), 65_535)
        yield from (_case([[3] * 50] * 50, (49, 49), color) for color in (3, 4))

    def series(self, rng: random.Random) -> Series:
        # The start is at the far end of a winding way, which costs a scan for each cell.
        cases = [(n * n, _case(grids.corridor(n, n, 0, 1), (n - 1, 0), 2)) for n in (9, 17, 33, 49)]
        lesser = [(n * n, _case([[0] * n] * n, (0, 0), 1)) for n in (4, 6)]
        advice = (
            "O(mn) is enough. Paint a cell when it joins the stack or queue, and let the new "
            "colour mark it as visited."
        )
        return Series(cases, "cells", 1.6, advice, lesser=lesser)

    def open_boards(self) -> list[Case]:
        return [_case([[0] * n] * n, (0, 0), 1) for n in range(1, 51)]

    def expected(self, case: Case, got: object = None) -> list[list[int]]:
        return _filled(case)

    def smaller(self, case: Case) -> Iterator[Case]:
        image, row, col, color = case.values()
        for down, across in grids.crops(*self.shape(case)):
            if row not in down and col not in across:
                top = row - len(down) if row >= down.stop else row
                left = col - len(across) if col >= across.stop else col
                yield _case(grids.crop(image, down, across), (top, left), color)

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        return [(case["sr"], case["sc"])], "the start"

    def why_endless(self, case: Case) -> str | None:
        image, row, col, color = case.values()
        same = "The new colour is the old one, so painting marks nothing: return at once."
        return same if image[row][col] == color else None

    def mistakes(self) -> Iterator[Mistake]:
        yield "The paint crosses corners. It spreads only by sides.", partial(_filled, moves=AROUND)
        yield "Only the start is painted.", partial(_filled, moves=())
        yield WRAPS, partial(_filled, wraps=True)
        yield "Every cell of that colour is painted, connected or not.", _replaced
        for text, moves in grids.lacking_one(SIDES):
            yield text, partial(_filled, moves=moves)
        for bound, bars_start in product(grids.BOUNDS, (False, True)):
            yield bound.text, partial(_filled, bound=bound, bars_start=bars_start)

    def look(self, symbol: str) -> Look:
        fill = _FILLS[int(symbol) % len(_FILLS)] if symbol.isdecimal() else _FILLS[0]
        return Look(fill, text=symbol)

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        before, after = case["image"], self.expected(case)
        painted = sum(before[row][col] != after[row][col] for row, col in grids.cells_of(after))
        return Ending(f"Done. Cells painted: {painted:,}.")


def _case(image: list[list[int]], start: Cell, color: int) -> Case:
    return {"image": image, "sr": start[0], "sc": start[1], "color": color}


def _random(rng: random.Random, rows: int, cols: int) -> Case:
    colours = rng.choice([[0, 1, 2], [1, 0, 2], [2, 0, 1], rng.sample(range(2**16), 3)])
    image = grids.random_grid(rng, rows, cols, colours, [rng.uniform(1, 8), 1, rng.random()])
    return _case(image, (rng.randrange(rows), rng.randrange(cols)), rng.choice([*colours, 9]))


def _filled(
    case: Case,
    moves: Sequence[Cell] = SIDES,
    wraps: bool = False,
    bound: grids.Bound | None = None,
    bars_start: bool = False,
) -> list[list[int]]:
    image, row, col, color = case.values()
    old, painted = image[row][col], [line.copy() for line in image]
    starts = [] if bars_start and bound and bound.bars(image, (row, col)) else [(row, col)]
    region = grids.spread(
        image, starts, lambda value: value == old, moves, wraps=wraps, bound=bound
    )
    for r, c in region:
        painted[r][c] = color
    return painted


def _replaced(case: Case) -> list[list[int]]:
    image, row, col, color = case.values()
    return [[color if value == image[row][col] else value for value in line] for line in image]


PROBLEM = FloodFill()
