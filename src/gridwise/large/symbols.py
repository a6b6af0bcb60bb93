"""The bytes that a large grid may hold, and what each is read as."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from gridwise.core.arrays import Array, Codes
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import argmax_cell
from gridwise.large._cells import packed, translated

UNKNOWN = 255


class Symbols(NamedTuple):
    """Translates and checks the bytes of a tile."""

    table: bytes
    """The code that each byte is read as, or UNKNOWN."""
    expected: str
    """The known symbols, for an error message."""
    is_clean: Callable[[Codes], bool] | None = None
    """A quick test for cells that the table would leave as they are."""

    @classmethod
    def of(cls, known: bytes, read_as: bytes, expected: str) -> Self:
        table = bytearray([UNKNOWN]) * 256
        for before, after in zip(known, read_as, strict=True):
            table[before] = after
        return cls(bytes(table), expected)

    def without(self, unwanted: bytes) -> Self:
        table = bytes(UNKNOWN if at in unwanted else code for at, code in enumerate(self.table))
        return self._replace(table=table)

    def read(self, cells: Codes, *, in_place: bool = False) -> tuple[Codes, Cell | None]:
        """The C-ordered codes of these cells, and the first unknown cell.

        `in_place` lets it overwrite the cells, which saves allocating fresh pages for each tile.
        """
        cells = in_c_order(cells)
        if self.is_clean is not None and self.is_clean(cells):
            return cells, None
        # Letters of one case need no table: they all move by the same step, often 0.
        least, most = int(cells.min()), int(cells.max())
        codes = self.table[least : most + 1]
        if UNKNOWN not in codes and list(codes) == list(range(codes[0], codes[0] + len(codes))):
            step = np.uint8((codes[0] - least) % 256)
            return (np.add(cells, step, out=cells if in_place else None) if step else cells), None
        cells = translated(cells, self.table)
        return cells, unknown_cell(cells, cells.max())

    def describe_unknown(self, code: int, row: int, col: int) -> str:
        plain = 0 <= code < 128
        symbol = f"symbol {quote(chr(code))}" if plain else f"code {code}, which is not ASCII,"
        return f"unknown {symbol} at row {row}, column {col}: expected {self.expected}"

    def checked(self, array: Array, top: int, left: int, name: str) -> Codes:
        """The codes of a piece of an array of ASCII codes or single characters."""
        if array.dtype.kind in "SU":
            array = array.view(f"{array.dtype.str[0]}u{array.dtype.itemsize}")
        narrow = array if array.dtype == np.uint8 else _clipped(array)
        codes, unknown = self.read(narrow)
        if unknown is not None:
            row, col = unknown
            raise GridError(
                name + self.describe_unknown(int(array[unknown]), top + row, left + col)
            )
        return codes


def unknown_cell(codes: Codes, greatest: int) -> Cell | None:
    """The first UNKNOWN among translated cells, whose greatest code is known."""
    return argmax_cell(codes) if greatest == UNKNOWN else None


def in_c_order(cells: Codes) -> Codes:
    if cells.flags.c_contiguous or (cells.strides[1] == 1 and cells.shape[1] >= 32):
        return np.ascontiguousarray(cells)
    return packed(cells)


def _clipped(array: Array) -> Codes:
    narrow = array.astype(np.uint8)
    narrow[narrow != array] = UNKNOWN
    return narrow
