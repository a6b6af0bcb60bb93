"""Random tiles with their labels, scaled and compressed as screenshots are."""

import colorsys
import io
import random

import numpy as np
import symbols
from PIL import Image, ImageDraw

from gridwise.mines.screenshots.network import LABELS, TILE

SIDE = 48
"""Pixels a tile is drawn with."""
ACROSS = 4
"""Tiles along a sheet. They share a skin, a scale and a compression."""
USUAL_COLOURS = {
    "1": [(0, 0, 255), (25, 118, 210), (124, 199, 255)],
    "2": [(0, 128, 0), (56, 142, 60), (102, 194, 102)],
    "3": [(255, 0, 0), (211, 47, 47), (255, 119, 136)],
    "4": [(0, 0, 128), (123, 31, 162), (238, 136, 255)],
    "5": [(128, 0, 0), (255, 143, 0), (221, 170, 34)],
    "6": [(0, 128, 128), (0, 151, 167), (102, 204, 204)],
    "7": [(0, 0, 0), (66, 66, 66), (153, 153, 153)],
    "8": [(128, 128, 128), (158, 158, 158), (208, 216, 224)],
    "flag": [(255, 0, 0), (242, 54, 7), (200, 30, 30)],
    "mine": [(0, 0, 0), (40, 40, 40)],
    "cross": [(255, 0, 0)],
}
SHARES = {"0": 0.4, "blank": 2.5, "flag": 2.2, "mine": 1.4, "cross": 0.6, "other": 1.3}
between = random.uniform


def sheet() -> tuple[np.ndarray, list[int]]:
    names = random.choices(LABELS, [SHARES.get(name, 1) for name in LABELS], k=ACROSS**2)
    gap = _colour()
    picture = Image.new("RGB", (SIDE * ACROSS,) * 2, gap)
    shape = random.choice([0, 0, 1, 2, 3, 4, 5]), random.choice([0, 0, 0, 3, 6, 10, 14, 24])
    faces = [_face(gap, *shape) for _ in range(4)]
    pitch = random.choice([between(11, 18), between(16, 26), between(16, 48)])
    for at, name in enumerate(names):
        size = random.triangular(0.3, 0.9, 0.6)
        face, colour = random.choice(faces)
        tile = _clutter(face, colour) if name == "other" else _with_symbol(face, colour, name, size)
        picture.paste(tile, (at % ACROSS * SIDE, at // ACROSS * SIDE))
    picture = _degraded(picture, pitch)
    pitch, tiles = picture.width / ACROSS, []
    for at in range(ACROSS**2):
        x, y = (np.clip(np.random.normal(0, 0.04, 2), -0.1, 0.1) + divmod(at, ACROSS)[::-1]) * pitch
        box = np.clip([x, y, x + pitch, y + pitch], 0, picture.width).tolist()
        tiles.append(np.asarray(picture.resize((TILE, TILE), Image.Resampling.BICUBIC, box)))
    return np.stack(tiles), [LABELS.index(name) for name in names]


def _colour() -> tuple:
    saturation = random.choice([0, between(0, 0.3), between(0, 1), between(0.6, 1)])
    value = random.choice([between(0, 1), between(0.7, 1)])
    return tuple(int(255 * it) for it in colorsys.hsv_to_rgb(random.random(), saturation, value))


def _shaded(colour: tuple, by: float) -> tuple:
    return tuple(int(min(max(it + by, 0), 255)) for it in colour)


def _ink(face: tuple, name: str = "") -> tuple:
    """A colour that can be seen on the face."""
    while True:
        usual = name in USUAL_COLOURS and random.random() < 0.3
        ink = random.choice(USUAL_COLOURS[name]) if usual else _colour()
        change = np.subtract(ink, face)
        if abs(change @ (0.3, 0.59, 0.11)) + 0.2 * abs(change).max() > 50:
            return ink


def _face(gap: tuple, inset: int, radius: int) -> tuple[Image.Image, tuple]:
    colour = _shaded(gap, between(-70, 70)) if random.random() < 0.4 else _colour()
    pixels = np.full((SIDE, SIDE, 3), colour, float)
    y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
    if random.random() < 0.35:
        shine = random.choice([y, x + y, x * x + y * y - 0.5, np.sign(y + between(0, 0.4)) / 2])
        pixels += shine[..., None] * between(-24, 24)
    if random.random() < 0.08:
        pixels += np.random.normal(0, between(2, 12), (16, 16, 1)).repeat(3, 0).repeat(3, 1)
    if random.random() < 0.45:
        rim = np.maximum(abs(x), abs(y)) > 1 - (inset + between(1.5, 7 - inset / 2)) / SIDE * 2
        light = between(15, 110) * random.choice([1, 1, 1, -1])
        pixels[rim] += np.where(x + y < 0, light, -light * between(0.4, 1.4))[rim, None]
    face = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    box, mask = (inset, inset, SIDE - 1 - inset, SIDE - 1 - inset), Image.new("L", face.size)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius, 255)
    face = Image.composite(face, Image.new("RGB", face.size, gap), mask)
    draw, line, style = ImageDraw.Draw(face), _shaded(colour, between(-160, 70)), random.random()
    if style < 0.25:
        draw.rounded_rectangle(box, radius, None, line, random.randint(1, 3))
    elif style < 0.5:
        draw.line([(0, SIDE), (0, 0), (SIDE, 0)], line, random.randint(2, 6))
    elif style < 0.6:  # a shadow or a border from the tile beside it
        far = SIDE - 1
        sides = [(0, 0, 0, far), (0, 0, far, 0), (far, 0, far, far), (0, far, far, far)]
        for side in random.sample(sides, random.randint(1, 3)):
            draw.line(side, line, random.randint(5, 12))
    return face, colour


def _symbol(name: str, face: tuple) -> Image.Image:
    ink = _ink(face, name)
    if name == "flag":
        return symbols.flag(ink, random.choice([ink, _ink(face, "mine"), _colour()]))
    if name == "mine":
        return symbols.mine(ink, _colour())
    if name == "cross":
        under = random.choice([None, "mine", "flag"])
        return symbols.cross(ink, _symbol(under, face) if under else None)
    return symbols.text("?" if name == "question" else name, ink)


def _with_symbol(face: Image.Image, colour: tuple, name: str, size: float) -> Image.Image:
    return face if name == "blank" else _stamped(face, _symbol(name, colour), size)


def _stamped(
    face: Image.Image, symbol: Image.Image, size: float, scatter: float = 1.5
) -> Image.Image:
    height = SIDE * size
    width = min(SIDE * 0.88, height * symbol.width / symbol.height * between(0.8, 1.3))
    symbol = symbol.resize((max(3, int(width)), int(height)), Image.Resampling.BILINEAR)
    x, y = (round((SIDE - side) / 2 + random.gauss(0, scatter)) for side in symbol.size)
    tile = face.copy()
    if random.random() < 0.12:  # a shadow or an outline
        shade = _shaded(face.getpixel((24, 24)), random.choice([-90, -50, 60]))
        for right, down in random.choice([[(1, 2)], [(-1, -1), (1, -1), (-1, 1), (1, 1)]]):
            tile.paste(shade, (x + right, y + down), symbol)
    tile.paste(symbol, (x, y), symbol)
    return tile


def _clutter(face: Image.Image, colour: tuple) -> Image.Image:
    """What is not one whole cell: text, parts of a window, a photo, or a misplaced grid."""
    style, ink, size = random.random(), _ink(colour), random.triangular(0.3, 0.9, 0.6)
    if style < 0.2:
        return _stamped(face, symbols.text(random.choice("ACDEHKLMNRUVWYaehkmnuw999%&"), ink), size)
    if style < 0.3:
        word = symbols.text(random.choice(["12", "50", "37", "me", "Op", "48", "26", "10"]), ink)
        return _stamped(face, word, size, 4)
    if style < 0.38:
        return _stamped(face, symbols.pointer(), size, 6)
    if style < 0.5:
        across = random.choice([4, 6, 12])
        pixels = np.random.normal(colour, between(30, 70), (across, across, 3)).clip(0, 255)
        return Image.fromarray(pixels.astype(np.uint8)).resize(face.size)
    if style < 0.7:
        tile, edge = Image.new("RGB", face.size, colour), random.randint(14, 30)
        ImageDraw.Draw(tile).rectangle((edge, 0, edge + random.choice([2, 4, 48]), SIDE), ink)
        return tile.rotate(random.choice([0, 90, 180, 270]))
    four = Image.new("RGB", (2 * SIDE, 2 * SIDE))
    for at in range(4):
        tile = _with_symbol(face, colour, random.choice(["1", "2", "3", "flag"]), size)
        four.paste(tile, (at % 2 * SIDE, at // 2 * SIDE))
    if style < 0.8:
        return four.resize(face.size)
    x, y = random.sample([random.randint(18, 30), random.randrange(SIDE)], 2)
    return four.crop((x, y, x + SIDE, y + SIDE))


def _degraded(picture: Image.Image, pitch: float) -> Image.Image:
    filters = Image.Resampling
    picture = picture.resize(
        (int(pitch * ACROSS),) * 2, random.choice([filters.BOX, filters.LANCZOS])
    )
    if pitch > 15 and random.random() < 0.3:
        side = int(picture.width * between(0.8, 1.6))
        picture = picture.resize((side, side), random.choice([filters.NEAREST, filters.BILINEAR]))
    if random.random() < 0.45:
        stream = io.BytesIO()
        picture.save(stream, "JPEG", quality=random.randint(35, 92))
        picture = Image.open(stream)
    return picture
