"""Reads windows of plain-text and .npy files.

Nothing is memory-mapped: mapped pages would count as resident, and grow with the file.
"""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import FileIO
from pathlib import Path

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote
from gridwise.formats.files.npy import check_length, read_header
from gridwise.large._cells import read_rows, read_translated
from gridwise.large.running import Job
from gridwise.large.symbols import Symbols, unknown_cell
from gridwise.large.tiles import TILE_CELLS, Shape, Tiling, Window, wide_tile

NPY_SIGNATURE = b"\x93NUMPY"
LAYOUT = (
    "a large text grid must be equally long lines of one ASCII character per cell, "
    "with no separators or heading, that end in LF or in CRLF"
)
_NOT_CELLS = b'\0 ,;|"[]{}'
"""In a small text file these separate or quote the cells, so they never count as cells here."""
_LONG_ROW = 1 << 12
"""From this many bytes in a row, one read for each row is quicker than one read and a copy."""
_PIECE = 1 << 20


def check_array(shape: tuple[int, ...], dtype: np.dtype[np.generic], name: str) -> None:
    if len(shape) != 2:
        raise GridError(f"{name}a grid array must have 2 dimensions, not {len(shape)}")
    if not all(side >= 0 for side in shape):
        raise GridError(f"{name}the array's size is unknown: call its compute_chunk_sizes()")
    if dtype.kind not in "iu" and dtype.str[1:] not in ("S1", "U1"):
        raise GridError(
            f"{name}a large array must hold ASCII codes (best as uint8) or strings of one "
            f"character (S1 or U1), not {quote(str(dtype))}"
        )


class _File:
    """A file whose rows are a fixed number of bytes apart."""

    shape: Shape
    start: int
    stride: int

    def __init__(self, path: Path, symbols: Symbols, name: str) -> None:
        self.path, self.symbols, self.name = path, symbols, name
        self.size = path.stat().st_size

    def read(self, window: Window) -> Job[Codes]:
        return Job(partial(self._codes, window))

    def _codes(self, window: Window) -> Codes:
        raise NotImplementedError

    @contextmanager
    def _opened(self) -> Iterator[FileIO]:
        try:
            stream = FileIO(self.path)
        except FileNotFoundError:
            raise GridError(
                f"{self.name}a worker can't find it: all must see the file at {self.path}"
            ) from None
        with stream:
            try:
                yield stream
            finally:
                # Checked last, so that a change in mid-read is not blamed on the cells.
                if stream.seek(0, 2) != self.size:
                    raise GridError(f"{self.name}the file changed while it was being read")

    def _rows(self, stream: FileIO, top: int, bottom: int, first: int, stop: int) -> Codes:
        """The bytes from `first` up to `stop` of each row; zeros past the end of the file."""
        offset, rows = self.start + top * self.stride, bottom - top
        if self.stride < _LONG_ROW or stop - first == self.stride:
            block = read_rows(stream.fileno(), offset, 0, 1, rows * self.stride)
            return block.reshape(rows, self.stride)[:, first:stop]
        return read_rows(stream.fileno(), offset + first, self.stride, rows, stop - first)


class NpyFile(_File):
    """A .npy file of ASCII codes or single characters."""

    def __init__(self, path: Path, symbols: Symbols, name: str) -> None:
        super().__init__(path, symbols, name)
        with path.open("rb") as stream:
            header, self.start = read_header(stream), stream.tell()
        if header is None or min(header[0], default=0) < 0:
            raise GridError(f"{name}the header of this .npy file is damaged")
        shape, self.fortran, self.dtype = header
        check_array(shape, self.dtype, name)
        self.shape = int(shape[0]), int(shape[1])
        self.stride = self.shape[not self.fortran] * self.dtype.itemsize
        check_length(shape, self.dtype, self.size - self.start, name)

    def tile(self, least_rows: int, cells: int) -> Shape:
        cells //= self.dtype.itemsize
        if self.fortran:
            return wide_tile(self.shape[::-1], max(least_rows, 1024), cells)[::-1]
        return wide_tile(self.shape, least_rows, cells)

    def _codes(self, window: Window) -> Codes:
        top, left, bottom, right = window.transposed() if self.fortran else window
        size = self.dtype.itemsize
        with self._opened() as stream:
            array = self._rows(stream, top, bottom, left * size, right * size).view(self.dtype)
        array = array.T if self.fortran else array
        return self.symbols.checked(array, window.top, window.left, self.name)


class TextFile(_File):
    """Lines of equal length, so the first tells where every cell is. A read checks its lines."""

    def __init__(self, path: Path, symbols: Symbols, name: str) -> None:
        super().__init__(path, symbols.without(_NOT_CELLS), name)
        with self._opened() as stream:
            head = _bytes_at(stream, 0, _PIECE)
            if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise GridError(f"{name}this is UTF-16, but {LAYOUT}")
            self.start = len(head) - len(head.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n"))
            self.first_line = head[: self.start].count(b"\n") + 1
            tail = _bytes_at(stream, max(self.size - _PIECE, self.start), _PIECE)
            self.stop = self.size - len(tail) + len(tail.rstrip())
            cols, after = self._run_of_cells(stream, 0)
            self.ending = b"\r\n" if after == b"\r\n" else b"\n"
            self.stride = cols + len(self.ending)
            rows, rest = divmod(self.stop - self.start + len(self.ending), self.stride)
            self.shape = (rows + bool(rest), cols) if self.stop > self.start else (0, 0)
            if after and not after.startswith(self.ending):
                raise self._row_error(stream, 0)
            if rest:
                raise self._first_error(stream, 0)

    def tile(self, least_rows: int, cells: int) -> Shape:
        return wide_tile(self.shape, least_rows, cells)

    def _codes(self, window: Window) -> Codes:
        with self._opened() as stream:
            codes, wrong_row = self._checked(stream, window)
            if wrong_row is not None:
                raise self._first_error(stream, window.top)
        return codes

    def _checked(self, stream: FileIO, window: Window) -> tuple[Codes, int | None]:
        """A window's codes, and its first row with an unknown symbol or a misplaced end."""
        top, left, bottom, right = window
        rows, cols = self.shape
        if self.stride < _LONG_ROW:
            block = self._rows(stream, top, bottom, 0, self.stride)
            ends = block[:, cols:]
            codes, unknown = self.symbols.read(block[:, left:right], in_place=True)
        else:
            codes, unknown = self._long_rows(stream, window)
            ends = self._rows(stream, top, bottom, cols, self.stride)
        wrong = [] if unknown is None else [unknown[0]]
        for column, byte in zip(ends[: rows - 1 - top].T, self.ending, strict=True):
            wrong += np.flatnonzero(column != byte)[:1].tolist()
        return codes, top + min(wrong) if wrong else None

    def _long_rows(self, stream: FileIO, window: Window) -> tuple[Codes, Cell | None]:
        place = stream.fileno(), self.start + window.top * self.stride + window.left, self.stride
        if self.symbols.is_clean is not None:
            return self.symbols.read(read_rows(*place, *window.shape), in_place=True)
        codes, greatest = read_translated(*place, *window.shape, self.symbols.table)
        return codes, unknown_cell(codes, greatest)

    def _first_error(self, stream: FileIO, top: int) -> GridError:
        """The first fault from this row on, whichever tile it lies in."""
        rows = self.shape[0]
        tiling = Tiling(self.shape, wide_tile(self.shape, 1, TILE_CELLS))
        for first in range(top, rows, tiling.tile[0]):
            for window in tiling.band(first):
                if (row := self._checked(stream, window)[1]) is not None:
                    return self._row_error(stream, row)
        return self._row_error(stream, rows - 1)

    def _row_error(self, stream: FileIO, row: int) -> GridError:
        count, after = self._run_of_cells(stream, row * self.stride)
        place = f"row {row} (line {self.first_line + row})"
        if after and not after.startswith((b"\n", b"\r\n")):
            fault = self.symbols.describe_unknown(after[0], row, count)
        elif count != self.shape[1]:
            fault = f"{place} has {count} cells, but row 0 has {self.shape[1]}"
        else:
            fault = f"{place} does not end as row 0 does"
        return GridError(f"{self.name}{fault}; {LAYOUT}")

    def _run_of_cells(self, stream: FileIO, offset: int) -> tuple[int, bytes]:
        """How many cells follow this offset into the grid, and the two bytes after them."""
        first = at = self.start + offset
        while piece := _bytes_at(stream, at, min(_PIECE, self.stop - at)):
            _, unknown = self.symbols.read(np.frombuffer(piece, np.uint8).reshape(1, -1))
            if unknown is not None:
                at += unknown[1]
                return at - first, _bytes_at(stream, at, 2)
            at += len(piece)
        return at - first, b""


def _bytes_at(stream: FileIO, offset: int, count: int) -> bytes:
    stream.seek(offset)
    return stream.read(max(count, 0))
