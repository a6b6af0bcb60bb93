"""Renders a drawing with Pillow."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from gridwise.draw.picture import PAPER
from gridwise.draw.shapes import Box, Disc, Drawing, Line, Pixels, Polygon, Shape, Text

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_image(drawing: Drawing) -> Image.Image:
    # Pillow does not smooth edges, so the drawing is made larger and then shrunk.
    scale = 3 if drawing.width * drawing.height < 1_000_000 else 2
    image = Image.new("RGB", (drawing.width * scale, drawing.height * scale), PAPER)
    pen = ImageDraw.Draw(image)
    for shape in drawing.shapes:
        _paint(image, pen, shape, scale)
    return image.reduce(scale)


def to_png(drawing: Drawing) -> bytes:
    packed = io.BytesIO()
    to_image(drawing).save(packed, "PNG")
    return packed.getvalue()


def palette_image(pixels: Pixels) -> Image.Image:
    """One pixel an index, not yet zoomed."""
    image = Image.fromarray(pixels.indexes)
    image.putpalette(b"".join(bytes.fromhex(fill[1:]) for fill in pixels.palette))
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_font_file()), size)


@cache
def _font_file() -> bytes:
    import pymupdf_fonts

    return bytes(pymupdf_fonts.myfont("figo"))


def _paint(image: Image.Image, pen: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    match shape:
        case Box(x, y, width, height, fill):
            corners = (x * scale, y * scale, (x + width) * scale - 1, (y + height) * scale - 1)
            pen.rectangle(corners, fill)
        case Disc(x, y, radius, colour, 0):
            pen.circle((x * scale, y * scale), radius * scale, colour)
        case Disc(x, y, radius, colour, stroke):
            outer = (radius + stroke / 2) * scale
            pen.circle((x * scale, y * scale), outer, None, colour, round(stroke * scale))
        case Polygon(points, fill):
            pen.polygon([(x * scale, y * scale) for x, y in points], fill)
        case Line():
            _paint_line(image, shape, scale)
        case Text(x, y, text, size, colour, anchor):
            baseline = (x * scale, (y + 0.35 * size) * scale)
            pen.text(baseline, text, colour, _font(max(round(size * scale), 1)), _ANCHORS[anchor])
        case Pixels(x, y, indexes, _, zoom):
            area = (indexes.shape[1] * zoom * scale, indexes.shape[0] * zoom * scale)
            zoomed = palette_image(shape).resize(area, Image.Resampling.NEAREST)
            image.paste(zoomed, (x * scale, y * scale))


def _paint_line(image: Image.Image, line: Line, scale: int) -> None:
    """Through a mask, so that a see-through line is no darker where its pieces overlap."""
    radius = line.width * scale / 2
    xs, ys = ([value * scale for value in axis] for axis in zip(*line.points, strict=True))
    left, top = int(min(xs) - radius) - 1, int(min(ys) - radius) - 1
    mask = Image.new("L", (int(max(xs) + radius) + 2 - left, int(max(ys) + radius) + 2 - top))
    pen, strength = ImageDraw.Draw(mask), round(255 * line.opacity)
    points = [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]
    pen.line(points, strength, round(2 * radius))
    for point in points:
        pen.circle(point, max(radius - 0.5, 0.5), strength)
    image.paste(line.colour, (left, top), mask)
