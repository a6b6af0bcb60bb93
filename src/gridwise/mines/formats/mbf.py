"""The .mbf format: width, height, a 16-bit count of mines, then an (x, y) byte pair a mine."""

import numpy as np

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_MBF_SIDE
from gridwise.mines.field import Field


def is_mbf(data: bytes) -> bool:
    """The format has no signature, so only a file that is right in every byte counts."""
    try:
        parse_mbf(data)
    except GridError:
        return False
    return True


def parse_mbf(data: bytes) -> Field:
    if len(data) < 4:
        raise GridError("this .mbf file is cut off: its header alone needs 4 bytes")
    cols, rows, count = data[0], data[1], int.from_bytes(data[2:4])
    if not rows or not cols or count > rows * cols:
        raise GridError(f"this is no .mbf board: it says {rows}x{cols} cells with {count} mines")
    if len(data) != (needed := 4 + 2 * count):
        fault = "cut off" if len(data) < needed else "too long"
        raise GridError(
            f"this .mbf file is {fault}: {count} mines need {needed} bytes, not {len(data)}"
        )
    mask = np.zeros((rows, cols), bool)
    for col, row in zip(data[4::2], data[5::2], strict=True):
        if row >= rows or col >= cols:
            raise GridError(f"the mine at row {row}, column {col} is off the {rows}x{cols} board")
        if mask[row, col]:
            raise GridError(f"the mine at row {row}, column {col} is listed twice")
        mask[row, col] = True
    return Field.from_mask(mask)


def check_fits(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_MBF_SIDE:
        raise GridError(
            f"the mbf format cannot hold a {rows}x{cols} board: a side is at most {MAX_MBF_SIDE}"
        )


def mbf_bytes(field: Field) -> bytes:
    rows, cols = field.shape
    check_fits(rows, cols)
    pairs = np.argwhere(field.mask)[:, ::-1].astype(np.uint8)
    return bytes([cols, rows]) + field.count.to_bytes(2) + pairs.tobytes()
