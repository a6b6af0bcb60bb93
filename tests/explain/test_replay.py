import random
import tracemalloc

import numpy as np
import psutil
import pytest

from gridwise.explain import make_lesson, replay
from gridwise.explain.frames import first_frame, frames
from gridwise.explain.pictures import Canvas
from gridwise.explain.replay import END, Replay


def faces(picture):
    return [picture.cell(*cell) for cell in np.ndindex(picture.shape)], picture.rings, picture.paths


def every_moment(method):
    """The plain way, with a picture of every step."""
    canvas = Canvas(method)
    for frame in [first_frame(method), *frames(method)]:
        canvas.write(frame)
        yield frame.examined, frame.note, faces(canvas.picture(frame))


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["bfs", "recursive", "lay", "sparse", "trie", "dp", "1091"])
def test_any_order_of_jumps_shows_the_true_moment(topic, monkeypatch):
    method, rng = make_lesson(topic).methods[-1], random.Random(topic)
    moments = [*every_moment(method)]
    monkeypatch.setattr(replay, "MAX_KEPT_FRAMES", 4)
    run, (one, other) = Replay(method), sorted(rng.sample(range(6, len(moments)), 2))
    for number in other, other - 3, END, len(moments) - 2, one, one + 1, one - 2, 0, 2:
        while not run.seek(number, rng.choice([-1, 60])):
            pass
        frame = run.frame
        assert frame.number == min(number, len(moments) - 1)
        assert run.finished == frame.is_last == (number >= len(moments) - 1)
        assert (frame.examined, frame.note, faces(run.picture())) == moments[frame.number]
    run.close()


@pytest.mark.slow
def test_memory_does_not_follow_the_length_of_a_search():
    before = set(psutil.Process().children())
    run = Replay(make_lesson("word", ["A" * 6] * 6, word="A" * 30 + "B").methods[0])
    tracemalloc.start()
    try:
        run.seek(2_000)
        [child] = set(psutil.Process().children()) - before
        ours, theirs = tracemalloc.get_traced_memory()[1], child.memory_info().rss
        run.seek(40_000)
        assert tracemalloc.get_traced_memory()[1] < 3 * ours
        assert child.memory_info().rss < theirs + 2**21
    finally:
        tracemalloc.stop()
        run.close()
