"""One click on a Minesweeper board."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from gridwise.classic import update_board
from gridwise.core.cells import AROUND, SIDES, Cell, cell_name
from gridwise.core.checks import check_cell
from gridwise.mines.field import MINE
from gridwise.mines.pictures import letter_look
from gridwise.mines.symbols import LETTERS
from gridwise.picture.colours import FAINT
from gridwise.problems import grids
from gridwise.problems.grids import BOUNDS, Bound, Rows, cells_of, near
from gridwise.problems.inputs import Case
from gridwise.problems.problem import NOT_STRINGS, WRAPS, Ending, Mistake, Problem, Series, Symbol
from gridwise.problems.signature import Parameter, Signature, Type

_OPENED = LETTERS[:MINE].decode()
_MEANINGS = {"E": "hidden", "M": "mine", "B": "blank"}
_LOOKS = {symbol: letter_look(symbol) for symbol in f"EMX{_OPENED}"}
_LOOKS["B"] = _LOOKS["B"]._replace(ink=FAINT)


class Reveal(Problem):
    signature = Signature(
        "update_board",
        (Parameter("board", Type.CHAR_GRID), Parameter("click", Type.CELL)),
        Type.CHAR_GRID,
    )
    other_names = ("reveal", "reveal_board")
    in_place = True
    symbols: ClassVar = {s: Symbol(look, _MEANINGS.get(s, "")) for s, look in _LOOKS.items()}
    game = "mines"

    def checked(self, case: Case) -> Case:
        board = [row.copy() for row in super().checked(case)["board"]]
        click = check_cell(case["click"], self.shape(case), "click")
        # A solution need not know a mine that has gone off.
        for row, col in set(cells_of(board, "X")) - {click}:
            board[row][col] = "M"
        return {"board": board, "click": list(click)}

    def edge_cases(self) -> list[str]:
        return [
            "MMM/MEM/MMM 1,1",
            "EEEEEEM 0,0",
            "M/E/E/E/E/E/E 6,0",
            "EEEM/EEEE/EEEE/MEEE 0,0",
            "MEEE/EEEE/EEEE/EEEM 0,3",
        ]

    def tiny(self) -> Iterator[Case]:
        for board in grids.every_grid("EM", [*grids.shapes_up_to(6), (3, 3)]):
            yield from ({"board": board, "click": list(cell)} for cell in cells_of(board, "EM"))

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

    def open_boards(self) -> list[Case]:
        return [{"board": [["E"] * n] * n, "click": [0, 0]} for n in range(1, 51)]

    def expected(self, case: Case, got: object = None) -> Rows:
        return update_board([row.copy() for row in case["board"]], case["click"])

    def smaller(self, case: Case) -> Iterator[Case]:
        board = [row.copy() for row in case["board"]]
        row, col = case["click"]
        board[row][col] = board[row][col].lower()  # so that the click moves with its cell
        simpler = grids.cleared(board, "M", "E")
        closed = [[["E" if cell in _OPENED else cell for cell in row] for row in board]]
        for rows in (*grids.cropped(board), *(closed if closed != [board] else []), *simpler):
            if legal := _replayed(rows):
                yield legal

    def depth(self, case: Case) -> int:
        return max(len(cells_of(case["board"], "E")) - len(cells_of(self.expected(case), "E")), 1)

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        return [tuple(case["click"])], "the click"

    def lesson_title(self, case: Case) -> str:
        return f"Reveal a click at {cell_name(case['click'])}"

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        board, (row, col) = case["board"], case["click"]
        if board[row][col] == "M":
            return Ending("Done: the click hit a mine.")
        opened = len(cells_of(board, "E")) - len(cells_of(self.expected(case), "E"))
        return Ending(f"Done. Cells opened: {opened:,}.")

    def evident_mistake(self, case: Case, got: object) -> str | None:
        return NOT_STRINGS if grids.has_numbers(got) else None

    def mistakes(self) -> Iterator[Mistake]:
        mistakes: list[tuple[str, dict[str, Any]]] = [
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
            (WRAPS, {"wraps": (True, False)}),
            (WRAPS, {"wraps": (False, True)}),
            (WRAPS, {"wraps": (True, True)}),
            ("The board comes back unchanged.", {"hit": "M", "opens": False}),
        ]
        for lost in AROUND:
            rest = [move for move in AROUND if move != lost]
            text = f"The direction {lost} is missing from the 8 neighbours."
            mistakes += [(text, {"floods": rest, "counts": rest}), (text, {"floods": rest})]
        for bound in BOUNDS:
            for bounds in (bound, None), (None, bound), (bound, bound):
                mistakes.append((bound.text, {"bounds": bounds}))
                if bounds[1]:
                    mistakes.append((bound.text, {"bounds": bounds, "bars_click": True}))
        yield from ((text, partial(_flood, **options)) for text, options in mistakes)
        yield "The click is [row, col], but is read as [col, row].", _swapped


def _game(rng: random.Random, rows: int, cols: int, density: float) -> Case:
    """A board after a few safe clicks or none, and a click on a hidden cell."""
    board = grids.random_grid(rng, rows, cols, "ME", [density, 1 - density])
    for _ in range(rng.choice([0, 0, 1, 4])):
        if safe := cells_of(board, "E"):
            after = update_board([row.copy() for row in board], rng.choice(safe))
            board = after if cells_of(after, "E") else board
    hidden = cells_of(board, "E" if rng.random() < 0.9 else "M") or cells_of(board, "EM")
    return {"board": board, "click": list(rng.choice(hidden))}


def _replayed(rows: Rows) -> Case | None:
    """The board after clicks on its opened cells, if its click (a small letter) stays hidden."""
    board = [["M" if cell in "Mm" else "E" for cell in row] for row in rows]
    for row, col in cells_of(rows, _OPENED):
        if board[row][col] == "E":
            update_board(board, (row, col))
    clicks = [[row, col] for row, col in cells_of(rows, "em") if board[row][col] in "EM"]
    return {"board": board, "click": clicks[0]} if clicks else None


def _flood(
    case: Case,
    floods: Sequence[Cell] = AROUND,
    counts: Sequence[Cell] = AROUND,
    wraps: tuple[bool, bool] = (False, False),
    bounds: tuple[Bound | None, Bound | None] = (None, None),
    bars_click: bool = False,
    stops: bool = True,
    opens: bool = True,
    blank: str = "B",
    hit: str = "X",
) -> Rows:
    board, stack = [row.copy() for row in case["board"]], [tuple(case["click"])]
    row, col = case["click"]
    board[row][col] = board[row][col].replace("M", hit)
    if bars_click and bounds[1] and bounds[1].bars(board, (row, col)):
        return board
    while stack and opens:
        row, col = cell = stack.pop()
        if board[row][col] == "E":
            counted = near(board, cell, counts, wraps=wraps[0], bound=bounds[0])
            mines = sum(board[r][c] == "M" for r, c in counted)
            board[row][col] = str(mines) if mines else blank
            if not (mines and stops):
                stack += near(board, cell, floods, wraps=wraps[1], bound=bounds[1])
    return board


def _swapped(case: Case) -> Rows | None:
    board, (col, row) = case["board"], case["click"]
    fits = row < len(board) and col < len(board[0])
    return _flood({"board": board, "click": [row, col]}) if fits else None


PROBLEM = Reveal()
