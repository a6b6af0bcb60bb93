"""Finds the sets, queues, stacks and tables of cells among a solution's variables."""

import math
import re
from array import array
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain, compress, count, islice
from operator import is_not

from gridwise.core.cells import Cell
from gridwise.explain.board import Board, Row, Table
from gridwise.explain.limits import MAX_TRACED_CELLS
from gridwise.explain.source import Source
from gridwise.explain.step import Kind, Structure
from gridwise.explain.values import cell_text

_ENDS = 20
_MOVES = re.compile(r"dir|move|delta|offset|step|way|^d\w?$", re.IGNORECASE)


class CellReader:
    """Reads the cells out of collections. From step to step, it reads only what is new in each."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._last: dict[str, tuple[Collection[object], list[int]]] = {}
        """By variable: a copy of its items, and their coordinates."""

    def coordinates(self, name: str, value: Collection[object], offset: int) -> list[int] | None:
        before, known = self._last.pop(name, ((), []))
        # An item that is not a tuple may have been changed in place.
        if len(value) > MAX_TRACED_CELLS or type(next(iter(value))) is not tuple:
            return _coordinates(_sample(value), offset, self.board)
        items: Collection[object]
        if isinstance(value, set | frozenset):
            items = before if isinstance(before, set) else set()
            added = [*value.difference(items)]
            if len(items) + len(added) > len(value):  # it has lost some
                items, added = set(), [*value]
            items.update(added)
        else:
            items = list(value)
            added = items[shared_length(before, items, is_not) :]
        new = _coordinates(added, offset, self.board) if added else []
        if new is None:
            return None
        if added or len(known) != 2 * len(items):
            known = known[: 2 * (len(items) - len(added))] + new
        self._last[name] = items, known
        return known


def shared_length(
    one: Collection[object], other: Collection[object], differ: Callable[[object, object], bool]
) -> int:
    """How many items both begin with."""
    return next(compress(count(), map(differ, one, other)), min(len(one), len(other)))


def find_structure(name: str, value: object, cells: CellReader, source: Source) -> Structure | None:
    board = cells.board
    if board.has_its_shape(value) and name not in source.kinds:
        return _table(name, value, board)
    if isinstance(value, dict):
        return _mapping(name, value, board)
    if not isinstance(value, list | deque | set | frozenset) or isinstance(value, Row):
        return None
    used_as = source.kinds.get(name)
    kind: Kind = used_as or ("queue" if isinstance(value, deque) else "list")
    if isinstance(value, set | frozenset):
        kind = "set"
    elif kind == "list" and "path" in name.lower() and name[-1] != "s":
        kind = "path"
    if not value:
        return Structure(name, kind, 0) if kind != "list" else None
    offset = source.offsets.get(name, 1 if kind == "heap" else 0)
    if (coordinates := cells.coordinates(name, value, offset)) is None:
        return _columns(name, value, board)
    is_small = not used_as and len(value) <= 9 and max(coordinates) <= 1
    if is_small and (min(coordinates) < 0 or _MOVES.search(name)):  # a list of directions
        return None
    return Structure(name, kind, len(value), coordinates)


def _sample(items: Collection[object]) -> Collection[object]:
    """Copying all of a large one at every step would take longer than the solution."""
    if len(items) <= MAX_TRACED_CELLS:
        return items
    last = [*islice(reversed(items), _ENDS)] if isinstance(items, Sequence) else []
    return [*islice(items, _ENDS), *last[::-1]]


def _coordinates(items: Collection[object], offset: int, board: Board) -> list[int] | None:
    """None unless every item holds a cell, on the board or just off it."""
    try:
        if set(map(type, items)) != {tuple}:
            raise TypeError
        flat = array("q", chain.from_iterable(items)).tolist()  # type: ignore[arg-type]
    except (TypeError, OverflowError):
        flat = []
    if len(flat) != 2 * len(items):
        flat = []
        for item in items:
            if (cell := cell_in(item, offset)) is None:
                return None
            flat += cell
    rows, cols = board.shape
    return flat if min(flat) >= -1 and max(flat[::2]) <= rows and max(flat[1::2]) <= cols else None


def cell_in(item: object, offset: int = 0) -> Cell | None:
    """In (row, col), (row, col, steps), (cost, (row, col)) and the like. Of a path, its end."""
    if not isinstance(item, tuple | list) or isinstance(item, Row):
        return None
    for start in offset, 0:
        match item[start : start + 2]:
            case [int(row), int(col)] if not isinstance(row, bool) and len(item) <= 5:
                return row, col
    parts = item[:4] if isinstance(item, tuple) else item[-1:]
    pairs = (part for part in parts if isinstance(part, tuple) and len(part) == 2)
    return next(filter(None, map(cell_in, pairs)), None)


def _table(name: str, table: Table, board: Board) -> Structure | None:
    rows, cols = board.shape
    if rows * cols > MAX_TRACED_CELLS or isinstance(table[0], Row):
        return None
    filler = board.filler(table)
    cells = (
        ((row, col), value)
        for row, line in enumerate(table)
        for col, value in enumerate(list.copy(line))
        if value != filler
    )
    return _labelled(name, cells)


def _mapping(name: str, mapping: Mapping[object, object], board: Board) -> Structure | None:
    keys = _sample(mapping)
    if not (keys and (coordinates := _coordinates(keys, 0, board))):
        return None
    if len(keys) < len(mapping):
        return Structure(name, "set", len(mapping), coordinates)
    cells = zip(coordinates[::2], coordinates[1::2], strict=True)
    return _labelled(name, zip(cells, mapping.values(), strict=True))


def _labelled(name: str, entries: Iterable[tuple[Cell, object]]) -> Structure:
    """A table if its values can be written on the cells, and otherwise the set of its cells."""
    filled = [(cell, v) for cell, v in entries if v is not None and v is not False]
    filled = [(cell, v) for cell, v in filled if not (isinstance(v, float) and math.isinf(v))]
    coordinates = [number for cell, _ in filled for number in cell]
    if filled and all(type(value) in (int, str, float) for _, value in filled):
        return Structure(name, "table", len(filled), coordinates, [cell_text(v) for _, v in filled])
    return Structure(name, "set", len(filled), coordinates)


def _columns(name: str, value: Collection[object], board: Board) -> Structure | None:
    """A list with a number for each column."""
    rows, cols = board.shape
    is_named = re.search(r"col|vert|^up|^down", name, re.IGNORECASE)
    fits = isinstance(value, list) and len(value) == cols <= MAX_TRACED_CELLS
    if fits and (is_named or (rows != cols > 2 and "row" not in name.lower())):
        is_numbers = set(map(type, value)) == {int}
        return (
            Structure(name, "columns", cols, (), [*map(cell_text, value)]) if is_numbers else None
        )
    return None
