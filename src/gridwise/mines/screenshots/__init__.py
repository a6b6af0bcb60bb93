"""Reads a position from a screenshot. See docs/internals/screenshots.md."""

from typing import NamedTuple

from gridwise.core.arrays import Mask
from gridwise.core.cells import Cell
from gridwise.core.limits import MAX_SCREENSHOT_PIXELS
from gridwise.mines.field import View
from gridwise.mines.screenshots.cropping import NO_SIZE, Size
from gridwise.picture.opening import is_picture, on_white, open_picture

__all__ = ["NO_SIZE", "Screenshot", "Size", "is_picture", "read_screenshot"]


class Screenshot(NamedTuple):
    """The position in a picture."""

    view: View
    exploded: Mask
    """The mines that a lost game shows. They are HIDDEN in the view."""
    unseen: int
    """How many of the cells are off the picture. They are HIDDEN in the view."""
    doubtful: tuple[Cell, ...]
    """The cells that could not be read with certainty. They too are HIDDEN in the view."""
    total: int | None
    """The total of mines, if the game's counter makes it certain."""


def read_screenshot(data: bytes, size: Size = NO_SIZE) -> Screenshot:
    """Raises GridError if the picture holds no board, or if its size or many cells are in doubt."""
    from gridwise.mines.screenshots.reading import read_position

    return read_position(on_white(open_picture(data, MAX_SCREENSHOT_PIXELS)), size)
