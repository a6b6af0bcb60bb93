"""The best place for one bomb."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from gridwise import bombs
from gridwise.bombs.grid import blast_mask, checked_grid
from gridwise.bombs.pictures import LOOKS
from gridwise.classic import max_killed_enemies
from gridwise.core.cells import SIDES, Cell, cell_name
from gridwise.core.grids import cells_where
from gridwise.picture.colours import FAINT
from gridwise.problems import grids
from gridwise.problems.grids import random_grid
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Ending, Mistake, Problem, Series, Symbol
from gridwise.problems.signature import Parameter, Signature, Type

_LOOKS = {look.text: look for look in LOOKS}


class Bomb(Problem):
    signature = Signature("max_killed_enemies", (Parameter("grid", Type.CHAR_GRID),), Type.INT)
    other_names = ("bomb_enemy", "bomb_enemies")
    symbols: ClassVar = {
        "W": Symbol(_LOOKS["W"], "wall"),
        "E": Symbol(_LOOKS["E"], "enemy"),
        "0": Symbol(_LOOKS["."]._replace(ink=FAINT), "empty"),
    }
    game = "bombs"

    def edge_cases(self) -> list[str]:
        return ["EEE/EEE", "WWW/WWW", "000/000", "EEE0EEWEEEEEE", "WEW/E0E/WEW"]

    def tiny(self) -> Iterator[Case]:
        return (
            {"grid": grid} for grid in grids.every_grid("0EW", [*grids.shapes_up_to(6), (3, 3)])
        )

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [4] * 500 + [7] * 500 + [14] * 150:
            weights = [rng.random(), rng.random(), rng.random() ** 2]
            yield {
                "grid": random_grid(rng, rng.randint(1, side), rng.randint(1, side), "0EW", weights)
            }

    def large(self, rng: random.Random) -> Iterator[Case]:
        for rows, cols in (1, 500), (500, 1), (3, 500), (500, 3), (50, 70):
            for weights in (1, 60, 0), (10, 10, 1):
                yield {"grid": random_grid(rng, rows, cols, "0EW", weights)}
        yield {"grid": random_grid(rng, 130, 110, "0EW", (3, 3, 1))}
        yield {"grid": random_grid(rng, 300, 300, "0EW", (1, 2, 4))}

    def series(self, rng: random.Random) -> Series:
        sides = 20, 40, 80, 160, 280, 500
        cases = [(n * n, {"grid": random_grid(rng, n, n, "0E", (7, 3))}) for n in sides]
        advice = (
            "O(mn) is enough. All cells between two walls share one count of enemies: count each "
            "segment of a row or column once."
        )
        orders = (1, "O(mn)"), (1.5, "O(mn(m+n))")
        walled = partial(random_grid, rng, sides[-1], sides[-1], "0EW", (7, 3, 4))
        return Series(cases, "cells", 1.3, advice, orders, easy=lambda: {"grid": walled()})

    def expected(self, case: Case, got: object = None) -> int:
        return max_killed_enemies(case["grid"])

    def smaller(self, case: Case) -> Iterator[Case]:
        yield from ({"grid": grid} for grid in grids.cropped(case["grid"]))
        yield from ({"grid": grid} for grid in grids.cleared(case["grid"], "EW", "0"))

    def depth(self, case: Case) -> int:
        return len(case["grid"]) + len(case["grid"][0])

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        best = bombs.best(case["grid"])
        return [best.cell] if best else [], "the best place"

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        best = bombs.best(case["grid"])
        if best is None:
            return Ending("Done: no cell is empty, so no bomb can be placed.")
        blast = cells_where(blast_mask(checked_grid(case["grid"]), [best.cell], None))
        note = f"Done: the best, at {cell_name(best.cell)}, kills {answer}."
        return Ending(note, blast, looks={best.cell: _LOOKS["B"]})

    def mistakes(self) -> Iterator[Mistake]:
        on_enemy = "The bomb is tried on an enemy. It may only stand on '0'."
        mistakes: list[tuple[str, dict[str, Any]]] = [
            ("The blast goes through walls. It must stop at 'W'.", {"stops": ""}),
            ("The blast stops at the first enemy. Only a wall stops it.", {"stops": "WE"}),
            ("The blast stops at an empty cell. Only a wall stops it.", {"stops": "W0"}),
            *((on_enemy, {"stands": "0E", "own": own}) for own in range(5)),
            *((on_enemy, {"stands": "0EW", "own": own}) for own in range(3)),
            ("The bomb is tried on a wall. It may only stand on '0'.", {"stands": "0W"}),
            (
                "No cell is taken for empty. It is the string '0': not 0, and not 'O'.",
                {"stands": ""},
            ),
            ("Only the row is counted. Add the column.", {"moves": [(0, -1), (0, 1)]}),
            ("Only the column is counted. Add the row.", {"moves": [(-1, 0), (1, 0)]}),
            ("Enemies above and to the left are not counted.", {"moves": [(0, 1), (1, 0)]}),
            ("Enemies below and to the right are not counted.", {"moves": [(0, -1), (-1, 0)]}),
            *((bound.text, {"bound": bound}) for bound in grids.BOUNDS),
            ("The row and the column count together: add them.", {"total": _better_line}),
        ]
        for lost, way in zip(SIDES, ("up", "left", "right", "down"), strict=True):
            rest = [move for move in SIDES if move != lost]
            mistakes.append((f"The blast does not go {way}.", {"moves": rest}))
        return ((text, partial(_most_kills, **options)) for text, options in mistakes)


def _better_line(kills: list[int]) -> int:
    up, left, right, down = kills
    return max(up + down, left + right)


def _most_kills(
    case: Case,
    stops: str = "W",
    stands: str = "0",
    own: int = 0,
    bound: grids.Bound | None = None,
    moves: Iterable[Cell] = SIDES,
    total: Callable[[list[int]], int] = sum,
) -> int:
    grid = case["grid"]

    def ray(row: int, col: int, down: int, right: int) -> int:
        row, col = row + down, col + right
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
            return 0
        # A walk checks only the index that it changes.
        walked = bound and (bound._replace(cols=()) if down else bound._replace(rows=()))
        if walked and walked.bars(grid, (row, col)):
            return 0
        beyond = 0 if grid[row][col] in stops else ray(row, col, down, right)
        return int(grid[row][col] == "E") + beyond

    kills = (
        total([ray(row, col, *move) for move in moves]) + (own if symbol == "E" else 0)
        for row, line in enumerate(grid)
        for col, symbol in enumerate(line)
        if symbol in stands
    )
    return max(kills, default=0)


PROBLEM = Bomb()
