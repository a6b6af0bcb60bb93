"""The characters that stand for Minesweeper's cells in text.

Each alphabet has a character for each of VALUES, in that order. A field's cells are never flagged
or hidden, so the alphabets of fields end at the mine.
"""

from collections.abc import Iterator

import numpy as np

from gridwise.core.arrays import ArrayOf, Ints

VALUES = bytes([*range(9), 9, 254, 255])
"""As bytes: the numbers, then MINE, FLAG and HIDDEN."""

DIGITS = b"012345678"
POSITION = DIGITS + b"?FH"
"""What a player sees, as in a .mine file."""
LETTERS = b"B12345678MEE"
"""The board of the classic problem, which has no flags."""
EXPLODED = b"X"
"""On a letter board, a mine that is opened."""
COUNTS = DIGITS + b"M"
STARS = b".........*"


def text_rows(values: Ints, alphabet: bytes) -> Iterator[str]:
    """A view or a field's cells as text, a row at a time."""
    table = bytes.maketrans(VALUES[: len(alphabet)], alphabet)
    return (row.astype(np.uint8).tobytes().translate(table).decode() for row in values)


def position_view(rows: list[str]) -> ArrayOf[np.int8]:
    """The view that rows of POSITION spell. They must be of one length."""
    values = bytearray("".join(rows), "ascii").translate(bytes.maketrans(POSITION, VALUES))
    return np.frombuffer(values, np.int8).reshape(len(rows), -1)
