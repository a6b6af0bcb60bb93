import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise.bombs.grid import checked_grid
from gridwise.explain import lessons, replay
from gridwise.explain.replay import END, Replay

LETTERS = ["ABAB", "BABA", "ABAC"]
METHODS = [
    *lessons.reveal_lesson(["EEEEE", "EEMEE", "EEEEE", "EEEEE"], (3, 0)).methods,
    *lessons.lay_lesson(3, 4, 6, 1).methods,
    *lessons.word_lesson(LETTERS, "ABABAC", shown=LETTERS).methods,
    *lessons.bomb_lesson(checked_grid(["0E00", "E0WE", "0E00"])).methods,
    *lessons.reveal_lesson(["EEEE", "EEEM", "EEEE"], (2, 0), recursive=True).methods,
    *lessons.sparse_lesson(3, 4, 4, 1).methods,
    *lessons.trie_lesson(LETTERS, ["AC", "ABB"], diagonal=False, shown=LETTERS).methods,
]


def faces(picture):
    return {cell: picture.cell(*cell)[1] for cell in np.ndindex(picture.shape)}


def every_moment(method):
    """The plain way, with a copy of everything at every step."""
    board, examined = faces(method.picture), 0
    moments = [(0, None, (), board)]
    for step in method.start():
        examined += step.examined
        board = board | {cell: method.written(text).text for cell, text in step.writes.items()}
        bomb = {step.pending[0]: "B"} if method.name == "brute-force" and step.pending else {}
        moments.append((examined, step.cell, tuple(step.pending), board | bomb))
    return moments


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
@settings(max_examples=25)
@given(jumps=st.lists(st.integers(0, 60) | st.just(END), max_size=12), hurried=st.booleans())
def test_any_order_of_jumps_shows_the_true_moment(method, jumps, hurried):
    moments = every_moment(method)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replay, "MAX_KEPT_FRAMES", 3)
        run = Replay(method)
    for number in jumps:
        while not run.seek(number, -1 if hurried else 60):
            pass
        frame = run.frame
        assert frame.number == min(number, len(moments))
        assert run.finished == frame.is_answer == (number >= len(moments))
        if not run.finished:
            seen = frame.examined, frame.cell, tuple(frame.pending), faces(run.picture())
            assert seen == moments[number]


def test_memory_does_not_follow_the_length_of_a_search():
    grid = ["A" * 6] * 6
    run = Replay(lessons.word_lesson(grid, "A" * 30 + "B", shown=grid).methods[0])
    tracemalloc.start()
    try:
        run.seek(2_000)
        early = tracemalloc.get_traced_memory()[1]
        run.seek(20_000)
        assert tracemalloc.get_traced_memory()[1] < 2 * early
    finally:
        tracemalloc.stop()
