"""`analyze` with no total of mines, against every layout of every total."""

import json

import numpy as np
import pytest
from hypothesis import given, settings

from gridwise import GridError, mines
from gridwise.mines.coach import proofs
from tests.mines.coach.verifier import verify
from tests.mines.solver.reference import cells, layouts, positions, view_of


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(proofs, "MAX_PROOF_SECONDS", 600)


@pytest.mark.slow
@settings(max_examples=150)
@given(positions(most_hidden=11))
def test_the_certain_cells_are_those_on_which_all_layouts_agree(position):
    view, _ = position
    hidden = cells(view < 0)
    every = [layout for count in range(len(hidden) + 1) for layout in layouts(view, count)]
    view[hidden[0]] = mines.FLAG
    found = mines.analyze(view)
    assert (found.probabilities, found.count) == (None, None)
    assert found.safe == [cell for cell in hidden if not any(cell in it for it in every)]
    assert found.mines == [cell for cell in hidden if all(cell in it for it in every)]
    assert found.wrong_flags == [cell for cell in found.safe if cell == hidden[0]]
    assert (found.hint.cell in found.safe) if found.safe else found.hint is None
    reasons = [mines.analyze(view, cell=cell).explanation for cell in found.safe + found.mines]
    for about in filter(None, [found.hint, *reasons]):
        steps = about.to_dict()["steps"]
        assert not any(step["uses_total"] for step in steps)
        verify(view, None, steps, about.cell, about.cell in found.mines, found.mines)


def test_a_cell_that_only_the_total_settles_is_left_open():
    view = view_of("1HHH")
    assert mines.analyze(view, 1).safe == [(0, 2), (0, 3)]
    found = mines.analyze(view)
    assert (found.safe, found.mines, found.hint) == ([], [(0, 1)], None)
    assert "0,1 is a mine" in " ".join(found.advice())
    about = mines.analyze(view, cell=(0, 3))
    assert about.explanation.verdict == "uncertain"
    assert json.loads(json.dumps(about.to_dict(), allow_nan=False))["explanation"]["risk"] is None


def test_a_proof_that_is_too_long_does_not_cite_a_total(monkeypatch):
    monkeypatch.setattr(proofs, "MAX_PROOF_STEPS", 0)
    reason = mines.analyze(view_of("HHH/121")).hint.reason
    assert "all the layouts" in reason
    assert "total" not in reason


def test_numbers_that_clash_are_named():
    with pytest.raises(GridError, match="cannot both be right"):
        mines.analyze(view_of("HH/23/HH"))


def test_the_usual_total_needs_a_usual_size_and_numbers_that_allow_it():
    view = np.full((9, 9), mines.HIDDEN)
    assert mines.analyze(view).usual_count == 10
    assert mines.analyze(view, 12).usual_count is None
    assert mines.analyze(view[1:]).usual_count is None
    view[1, 1] = view[5, 5] = 8
    assert mines.analyze(view).usual_count is None
