"""Gives each tile its value, from the networks' chances and the rules, or leaves it in doubt."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwise.core.arrays import Array, Mask
from gridwise.mines.field import FLAG, HIDDEN, MINE, View
from gridwise.mines.screenshots import context
from gridwise.mines.screenshots.cropping import Margins
from gridwise.mines.screenshots.network import BLANK, FLAGGED, LABELS, log_softmax
from gridwise.mines.screenshots.rules import fits
from gridwise.mines.screenshots.tiles import Tiles
from gridwise.mines.solver.numbers import beside, count_around, is_number

_SURE = 0.95
"""The chance that a value needs, among those that the rules allow."""
_UNLIKELY = 0.002
_RARE = 0.03
"""How much less likely a reading is if it puts a hidden cell beside a 0."""
_MOST_SETTLED = 60
"""How many groups of tiles the rules are asked about."""
_MOST_LOOKS = 6
_SAME = 3
"""The difference, in levels of colour, up to which two tiles look the same."""
_CROSSED, _UNKNOWN = -3, -4
_VALUES = np.array([*range(9), HIDDEN, FLAG, MINE, _CROSSED, _UNKNOWN], np.int8)
_SHOWS = {
    context.OUTSIDE: ("blank", "other"),
    context.OBSCURED: ("blank", "other"),
    context.COVERED: ("blank", "question", "other"),
    context.EMPTY: ("blank", "0"),
    context.NUMBER: tuple("12345678"),
    context.FLAGGED_CELL: ("flag",),
    context.SHOWN_MINE: ("mine",),
    context.CROSS: ("cross",),
}


class Reading(NamedTuple):
    view: View
    """With MINE for a mine that is shown, and HIDDEN for a cell in doubt."""
    doubtful: Mask


def name_tiles(tiles: Tiles, margins: Margins) -> Reading:
    """The cells in the margins, which are off the picture, count as hidden."""
    view = np.pad(np.full(tiles.kinds.shape[:2], HIDDEN, np.int8), margins, constant_values=HIDDEN)
    seen = np.pad(np.ones(tiles.kinds.shape[:2], bool), margins)
    digits = log_softmax(tiles.symbols[..., 1:9])
    alike = list(_alike_numbers(tiles, digits))
    for cells in alike:
        digits[cells] = log_softmax(digits[cells].mean(axis=0))
    chances = _value_chances(_weighed(tiles), np.exp(digits))
    chances[_hidden_alike(tiles, chances, margins)] = _VALUES == HIDDEN
    chances = np.pad(chances, [*margins, (0, 0)])

    best = _VALUES[chances.argmax(axis=2)]
    sure = (chances.max(axis=2) >= _SURE) & (best != _UNKNOWN)
    crossed = sure & (best == _CROSSED)
    view[sure & ~crossed] = best[sure & ~crossed]
    doubtful = seen & ~sure
    groups = [np.pad(cells, margins) & doubtful for cells in alike]
    # Twice over, since a cell that is settled may settle its neighbours.
    for cells in 2 * [*filter(np.any, groups), *_singly(doubtful)][:_MOST_SETTLED]:
        if doubtful[cells].all():
            hidden = seen & ~doubtful & ~crossed & (view == HIDDEN)
            if (value := _settled(view, hidden, cells, chances)) is not None:
                view[cells], doubtful[cells] = value, False

    if (view == MINE).any():  # a lost game crosses out its wrong flags
        view[crossed] = FLAG
    elif is_number(view).any():  # before the first click, a cross is where to start
        doubtful |= crossed
    doubtful |= _out_of_place(view, seen & ~doubtful, seen & (best == HIDDEN))
    view[doubtful] = HIDDEN
    return Reading(view, doubtful)


def _weighed(tiles: Tiles) -> Array:
    """The chances of the kinds, lessened for those that a tile's own symbol speaks against."""
    symbols, kinds = np.exp(tiles.symbols), tiles.kinds.copy()
    for kind, labels in _SHOWS.items():
        kinds[..., kind] *= symbols[..., [LABELS.index(it) for it in labels]].sum(axis=2) + 0.02
    return np.asarray(kinds / kinds.sum(axis=2, keepdims=True))


def _value_chances(kinds: Array, digits: Array) -> Array:
    """Of each of `_VALUES`. A tile that lies within the board is unknown if it seems outside."""
    others = kinds[..., [context.COVERED, context.FLAGGED_CELL, context.SHOWN_MINE, context.CROSS]]
    unknown = kinds[..., [context.OBSCURED]] + kinds[..., [context.OUTSIDE]] ** 2
    parts = kinds[..., [context.EMPTY]], kinds[..., [context.NUMBER]] * digits, others, unknown
    chances = np.concatenate(parts, axis=2)
    return np.asarray(chances / chances.sum(axis=2, keepdims=True))


def _hidden_alike(tiles: Tiles, chances: Array, margins: Margins) -> Mask:
    """Tiles that look the same as ones that the network calls hidden, and can be nothing else."""
    best = _VALUES[chances.argmax(axis=2)]
    numbers = np.where(is_number(best) & (best != 0) & (chances.max(axis=2) >= _SURE), best, HIDDEN)
    called_hidden = tiles.kinds[..., context.COVERED] > 0.5
    found, waiting = np.zeros_like(called_hidden), called_hidden.copy()
    for _ in range(_MOST_LOOKS):
        if not waiting.any():
            break
        one = tuple(np.argwhere(waiting)[waiting.sum() // 2])
        has_pattern = tiles.symbols[one][BLANK] < -3
        distance = np.sqrt(np.square(tiles.looks - tiles.looks[one]).mean(axis=(2, 3, 4)))
        # A pattern makes more of a slight shift. It is no symbol if it is on so many tiles.
        cells = (distance < (2 * _SAME if has_pattern else _SAME)) & (numbers == HIDDEN)
        waiting &= ~cells
        cells &= (best != FLAG) & (tiles.symbols[..., FLAGGED] < -2)
        if (cells & called_hidden).sum() < 2:
            continue
        if has_pattern and cells.mean() < 0.3:
            continue
        opened = np.pad(np.where(cells, 0, numbers), margins, constant_values=HIDDEN)
        if not fits(opened):
            found |= cells
    return found


def _alike_numbers(tiles: Tiles, digits: Array) -> Iterator[Mask]:
    """The clearest number that is left, with those much like it that could be the same digit."""
    middles = tiles.looks[:, :, 2:-2, 2:-2].reshape(*digits.shape[:2], -1, 3)
    waiting = tiles.kinds[..., context.NUMBER] > 0.5
    while waiting.any():
        first = np.unravel_index(
            np.where(waiting, digits.max(axis=2), -np.inf).argmax(), waiting.shape
        )
        difference = np.square(middles - middles[first]).mean(axis=(2, 3))
        cells = waiting & (difference <= 0.15 * middles[first].var(axis=0).mean())
        cells &= digits[..., digits[first].argmax()] > -2.5
        yield cells
        waiting &= ~cells


def _singly(cells: Mask) -> Iterator[Mask]:
    for at in np.flatnonzero(cells)[:_MOST_SETTLED]:
        yield np.arange(cells.size).reshape(cells.shape) == at


def _settled(view: View, hidden: Mask, cells: Mask, chances: Array) -> int | None:
    """The value of some like cells, if the rules leave only one that is at all likely."""
    mean = chances[cells].mean(axis=0)
    if hidden[beside(cells)].any():
        mean[_VALUES == 0] *= _RARE
    if (view[beside(cells)] == 0).any():
        mean[_VALUES == HIDDEN] *= _RARE
    for at in np.flatnonzero(mean[:9] > _UNLIKELY):
        mean[at] *= fits(np.where(cells, _VALUES[at], view))
    value = int(_VALUES[mean.argmax()])
    is_sure = mean.max() >= max(_SURE * mean.sum(), 0.2)
    return value if is_sure and value not in (_CROSSED, _UNKNOWN) else None


def _out_of_place(view: View, sure: Mask, hidden: Mask) -> Mask:
    """What the rules allow, but games seldom show."""
    # A 0 opens its neighbours. One that has not may be a cell that the mouse holds down.
    hidden, zero = hidden & (view == HIDDEN), view == 0
    stranded = hidden & (count_around(zero) > np.maximum(count_around(hidden), 1))
    odd = zero & beside(hidden & ~stranded)
    while (more := zero & beside(odd) & ~odd).any():
        odd |= more
    odd |= stranded
    # A lost game shows the mines that were hit, or all. Others may be flags that are drawn as dots.
    mines, numbers = view == MINE, is_number(view)
    some_missing = (numbers & (view > count_around(mines | (view == FLAG) | ~sure))).any()
    if mines.sum() > 2 and some_missing and beside(numbers)[mines].all():
        odd |= mines
    return np.asarray(odd)
