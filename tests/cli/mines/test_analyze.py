import numpy as np
import pytest

from gridwise import mines
from gridwise.draw.results import picture_of
from gridwise.draw.terminal import picture_lines
from tests.mines.solver.reference import scattered


def test_a_pipe_gets_the_odds_and_the_move(run):
    ran = run("mines", "analyze", "-", stdin="4x1x2\nH1HF\n")
    assert ran.status == 0
    assert ran.out.splitlines()[:2] == [
        "50.0%     1 50.0%  100%",
        "0 safe cells, 1 certain mine of 2.",
    ]
    assert "No cell is safe" in ran.out


def test_json_names_wrong_flags_and_counts_shown_mines(run):
    found = run("mines", "analyze", "F1?/HHH", "--mines", 1, "--json").json
    assert found["probabilities"] == [[0, 0, 1], [0, 0, 0]]
    assert found["wrong_flags"] == [[0, 0]]
    assert (found["hint"]["cell"], found["hint"]["numbers"]) == ([1, 0], [[0, 1]])


def test_does_not_peek_at_a_layout(run):
    assert run("mines", "analyze", "M1/EE", "--json").json["probabilities"][0][0] == 1 / 3


def test_a_finished_game(run):
    assert run("mines", "analyze", "M1/11", "--format", "letters", "--json").json["hint"] is None


def test_writes_a_picture(run, tmp_path):
    assert run("mines", "analyze", "HHHHH/H121H/HHHHH", "--mines", 2, "-o", "odds.svg").status == 0
    assert "certain mine" in (tmp_path / "odds.svg").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [([], "give --mines K"), (["--mines", 3], "must be 2"), (["--timeout", -1], "timeout")],
)
def test_bad_input(run, options, message):
    ran = run("mines", "analyze", "HHHHH/H121H/HHHHH", *options)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_tangle_exits_with_3(run):
    field, view = scattered(60)
    text = "\n".join(map("".join, np.array(list("012345678H"))[view]))
    assert run("mines", "analyze", "-", "--mines", field.count, stdin=text).status == 3


def test_any_cell_is_explained(run):
    analyze = "mines", "analyze", "HHHHH/H121H/HHHHH", "--mines", 2, "--cell"
    assert run(*analyze, "0,2", "--json").json["explanation"]["verdict"] == "safe"
    assert "0,1 cannot be proven safe or a mine: its risk is 50%" in run(*analyze, "0,1").out
    assert "--cell (9, 9) is off" in run(*analyze, "9,9").err


@pytest.mark.parametrize("colour", [True, False])
def test_an_expert_analysis_is_whole_at_80_columns(colour):
    game = mines.Game.deal(16, 30, 99, seed=1)
    game.reveal((8, 15))
    lines = picture_lines(picture_of(mines.analyze(game)), 80, colour=colour)
    text = ["".join(segment.text for segment in line) for line in lines]
    assert max(map(len, text)) <= 80
    assert not any("Only rows" in line for line in text)
    assert " 28" in text[0 if colour else 17]
