from gridwise.core.steps import finish
from gridwise.words.steps import backtrack


def test_steps_show_the_path_growing_and_shrinking():
    steps = [(step.cell, len(step.pending)) for step in backtrack(["AAB"], "AB")]
    assert steps == [
        ((0, 0), 1),
        ((0, 1), 1),
        ((0, 0), 0),
        ((0, 1), 1),
        ((0, 0), 1),
        ((0, 2), 2),
        ((0, 2), 2),
    ]


def test_answers():
    assert finish(backtrack(["ABC", "DEF"], "ABED")) == [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert finish(backtrack(["ABC", "DEF"], "ABA")) is None
    assert finish(backtrack([], "A")) is None


def test_a_long_path_meets_no_recursion_limit():
    assert len(finish(backtrack(["A" * 1200], "A" * 1200))) == 1200
