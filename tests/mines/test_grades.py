import json
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from gridwise import GaveUp, GridError, mines
from gridwise.mines.grades import DIFFICULTIES, grade
from gridwise.mines.solver import board_search
from tests.mines.solver.reference import around, cells, layouts


def certain_by_trial(view, count):
    fitting, hidden = layouts(view, count), set(cells(view < 0))
    return hidden.difference(*fitting), hidden.intersection(*fitting)


def certain_by_odds(view, count):
    risks = mines.probabilities(view, count)
    return set(cells((view < 0) & (risks == 0))), set(cells(risks == 1))


def reference_grade(field, certain=certain_by_odds):
    """The definition, rule by rule."""
    opened, known, stalls, compared = {field.start}, set(), 0, False
    everything = set(np.ndindex(field.shape))
    while len(opened) + field.count < len(everything):
        unknown = everything - opened - known
        numbers = [
            (near & unknown, int(field.cells[cell]) - len(near & known))
            for cell in opened
            if (near := around(cell, field.shape)) & unknown
        ]
        safe, found = set(), set()
        for own, need in [*numbers, (unknown, field.count - len(known))]:
            safe |= own if need == 0 else set()
            found |= own if need == len(own) else set()
        if not safe | found:
            compared = True
            for (a, a_needs), (b, b_needs) in permutations(numbers, 2):
                if a & b and a_needs - b_needs == len(a - b):
                    found |= a - b
                    safe |= b - a
        if not safe | found:
            stalls += 1
            view = np.full(field.shape, mines.HIDDEN)
            for cell in opened:
                view[cell] = field.cells[cell]
            safe, found = certain(view, field.count)
            if not safe:
                return None
        opened, known = opened | safe, known | found
    return "evil" if stalls > 2 else "hard" if stalls else "medium" if compared else "easy"


def test_tiny_boards_agree_with_trying_every_layout():
    seen = Counter()
    for seed in range(400):
        rows, cols, count = 2 + seed % 3, 4 + seed % 2, seed // 6 % 5
        field = mines.generate(rows, cols, count, seed=seed, start=(0, 1), opening=count < 3)
        seen[found := grade(field)] += 1
        assert found == reference_grade(field, certain_by_trial)
    assert set(seen) >= {None, "easy", "medium", "hard"}


@pytest.mark.parametrize(("board", "boards"), [((7, 7, 9), 300), ((12, 12, 24), 80)])
def test_random_boards_agree_with_the_definition(board, boards):
    fields = [mines.generate(*board, seed=seed, opening=True) for seed in range(boards)]
    grades = [grade(field) for field in fields]
    assert grades == [reference_grade(field) for field in fields]
    assert set(grades) >= {None, "easy", "medium", "hard"}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("board", [(9, 9, 10), (16, 16, 40), (16, 30, 99), (12, 12, 55)])
def test_a_board_has_the_grade_that_was_asked_for(board, difficulty):
    for seed, start in enumerate([None, (0, 0), (3, 8)]):
        field = mines.generate(*board, seed=seed, start=start, difficulty=difficulty)
        assert reference_grade(field) == grade(field) == difficulty
        assert (field.no_guess, field.seed, field.cells[field.start]) == (True, seed, 0)
        assert start in (None, field.start)
        assert mines.Field(field.cells).count == field.count == board[2]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["medium", "hard", "evil"])
@pytest.mark.parametrize(
    ("board", "start"),
    [
        ((29, 29, 25), (14, 14)),
        ((29, 29, 25), (15, 2)),
        ((4, 210, 40), (3, 209)),
        ((60, 14, 30), None),
    ],
)
def test_a_corner_is_planted_in_a_large_board(board, start, difficulty, monkeypatch):
    monkeypatch.setattr(board_search, "WORK_BEFORE_PLANTING", 0)
    field = mines.generate(*board, seed=1, start=start, difficulty=difficulty)
    assert reference_grade(field) == difficulty
    assert (mines.Field(field.cells).count, field.cells[field.start]) == (board[2], 0)


def test_a_huge_board_is_graded():
    assert grade(mines.generate(600, 600, 70_000, seed=1, difficulty="evil")) == "evil"
    assert grade(mines.generate(600, 600, 70_000, seed=1, opening=True)) is None


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_3bv_floor_is_kept(difficulty):
    fields = [mines.generate(16, 30, 99, seed=seed, difficulty=difficulty) for seed in range(40)]
    assert np.mean([mines.three_bv(field) for field in fields]) >= 162


def test_a_seed_repeats():
    one, same, other = (mines.generate(16, 16, 40, seed=s, difficulty="Evil") for s in (1, 1, 2))
    assert one == same != other


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "difficulty"),
    [((3, 3, 0), "medium"), ((4, 4, 2), "evil"), ((1, 9, 2), "evil"), ((5, 5, 16), "hard")],
)
def test_a_grade_that_is_out_of_reach(board, difficulty):
    with pytest.raises(GaveUp, match=f"found no {difficulty} .* out of reach at this size"):
        mines.generate(*board, difficulty=difficulty)


def test_tathams_boards_need_no_guess(shared):
    for case in json.loads((shared / "cases/tatham-ids.json").read_bytes()):
        field = mines.Field.from_mask([[c == "*" for c in row] for row in case["layout"]])
        assert grade(field, start=(case["start_row"], case["start_col"])) in DIFFICULTIES


def test_the_start_decides_the_grade():
    field = mines.Field.from_mask([[0, 0, 1, 0]])
    assert (grade(field, start=(0, 0)), grade(field, start=(0, 1))) == ("easy", "hard")
    with pytest.raises(GridError, match=r"no start: give start=\.\.\."):
        grade(field)
    with pytest.raises(GridError, match=r"start \(0, 2\) holds a mine"):
        grade(field, start=(0, 2))
    with pytest.raises(GridError, match="expected a Field"):
        grade([[0, 1]])


@pytest.mark.parametrize("difficulty", ["expert", "", 3, ["easy"]])
def test_an_unknown_difficulty(difficulty):
    with pytest.raises(GridError, match="difficulty must be easy, medium, hard or evil"):
        mines.generate(9, 9, 10, difficulty=difficulty)


def test_progress_rises_and_can_stop_the_search():
    heard = []
    mines.generate(16, 30, 99, seed=1, difficulty="evil", progress=lambda *both: heard.append(both))
    assert len(heard) > 1
    assert heard == sorted(heard)
    assert all(done <= total for done, total in heard)
    with pytest.raises(ZeroDivisionError):
        mines.generate(16, 30, 99, no_guess=True, progress=lambda done, total: 1 / 0)


def test_time_limits():
    with pytest.raises(GaveUp, match="time limit"):
        mines.generate(500, 500, 50_000, difficulty="evil", timeout=0)
    with pytest.raises(GaveUp, match="time limit"):
        grade(mines.generate(500, 500, 10_000, seed=1, opening=True), timeout=0)


def test_a_board_too_small_for_more_clicks_is_not_searched_to_the_end():
    heard = []
    options = {"seed": 6, "start": (1, 1), "progress": lambda *both: heard.append(both)}
    assert grade(mines.generate(4, 5, 3, difficulty="easy", **options)) == "easy"
    assert max(done / total for done, total in heard if done < total) < 0.2
