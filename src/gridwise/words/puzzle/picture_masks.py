"""Finds the figure in a picture, as a mask."""

import io
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_MASK_PIXELS, MAX_PUZZLE_SIDE
from gridwise.words.puzzle.shapes import Mask, bounds

MAX_OUTLINE_INK = 0.25
"""In a mask, as a share of what the outline encloses. A thicker ring is meant as a ring."""


FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
NOISE = 20
"""Colours that differ by no more than this, of 255, may be one colour in a photo."""
SHEET = 0.9
"""An opaque part that fills this much of its box may be a sheet with the figure drawn on it."""


def picture_mask(data: bytes) -> Mask:
    """What stands out from the background, cropped, and at least as fine as any grid needs."""
    pixels = _pixels(data)
    cells = pixels[..., 3] > pixels[..., 3].max() // 2
    if cells.any() and cells[box := bounds(cells)].mean() > SHEET:
        figure = _figure(pixels[box][..., :3], cells[box])
        cells = figure if figure.any() or cells.all() else cells
    if not cells.any():
        raise GridError("the picture is blank: expected a figure on a plain or clear background")
    return _filled_if_outline(cells[bounds(cells)])


def _pixels(data: bytes) -> Any:
    """Red, green, blue and alpha, upright and shrunk."""
    too_large = GridError(f"the picture is past the limit of {MAX_MASK_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > MAX_MASK_PIXELS:
                raise Image.DecompressionBombError
            image.load()
            with suppress(Exception):  # damaged EXIF loses only the orientation
                ImageOps.exif_transpose(image, in_place=True)
            image = _in_8_bits(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise many kinds
        raise GridError("the picture is cut off or damaged") from None
    image.thumbnail((5 * MAX_PUZZLE_SIDE, 5 * MAX_PUZZLE_SIDE), Image.Resampling.BOX)
    return np.asarray(image).astype(np.int16)


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip deeper greys, which may use any part of their range: 0 to 1, or 4095."""
    if not image.mode.startswith(("I", "F")):
        return image
    levels = np.nan_to_num(np.array(image, np.float32), copy=False)
    levels -= levels.min()
    levels *= 255 / (levels.max() or 1)
    return Image.fromarray(levels.astype(np.uint8))


def _figure(colours: Any, opaque: Mask) -> Mask:
    """The opaque pixels that differ from the background: the usual colour near the edge."""
    rows, cols = opaque.shape
    # A band, since the very edge may be a frame, or a strip of what lay behind a screenshot.
    down, across = 1 + rows // 25, 1 + cols // 25
    band = opaque.copy()
    band[down:-down, across:-across] = False
    edge = colours[band]
    corners = colours[:: max(rows - 1, 1), :: max(cols - 1, 1)].reshape(-1, 3)
    background = _middle(edge)
    # A figure that is cropped close may cover half the edge. Then the corners decide.
    if (abs(edge - background).max(axis=1) <= 3 * NOISE).mean() < 0.7 and opaque.all():
        background = _middle(corners)
    contrast = abs(colours - background).max(axis=2) * opaque
    is_drawn = len(np.unique(contrast)) == 2
    figure: Mask = contrast > max(contrast.max() / 3, 0 if is_drawn else NOISE)
    if min(rows, cols) >= 50 and figure[[0, -1]].all() and figure[:, [0, -1]].all():
        framed = figure & ~band
        return framed if framed.any() else figure
    return figure


def _middle(colours: Any) -> Any:
    """The colour of median brightness; the lighter of two, since paper is usually light."""
    return colours[np.argsort(colours.sum(axis=1))[len(colours) // 2]]


def _filled_if_outline(ink: Mask) -> Mask:
    """A drawing in thin lines, as in a colouring book, stands for all that they enclose."""
    if ink.mean() >= MAX_OUTLINE_INK:
        return ink
    outside = 2
    image = Image.fromarray(np.pad(ink, 1).astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (0, 0), outside)
    filled: Mask = np.asarray(image)[1:-1, 1:-1] != outside
    return filled if ink.sum() < MAX_OUTLINE_INK * filled.sum() else ink
