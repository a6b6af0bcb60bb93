"""What problems share for making, searching and shrinking grids."""

import random
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias, TypeGuard, TypeVar

from gridwise.core.cells import Cell

T = TypeVar("T")
Rows: TypeAlias = list[list[str]]
Board: TypeAlias = Sequence[Sequence[object]]
"""A grid of any kind of value."""


def rows_of(text: str) -> Rows:
    return [list(row) for row in text.split("/")]


def as_rows(answer: object) -> object:
    """A row may be given as a string."""
    if not isinstance(answer, list):
        return answer
    return [list(row) if isinstance(row, str) else row for row in answer]


def is_grid(rows: object) -> TypeGuard[list[list[object]]]:
    if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
        return False
    return len(rows[0]) > 0 and len(set(map(len, rows))) == 1


def has_numbers(answer: object) -> bool:
    return is_grid(answer) and any(isinstance(cell, int) for row in answer for cell in row)


def shape_of(rows: Board) -> tuple[int, int]:
    return len(rows), len(rows[0])


def cells_of(rows: Board, holding: Container[object] | None = None) -> list[Cell]:
    cells = product(range(len(rows)), range(len(rows[0])))
    return [(row, col) for row, col in cells if holding is None or rows[row][col] in holding]


def near(
    rows: Board,
    cell: Cell,
    moves: Sequence[Cell],
    *,
    wraps: bool = False,
    bound: "Bound | None" = None,
) -> list[Cell]:
    """With `wraps`, as for a solution that checks only the far edges."""
    height, width, least = len(rows), len(rows[0]), -1 if wraps else 0
    cells = ((cell[0] + down, cell[1] + right) for down, right in moves)
    found = [
        (r % height, c % width) for r, c in cells if least <= r < height and least <= c < width
    ]
    return [each for each in found if not bound.bars(rows, each)] if bound else found


class Bound(NamedTuple):
    """A check of the bounds that is off by one, and keeps a search out of an edge of the board."""

    text: str
    rows: Sequence[int] = ()
    cols: Sequence[int] = ()
    """0 for the first, and -1 for the last."""

    def bars(self, board: Board, cell: Cell) -> bool:
        (height, width), (row, col) = shape_of(board), cell
        in_row = any(row == edge % height for edge in self.rows)
        return in_row or any(col == edge % width for edge in self.cols)


_LOW = "A bound such as i <= 0 or 0 < i leaves out {}. Index 0 is on the board."
_HIGH = "A bound such as i >= m - 1 or i < m - 1 leaves out {}. Index m - 1 is on the board."
BOUNDS = (
    Bound(_LOW.format("row 0"), rows=[0]),
    Bound(_LOW.format("column 0"), cols=[0]),
    Bound(_LOW.format("row 0 and column 0"), [0], [0]),
    Bound(_HIGH.format("the last row"), rows=[-1]),
    Bound(_HIGH.format("the last column"), cols=[-1]),
    Bound(_HIGH.format("the last row and column"), [-1], [-1]),
)


def spread(
    rows: Board,
    starts: Iterable[Cell],
    enters: Callable[[object], bool],
    moves: Sequence[Cell],
    *,
    wraps: bool = False,
    depth_first: bool = False,
    bound: Bound | None = None,
) -> dict[Cell, int]:
    """The cells that a search reaches over the values that it `enters`, and in how many moves."""
    distances = dict.fromkeys(starts, 0)
    pending = deque(distances)
    while pending:
        cell = pending.pop() if depth_first else pending.popleft()
        for row, col in near(rows, cell, moves, wraps=wraps, bound=bound):
            if (row, col) not in distances and enters(rows[row][col]):
                distances[row, col] = distances[cell] + 1
                pending.append((row, col))
    return distances


def lacking_one(moves: Sequence[Cell]) -> Iterator[tuple[str, list[Cell]]]:
    """The moves without each in turn, and that mistake in words."""
    for lost in moves:
        yield f"The direction {lost} is never tried.", [move for move in moves if move != lost]


def every_grid(symbols: Sequence[T], shapes: Iterable[tuple[int, int]]) -> Iterator[list[list[T]]]:
    for rows, cols in shapes:
        for lines in product(product(symbols, repeat=cols), repeat=rows):
            yield list(map(list, lines))


def shapes_up_to(cells: int) -> list[tuple[int, int]]:
    return [(rows, cols) for rows in range(1, cells + 1) for cols in range(1, cells // rows + 1)]


def random_grid(
    rng: random.Random,
    rows: int,
    cols: int,
    symbols: Sequence[T],
    weights: Sequence[float] | None = None,
) -> list[list[T]]:
    return [rng.choices(symbols, weights, k=cols) for _ in range(rows)]


def corridor(rows: int, cols: int, floor: T, wall: T) -> list[list[T]]:
    """A way that winds from the top left corner through every other row."""
    grid = [[wall if row % 2 else floor] * cols for row in range(rows)]
    for row in range(1, rows, 2):
        grid[row][-1 if row % 4 == 1 else 0] = floor
    return grid


def cuts(length: int) -> Iterator[range]:
    """Runs to cut out of a sequence, the longest first. Never all of it."""
    size = length // 2
    while size:
        starts = [*range(0, length, size)]
        # A long sequence is cut only at a few places, which include both of its ends.
        for start in starts if len(starts) <= 16 else [*starts[:: len(starts) // 8], starts[-1]]:
            yield range(start, min(start + size, length))
        size //= 2


def without(items: Sequence[T], cut: range) -> list[T]:
    return [*items[: cut.start], *items[cut.stop :]]


def crops(height: int, width: int) -> list[tuple[range, range]]:
    """The rows and the columns to cut out of a grid, the largest share first."""
    choices = [(cut, range(0)) for cut in cuts(height)] + [(range(0), cut) for cut in cuts(width)]
    return sorted(choices, key=lambda cut: -len(cut[0]) / height - len(cut[1]) / width)


def crop(rows: Sequence[Sequence[T]], down: range, across: range) -> list[list[T]]:
    return [without(row, across) for row in without(rows, down)]


def cropped(rows: Sequence[Sequence[T]]) -> Iterator[list[list[T]]]:
    return (crop(rows, down, across) for down, across in crops(*shape_of(rows)))


def cleared(rows: list[list[T]], symbols: Sequence[T], plain: T) -> Iterator[list[list[T]]]:
    """A small grid with one of these symbols changed to the plain one."""
    if len(rows) * len(rows[0]) <= 100:
        for row, col in cells_of(rows, symbols):
            changed = [line.copy() for line in rows]
            changed[row][col] = plain
            yield changed
