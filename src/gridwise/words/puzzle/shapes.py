"""The outline of a puzzle: a named shape or the user's own mask, at any size."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from gridwise.core.arrays import Array, Mask
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_MASK_PIXELS, MAX_NESTING

Outline: TypeAlias = str | Mask | None
"""A name in SHAPES, a mask that is true where there is a cell, or None for the whole rectangle."""

HOLES = " ._-0·░□⬜"
"""What stands for no cell in a mask of text."""


def _heart(x: Array, y: Array) -> Array:
    lobes = np.hypot(abs(x) - 0.48, y + 0.48) <= 0.55
    point = (y >= -0.48) & (abs(x) <= np.minimum(0.8 * (1.05 - y), 1))
    return np.asarray(lobes | point)


def _star(x: Array, y: Array) -> Array:
    """Five arms, stout enough to hold words."""
    y = 0.92 * y - 0.1
    from_arm = abs((np.arctan2(x, -y) + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5)
    return np.asarray(np.hypot(x, y) * np.cos(from_arm - 1.08) <= 0.52)


# x and y run from -1 to 1, rightwards and downwards.
SHAPES: dict[str, Callable[[Array, Array], Array]] = {
    "circle": lambda x, y: np.hypot(x, y) <= 1.001,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.001,
    "heart": _heart,
    "star": _star,
    "triangle": lambda x, y: 2 * abs(x) <= y + 1.08,
}


def outline(shape: Outline, rows: int, cols: int) -> Mask:
    """The shape, stretched to this size."""
    if shape is None:
        return np.ones((rows, cols), bool)
    y, x = (np.arange(rows)[:, None] + 0.5) / rows, (np.arange(cols) + 0.5) / cols
    if isinstance(shape, str):
        return np.asarray(SHAPES[shape](2 * x - 1, 2 * y - 1))
    return np.asarray(shape[(y * shape.shape[0]).astype(int), (x * shape.shape[1]).astype(int)])


def check_outline(shape: object) -> Outline:
    if shape is None:
        return None
    if not isinstance(shape, str):
        return check_mask(shape, "shape")
    if shape.lower() not in SHAPES:
        raise GridError(f"unknown shape {quote(shape)}: expected one of {', '.join(SHAPES)}")
    return shape.lower()


def check_mask(mask: object, name: str = "mask") -> Mask:
    """Rows of true and false, or rows of text in which any of HOLES is no cell."""
    if _area(mask) > MAX_MASK_PIXELS:
        raise GridError(f"the {name} is past the limit of {MAX_MASK_PIXELS:,} cells")
    if isinstance(mask, list | tuple) and mask and all(isinstance(row, str) for row in mask):
        mask = np.array(mask).view("U1").reshape(len(mask), -1)
    try:
        array = np.asarray(mask)
    except ValueError:
        raise GridError(f"the rows of the {name} must be equally long") from None
    if array.ndim != 2 or array.dtype.kind not in "biufU":
        raise GridError(f"the {name} must be rows of text or of true and false, not {quote(mask)}")
    cells = ~np.isin(array, ["", *HOLES]) if array.dtype.kind == "U" else array.astype(bool)
    if not cells.any():
        raise GridError(f"the {name} has no cells")
    return cells


def _area(rows: object) -> int:
    """How many items an array of these would have, found without making it."""
    area = 1
    for _ in range(MAX_NESTING):
        if not isinstance(rows, Sequence) or not rows or area > MAX_MASK_PIXELS:
            break
        area *= len(rows)
        if isinstance(rows[0], str):
            return area * max(len(row) for row in rows if isinstance(row, str))
        rows = rows[0]
    return area * int(math.prod(getattr(rows, "shape", ())))


def bounds(cells: Mask) -> tuple[slice, slice]:
    """The smallest box around the cells."""
    rows, cols = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
