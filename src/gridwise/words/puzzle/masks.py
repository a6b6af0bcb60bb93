"""Reads a mask from a picture or from a drawing in text."""

import io
import warnings

import numpy as np

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_MASK_PIXELS, MAX_OUTLINE_INK, MAX_PUZZLE_SIDE
from gridwise.core.text import letters
from gridwise.reading.decoding import read_text
from gridwise.reading.grids import binary_kind, read_table
from gridwise.reading.source import Document
from gridwise.words.puzzle.shapes import Mask, check_mask

PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*")


def is_picture(document: Document) -> bool:
    return document.data.startswith(_PICTURE_STARTS) or document.suffix == ".bmp"


def picture_mask(document: Document) -> Mask:
    """What stands out from the background, cropped, and at least as fine as any grid needs."""
    from PIL import Image, ImageOps

    too_large = GridError(f"the picture is past the limit of {MAX_MASK_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(document.data), formats=PICTURE_FORMATS)
            if opened.width * opened.height > MAX_MASK_PIXELS:
                raise too_large
            if opened.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to 8
                opened.paste(opened.point(lambda level: level / 257))
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError) as error:
        if error is too_large:
            raise
        raise GridError("the picture is cut off or damaged") from None
    image.thumbnail((5 * MAX_PUZZLE_SIDE, 5 * MAX_PUZZLE_SIDE), Image.Resampling.BOX)
    pixels = np.asarray(image).astype(np.int16)
    cells = pixels[..., 3] >= 128
    if cells.all():
        colours = pixels[..., :3]
        background = np.median(colours[[0, 0, -1, -1], [0, -1, 0, -1]], axis=0)
        contrast = abs(colours - background).max(axis=2)
        cells = contrast > max(contrast.max() / 3, 20)
    if not cells.any():
        raise GridError("the picture is blank: expected a figure on a plain or clear background")
    return _filled_if_outline(_cropped(cells))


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


def text_mask(document: Document) -> Mask:
    """A drawing or a table, cropped. A space, dot, dash, 0 or nothing is no cell."""
    text = "" if binary_kind(document) else read_text(Document(document.data))
    is_table = not text.strip() or any(mark in text for mark in ",;|\t")
    rows = read_table(document).rows() if is_table else _drawn_rows(text)
    marks = sorted({mark for row in rows for mark in row})
    if wordy := [mark for mark in marks if len(letters(mark)) > 1]:
        raise GridError(f"a cell of the mask holds {quote(wordy[0])}: expected one mark, or none")
    cells = check_mask(rows)
    if cells.all() and len(marks) > 1:
        raise GridError(
            f"cannot tell which of {quote(''.join(marks))} are cells: use # for a cell, . for none"
        )
    return _cropped(cells)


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


def _cropped(cells: Mask) -> Mask:
    rows, cols = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    return cells[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
