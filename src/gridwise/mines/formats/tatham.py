"""The game IDs of Simon Tatham's Mines: WxH:x,y,m and a bitmap of the mines in hexadecimal."""

import re

import numpy as np

from gridwise.core.checks import check_area
from gridwise.core.errors import GridError, quote
from gridwise.mines.board import Board, layout_of
from gridwise.mines.field import Field
from gridwise.mines.game import Game

# It may be in quotes, after a label, or at the end of a link to the game's web page. Mail puts
# a link in angle brackets.
_START = (
    r"""(?i)\s*+(?:[a-z ]{1,20}:\s*+|<?https?://[^\s#]++#)?["']?"""
    # A square may give one side. The rest are the mines, "not unique", and the first click.
    r"(\d{1,9})(?:x(\d{1,9})|(?=[na]\w*+(?:[:#]|%)|:(?:\d++,\d++,|[mur])\w++(?:,|\W*+$)|#\d{4}|%))"
    r"(?:n\d++%?|a|[xy]\d++)*+([:#]|%3A|%23)"
)


def game_id(field: Field | Board | Game, *, masked: bool = True) -> str:
    """Write a layout and its start as one line, which `read_board` and Simon Tatham's Mines open.

    A `masked` ID does not give the mines away to someone who reads it.
    """
    field = layout_of(field, "a game ID")
    rows, cols = field.shape
    bitmap = np.packbits(field.mask).tobytes()
    if masked:
        first, second = _halves(bitmap)
        first = _xor(first, second)
        bitmap = _clear_padding(first + _xor(second, first), rows * cols)
    start = "" if field.start is None else f"{field.start[1]},{field.start[0]},"
    return f"{cols}x{rows}:{start}{'m' if masked else 'u'}{bitmap.hex()[: _digits(rows * cols)]}"


def is_game_id(text: str) -> bool:
    return re.match(_START, text) is not None


def parse_game_id(text: str) -> Field:
    head = re.match(_START, text)
    if not head:
        raise GridError(f"a game ID looks like 9x9:4,4,m5f3a..., not {quote(text)}")
    rows, cols = int(head[2] or head[1]), int(head[1])
    if not (rows and cols):
        raise GridError(f"a game ID needs at least one row and one column, not {cols}x{rows}")
    check_area(rows, cols)
    rest = "".join(text[head.end() :].split()).rstrip("\"'>.").lower().replace("%2c", ",")
    if head[3] in ("#", "%23") or rest.startswith("r"):
        raise GridError(
            "this ID holds a random seed of Tatham's Mines and no layout: "
            "make the first click there, then copy the game ID from Game > Specific, "
            "which looks like 9x9:4,4,m5f3a..."
        )
    digits = re.sub(r"^(?:\d{1,9},\d{1,9},)?[mu]?", "", rest)
    opening = rest.removesuffix(digits).split(",")
    if stray := re.search("[^0-9a-f]", digits):
        raise GridError(
            f"digit {stray.start()} of the game ID is {quote(stray[0])}, not 0-9 or a-f"
        )
    if len(digits) != (needed := _digits(rows * cols)):
        fault = "cut off" if len(digits) < needed else "too long"
        raise GridError(
            f"the game ID is {fault}: {cols}x{rows} needs {needed} digits, not {len(digits)}"
        )
    bitmap = bytes.fromhex(digits + "0" * (needed % 2))
    if opening[-1] == "m":
        first, second = _halves(bitmap)
        second = _clear_padding(_xor(second, first), rows * cols)
        bitmap = _xor(first, second) + second
    mask = np.unpackbits(np.frombuffer(bitmap, np.uint8), count=rows * cols).view(bool)
    start = (int(opening[1]), int(opening[0])) if len(opening) > 1 else None
    return Field.from_mask(mask.reshape(rows, cols), start=start)


def _digits(cells: int) -> int:
    return (cells + 3) // 4


def _halves(bitmap: bytes) -> tuple[bytes, bytes]:
    return bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]


def _xor(data: bytes, key: bytes) -> bytes:
    """`data` under the stream SHA1(key + "0"), SHA1(key + "1"), ..."""
    import hashlib

    keyed = hashlib.sha1(key, usedforsecurity=False)
    stream = bytearray()
    for number in range(len(data) // keyed.digest_size + 1):
        block = keyed.copy()
        block.update(b"%d" % number)
        stream += block.digest()
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))


def _clear_padding(bitmap: bytes, cells: int) -> bytes:
    padding = -cells % 8
    return bitmap[:-1] + bytes([bitmap[-1] >> padding << padding])
