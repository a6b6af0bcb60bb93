"""A minefield that is never stored: any part of it is worked out from the seed."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gridwise.core.arrays import ArrayOf, Codes
from gridwise.core.cells import Cell, cell_name
from gridwise.core.checks import check_cell, check_int, check_shape
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LAZY_CELLS, MAX_LISTED_MINES, MAX_WINDOW_CELLS
from gridwise.core.seeds import choose_seed, seed_bits
from gridwise.core.text import counted
from gridwise.core.types import JsonObject
from gridwise.mines._counts import count_band
from gridwise.mines._lazy import Shuffle
from gridwise.mines.symbols import COUNTS, text_rows
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable


@dataclass(frozen=True, init=False)
class LazyField:
    """A field of up to 10**18 cells with exactly `count` mines, of which nothing is stored.

    Any part is worked out from the seed when it is asked for. The same arguments give the same
    field on every platform and in every release. With no `seed`, one is chosen.
    """

    shape: tuple[int, int]
    """The size, as (rows, cols)."""
    count: int
    """How many mines there are."""
    seed: int
    """The seed that was given, or chosen."""

    def __init__(self, rows: int, cols: int, count: int, *, seed: int | None = None) -> None:
        rows, cols = check_int(rows, "rows", least=1), check_int(cols, "cols", least=1)
        count = check_int(count, "the count of mines")
        if rows * cols > MAX_LAZY_CELLS:
            raise GridError(f"a {quote(rows)}x{quote(cols)} field is past the limit of 10^18 cells")
        if count > rows * cols:
            raise GridError(
                f"{quote(count)} mines do not fit: the field holds at most {rows * cols}"
            )
        vars(self).update(shape=(rows, cols), count=count, seed=choose_seed(seed))

    def window(self, top: int, left: int, rows: int, cols: int) -> Codes:
        """A part of the field, like `Field.cells`. Mines just outside it count towards its numbers.

        Beyond clearing the array, it costs the least of its area, the mines and the safe cells.
        """
        top, left = check_cell((top, left), self.shape, "the window's corner")
        rows, cols = check_shape(rows, cols)
        height, width = self.shape
        if top + rows > height or left + cols > width:
            raise GridError(
                f"a {rows}x{cols} window at ({top}, {left}) runs off the {height}x{width} field: "
                f"there is room for {height - top}x{width - left}"
            )
        up, back = min(top, 1), min(left, 1)
        cells = self._mask(
            top - up, left - back, min(top + rows + 1, height), min(left + cols + 1, width)
        )
        count_band(cells)
        return np.ascontiguousarray(cells[up : up + rows, back : back + cols])

    def mine_cells(self) -> ArrayOf[np.int64]:
        """The row and column of every mine, in reading order: an array of shape (count, 2)."""
        if self.count > MAX_LISTED_MINES:
            raise GridError(
                f"{self.count:,} mines are past the limit of {MAX_LISTED_MINES:,} that can be "
                "listed: read the field a window at a time"
            )
        numbers = np.empty(self.count, np.int64)
        self._shuffle().list_cells(numbers)
        numbers.sort()
        cells = np.empty((self.count, 2), np.int64)
        np.divmod(numbers, self.shape[1], out=(cells[:, 0], cells[:, 1]))
        return cells

    def to_dict(self) -> JsonObject:
        """What decides the field: its size, its count of mines and its seed."""
        rows, cols = self.shape
        return {"rows": rows, "cols": cols, "mines": self.count, "seed": self.seed}

    def _mask(self, top: int, left: int, bottom: int, right: int) -> Codes:
        mask = np.zeros((bottom - top, right - left), np.uint8)
        size = self.shape[0] * self.shape[1]
        if self.count < mask.size:
            self._shuffle().flip_by_rank(mask, top, left, 0, self.count)
        elif size - self.count < mask.size:
            mask.fill(1)
            self._shuffle().flip_by_rank(mask, top, left, self.count, size)
        else:
            self._shuffle().mark_by_cell(mask, top, left, self.count)
        return mask

    def _shuffle(self) -> Shuffle:
        return Shuffle(*self.shape, seed_bits(self.seed))

    def __repr__(self) -> str:
        return f"LazyField({self.shape[0]}, {self.shape[1]}, {self.count}, seed={self.seed})"


class Window(Drawable):
    """A part of a `LazyField`, as `mines huge` shows it."""

    def __init__(self, field: LazyField, corner: Cell, shape: tuple[int, int]) -> None:
        if shape[0] * shape[1] > MAX_WINDOW_CELLS:
            limit = f"a window is limited to {MAX_WINDOW_CELLS:,} cells"
            raise GridError(f"{limit}; a .zarr holds more")
        self.field, self.corner = field, corner
        self.cells = field.window(*corner, *shape)

    def lines(self) -> Iterable[str]:
        return text_rows(self.cells, COUNTS)

    def to_dict(self) -> JsonObject:
        rows = [list(line) for line in self.lines()]
        return self.field.to_dict() | {"at": list(self.corner), "window": rows}

    def _picture(self) -> Picture:
        from gridwise.mines.pictures import field_picture

        (rows, cols), (height, width) = self.cells.shape, self.field.shape
        caption = (
            f"{rows}x{cols} at {cell_name(self.corner)} of {height:,} x {width:,} "
            f"with {counted(self.field.count, 'mine')}."
        )
        return field_picture(self.cells, origin=self.corner, caption=caption)
