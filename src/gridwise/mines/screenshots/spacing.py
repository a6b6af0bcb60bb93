"""Finds the places in a picture where edges repeat at one spacing, both across and down."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from gridwise.core.arrays import Array

_FULL_EDGE = 24
"""A larger step in brightness counts for no more, so that faint lines have a say."""
_WINDOW, _STEP = 72, 24
_PITCHES = np.geomspace(8.8, 19, 60)
"""Tried in every window; the picture is then halved, to find larger cells."""
_LEAST_SCORE = 0.2


class Edges(NamedTuple):
    """A picture's brightness, and its steps from each pixel's left and upper neighbour."""

    brightness: Array
    across: Array
    down: Array

    @classmethod
    def of(cls, picture: Image.Image) -> "Edges":
        grey = np.asarray(picture.convert("L"), np.int16)
        across, down = np.zeros((2, *grey.shape), np.uint8)
        # Each step is taken over two pixels side by side, in which a dither cancels out.
        across[1:, 1:] = np.minimum(abs(np.diff(grey[1:] + grey[:-1], axis=1)) // 2, _FULL_EDGE)
        down[1:, 1:] = np.minimum(abs(np.diff(grey[:, 1:] + grey[:, :-1], axis=0)) // 2, _FULL_EDGE)
        return cls(grey, across, down)

    def transposed(self) -> "Edges":
        return Edges(self.brightness.T, self.down.T, self.across.T)


class Patches(NamedTuple):
    """Square parts of a picture that may hold a grid, the likeliest first. Pairs are (y, x)."""

    centres: Array
    sides: Array
    pitches: Array


def regular_patches(edges: Edges) -> Patches:
    across, down = edges.across, edges.down
    found, scale = [], 1
    while min(across.shape) >= 3 * _PITCHES[0]:
        scores_x, scores_y = _regularity(across), _regularity(down.T).transpose(1, 0, 2)
        # Cells may be a little wider than high, or the other way.
        nearby = sliding_window_view(np.pad(scores_y, [(0, 0), (0, 0), (20, 20)]), 41, axis=2)
        promising = np.minimum(scores_x.max(axis=2), scores_y.max(axis=2)) > _LEAST_SCORE
        rows, cols = np.nonzero(promising)
        pairs = np.minimum(scores_x[promising][..., None], nearby[promising])
        pairs = pairs + 0.2 * (scores_x[promising][..., None] + nearby[promising])
        pairs = pairs - 0.008 * abs(np.arange(-20, 21)) - 0.001 * np.arange(len(_PITCHES))[:, None]
        flat = pairs.reshape(len(rows), 41 * len(_PITCHES))
        best_x, shift = np.divmod(flat.argmax(axis=1), 41)
        best_y = np.clip(best_x + shift - 20, 0, len(_PITCHES) - 1)
        places = [rows * _STEP + _WINDOW / 2, cols * _STEP + _WINDOW / 2, rows * 0 + _WINDOW]
        sizes = np.column_stack([*places, _PITCHES[best_y], _PITCHES[best_x]]) * scale
        found.append(np.column_stack([flat.max(axis=1), sizes]))
        across, down, scale = _halved(across), _halved(down), scale * 2
    table = np.concatenate([np.empty((0, 6)), *found])
    table = table[np.argsort(-table[:, 0], kind="stable")]
    table = table[table[:, 0] > _LEAST_SCORE]
    return Patches(table[:, 1:3], table[:, 3], table[:, 4:])


def _halved(steps: Array) -> Array:
    height, width = (side // 2 * 2 for side in steps.shape)
    pairs = np.add(steps[0:height:2, :width], steps[1:height:2, :width], dtype=np.float32)
    return np.asarray((pairs[:, ::2] + pairs[:, 1::2]) * 0.4)


def _regularity(steps: Array) -> Array:
    """For each window and each pitch, how well the columns' edges repeat: up to 1."""
    padding = [(0, max(_WINDOW - side, -side % _STEP)) for side in steps.shape]
    steps = np.pad(steps, padding)
    bands = steps.reshape(-1, _STEP, steps.shape[1]).sum(axis=1, dtype=np.float32)
    profiles = (bands[:-2] + bands[1:-1] + bands[2:]) / _WINDOW
    windows = sliding_window_view(profiles, _WINDOW, axis=1)[:, ::_STEP]
    windows = windows - windows.mean(axis=2, keepdims=True)
    frequencies = np.fft.rfftfreq(2 * _WINDOW)
    # Slow changes say nothing, and the fastest depend on how the picture was scaled.
    weights = np.minimum(frequencies * 20, 1) ** 4 * np.cos(np.pi * frequencies) ** 2
    power = abs(np.fft.rfft(windows, 2 * _WINDOW)) ** 2 * weights.astype(np.float32)
    lags = np.outer([1, 2, 3], _PITCHES)[:, None]
    comb = (np.cos(2 * np.pi * frequencies[:, None] * lags) / (1 - lags / _WINDOW / 1.5)).mean(0)
    return np.asarray(power @ comb.astype(np.float32) / (power.sum(axis=2, keepdims=True) + 600))
