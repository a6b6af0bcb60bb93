"""The sizes to try, when none is given or the given one is too small."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_PUZZLE_SIDE
from gridwise.core.text import counted
from gridwise.words.puzzle.placing.problem import Problem
from gridwise.words.puzzle.shapes import Outline, outline

Size: TypeAlias = tuple[int, int]

# The words' letters for each cell of the first grid that is tried.
SNUG = 0.8
TIGHT = 1.0
APART = 0.8
"""What is left of either, if words may not cross."""

SMALLEST_SIDE = 5
SMALLEST_SHAPE = 13
"""A shape with a shorter side is hard to recognise."""


def snug_sizes(
    problem: Problem, shape: Outline, rows: int | None, cols: int | None
) -> Iterator[Size]:
    """Sizes that keep the side that is given, if one is."""
    proportions = getattr(shape, "shape", (1, 1))

    def size(side: int) -> Size:
        return (rows or side, cols or side) if rows or cols else _scaled(proportions, side)

    least = SMALLEST_SIDE if shape is None else SMALLEST_SHAPE
    if _longest(problem) > (rows or cols or 0):
        least = max(least, _longest(problem))
    return _growing(problem, shape, size, least, SNUG)


def larger_sizes(problem: Problem, shape: Outline, rows: int, cols: int) -> Iterator[Size]:
    """A rectangle grows towards a square; a mask keeps its proportions."""
    is_mask = hasattr(shape, "shape")

    def size(side: int) -> Size:
        return _scaled((rows, cols), side) if is_mask else (max(rows, side), max(cols, side))

    least = (max if is_mask else min)(rows, cols) + 1
    if _longest(problem) > max(rows, cols):
        least = _longest(problem)
    return _growing(problem, shape, size, least, TIGHT)


def tiled_size(problem: Problem, shape: Outline, rows: int | None, cols: int | None) -> Size:
    """The squarest size that keeps the given sides and has a cell for each letter."""
    letters = sum(len(entry.letters) for entry in problem.entries) + len(problem.message)
    sides = range(1, MAX_PUZZLE_SIDE + 1)
    if rows or cols:
        sizes = list(dict.fromkeys((rows or side, cols or side) for side in sides))
    elif shape is None:
        sizes = [
            (side, longer)
            for side in sides
            for longer in range(side, 2 * side + 2)
            if longer in sides
        ]
    else:
        sizes = [_scaled(getattr(shape, "shape", (1, 1)), side) for side in sides]

    def cells(size: Size) -> int:
        return size[0] * size[1] if shape is None else int(outline(shape, *size).sum())

    best = min(sizes, key=lambda size: (abs(cells(size) - letters), abs(size[0] - size[1])))
    if extra := letters - cells(best):
        change = "remove" if extra > 0 else "add"
        raise GridError(
            f"with no filler, the {letters:,} letters must fill the grid, and {best[0]}x{best[1]} "
            f"has {cells(best):,} cells: {change} {counted(abs(extra), 'letter')}"
        )
    return best


def _longest(problem: Problem) -> int:
    """The longest straight line that a word needs."""
    return 1 if problem.winding else max(len(entry.letters) for entry in problem.entries)


def _scaled(proportions: Sequence[int], longer: int) -> Size:
    rows, cols = (max(round(longer * side / max(proportions)), 1) for side in proportions)
    return rows, cols


def _growing(
    problem: Problem, shape: Outline, size: Callable[[int], Size], least: int, density: float
) -> Iterator[Size]:
    """From the first side with cells enough: by small steps at first, and later by ever larger."""
    density *= 1 if problem.overlap else APART
    needed = sum(len(entry.letters) for entry in problem.entries) / density + len(problem.message)
    sides = range(least, MAX_PUZZLE_SIDE)
    side = least + bisect_left(sides, needed, key=lambda side: outline(shape, *size(side)).sum())
    tries = 0
    while side < MAX_PUZZLE_SIDE:
        yield size(side)
        tries += 1
        side += max(1, side // 20, (tries - 4) * side // 25)
    yield size(MAX_PUZZLE_SIDE)
