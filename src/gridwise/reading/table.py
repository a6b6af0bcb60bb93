"""What the readers hand on: rows of cells, checked to be a rectangle."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridwise.core.errors import GridError
from gridwise.core.grids import Codes
from gridwise.core.limits import MAX_LINES, MAX_LOOSE_CELLS
from gridwise.core.text import letters

Row: TypeAlias = str | list[str]
"""A string stands for cells of one ASCII character each, at a byte per cell."""


class Line(NamedTuple):
    number: int
    """Where a user finds it in an editor or a sheet, from 1; 0 if rows have no lines."""
    cells: Row

    def place(self, row: int) -> str:
        return f"row {row} (line {self.number})" if self.number else f"row {row}"


class Table(NamedTuple):
    cells: Codes | list[list[str]]
    """ASCII codes if each cell is one ASCII character; otherwise rows, where "" is a hole."""
    extras: Mapping[str, Any] = {}
    """What came with the grid, by name in lower case: "word", "words", "click", "output"..."""

    def rows(self) -> list[list[str]]:
        if isinstance(self.cells, list):
            return self.cells
        return [list(row.tobytes().decode()) for row in self.cells]

    def symbols(self) -> list[str]:
        """The distinct cells."""
        if isinstance(self.cells, list):
            return list(dict.fromkeys(chain.from_iterable(self.cells)))
        data = self.cells.tobytes()
        return [chr(code) for code in range(128) if code in data]

    def renamed(self, names: Mapping[str, str]) -> "Table":
        """With each of these cells replaced by one ASCII character, or by a hole."""
        if not names:
            return self
        if isinstance(self.cells, list) or "" in names.values():
            return self._replace(cells=[[names.get(c, c) for c in row] for row in self.rows()])
        new = "".join(names.get(chr(code), chr(code)) for code in range(128))
        return self._replace(cells=translate(self.cells, bytes(range(128)), new.encode()))


def translate(codes: np.ndarray[Any, Any], old: bytes, new: bytes) -> Codes:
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


class Packer:
    """Keeps rows small: a string where that will do, else one object for each distinct cell."""

    def __init__(self, rows: int) -> None:
        self._rows = rows
        self._loose_rows = 0
        self._distinct: dict[str, str] = {}

    def cells(self, cells: list[str]) -> Row:
        joined = "".join(cells)
        if len(joined) == len(cells) and joined.isascii() and "" not in cells:
            return joined
        self._loose_rows += 1
        # A few such rows may be titles. With more, the rest will be alike, so refuse them early.
        check_loose(len(cells) * (self._rows if self._loose_rows > 10 else self._loose_rows))
        return list(map(self._distinct.setdefault, cells, cells))

    def letters(self, text: str) -> Row:
        if text.isascii():
            return text
        check_loose(len(text))
        return self.cells(letters(text))


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise GridError(f"the text is past the limit of {MAX_LINES:,} lines")


def check_loose(cells: int) -> None:
    if cells > MAX_LOOSE_CELLS:
        raise GridError(
            f"the grid is past the limit of {MAX_LOOSE_CELLS:,} cells; "
            "a larger one must be plain text of one ASCII character per cell"
        )


def rectangle(lines: Sequence[Line], advice: str = "") -> Codes | list[list[str]]:
    """The cells of equally long lines."""
    width = len(lines[0].cells) if lines else 0
    for row, line in enumerate(lines):
        if len(line.cells) != width:
            cells = "1 cell" if len(line.cells) == 1 else f"{len(line.cells)} cells"
            raise GridError(
                f"{line.place(row)} has {cells}, but {lines[0].place(0)} "
                f"has {width}: all rows must be equally long{advice}"
            )
    if not width or not all(isinstance(line.cells, str) for line in lines):
        check_loose(len(lines) * width)
        return [list(line.cells) for line in lines]
    flat = bytearray()
    for line in lines:
        flat += str(line.cells).encode()
    return np.ndarray((len(lines), width), np.uint8, flat)
