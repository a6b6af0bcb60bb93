"""Says what each tile is, with a network that sees it among all the others.

No colour means "hidden" in every skin. So the network is told how alike any two tiles look, and
learns from that and from the numbers which are hidden, which opened, and which no cell at all.
"""

from pathlib import Path

import numpy as np

from gridwise.core.arrays import Array
from gridwise.mines.screenshots.network import (
    BLANK,
    FLAGGED,
    TILE,
    convolved,
    load_layers,
    log_softmax,
)

KINDS = "outside", "obscured", "hidden", "empty", "number", "flag", "mine", "cross"
OUTSIDE, OBSCURED, COVERED, EMPTY, NUMBER, FLAGGED_CELL, SHOWN_MINE, CROSS = range(len(KINDS))
WEIGHTS = Path(__file__).with_name("context.npz")
MEASURES = 4
"""The ways in which tiles are compared."""

_BANDS = np.array([0, 2, 4, 7, 12, 17, 20, 22, TILE])
"""Narrow at a tile's sides, where its bevel and its lines are."""
_BRIGHTNESS_AND_TINT = np.array([[0.3, 0.2, -0.1], [0.59, -0.15, -0.15], [0.11, -0.05, 0.25]])
"""From red, green and blue. Tint counts for less, since JPEG smears it over the next tile."""
RIM = np.pad(np.zeros((4, 4), bool), 2, constant_values=True)
_FACE = np.pad(RIM[1:-1, 1:-1], 1)
_MOST_COMPARED = 1000
"""Each tile of a larger board is compared with a sample of the others."""


def looks_of(tiles: Array) -> Array:
    """From (..., TILE, TILE, 3) to the mean colours of (..., 8, 8, 3) patches."""
    bands = np.repeat(np.eye(8) / np.diff(_BANDS), np.diff(_BANDS), axis=0).astype(np.float32)
    return np.moveaxis(bands.T @ np.moveaxis(tiles, -1, -3).astype(np.float32) @ bands, -3, -1)


def inputs(looks: Array, symbols: Array) -> tuple[Array, Array, Array]:
    """For the network: each tile's features, its likeness to some tiles, and which those are."""
    rows, cols = looks.shape[:2]
    patches = looks.reshape(-1, 8, 8, 3) @ _BRIGHTNESS_AND_TINT.astype(np.float32)
    colour = np.sort(patches[:, _FACE], axis=1)[:, 9:11].mean(axis=1)
    relief = patches - colour[:, None, None]
    measures = [patches, patches[:, RIM], colour[:, None], relief[:, RIM]]
    points = [
        it.reshape(rows * cols, -1) / np.sqrt(it[0].size / 3, dtype=np.float32) for it in measures
    ]
    points = [it - it.mean(axis=0) for it in points]
    compared = np.random.default_rng(0).permutation(rows * cols)[:_MOST_COMPARED]
    likeness = np.stack([_likeness(it, compared) for it in points])

    chances = np.exp(symbols.reshape(rows * cols, -1))
    is_number, is_flag = chances[:, 1:BLANK].sum(axis=1), chances[:, FLAGGED]
    sure = np.stack([is_number, is_flag, chances[:, BLANK]], axis=1) > 0.9
    features = [
        np.arcsinh(relief[..., 0].reshape(-1, 64) / 6) / 2,
        np.arcsinh(relief[:, ::2, ::2, 1:].reshape(-1, 32) / 6) / 2,
        (colour - [128, 0, 0]) / [80, 20, 20],
        np.arcsinh((colour - np.median(colour, axis=0)) / 6) / 2,
        chances * 2,
        symbols.reshape(rows * cols, -1).clip(-9) / 9 + 1,
        _nearness(likeness, sure[compared].astype(np.float32)),
        *(_steps(it.reshape(rows, cols, -1)) for it in points),
    ]
    return np.hstack(features, dtype=np.float32).reshape(rows, cols, -1), likeness, compared


def kind_chances(looks: Array, symbols: Array) -> Array:
    """(rows, cols, KINDS) log chances, from each tile's looks and those of its symbols."""
    features, likeness, compared = inputs(looks, symbols)
    first, *rounds, last = load_layers(WEIGHTS)
    rows, cols = features.shape[:2]
    state = np.maximum(features @ first[0] + first[1], 0)
    for gate, around, mix, out in zip(*(rounds[at::4] for at in range(4)), strict=True):
        gates = state.reshape(rows * cols, -1)[compared] @ gate[0] + gate[1]
        alike = _nearness(likeness, np.exp(-np.logaddexp(0, -3 * gates))).reshape(rows, cols, -1)
        (near,) = convolved(state[None], [around], [((1, 1), (1, 1))])
        lines = [np.broadcast_to(near.mean(axis, keepdims=True), near.shape) for axis in (0, 1)]
        mixed = np.concatenate([state, near, alike, *lines], axis=2) @ mix[0] + mix[1]
        state = state + np.maximum(mixed, 0) @ out[0] + out[1]
    return log_softmax(state @ last[0] + last[1])


def _likeness(points: Array, compared: Array) -> Array:
    """Near 1 for tiles that look the same, and falling with the fourth power of their distance."""
    lengths = (points * points).sum(axis=1)
    squared = lengths[:, None] + lengths[compared] - 2 * points @ points[compared].T
    likeness = np.square(4 / (4 + np.maximum(squared, 0)))
    likeness[compared, np.arange(len(compared))] = 0
    return np.asarray(likeness)


def _nearness(likeness: Array, members: Array) -> Array:
    """How much each tile looks like the members of each set, by each measure."""
    return np.asarray(np.hstack(list(np.log(likeness @ members + 1e-7))) / 6 + 0.7)


def _steps(points: Array) -> Array:
    """How much each tile differs from the four beside it."""
    padded = np.pad(points, [(1, 1), (1, 1), (0, 0)], "edge")
    beside = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    steps = [np.square(points - it).sum(axis=2).ravel() for it in beside]
    return np.asarray(np.log1p(np.stack(steps, axis=1) / 4) / 3)
