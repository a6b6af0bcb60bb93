"""Cuts a grid into tiles, and measures how alike they look."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from gridwise.core.arrays import Array
from gridwise.mines.screenshots.cropping import Margins
from gridwise.mines.screenshots.lines import Grid
from gridwise.mines.screenshots.network import TILE, log_odds

ALIKE = 4.0
"""The distance, in levels of colour, up to which two tiles are taken for the same."""
_BRIGHTNESS_AND_TINT = np.array([[0.52, 0.3, -0.1], [1.01, -0.25, -0.2], [0.2, -0.05, 0.3]])
"""From red, green and blue. Tint counts for less, since JPEG smears it over the next tile."""
_RIM = np.r_[:5, TILE - 5 : TILE]


class Tiles(NamedTuple):
    """The pictures of a board's cells. Each array begins with the axes (rows, cols)."""

    pixels: Array
    odds: Array
    """The log odds of each label, from the network."""
    looks: Array
    """The colours across and down a tile, each between the least and the most within a pixel."""

    @classmethod
    def cut(cls, picture: Image.Image, grid: Grid) -> "Tiles":
        ys, xs = grid.ys.clip(0, picture.height), grid.xs.clip(0, picture.width)
        cut = [
            picture.resize((TILE, TILE), Image.Resampling.BICUBIC, (left, top, right, bottom))
            for top, bottom in pairwise(ys.tolist())
            for left, right in pairwise(xs.tolist())
        ]
        kinds: dict[bytes, int] = {}
        kind = np.reshape([kinds.setdefault(it.tobytes(), len(kinds)) for it in cut], grid.shape)
        pixels = np.frombuffer(b"".join(kinds), np.uint8).reshape(-1, TILE, TILE, 3)
        return cls(pixels[kind], log_odds(pixels)[kind], _looks(pixels)[kind])

    def padded(self, margins: Margins) -> "Tiles":
        """The tiles, with copies of the outermost ones in the margins."""
        return Tiles(*(np.pad(it, [*margins, *[(0, 0)] * (it.ndim - 2)], "edge") for it in self))

    @property
    def labels(self) -> Array:
        return np.asarray(self.odds.argmax(axis=-1))

    @property
    def lead(self) -> Array:
        """The log odds of each tile's label against the next best."""
        return -np.sort(self.odds)[..., -2]


def rims(looks: Array) -> Array:
    """The part of each look that a symbol leaves free."""
    return looks[..., _RIM, :]


def distance(looks: Array, others: Array) -> Array:
    """Between looks, which broadcast. A shift of a pixel does not count."""
    (low, value, high), (other_low, other, other_high) = (
        np.moveaxis(it, -4, 0) for it in (looks, others)
    )
    outside = np.maximum(value - other_high, other_low - value)
    outside = np.maximum(outside, np.maximum(other - high, low - other)).clip(0)
    return np.asarray(np.sqrt((outside * outside).mean(axis=(-3, -2, -1))))


def nearest(looks: Array, others: Array) -> Array:
    """The distance from each look to the nearest of the others, or infinity if there are none."""
    if not len(looks) or not len(others):
        return np.full(len(looks), np.inf)
    others = others[:: len(others) // 1000 + 1]
    plain, other_plain = (it[:, 1].reshape(len(it), -1) for it in (looks, others))
    roughly = (other_plain * other_plain).sum(axis=1) - 2 * plain @ other_plain.T
    count = min(len(others), 6)
    closest = np.argpartition(roughly, count - 1, axis=1)[:, :count]
    return np.asarray(distance(looks[:, None], others[closest]).min(axis=1))


def _looks(pixels: Array) -> Array:
    across, down = np.median(pixels[:, 4:-4], axis=1), np.median(pixels[:, :, 4:-4], axis=2)
    values = (np.stack([across, down], axis=1) @ _BRIGHTNESS_AND_TINT).astype(np.float32)
    steps = np.arange(TILE)
    near = values[:, :, [np.maximum(steps - 1, 0), steps, np.minimum(steps + 1, TILE - 1)]]
    return np.stack([near.min(axis=2), values, near.max(axis=2)], axis=1)
