"""Mines, flags, bombs and enemies as strokes, so that they need no font."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwise.picture.description import Icon, Look
from gridwise.picture.shapes import Disc, Line, Point, Polygon, Shape


class Stroke(NamedTuple):
    """A line with round ends, in a cell of side 1 whose middle is (0, 0). One point is a disc."""

    points: Sequence[Point]
    width: float = 0.075
    """0 fills the polygon instead."""
    erases: bool = False
    """It has the colour of the cell, not of its ink."""


_SPIKES = (0.29, 0), (0, 0.29), (0.205, 0.205), (0.205, -0.205)
_HEM = (0.25, 0.27), (0.125, 0.19), (0, 0.27), (-0.125, 0.19), (-0.25, 0.27)

ICONS: dict[Icon, Sequence[Stroke]] = {
    "blank": [],
    "mine": [*(Stroke([(x, y), (-x, -y)]) for x, y in _SPIKES), Stroke([(0, 0)], 0.4)],
    "flag": [
        Stroke([(-0.125, -0.29), (0.27, -0.12), (-0.125, 0.05)], 0),
        Stroke([(-0.125, -0.27), (-0.125, 0.27)]),
    ],
    "bomb": [
        Stroke([(-0.04, 0.06)], 0.5),
        Stroke([(0.08, -0.06), (0.21, -0.19)]),
        Stroke([(0.29, -0.27)]),
    ],
    "enemy": [
        Stroke([(0, -0.04)], 0.5),
        Stroke([(0.25, -0.04), *_HEM, (-0.25, -0.04)], 0),
        *(Stroke([(x, -0.04)], 0.115, erases=True) for x in (-0.1, 0.1)),
    ],
    "cross": [Stroke([(-0.17, -0.17), (0.17, 0.17)]), Stroke([(-0.17, 0.17), (0.17, -0.17)])],
    "tick": [Stroke([(-0.19, 0.02), (-0.06, 0.15), (0.19, -0.15)])],
}


def icon_shapes(look: Look, x: float, y: float, side: float) -> Iterator[Shape]:
    """The look's icon, centred on (x, y) in a cell of this side."""
    for stroke in ICONS[look.icon or "blank"]:
        points = [(x + right * side, y + down * side) for right, down in stroke.points]
        colour = look.fill if stroke.erases else look.ink
        if not stroke.width:
            yield Polygon(points, colour)
        elif len(points) == 1:
            yield Disc(*points[0], stroke.width * side / 2, colour)
        else:
            yield Line(points, stroke.width * side, colour)
