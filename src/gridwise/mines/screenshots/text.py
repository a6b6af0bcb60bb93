"""Reads a short line of text, in a font or in seven segments, with a small network."""

from itertools import groupby
from pathlib import Path
from string import ascii_lowercase, digits
from typing import NamedTuple

import numpy as np
from PIL import Image

from gridwise.core.arrays import Array
from gridwise.mines.screenshots.network import convolved, load_layers, log_softmax

FLAG, MINE, CLOCK = "⚑✹◷"
ALPHABET = f"_{digits}/:.-{ascii_lowercase}{FLAG}{MINE}{CLOCK}#"
"""The first stands for no character, and the last for any other."""
WEIGHTS = Path(__file__).with_name("text.npz")
STRIP = 4
"""The network names a character for every so many columns of pixels."""
STRIDES_AND_PADDING = [
    ((2, 2), (1, 1)),
    ((2, 1), (1, 1)),
    ((2, 2), (1, 1)),
    ((1, 1), (0, 1)),
    ((1, 1), (0, 1)),
]
_HEIGHT = 24
_STRETCH = 1.3
"""Leaves a strip between narrow characters."""
_SURE = 0.9


class Line(NamedTuple):
    text: str
    """In lower case, with ? for a character in doubt."""
    places: list[float]
    """The x of each character's middle."""


def read_line(picture: Image.Image, box: Array, margin: float) -> Line:
    """The text in a box (left, top, right, bottom), with a margin that is a share of its height."""
    pixels, places = cut_line(picture, box, margin)
    *layers, (last, bias) = load_layers(WEIGHTS)
    strips = convolved(pixels[None], layers, STRIDES_AND_PADDING)[0, 0]
    chances = np.exp(log_softmax(strips @ last[0, 0] + bias))
    text, middles = "", []
    # A strip that may hold a character counts, so that none is left out unnoticed.
    named = np.where(chances[:, 0] < 0.7, 1 + chances[:, 1:].argmax(axis=1), 0)
    for label, group in groupby(range(len(named)), named.__getitem__):
        if label:
            run = list(group)
            share = chances[run, label].sum() / chances[run, 1:].sum()
            is_sure = chances[run, label].max() > 0.6 and share > _SURE
            text += ALPHABET[label] if is_sure or ALPHABET[label].isalpha() else "?"
            middles.append(float(places[run].mean()))
    return Line(text, middles)


def cut_line(picture: Image.Image, box: Array, margin: float) -> tuple[Array, Array]:
    """What the network is shown, and the x in the picture of each strip's middle."""
    height = box[3] - box[1]
    around = box + height * np.array([-0.5, -margin, 0.5, margin])
    left, top, right, bottom = around.clip(0, picture.size * 2).tolist()
    strips = max(2, round((right - left) / (bottom - top) * _HEIGHT * _STRETCH / STRIP))
    cut = picture.resize(
        (strips * STRIP, _HEIGHT), Image.Resampling.BILINEAR, (left, top, right, bottom)
    )
    pixels = np.asarray(cut, np.float32)
    pixels = pixels - pixels[3:-3].mean(axis=(0, 1))
    places = left + (np.arange(strips) + 0.5) * (right - left) / strips
    return pixels / (pixels[3:-3].std() + 8), places
