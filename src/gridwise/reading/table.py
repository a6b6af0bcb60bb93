"""What the readers hand on: rows of cells, checked to be a rectangle."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

import numpy as np

from gridwise.core.errors import GridError
from gridwise.core.grids import Codes, unknown_symbol
from gridwise.core.limits import MAX_LINES, MAX_LOOSE_CELLS
from gridwise.core.text import letters

Row: TypeAlias = str | list[str]
"""A string stands for cells of one ASCII character each, at a byte a cell."""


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
    """The other values of a JSON object or a pasted problem, by their names in lower case."""

    def rows(self) -> list[list[str]]:
        if isinstance(self.cells, list):
            return self.cells
        return [list(row.tobytes().decode()) for row in self.cells]


class Symbols(NamedTuple):
    """The cells that a game knows. With them, a reader can tell a title from a row."""

    known: str
    """In upper case; lower case is read too."""
    expected: str
    """The same for an error message."""
    read_as: str
    """The symbol that each known one stands for."""
    empty: str
    """Those that can stand on an empty cell, in either case."""
    spellings: Mapping[str, str] = {}
    """Longer ways to write a known symbol."""

    @property
    def either_case(self) -> str:
        return self.known + self.known.lower()

    def codes(self, table: Table) -> Codes:
        """The cells as `read_as` spells them, or an error that names the first unknown one."""
        cells = table.cells
        if isinstance(cells, list):
            text = "".join(self._spelled(line, row) for row, line in enumerate(cells))
            if not text:
                return np.zeros((len(cells), 0), np.uint8)
            cells = np.frombuffer(text.encode(), np.uint8).reshape(len(cells), -1)
        codes = translate(cells, self.either_case.encode(), self.read_as.encode() * 2)
        if not codes.all():
            row, col = divmod(int(codes.argmin()), codes.shape[1])
            raise unknown_symbol(chr(cells[row, col]), row, col, self.expected)
        return codes

    def _spelled(self, cells: list[str], row: int) -> str:
        symbol_of = {}
        for cell in dict.fromkeys(cells):
            # Data frames save 0 as 0.0, and East Asian keyboards type wide letters.
            symbol = normalize("NFKC", cell[:20]).removesuffix(".0")
            symbol_of[cell] = symbol = self.spellings.get(symbol.lower(), symbol)
            if len(symbol) != 1 or symbol not in self.either_case:
                raise unknown_symbol(cell, row, cells.index(cell), self.expected)
        return "".join(map(symbol_of.__getitem__, cells))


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
        # A few such rows may be titles. More of them foretell the rest, which need not be made.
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
            "a larger one must be plain text of one ASCII character a cell"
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
