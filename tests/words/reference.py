"""Short answers that share no logic with the kernels, and random small grids to ask them about."""

from itertools import pairwise, product

import regex
from hypothesis import strategies as st

TILE_SETS = [
    ["A"],
    ["A", "B"],
    ["A", "B", "C"],
    ["A", "A", "A", ""],
    ["A", "A", "B", ""],
    ["A", "B", "AB", "AA", ""],
    ["Q", "u", "Qu", "A"],
    ["é", "e", "ж", "कि"],
]


@st.composite
def grids_and_words(draw, side=4, longest=8, count=1):
    tiles = st.sampled_from(draw(st.sampled_from(TILE_SETS)))
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    grid = [[draw(tiles) for _ in range(cols)] for _ in range(rows)]
    word = st.lists(tiles.filter(bool), min_size=1, max_size=longest).map("".join)
    return grid, draw(st.lists(word, min_size=1, max_size=count))


def backtrack(grid, word, diagonal):
    """The first path in reading order, or None."""
    rows = [[tile if isinstance(tile, str) else chr(tile) for tile in row] for row in grid]
    moves = [move for move in product((-1, 0, 1), repeat=2) if diagonal or 0 in move]

    def extend(path, rest, cells):
        for row, col in cells:
            is_free = 0 <= row < len(rows) and 0 <= col < len(rows[0]) and (row, col) not in path
            if is_free and (tile := rows[row][col]) and rest.startswith(tile):
                longer, near = [*path, (row, col)], [(row + r, col + c) for r, c in moves]
                if found := longer if rest == tile else extend(longer, rest[len(tile) :], near):
                    return found
        return None

    return extend([], word, product(range(len(rows)), range(len(rows[0]))))


def is_path(grid, word, path, diagonal):
    steps = {(abs(a - c), abs(b - d)) for (a, b), (c, d) in pairwise(path)}
    tiles = [grid[row][col] for row, col in path]
    return (
        steps <= ({(0, 1), (1, 0), (1, 1)} if diagonal else {(0, 1), (1, 0)})
        and len(set(path)) == len(path)
        and min(map(min, path)) >= 0
        and all(tiles)
        and "".join(tiles) == word
    )


def lines(grid, words):
    """Each (word, cells), with a place that reads both ways counted from its earlier end."""
    found = set()
    rows, cols = range(len(grid)), range(len(grid[0]))
    for row, col, down, right in product(rows, cols, (-1, 0, 1), (-1, 0, 1)):
        cells, text = (), ""
        while (down or right) and row in rows and col in cols and grid[row][col]:
            cells, text = (*cells, (row, col)), text + grid[row][col]
            if text in words:
                found.add((text, cells))
            row, col = row + down, col + right
    return {(w, at) for w, at in found if at <= at[::-1] or (w, at[::-1]) not in found}


def paths(grid, word, diagonal, wildcard=None):
    """Every path, by trying every way to go on. A wildcard takes one letter."""
    cells = list(product(range(len(grid)), range(len(grid[0]))))

    def extended(path, rest):
        if not rest:
            yield path
        for row, col in cells if rest else ():
            far = (abs(row - path[-1][0]), abs(col - path[-1][1])) if path else (0, 1)
            tile = regex.match(r"\X", rest)[0] if grid[row][col] == wildcard else grid[row][col]
            is_step = (max(far) if diagonal else sum(far)) == 1 and (row, col) not in path
            if is_step and tile and rest.startswith(tile):
                yield from extended([*path, (row, col)], rest[len(tile) :])

    return list(extended([], word))


def boggle_score(grid, words):
    points = {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}
    return sum(points.get(len(w), 11) for w in {*words} if len(w) > 2 and paths(grid, w, True))
