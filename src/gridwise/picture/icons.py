"""Mines, flags, bombs and enemies as shapes, so that they need no font."""

from gridwise.picture.description import INK, Look
from gridwise.picture.shapes import Disc, Line, Point, Polygon, Shape


def icon_shapes(look: Look, x: float, y: float, side: float) -> list[Shape]:
    """The look's icon, centred on (x, y) in a cell of this side."""

    def at(*points: Point) -> list[Point]:
        return [(x + right * side, y + down * side) for right, down in points]

    def line(*points: Point, colour: str = look.ink) -> Line:
        return Line(at(*points), side / 13, colour)

    def disc(point: Point, radius: float, colour: str = look.ink) -> Disc:
        return Disc(*at(point)[0], radius * side, colour)

    match look.icon:
        case "mine":
            tips = [(0.3, 0), (0, 0.3), (0.21, 0.21), (0.21, -0.21)]
            spikes = [line((right, down), (-right, -down)) for right, down in tips]
            return [*spikes, disc((0, 0), 0.21), disc((-0.07, -0.07), 0.05, look.fill)]
        case "flag":
            cloth = Polygon(at((-0.14, -0.3), (0.28, -0.11), (-0.14, 0.08)), look.ink)
            return [cloth, line((-0.14, -0.28), (-0.14, 0.28), colour=INK)]
        case "bomb":
            fuse = line((0, 0), (0.16, -0.24), (0.28, -0.28))
            return [fuse, disc((-0.03, 0.06), 0.25), disc((-0.11, -0.02), 0.05, look.fill)]
        case "enemy":
            eyes = [disc((right, -0.05), 0.055, look.fill) for right in (-0.1, 0.1)]
            hem = [(0.26, -0.03), (0.26, 0.28), (0.13, 0.18), (0, 0.28), (-0.13, 0.18)]
            skirt = Polygon(at(*hem, (-0.26, 0.28), (-0.26, -0.03)), look.ink)
            return [disc((0, -0.03), 0.26), skirt, *eyes]
        case "cross":
            return [line((-0.2, -0.2), (0.2, 0.2)), line((-0.2, 0.2), (0.2, -0.2))]
        case None:
            return []
