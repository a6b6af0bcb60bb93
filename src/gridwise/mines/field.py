"""A minefield: where the mines are, and the number on every other cell."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, Self, TypeAlias

import numpy as np

from gridwise.core.arrays import Array, ArrayOf, Codes, Mask, MaskLike
from gridwise.core.cells import Cell, cell_name
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import argmax_cell, number_array
from gridwise.core.limits import MAX_CELLS
from gridwise.core.types import JsonObject
from gridwise.mines.counts import count_mines
from gridwise.mines.symbols import COUNTS, text_rows
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.picture.description import Picture

MINE: Final = 9
"""A mine in `Field.cells`."""
HIDDEN: Final = -1
"""A cell that is not opened, in a view."""
FLAG: Final = -2
"""A hidden cell with a flag on it, in a view."""

PRESETS: Final = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
"""Rows, columns and mines of the usual boards."""

View: TypeAlias = ArrayOf[np.int8]
"""What a player sees: 0-8, HIDDEN and FLAG."""


class Field(Drawable):
    """A layout of mines that never changes. Make one with `generate` or `Field.from_mask`."""

    __slots__ = ("_cells", "_count", "no_guess", "seed", "start")

    start: Cell | None
    """A first click that is known to be safe."""
    seed: int | None
    """The seed that `generate` was given, or chose."""
    no_guess: bool
    """True if `generate` made sure that logic alone wins from `start`."""

    def __init__(
        self, cells: Array | Sequence[Sequence[int]], *, start: Cell | None = None
    ) -> None:
        """A field from an array like `cells`, whose numbers must fit its mines."""
        given = _layout_array(cells, "cells")
        field = self.from_mask(given == MINE, start=start)
        if (wrong := given != field.cells).any():
            row, col = argmax_cell(wrong)
            raise GridError(
                f"the number at row {row}, column {col} is {given[row, col]}, "
                f"but the mines around it make it {field.cells[row, col]}"
            )
        self._fill(field._cells, field.count, field.start, None, False)

    @classmethod
    def from_mask(cls, mask: MaskLike, *, start: Cell | None = None) -> Self:
        """Make a field from your own layout.

        Args:
            mask: A 2-D array or list of lists that is true, or 1, wherever there is a mine.
            start: A first click, which must be safe.
        """
        given = _layout_array(mask, "mask")
        if given.dtype != bool and (odd := (given != 0) & (given != 1)).any():
            row, col = argmax_cell(odd)
            raise GridError(
                f"mask holds {given[row, col]} at row {row}, column {col}: "
                "expected true or false, or 1 or 0"
            )
        cells = np.not_equal(given, 0, order="C").view(np.uint8)
        if start is not None:
            start = check_cell(start, cells.shape, "start")
            if cells[start]:
                raise GridError(f"start {cell_name(start)} holds a mine: it must be a safe cell")
        count = int(np.count_nonzero(cells))
        count_mines(cells)
        return cls._trusted(cells, count, start, None, False)

    @classmethod
    def _trusted(
        cls, cells: Codes, count: int, start: Cell | None, seed: int | None, no_guess: bool
    ) -> Self:
        """Wrap what a kernel has made, without checking it again."""
        field = object.__new__(cls)
        field._fill(cells, count, start, seed, no_guess)
        return field

    def _fill(
        self, cells: Codes, count: int, start: Cell | None, seed: int | None, no_guess: bool
    ) -> None:
        # Naming the argument, `write`, would take as long as laying a small field.
        cells.setflags(False)  # type: ignore[call-arg]
        self._cells = cells
        self._count = count
        self.start = start
        self.seed = seed
        self.no_guess = no_guess

    @property
    def cells(self) -> Codes:
        """A read-only uint8 array: `MINE`, or the count of neighbouring mines."""
        return self._cells.view()  # so that reshaping it leaves the field alone

    @property
    def count(self) -> int:
        """How many mines there are."""
        return self._count

    @property
    def shape(self) -> tuple[int, int]:
        """The size, as (rows, cols)."""
        return self._cells.shape[0], self._cells.shape[1]

    @property
    def mask(self) -> Mask:
        """A bool array that is true where the mines are."""
        return np.equal(self.cells, MINE)

    def to_dict(self) -> JsonObject:
        """The field as board JSON, which `read_board` opens."""
        from gridwise.mines.board import Board

        return Board.of(self).to_dict()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Field):
            return NotImplemented
        return self.start == other.start and np.array_equal(self.cells, other.cells)

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.cells.tobytes()))

    def __reduce__(self) -> tuple[object, ...]:
        """A copy of an array can be written, so a copy of a field has to lock its cells again."""
        return self._trusted, (self.cells, self.count, self.start, self.seed, self.no_guess)

    def __str__(self) -> str:
        return "\n".join(text_rows(self.cells, COUNTS))

    def __repr__(self) -> str:
        rows, cols = self.shape
        start = "" if self.start is None else f", start {self.start}"
        return f"<Field {rows}x{cols}, {self.count} mines{start}>"

    def _picture(self) -> "Picture":
        from gridwise.mines.pictures import field_picture

        return field_picture(self.cells, start=self.start)


def _layout_array(layout: object, name: str) -> Array:
    if (array := number_array(layout, name, MAX_CELLS)) is None:
        raise GridError(f"{name} must be a 2-D array of numbers with cells, not {quote(layout)}")
    return array
