"""Tells hidden cells from opened ones with no number. Both are blank, in colours of any kind.

The rules say which look cannot be opened: a 0 has no mine beside it, and opens its neighbours.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gridwise.core.arrays import Array, Mask
from gridwise.mines.field import FLAG, HIDDEN, View
from gridwise.mines.screenshots.network import BLANK, FLAGGED, OTHER
from gridwise.mines.screenshots.rules import fits
from gridwise.mines.screenshots.tiles import ALIKE, Tiles, distance, nearest, rims
from gridwise.mines.solver.numbers import beside, is_number

_MANY = 4
"""So many hidden cells of a look of their own, all of which could be 0, do not occur by chance."""
_SAME = 1 + ALIKE / 2
_MOST_LOOKS = 60


def with_all_blanks(tiles: Tiles) -> Tiles:
    """Corrects the network where the whole board shows that a tile has no symbol."""
    odds = tiles.odds.copy()
    odds[_only_noise(tiles) | _decorated(tiles)] = np.where(np.arange(OTHER + 1) == BLANK, 0, -10)
    return tiles._replace(odds=odds)


def _only_noise(tiles: Tiles) -> Array:
    """Faint symbols that are no more than the JPEG noise of other blank tiles."""
    surely_blank = (tiles.labels == BLANK) & (tiles.lead > 2.5)
    if not surely_blank.any():
        return np.zeros(surely_blank.shape, bool)
    contrast = np.ptp(tiles.pixels[:, :, 6:-6, 6:-6].mean(axis=4, dtype=np.float32), axis=(2, 3))
    faint = contrast < min(50, np.quantile(contrast[surely_blank], 0.95) * 1.5 + 8)
    return np.asarray(faint & (tiles.odds[..., BLANK] > -5))


def _decorated(tiles: Tiles) -> Array:
    """Hidden tiles with a dot or a pattern on them: there are too many for anything else."""
    odd = tiles.labels > FLAGGED
    if odd.mean() < 0.3 or not (tiles.labels < BLANK).any():
        return np.zeros_like(odd)
    middles = tiles.pixels[:, :, 4:-4, 4:-4]
    usual = np.median(middles[odd], axis=0)
    alike = (tiles.labels >= BLANK) & (abs(middles - usual).mean(axis=(2, 3, 4)) < ALIKE)
    return np.asarray(
        alike & (alike.mean() > (0.3 if (tiles.labels[alike] == OTHER).any() else 0.5))
    )


def sort_blanks(view: View, blank: Mask, looks: Array) -> tuple[Mask, Mask]:
    """The blank cells that are opened, and those in doubt. In `view` they are all HIDDEN."""
    numbers = is_number(view)
    if not numbers.any():
        return np.zeros_like(blank), np.zeros_like(blank)
    to_numbers = np.zeros(view.shape)
    to_numbers[blank] = nearest(rims(looks[blank]), rims(looks[numbers]))
    best = np.zeros_like(blank), blank
    for tolerance in (ALIKE, ALIKE / 2, ALIKE / 4):
        kinds = list(islice(_kinds(blank, looks, tolerance), _MOST_LOOKS + 1))
        if len(kinds) > _MOST_LOOKS:
            break
        opened, doubtful = _sorted(view, kinds, looks, to_numbers)
        if not doubtful.any():
            return opened, doubtful
        if tolerance == ALIKE:
            best = opened, doubtful
    return best


def _kinds(blank: Mask, looks: Array, tolerance: float) -> Iterator[Mask]:
    """Cells that are linked by small steps in looks, as in a gradient."""
    looks, waiting = looks.reshape(-1, *looks.shape[2:]), np.flatnonzero(blank)
    while len(waiting):
        cells, sources = np.zeros_like(blank), [waiting[0]]
        while sources and len(waiting):
            steps = distance(looks[sources.pop()], looks[waiting])
            cells.flat[waiting[steps <= tolerance]] = True
            sources += waiting[(steps <= tolerance) & (steps > tolerance / 8)].tolist()
            waiting = waiting[steps > tolerance]
        yield cells


def _sorted(view: View, kinds: list[Mask], looks: Array, to_numbers: Array) -> tuple[Mask, Mask]:
    """`to_numbers` is how far each blank cell is, in looks, from the background of any number."""
    hidden, opened, doubtful = np.zeros((3, *view.shape), bool)
    flags = rims(looks[view == FLAG])

    def to_hidden(cells: Mask) -> float:
        blanks = nearest(looks[cells], looks[hidden & ~cells])
        return 1 + float(np.median(np.minimum(blanks, nearest(rims(looks[cells]), flags))))

    def to_opened(cells: Mask) -> float:
        blanks = nearest(looks[cells], looks[opened & ~cells])
        return 1 + float(np.median(np.minimum(blanks, to_numbers[cells])))

    forced: list[Mask] = []
    free: list[Mask] = []
    for cells in kinds:
        around = np.where(beside(beside(cells)), view, HIDDEN)
        (free if fits(np.where(cells, 0, around)) else forced).append(cells)
    for cells in forced:
        hidden |= cells

    # Those most like the numbers go first: once they are opened, the others may no longer fit.
    for cells in sorted(free, key=lambda it: (it.sum() < _MANY, to_opened(it))):
        near_opened, near_hidden = to_opened(cells), to_hidden(cells)
        could_open = fits(np.where(opened | cells, 0, view))
        if not could_open:  # either these or those opened before, so the looks must be clear
            rival = to_opened(opened) if opened.any() else 0
            is_open, sure = False, near_hidden < near_opened or near_opened > 2 * rival
        elif near_opened <= _SAME < near_hidden or 4 * near_opened < near_hidden:
            is_open, sure = True, True
        elif beside(hidden)[cells].mean() > 0.5:  # such as the cell under the mouse
            is_open, sure = False, near_hidden < 2 * near_opened or near_opened > 3 * ALIKE
        elif beside(opened)[cells].mean() > 0.5:
            is_open, sure = True, 2 * near_hidden > near_opened or near_hidden > 2 * ALIKE
        elif 2 * near_opened < near_hidden:
            is_open, sure = True, True
        elif not opened.any() and near_hidden > 2 * ALIKE:  # each number may have its own colour
            is_open, sure = True, cells.sum() >= _MANY or near_hidden > 5 * ALIKE
        else:
            is_open, sure = False, 2 * near_hidden < near_opened
        (opened if is_open else hidden)[cells] = True
        doubtful |= cells & (not sure)

    # A wrong digit can force opened cells to be hidden, but they still look opened.
    for cells in forced:
        doubtful[cells] |= (to_numbers[cells] + 1 <= _SAME) & ~opened.any()
        apart = (hidden & ~cells).any() and not beside(hidden & ~cells)[cells].any()
        if apart and cells.sum() >= _MANY and not opened.any():
            doubtful |= cells & (
                2 * to_opened(cells) < to_hidden(cells) and cells.sum() < hidden.sum() / 2
            )
    doubtful |= _covered(hidden, kinds, looks)
    stranded = hidden & beside(opened)
    doubtful[stranded] |= nearest(looks[stranded], looks[hidden & ~stranded]) > 4 * ALIKE
    return opened, doubtful | _out_of_place(view, opened, hidden, to_numbers)


def _covered(hidden: Mask, kinds: list[Mask], looks: Array) -> Mask:
    """Cells unlike the hidden ones beside them. One is under the mouse; more are under a window."""
    usual = np.zeros_like(hidden)
    for cells in kinds:
        usual |= cells & hidden & (cells.sum() > 0.3 * hidden.sum())
    odd = hidden & ~usual & beside(usual)
    odd[odd.copy()] = nearest(looks[odd], looks[usual]) > 6 * ALIKE
    return np.asarray(odd & (odd.sum() > 1))


def _out_of_place(view: View, opened: Mask, hidden: Mask, to_numbers: Array) -> Mask:
    """A 0 beside hidden cells is rare. It may be a pressed cell, or the space around the board."""
    odd = opened & ~beside(opened | is_number(view))
    if (hidden & beside(opened)).sum() > 2:
        whole_lines = opened.all(axis=0, keepdims=True) | opened.all(axis=1, keepdims=True)
        odd |= opened & beside(hidden) & (whole_lines | (to_numbers > 2 * ALIKE))
    return odd
