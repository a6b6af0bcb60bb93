"""A bomb grid: its symbols, its checks, and where a blast goes."""

from collections.abc import Iterable
from typing import Final, TypeAlias

import numpy as np

from gridwise.bombs._kills import first_unknown
from gridwise.core.arrays import ArrayOf, Codes, Mask
from gridwise.core.cells import Cell
from gridwise.core.checks import argument_error, check_int
from gridwise.core.errors import quote
from gridwise.core.grids import Grid, number_array, symbol_codes, unknown_symbol
from gridwise.core.limits import MAX_CELLS

EMPTY: Final = ord("0")
ENEMY: Final = ord("E")
WALL: Final = ord("W")
SYMBOLS: Final = "'W' (wall), 'E' (enemy) or '0' (empty)"

Counts: TypeAlias = ArrayOf[np.int32]


def checked_grid(grid: Grid) -> Codes:
    codes = symbol_codes(grid, SYMBOLS)
    if codes.size and (cell := first_unknown(codes)):
        raise unknown_symbol(chr(codes[cell]), *cell, SYMBOLS)
    return codes


def checked_radius(radius: int | None, codes: Codes) -> int | None:
    """None also for a radius that reaches across the whole grid, which is the quicker case."""
    if radius is None:
        return None
    radius = check_int(radius, "radius")
    return radius if radius < max(codes.shape) - 1 else None


def checked_mask(mask: object, codes: Codes) -> Mask:
    """The cells where a bomb may stand, as bools in the shape of the grid."""
    if not codes.size:
        return np.zeros(codes.shape, bool)
    rows, cols = codes.shape
    array = number_array(mask, "the mask", MAX_CELLS)
    if array is None or (array.dtype != bool and not np.isin(array, (0, 1)).all()):
        raise argument_error("mask", f"must be rows of true and false, not {quote(mask)}")
    if array.shape != codes.shape:
        size = f"{array.shape[0]}x{array.shape[1]}"
        raise argument_error("mask", f"is {size}, but the grid is {rows}x{cols}")
    return array.astype(bool, copy=False)


def enemies_in_reach(row: bytes, column: bytes, bomb: Cell, radius: int | None) -> list[Cell]:
    """The enemies that a bomb kills, in reading order, given the cells of its row and column."""

    def along(line: bytes, at: int) -> list[int]:
        codes = np.frombuffer(line, np.uint8)
        reach = _reach(codes, at, radius)
        places: list[int] = (reach.start + np.flatnonzero(codes[reach] == ENEMY)).tolist()
        return places

    across = [(bomb[0], at) for at in along(row, bomb[1])]
    down = [(at, bomb[1]) for at in along(column, bomb[0])]
    return sorted(across + down)


def blast_mask(codes: Codes, bombs: Iterable[Cell], radius: int | None) -> Mask:
    """True on each cell that one of these bombs reaches."""
    reached = np.zeros(codes.shape, bool)
    for row, col in bombs:
        reached[row, _reach(codes[row], col, radius)] = True
        reached[_reach(codes[:, col], row, radius), col] = True
    return reached


def _reach(line: Codes, at: int, radius: int | None) -> slice:
    first, stop = (0, len(line)) if radius is None else (max(at - radius, 0), at + radius + 1)
    walls = first + np.flatnonzero(line[first:stop] == WALL)
    after = int(np.searchsorted(walls, at))
    return slice(
        walls[after - 1] + 1 if after else first, walls[after] if after < len(walls) else stop
    )
