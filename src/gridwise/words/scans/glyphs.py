"""Cuts each letter out of a flat grid, without the lines and marks around it."""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.words.scans.flat import LETTER, STROKE, FlatGrid
from gridwise.words.scans.ink import boxes_of, ink_of, square
from gridwise.words.scans.lattice import shape_of

REACH = round(1.2 * LETTER)
"""From a glyph's centre to its edges."""
LEVELS = (0.18, 0.35, 0.6)
"""Where ink begins, as a share of the letter's darkest. The first keeps a blurred hairline, and
the last parts a letter from a mark that is paler than print."""
BLANK = 0.22
"""A cell is empty if its darkest ink is below this share of the usual."""


class Glyph(NamedTuple):
    ink: Array
    """A square around the cell's centre, from 0 for paper to 1 for ink."""
    uncut: Array
    """The same with all the ink where the letter stands, in case a stroke was cut off."""
    is_clean: bool
    """No other ink touches the letter."""

    def turned(self, quarters: int) -> "Glyph":
        return Glyph(np.rot90(self.ink, -quarters), np.rot90(self.uncut, -quarters), self.is_clean)


def glyphs_of(grid: FlatGrid, cells: Collection[Cell]) -> dict[Cell, Glyph]:
    """For those of the cells that hold ink."""
    (rows, _), (height, width) = shape_of(cells), grid.cell
    margin = REACH // min(height, width) + 1
    top = min(row for row, _ in cells) - margin
    flat = grid.view((top, -margin), (rows + 2 * margin, grid.shape[1] + 2 * margin))
    dark, light = ink_of(flat, STROKE), ink_of(~flat, STROKE)
    unruled = _without_rules(dark, height, width)

    def patch(picture: Array, cell: Cell) -> Array:
        y, x = int((cell[0] - top + 0.5) * height), int((cell[1] + margin + 0.5) * width)
        return picture[y - REACH : y + REACH, x - REACH : x + REACH].astype(np.float32)

    darkest = [_middle(patch(dark, cell)).max() for cell in cells if cell in grid.found]
    usual = float(np.median(darkest or [0]))
    glyphs = {}
    for cell in cells:
        if _middle(patch(unruled, cell)).max() < BLANK * usual:
            continue
        inks = [dark, unruled]
        if _is_inverted(patch(flat, cell), grid.cell):
            inks = [light]
        glyphs[cell] = _glyph([_scaled(patch(ink, cell)) for ink in inks], grid.cell)
    return glyphs


def _middle(patch: Array, reach: int = LETTER // 3) -> Array:
    return patch[REACH - reach : REACH + reach, REACH - reach : REACH + reach]


def _scaled(ink: Array) -> Array:
    """0 for the grain of the paper, and 1 for the letter's darkest."""
    levels = np.sort(ink[::4, ::4], axis=None)
    grain = levels[len(levels) // 3]
    return np.asarray((ink - grain) / max(_middle(ink).max() - grain, 1))


def _is_inverted(patch: Array, cell: Cell) -> bool:
    """Apps show a word that is found in white on a colour. The letter's surround is then dark."""
    reach = round(min(0.4 * min(cell), 0.66 * LETTER))
    if reach < 0.55 * LETTER:
        return False
    box = _middle(patch, reach)
    rim = np.sort(np.concatenate([box[0], box[-1], box[:, 0], box[:, -1]]))
    low, high = _middle(patch).min(), _middle(patch).max()
    return bool(rim[2 * len(rim) // 3] - low < 0.3 * (high - low))


def _without_rules(ink: Array, height: int, width: int) -> Array:
    """Without the straight lines that are longer than any letter."""
    thick = cv2.dilate(ink, square(3))
    for shape in (1, max(width, 2 * LETTER) * 3 // 2), (max(height, 2 * LETTER) * 3 // 2, 1):
        ink = cv2.subtract(ink, cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8)))
    return ink


def _glyph(inks: list[Array], cell: Cell) -> Glyph:
    """By the first level and ink at which the letter stands apart."""
    tall, wide = (round(min(0.45 * side, 0.6 * LETTER)) for side in cell)
    box = np.zeros(inks[0].shape, np.uint8)
    box[REACH - tall : REACH + tall, REACH - wide : REACH + wide] = 1
    for level in LEVELS:
        for ink in inks:
            if (mask := _letter_in(ink, level, cell)) is not None:
                mask = cv2.dilate(mask.view(np.uint8), square(5))
                cut = _shown(ink, max(level - 0.25, 0.05)) * mask
                uncut = np.maximum(cut, _shown(inks[-1], 0.1) * box)
                return Glyph(cut, uncut, bool(cut.sum() > 0.85 * uncut.sum()))
    return Glyph(_shown(inks[-1], 0.35) * box, _shown(inks[-1], 0.1) * box, False)


def _shown(ink: Array, paper: float) -> Array:
    return np.asarray(((ink - paper) / (0.75 - paper)).clip(0, 1))


def _letter_in(ink: Array, level: float, cell: Cell) -> Array | None:
    """The parts that make up the cell's letter. None if it runs into other ink."""
    parts, boxes = boxes_of(ink > level)
    left, top, width, height, _ = boxes.T
    x, y = np.abs(left + width / 2 - REACH), np.abs(top + height / 2 - REACH)
    in_middle, strong = (
        np.bincount(some.ravel(), minlength=len(boxes) + 1)[1:]
        for some in (_middle(parts), parts[ink > 0.35])
    )
    is_inside = (
        (x + width / 2 < min(0.6 * cell[1], REACH - 1))
        & (y + height / 2 < min(0.62 * cell[0], LETTER))
        & (strong > 2)
    )
    is_main = is_inside & (in_middle > 0)
    if not is_main.any() or in_middle[~is_inside & (strong > 2)].sum() > 0.1 * in_middle.sum():
        return None
    # The other letter of a tile, or the other strokes of a Chinese character.
    is_main |= (
        is_inside
        & (np.minimum(height, 2.5 * width) > 0.45 * LETTER)
        & (y < 0.3 * LETTER)
        & (x + width / 2 < 0.44 * cell[1])
    )
    start, end = left[is_main].min(), (left + width)[is_main].max()
    if max(end - start, (top + height)[is_main].max() - top[is_main].min()) < 0.45 * LETTER:
        return None
    # Dots and accents, but not a tile's points in its corner.
    is_over = (left + width > start - 0.1 * LETTER) & (left + width / 2 < end + 0.1 * LETTER)
    is_accent = is_inside & is_over & (y < min(0.47 * cell[0], 0.85 * LETTER))
    return np.asarray(np.append(False, is_main | is_accent)[parts])
