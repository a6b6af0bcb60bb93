"""The few shapes that a picture or a page is laid out as, and that the renderers draw."""

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from gridwise.core.arrays import Codes

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]

MIRRORED: dict[Anchor, Anchor] = {"start": "end", "middle": "middle", "end": "start"}
HALF_CAPITAL = 0.35
"""Half the height of a capital letter, as a share of the text's size."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    stroke: float = 0
    """0 fills the disc; more draws only its outline."""


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str


class Line(NamedTuple):
    """Has round ends and joints, so a line of one point is a dot."""

    points: Sequence[Point]
    width: float
    colour: str
    opacity: float = 1


class Text(NamedTuple):
    """`y` is the middle of a capital letter."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    anchor: Anchor = "middle"
    """The left, middle or right of the text, whichever way it is read."""
    bold: bool = False

    @property
    def baseline(self) -> float:
        return self.y + HALF_CAPITAL * self.size


class Pixels(NamedTuple):
    """A grid too large for a shape per cell: each index into `palette` is a square of `zoom`."""

    x: int
    y: int
    indexes: Codes
    palette: Sequence[str]
    zoom: int


Shape: TypeAlias = Box | Disc | Polygon | Line | Text | Pixels


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: Sequence[Shape]


class Photo(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    jpeg: bytes


class Turned(NamedTuple):
    """Shapes that are turned anticlockwise around a point."""

    x: float
    y: float
    degrees: float
    shapes: Sequence[Line | Text | Polygon]


class Page(NamedTuple):
    """A drawing for a PDF alone. It need not measure whole points, and a colour may be percentages
    of ink, as in "cmyk 100 70 0 30"."""

    width: float
    height: float
    shapes: Sequence[Line | Text | Polygon | Photo | Turned]


def starts_from_right(text: str) -> bool:
    """Is the first letter that has a direction one of Hebrew, Arabic or the like?"""
    classes = map(unicodedata.bidirectional, text)
    return next((kind for kind in classes if kind in ("L", "R", "AL")), "L") != "L"
