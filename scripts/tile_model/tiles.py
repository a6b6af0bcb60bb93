"""Random tiles with their symbols' labels, scaled and compressed as screenshots are."""

import random

import numpy as np
import symbols
from colours import between, chance, ink_on
from PIL import Image, ImageDraw
from skins import SIDE, Skin, stamped, symbol_on
from spoiling import add_marking, add_pointer, degraded

from gridwise.mines.screenshots.network import LABELS, TILE

ACROSS = 5
"""Tiles along a sheet. They share a skin, a scale and a compression."""
SHARES = {
    "0": 0.4,
    "blank": 3,
    "flag": 2.6,
    "question": 1.6,
    "mine": 1.3,
    "cross": 0.6,
    "other": 1.3,
}


def sheet() -> tuple[np.ndarray, list[int]]:
    labels = random.choices(LABELS, [SHARES.get(name, 1) for name in LABELS], k=ACROSS**2)
    names = [
        random.choice(["hidden", "hidden", "empty"]) if it in ("blank", "other") else it
        for it in labels
    ]
    skin, tiles = Skin(), []
    for label, name in zip(labels, names, strict=True):
        skin.size, skin.typeface = random.triangular(0.3, 0.9, 0.6), symbols.typeface()
        tile = skin.tile(name)
        tiles.append(_clutter(tile, skin.faces[name].colour) if label == "other" else tile)
    cells = np.array(tiles, np.float32).reshape(ACROSS, ACROSS, SIDE, SIDE, 3)
    skin.light(cells, np.reshape(names, (ACROSS, ACROSS)))
    pixels = cells.clip(0, 255).astype(np.uint8).swapaxes(1, 2)
    picture = Image.fromarray(pixels.reshape(ACROSS * SIDE, ACROSS * SIDE, 3))
    add_pointer(picture, *np.random.uniform(0, picture.width - SIDE, 2), SIDE)
    if chance(0.4):
        add_marking(picture, *np.random.randint(ACROSS, size=2) * SIDE, SIDE)

    pitch = random.choice([between(11, 18), between(16, 26), between(16, 48)])
    if pitch > 15 and chance(0.3):
        picture = picture.resize((int(pitch * ACROSS),) * 2, Image.Resampling.BOX)
        picture = degraded(picture, between(0.8, 1.6))
    else:
        picture = degraded(picture, pitch / SIDE)
    pitch, cut = picture.width / ACROSS, []
    for at in range(ACROSS**2):
        x, y = (np.clip(np.random.normal(0, 0.04, 2), -0.1, 0.1) + divmod(at, ACROSS)[::-1]) * pitch
        box = np.clip([x, y, x + pitch, y + pitch], 0, picture.width).tolist()
        cut.append(np.asarray(picture.resize((TILE, TILE), Image.Resampling.BICUBIC, box)))
    return np.stack(cut), [LABELS.index(label) for label in labels]


def _clutter(face: Image.Image, colour: tuple) -> Image.Image:
    """What is not one whole cell: text, parts of a window, a photo, or a misplaced grid."""
    style, ink, size = random.random(), ink_on(colour), random.triangular(0.3, 0.9, 0.6)
    if style < 0.2:
        return stamped(face, symbols.text(random.choice("ACDEHKLMNRUVWYaehkmnuw999%&"), ink), size)
    if style < 0.35:
        word = symbols.text(random.choice(["12", "50", "37", "me", "Op", "48", "26", "10"]), ink)
        return stamped(face, word, size, 4)
    if style < 0.47:
        across = random.choice([4, 6, 12])
        pixels = np.random.normal(colour, between(30, 70), (across, across, 3)).clip(0, 255)
        return Image.fromarray(pixels.astype(np.uint8)).resize(face.size)
    if style < 0.7:
        tile, edge = Image.new("RGB", face.size, colour), random.randint(14, 30)
        ImageDraw.Draw(tile).rectangle((edge, 0, edge + random.choice([2, 4, 48]), SIDE), ink)
        return tile.rotate(random.choice([0, 90, 180, 270]))
    four = Image.new("RGB", (2 * SIDE, 2 * SIDE))
    for at in range(4):
        tile = stamped(face, symbol_on(colour, random.choice(["1", "2", "3", "flag"])), size)
        four.paste(tile, (at % 2 * SIDE, at // 2 * SIDE))
    if style < 0.8:
        return four.resize(face.size)
    x, y = random.sample([random.randint(18, 30), random.randrange(SIDE)], 2)
    return four.crop((x, y, x + SIDE, y + SIDE))
