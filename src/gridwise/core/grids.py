"""Checks a grid in any of its accepted forms and turns it into an array or rows of cells."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from operator import length_hint
from typing import TypeAlias

import numpy as np

from gridwise.core._grids import flat_ascii
from gridwise.core.arrays import Array, Codes, Mask
from gridwise.core.cells import Cell
from gridwise.core.checks import check_area
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LINES
from gridwise.core.text import composed, letters

Grid: TypeAlias = Sequence[Sequence[str]] | Array
"""A list of lists of strings, a list of row strings, or a 2-D array of strings or ASCII codes."""


def ascii_codes(grid: Grid) -> Codes | None:
    """C-ordered codes if each cell plainly is one byte, otherwise None.

    A uint8 array is not copied or scanned, so its codes may be 128 or more, and it may be
    read-only. In an array of strings, an empty cell has the code 0.
    """
    flat = flat_ascii(grid)
    if flat is not None:
        return np.ndarray((len(grid), len(grid[0])), np.uint8, flat)
    if not isinstance(grid, np.ndarray) or grid.ndim != 2:
        return None
    check_area(*grid.shape)
    if grid.dtype in (np.uint8, "S1"):
        return np.ascontiguousarray(grid).view(np.uint8)
    if grid.dtype == "U1":
        points = np.ascontiguousarray(grid).view(np.uint32)
        return points.astype(np.uint8) if points.max(initial=0) < 128 else None
    return None


def cell_rows(grid: object) -> list[list[str]]:
    """Any grid as checked rows of composed cells, where "" is a hole."""
    return list(checked_rows(grid))


def checked_rows(grid: object) -> Iterator[list[str]]:
    """`cell_rows`, a row at a time."""
    if isinstance(grid, np.ndarray):
        grid = _array_of_text(grid)
    elif isinstance(grid, str | bytes) or not isinstance(grid, Sequence):
        raise GridError(f"a grid must be a list of rows or a 2-D array, not {quote(grid)}")
    width = 0
    for number, row in enumerate(grid):
        if number == 0 and isinstance(row, Sized) and not isinstance(row, str):
            check_area(len(grid), len(row))
        cells = _row_cells(row, number)
        if number == 0:
            check_area(len(grid), width := len(cells))
        elif len(cells) != width:
            raise GridError(
                f"row {number} has {len(cells)} cells, but row 0 has {width}: "
                "all rows must be equally long"
            )
        yield cells


def check_size(grid: object, most: int) -> None:
    """Refuse an array, or rows, of over `most` cells before anything is converted."""
    shape: tuple[int, ...] = getattr(grid, "shape", ())
    if len(shape) == 2:
        check_area(shape[0], shape[1], most)
    elif isinstance(grid, Sequence | np.ndarray) and getattr(grid, "ndim", 1) == 1 and len(grid):
        check_area(len(grid), 1, most)
        check_area(len(grid), max(map(length_hint, grid)), most)


def number_array(rows: object, name: str, most: int) -> Array | None:
    """A 2-D array with cells, of bools or real numbers; None if `rows` is nothing of the kind."""
    if type(rows) is not np.ndarray:
        check_size(rows, most)
        with suppress(TypeError, LookupError):
            if isinstance(rows, Sequence) and isinstance(rows[0][0], Sequence):
                return None  # a third dimension, of any size
    try:
        array = np.asarray(rows)
    except ValueError:
        raise GridError(f"the rows of {name} must be equally long") from None
    if array.ndim != 2 or array.size == 0 or array.dtype.kind not in "biuf":
        return None
    check_area(array.shape[0], array.shape[1], most)
    return array


def symbol_codes(grid: Grid, expected: str) -> Codes:
    """The codes of a grid of one-character symbols; `expected` describes them for an error.

    The caller's kernel tells which symbols it knows, and reports others with `unknown_symbol`.
    """
    codes = ascii_codes(grid)
    if codes is not None:
        return codes
    rows = cell_rows(grid)
    for number, row in enumerate(rows):
        for col, cell in enumerate(row):
            if len(cell) != 1 or not cell.isascii():
                raise unknown_symbol(cell, number, col, expected)
    codes = ascii_codes(rows)
    return np.zeros((len(rows), 0), np.uint8) if codes is None else codes


def unknown_symbol(symbol: str, row: int, col: int, expected: str) -> GridError:
    return GridError(
        f"unknown symbol {quote(symbol)} at row {row}, column {col}: expected {expected}"
    )


def not_ascii(code: int, row: int, col: int) -> GridError:
    return GridError(
        f"the code {code} at row {row}, column {col} is not ASCII: "
        "pass an array of strings for other letters"
    )


def cells_where(mask: Array) -> list[Cell]:
    """The true cells of a mask, in reading order."""
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def argmax_cell(array: Array) -> Cell:
    """The first cell with the greatest value; in a mask, the first true cell."""
    return divmod(int(array.argmax()), int(array.shape[1]))


def ascii_rows(codes: Codes) -> list[str]:
    return [row.tobytes().decode() for row in codes]


def mask_of(cells: Iterable[Cell], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    for cell in cells:
        mask[cell] = True
    return mask


def _array_of_text(array: Array) -> Array:
    if array.ndim == 1 and array.dtype.kind in "UTO":
        return array
    if array.ndim != 2:
        raise GridError(f"a grid array must have 2 dimensions, not {array.ndim}")
    check_area(*array.shape)
    array = np.asarray(array)
    if array.dtype == np.uint8:
        array = array.view("S1")
    if array.dtype.kind == "S":
        try:
            array = array.astype(str)
        except UnicodeDecodeError:
            row, col = next(at for at, cell in np.ndenumerate(array) if not cell.isascii())
            raise not_ascii(max(array[row, col]), row, col) from None
    if array.dtype.kind not in "UTO":
        raise GridError(f"a grid array must hold strings or uint8 ASCII codes, not {array.dtype}")
    return array if array.size else array[:MAX_LINES]


def _row_cells(row: object, number: int) -> list[str]:
    """A null character is a hole, as it is in an array."""
    cells = letters(str(row)) if isinstance(row, str) else _listed_cells(row, number)
    return [cell if cell != "\0" else "" for cell in cells] if "\0" in cells else cells


def _listed_cells(row: object, number: int) -> list[str]:
    if isinstance(row, np.ndarray):
        row = row.tolist()
    if isinstance(row, bytes | bytearray) or not isinstance(row, Sequence):
        raise GridError(f"row {number} must be a string or a list of strings, not {quote(row)}")
    for col, cell in enumerate(row):
        if not isinstance(cell, str):
            raise GridError(
                f"the cell at row {number}, column {col} must be a string, not {quote(cell)}"
            )
    return [composed(str(cell)) for cell in row]
