"""Works out where the cells in a picture lie on the whole board, or asks."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from gridwise.core.checks import argument_error, check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_SCREENSHOT_SIDE
from gridwise.core.text import joined

Margins: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
"""The rows above and below the picture, and the columns left and right of it."""

_ASK_FOR_SIZE = Message(
    "give ", Option("rows", ...), " and ", Option("cols", ...), " for the whole board"
)
_SIDES = ("top", "bottom"), ("left", "right")
_KEYWORDS = "rows", "cols"
_NOUNS = "rows", "columns"


class Border(Enum):
    """What a picture shows beyond one side of the cells that can be read."""

    END = auto()
    """A frame, or the window: the board ends here."""
    CUT = auto()
    """Parts of more cells."""
    UNKNOWN = auto()
    """Too little to tell."""
    UNCLEAR = auto()
    """Space that may or may not hold more cells."""


@dataclass(frozen=True)
class Size:
    """What the user says of the whole board."""

    rows: int | None = None
    """The rows of the whole board."""
    cols: int | None = None
    """The columns of the whole board."""
    cut: str | None = None
    """The sides at which the picture cuts it off, such as "bottom" or "top,left"."""

    def __post_init__(self) -> None:
        for keyword, length in zip(_KEYWORDS, self.shape, strict=True):
            if length is not None:
                check_int(length, keyword, least=1)
        if not isinstance(self.cut, str | None) or self.cut_sides - {*_SIDES[0], *_SIDES[1]}:
            sides = "top, bottom, left or right, or two such as top,left"
            raise argument_error("cut", f"must be {sides}, not {quote(self.cut)}")

    @property
    def shape(self) -> tuple[int | None, int | None]:
        return self.rows, self.cols

    @property
    def cut_sides(self) -> set[str]:
        return set((self.cut or "").lower().replace(",", " ").split())

    def check_is(self, shape: tuple[int, ...]) -> None:
        """Refuse a board of another size."""
        for keyword, noun, given, found in zip(_KEYWORDS, _NOUNS, self.shape, shape, strict=True):
            if given not in (None, found):
                raise argument_error(
                    keyword, f"is {quote(given)}, but the board has {found} {noun}"
                )


NO_SIZE = Size()


def unseen_margins(seen: tuple[int, int], borders: Mapping[str, Border], size: Size) -> Margins:
    """How much of the board lies beyond each side of the cells that are seen."""
    whole = _whole_shape(seen, borders, size)
    rows, cols = (_share_out(axis, seen[axis], whole[axis], borders, size) for axis in (0, 1))
    return rows, cols


def _whole_shape(
    seen: tuple[int, int], borders: Mapping[str, Border], size: Size
) -> tuple[int, int]:
    from gridwise.mines.usual import USUAL_MINES

    shape = size.rows or seen[0], size.cols or seen[1]
    borders = {**borders, **dict.fromkeys(size.cut_sides, Border.CUT)}
    in_doubt = [
        [side for side in sides if given is None and borders[side] is not Border.END]
        for sides, given in zip(_SIDES, size.shape, strict=True)
    ]
    sides = in_doubt[0] + in_doubt[1]
    found = f"found {seen[0]} rows and {seen[1]} columns"
    if cut := [side for side in sides if borders[side] is Border.CUT]:
        fault = f"{found}, but the board seems to be cut off or covered at the {joined(cut)}"
        raise GridError(Message(f"{fault}: ", _ASK_FOR_SIZE))

    def could_be(other: tuple[int, ...]) -> bool:
        return all(
            other[axis] >= shape[axis] if in_doubt[axis] else other[axis] == shape[axis]
            for axis in (0, 1)
        )

    # A crop may leave one usual size of another, as with the left 16 columns of an expert board.
    rivals = [other for other in USUAL_MINES if other != shape and could_be(other)]
    is_bare = len(sides) == 4
    if sides and (shape not in USUAL_MINES or (rivals and not is_bare)):
        if unclear := [side for side in sides if borders[side] is Border.UNCLEAR]:
            fault = f"{found}, but cannot see where the board ends at the {joined(unclear)}"
            raise GridError(Message(f"{fault}: ", _ASK_FOR_SIZE))
        fault = f"{found}, but they run to the picture's edge at the {joined(sides)}"
        raise GridError(Message(f"{fault}, so there may be more: ", _ASK_FOR_SIZE))
    return shape


def _share_out(
    axis: int, seen: int, whole: int, borders: Mapping[str, Border], size: Size
) -> tuple[int, int]:
    """The rows, or the columns, that are missing before those that are seen, and after them."""
    keyword, noun, sides = _KEYWORDS[axis], _NOUNS[axis], _SIDES[axis]
    if whole > max(seen, MAX_SCREENSHOT_SIDE):
        raise argument_error(keyword, f"is past the limit of {MAX_SCREENSHOT_SIDE} cells a side")
    missing = int(whole) - seen
    cut = [side for side in sides if borders[side] is Border.CUT]
    if missing < len(cut):
        more = f", and the board goes on at the {joined(cut)}" if cut else ""
        raise argument_error(keyword, f"is {whole}, but the picture shows {seen} {noun}{more}")
    if missing == 0:
        return 0, 0
    if missing == len(cut) == 2:
        return 1, 1

    possible = [side for side in sides if borders[side] is not Border.END]
    # The user's word outweighs what looks like a frame, which may be a window over the board.
    if size.cut_sides & {*sides}:
        possible = cut = [side for side in sides if side in cut or side in size.cut_sides]
    if len(possible) == 1:
        return (missing, 0) if possible == [sides[0]] else (0, missing)
    shown = f"the picture shows {seen} of the {whole} {noun}"
    if len(cut) == 2:
        raise GridError(
            f"{shown}, and is cut at both the {joined(cut)}, so it cannot tell which they are: "
            f"take a screenshot that shows the board's {sides[0]} or {sides[1]} edge"
        )
    options = [Option("cut", ",".join(sorted({*size.cut_sides, it}))) for it in cut or sides]
    choices = Message(options[0], " or ", options[1]) if options[1:] else options[0]
    if not possible:
        fault = f"{shown}, yet the board seems to end at both the {joined(sides)}"
        raise GridError(Message(f"{fault}; if something covers the rest, give ", choices))
    raise GridError(
        Message(f"{shown}, but not where the rest are; if all on one side, give ", choices)
    )
