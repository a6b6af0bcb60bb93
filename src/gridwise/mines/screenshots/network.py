"""Says what symbol a tile shows, with a small convolutional network.

scripts/tile_model/train.py makes its weights, from tiles that it draws in random skins.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridwise.core.arrays import Array

TILE = 24
"""Pixels along a tile, once it is cut out and scaled."""
LABELS = (*"012345678", "blank", "flag", "question", "mine", "cross", "other")
BLANK, FLAGGED, QUESTION, SHOWN_MINE, CROSS, OTHER = range(9, len(LABELS))
WEIGHTS = Path(__file__).with_name("weights.npz")

_STRIDES_AND_PADDING = ((2, 1), (1, 1), (2, 1), (2, 1), (1, 0))
_BATCH = 128


def log_odds(tiles: Array) -> Array:
    """For (n, TILE, TILE, 3) bytes: the log of each label's chance, over that of the likeliest."""
    batches = [_forward(tiles[at : at + _BATCH]) for at in range(0, len(tiles), _BATCH)]
    scores = np.concatenate(batches)
    return np.asarray(scores - scores.max(axis=1, keepdims=True))


def normalised(tiles: Array) -> Array:
    """Less each tile's own colour, and with its contrast evened out."""
    pixels = tiles.astype(np.float32)
    pixels -= np.median(pixels[:, 3:-3:2, 3:-3:2], axis=(1, 2), keepdims=True)
    contrast = np.abs(pixels[:, 5:-5, 5:-5]).max(axis=(1, 2, 3), keepdims=True)
    return np.asarray(np.clip(pixels * (2 / (contrast + 30)), -3, 3))


def _forward(tiles: Array) -> Array:
    *layers, (last, last_bias) = _layers()
    values = normalised(tiles)
    for (kernel, bias), (stride, padding) in zip(layers, _STRIDES_AND_PADDING, strict=True):
        values = np.pad(values, [(0, 0), (padding, padding), (padding, padding), (0, 0)])
        windows = sliding_window_view(values, kernel.shape[:3], (1, 2, 3))
        values = np.maximum(np.tensordot(windows[:, ::stride, ::stride, 0], kernel, 3) + bias, 0)
    return np.asarray(values.reshape(len(tiles), -1) @ last + last_bias)


@cache
def _layers() -> list[tuple[Array, Array]]:
    with np.load(WEIGHTS) as stored:
        arrays = [array.astype(np.float32) for array in stored.values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
