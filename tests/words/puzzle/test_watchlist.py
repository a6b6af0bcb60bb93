from hypothesis import given
from hypothesis import strategies as st

from gridwise.words.puzzle.placing.watchlist import Watchlist

SIDE = 6
WIDTH = SIDE + 2
words = st.lists(st.text("ab", min_size=1, max_size=5).map(tuple), max_size=4)


@given(words, words, st.lists(st.sampled_from([*"aaabb", ""]), min_size=SIDE**2, max_size=SIDE**2))
def test_every_word_through_a_cell_is_seen(listed, avoided, letters):
    grid = [""] * WIDTH**2
    cells = [row * WIDTH + col for row in range(1, SIDE + 1) for col in range(1, SIDE + 1)]
    for cell, letter in zip(cells, letters, strict=True):
        grid[cell] = letter
    sightings = {
        (line, word in listed or word[::-1] in listed)
        for word in listed + avoided
        for first in cells
        for stride in (1, WIDTH - 1, WIDTH, WIDTH + 1)
        if (line := range(first, first + len(word) * stride, stride))
        if tuple(grid[line.start : line.stop : stride]) in (word, word[::-1])
    }
    watchlist = Watchlist(listed, avoided)
    for cell in cells:
        expected = {sighting for sighting in sightings if cell in sighting[0]}
        assert set(watchlist.through(grid, WIDTH, cell)) == expected
        seen = set(watchlist.in_runs(grid, WIDTH, [cell]))
        assert {line for line, _ in expected} <= seen <= {line for line, _ in sightings}
