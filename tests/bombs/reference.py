"""Blasts by walking, and grids to try them on."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def grids(draw, most=9):
    rows, cols = draw(st.integers(1, most)), draw(st.integers(1, most))
    symbols = st.sampled_from(draw(st.sampled_from(["0EW", "00EE", "000EEEW", "0EEEEW", "0WWE"])))
    return [[draw(symbols) for _ in range(cols)] for _ in range(rows)]


radii = st.none() | st.integers(0, 6)


def victims(grid, radius=None):
    """For each empty cell, in reading order, the enemies that a bomb there kills."""
    cells = {(r, c): symbol for r, line in enumerate(grid) for c, symbol in enumerate(line)}
    killed = {cell: set() for cell, symbol in cells.items() if symbol == "0"}
    for (row, col), enemies in killed.items():
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            for distance in range(1, 1 + (len(cells) if radius is None else radius)):
                cell = row + down * distance, col + right * distance
                if cells.get(cell, "W") == "W":
                    break
                if cells[cell] == "E":
                    enemies.add(cell)
    return killed


def best_by_sums(codes):
    """(cell, kills) of the best bomb of unlimited reach, or None; quick enough for large arrays."""

    def along_rows(lines):
        walls = lines == ord("W")
        walls[:, 0] = True
        segments = walls.cumsum().reshape(lines.shape)
        return np.bincount(segments.ravel(), (lines == ord("E")).ravel())[segments]

    kills = np.where(codes == ord("0"), along_rows(codes) + along_rows(codes.T).T, -1)
    return None if kills.max() < 0 else (divmod(kills.argmax(), codes.shape[1]), kills.max())


def random_codes(symbols, shape, seed):
    return np.random.default_rng(seed).choice(np.frombuffer(symbols.encode(), np.uint8), shape)


long_mixes = st.sampled_from(
    ["0", "0W", "0E", "EW", "0EW", "000000EEEW", "0" * 300 + "E", "0" * 99 + "E" * 99 + "W"]
)
