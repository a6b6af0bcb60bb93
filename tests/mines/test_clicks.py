import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError, mines
from gridwise.mines.clicks import three_bv


@pytest.mark.slow
@given(st.integers(1, 20), st.integers(1, 20), st.floats(0, 0.3), st.integers(0, 10**6))
@settings(max_examples=300)
def test_agrees_with_clicking_zeros_first(rows, cols, density, seed):
    field = mines.generate(rows, cols, int(rows * cols * density), seed=seed)
    game = mines.Game(field)
    for cell in [*np.argwhere(field.cells == 0), *np.argwhere(~field.mask)]:
        game.reveal(cell)
    assert three_bv(field) == len(game.moves)


def test_needs_a_field():
    with pytest.raises(GridError, match="expected a Field"):
        three_bv([[0]])
