"""Names each glyph of a grid, and says which names are in doubt.

Each glyph is read in its row, and again in its column. Print repeats itself, so exact copies share
their readings, and each glyph is also compared with those that both readings are sure of.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import mode
from typing import NamedTuple

import cv2
import numpy as np

from gridwise.core.arrays import Array
from gridwise.core.cells import SIDES, Cell
from gridwise.words.rules import BOGGLE_SIDE
from gridwise.words.scans.alphabets import Alphabet, likeliest
from gridwise.words.scans.flat import LETTER, FlatGrid
from gridwise.words.scans.glyphs import REACH, Glyph, glyphs_of
from gridwise.words.scans.network import HEIGHT, Odds, read_glyphs

UNREAD = "?"
SURE = 0.95, 0.35
"""The least odds of a letter in each reading, and the most of any other."""
LIKELY = 0.4, 0.03
"""The same for a glyph that is the twin of one that is sure. A blurred Q is the twin of an O."""
TWIN = 0.96
"""The correlation of two prints of one letter."""
UNLIKE = 0.7
"""Below this, they are different shapes."""
COPY = 0.2
"""The most by which two copies differ at any point, as a share of full ink. A Q's tail is more."""
ALL_READ = 144
"""In a grid of no more glyphs, few are copies, and each is read."""
COPIES_READ = 2
"""In a larger one, so many copies of each shape are read, if they leave no doubt."""
ACCENT = 4
"""Pixels by which two prints of one letter may differ in width or height."""
SAMPLE = 10
LONGEST_WORD = 24

_TURN_ALIKE = {"M", "W", "N", "Z", "C", "U"}
_SHOWN = 29
"""Pixels above and below a glyph's centre that fill the line's height."""
_SQUEEZE = 0.8
"""Narrow letters are read as well, and sooner."""


class Named(NamedTuple):
    letters: dict[Cell, str]
    doubts: set[Cell]


def _steps(inks: Sequence[Array]) -> list[list[Odds]]:
    size = round(_SQUEEZE * HEIGHT * REACH / _SHOWN), HEIGHT
    shown = [np.ascontiguousarray(ink[REACH - _SHOWN : REACH + _SHOWN]) for ink in inks]
    shown = [cv2.resize(ink, size, interpolation=cv2.INTER_AREA) for ink in shown]
    words = np.array_split(range(len(shown)), -(-len(shown) // LONGEST_WORD))
    return [steps for word in words for steps in read_glyphs([shown[at] for at in word])]


def best_turn(grid: FlatGrid) -> tuple[int, float]:
    """The quarter turns clockwise that set a grid upright, and how legible it is, from 0 to 1."""
    # From the middle rows, so that the others need not be flattened.
    middle = sorted(grid.found)[max(len(grid.found) // 2 - 2 * SAMPLE, 0) :][: 4 * SAMPLE]
    cells = Random(0).sample(middle, min(len(middle), SAMPLE))
    if not cells or not (sample := glyphs_of(grid, cells).values()):
        return 0, 0
    odds = np.array([_best_odds([one.turned(turn).ink for one in sample]) for turn in range(4)])
    scores = odds.mean(axis=1)
    # The model reads vertical text too, so letters that are a quarter short of upright do as well.
    pairs = [1.1 * scores[turn] + scores[turn - 1] + 0.1 * (turn == 0) for turn in range(4)]
    best = int(np.argmax(pairs))
    may_be_dice = max(grid.shape) <= BOGGLE_SIDE
    return best, float(
        (scores[best] + odds.max(axis=0).mean()) / 2 if may_be_dice else scores[best]
    )


def _best_odds(inks: Sequence[Array]) -> list[float]:
    """Of each one's likeliest letter. A pattern of one or two shapes has none."""
    steps = _steps(inks)
    read = [likeliest([odds]) for odds in map(Alphabet.of(steps).odds, steps)]
    return [odds * (len(dict(read)) > 2) for _, odds in read]


def name_glyphs(glyphs: dict[Cell, Glyph]) -> Named:
    alphabet, readings = _read_twice(glyphs)
    letters = {cell: _vote(both) for cell, both in readings.items()}
    sure = {
        cell: letter
        for cell, letter in letters.items()
        if _agree(readings[cell], letter, SURE) and alphabet.has(letter)
    }
    clean = {cell: sure[cell] for cell in sure if glyphs[cell].is_clean}
    doubts = _outsize(glyphs, clean)
    shapes = _Shapes(glyphs, {cell: clean[cell] for cell in clean if cell not in doubts})
    for cell, letter in letters.items():
        likeness = shapes.likeness(cell)
        nearest, most = likeliest([likeness])
        own = likeness.get(letter, 0)
        if cell in sure:
            # With no other print of its letter, it can only be too like another letter.
            is_doubt = most > own + 0.01 if own else most > TWIN + 0.02
            is_doubt |= 0 < own < UNLIKE if glyphs[cell].is_clean else not own
        else:
            is_doubt = not (own == most > TWIN and _agree(readings[cell], letter, LIKELY))
            letters[cell] = _vote([*readings[cell], {nearest: 1.1 * (most > 0.85)}])
        if is_doubt:
            doubts.add(cell)
    return Named(letters, doubts)


def _read_twice(glyphs: dict[Cell, Glyph]) -> tuple[Alphabet, dict[Cell, list[Odds]]]:
    """Each glyph's odds across and down. If its first copies are sure, theirs serve for it."""

    def steps_of(cells: list[Cell]) -> dict[Cell, tuple[list[Odds], list[Odds]]]:
        by_row, by_column = sorted(cells), sorted(cells, key=lambda cell: cell[::-1])
        across = dict(zip(by_row, _steps([glyphs[cell].ink for cell in by_row]), strict=True))
        down = dict(zip(by_column, _steps([glyphs[cell].uncut for cell in by_column]), strict=True))
        return {cell: (across[cell], down[cell]) for cell in cells}

    groups = _copies(glyphs) if len(glyphs) > ALL_READ else [[cell] for cell in glyphs]
    steps = steps_of([cell for group in groups for cell in group[:COPIES_READ]])
    alphabet = Alphabet.of([steps[group[0]][0] for group in groups for _ in group])
    unsure = []
    for group in (group for group in groups if len(group) > COPIES_READ):
        readings = [alphabet.odds(one) for cell in group[:COPIES_READ] for one in steps[cell]]
        if _agree(readings, _vote(readings), SURE):
            steps |= dict.fromkeys(group[COPIES_READ:], steps[group[0]])
        else:
            unsure += group
    if unsure:
        # Among their neighbours, since a run of one letter is read badly.
        near = {(row + rows, col + cols) for row, col in unsure for rows, cols in SIDES}
        again = steps_of([*near.union(unsure).intersection(glyphs)])
        steps |= {cell: again[cell] for cell in unsure}
    return alphabet, {cell: [*map(alphabet.odds, steps[cell])] for cell in sorted(glyphs)}


def _copies(glyphs: dict[Cell, Glyph]) -> list[list[Cell]]:
    """The cells, in groups that look just the same. A glyph that other ink touches is alone."""
    groups: list[list[Cell]] = []
    firsts = np.empty((0, LETTER, LETTER), np.float32)
    for cell in (cell for cell in sorted(glyphs) if glyphs[cell].is_clean):
        shape = _centred(glyphs[cell].uncut, LETTER)
        differences = np.abs(firsts - shape).max(axis=(1, 2))
        if groups and differences.min() < COPY:
            groups[differences.argmin()].append(cell)
        else:
            groups.append([cell])
            firsts = np.append(firsts, [shape], axis=0)
    return groups + [[cell] for cell, glyph in glyphs.items() if not glyph.is_clean]


def _outsize(glyphs: dict[Cell, Glyph], known: dict[Cell, str]) -> set[Cell]:
    """Those that reach beyond another print of their letter. The model overlooks some accents."""
    sizes = {cell: cv2.boundingRect((glyphs[cell].ink > 0.4).view(np.uint8))[2:] for cell in known}
    least: dict[str, Array] = {}
    for cell, letter in known.items():
        least[letter] = np.minimum(least.get(letter, sizes[cell]), sizes[cell])
    return {cell for cell, letter in known.items() if (sizes[cell] - least[letter]).max() > ACCENT}


def name_dice(glyphs: dict[Cell, Glyph]) -> Named | None:
    """Each glyph in all four turns, which must leave one letter. None if they are no dice:
    one turn suits all, or many are a letter in no turn."""
    turns = [
        name_glyphs({cell: one.turned(turn) for cell, one in glyphs.items()}) for turn in range(4)
    ]
    never_read = set.intersection(*(turn.doubts for turn in turns))
    if len(never_read) > len(glyphs) / 4 or any(turn.doubts <= never_read for turn in turns):
        return None
    letters, doubts = {}, set()
    for cell in glyphs:
        sure = [turn.letters[cell] for turn in turns if cell not in turn.doubts]
        guesses = Counter(turn.letters[cell] for turn in turns if turn.letters[cell] != UNREAD)
        letters[cell] = mode([*sure, *guesses.elements()] or [UNREAD])
        # The right letter is read upright, and as vertical text too.
        repeated = {letter for letter, count in guesses.items() if count > 1}
        if not set(sure) == repeated == {letters[cell]} or letters[cell].upper() in _TURN_ALIKE:
            doubts.add(cell)
    return Named(letters, doubts)


def _vote(readings: list[Odds]) -> str:
    candidates = sorted({letter for reading in readings for letter in reading})
    letter, odds = likeliest([{one: sum(it.get(one, 0) for it in readings) for one in candidates}])
    return letter if odds > 0.1 else UNREAD


def _agree(readings: list[Odds], letter: str, bounds: tuple[float, float]) -> bool:
    least, most = bounds
    rivals = [odds for one in readings for other, odds in one.items() if other != letter]
    return max(rivals, default=0) < most and all(one.get(letter, 0) > least for one in readings)


def _centred(ink: Array, side: int) -> Array:
    """Around its centre of mass, at half the size."""
    ink = np.ascontiguousarray(ink, np.float32)
    moments = cv2.moments(ink)
    centre = [moments[name] / (moments["m00"] or 1) for name in ("m10", "m01")]
    cut = cv2.getRectSubPix(ink, (2 * side, 2 * side), centre)
    return np.asarray(cv2.GaussianBlur(cut, (0, 0), 1.1)[::2, ::2])


class _Shapes:
    """Compares a glyph with those whose letters are known."""

    _SIDE = 22
    _SLACK = 3

    def __init__(self, glyphs: dict[Cell, Glyph], known: dict[Cell, str]) -> None:
        cells = sorted(known, key=known.__getitem__)
        self._glyphs, self._rows = glyphs, {cell: row for row, cell in enumerate(cells)}
        self._letters, self._starts = np.unique([known[cell] for cell in cells], return_index=True)
        shapes = [_centred(glyphs[cell].ink, self._SIDE).ravel() for cell in cells]
        self._known = self._normalised(np.reshape(shapes, (len(known), self._SIDE**2)))

    def likeness(self, cell: Cell) -> Odds:
        """For each letter, the best correlation with another of its prints, at any small shift."""
        if not self._rows:
            return {}
        glyph = self._glyphs[cell]
        slack = 0 if glyph.is_clean else self._SLACK
        shape = _centred(glyph.ink if glyph.is_clean else glyph.uncut, self._SIDE + 2 * slack)
        shifts = np.lib.stride_tricks.sliding_window_view(shape, (self._SIDE, self._SIDE))
        best = (self._normalised(shifts.reshape(-1, self._SIDE**2)) @ self._known.T).max(axis=0)
        if cell in self._rows:
            best[self._rows[cell]] = 0
        return dict(
            zip(
                self._letters.tolist(),
                np.maximum.reduceat(best, self._starts).tolist(),
                strict=True,
            )
        )

    @staticmethod
    def _normalised(rows: Array) -> Array:
        rows = rows - rows.mean(axis=1, keepdims=True)
        return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))
