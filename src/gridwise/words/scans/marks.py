"""Draws on the user's own picture, and cuts cells out of it."""

import cmath
import io
import math
from collections.abc import Sequence
from statistics import median

from PIL import Image, ImageChops, ImageDraw, ImageOps, ImageStat

from gridwise.core.cells import AROUND, Cell
from gridwise.picture.colours import RING, mixed, path_colour

LONGEST_SIDE = 3000
"""Of a marked picture, in pixels. A phone's photo would be a PNG of 20 MB."""
SHORTEST_CELL = 28
CLOSE_UP = 80
"""Pixels to a cell."""


def marked(
    picture: Image.Image,
    centres: dict[Cell, complex],
    paths: Sequence[Sequence[Cell]],
    doubts: Sequence[Cell],
) -> Image.Image:
    """The picture with a highlighter's stroke along each path, and a box around each doubt."""
    side = _side(centres)
    scale = min(max(SHORTEST_CELL / side, 1), LONGEST_SIDE / max(picture.size))
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)))
    centres, side = {cell: centre * scale for cell, centre in centres.items()}, side * scale
    around = _box(list(centres.values()), side / 2)
    is_dark = ImageStat.Stat(picture.crop(around).convert("L")).median[0] < 90
    for number, path in enumerate(paths):
        points = [centres[cell] for cell in path]
        box, colour = _box(points, side), path_colour(number)
        under = picture.crop(box)
        # As with a real highlighter, the letters keep their contrast.
        if is_dark:
            tinted = ImageChops.screen(under, Image.new("RGB", under.size, colour.dark))
        else:
            pale = mixed(colour, "#ffffff", 0.4)
            tinted = ImageChops.multiply(under, Image.new("RGB", under.size, pale))
        corner = complex(*box[:2])
        stroke = _stroke([point - corner for point in points], 0.34 * side, under.size)
        picture.paste(tinted, box, stroke)
    pen = ImageDraw.Draw(picture)
    for cell in doubts:
        box = _box([centres[cell]], 0.48 * side)
        pen.rounded_rectangle(box, side / 8, outline=RING, width=max(round(side / 14), 2))
    return picture


def close_ups(
    picture: Image.Image, centres: dict[Cell, complex], cells: Sequence[Cell]
) -> dict[Cell, bytes]:
    """Each of these cells as a JPEG, turned upright."""
    side, pictures = _side(centres), {}
    across = sum(centres.get((row, col + 1), at) - at for (row, col), at in centres.items())
    for cell in cells:
        wide = picture.crop(_box([centres[cell]], side)).resize((2 * CLOSE_UP, 2 * CLOSE_UP))
        upright = wide.rotate(math.degrees(cmath.phase(across)), Image.Resampling.BICUBIC)
        ImageOps.crop(upright, 2 * CLOSE_UP // 5).save(stream := io.BytesIO(), "JPEG")
        pictures[cell] = stream.getvalue()
    return pictures


def _side(centres: dict[Cell, complex]) -> float:
    """The shorter side of a usual cell."""
    nearest = [
        min(distances)
        for (row, col), centre in centres.items()
        if (
            distances := [
                abs(centres[row + down, col + right] - centre)
                for down, right in AROUND
                if (row + down, col + right) in centres
            ]
        )
    ]
    return max(median(nearest or [SHORTEST_CELL]), 1)


def _box(points: list[complex], margin: float) -> tuple[int, int, int, int]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    return round(left - margin), round(top - margin), round(right + margin), round(bottom + margin)


def _stroke(points: list[complex], radius: float, size: tuple[int, int]) -> Image.Image:
    """A mask. It is drawn at twice the size, since Pillow's own edges are jagged."""
    mask = Image.new("L", (2 * size[0], 2 * size[1]))
    pen = ImageDraw.Draw(mask)
    doubled = [(2 * point.real, 2 * point.imag) for point in points]
    pen.line(doubled, 255, round(4 * radius))
    for point in doubled:
        pen.circle(point, 2 * radius, 255)
    return mask.reduce(2)
