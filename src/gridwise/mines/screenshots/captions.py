"""Finds the numbers, words and icons that are written around a board."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from gridwise.core.arrays import Array, Mask
from gridwise.mines.screenshots.lines import Grid, pitch
from gridwise.mines.screenshots.text import CLOCK, FLAG, MINE, read_line

_REACH = 7
"""In cells: how far from the board a counter may be."""
_LEVELS = 60, 110, 160, 210
"""Text is looked for as what is darker than each of these, and as what is lighter."""
_LEAST_HEIGHT = 7
_MOST_LINES = 50
_MARGINS = 0.1, 0.16, 0.23
"""Each line is read once with each."""
_NUMBER = re.compile(r"[-\d/:.]+")
_WORD = re.compile(rf"-?[\d?]+(?:(?:[:.]| ?/ ?)[\d?]+)*|[a-z]+|[{FLAG}{MINE}{CLOCK}]")


class Word(NamedTuple):
    text: str
    """A number such as 040, 3/40 or 0:15, letters, or an icon. It is ? if readings disagree."""
    left: float
    right: float
    middle: float
    """Its y."""
    height: float

    def is_level_with(self, other: "Word") -> bool:
        return abs(self.middle - other.middle) < max(self.height, other.height) / 2

    def gap_to(self, other: "Word") -> float:
        return max(self.left - other.right, other.left - self.right)


def words_around(picture: Image.Image, board: Grid) -> list[Word]:
    readings = [
        word
        for box in _lines_around(picture, board)
        for margin in _MARGINS
        for word in _words(picture, box, margin)
    ]
    return list(_agreed(readings))


def _words(picture: Image.Image, box: Array, margin: float) -> Iterator[Word]:
    _, top, _, bottom = box.tolist()
    text, height = "", bottom - top
    xs: list[float] = []
    line = read_line(picture, box, margin)
    if line.text.count("?") > len(line.text) / 2:  # not text at all
        return
    for character, (before, x) in zip(line.text, pairwise([np.inf, *line.places]), strict=True):
        if x - before > 1.15 * height:
            text, xs = text + " ", [*xs, x]
        text, xs = text + character, [*xs, x]
    for found in _WORD.finditer(text):
        left, right = xs[found.start()] - height / 4, xs[found.end() - 1] + height / 4
        yield Word(found[0].replace(" ", ""), left, right, (top + bottom) / 2, height)


def _agreed(readings: list[Word]) -> Iterator[Word]:
    """For each place, the longest word that was read twice, or ? if another number was too."""
    twice = []
    for _, group in groupby(sorted(readings), lambda it: it.text):
        alike = list(group)
        twice += [word for word in alike if sum(_overlap(it, word) for it in alike) > 1]
    waiting = sorted(twice, key=lambda it: ("?" in it.text, -len(it.text), it.height))
    while waiting:
        word = waiting[0]
        rivals = [it.text for it in waiting if _overlap(it, word) and _NUMBER.fullmatch(it.text)]
        waiting = [it for it in waiting if not _overlap(it, word)]
        is_disputed = any(it not in word.text for it in rivals)
        yield word._replace(text="?") if is_disputed else word


def _overlap(one: Word, other: Word) -> bool:
    return one.is_level_with(other) and one.gap_to(other) < 0


def _lines_around(picture: Image.Image, board: Grid) -> Array:
    """Boxes (left, top, right, bottom) that may hold a line of text, the nearest first."""
    size = pitch(board.xs)
    inner = np.array([board.xs[0], board.ys[0], board.xs[-1], board.ys[-1]])
    outer = (
        (inner + _REACH * max(size, 24) * np.array([-1, -1, 1, 1]))
        .clip(0, picture.size * 2)
        .astype(int)
    )
    near = picture.crop(outer.tolist())
    red, green, _ = (np.asarray(it, np.int16) for it in near.split())
    grey = np.asarray(near.convert("L"))
    is_off_board = np.ones(grey.shape, bool)
    left, top, right, bottom = (inner - np.tile(outer[:2], 2)).astype(int).clip(0)
    is_off_board[top:bottom, left:right] = False
    inks = [red - green > 120, *(grey < it for it in _LEVELS), *(grey > it for it in _LEVELS)]
    boxes = np.concatenate([_lines(_blobs(ink & is_off_board), 3 * size) for ink in inks])
    boxes = boxes + np.tile(outer[:2], 2)
    _, distinct = np.unique(boxes // 2, axis=0, return_index=True)
    boxes = boxes[distinct]
    away = np.maximum(inner[:2] - boxes[:, 2:], boxes[:, :2] - inner[2:]).clip(0).sum(axis=1)
    return np.asarray(boxes[np.argsort(away, kind="stable")[:_MOST_LINES]], float)


def _blobs(ink: Mask) -> Array:
    """The boxes of the patches of ink. Gaps as small as those between segments are bridged."""
    ink = np.pad(ink, 1)
    ink[1:] |= ink[:-1].copy()
    ink[:, 1:] |= ink[:, :-1].copy()
    width = ink.shape[1] + 1
    flat = np.pad(ink, [(0, 0), (0, 1)]).ravel()
    starts, ends = (np.flatnonzero(flat[1:] != flat[:-1]) + 1).reshape(-1, 2).T
    # Each run of ink in a row touches a range of the runs in the next.
    first, last = (
        np.searchsorted(ends, starts + width),
        np.searchsorted(starts, ends + width, "right"),
    )
    counts = (last - first).clip(0)
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = first[upper] + np.arange(len(upper)) - (counts.cumsum() - counts)[upper]
    rows = starts // width
    runs = np.column_stack([starts % width - 1, rows - 1, ends % width - 2, rows - 1])
    return _joined(runs, upper, lower)


def _lines(blobs: Array, tallest: float) -> Array:
    """Joins blobs that stand side by side, as characters do."""
    widths, heights = (blobs[:, 2:] - blobs[:, :2]).T
    blobs = blobs[(heights >= _LEAST_HEIGHT - 2) & (heights <= tallest) & (widths < 10 * heights)][
        :1000
    ]
    left, top, right, bottom = blobs.T
    lesser, greater = (pick.outer(bottom - top, bottom - top) for pick in (np.minimum, np.maximum))
    shared = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    gap = np.maximum.outer(left, left) - np.minimum.outer(right, right)
    joins = (shared > 0.7 * lesser) & (greater < 1.6 * lesser) & (gap < greater)
    lines = _joined(blobs, *np.nonzero(joins))
    widths, heights = (lines[:, 2:] - lines[:, :2]).T
    return np.asarray(
        lines[(heights >= _LEAST_HEIGHT) & (widths > 0.3 * heights) & (widths < 25 * heights)]
    )


def _joined(boxes: Array, ones: Array, others: Array) -> Array:
    """The box around each set of boxes that these pairs link."""
    roots = np.arange(len(boxes))
    while (roots[ones] != roots[others]).any():
        pairs = roots[ones], roots[others]
        np.minimum.at(roots, np.maximum(*pairs), np.minimum(*pairs))
        while (roots != roots[roots]).any():
            roots = roots[roots]
    whole = boxes.copy()
    for column, pick in enumerate([np.minimum, np.minimum, np.maximum, np.maximum]):
        pick.at(whole[:, column], roots, boxes[:, column])
    return whole[np.unique(roots)]
