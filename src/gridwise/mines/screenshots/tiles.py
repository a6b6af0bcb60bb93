"""Cuts a grid into tiles, and asks the networks what they are."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from gridwise.core.arrays import Array
from gridwise.mines.screenshots.context import kind_chances, looks_of
from gridwise.mines.screenshots.lines import Grid
from gridwise.mines.screenshots.network import TILE, symbol_chances


class Tiles(NamedTuple):
    """Each array begins with the axes (rows, cols)."""

    looks: Array
    symbols: Array
    """The log chance of each of `network.LABELS`, from the tile alone."""
    kinds: Array
    """The chance of each of `context.KINDS`, from the tile among the others."""

    def part(self, rows: slice, cols: slice) -> "Tiles":
        return Tiles(*(it[rows, cols] for it in self))


class TileReader:
    """Reads the tiles of one picture, and each different one only once."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        self._symbols: dict[bytes, Array] = {}

    def pixels(self, grid: Grid) -> Array:
        """(rows, cols, TILE, TILE, 3)"""
        ys, xs = grid.ys.clip(0, self.picture.height), grid.xs.clip(0, self.picture.width)
        cut = b"".join(
            self.picture.resize(
                (TILE, TILE), Image.Resampling.BICUBIC, (left, top, right, bottom)
            ).tobytes()
            for top, bottom in pairwise(ys.tolist())
            for left, right in pairwise(xs.tolist())
        )
        return np.frombuffer(cut, np.uint8).reshape(*grid.shape, TILE, TILE, 3)

    def read(self, grid: Grid) -> Tiles:
        pixels = self.pixels(grid)
        flat = pixels.reshape(-1, TILE, TILE, 3)
        keys = [tile.tobytes() for tile in flat]
        if new := {key: at for at, key in enumerate(keys) if key not in self._symbols}:
            self._symbols.update(zip(new, symbol_chances(flat[list(new.values())]), strict=True))
        symbols = np.reshape([self._symbols[key] for key in keys], (*grid.shape, -1))
        looks = looks_of(pixels)
        return Tiles(looks, symbols, np.exp(kind_chances(looks, symbols)))
