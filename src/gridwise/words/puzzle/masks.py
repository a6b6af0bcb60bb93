"""Reads a mask from a picture or from a drawing in text."""

from dataclasses import replace

import numpy as np

from gridwise.core.arrays import Ints, Mask
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_MASK_BYTES, MAX_MASK_PIXELS, MAX_PUZZLE_SIDE
from gridwise.core.text import letters
from gridwise.core.types import FilePath
from gridwise.formats.files import binary_format
from gridwise.formats.grids.letters import read_letters
from gridwise.formats.source import Document
from gridwise.formats.text import read_text
from gridwise.picture.opening import is_picture, open_picture
from gridwise.words.puzzle.options import PuzzleOptions
from gridwise.words.puzzle.shapes import bounds, check_mask

MAX_OUTLINE_INK = 0.25
"""In a mask, as a share of what the outline encloses. A thicker ring is meant as a ring."""
NOISE = 20
"""Colours that differ by no more than this, of 255, may be one colour in a photo."""
SHEET = 0.9
"""An opaque part that fills this much of its box may be a sheet with the figure drawn on it."""


def with_mask_file(options: PuzzleOptions, source: FilePath | bytes) -> PuzzleOptions:
    """The options with the mask that a file holds. A picture has no size, and so is a `shape`."""
    document = Document.open(source)
    with document.naming_messages():
        if is_picture(document.data):
            return replace(options, shape=picture_mask(document.data), mask=None)
        return replace(options, shape=None, mask=text_mask(document))


def text_mask(document: Document) -> Mask:
    """A drawing or a table, cropped. A space, dot, dash, 0 or nothing is no cell."""
    if len(document.data) > MAX_MASK_BYTES:
        raise GridError(f"a drawn mask is past the limit of {MAX_MASK_BYTES >> 20} MiB")
    text = "" if binary_format(document) else read_text(document)
    is_table = not text.strip() or any(mark in text for mark in ",;|\t")
    rows = read_letters(document).rows if is_table else _drawn_rows(text)
    marks = sorted({mark for row in rows for mark in row})
    if wordy := [mark for mark in marks if len(letters(mark)) > 1]:
        raise GridError(f"a cell of the mask holds {quote(wordy[0])}: expected one mark, or none")
    cells = check_mask(rows)
    if cells.all() and len(marks) > 1:
        raise GridError(
            f"cannot tell which of {quote(''.join(marks))} are cells: use # for a cell, . for none"
        )
    return cells[bounds(cells)]


def _drawn_rows(text: str) -> list[list[str]]:
    """Unlike a grid, a drawing may be indented and ragged."""
    lines = [line.rstrip() for line in text.strip("\n").split("\n")]
    if len(lines) > 5 * MAX_PUZZLE_SIDE or max(map(len, lines)) > 5 * MAX_PUZZLE_SIDE:
        raise GridError(f"the mask is past the limit of {MAX_PUZZLE_SIDE} cells a side")
    rows = [letters(line) for line in lines]
    width = max(map(len, rows))
    rows = [row + [" "] * (width - len(row)) for row in rows]
    for first in (0, 1):
        if width > 1 and all(mark == " " for row in rows for mark in row[first::2]):
            return [row[1 - first :: 2] for row in rows]  # typed with spaces between the cells
    return rows


def picture_mask(data: bytes) -> Mask:
    """What stands out from the background, cropped, and at least as fine as any grid needs."""
    from PIL import Image

    image = open_picture(data, MAX_MASK_PIXELS, stretch_greys=True).convert("RGBA")
    image.thumbnail((5 * MAX_PUZZLE_SIDE, 5 * MAX_PUZZLE_SIDE), Image.Resampling.BOX)
    pixels = np.asarray(image).astype(np.int16)
    cells = pixels[..., 3] > pixels[..., 3].max() // 2
    if cells.any() and cells[box := bounds(cells)].mean() > SHEET:
        figure = _figure(pixels[box][..., :3], cells[box])
        cells = figure if figure.any() or cells.all() else cells
    if not cells.any():
        raise GridError("the picture is blank: expected a figure on a plain or clear background")
    return _filled_if_outline(cells[bounds(cells)])


def _figure(colours: Ints, opaque: Mask) -> Mask:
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
    contrast = np.where(opaque, abs(colours - background).max(axis=2), 0)
    is_drawn = len(np.unique(contrast)) == 2
    figure: Mask = contrast > max(contrast.max() / 3, 0 if is_drawn else NOISE)
    if min(rows, cols) >= 50 and figure[[0, -1]].all() and figure[:, [0, -1]].all():
        framed = figure & ~band
        return framed if framed.any() else figure
    return figure


def _middle(colours: Ints) -> Ints:
    """The colour of median brightness; the lighter of two, since paper is usually light."""
    return np.asarray(colours[np.argsort(colours.sum(axis=1))[len(colours) // 2]])


def _filled_if_outline(ink: Mask) -> Mask:
    """A drawing in thin lines, as in a colouring book, stands for all that they enclose."""
    from PIL import Image, ImageDraw

    if ink.mean() >= MAX_OUTLINE_INK:
        return ink
    outside = 2
    image = Image.fromarray(np.pad(ink, 1).astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (0, 0), outside)
    filled: Mask = np.asarray(image)[1:-1, 1:-1] != outside
    return filled if ink.sum() < MAX_OUTLINE_INK * filled.sum() else ink
