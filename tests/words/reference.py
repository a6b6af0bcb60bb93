"""Short answers that share no logic with the kernels, and random small grids to ask them about."""

from itertools import pairwise, product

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
