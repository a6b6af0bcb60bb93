"""From a picture to a position."""

import math

import numpy as np
from PIL import Image

from gridwise.core.errors import GridError
from gridwise.core.grids import cells_where
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.core.text import plural
from gridwise.mines.field import HIDDEN, MINE
from gridwise.mines.screenshots import Screenshot
from gridwise.mines.screenshots.context import COVERED, FLAGGED_CELL, NUMBER, OBSCURED, OUTSIDE
from gridwise.mines.screenshots.counter import read_total
from gridwise.mines.screenshots.cropping import Size, unseen_margins
from gridwise.mines.screenshots.extent import Extent, find_extent
from gridwise.mines.screenshots.grids import find_grids
from gridwise.mines.screenshots.lines import pitch
from gridwise.mines.screenshots.naming import name_tiles
from gridwise.mines.screenshots.rules import clashing, fits
from gridwise.mines.screenshots.spacing import Edges
from gridwise.mines.screenshots.tiles import TileReader
from gridwise.mines.solver.phrases import place
from gridwise.mines.usual import CHEQUERED_SHAPES, USUAL_MINES

_GRIDS_TRIED = 6
_QUICK_PIXELS = 4_200_000
"""A larger picture is first searched at a reduced size, as its cells are likely to be large."""
_MOST_IN_DOUBT = 0.15
"""With a larger share of the cells in doubt, the rest are not trusted either."""


def read_position(picture: Image.Image, size: Size) -> Screenshot:
    board = _find_board(picture)
    view, doubtful = name_tiles(
        board.tiles, unseen_margins(board.grid.shape, board.borders(), size)
    )
    seen = math.prod(board.grid.shape)
    is_possible = fits(view)
    if not is_possible or doubtful.sum() > _MOST_IN_DOUBT * seen:
        cells, (rows, cols) = cells_where(doubtful if is_possible else clashing(view)), view.shape
        raise GridError(
            f"found a board of {rows} rows and {cols} columns, but cannot be sure of the "
            f"{plural(len(cells), 'cell')} at {place(*cells)} (row,column from 0): "
            "try a larger PNG with nothing over the board, or type the position"
        )
    unseen, exploded = view.size - seen, view == MINE
    total = read_total(board.picture, board.grid, view, unknown=unseen + int(doubtful.sum()))
    view[exploded] = HIDDEN
    return Screenshot(view, exploded, unseen, tuple(cells_where(doubtful)), total)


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
    is_under_way = (view > 0).any() and (view < 0).any()
    return bool(is_under_way and doubtful.mean() <= _MOST_IN_DOUBT and fits(view))


def _boards(picture: Image.Image) -> list[Extent]:
    edges, reader = Edges.of(picture), TileReader(picture)
    boards: list[Extent] = []
    too_large = False
    for spacings in find_grids(edges)[:_GRIDS_TRIED]:
        if any(it.grid.covers(spacings[0]) and _symbols(it) > 3 for it in boards):
            continue
        for grid in spacings:
            if max(grid.shape) > MAX_SCREENSHOT_SIDE:
                too_large = True
            elif (board := find_extent(reader, edges, grid)) and _is_a_game(board):
                boards.append(board)
                break
    if too_large and not any(_symbols(it) > 0 for it in boards):
        raise GridError(
            f"the grid in the picture is past the limit of {MAX_SCREENSHOT_SIDE} cells a side"
        )
    return boards


def _is_a_game(board: Extent) -> bool:
    kinds = board.tiles.kinds
    if kinds[..., OUTSIDE].mean() > 0.2 or max(board.grid.shape) > MAX_SCREENSHOT_SIDE:
        return False
    if (kinds[..., NUMBER] > 0.9).any():  # a grid of letters may seem to have some too
        return bool(kinds[..., OBSCURED].mean() < 0.2 or kinds[..., COVERED].mean() > 0.1)
    # With no number to go by, it takes more.
    is_untouched = kinds[..., COVERED].mean() > 0.8 and kinds[..., OUTSIDE].mean() < 0.05
    return bool(min(board.grid.shape) >= 4 and is_untouched and not _is_chequerboard(board))


def _is_chequerboard(board: Extent) -> bool:
    """Google's game has two greens in turn, but only in its own sizes, and they differ little."""
    colours = board.tiles.looks[:, :, 1:-1, 1:-1].mean(axis=(2, 3))
    is_odd = np.indices(board.grid.shape).sum(axis=0) % 2 == 1
    one, other = np.median(colours[is_odd], axis=0), np.median(colours[~is_odd], axis=0)
    step = abs(one - other).max()
    is_tinted = np.ptp(one) > 40
    return bool(step > 3 and not (step < 25 and is_tinted and board.grid.shape in CHEQUERED_SHAPES))


def _symbols(board: Extent) -> int:
    return int((board.tiles.kinds[..., [NUMBER, FLAGGED_CELL]] > 0.9).sum())


def _rank(board: Extent) -> tuple[int, bool, bool, int]:
    ys, xs = board.grid
    square = abs(pitch(ys) / pitch(xs) - 1) < 0.03
    return _symbols(board), board.grid.shape in USUAL_MINES, square, len(ys) * len(xs)
