"""A bomb grid: its symbols, its checks, and where a blast goes."""

from collections.abc import Iterable
from typing import Any, Final, TypeAlias

import numpy as np

from gridwise.bombs._kills import first_unknown
from gridwise.core.cells import Cell
from gridwise.core.checks import check_int
from gridwise.core.grids import Codes, Grid, symbol_codes, unknown_symbol

EMPTY: Final = ord("0")
ENEMY: Final = ord("E")
WALL: Final = ord("W")
SYMBOLS: Final = "'W' (wall), 'E' (enemy) or '0' (empty)"

Counts: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[np.int32]]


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


def blast_mask(
    codes: Codes, bombs: Iterable[Cell], radius: int | None
) -> np.ndarray[Any, np.dtype[np.bool_]]:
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
