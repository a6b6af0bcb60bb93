"""A random Minesweeper board."""

import random
from collections.abc import Iterator, Sequence

from gridwise.classic import generate_minesweeper
from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.problems import grids
from gridwise.problems.grids import Board, Rows, cells_of, near, shape_of
from gridwise.problems.inputs import Case
from gridwise.problems.layouts import PARAMETERS, LayoutProblem, sized
from gridwise.problems.problem import NOT_STRINGS, WRAPS, Ending, Series
from gridwise.problems.signature import Signature, Type


class Generate(LayoutProblem):
    signature = Signature("generate_minesweeper", PARAMETERS, Type.CHAR_GRID)
    other_names = ("generate_board", "generate", "create_board")

    def large(self, rng: random.Random) -> Iterator[Case]:
        thin = (1, 100, 99), (100, 1, 50)
        for size in (*thin, (16, 30, 99), (30, 30, 900), (40, 50, 1900), (100, 100, 1)):
            yield sized(*size)

    def series(self, rng: random.Random) -> Series:
        cases = [(n * n, sized(n, n, n * n // 5)) for n in (10, 25, 50, 100)]
        advice = "O(mn) is enough. Look a cell up on the board or in a set, not in a list of mines."
        return Series(cases, "cells", 1.6, advice)

    def expected(self, case: Case, got: object = None) -> Board:
        counted = self.required_grid(case, got)
        return counted or generate_minesweeper(case["m"], case["n"], case["k"], seed=1)

    def required_grid(self, case: Case, got: object) -> Board | None:
        rows = self.answer_grid(case, got)
        return _counted(rows) if rows and not _fault(case, rows) else None

    def describe(self, case: Case, got: object) -> str:
        if fault := _fault(case, self.answer_grid(case, got)):
            return f"{fault} The expected board is one of those that would do."
        return "The numbers do not fit the mines."

    def chosen_cells(self, case: Case, got: object) -> list[Cell]:
        return _mines(self.answer_grid(case, got) or [[]])

    def evident_mistake(self, case: Case, got: object) -> str | None:
        m, n, k = case.values()
        rows = self.answer_grid(case, got)
        if not rows:
            return super().evident_mistake(case, got)
        if shape_of(rows) != (m, n):
            return "m counts the rows, and n the columns." if shape_of(rows) == (n, m) else None
        mines = len(_mines(rows))
        if mines > k and m > 1 and all(row == rows[0] for row in rows):
            return "[[...] * n] * m is m times the same list: make each row anew."
        if 0 < mines < k:
            return "A cell is drawn twice, or a count overwrites a mine."
        if mines != k:
            return None
        if grids.has_numbers(rows):
            return NOT_STRINGS
        if rows == _counted(rows, SIDES):
            return "Mines are counted in 4 directions. Count the diagonals too."
        return WRAPS if rows == _counted(rows, wraps=True) else None

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        return Ending("Done: every cell holds a mine or its count.")


def _mines(rows: Board) -> list[Cell]:
    return cells_of(rows, ["M"])


def _fault(case: Case, rows: Board | None) -> str | None:
    """In the shape, or in the count of mines."""
    m, n, k = case.values()
    if not rows or shape_of(rows) != (m, n):
        return f"The answer is not a {m}x{n} board."
    mines = len(_mines(rows))
    return None if mines == k else f"The count of 'M' is {mines:,}, not {k:,}."


def _counted(rows: Board, moves: Sequence[Cell] = AROUND, *, wraps: bool = False) -> Rows:
    def shown(row: int, col: int) -> str:
        cells = near(rows, (row, col), moves, wraps=wraps)
        return "M" if rows[row][col] == "M" else str(sum(rows[r][c] == "M" for r, c in cells))

    return [[shown(row, col) for col in range(len(line))] for row, line in enumerate(rows)]


PROBLEM = Generate()
