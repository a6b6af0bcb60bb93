"""Reads a mask from a picture or from a drawing in text."""

import os

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_MASK_BYTES, MAX_PUZZLE_SIDE
from gridwise.core.text import letters
from gridwise.reading.decoding import read_text
from gridwise.reading.grids import binary_kind, read_table
from gridwise.reading.source import Document
from gridwise.words.puzzle.shapes import Mask, bounds, check_mask

_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*")


def read_mask(path: str | os.PathLike[str]) -> tuple[Mask | None, Mask | None]:
    """The `shape` and `mask` that a file stands for: a picture has no size of its own."""
    document = Document.open(path)
    with document.naming_errors():
        if is_picture(document):
            return picture_mask(document), None
        return None, text_mask(document)


def is_picture(document: Document) -> bool:
    return document.data.startswith(_PICTURE_STARTS) or document.suffix == ".bmp"


def picture_mask(document: Document) -> Mask:
    from gridwise.words.puzzle import picture_masks

    return picture_masks.picture_mask(document.data)


def text_mask(document: Document) -> Mask:
    """A drawing or a table, cropped. A space, dot, dash, 0 or nothing is no cell."""
    if len(document.data) > MAX_MASK_BYTES:
        raise GridError(f"a drawn mask is past the limit of {MAX_MASK_BYTES >> 20} MiB")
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
