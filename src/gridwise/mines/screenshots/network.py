"""Says what symbol a tile shows, with a small convolutional network; and what all networks share.

scripts/tile_model/train.py makes their weights, from pictures that it draws in random skins.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridwise.core.arrays import Array

TILE = 24
"""Pixels along a tile, once it is cut out and scaled."""
LABELS = (*"012345678", "blank", "flag", "question", "mine", "cross", "other")
BLANK, FLAGGED = LABELS.index("blank"), LABELS.index("flag")
WEIGHTS = Path(__file__).with_name("weights.npz")

Layer = tuple[Array, Array]
"""Weights and biases."""
Pair = tuple[int, int]

_STRIDES_AND_PADDING = [
    ((step, step), (pad, pad)) for step, pad in ((2, 1), (1, 1), (2, 1), (2, 1), (1, 0))
]
_BATCH = 64


def symbol_chances(tiles: Array) -> Array:
    """For (n, TILE, TILE, 3) bytes: the log of each label's chance."""
    *layers, (last, bias) = load_layers(WEIGHTS)
    batches = [
        convolved(normalised(tiles[at : at + _BATCH]), layers, _STRIDES_AND_PADDING)
        for at in range(0, len(tiles), _BATCH)
    ]
    return log_softmax(np.concatenate(batches)[:, 0, 0] @ last + bias)


def normalised(tiles: Array) -> Array:
    """Less each tile's own colour, and with its contrast evened out."""
    face = tiles[:, 3:-3:2, 3:-3:2].reshape(len(tiles), -1, 3).swapaxes(1, 2)
    median = np.sort(face.astype(np.float32, order="C"))[..., face.shape[2] // 2]
    pixels = tiles.reshape(len(tiles), TILE, -1) - np.tile(median, TILE)[:, None]
    contrast = np.abs(pixels[:, 5:-5, 15:-15]).max(axis=(1, 2), keepdims=True)
    return np.asarray(np.clip(pixels * (2 / (contrast + 30)), -3, 3)).reshape(tiles.shape)


def convolved(values: Array, layers: Sequence[Layer], steps: Sequence[tuple[Pair, Pair]]) -> Array:
    """(n, height, width, channels) through layers with ReLU, each with its strides and padding."""
    for (kernel, bias), ((down, across), (above, beside)) in zip(layers, steps, strict=True):
        values = np.pad(values, [(0, 0), (above, above), (beside, beside), (0, 0)])
        windows = sliding_window_view(values, kernel.shape[:3], (1, 2, 3))
        values = np.maximum(np.tensordot(windows[:, ::down, ::across, 0], kernel, 3) + bias, 0)
    return values


def log_softmax(scores: Array) -> Array:
    scores = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True)))


@cache
def load_layers(path: Path) -> list[Layer]:
    with np.load(path) as stored:
        arrays = [array.astype(np.float32) for array in stored.values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
