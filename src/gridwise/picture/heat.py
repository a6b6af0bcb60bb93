"""The colour scale of heat maps."""

from typing import Any

import numpy as np

from gridwise.picture.description import INK, PAPER, Look, Scale

LEVELS = 32

# One hue that darkens all the way, so the order survives any colour blindness, and a grey print.
_STOPS = np.array([(219, 236, 255), (150, 196, 240), (80, 148, 216), (33, 88, 168), (12, 30, 88)])


def _look(level: int) -> Look:
    places = np.linspace(0, LEVELS - 1, len(_STOPS))
    rgb = bytes(round(np.interp(level, places, channel)) for channel in _STOPS.T)
    return Look("#" + rgb.hex(), INK if level < 0.62 * LEVELS else PAPER)


HEAT_LOOKS = tuple(_look(level) for level in range(LEVELS))


def heat_levels(values: np.ndarray[Any, Any], top: float) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """Values from 0 to `top` as indexes into HEAT_LOOKS."""
    scaled = np.multiply(values, (LEVELS - 1) / (top or 1), dtype=np.float32)
    levels: np.ndarray[Any, np.dtype[np.uint8]] = np.rint(scaled, out=scaled).astype(np.uint8)
    return levels


def heat_scale(title: str, low: str, high: str) -> Scale:
    return Scale(title, low, high, [look.fill for look in HEAT_LOOKS])
