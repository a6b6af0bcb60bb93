import io
import sys

import numpy as np
import pytest

from gridwise import mines
from gridwise.cli import main
from gridwise.picture.files import picture_of
from gridwise.picture.terminal import picture_lines
from tests.mines.screenshots.skins import SKINS, draw_window, position, under_a_tooltip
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
    [
        (["--rows", 4], "--rows is 4, but the board has 3 rows"),
        (["--mines", 3], "must be 2"),
        (["--timeout", -1], "timeout"),
    ],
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


def test_without_a_total_it_gives_what_is_certain_and_asks(run):
    ran = run("mines", "analyze", "HHHH/11HH")
    assert ran.status == 0
    assert ran.out.split()[:8] == ["?", "?", "0%", "?", "1", "1", "0%", "?"]
    assert "2 safe cells and 0 certain mines, whatever the total" in ran.out
    assert "1-1 pattern" in ran.out
    assert "--mines K" in ran.err
    found = run("mines", "analyze", "HHHH/11HH", "--json", "--cell", "0,0").json
    assert (found["probabilities"], found["explanation"]["risk"]) == (None, None)
    assert run("mines", "analyze", "HHHH/11HH", "-o", "certain.png").status == 0


BEGINNER = "/".join(["1HHHHHHHH", *["H" * 9] * 8])


@pytest.fixture
def at_terminal(monkeypatch, capsys, tmp_path):
    def run(typed, *args):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        for stream in sys.stdin, sys.stdout, sys.stderr:
            monkeypatch.setattr(stream, "isatty", lambda: True)
        main(["mines", *args])
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("y\n", "mines of 10."),
        ("11\n", "mines of 11."),
        ("n\n12\n", "mines of 12."),
        ("many\n99\n13\n", "mines of 13."),
        ("n\n\n", "whatever the total"),
        ("", "whatever the total"),
    ],
)
def test_a_terminal_offers_the_usual_total(at_terminal, typed, shown):
    text = at_terminal(typed, "analyze", BEGINNER)
    assert "the usual 10 mines" in text
    assert shown in text


def test_convert_writes_only_a_total_that_was_given(run, tmp_path):
    draw_window(position(9, 9, 11, moves=3), SKINS["xp"]).save(tmp_path / "shot.png")
    assert run("mines", "convert", "shot.png", "--json").json["mines"] is None
    ran = run("mines", "convert", "shot.png", "-o", "shot.mine")
    assert ran.status == 2
    assert "--mines K" in ran.err
    assert not (tmp_path / "shot.mine").exists()


@pytest.mark.parametrize("name", ["shot.png", "shot.txt", "shot"])
def test_a_picture_of_any_name_is_echoed_with_its_cells_in_doubt(run, tmp_path, name):
    rows = position(9, 9, 10, seed=3, moves=4)
    (tmp_path / name).write_bytes(under_a_tooltip(rows))
    ran = run("mines", "analyze", name)
    assert ran.status == 0
    assert "cannot be sure of the cells at 4,3 and 4,4" in ran.err
    assert f"{rows[3]}\n{rows[4][:3]}HH{rows[4][5:]}\n" in ran.err


def test_convert_asks_at_a_terminal(at_terminal, tmp_path):
    at_terminal("11\n", "convert", BEGINNER, "-o", "typed.mine")
    assert (tmp_path / "typed.mine").read_text().startswith("9x9x11")


def test_a_cropped_screenshot_needs_its_size(run, tmp_path):
    picture = draw_window(position(9, 9, 10, moves=3), SKINS["xp"])
    picture.crop((0, 0, picture.width, 104 + 7 * 24)).save(tmp_path / "shot.png")
    ran = run("mines", "analyze", "shot.png", "--mines", 10)
    assert ran.status == 2
    assert "--rows R and --cols C" in ran.err
    ran = run("mines", "analyze", "shot.png", "--rows", 9, "--cols", 9, "--json")
    assert ran.json["position"][7:] == ["H" * 9] * 2
