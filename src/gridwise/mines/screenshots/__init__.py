"""Reads a position from a screenshot, in any skin. docs/screenshots.md has the method."""

import re
from typing import NamedTuple

import numpy as np

from gridwise.mines.field import HIDDEN, MINE, Mask, View
from gridwise.mines.screenshots.cropping import NO_SIZE, Size

__all__ = ["NO_SIZE", "Screenshot", "Size", "is_picture", "read_screenshot"]

_SIGNATURES = rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*"


class Screenshot(NamedTuple):
    """The position in a picture."""

    view: View
    exploded: Mask
    """The mines that a lost game shows. They are HIDDEN in the view."""
    unseen: int
    """How many of the cells are off the picture. They are HIDDEN in the view."""


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a PNG, JPEG, GIF, WebP, BMP or TIFF does."""
    return bool(re.match(_SIGNATURES, data))


def read_screenshot(data: bytes, size: Size = NO_SIZE) -> Screenshot:
    """Raises GridError if the picture holds no board, or if its size or any cell is in doubt."""
    from gridwise.mines.screenshots.pictures import open_picture
    from gridwise.mines.screenshots.reading import read_position

    view, unseen = read_position(open_picture(data), size)
    return Screenshot(np.where(view == MINE, np.int8(HIDDEN), view), view == MINE, unseen)
