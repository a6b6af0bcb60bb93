"""A position as Gymnasium's frames: plain text, or an array of pixels."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from gridwise.core.arrays import ArrayOf, Mask
from gridwise.core.cells import Cell
from gridwise.mines.field import View

Frame: TypeAlias = str | ArrayOf[np.uint8]

RENDER_MODES = ("ansi", "rgb_array")
METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 4}


def frame(mode: str, view: View, mines: Mask | None, exploded: Sequence[Cell]) -> Frame:
    from gridwise.mines.pictures import position_picture

    picture = position_picture(view, mines=mines, exploded=exploded)
    if mode == "ansi":
        from gridwise.picture.terminal import grid_lines

        rows, cols = map(range, picture.shape)
        lines = grid_lines(picture, rows, cols, 2, colour=False)
        return "".join("".join(part.text for part in line).rstrip() + "\n" for line in lines)
    from gridwise.picture.layout import lay_out
    from gridwise.picture.png import to_image

    return np.array(to_image(lay_out(picture)))
