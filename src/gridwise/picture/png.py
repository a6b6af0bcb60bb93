"""Renders a drawing with Pillow."""

import io
from functools import lru_cache

import uharfbuzz as hb
from PIL import Image, ImageDraw

from gridwise.picture.colours import PAPER
from gridwise.picture.fonts import Fonts, default_fonts
from gridwise.picture.shapes import Box, Disc, Drawing, Line, Pixels, Polygon, Shape, Text


def to_image(drawing: Drawing, fonts: Fonts | None = None, zoom: float = 1) -> Image.Image:
    """`zoom` is the pixels for each unit of the drawing."""
    # Pillow does not smooth edges, so the drawing is made larger and then shrunk.
    smoothing = 3 if drawing.width * drawing.height * zoom**2 < 1_000_000 else 2
    scale = zoom * smoothing
    width, height = round(drawing.width * zoom), round(drawing.height * zoom)
    image = Image.new("RGB", (width * smoothing, height * smoothing), PAPER)
    pen = ImageDraw.Draw(image)
    for shape in drawing.shapes:
        if isinstance(shape, Text):
            _paint_text(image, shape, scale, (fonts or default_fonts()).weight(shape.bold))
        else:
            _paint(image, pen, shape, scale)
    return image.reduce(smoothing)


def to_png(drawing: Drawing, fonts: Fonts | None = None, zoom: float = 1) -> bytes:
    packed = io.BytesIO()
    resolution = None if zoom == 1 else (72 * zoom, 72 * zoom)  # a page's unit is the point
    to_image(drawing, fonts, zoom).save(packed, "PNG", dpi=resolution)
    return packed.getvalue()


def palette_image(pixels: Pixels) -> Image.Image:
    """One pixel an index, not yet zoomed."""
    image = Image.fromarray(pixels.indexes)
    image.putpalette(b"".join(bytes.fromhex(fill[1:]) for fill in pixels.palette))
    return image


def _paint(image: Image.Image, pen: ImageDraw.ImageDraw, shape: Shape, scale: float) -> None:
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
        case Pixels(x, y, indexes, _, zoom):
            area = round(indexes.shape[1] * zoom * scale), round(indexes.shape[0] * zoom * scale)
            zoomed = palette_image(shape).resize(area, Image.Resampling.NEAREST)
            image.paste(zoomed, (round(x * scale), round(y * scale)))


def _paint_line(image: Image.Image, line: Line, scale: float) -> None:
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


def _paint_text(image: Image.Image, text: Text, scale: float, fonts: Fonts) -> None:
    """HarfBuzz draws it, since Pillow shapes text only where the system has FriBiDi."""
    if stencil := _stencil(fonts, text.text, text.size * scale):
        mask, left, top = stencil
        x = fonts.set(text.text).left(text.x, text.size, text.anchor)
        image.paste(
            text.colour, (round(x * scale) + left, round(text.baseline * scale) - top), mask
        )


@lru_cache(maxsize=1024)
def _stencil(fonts: Fonts, text: str, size: float) -> tuple[Image.Image, int, int] | None:
    """The text's ink, and how far right of and above the start of its baseline that begins."""
    raster = hb.RasterDraw()
    for run in fonts.set(text).runs:
        unit = size / run.font.face.upem
        for glyph, x, y in run.glyphs:
            raster.transform = (unit, 0, 0, unit, x * size, y * size)
            raster.draw_glyph(run.font.shaper, glyph)
    ink = raster.render()
    if ink is None or not (box := ink.extents).width or not box.height:
        return None
    mask = Image.frombytes("L", (box.width, box.height), ink.buffer, "raw", "L", box.stride, -1)
    return mask, box.x_origin, box.y_origin + box.height
