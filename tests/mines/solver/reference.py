"""Slow, plain versions of the solver's answers, which share no code with it."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

import numpy as np
from hypothesis import strategies as st

from gridwise import mines

SYMBOLS = {".": mines.HIDDEN, "H": mines.HIDDEN, "F": mines.FLAG, "*": mines.MINE}


def view_of(text):
    rows = text.split("/") if isinstance(text, str) else text
    return np.array([[SYMBOLS.get(c) or int(c) for c in row] for row in rows], np.int8)


def cells(mask):
    return [tuple(cell) for cell in np.argwhere(mask).tolist()]


@cache
def around(cell, shape):
    near = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
    return frozenset((r, c) for r, c in near if 0 <= r < shape[0] and 0 <= c < shape[1]) - {cell}


def layouts(view, count):
    """Every set of `count` hidden cells that meets the numbers."""
    numbers = [(around(cell, view.shape), view[cell]) for cell in cells(view >= 0)]
    return [
        layout
        for layout in map(frozenset, combinations(cells(view < 0), count))
        if all(len(near & layout) == number for near, number in numbers)
    ]


def wins_by_first_move(view, count):
    """For each hidden cell, how many layouts perfect play wins after opening it."""
    hidden = cells(view < 0)

    def after(group, cell):
        parts = defaultdict(list)
        for layout in group:
            if cell not in layout:
                parts[len(around(cell, view.shape) & layout)].append(layout)
        return [tuple(part) for part in parts.values()]

    @cache
    def wins(group):
        moves = [parts for cell in hidden if (parts := after(group, cell)) != [group]]
        return max([1, *(sum(map(wins, parts)) for parts in moves)])

    return {cell: sum(map(wins, after(layouts(view, count), cell))) for cell in hidden}


def logic_wins(field):
    """Whether comparing the numbers' sets of cells, and at last the count, clears the field."""
    shape, known, opened, safe = field.shape, set(), set(), {field.start}
    while True:
        assert all(field.cells[cell] != mines.MINE for cell in safe)
        opened |= safe
        facts = {
            (hidden, int(field.cells[cell]) - len(around(cell, shape) & known))
            for cell in opened
            if (hidden := around(cell, shape) - opened - known)
        }
        facts.add((frozenset(), 0))
        safe, found = set(), set()
        for (one, need), (other, other_need) in product(facts, repeat=2):
            if need - other_need == len(one - other):
                found |= one - other
                safe |= other - one
        if not safe and not found:
            return len(known) == field.count or len(opened) + field.count == field.cells.size
        known |= found


@st.composite
def positions(draw, most_hidden=13):
    """(view, count): a small field with some of its safe cells open, in any pattern."""
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(2, 6))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    hidden = rng.permutation(rows * cols)[: rng.integers(2, most_hidden + 1)]
    mask = np.zeros((rows, cols), bool)
    mask.flat[hidden[: rng.integers(0, len(hidden))]] = True
    field = mines.Field.from_mask(mask)
    view = np.where(mask, 0, field.cells).astype(np.int8)
    view.flat[hidden] = mines.HIDDEN
    return view, field.count


def scattered(side, seed=0, share=0.4):
    """(field, view) with cells opened all over: far too tangled to count."""
    field = mines.generate(side, side, side * side * 3 // 10, seed=seed)
    shown = (np.random.default_rng(seed).random(field.shape) < share) & ~field.mask
    return field, np.where(shown, field.cells.astype(np.int8), np.int8(mines.HIDDEN))
