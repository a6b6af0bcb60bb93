"""The board of a traced solution, which reports each cell that is read or written."""

import sys
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from operator import index
from typing import Any, SupportsIndex, TypeAlias, TypeGuard

from gridwise.core.cells import Cell
from gridwise.explain.limits import MAX_TRACED_CELLS

Table: TypeAlias = list[list[object]]
_REMEMBERED_TABLES = 8
_WATCHED_COPIES = 3


class Row(list[Any]):
    """A list in every way. A slice or copy of it is a plain one."""

    def __init__(self, values: Sequence[object], number: int, board: "Board") -> None:
        super().__init__(values)
        self.number, self._board = number, board

    def __getitem__(self, key: SupportsIndex | slice) -> Any:
        value = super().__getitem__(key)
        for col in range(len(self))[key] if isinstance(key, slice) else [index(key) % len(self)]:
            self._board.read(self.number, col)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        for col in range(len(self))[key] if isinstance(key, slice) else [index(key) % len(self)]:
            self._board.write(self.number, col, super().__getitem__(col))

    def __iter__(self) -> Iterator[Any]:
        for col, value in enumerate(super().__iter__()):
            self._board.read(self.number, col)
            yield value

    def __reversed__(self) -> Iterator[Any]:
        return (self[col] for col in reversed(range(len(self))))

    def __contains__(self, value: object) -> bool:
        return any(cell == value for cell in self)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[object, ...]:
        return list, (self[:],)

    def copy(self) -> list[Any]:
        return list(self)

    def count(self, value: object) -> int:
        return self.copy().count(value)

    def index(self, value: object, start: SupportsIndex = 0, stop: SupportsIndex = 2**62) -> int:
        found = super().index(value, start, stop)
        for col in range(len(self))[start : found + 1]:
            self._board.read(self.number, col)
        return found


class Board:
    """The input grid and the solution's copies of it, seen as one.

    Without an input grid, the first table of the right shape that the solution makes is the board.
    """

    def __init__(self, shape: tuple[int, int], grid: Sequence[Sequence[object]] | None) -> None:
        self.shape = rows, cols = shape
        self.given = grid
        self.shown: Table = [list(row) for row in grid or [[""] * cols] * rows]
        self.reads: list[Cell] = []
        self.examined = 0
        self.writes: dict[Cell, object] = {}
        self.changed_at: dict[Cell, int] = {}
        """The step in which each cell got the value that it has."""
        self.step = 1
        self.wrote = False
        """In this step. `writes` may also hold those of steps that were passed over."""
        self._is_small = rows * cols <= MAX_TRACED_CELLS
        self._watched: list[tuple[Table, Table]] = []
        """Each with what it held when it was last compared."""
        self._tables: deque[tuple[Table, object]] = deque(maxlen=_REMEMBERED_TABLES)
        """The others of its shape, each with the value that it was filled with."""
        self._streamed: weakref.WeakValueDictionary[int, Row] = weakref.WeakValueDictionary()

    def argument(self) -> Table:
        """The input, to hand to the solution."""
        table: Table = [Row(row, number, self) for number, row in enumerate(self.shown)]
        self._watched.append((table, _copy(table)))
        return table

    def stream(self) -> Iterator[Row]:
        """The same, a row at a time."""
        for number, values in enumerate(self.shown):
            yield self._streamed.setdefault(number, Row(values, number, self))

    def rows_held(self) -> list[int]:
        """Those of the stream that the solution has not let go."""
        return sorted(self._streamed)

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.shape[0] and 0 <= col < self.shape[1]

    def begin_step(self) -> None:
        self.step, self.reads, self.wrote = self.step + 1, [], False

    def read(self, row: int, col: int) -> None:
        self.examined += 1
        if len(self.reads) < MAX_TRACED_CELLS and col < self.shape[1]:
            self.reads.append((row, col))

    def write(self, row: int, col: int, value: object) -> None:
        if col < self.shape[1]:
            value = value if isinstance(value, str | int | None) else str(value)
            if value != self.shown[row][col]:
                self.changed_at[row, col] = self.step
            self.shown[row][col] = self.writes[row, col] = value
            self.wrote = True

    def has_its_shape(self, value: object) -> TypeGuard[Table]:
        rows, cols = self.shape
        if not (isinstance(value, list) and len(value) == rows > 0):
            return False
        return all(isinstance(row, list) and len(row) == cols for row in value)

    def is_watched(self, value: object) -> bool:
        return any(value is table for table, _ in self._watched)

    def plain(self, answer: object) -> object:
        """With plain lists in place of its Rows, so that nobody's look at it counts as a read."""
        if isinstance(answer, list) and any(isinstance(row, Row) for row in answer):
            return [list.copy(row) if isinstance(row, Row) else row for row in answer]
        return answer

    def filler(self, table: Table) -> object:
        return next((filler for known, filler in self._tables if known is table), None)

    def consider(self, value: object) -> None:
        """A variable may have become a copy of the board, or another table of its shape."""
        if type(value) is not list or len(value) != self.shape[0] or self.is_watched(value):
            return
        if any(value is table for table, _ in self._tables) or not self.has_its_shape(value):
            return
        values = _copy(value)
        first = values[0][0]
        if self._is_copy(values):
            self._show(values, self.shown)
            self._watched = [*self._watched[:1], *self._watched[1:][1 - _WATCHED_COPIES :]]
            self._watched.append((value, values))
            self._adopt_rows(value)
        else:
            is_uniform = values == [[first] * self.shape[1]] * self.shape[0]
            self._tables.append((value, first if is_uniform else None))

    def catch_up(self) -> None:
        """Find the writes that no Row has reported: to a plain row, or of a whole row."""
        for table, before in self._watched if self._is_small else ():
            if table != before and self.has_its_shape(table):
                values = _copy(table)
                self._show(values, before)
                before[:] = values
                self._adopt_rows(table)

    def _is_copy(self, values: Table) -> bool:
        first = values[0][0]
        if self.given is None and not self._watched:
            return type(first) in (str, int)
        # A new table of zeros may equal the board by chance, but a copy has read all of it.
        was_read = self.examined >= self.shape[0] * self.shape[1]
        return was_read and any(
            values == table and type(first) is type(before[0][0]) for table, before in self._watched
        )

    def _show(self, values: Table, before: Table) -> None:
        for row, (new, old) in enumerate(zip(values, before, strict=True)):
            for col in range(len(new)) if new != old else ():
                if new[col] != old[col]:
                    self.write(row, col, new[col])

    def _adopt_rows(self, table: Table) -> None:
        """Swap each plain row for a Row, unless something else refers to it and would notice."""
        for number in range(len(table)):
            if type(table[number]) is list and _references(table, number) == _ONLY_IN_ITS_TABLE:
                table[number] = Row(table[number], number, self)


def _copy(table: Table) -> Table:
    """It counts as no read."""
    return [list.copy(row) for row in table]


def _references(table: Table, number: int) -> int:
    return sys.getrefcount(table[number])


_ONLY_IN_ITS_TABLE = _references([[]], 0)
