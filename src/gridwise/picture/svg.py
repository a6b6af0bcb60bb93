"""Renders a drawing as SVG."""

import base64
import io
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from gridwise.picture.colours import PAPER
from gridwise.picture.shapes import (
    MIRRORED,
    Box,
    Disc,
    Drawing,
    Line,
    Pixels,
    Point,
    Polygon,
    Shape,
    Text,
    starts_from_right,
)

if TYPE_CHECKING:
    from gridwise.picture.fonts import Fonts

_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def to_svg(drawing: Drawing, fonts: "Fonts | None" = None, unit: str = "") -> str:
    """With `fonts`, the file carries its own glyphs; otherwise the viewer's fonts are used."""
    width, height, shapes = drawing
    rules, families = "", "FiraGO, 'Fira Sans', sans-serif"
    if fonts is not None:
        texts = [shape for shape in shapes if isinstance(shape, Text)]
        rules, families = fonts.embedded_css(text.text for text in texts if not text.bold)
        rules += "text{font-variant-ligatures:no-common-ligatures}"  # as it was measured
        if bold := [text.text for text in texts if text.bold]:
            faces, bold_families = fonts.weight(True).embedded_css(bold)
            rules += f"{faces}[font-weight]{{font-family:{bold_families};font-weight:normal}}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" '
            f'height="{height}{unit}" viewBox="0 0 {width} {height}" font-family="{families}" '
            'stroke-linecap="round" stroke-linejoin="round">',
            *([f"<style>{rules}</style>"] if rules else []),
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
        case Text(x, _, text, size, colour, anchor, bold):
            aligned = f'text-anchor="{anchor}"'
            if starts_from_right(text):
                aligned = f'direction="rtl" text-anchor="{MIRRORED[anchor]}"'
            if bold:
                aligned += ' font-weight="bold"'
            return (
                f'<text x="{x:.5g}" y="{shape.baseline:.5g}" font-size="{size:.3g}" '
                f'fill="{colour}" {aligned}>'
                f"{escape(text.translate(_NOT_IN_XML))}</text>"
            )
        case Pixels(x, y, indexes, _, zoom):
            from gridwise.picture.png import palette_image

            packed = io.BytesIO()
            palette_image(shape).save(packed, "PNG")
            rows, cols = indexes.shape
            return (
                f'<image x="{x}" y="{y}" width="{cols * zoom}" height="{rows * zoom}" '
                'style="image-rendering:pixelated" '
                f'href="data:image/png;base64,{base64.b64encode(packed.getvalue()).decode()}"/>'
            )
