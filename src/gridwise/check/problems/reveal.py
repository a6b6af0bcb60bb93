"""One click on a Minesweeper board."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from gridwise.check.problems import base
from gridwise.check.problems.base import Case, Problem, Rows, Series, Slip, near, rows_of
from gridwise.classic import update_board
from gridwise.core.cells import AROUND, SIDES, Cell


class Reveal(Problem):
    name = topic = "reveal"
    functions = ("update_board", "reveal", "reveal_board")
    signature = "(board: list[list[str]], click: list[int]) -> list[list[str]]"
    statement = (
        "Make one click on a Minesweeper board, and return the board. A hidden cell is 'M' if it "
        "holds a mine, and otherwise 'E'. An opened cell shows how many of its 8 neighbours are "
        "mines, '1' to '8', or 'B' for none.",
        "The click, [row, col], is on a hidden cell. A mine becomes 'X', and nothing else changes. "
        "Any other cell opens; if it becomes 'B', its hidden neighbours open in the same way.",
    )
    limits = "1 to 50 rows and columns. Opened cells come from earlier clicks, and none is 'X'."
    in_place = True

    def examples(self) -> list[Case]:
        boards = [("EEEE/EEEE/EEME", 0, 0), ("BBBB/B111/B1ME", 2, 2), ("BBBB/B111/B1ME", 2, 3)]
        boards += [("MMM/MEM/MMM", 1, 1), ("EEEEEEM", 0, 0), ("M/E/E/E/E/E/E", 6, 0)]
        boards += [("EEEM/EEEE/EEEE/MEEE", 0, 0), ("MEEE/EEEE/EEEE/EEEM", 0, 3)]
        return [{"board": rows_of(text), "click": click} for text, *click in boards]

    def tiny(self) -> Iterator[Case]:
        for board in base.every_grid("EM", [*base.shapes_up_to(6), (3, 3)]):
            yield from ({"board": board, "click": list(cell)} for cell in _cells(board, "EM"))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [4] * 400 + [6] * 400 + [12] * 200:
            density = rng.choice([0.03, 0.08, 0.12, 0.2, rng.random()])
            yield _game(rng, rng.randint(1, side), rng.randint(1, side), density)

    def large(self, rng: random.Random) -> Iterator[Case]:
        for rows, cols in (1, 50), (50, 1), (3, 50), (50, 37), (50, 50):
            yield from (_game(rng, rows, cols, density) for density in (0.01, 0.06, 0.15, 0.6))
        # A corridor that winds through the whole board.
        walls = dict.fromkeys(range(3, 47, 4), "M" * 46 + "E" * 4)
        maze = [list(walls.get(row, "E" * 50)[:: 1 if row % 8 == 3 else -1]) for row in range(50)]
        yield {"board": maze, "click": [0, 0]}
        yield {"board": [["E"] * 50] * 50, "click": [0, 0]}

    def series(self, rng: random.Random) -> Series:
        sides = 4, 6, 8, 12, 25, 50
        cases = [(n * n, {"board": [["E"] * n] * n, "click": [n // 2] * 2}) for n in sides]
        advice = (
            "O(mn) is enough. Mark a cell when it joins the stack or queue, not when it leaves, "
            "and keep visited cells in a set or on the board, not in a list."
        )
        return Series(cases[3:], "cells", 1.6, advice, lesser=cases[:3])

    def expected(self, case: Case, got: Any = None) -> Rows:
        return update_board([row.copy() for row in case["board"]], case["click"])

    def same(self, got: Any, expected: Any) -> bool:
        return bool(got == expected or base.as_rows(got) == expected)

    def smaller(self, case: Case) -> Iterator[Case]:
        board = [row.copy() for row in case["board"]]
        row, col = case["click"]
        board[row][col] = board[row][col].lower()  # so that the click moves with its cell
        simpler = base.cleared(board, "M", "E")
        closed = [[["E" if cell in _OPENED else cell for cell in row] for row in board]]
        for rows in (*base.cropped(board), *(closed if closed != [board] else []), *simpler):
            if legal := _replayed(rows):
                yield legal

    def explain(self, case: Case) -> str:
        # Only mines and numbers would be read as a board that shows all its counts.
        letters = "" if _cells(case["board"], "EB") else " --format letters"
        return f"{base.typed(case['board'])} --click {case['click'][0]},{case['click'][1]}{letters}"

    def depth(self, case: Case) -> int:
        return max(len(_cells(case["board"], "E")) - len(_cells(self.expected(case), "E")), 1)

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        return [tuple(case["click"])], "the click"

    def plain_slip(self, case: Case, got: Any) -> str | None:
        return base.NOT_STRINGS if base.has_numbers(got) else None

    def slips(self) -> Iterator[Slip]:
        slips: list[tuple[str, dict[str, Any]]] = [
            ("The flood goes in 4 directions. It must go in all 8.", {"floods": SIDES}),
            ("Mines are counted in 4 directions. Count the diagonals too.", {"counts": SIDES}),
            (
                "Only 4 directions are used. A cell has 8 neighbours.",
                {"floods": SIDES, "counts": SIDES},
            ),
            ("Only the clicked cell opens. A 'B' must open its neighbours.", {"floods": ()}),
            ("The flood goes on from a number. Only a 'B' opens its neighbours.", {"stops": False}),
            ("A cell with no mine near must be 'B', not '0'.", {"blank": "0"}),
            ("A click on a mine must turn it into 'X'.", {"hit": "M"}),
            (base.WRAPS, {"wraps": (True, False)}),
            (base.WRAPS, {"wraps": (False, True)}),
            (base.WRAPS, {"wraps": (True, True)}),
            ("The board comes back unchanged.", {"hit": "M", "opens": False}),
        ]
        for lost in AROUND:
            rest = [move for move in AROUND if move != lost]
            text = f"The direction {lost} is missing from the 8 neighbours."
            slips += [(text, {"floods": rest, "counts": rest}), (text, {"floods": rest})]
        yield from ((text, partial(_flood, **options)) for text, options in slips)
        yield "The click is [row, col], but is read as [col, row].", _swapped


_OPENED = "B12345678"


def _cells(board: Rows, symbols: str) -> list[Cell]:
    cells = product(range(len(board)), range(len(board[0])))
    return [(row, col) for row, col in cells if board[row][col] in symbols]


def _game(rng: random.Random, rows: int, cols: int, density: float) -> Case:
    """A board after a few safe clicks or none, and a click on a hidden cell."""
    board = base.random_grid(rng, rows, cols, "ME", [density, 1 - density])
    for _ in range(rng.choice([0, 0, 1, 4])):
        if safe := _cells(board, "E"):
            after = update_board([row.copy() for row in board], rng.choice(safe))
            board = after if _cells(after, "E") else board
    hidden = _cells(board, "E" if rng.random() < 0.9 else "M") or _cells(board, "EM")
    return {"board": board, "click": list(rng.choice(hidden))}


def _replayed(rows: Rows) -> Case | None:
    """The board after clicks on its opened cells, if its click (a small letter) stays hidden."""
    board = [["M" if cell in "Mm" else "E" for cell in row] for row in rows]
    for row, col in _cells(rows, _OPENED):
        if board[row][col] == "E":
            update_board(board, (row, col))
    clicks = [[row, col] for row, col in _cells(rows, "em") if board[row][col] in "EM"]
    return {"board": board, "click": clicks[0]} if clicks else None


def _flood(
    case: Case,
    floods: Sequence[Cell] = AROUND,
    counts: Sequence[Cell] = AROUND,
    wraps: tuple[bool, bool] = (False, False),
    stops: bool = True,
    opens: bool = True,
    blank: str = "B",
    hit: str = "X",
) -> Rows:
    board, stack = [row.copy() for row in case["board"]], [tuple(case["click"])]
    row, col = case["click"]
    board[row][col] = board[row][col].replace("M", hit)
    while stack and opens:
        row, col = cell = stack.pop()
        if board[row][col] == "E":
            mines = sum(board[r][c] == "M" for r, c in near(board, cell, counts, wraps=wraps[0]))
            board[row][col] = str(mines) if mines else blank
            if not (mines and stops):
                stack += near(board, cell, floods, wraps=wraps[1])
    return board


def _swapped(case: Case) -> Rows | None:
    board, (col, row) = case["board"], case["click"]
    fits = row < len(board) and col < len(board[0])
    return _flood({"board": board, "click": [row, col]}) if fits else None
