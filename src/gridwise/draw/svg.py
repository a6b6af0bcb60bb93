"""Renders a drawing as SVG."""

import base64
import io
from collections.abc import Sequence
from html import escape

from gridwise.draw.picture import PAPER
from gridwise.draw.shapes import Box, Disc, Drawing, Line, Pixels, Point, Polygon, Shape, Text

_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def to_svg(drawing: Drawing) -> str:
    width, height, shapes = drawing
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="FiraGO, \'Fira Sans\', sans-serif" '
            'stroke-linecap="round" stroke-linejoin="round">',
            *map(_element, [Box(0, 0, width, height, PAPER), *shapes]),
            "</svg>\n",
        ]
    )


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.5g},{y:.5g}" for x, y in points)


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, fill):
            size = f'width="{width:.5g}" height="{height:.5g}"'
            return f'<rect x="{x:.5g}" y="{y:.5g}" {size} fill="{fill}"/>'
        case Disc(x, y, radius, colour, stroke):
            outline = f'"none" stroke="{colour}" stroke-width="{stroke:.3g}"'
            paint = outline if stroke else f'"{colour}"'
            return f'<circle cx="{x:.5g}" cy="{y:.5g}" r="{radius:.3g}" fill={paint}/>'
        case Polygon(points, fill):
            return f'<polygon points="{_points(points)}" fill="{fill}"/>'
        case Line(points, width, colour, opacity):
            return (
                f'<polyline points="{_points([*points, points[-1]])}" fill="none" '
                f'stroke="{colour}" stroke-width="{width:.3g}" opacity="{opacity:g}"/>'
            )
        case Text(x, y, text, size, colour, anchor):
            return (
                f'<text x="{x:.5g}" y="{y + 0.35 * size:.5g}" font-size="{size:.3g}" '
                f'fill="{colour}" text-anchor="{anchor}">'
                f"{escape(text.translate(_NOT_IN_XML))}</text>"
            )
        case Pixels(x, y, indexes, _, zoom):
            from gridwise.draw.png import palette_image

            packed = io.BytesIO()
            palette_image(shape).save(packed, "PNG")
            rows, cols = indexes.shape
            return (
                f'<image x="{x}" y="{y}" width="{cols * zoom}" height="{rows * zoom}" '
                'style="image-rendering:pixelated" '
                f'href="data:image/png;base64,{base64.b64encode(packed.getvalue()).decode()}"/>'
            )
