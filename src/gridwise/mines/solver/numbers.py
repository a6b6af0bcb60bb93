"""The numbers of a view, and counts of the cells around them."""

import numpy as np

from gridwise.core.arrays import ArrayOf, Mask
from gridwise.core.cells import AROUND
from gridwise.mines.field import MINE, View

UNREAD = 10
"""An opened cell whose number is left out of account; the kernels call it SAFE."""


def count_around(mask: Mask) -> ArrayOf[np.int8]:
    """For each cell, how many of its neighbours are in the mask."""
    rows, cols = mask.shape
    padded = np.zeros((rows + 2, cols + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    counts = np.zeros(mask.shape, np.int8)
    for down, right in AROUND:
        counts += padded[1 + down : 1 + down + rows, 1 + right : 1 + right + cols]
    return counts


def is_number(view: View) -> Mask:
    return (view >= 0) & (view < MINE)


def beside(cells: Mask) -> Mask:
    """The cells that touch any of these."""
    return np.asarray(count_around(cells) > 0)


def unmet(view: View) -> Mask:
    """The numbers with too many mines, or too little room for them."""
    shown, hidden = count_around(view == MINE), count_around(view < 0)
    return np.asarray(is_number(view) & ((view < shown) | (view > shown + hidden)))
