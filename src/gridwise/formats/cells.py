"""The cells of a grid, kept small: a byte each where they are single ASCII characters."""

import re
import sys
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np

from gridwise.core.arrays import Array, Codes
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_LOOSE_CELLS
from gridwise.core.text import counted, letters

Row: TypeAlias = str | list[str]
"""A string stands for cells of one ASCII character each."""
Cells: TypeAlias = Codes | list[list[str]]
"""ASCII codes if each cell is one ASCII character; otherwise rows, where "" is a hole."""


def packed(cells: list[str]) -> Row:
    joined = "".join(cells)
    if len(joined) == len(cells) and joined.isascii() and "" not in cells:
        return joined
    return list(map(sys.intern, cells))


def row_of_letters(text: str) -> Row:
    if text.isascii():
        return text
    check_loose(len(text))
    return packed(letters(text))


def qu_tiles(text: str) -> list[str]:
    """Letters, of which Boggle's Qu is one."""
    parts = re.split("([Qq][Uu])", text)
    return [cell for n, part in enumerate(parts) for cell in ([part] if n % 2 else letters(part))]


def rectangle(rows: Sequence[Row], lines: Sequence[int] = ()) -> Cells:
    """The cells of equally long rows. `lines` has their numbers, for the error if they are not."""

    def place(row: int) -> str:
        return f"row {row} (line {lines[row]})" if lines else f"row {row}"

    width = len(rows[0]) if rows else 0
    for row, cells in enumerate(rows):
        if len(cells) != width:
            raise GridError(
                f"{place(row)} has {counted(len(cells), 'cell')}, but {place(0)} has {width:,}: "
                "all rows must be equally long"
            )
    if not width or not all(isinstance(row, str) for row in rows):
        check_loose(len(rows) * width)
        return [list(row) for row in rows]
    flat = bytearray()
    for cells in rows:
        flat += str(cells).encode()
    return np.ndarray((len(rows), width), np.uint8, flat)


def shape_of(cells: Cells) -> tuple[int, int]:
    return len(cells), len(cells[0]) if len(cells) else 0


def as_lists(cells: Cells) -> list[list[str]]:
    return cells if isinstance(cells, list) else [list(row.tobytes().decode()) for row in cells]


def distinct_cells(cells: Cells) -> list[str]:
    if isinstance(cells, list):
        return list(dict.fromkeys(chain.from_iterable(cells)))
    data = cells.tobytes()
    return [chr(code) for code in range(128) if code in data]


def renamed(cells: Cells, names: Mapping[str, str]) -> Cells:
    """With each of these cells replaced by one ASCII character, or by a hole."""
    if not names:
        return cells
    if isinstance(cells, list) or "" in names.values():
        return [[names.get(cell, cell) for cell in row] for row in as_lists(cells)]
    new = "".join(names.get(chr(code), chr(code)) for code in range(128))
    return translate(cells, bytes(range(128)), new.encode())


def translate(codes: Array, old: bytes, new: bytes) -> Codes:
    """Each byte of `old` becomes its byte in `new`, and any other 0, with no wider temporary."""
    table = bytearray(256)
    for before, after in zip(old, new, strict=True):
        table[before] = after
    flat = np.ascontiguousarray(codes).view(np.uint8).reshape(-1)
    result = np.empty_like(flat)
    for start in range(0, flat.size, 2**18):
        piece = slice(start, start + 2**18)
        result[piece] = np.frombuffer(flat[piece].tobytes().translate(table), np.uint8)
    return result.reshape(codes.shape)


def check_loose(cells: int) -> None:
    """Check a count of cells that cost a pointer each."""
    if cells > MAX_LOOSE_CELLS:
        raise GridError(
            f"the grid is past the limit of {MAX_LOOSE_CELLS:,} cells; "
            "a larger one must be plain text of one ASCII character per cell"
        )
