from itertools import combinations

import pytest

from gridwise import GridError, mines
from gridwise.core.cells import neighbours
from gridwise.core.grids import cells_where
from tests.mines.play.players import Table, like_a_person
from tests.mines.play.test_session import WALL


def solution(drill):
    risks = mines.probabilities(drill.view, drill.count)
    return {
        name: [cell for cell in drill.cells if risks[cell] == risk]
        for name, risk in (("safe", 0), ("mines", 1))
    }


def check_drill(drill):
    right = solution(drill)
    assert right["safe"] or right["mines"]
    assert drill.check(**right) == []
    risks = mines.probabilities(drill.view, drill.count)
    assert (risks[drill.view == mines.FLAG] == 1).all()
    assert all(drill.view[cell] == mines.HIDDEN for cell in drill.cells)
    left_out = [each.explanation.cell for each in drill.check()]
    assert left_out == sorted(right["safe"] + right["mines"])
    wrong = {each.explanation.cell for each in drill.check(safe=drill.cells)}
    assert wrong == set(drill.cells) - set(right["safe"])


@pytest.mark.parametrize("pattern", mines.PATTERNS)
def test_a_fresh_drill_takes_its_pattern(pattern):
    drill = mines.Drills().drill(f"{pattern}/1")
    check_drill(drill)
    hint = mines.hint(drill.view, drill.count)
    assert pattern in (hint.kind, hint.steps[-1].pattern)
    assert mines.Drills().next(pattern).pattern == pattern


def test_drills_come_from_mistakes_the_latest_first(store):
    for seed in range(4):
        store.save(like_a_person("expert", seed, slips=1))
    misses = [(game, *miss) for game in mines.history() for miss in reversed(game._misses)]
    assert len(misses) >= 3
    for game, move, pattern in misses:
        drill = mines.Drills().next()
        before = mines.review(game).before(move).view
        assert (drill.is_own, drill.pattern) == (True, pattern)
        assert (drill.view.clip(-1) == before.clip(-1)).all()
        check_drill(drill)
        mines.Drills().answer(drill, **solution(drill))
    assert not mines.Drills().next().is_own


def test_a_wrong_answer_gets_the_proof_and_agrees_with_every_layout(store):
    Table.on(store, WALL).open((0, 1))
    drill, view = mines.Drills().next(), mines.review(mines.history()[0]).before(1).view
    layouts = [
        chosen
        for chosen in combinations(cells_where(view < 0), 2)
        if all(
            view[at] == len(set(neighbours(at, view.shape)) & set(chosen))
            for at in cells_where(view >= 0)
        )
    ]
    assert layouts == [((0, 1), (0, 3))]
    first, *rest = drill.check(safe=[(0, 1)])
    assert first.text.startswith("You marked 0,1 as safe. ")
    assert first.text.endswith(mines.explain_cell(view, 2, (0, 1)).reason)
    assert all(each.text.startswith("You left out") for each in rest)
    for answer in {"safe": [(2, 2)]}, {"safe": [(0, 1)], "mines": [(0, 1)]}, {"safe": [(9, 9)]}:
        with pytest.raises(GridError):
            drill.check(**answer)


def test_what_is_missed_comes_back_at_growing_gaps_until_it_is_learnt(store):
    practice, turns = mines.Drills(), []
    missed = practice.next("one number")
    practice.answer(missed)
    for turn in range(1, 80):
        drill = mines.Drills().next("one number")
        if drill.id == missed.id:
            turns.append(turn)
        practice.answer(drill, **{} if turns == [turn] else solution(drill))
    assert turns == [3, 6, 15, 46]


@pytest.mark.parametrize("id", ["", "1-1", "1-1/x", "../level/0", "nothing/1", "1-1/" + "9" * 5000])
def test_an_unknown_drill(id):
    with pytest.raises(GridError, match="no drill"):
        mines.Drills().drill(id)
