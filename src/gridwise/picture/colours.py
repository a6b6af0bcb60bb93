"""The colours of pictures. Each has a twin, which a browser with a dark theme shows instead."""

import colorsys
from collections.abc import Iterable
from functools import lru_cache
from typing import Self


class Colour(str):
    """A "#rrggbb" whose dark twin is chosen. Any other "#rrggbb" will do too."""

    dark: str

    def __new__(cls, light: str, dark: str = "") -> Self:
        colour = super().__new__(cls, light)
        colour.dark = dark or _inverted(light)
        return colour


def dark_twin(colour: str) -> str:
    return colour.dark if isinstance(colour, Colour) else _inverted(colour)


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> Colour:
    """The colour with a share of the other, from 0 to 1."""
    return Colour(_mix(colour, other, share), _mix(dark_twin(colour), dark_twin(other), share))


def darker(fill: str) -> str:
    """A terminal has no room for lines between cells, so every other one is a little darker."""
    return _mix(fill, "#000000", 0.07)


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return _hex(own + (target - own) * share for own, target in pairs)


def _inverted(colour: str) -> str:
    """The same hue, as dark as the colour is light, and less vivid."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    return _hex(colorsys.hls_to_rgb(hue, 1 - 0.88 * lightness, 0.6 * saturation))


def _channels(colour: str) -> list[float]:
    return [value / 255 for value in bytes.fromhex(colour[1:])]


def _hex(channels: Iterable[float]) -> str:
    return "#" + bytes(round(value * 255) for value in channels).hex()


PAPER = Colour("#ffffff", "#1a1e2a")
INK = Colour("#1b2233", "#e9ecf4")
FAINT = Colour("#596175", "#a3abbf")
OPEN = Colour("#f1f3f7", "#222736")
"""A cell with nothing on it."""
RING = Colour("#d55e00", "#ffa24d")

BLUE, PALE_BLUE = Colour("#3651d4", "#94a8ff"), Colour("#e0e6fd", "#283157")
GREEN, PALE_GREEN = Colour("#13793f", "#7fe0a4"), Colour("#c4ecd2", "#1b5236")
RED, PALE_RED = Colour("#bd2b20", "#ff9d92"), Colour("#fde3df", "#4f2426")
PURPLE, PALE_PURPLE = Colour("#6c35c4", "#d5bcff"), Colour("#e4d5fb", "#4b3479")

COOL, HOT = Colour("#f5efed", "#2c3349"), Colour("#ff8348", "#b8481c")
"""One hue that darkens all the way, so the order survives any colour blindness and a grey print."""

PATH_COLOURS = (
    Colour("#e69f00", "#4b64e4"),
    Colour("#56b4e9", "#a86800"),
    Colour("#009e73", "#16815a"),
    Colour("#cc79a7", "#a8457a"),
    Colour("#f0e442", "#6f54bd"),
)
"""Those of Okabe and Ito's colours, for colour-blind readers, on which INK can be read."""


def path_colour(number: int) -> Colour:
    return PATH_COLOURS[number % len(PATH_COLOURS)]
