"""A random Minesweeper board."""

import random
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from gridwise.check.problems import base
from gridwise.check.problems.base import Case, Problem, Rows, Series, near
from gridwise.classic import generate_minesweeper
from gridwise.core.cells import AROUND, SIDES, Cell


class Generate(Problem):
    name = "generate"
    topic = "lay"
    functions = ("generate_minesweeper", "generate_board", "generate", "create_board")
    signature = "(m: int, n: int, k: int) -> list[list[str]]"
    statement = (
        "Return a random Minesweeper board of m rows and n columns. Exactly k cells are mines, "
        "'M', and every layout of them must be equally likely. Each other cell shows how many of "
        "its 8 neighbours are mines, '0' to '8'. Any such board is a right answer.",
    )
    limits = "m and n are 1 to 100, and k is 0 to m * n."
    tries = 40

    def examples(self) -> list[Case]:
        return [_case(3, 4, 2), _case(1, 1, 0), _case(1, 1, 1), _case(4, 4, 0), _case(4, 4, 16)]

    def tiny(self) -> Iterator[Case]:
        for m, n in product(range(1, 5), repeat=2):
            yield from (_case(m, n, k) for k in range(m * n + 1) for _ in range(8))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for m, n in ((rng.randint(1, 12), rng.randint(1, 12)) for _ in range(200)):
            yield _case(m, n, rng.randint(0, m * n))

    def large(self, rng: random.Random) -> Iterator[Case]:
        sizes = (
            (1, 100, 99),
            (100, 1, 50),
            (16, 30, 99),
            (30, 30, 900),
            (40, 50, 1900),
            (100, 100, 1),
        )
        return (_case(*size) for size in sizes)

    def series(self, rng: random.Random) -> Series:
        cases = [(n * n, _case(n, n, n * n // 5)) for n in (10, 25, 50, 100)]
        advice = "O(mn) is enough. Look a cell up on the board or in a set, not in a list of mines."
        return Series(cases, "cells", 1.6, advice)

    def expected(self, case: Case, got: Any = None) -> Rows:
        if _fault(case, base.as_rows(got)):
            return generate_minesweeper(case["m"], case["n"], case["k"], seed=1)
        return _counted(base.as_rows(got))

    def same(self, got: Any, expected: Any) -> bool:
        return bool(base.as_rows(got) == expected)

    def describe(self, case: Case, got: Any) -> str:
        if fault := _fault(case, base.as_rows(got)):
            return f"{fault} The expected board is one of those that would do."
        return "The numbers do not fit the mines."

    def smaller(self, case: Case) -> Iterator[Case]:
        m, n, k = case.values()
        for rows, cols in (m // 2, n), (m, n // 2), (m - 1, n), (m, n - 1):
            if rows and cols:
                yield _case(rows, cols, min(k, rows * cols))
                yield _case(rows, cols, k * rows * cols // (m * n))
        yield from (_case(m, n, fewer) for fewer in (k // 2, k - 1) if k)

    def explain(self, case: Case) -> str:
        return "--rows {m} --cols {n} --mines {k}".format(**case)

    def grid(self, case: Case) -> None:
        return None

    def cells(self, case: Case) -> int:
        return int(case["m"] * case["n"])

    def plain_slip(self, case: Case, got: Any) -> str | None:
        rows = base.as_rows(got)
        if not _has_shape(rows, case["m"], case["n"]):
            swapped = _has_shape(rows, case["n"], case["m"])
            return (
                "m counts the rows, and n the columns."
                if swapped
                else super().plain_slip(case, got)
            )
        mines = sum(row.count("M") for row in rows)
        if mines > case["k"] and len(rows) > 1 and rows == rows[:1] * len(rows):
            return "[[...] * n] * m is m times the same list: make each row anew."
        if 0 < mines < case["k"]:
            return "A cell is drawn twice, or a count overwrites a mine."
        if mines != case["k"]:
            return None
        if base.has_numbers(rows):
            return base.NOT_STRINGS
        if rows == _counted(rows, SIDES):
            return "Mines are counted in 4 directions. Count the diagonals too."
        return base.WRAPS if rows == _counted(rows, wraps=True) else None


def _case(m: int, n: int, k: int) -> Case:
    return {"m": m, "n": n, "k": k}


def _has_shape(rows: Any, m: int, n: int) -> bool:
    is_list = isinstance(rows, list) and len(rows) == m
    return is_list and all(isinstance(row, list) and len(row) == n for row in rows)


def _fault(case: Case, rows: Any) -> str | None:
    """In the shape, or in the count of mines."""
    if not _has_shape(rows, case["m"], case["n"]):
        return f"The answer is not a {case['m']}x{case['n']} board."
    mines = sum(row.count("M") for row in rows)
    return None if mines == case["k"] else f"The count of 'M' is {mines:,}, not {case['k']:,}."


def _counted(rows: Rows, moves: Sequence[Cell] = AROUND, *, wraps: bool = False) -> Rows:
    def shown(row: int, col: int) -> str:
        cells = near(rows, (row, col), moves, wraps=wraps)
        return "M" if rows[row][col] == "M" else str(sum(rows[r][c] == "M" for r, c in cells))

    return [[shown(row, col) for col in range(len(line))] for row, line in enumerate(rows)]
