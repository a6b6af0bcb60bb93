"""Names each group of tiles that look alike, by its symbol and by the rules."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwise.core.arrays import Array, Mask
from gridwise.mines.field import FLAG, HIDDEN, MINE, View
from gridwise.mines.screenshots.blanks import sort_blanks, with_all_blanks
from gridwise.mines.screenshots.cropping import Margins
from gridwise.mines.screenshots.network import BLANK, CROSS, OTHER, QUESTION
from gridwise.mines.screenshots.rules import clashing, fits
from gridwise.mines.screenshots.tiles import Tiles, nearest, rims
from gridwise.mines.solver.numbers import beside, count_around, is_number

# A cost is the log of how many times less likely than the network's first choice a name is.
_CLEAR_LEAD = 2.5
"""What a reading needs over any other that fits the rules."""
_MOST_COST = 5
_MOST_READINGS = 200
_UNKNOWN = -3
_VALUES = np.array([*range(9), HIDDEN, FLAG, HIDDEN, MINE, FLAG, _UNKNOWN], np.int8)
"""In a view, for each of the network's labels. A cross marks a wrong flag."""


class Reading(NamedTuple):
    view: View
    """With MINE for a mine that is shown."""
    doubtful: Mask


class _Group(NamedTuple):
    cells: Mask
    options: list[tuple[float, int]]
    """Costs and values, the cheapest first."""


def name_tiles(tiles: Tiles, margins: Margins) -> Reading:
    """The cells in the margins, which are off the picture, count as hidden."""
    seen = np.pad(np.ones(tiles.labels.shape, bool), margins)
    tiles = with_all_blanks(tiles).padded(margins)
    labels = np.where(seen, tiles.labels, QUESTION)
    blank = labels == BLANK
    values = _VALUES.copy()
    if not (labels < BLANK).any():
        values[CROSS] = HIDDEN  # where a game that needs no guess says to start
    groups = list(_groups(tiles, seen & ~blank, values))
    view = np.full(blank.shape, HIDDEN, np.int8)
    for cells, ((_, value), *others) in groups:
        if value != _UNKNOWN and all(cost > _CLEAR_LEAD for cost, _ in others):
            view[cells] = value
    opened, doubtful = sort_blanks(view, blank, tiles.looks)
    doubtful = doubtful | (blank & (tiles.lead < 1))
    known = is_number(view), (blank & ~opened) | (view == FLAG)
    groups = [_with_background(group, tiles.looks, *known) for group in groups]
    view[opened] = 0
    view, unsure = _best_reading(view, groups, seen)
    if not (view == MINE).any():  # only a lost game crosses out its wrong flags
        unsure |= (labels == CROSS) & (view == FLAG)
    elif _some_mines_shown(view) and beside(is_number(view))[view == MINE].all():
        unsure |= view == MINE  # rather the flags of a skin that draws them as dots
    return Reading(view, doubtful | unsure)


def _with_background(group: _Group, looks: Array, numbers: Mask, covered: Mask) -> _Group:
    """A digit is unlikely on a tile like the hidden ones, and a flag on one like the numbers'."""
    cells, options = group
    if len(options) == 1:
        return group
    to_numbers, to_covered = (
        1 + np.median(nearest(rims(looks[cells]), rims(looks[others & ~cells])))
        for others in (numbers, covered)
    )
    if not np.isfinite(to_numbers + to_covered):
        return group
    opened = float(np.clip(4 * np.log(to_covered / to_numbers), -_CLEAR_LEAD - 1, _CLEAR_LEAD + 1))
    if opened > 0:
        costs = [cost + opened if it < 0 else cost for cost, it in options]
    else:
        costs = [cost - opened if 0 <= it < MINE else cost for cost, it in options]
    values = [value for _, value in options]
    return _Group(cells, sorted(zip([it - min(costs) for it in costs], values, strict=True)))


def _groups(tiles: Tiles, marked: Mask, values: Array) -> Iterator[_Group]:
    """The clearest tile that is left, with those much like it that the network can take for it."""
    odds = tiles.odds[marked]
    middles = tiles.pixels[marked][:, 4:-4, 4:-4].reshape(-1, 8, 2, 8, 2, 3)
    middles = middles.mean(axis=(2, 4), dtype=np.float32).reshape(-1, 64, 3)
    waiting = np.argsort(-tiles.lead[marked], kind="stable")
    while len(waiting):
        first = waiting[0]
        difference = ((middles[waiting] - middles[first]) ** 2).mean(axis=(1, 2))
        alike = difference <= 0.2 * middles[first].var(axis=0).mean()
        alike &= odds[waiting, odds[first].argmax()] > -_CLEAR_LEAD
        cells = np.zeros_like(marked)
        cells.flat[np.flatnonzero(marked)[waiting[alike]]] = True
        yield _Group(cells, _options(odds[waiting[alike]].mean(axis=0), values))
        waiting = waiting[~alike]


def _options(odds: Array, values: Array) -> list[tuple[float, int]]:
    costs = odds.max() - odds
    if costs[OTHER] == 0 and np.sort(costs)[1] > 1:
        return [(0, _UNKNOWN)]
    options = sorted((float(costs[values == it].min()), it) for it in set(values[:OTHER].tolist()))
    return [(cost, value) for cost, value in options if cost < _MOST_COST + _CLEAR_LEAD]


def _best_reading(base: View, groups: list[_Group], seen: Mask) -> tuple[View, Mask]:
    """The cheapest reading that fits, and the cells on which a close rival differs."""
    found: list[tuple[float, View]] = []
    first = None
    for count, (cost, view) in enumerate(_readings(base, groups)):
        first = view if first is None else first
        if (view == _UNKNOWN).any():
            return view, view == _UNKNOWN
        if cost > (min(it for it, _ in found) + _CLEAR_LEAD if found else _MOST_COST):
            break
        if count == _MOST_READINGS:
            close = [it.cells for it in groups if it.options[1:] and it.options[1][0] <= cost]
            return first, np.any(close, axis=0)
        if fits(view):
            found.append((cost + _oddness(view, seen), view))
    assert first is not None
    if not found:
        return first, clashing(first)
    least, best = min(found, key=lambda pair: pair[0])
    return best, np.any(
        [view != best for cost, view in found if cost < least + _CLEAR_LEAD], axis=0
    )


def _readings(base: View, groups: list[_Group]) -> Iterator[tuple[float, View]]:
    """Each way to choose an option for every group, the cheapest first."""
    base = base.copy()
    for cells, options in groups:
        base[cells] = options[0][1]
    groups = [group for group in groups if len(group.options) > 1]
    queue: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0, ())]
    while queue:
        cost, changes = heapq.heappop(queue)
        view = base.copy()
        for at, value in changes:
            view[groups[at].cells] = value
        yield cost, view
        for at in range(changes[-1][0] + 1 if changes else 0, len(groups)):
            (least, _), *others = groups[at].options
            for more, value in others:
                heapq.heappush(queue, (cost + more - least, (*changes, (at, value))))


def _oddness(view: View, seen: Mask) -> float:
    """A cost for what the rules allow but games seldom show."""
    cost = _MOST_COST if _some_mines_shown(view) else 0
    has_hidden_beside_zero = (seen & (view < 0) & beside(view == 0)).any()
    return cost + _CLEAR_LEAD if has_hidden_beside_zero else cost


def _some_mines_shown(view: View) -> bool:
    """A lost game shows either the mines that were hit, or all of them."""
    marked = count_around((view == MINE) | (view == FLAG))
    return bool((view == MINE).sum() > 2 and (is_number(view) & (view > marked)).any())
