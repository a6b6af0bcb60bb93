"""Each textbook method, set up on a grid: what to run, and how its cells look."""

import random
from collections import Counter
from collections.abc import Callable, Sequence, Sized
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gridwise import bombs
from gridwise.bombs import steps as bomb_steps
from gridwise.bombs.grid import blast_mask
from gridwise.bombs.pictures import blast_picture
from gridwise.core.cells import Cell, cell_name
from gridwise.core.checks import check_area, check_cell, check_int, check_shape
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Codes, Grid, cell_rows, cells_where, mask_of, unknown_symbol
from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.core.steps import Steps
from gridwise.explain import memory
from gridwise.explain.method import Ending, Lesson, Memory, Method
from gridwise.mines import steps as mine_steps
from gridwise.mines.letter_board import SYMBOLS
from gridwise.mines.pictures import letter_look
from gridwise.picture.description import Look, Picture
from gridwise.words import steps as word_steps
from gridwise.words.grid import check_word
from gridwise.words.pictures import words_picture

_HIDDEN, _MINE = letter_look("E"), letter_look("M")


def reveal_lesson(letters: Grid, click: Cell, *, recursive: bool = False) -> Lesson:
    board = checked_rows(letters)
    for row, line in enumerate(board):
        for col, symbol in enumerate(line):
            if len(symbol) != 1 or symbol not in "MEBX12345678":
                raise unknown_symbol(symbol, row, col, SYMBOLS)
    row, col = click = check_cell(click, (len(board), len(board[0])), "click")
    symbols, kinds = np.unique(board, return_inverse=True)
    looks = [*map(letter_look, symbols.tolist())]
    keys = [(_HIDDEN, "hidden"), (_MINE, "mine"), (letter_look("B"), "opened")]
    picture = Picture(kinds.reshape(len(board), -1), looks, keys=keys)

    def ending(after: mine_steps.Rows) -> Ending:
        if board[row][col] == "M":
            return Ending("Done: the click hit a mine.")
        return Ending(f"Done. Cells opened: {np.count_nonzero(np.array(after) != board):,}.")

    def method(name: str, flood: Callable[..., Steps[Any]], pending: str) -> Method:
        def start() -> Steps[Any]:
            return flood([line.copy() for line in board], click)

        title = f"{name.capitalize()}, with a {pending}"
        inner: Callable[..., object] = mine_steps._open if recursive else mine_steps._reveal
        functions = flood, inner, mine_steps._starts_flood
        return Method(name, title, start, functions, picture, pending, ending, memory.seen_cells)

    title = f"Reveal a click at {cell_name(click)}"
    if recursive:
        return Lesson(title, [method("recursive", mine_steps.reveal_recursively, "call stack")])
    depth_first = method("depth-first", mine_steps.reveal_depth_first, "stack")
    return Lesson(
        title, [depth_first, method("breadth-first", mine_steps.reveal_breadth_first, "queue")]
    )


def lay_lesson(rows: int, cols: int, count: int, seed: int) -> Lesson:
    rows, cols, count = _checked_size(rows, cols, count)
    method = Method(
        "lay",
        "Draw into a set, then count",
        lambda: mine_steps.lay_mines(rows, cols, count, seed=seed),
        [mine_steps.lay_mines, mine_steps.count_around],
        _mines_picture((rows, cols), set(), "not counted"),
        "neighbours",
        lambda board: Ending("Done: every cell holds a mine or its count."),
        memory.laid_mines,
    )
    return Lesson(f"Lay mines: {count:,} on {rows}x{cols}", [method])


def sparse_lesson(rows: int, cols: int, count: int, seed: int) -> Lesson:
    rows, cols, count = _checked_size(rows, cols, count)
    mines = {
        divmod(number, cols) for number in random.Random(seed).sample(range(rows * cols), count)
    }

    def sparse_ending(counts: dict[Cell, int]) -> Ending:
        stored = f"Done. Entries stored: {count + len(counts):,}. Any other cell is 0."
        return Ending(stored, memory=Memory([f"At most {9 * count:,} on a board of any size."]))

    dense = Method(
        "dense",
        "Store every cell, O(mn)",
        lambda: mine_steps.count_around(rows, cols, mines),
        [mine_steps.count_around],
        _mines_picture((rows, cols), mines, "no count"),
        "neighbours",
        lambda board: Ending(f"Done. Cells stored: {rows * cols:,}."),
        memory.every_cell,
    )
    sparse = dense._replace(
        name="sparse",
        title="Store only what is not 0, O(k)",
        start=lambda: mine_steps.count_sparsely(rows, cols, mines),
        functions=[mine_steps.count_sparsely],
        pending="source mine",
        ending=sparse_ending,
        memory=memory.sparse_counts,
    )
    return Lesson(f"Store a sparse board: {count:,} on {rows}x{cols}", [dense, sparse])


def word_lesson(grid: Grid, word: str, *, diagonal: bool = False, shown: Grid) -> Lesson:
    """`shown` is the grid as the user wrote it, before its letter case was folded."""
    rows, word = checked_rows(grid), check_word(word)

    def ending(answer: tuple[bool, list[Cell]]) -> Ending:
        found, path = answer
        if found:
            return Ending("Done: the word is in the grid.", path)
        return Ending(f"Done: the word is not in the grid. {_why_absent(rows, word, path)}", path)

    method = Method(
        "backtrack",
        "Backtracking",
        lambda: word_steps._trace(rows, word, diagonal),
        [word_steps._trace],
        words_picture(shown),
        "path",
        ending,
        memory.longest_prefix,
        joined=True,
    )
    return Lesson(f"Trace the word {quote(word)}", [method])


def _why_absent(rows: list[list[str]], word: str, best: Sequence[Cell]) -> str:
    held = Counter("".join(map("".join, rows)))
    if missing := next((letter for letter in word if letter not in held), None):
        return f"The grid has no {quote(missing)}."
    prefix = "".join(rows[row][col] for row, col in best)
    if not prefix:
        return "No cell begins it."
    reached = f"The longest prefix reached is {quote(prefix)}"
    if scarce := next(iter(Counter(word) - held), None):
        return f"{reached}: the grid has too few of {quote(scarce)}."
    return f"{reached}."


def trie_lesson(grid: Grid, words: Sequence[str], *, diagonal: bool, shown: Grid) -> Lesson:
    rows = checked_rows(grid)

    def ending(found: list[str]) -> Ending:
        listed = ", ".join(map(quote, found[:10])) + ", ..." * (len(found) > 10)
        return Ending(f"Done. Words found: {len(found):,} of {len(words):,}. {listed}".strip())

    method = Method(
        "trie",
        "One search, with a trie",
        lambda: word_steps.search_trie(rows, words, diagonal=diagonal),
        [word_steps.search_trie],
        words_picture(shown),
        "path",
        ending,
        memory.trie_and_found,
        joined=True,
    )
    return Lesson("Find many words", [method])


def bomb_lesson(codes: Codes) -> Lesson:
    rows = checked_rows(codes)
    picture = blast_picture(codes, [], None)
    looks = {meaning: look for look, meaning in picture.keys}
    keys = [(looks["survivor"], "enemy"), (looks["wall"], "wall"), (looks["bomb"], "bomb")]

    def ending(kills: int) -> Ending:
        best = bombs.best(codes)
        if best is None:
            return Ending("Done: no cell is empty, so no bomb can be placed.")
        blast = cells_where(blast_mask(codes, [best.cell], None))
        note = f"Done: the best, at {cell_name(best.cell)}, kills {kills}."
        return Ending(note, blast, Memory(marker=best.cell))

    brute_force = Method(
        "brute-force",
        "Brute force, O(mn(m+n))",
        partial(bomb_steps.brute_force, rows),
        [bomb_steps.brute_force],
        replace(picture, keys=[*keys, (_kills_look("2"), "kills")]),
        "blast",
        ending,
        memory.tried_bomb,
        _kills_look,
        looks["bomb"],
    )
    segments = brute_force._replace(
        name="segments",
        title="By segments, O(mn)",
        start=partial(bomb_steps.by_segments, rows),
        functions=[bomb_steps.by_segments, bomb_steps._count_segment],
        pending="segment",
        memory=memory.segment_counts,
    )
    return Lesson("Place a bomb", [brute_force, segments])


def checked_rows(grid: Grid) -> list[list[str]]:
    if isinstance(grid, Sequence | np.ndarray) and len(grid) and isinstance(grid[0], Sized):
        check_area(len(grid), len(grid[0]), MAX_LESSON_CELLS)
    rows = cell_rows(grid)
    if not rows or not rows[0]:
        raise GridError("the grid has no cells, so there is nothing to explain")
    return rows


def _checked_size(rows: int, cols: int, count: int) -> tuple[int, int, int]:
    rows, cols = check_shape(rows, cols)
    check_area(rows, cols, MAX_LESSON_CELLS)
    if (count := check_int(count, "the count of mines")) > rows * cols:
        most = f"a {rows}x{cols} board holds at most {rows * cols}"
        raise GridError(f"{quote(count)} mines do not fit: {most}")
    return rows, cols, count


def _mines_picture(shape: tuple[int, int], mines: set[Cell], others: str) -> Picture:
    keys = [(_HIDDEN, others), (_MINE, "mine")]
    return Picture(mask_of(mines, shape).view(np.uint8), [_HIDDEN, _MINE], keys=keys)


def _kills_look(kills: str) -> Look:
    return Look("#d7ecdd", text=kills)
