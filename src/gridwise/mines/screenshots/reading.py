"""From a picture to a position."""

import math

import numpy as np
from PIL import Image

from gridwise.core.errors import GridError
from gridwise.core.grids import cells_where
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.core.text import plural
from gridwise.mines.field import View
from gridwise.mines.screenshots.blanks import with_all_blanks
from gridwise.mines.screenshots.cropping import Size, unseen_margins
from gridwise.mines.screenshots.extent import Extent
from gridwise.mines.screenshots.grids import find_grids
from gridwise.mines.screenshots.lines import pitch
from gridwise.mines.screenshots.naming import name_tiles
from gridwise.mines.screenshots.network import BLANK, OTHER
from gridwise.mines.screenshots.spacing import Edges
from gridwise.mines.solver.phrases import place
from gridwise.mines.usual import USUAL_MINES

_GRIDS_TRIED = 6
_QUICK_PIXELS = 4_200_000
"""A larger picture is first searched at a reduced size, as its cells are likely to be large."""


def read_position(picture: Image.Image, size: Size) -> tuple[View, int]:
    """What the player sees, with MINE for a mine that is shown; and how many cells are unseen."""
    board = _find_board(picture)
    margins = unseen_margins(board.grid.shape, board.borders(), size)
    view, doubtful = name_tiles(board.tiles, margins)
    board.check_ends(view, size)
    if doubtful.any():
        cells, (rows, cols) = cells_where(doubtful), view.shape
        raise GridError(
            f"found a board of {rows} rows and {cols} columns, but cannot be sure of the "
            f"{plural(len(cells), 'cell')} at {place(*cells)} (row,column from 0): "
            "try a larger PNG with nothing over the board, or type the position"
        )
    return view, view.size - board.tiles.labels.size


def _find_board(picture: Image.Image) -> Extent:
    factor = math.ceil(math.sqrt(picture.width * picture.height / _QUICK_PIXELS))
    boards = _boards(picture.reduce(factor))
    if factor > 1 and not any(_symbols(it) > 0 and pitch(it.grid.xs) >= 14 for it in boards):
        boards = _boards(picture.reduce((factor + 1) // 2))
    if not boards:
        raise GridError(
            "found no Minesweeper board in the picture: "
            "it needs square cells, at least 12 pixels wide, in level rows"
        )
    best = max(boards, key=_rank)
    if any(_is_another_game(board, best) for board in boards):
        raise GridError("the picture holds more than one board: crop it to the one that you mean")
    return best


def _is_another_game(board: Extent, best: Extent) -> bool:
    """Whether a grid lies apart from the best one, and reads as a game under way."""
    pairs = zip(board.grid, best.grid, strict=True)
    if not any(one[-2] < other[0] or other[-2] < one[0] for one, other in pairs):
        return False
    view, doubtful = name_tiles(board.tiles, ((0, 0), (0, 0)))
    return bool(not doubtful.any() and (view > 0).any() and (view < 0).any())


def _boards(picture: Image.Image) -> list[Extent]:
    edges = Edges.of(picture)
    boards: list[Extent] = []
    too_large = False
    for grid in find_grids(edges)[:_GRIDS_TRIED]:
        if any(it.grid.covers(grid) and _symbols(it) > 3 for it in boards):
            continue
        if max(grid.shape) > MAX_SCREENSHOT_SIDE:
            too_large = True
            continue
        board = Extent(picture, edges, grid)
        if _is_plausible(board):
            board.settle()
            boards.append(board)
    if too_large and not any(_symbols(it) > 0 for it in boards):
        raise GridError(
            f"the grid in the picture is past the limit of {MAX_SCREENSHOT_SIDE} cells a side"
        )
    return boards


def _is_plausible(board: Extent) -> bool:
    labels = with_all_blanks(board.tiles).labels
    if (labels == OTHER).mean() > 0.25:
        return False
    if _symbols(board) > 0:  # a grid of icons has no digit, and no blank tile either
        return bool((labels < BLANK).any() or (labels == BLANK).mean() > 0.5)
    # With no symbol to go by, it takes more: a table's rows would run through these tiles.
    middle = board.tiles.pixels[:, :, 6:-6, 6:-6].mean(axis=(0, 1, 4))
    steepest = max(abs(np.diff(middle.mean(axis=axis), 2)).max() for axis in (0, 1))
    return bool(min(labels.shape) >= 4 and steepest < 10 and (labels == BLANK).mean() > 0.9)


def _symbols(board: Extent) -> int:
    """Clear symbols, less the tiles that are no cell at all."""
    tiles = with_all_blanks(board.tiles)
    labels, clear = tiles.labels, tiles.lead > 2
    return int((clear & (labels != BLANK) & (labels != OTHER)).sum() - (labels == OTHER).sum())


def _rank(board: Extent) -> tuple[int, bool, bool, int]:
    ys, xs = board.grid
    square = abs(pitch(ys) / pitch(xs) - 1) < 0.03
    return max(0, _symbols(board)), board.grid.shape in USUAL_MINES, square, len(ys) * len(xs)
