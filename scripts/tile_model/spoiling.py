"""What happens to a picture after a game has drawn it: pointers, markings, scaling and JPEG."""

import io
import random

import symbols
from colours import any_colour, between, chance
from PIL import Image, ImageDraw


def add_pointer(picture: Image.Image, x: float, y: float, pitch: float) -> None:
    height = round(pitch * between(0.4, 1.35))
    pointer = symbols.pointer().resize((height * 2 // 3, height), Image.Resampling.BOX)
    picture.paste(pointer, (round(x), round(y)), pointer)


def add_marking(picture: Image.Image, x: float, y: float, pitch: float) -> None:
    """A box around some cells, or a small ring, from the corner of a cell."""
    draw, width = ImageDraw.Draw(picture), max(1, round(pitch * between(0.04, 0.1)))
    if chance(0.7):
        box = x, y, x + pitch * random.randint(1, 3), y + pitch * random.randint(1, 3)
        draw.rounded_rectangle(box, pitch * between(0, 0.2), None, any_colour(), width)
    else:
        middle = x + pitch * between(-0.25, 0.25), y + pitch * between(-0.25, 0.25)
        draw.circle(middle, pitch * between(0.1, 0.25), None, any_colour(), width)


def degraded(picture: Image.Image, scale: float) -> Image.Image:
    filters = Image.Resampling
    kinds = [filters.BOX, filters.BILINEAR, filters.BICUBIC, filters.LANCZOS]
    kind = random.choice(kinds + [filters.NEAREST] * (scale > 1))
    picture = picture.resize([max(1, round(side * scale)) for side in picture.size], kind)
    if chance(0.35):
        stream = io.BytesIO()
        picture.save(stream, "JPEG", quality=random.randint(40, 92))
        return Image.open(stream)
    if chance(0.04):  # as in a GIF
        return picture.convert("P").convert("RGB")
    return picture
