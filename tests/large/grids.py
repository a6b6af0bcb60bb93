import numpy as np
from hypothesis import strategies as st


def random_grid(symbols, shape, seed=0):
    """A symbol that is given several times comes up that much more often."""
    return np.random.default_rng(seed).choice(np.frombuffer(symbols.encode(), np.uint8), shape)


def grids(*alphabets, most=9):
    sides = st.integers(1, most)
    return st.builds(
        random_grid, st.sampled_from(alphabets), st.tuples(sides, sides), st.integers(0, 2**32)
    )


def tiles(most=6):
    return st.tuples(st.integers(1, most), st.integers(1, most))
