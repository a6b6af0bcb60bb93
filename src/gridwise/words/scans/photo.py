"""Reads a picture: finds its grids, names their letters, and reads the list."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_SCAN_SIDE
from gridwise.words.rules import BOGGLE_SIDE
from gridwise.words.scans.flat import FlatGrid, flat_grid, with_hidden_lines
from gridwise.words.scans.glyphs import glyphs_of
from gridwise.words.scans.ink import Lattice, lattices, resized
from gridwise.words.scans.lattice import (
    as_rows,
    from_corner,
    reading_order,
    shape_of,
    without_rulers,
)
from gridwise.words.scans.letters import UNREAD, best_turn, name_dice, name_glyphs
from gridwise.words.scans.lists import word_list
from gridwise.words.scans.margins import phrases_around
from gridwise.words.scans.scan import Scan
from gridwise.words.solution import solve

KEPT_SIDE = 2600
"""A picture with more pixels along a side is shrunk."""
MOST_TRIED = 12
LEGIBLE = 0.6
MOST_IN_DOUBT = 0.35
"""With a larger share of a word search in doubt, the other letters cannot be trusted either."""
MOST_FOREIGN = 0.05
"""More clear shapes that are no letters mean another script, in which a P is not a P."""
SAME_TYPE = 1.75
"""Sizes are rough, since blurred letters run together."""
CONFIRMING = 5
"""A listed word of so many letters is not in a grid by chance."""


class Found(NamedTuple):
    grid: FlatGrid
    """The right way up."""
    quarters: int
    """The turns that took."""
    lattice: Lattice
    legibility: float
    shrunk: float

    @property
    def weight(self) -> float:
        return self.lattice.weight * self.legibility**4


def find_grids(picture: Image) -> list[Found]:
    """In reading order. Of the lattices in one place, the largest that is legible counts."""
    shrunk = max(max(picture.size) / KEPT_SIDE, 1)
    grey = resized(np.asarray(picture.convert("L")), 1 / shrunk)
    tried: list[Found] = []
    ragged = 0.0
    for lattice in lattices(grey):
        if len(tried) == MOST_TRIED or any(lattice.weight < one.weight / 3 for one in tried):
            break
        rivals = [one for one in tried if _overlaps(one.grid, lattice)]
        if any(_outdoes(one, lattice) for one in rivals):
            continue
        # Where rows do not line up, a patch of them still may. It must not pass for the puzzle.
        if lattice.weight < 0.7 * ragged:
            break
        is_full = lattice.weight > 0.9 * math.prod(shape_of(lattice.cells))
        if (grid := flat_grid(grey, lattice)) is None:
            ragged = max(ragged, lattice.weight * is_full)
        elif max(grid.shape) <= MAX_SCAN_SIDE:
            grid = with_hidden_lines(grid, lattice)
            quarters, legibility = best_turn(grid)
            tried.append(Found(grid.turned(quarters), quarters, lattice, legibility, shrunk))
        elif is_full and best_turn(grid.corner(12))[1] > LEGIBLE:  # and not a texture
            raise GridError(f"the grid is past the limit of {MAX_SCAN_SIDE} cells a side")
    found: list[Found] = []
    for one in sorted(tried, key=lambda one: -one.weight):
        is_new = not any(_overlaps(other.grid, one.lattice) for other in found)
        if one.legibility > LEGIBLE and is_new and (not found or _is_alike(one, found[0])):
            found.append(one)
    if not found:
        return []
    across = found[0].grid.mapping.steps(0).across
    corners = [complex(one.grid.mapping(np.array(0j))) / across for one in found]
    return [found[at] for at in reading_order(corners, slack=3)]


def _offsets(grid: FlatGrid, lattice: Lattice) -> Array:
    """From a sample of the lattice's spots to the grid's nearest centres, in cells."""
    own = np.array([*grid.centres().values()])
    other = lattice.spots.centres[list(lattice.cells.values())][:: len(lattice.cells) // 20 + 1]
    step = max(map(abs, grid.mapping.steps(0)))
    return np.asarray(np.abs(own[:, None] - other).min(axis=0) / step)


def _overlaps(grid: FlatGrid, lattice: Lattice) -> bool:
    return bool(np.median(_offsets(grid, lattice)) < 1)


def _outdoes(tried: Found, lattice: Lattice) -> bool:
    """It is the same lattice again, or one that the new one can hardly beat."""
    is_same = tried.lattice.is_light == lattice.is_light and tried.legibility < LEGIBLE
    is_same &= len(lattice.cells) > 0.9 * len(tried.lattice.cells)
    return is_same or tried.weight > 0.9 * lattice.weight


def _is_alike(one: Found, main: Found) -> bool:
    """A list in a typewriter's font is a lattice too, but of another kind than the puzzles."""
    ratios = np.divide(one.grid.cell, main.grid.cell)
    return one.weight > main.weight / 3 and bool(np.all(np.abs(np.log(ratios)) < 0.25))


def read(found: Found, every: list[Found], original: Callable[[], Image]) -> Scan:
    """One of the grids of a page."""
    grid = found.grid
    glyphs = glyphs_of(grid, grid.centres())
    letters, unsure = name_glyphs(glyphs)
    letters = _without_scraps(without_rulers(letters), unsure)
    if max(grid.shape) <= BOGGLE_SIDE and len(unsure & letters.keys()) > 1:
        # They may be real dice. Such a board has no top, so it stays as the picture has it.
        as_taken = grid.turned(-found.quarters % 4)
        dice = glyphs_of(as_taken, as_taken.centres())
        if (named := name_dice(dice)) is not None:
            grid, glyphs, (letters, unsure) = as_taken, dice, named
    letters, unsure = _with_holes_settled(grid, letters, unsure & letters.keys())
    foreign = [cell for cell in letters.keys() & glyphs.keys() if letters[cell] == UNREAD]
    foreign = [cell for cell in foreign if glyphs[cell].is_clean]
    may_be_dice = max(shape_of(letters)) <= BOGGLE_SIDE
    is_blurred = not may_be_dice and len(unsure) > MOST_IN_DOUBT * len(letters)
    if is_blurred or len(foreign) > 1 + MOST_FOREIGN * len(letters):
        raise GridError(
            "too many of the grid's letters cannot be read: a picture must be sharp, "
            "and in the Latin alphabet"
        )
    rows = as_rows(letters)
    words = word_list(
        phrases_around(grid, [one.grid for one in every if one is not found]),
        rows,
        size_ratio=SAME_TYPE,
    )
    placed = from_corner({cell: cell for cell in letters})
    doubts = {cell for cell, old in placed.items() if old in unsure} - _confirmed(rows, words)
    centres = grid.centres()
    pixels = {cell: centres[old] * found.shrunk for cell, old in placed.items()}
    return Scan(rows, words, sorted(doubts), pixels, original)


def _without_scraps(letters: dict[Cell, str], doubts: set[Cell]) -> dict[Cell, str]:
    """A line along the edge with hardly a letter in it is a frame, a heading or a drawing."""
    for axis, pick in product((0, 1), (min, max)):
        edge = pick(cell[axis] for cell in letters)
        line = {cell for cell in letters if cell[axis] == edge}
        read = [cell for cell in line if letters[cell] != UNREAD]
        is_scrap = line <= doubts and len(read) <= shape_of(letters)[1 - axis] / 2
        if is_scrap and len(line) < len(letters):
            rest = {cell: letter for cell, letter in letters.items() if cell not in line}
            # The tip of a shape is a short line too.
            if not read or len(rest) > 0.9 * math.prod(shape_of(rest)):
                return _without_scraps(rest, doubts)
    return letters


def _with_holes_settled(
    grid: FlatGrid, letters: dict[Cell, str], doubts: set[Cell]
) -> tuple[dict[Cell, str], set[Cell]]:
    """A blank in a rectangle is a letter that glare hides. Ink beside a shape is decoration."""
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*letters, strict=True))
    blanks = set(product(rows, cols)) - letters.keys()
    corners = set(product((rows[0], rows[-1]), (cols[0], cols[-1])))
    if len(blanks) > 0.15 * len(rows) * len(cols) or corners <= blanks:
        unread = {cell for cell in letters.keys() - grid.found.keys() if letters[cell] == UNREAD}
        return {cell: letters[cell] for cell in letters.keys() - unread}, doubts - unread
    return letters | dict.fromkeys(blanks, UNREAD), doubts | blanks


def _confirmed(rows: list[list[str]], words: list[str] | None) -> set[Cell]:
    """The cells of the long words of the list. A misread letter would have broken them.

    An accent is not confirmed, since the model may mistake it in the list in just the same way.
    """
    if not words:
        return set()
    found = solve(rows, words, rules="lines", ignore_case=True).matches
    places = Counter(match.word for match in found)
    sure = [cells for word, cells in found if places[word] == 1 and len(cells) >= CONFIRMING]
    return {cell for cells in sure for cell in cells if rows[cell[0]][cell[1]].isascii()}
