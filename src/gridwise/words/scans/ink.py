"""Finds the ink in a picture, and the blots of it that stand in lattices."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import AROUND, Cell
from gridwise.words.rules import BOGGLE_SIDE
from gridwise.words.scans.lattice import Spots, Steps, shape_of

SEARCHED_SIDE = 1800
"""A picture's longer side is brought to this many pixels, but at most doubled."""
STROKES = (1 / 80, 1 / 30, 1 / 11)
"""The widths of the thickest stroke that are tried, as shares of that side."""
FAINTEST = 13
"""Grey levels between ink and paper. Less is noise."""
SMALLEST = 8
"""Pixels of a letter's longer side."""
MOST_BLOTS = 12_000
SEEDS = 120


class Blots(NamedTuple):
    """The connected parts of the ink."""

    spots: Spots
    narrower: Array
    """The shorter side of the box around each."""
    solidity: Array
    """The share of that box that is ink."""


class Lattice(NamedTuple):
    cells: dict[Cell, int]
    """The number of each cell's spot."""
    spots: Spots
    """In the picture's own pixels."""
    is_light: bool
    """The letters are lighter than their ground."""
    weight: float
    """The more, the likelier it is the puzzle."""


def resized(picture: Array, scale: float) -> Array:
    height, width = (max(round(side * scale), 1) for side in picture.shape)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(picture, (width, height), interpolation=method))


def square(side: float) -> Array:
    return np.ones((round(side) | 1,) * 2, np.uint8)


def ink_of(grey: Array, stroke: float) -> Array:
    """How much darker each pixel is than the paper around it, whatever the light there."""
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, square(stroke)))


def is_ink(ink: Array, reach: float) -> Array:
    """Where it is about half as strong as the strongest nearby."""
    strongest = cv2.dilate(ink, square(reach))
    return np.asarray(ink > np.maximum(cv2.convertScaleAbs(strongest, alpha=0.42), FAINTEST))


def boxes_of(mask: Array) -> tuple[Array, Array]:
    """Each pixel's part, from 1; and each part's left, top, width, height and area."""
    # With labels of 32 bits OpenCV uses threads, which cost more than a small mask does.
    labels = cv2.CV_16U if mask.size < 2**16 else cv2.CV_32S
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), ltype=labels)
    return parts, boxes[1:]


def lattices(grey: Array) -> list[Lattice]:
    """The likeliest first. One grid is usually found several times."""
    scale = min(SEARCHED_SIDE / max(grey.shape), 2)
    smooth = cv2.GaussianBlur(resized(grey, scale), (0, 0), max(0.6 * scale, 0.8))
    found = []
    for is_light in (False, True):
        for share in STROKES:
            stroke = max(share * max(smooth.shape), 3)
            blots = _blots(is_ink(ink_of(~smooth if is_light else smooth, stroke), stroke), scale)
            for cells, steps in _grown(blots.spots):
                if weight := _weight(blots, cells, steps):
                    found.append(Lattice(cells, blots.spots, is_light, weight))
    return sorted(found, key=lambda lattice: -lattice.weight)


def _blots(mask: Array, scale: float) -> Blots:
    _, boxes = boxes_of(mask)
    longer = boxes[:, 2:4].max(axis=1)
    boxes = boxes[(longer >= SMALLEST) & (longer < min(mask.shape) / 3)]
    left, top, width, height, area = boxes[np.argsort(-boxes[:, 4])[:MOST_BLOTS]].T
    centres = left + width / 2 + 1j * (top + height / 2)
    spots = Spots(centres / scale, np.maximum(width, height) / scale)
    return Blots(spots, np.minimum(width, height) / scale, area / (width * height))


def _grown(spots: Spots) -> Iterator[tuple[dict[Cell, int], Steps]]:
    """The largest spots are tried as seeds, and a sample of the others."""
    count = len(spots.sizes)
    taken: set[int] = set()
    for seed in [*range(min(count, SEEDS // 2)), *range(SEEDS // 2, count, count // SEEDS + 1)]:
        if seed not in taken and (steps := _steps_at(spots, seed)):
            cells = spots.grow(seed, steps)
            taken.update(cells.values())
            yield cells, steps


def _steps_at(spots: Spots, at: int) -> Steps | None:
    """Those of the lattice in which this spot has nearly all 8 neighbours."""
    here, size = complex(spots.centres[at]), float(spots.sizes[at])
    offsets = spots.centres[spots.around(here, 6 * size, size)] - here
    offsets = offsets[np.abs(offsets) > 0.6 * size]
    if len(offsets) < 7:
        return None
    offsets = offsets[np.argsort(np.abs(offsets))]
    # The nearest four may be the corners between tiles.
    tried = (_steps_by(spots, at, offsets[skipped:]) for skipped in (0, 2, 4))
    return next(filter(None, tried), None)


def _steps_by(spots: Spots, at: int, offsets: Array) -> Steps | None:
    """From the first of these neighbours, and the first that lies across the way to that."""
    here, size = complex(spots.centres[at]), float(spots.sizes[at])
    turns = offsets / offsets[0]
    crosswise = offsets[np.abs(turns.imag) > 0.87 * np.abs(turns)]
    if not len(crosswise):
        return None
    one, other = complex(offsets[0]), complex(crosswise[0])
    steps = Steps(one, other if (other / one).imag > 0 else -other)
    if not steps.is_squarish:
        return None
    found = {}
    for count, step in enumerate(AROUND):
        if (spot := spots.alone_at(here + steps.of(*step), steps, size)) is not None:
            found[step] = spot
        elif len(found) < count:
            return None
    terms = np.array([(col, row, 1) for row, col in found], complex)
    across, down, _ = np.linalg.lstsq(terms, spots.centres[list(found.values())])[0]
    return Steps(complex(across), complex(down))


def _weight(blots: Blots, cells: dict[Cell, int], steps: Steps) -> float:
    """The number of cells; less for what looks like lines of text, and 0 for tiles or dots."""
    spots, (rows, cols) = list(cells.values()), shape_of(cells)
    filled = np.median(blots.narrower[spots]) / min(map(abs, steps))
    if min(rows, cols) < 3 or filled > 0.9 or np.median(blots.solidity[spots]) > 0.76:
        return 0
    if max(rows, cols) <= BOGGLE_SIDE + 1 and rows != cols and len(cells) < rows * cols:
        return 0.8 * len(cells)  # A board is square, so this has caught some of its heading.
    is_text = filled > 0.68 and len(cells) < 0.85 * rows * cols
    return len(cells) * (0.2 if is_text else 1)
