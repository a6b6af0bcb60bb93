"""A random Minesweeper board."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gridwise.classic import generate_minesweeper
from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.problems import grids
from gridwise.problems.grids import Board, Rows, cells_of, near, shape_of
from gridwise.problems.inputs import Case
from gridwise.problems.layouts import FOUR_COUNTED, MINES_LOST, PARAMETERS, LayoutProblem, sized
from gridwise.problems.problem import NOT_STRINGS, WRAPS, Ending, Series, Suspect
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
        return NOT_STRINGS if grids.has_numbers(got) else super().evident_mistake(case, got)

    def suspects(self) -> Iterator[Suspect]:
        def fits(sign: Callable[[Case, Board], bool], case: Case, got: object) -> bool:
            rows = self.answer_grid(case, got)
            return rows is not None and sign(case, rows)

        signs: dict[str, Callable[[Case, Board], bool]] = {
            "m counts the rows, and n the columns.": _is_turned,
            "[[...] * n] * m is m times the same list: make each row anew.": _repeats_a_row,
            MINES_LOST: _loses_mines,
            FOUR_COUNTED: partial(_is_counted, moves=SIDES),
            WRAPS: partial(_is_counted, wraps=True),
        }
        return ((text, partial(fits, sign)) for text, sign in signs.items())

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


def _is_turned(case: Case, rows: Board) -> bool:
    return shape_of(rows) == (case["n"], case["m"]) and len(_mines(rows)) == case["k"]


def _repeats_a_row(case: Case, rows: Board) -> bool:
    is_filled = bool(_mines(rows)) == bool(case["k"])
    return shape_of(rows) == (case["m"], case["n"]) and is_filled and rows == [rows[0]] * len(rows)


def _loses_mines(case: Case, rows: Board) -> bool:
    """A mine that is alone cannot be lost."""
    is_short = shape_of(rows) == (case["m"], case["n"]) and len(_mines(rows)) < case["k"]
    return (is_short and case["k"] > 1) or _is_counted(case, rows)


def _is_counted(
    case: Case, rows: Board, moves: Sequence[Cell] = AROUND, wraps: bool = False
) -> bool:
    return not _fault(case, rows) and rows == _counted(rows, moves, wraps=wraps)


def _counted(rows: Board, moves: Sequence[Cell] = AROUND, *, wraps: bool = False) -> Rows:
    def shown(row: int, col: int) -> str:
        cells = near(rows, (row, col), moves, wraps=wraps)
        return "M" if rows[row][col] == "M" else str(sum(rows[r][c] == "M" for r, c in cells))

    return [[shown(row, col) for col in range(len(line))] for row, line in enumerate(rows)]


PROBLEM = Generate()
