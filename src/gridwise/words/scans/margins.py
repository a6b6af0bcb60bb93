"""Reads the lines of text around a grid in a picture."""

import re
from dataclasses import replace

import cv2
import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.words.scans.flat import LETTER, STROKE, FlatGrid
from gridwise.words.scans.ink import boxes_of, ink_of, is_ink
from gridwise.words.scans.lists import Phrase
from gridwise.words.scans.network import read_line

AROUND = 50 * LETTER
"""How far from the grid a list may be, in the flat picture."""
MOST_PIXELS = 9_000_000
MOST_TEXT = 450
"""The length of the text that is read, in its own heights. The nearest to the grid goes first."""
FAINTEST = 0.22
"""As a share of the grid's ink."""
WORD_GAP = 1.15
"""The widest gap within a phrase, in letters' heights."""


def phrases_around(grid: FlatGrid, others: list[FlatGrid]) -> list[Phrase]:
    corner, shape = _page(grid)
    zoom = min((MOST_PIXELS / np.prod([*shape, *grid.cell], dtype=float)) ** 0.5, 1)
    ink = ink_of(_without(grid, others).view(corner, shape, zoom), STROKE * zoom)
    (height, width), letter = np.multiply(grid.cell, zoom), LETTER * zoom
    top, left = -corner[0] * height, -corner[1] * width
    bottom, right = top + grid.shape[0] * height, left + grid.shape[1] * width
    inside = slice(round(top), round(bottom)), slice(round(left), round(right))
    mask = is_ink(ink, letter) & (ink > FAINTEST * np.percentile(ink[inside][::3, ::3], 99))
    mask[inside] = False

    def distance(boxes: Array) -> float:
        x, y = boxes[:, :2].mean(axis=0)
        return float(max(left - x, x - right, 0) + max(top - y, y - bottom, 0))

    phrases, length = [], 0.0
    for boxes in sorted(_runs(mask, letter), key=distance):
        start, end = boxes[:, 0].min(), (boxes[:, 0] + boxes[:, 2]).max()
        tall = float(np.percentile(boxes[:, 3], 85))
        if end - start < 1.2 * tall:
            continue
        if (length := length + (end - start) / tall) > MOST_TEXT:
            break
        text = _in_one_case(read_line(_straightened(ink, boxes, tall)))
        size = tall / (0.54 if re.fullmatch("[aceimnorstuvwxz ]*", text) else 0.72)
        middle = float(np.median(boxes[:, 1] + boxes[:, 3])) - 0.35 * size
        phrases.append(Phrase(text, float(start), float(end), middle, size))
    return phrases


def _page(grid: FlatGrid) -> tuple[Cell, Cell]:
    """The first cell and the number of cells of the part around the grid that the picture shows."""
    down, across = (AROUND // side + 1 for side in grid.cell)
    rows, cols = np.mgrid[-down : grid.shape[0] + down, -across : grid.shape[1] + across]
    pixels, (height, width) = grid.mapping(cols + 1j * rows), grid.grey.shape
    x, y = pixels.real, pixels.imag
    is_shown = (x > 0) & (x < width) & (y > 0) & (y < height)
    rows, cols = rows[is_shown], cols[is_shown]
    corner = min(int(rows.min()), 0) - 1, min(int(cols.min()), 0) - 1
    return corner, (int(rows.max()) + 2 - corner[0], int(cols.max()) + 2 - corner[1])


def _without(grid: FlatGrid, others: list[FlatGrid]) -> FlatGrid:
    """The same grid, in a picture in which the others are painted over."""
    grey = grid.grey.copy()
    for other in others:
        right, bottom = other.shape[1], 1j * other.shape[0]
        corners = other.mapping(np.array([0, right, right + bottom, bottom]) - (0.5 + 0.5j))
        cv2.fillConvexPoly(grey, np.stack([corners.real, corners.imag], -1).astype(np.int32), 255)
    return replace(grid, grey=grey)


def _runs(mask: Array, letter: float) -> list[Array]:
    """The left, top, width and height of the letters of each phrase."""
    _, boxes = boxes_of(mask)
    _, _, width, height, area = boxes.T
    is_letter = (height > 0.24 * letter) & (height < 2.2 * letter) & (width < 12 * height)
    boxes = boxes[is_letter & (area > 0.1 * width * height), :4]
    # Each letter's middle is drawn out sideways, until it meets the next.
    joined = np.zeros(mask.shape, bool)
    for x, y, width, height in boxes.tolist():
        reach = round(WORD_GAP * height / 2)
        middle = slice(y + height * 3 // 10, y + height * 7 // 10 + 1)
        joined[middle, max(x - reach, 0) : x + width + reach] = True
    owners = boxes_of(joined)[0][boxes[:, 1] + boxes[:, 3] // 2, boxes[:, 0]]
    order = np.argsort(owners)
    runs = np.split(boxes[order], np.flatnonzero(np.diff(owners[order])) + 1)
    return [run for run in runs if len(run)]


def _straightened(ink: Array, boxes: Array, tall: float) -> Array:
    """A phrase's ink from 0 to 1. Far from the grid, a bent page still slopes."""
    left, top, width, height = boxes.T
    xs = np.arange(left.min() - 0.3 * tall, (left + width).max() + 0.4 * tall)
    centres, feet = left + width / 2, top + height
    # The baseline is where most letters nearby end.
    near = np.abs(centres - centres[:, None]) < 4 * tall
    levels = [np.percentile(feet[row], 35) for row in near]
    order = np.argsort(centres)
    baseline = np.interp(xs, centres[order], np.take(levels, order))
    ys = baseline + np.arange(-1.32 * tall, 0.4 * tall)[:, None]
    places = (axis.astype(np.float32) for axis in np.broadcast_arrays(xs, ys))
    line = cv2.remap(ink, next(places), next(places), cv2.INTER_LINEAR).astype(np.float32)
    return np.asarray((line / max(line.max(), 1) - 0.12).clip(0, 0.7) / 0.7)


def _in_one_case(text: str) -> str:
    """In capitals, an l or a 1 is an I and a 0 is an O. Between small letters, an I is an l."""
    capitals = sum(map(str.isupper, text))
    if capitals > 1 and capitals >= 2 * sum(one.islower() for one in text if one != "l"):
        text = re.sub(r"l|(?<=[A-Z])1|1(?=[A-Z]{2})", "I", text)
        return re.sub(r"(?<=[A-Z])0|0(?=[A-Z]{2})", "O", text).upper()
    return re.sub(r"(?<=[a-z])I", "l", text)
