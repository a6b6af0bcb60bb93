"""Each textbook method, set up on a grid: what to run, and how its cells look."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridwise import bombs
from gridwise.bombs import steps as bomb_steps
from gridwise.bombs.grid import blast_mask
from gridwise.core.cells import Cell, cell_name
from gridwise.core.checks import check_area, check_cell, check_int, check_shape
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Codes, Grid, cell_rows, cells_where
from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.core.steps import Steps
from gridwise.draw.bombs import blast_picture
from gridwise.draw.mines import letter_look
from gridwise.draw.picture import Look, Picture
from gridwise.draw.words import words_picture
from gridwise.mines import steps as mine_steps
from gridwise.words import steps as word_steps
from gridwise.words.grid import check_word

Ending: TypeAlias = tuple[str, Sequence[Cell]]
"""The answer in a sentence, and the cells that show it."""


class Method(NamedTuple):
    name: str
    title: str
    start: Callable[[], Steps[Any]]
    """Gives the same steps each time, so that going back can run them again."""
    picture: Picture
    """The grid before the first step."""
    pending: str
    """What the method calls `Step.pending`."""
    ending: Callable[[Any], Ending]
    written: Callable[[str], Look] = letter_look
    """The look of what a step writes."""
    joined: bool = False
    """The pending cells are a path, to be drawn as a line."""


class Lesson(NamedTuple):
    """A problem, and the methods that solve it side by side."""

    title: str
    methods: Sequence[Method]


def reveal_lesson(letters: Grid, click: Cell) -> Lesson:
    board = _rows(letters)
    row, col = click = check_cell(click, (len(board), len(board[0])), "click")
    symbols, kinds = np.unique(board, return_inverse=True)
    picture = Picture(kinds.reshape(len(board), -1), [*map(letter_look, symbols.tolist())])

    def ending(after: mine_steps.Rows) -> Ending:
        if board[row][col] == "M":
            return "Done: the click hit a mine.", ()
        return f"Done. Cells opened: {np.count_nonzero(np.array(after) != board):,}.", ()

    def method(name: str, flood: Callable[..., Steps[Any]], pending: str) -> Method:
        def start() -> Steps[Any]:
            return flood([line.copy() for line in board], click)

        return Method(
            name, f"{name.capitalize()}, with a {pending}", start, picture, pending, ending
        )

    return Lesson(
        f"Reveal a click at {cell_name(click)}",
        [
            method("depth-first", mine_steps.reveal_depth_first, "stack"),
            method("breadth-first", mine_steps.reveal_breadth_first, "queue"),
        ],
    )


def lay_lesson(rows: int, cols: int, count: int, seed: int) -> Lesson:
    check_area(*check_shape(rows, cols), MAX_LESSON_CELLS)
    if check_int(count, "the count of mines") > rows * cols:
        most = f"a {rows}x{cols} board holds at most {rows * cols}"
        raise GridError(f"{quote(count)} mines do not fit: {most}")
    method = Method(
        "lay",
        "Draw into a set, then count",
        lambda: mine_steps.lay_mines(rows, cols, count, seed=seed),
        Picture(np.zeros((rows, cols), np.uint8), [letter_look("E")]),
        "neighbours",
        lambda board: ("Done: every cell holds a mine or its count.", ()),
    )
    return Lesson(f"Lay mines: {count:,} on {rows}x{cols}", [method])


def word_lesson(grid: Grid, word: str, *, diagonal: bool = False, shown: Grid) -> Lesson:
    """`shown` is the grid as the user wrote it, before its letter case was folded."""
    rows, word = _rows(grid), check_word(word)

    def ending(path: list[Cell] | None) -> Ending:
        return f"Done: the word is {'in' if path else 'not in'} the grid.", path or ()

    method = Method(
        "backtrack",
        "Backtracking",
        lambda: word_steps.backtrack(rows, word, diagonal=diagonal),
        words_picture(shown),
        "path",
        ending,
        joined=True,
    )
    return Lesson(f"Trace the word {quote(word)}", [method])


def bomb_lesson(codes: Codes) -> Lesson:
    rows = _rows(codes)
    picture = replace(blast_picture(codes, [], None), keys=())

    def ending(kills: int) -> Ending:
        best = bombs.best(codes)
        if best is None:
            return "Done: no cell is empty, so no bomb can be placed.", ()
        blast = cells_where(blast_mask(codes, [best.cell], None))
        note = f"Done: the best, at {cell_name(best.cell)}, kills {kills}."
        return note, blast

    def method(name: str, title: str, solve: Callable[..., Steps[int]], pending: str) -> Method:
        return Method(name, title, lambda: solve(rows), picture, pending, ending, _kills_look)

    return Lesson(
        "Place a bomb",
        [
            method("brute-force", "Brute force, O(mn(m+n))", bomb_steps.brute_force, "blast"),
            method("segments", "By segments, O(mn)", bomb_steps.by_segments, "segment"),
        ],
    )


def _kills_look(kills: str) -> Look:
    return Look("#d7ecdd", text=kills)


def _rows(grid: Grid) -> list[list[str]]:
    if not len(grid) or not len(grid[0]):
        raise GridError("the grid has no cells, so there is nothing to explain")
    check_area(len(grid), len(grid[0]), MAX_LESSON_CELLS)
    return cell_rows(grid)
