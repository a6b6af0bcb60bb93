"""Finds the format of a replay."""

import re

FORMATS = ("avf", "mvf", "rmv", "evf", "rawvf")

_CLONE = b"\x11Minesweeper Clone"
_YEAR_DIGIT = slice(27, 28)


def replay_format(data: bytes, name: str) -> str | None:
    """One of FORMATS, or None. The content counts for more than the name."""
    if data.startswith(b"*rmv\0"):
        return "rmv"
    if data.startswith(_CLONE) or _is_early_clone(data):
        return "mvf"
    if b"rawvf_version" in data[:80].replace(b"\0", b"").lower():  # UTF-16 too
        return "rawvf"
    if _is_avf(data):
        return "avf"
    _, dot, suffix = name.lower().rpartition(".")
    if dot and suffix in FORMATS:
        return suffix
    return "evf" if _is_evf(data) else None


def unread_version(data: bytes) -> str | None:
    """The name of the program, if it is a version of Minesweeper Clone that cannot be read."""
    if _is_early_clone(data):
        return "Minesweeper Clone 0.96 or earlier"
    if data.startswith(_CLONE) and data[_YEAR_DIGIT] in (b"6", b"7"):
        return f"Minesweeper Clone 200{data[_YEAR_DIGIT].decode()}"
    return None


def _is_early_clone(data: bytes) -> bool:
    """There is no signature: a standard board as in an .mbf file, and then the events."""
    cols, rows, count = *data[:2].ljust(2), int.from_bytes(data[2:4])
    is_standard = (cols, rows, count) in ((8, 8, 10), (16, 16, 40), (30, 16, 99))
    return is_standard and len(data) > 4 + 2 * count + 13


def _is_avf(data: bytes) -> bool:
    """There is no signature: a level, the mines, then text such as [2|start|end|B180T66.62]."""
    if len(data) < 6 or not 3 <= data[5] <= 6:
        return False
    return bool(re.search(rb"\[[0-3]\|[ -~]{0,200}\|B\d{1,5}T[\d.,]{1,12}\]", data[:140_000]))


def _is_evf(data: bytes) -> bool:
    """There is no signature: a version, flags, and a board that makes sense."""
    if len(data) < 40 or data[0] > 4:
        return False
    if len(data) == 4 + 2 * int.from_bytes(data[2:4]):
        return False  # An .mbf board of up to 4 columns can begin in the same way.
    header = data[2:] if data[0] < 3 else data[3:]
    rows, cols, count, cell_size = header[0], header[1], int.from_bytes(header[2:4]), header[4]
    mode, three_bv = int.from_bytes(header[5:7]), int.from_bytes(header[7:9])
    is_board = 0 < three_bv <= rows * cols - count and (count > 0 or three_bv == 1)
    return is_board and cell_size >= 5 and mode < 32
