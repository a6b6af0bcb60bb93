"""Random colours."""

import colorsys
import random

import numpy as np

USUAL_INKS = {
    "1": [(0, 0, 255), (25, 118, 210), (124, 199, 255), (64, 80, 190)],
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
between = random.uniform


def chance(share: float) -> bool:
    return random.random() < share


def any_colour() -> tuple:
    saturation = random.choice([0, between(0, 0.3), between(0, 1), between(0.6, 1)])
    value = random.choice([between(0, 1), between(0.7, 1)])
    return tuple(int(255 * it) for it in colorsys.hsv_to_rgb(random.random(), saturation, value))


def dull_colour() -> tuple:
    """Like most backgrounds: pale or dark, and nearly grey."""
    value = random.choice([1, between(0.7, 1), between(0.7, 1), between(0, 0.35)])
    saturation = random.choice([0, between(0, 0.2)])
    return tuple(int(255 * it) for it in colorsys.hsv_to_rgb(random.random(), saturation, value))


def vivid_colour() -> tuple:
    shares = colorsys.hsv_to_rgb(random.random(), between(0.45, 0.9), between(0.65, 1))
    return tuple(int(255 * it) for it in shares)


def shaded(colour: tuple, by: float) -> tuple:
    return tuple(int(min(max(it + by, 0), 255)) for it in colour)


def contrast(one: tuple, other: tuple) -> float:
    change = np.subtract(one, other)
    return abs(change @ (0.3, 0.59, 0.11)) + 0.2 * abs(change).max()


def ink_on(face: tuple, name: str = "", least: float = 50) -> tuple:
    """A colour that can be seen on the face."""
    while True:
        ink = (
            random.choice(USUAL_INKS[name]) if name in USUAL_INKS and chance(0.4) else any_colour()
        )
        if contrast(ink, face) > least:
            return ink
