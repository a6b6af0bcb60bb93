"""The text format: lines of "Key: value", the board, then a line for each event."""

import re

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_REPLAY_SIDE
from gridwise.mines.formats.replays.playback import Event, Recording, Rules

_TIME = r"-?\d{1,9}(?:[.,]\d{1,9})?"
_BUTTON_EVENT = re.compile(rf"({_TIME})\s+([lrm][cr]|sc|mt)\b(.*)")
_PIXEL = re.compile(r"\(\s*(-?\d{1,9})\s+(-?\d{1,9})\s*\)")


def parse_rawvf(data: bytes) -> Recording:
    lines = _lines(data)
    board = next((at for at, line in enumerate(lines) if line == "board:"), None)
    if board is None:
        raise GridError("the replay is cut off or damaged: it has no line 'Board:'")
    pairs = (line.partition(":") for line in lines[:board])
    header = {key.strip(): value.strip() for key, _, value in pairs}
    rows, cols = (_number(header, key, MAX_REPLAY_SIDE) for key in ("height", "width"))
    rest = [(number, line) for number, line in enumerate(lines, 1) if line and number > board + 1]
    if len(rest) < rows:
        raise GridError(f"the replay is cut off: its board has {len(rest)} of {rows} rows")
    mines = [_row(line, number, cols) for number, line in rest[:rows]]
    events = [event for number, line in rest[rows:] if (event := _event(line, number))]
    count = sum(map(sum, mines))
    if "mines" in header:
        count = _number(header, "mines", rows * cols, least=0)
    cell_size = _number(header, "squaresize", 1000) if "squaresize" in header else 16
    time = re.match(_TIME, header.get("time", ""))
    rules = Rules(
        question_marks="on" in (header.get("marks"), header.get("questionmarks")),
        left_chords=header.get("superclick") == "on",
    )
    seconds, is_recursive = _seconds(time[0]) if time else None, "recurs" in header.get("mode", "")
    return Recording(mines, count, cell_size, events, seconds, rules, is_recursive)


def _lines(data: bytes) -> list[str]:
    """Only ASCII matters, so a player's name may be in any encoding."""
    if b"\0" in data[:80]:  # UTF-16
        data = data.replace(b"\0", b"")
    return [line.decode("ascii", "ignore").strip().lower() for line in data.splitlines()]


def _number(header: dict[str, str], key: str, most: int, *, least: int = 1) -> int:
    if key not in header:
        raise GridError(f"the replay is damaged: it has no line '{key.title()}:'")
    value = header[key]
    if not re.fullmatch(r"\d{1,9}", value) or not least <= int(value) <= most:
        raise GridError(f"the replay's {key} must be from {least} to {most}, not {quote(value)}")
    return int(value)


def _row(line: str, number: int, cols: int) -> list[bool]:
    if len(line) != cols or line.strip("*.012345678"):
        raise GridError(f"line {number}: expected a row of {cols} * or 0, not {quote(line)}")
    return [symbol == "*" for symbol in line]


def _event(line: str, number: int) -> Event | None:
    """None for what follows from the clicks, such as opened cells, and for mouse movement."""
    if not (match := _BUTTON_EVENT.match(line)):
        return None
    time, kind, place = match.groups()
    if kind == "mt":
        return Event(_seconds(time), kind, -1, -1)
    if not (pixel := _PIXEL.search(place)):
        raise GridError(f"line {number}: the click {quote(line)} has no (x y)")
    return Event(_seconds(time), kind, int(pixel[1]), int(pixel[2]))


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))
