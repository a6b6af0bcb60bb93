"""A random Minesweeper board that is too large to store."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from gridwise.core.cells import AROUND, SIDES, Cell, cell_name, neighbours
from gridwise.core.checks import argument_error
from gridwise.core.errors import quote
from gridwise.core.limits import MAX_PLAYER_CELLS
from gridwise.problems.grids import Board
from gridwise.problems.inputs import Case
from gridwise.problems.layouts import (
    FOUR_COUNTED,
    MINES_LOST,
    PARAMETERS,
    LayoutProblem,
    draws_of,
    sized,
)
from gridwise.problems.problem import Ending, Series, Suspect
from gridwise.problems.signature import Signature, Type

_LONGEST_SIDE = 10**9
_ENOUGH_TO_SPREAD = 200
"""With so many mines, a fair layout leaves a quarter of the board empty once in 10^24 times."""


class Sparse(LayoutProblem):
    signature = Signature("generate_sparse", PARAMETERS, Type.CELL_MAP)
    other_names = ("sparse_minesweeper", "generate_sparse_board", "sparse_board")
    large_draws = (
        *LayoutProblem.large_draws,
        *draws_of(
            (1000, 1000, 300, 2),
            (3, _LONGEST_SIDE, 300, 2),
            (_LONGEST_SIDE, 2, 300, 2),
            (_LONGEST_SIDE, _LONGEST_SIDE, 3, 100),
            (_LONGEST_SIDE, _LONGEST_SIDE, 500, 2),
        ),
    )

    def checked(self, case: Case) -> Case:
        for keyword, side in ("rows", super().checked(case)["m"]), ("cols", case["n"]):
            if side > _LONGEST_SIDE:
                raise argument_error(keyword, f"is past the limit of {_LONGEST_SIDE:,} cells")
        return case

    def large(self, rng: random.Random) -> Iterator[Case]:
        yield from (sized(*size) for size in [(1, 500, 400), (500, 1, 30), (30, 40, 1150)])

    def series(self, rng: random.Random) -> Series:
        # The huge boards come last, so that storing every cell shows as slow before it is fatal.
        sizes = [(side, side, side) for side in (8, 32, 128, 512)]
        huge = _LONGEST_SIDE
        sizes += [(3, huge, 1000), (huge, 2, 2000), (huge, huge, 5000)]
        advice = (
            "O(k) is enough. Never make or walk the whole board: keep the mines in a set, and "
            "count from each mine outwards."
        )
        cases = [(k, sized(m, n, k)) for m, n, k in sizes]
        return Series(cases, "mines", 1.5, advice, ((1, "O(k)"),))

    def expected(self, case: Case, got: object = None) -> list[list[int | str]]:
        m, n, k = case.values()
        cells = _entries(got)
        if cells is None or _fault(case, cells):
            mines = [divmod(number, n) for number in random.Random(1).sample(range(m * n), k)]
        else:
            mines = _mines(cells)
        return [[*cell, value] for cell, value in sorted(_counted(case, mines).items())]

    def same(self, got: object, expected: object) -> bool:
        return _entries(got) == _entries(expected)

    def describe(self, case: Case, got: object) -> str:
        cells = _entries(got)
        if cells is None:
            return "The answer is not a dict from (row, col) to 'M' or a number."
        if fault := _fault(case, cells):
            return f"{fault} The expected answer is one of those that would do."
        right = _counted(case, _mines(cells))
        cell = min(cell for cell in {*cells, *right} if cells.get(cell) != right.get(cell))
        wanted = quote(right[cell]) if cell in right else "left out"
        return f"The numbers do not fit the mines: {cell_name(cell)} should be {wanted}."

    def evident_mistake(self, case: Case, got: object) -> str | None:
        cells = _entries(got)
        if cells is None:
            return super().evident_mistake(case, got)
        if _off_board(case, cells):
            return "A neighbour's bounds are not checked, or m and n are swapped."
        return "A cell with no mine near it must be left out." if "0" in cells.values() else None

    def suspects(self) -> Iterator[Suspect]:
        yield MINES_LOST, _loses_mines
        yield FOUR_COUNTED, partial(_is_counted, moves=SIDES)

    def chosen_cells(self, case: Case, got: object) -> list[Cell]:
        return _mines(_entries(got) or {})

    def answer_grid(self, case: Case, got: object) -> Board | None:
        cells = _entries(got)
        if cells is None or self.cells(case) > MAX_PLAYER_CELLS or _off_board(case, cells):
            return None
        return [[cells.get((row, col), "") for col in range(case["n"])] for row in range(case["m"])]

    def required_grid(self, case: Case, got: object) -> Board | None:
        return None  # a solution may keep zeros on the way that its answer leaves out

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        stored = f"{len(_entries(answer) or {}):,} of {self.cells(case):,}"
        return Ending(f"Done. Cells in the answer: {stored}. Any other cell is 0.")


def _entries(answer: object) -> dict[Cell, str] | None:
    """A number may be an int or a string."""
    if not isinstance(answer, list):
        return None
    cells = {}
    for entry in answer:
        match entry:
            case [int(row), int(col), str(value) | int(value)]:
                cells[row, col] = str(value)
            case _:
                return None
    return cells


def _mines(cells: Mapping[Cell, str]) -> list[Cell]:
    return sorted(cell for cell, value in cells.items() if value == "M")


def _off_board(case: Case, cells: Mapping[Cell, str]) -> list[Cell]:
    return [(r, c) for r, c in cells if not (0 <= r < case["m"] and 0 <= c < case["n"])]


def _fault(case: Case, cells: Mapping[Cell, str]) -> str | None:
    """In where the mines lie, or in their count."""
    m, n, k = case.values()
    mines = _mines(cells)
    if outside := _off_board(case, cells):
        return f"The cell {cell_name(outside[0])} is off the board."
    if len(mines) != k:
        return f"The count of 'M' is {len(mines):,}, not {k:,}."
    quarters = {4 * (row * n + col) // (m * n) for row, col in mines}
    quarters_across = {4 * (col * m + row) // (m * n) for row, col in mines}
    if k >= _ENOUGH_TO_SPREAD and min(len(quarters), len(quarters_across)) < 4:
        return "A quarter of the board has no mine, so the layouts are not equally likely."
    return None


def _loses_mines(case: Case, got: object) -> bool:
    """A mine that is alone cannot be lost."""
    is_short = case["k"] > 1 and len(_mines(_entries(got) or {})) < case["k"]
    return is_short or _is_counted(case, got)


def _is_counted(case: Case, got: object, moves: tuple[Cell, ...] = AROUND) -> bool:
    cells = _entries(got)
    if cells is None or _fault(case, cells):
        return False
    return cells == _counted(case, _mines(cells), moves)


def _counted(case: Case, mines: list[Cell], moves: tuple[Cell, ...] = AROUND) -> dict[Cell, str]:
    shape = case["m"], case["n"]
    counts = Counter(cell for mine in mines for cell in neighbours(mine, shape, moves))
    return {cell: str(count) for cell, count in counts.items()} | dict.fromkeys(mines, "M")


PROBLEM = Sparse()
