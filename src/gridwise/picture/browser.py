"""A picture as the JSON that board.js draws. The typedefs in paint.js describe it."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from gridwise.core.arrays import ArrayOf
from gridwise.core.cells import json_cells
from gridwise.core.grids import cells_where
from gridwise.core.text import printable
from gridwise.core.types import JsonObject
from gridwise.picture.colours import BLUE, FAINT, INK, PAPER, PATH_COLOURS, RING, dark_twin, mixed
from gridwise.picture.description import Look, Picture
from gridwise.picture.icons import ICONS, Stroke

SCRIPTS = ("picture/paint.js", "picture/input.js", "picture/board.js")
"""In this order, and without their imports, they make one script."""

_FIRST_KEY = ord("#")
"""A look's key is one character, so that a row of cells is a string: quick to write and to read."""


def _both(colour: str) -> list[str]:
    return [str(colour), dark_twin(colour)]


def _stroke_dict(stroke: Stroke) -> JsonObject:
    return stroke._asdict() | {"points": [list(point) for point in stroke.points]}


_THEME = {
    "ink": _both(INK),
    "faint": _both(FAINT),
    "ring": _both(RING),
    "footer": _both(BLUE),
    "paths": [[str(mixed(colour, PAPER, 0.25)), colour.dark] for colour in PATH_COLOURS],
    "icons": {name: [*map(_stroke_dict, strokes)] for name, strokes in ICONS.items()},
}


def to_dict(picture: Picture) -> JsonObject:
    return PictureSeries(picture).to_dict()


def brushes(looks: Mapping[str, Look]) -> JsonObject:
    """A picture with no cells, for a page to fill with these keys while the user paints."""
    keyed = {key: _look_dict(look) for key, look in looks.items()}
    return {"cells": [], "looks": keyed, "paths": [], "rings": [], "keys": [], "theme": _THEME}


class PictureSeries:
    """Pictures of one size, as the first and the cells that each later one changes."""

    def __init__(self, first: Picture) -> None:
        self._numbers: dict[Look, int] = {}
        self._first = first
        self._first_cells = self._latest_cells = self._cells(first)

    def add(self, picture: Picture) -> list[list[int | str]]:
        """The row, column and look of each cell that differs from the picture before."""
        before, after = self._latest_cells, self._cells(picture)
        self._latest_cells = after
        return [[row, col, chr(after[row, col])] for row, col in cells_where(before != after)]

    def to_dict(self) -> JsonObject:
        """The first picture, with the looks of all."""
        first = self._first
        keys = [[chr(self._number(look)), printable(meaning)] for look, meaning in first.keys]
        return brushes({chr(number): look for look, number in self._numbers.items()}) | {
            "cells": [row.tobytes().decode("utf-32-le") for row in self._first_cells],
            "paths": [json_cells(path) for path in first.paths],
            "rings": json_cells(first.rings),
            "keys": keys,
        }

    def _number(self, look: Look) -> int:
        return self._numbers.setdefault(look, _FIRST_KEY + len(self._numbers))

    def _cells(self, picture: Picture) -> ArrayOf[np.uint32]:
        """Each cell's key as a code point. A look that no cell has is left out."""
        numbers = np.zeros(len(picture.looks), "<u4")
        for kind in np.flatnonzero(np.bincount(picture.kinds.ravel())).tolist():
            if picture.looks[kind].text is not None:
                numbers[kind] = self._number(picture.looks[kind])
        cells: ArrayOf[np.uint32] = numbers.take(picture.kinds)
        labelled: dict[tuple[int, str], int] = {}
        for row, col in cells_where(cells == 0):
            kind, text = key = picture.kinds.item(row, col), picture.label(row, col)
            if key not in labelled:
                labelled[key] = self._number(picture.looks[kind]._replace(text=text))
            cells[row, col] = labelled[key]
        return cells


@lru_cache(maxsize=1024)
def _look_dict(look: Look) -> JsonObject:
    text = printable(look.text or "").strip()
    return {
        "fill": _both(look.fill),
        "ink": _both(look.ink),
        "outline": look.outline and _both(look.outline),
        "text": text,
        "icon": look.icon,
        "raised": look.raised,
        "small": look.small,
        "description": look.description.replace("{}", text or "empty"),
    }
