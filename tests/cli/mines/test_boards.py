"""mines new, reveal and convert."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from gridwise import mines

BOARD = "EEEEE\nEEMEE\nEEEEE\nEEEEE\n"
OPENED = "B1E1B\nB1M1B\nB111B\nBBBBB\n"


def test_new_repeats_with_the_seed_that_it_reports(run):
    first = run("mines", "new", "--preset", "expert")
    seed = first.err.split()[-1].rstrip(".")
    assert first.out == f"{mines.generate(16, 30, 99, seed=int(seed))}\n"
    assert run("mines", "new", "--preset", "expert", "--seed", seed, "--json").json["board"] == [
        list(row) for row in first.out.split()
    ]


@pytest.mark.parametrize(
    "size", [(9, 9, 10), (1, 5, 1), (5, 1, 1), (3, 2, 2), (2, 2, 3), (1, 1, 0)]
)
@pytest.mark.parametrize("flags", [(), ("--json",), ("--format", "stars"), ("--format", "id")])
def test_new_pipes_into_reveal(run, size, flags):
    rows, cols, count = size
    new = run("mines", "new", "--rows", rows, "--cols", cols, "--mines", count, "--seed", 3, *flags)
    game = mines.Game(mines.generate(*size, seed=3))
    game.reveal((0, 0))
    shown = run("mines", "reveal", "-", "--click", "0,0", stdin=new.out).out
    assert shown.removeprefix("Won:\n") == f"{game}\n"
    assert run("mines", "reveal", "-", "--click", "0,0", stdin=shown).out == shown


def test_reveals_chain_to_a_win_or_a_loss(run):
    first = run("mines", "reveal", "-", "--click", "3,0", stdin=BOARD)
    assert (first.status, first.out) == (0, OPENED)
    for click, state in [("0,2", "won"), ("1,2", "lost"), ("3,3", "playing")]:
        ran = run("mines", "reveal", "-", "--click", click, "--json", stdin=first.out)
        assert (ran.status, ran.json["state"]) == (0, state)
        assert run("mines", "convert", "-", "--json", stdin=ran.out).json == ran.json
    both = run("mines", "reveal", "-", "--click", "3,0", "--click", "0,2", stdin=BOARD)
    assert "won" in both.err


def test_the_click_comes_from_the_option_the_paste_or_the_start(run):
    paste = f"Input: board = {[list(row) for row in BOARD.split()]}, click = [3,0]"
    assert run("mines", "reveal", "-", stdin=paste).out == OPENED
    assert "X" in run("mines", "reveal", "-", "--click", "1,2", stdin=paste).out
    assert run("mines", "reveal", "5x4:0,3,u01000").out == OPENED
    assert run("mines", "reveal", "/".join(BOARD.split()), "--click", "3,0").out == OPENED


@pytest.mark.parametrize("suffix", ["txt", "json", "mbf", "csv", "npy"])
def test_the_start_is_saved_or_said_to_be_dropped(run, suffix):
    new = run("mines", "new", "--seed", 1, "--start", "4,5", "--opening", "-o", f"a.{suffix}")
    assert (new.out, "Start at 4,5" in new.err) == ("", True)
    assert ("drops the start cell" in new.err) == (suffix != "json")
    board = mines.read_board(f"a.{suffix}")
    assert str(board) == str(mines.generate(9, 9, 10, seed=1, start=(4, 5), opening=True))
    assert board.start == ((4, 5) if suffix == "json" else None)


def test_a_no_guess_board_keeps_its_start_and_its_promise(run):
    new = run("mines", "new", "--no-guess", "--seed", 2, "--json")
    opened = run("mines", "reveal", "-", "--json", stdin=new.out).json
    row, col = new.json["start"]
    assert f"Start at {row},{col}" in new.err
    assert (opened["board"][row][col], opened["no_guess"]) == ("B", True)


def test_convert(run):
    assert run("mines", "convert", "3x2:u08", "a.mbf").status == 0
    assert Path("a.mbf").read_bytes() == bytes([3, 2, 0, 1, 1, 1])
    assert run("mines", "convert", "a.mbf", "--format", "stars").out == "...\n.*.\n"
    assert run("mines", "convert", "-", "--mines", 1, stdin="1H\n").out == "2x1x1\n1H\n"
    position = run("mines", "convert", "-", "--to", "mine", stdin=OPENED)
    assert position.out == "5x4x1\n01H10\n01H10\n01110\n00000\n"
    assert "drops where the mines are" in position.err
    assert "--from letters" in run("mines", "convert", "M1/#1", "--symbols", "hidden=#").err
    assert run("mines", "convert", "a.mbf", "-o", "a.svg").status == 0
    assert "<svg" in Path("a.svg").read_text()


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("new --rows 1000000 --cols 1000000 --mines 1", "", "limit"),
        ("new --rows 2 --cols 2 --mines 5", "", "at most 4"),
        ("new --rows 300 --cols 2 --mines 5 -o a.mbf", "", "at most 255"),
        ("new --format yaml", "", "unknown format 'yaml'"),
        ("new --format id --json", "", "both JSON and id"),
        ("new --format id -o a.png", "", "picture"),
        ("new -o a.doc", "", "must end in"),
        ("reveal -", BOARD, "--click"),
        ("reveal - --click 4,0", BOARD, "off the 4x5"),
        ("reveal - --click -1,0", BOARD, "off the 4x5"),
        ("reveal - --click 0,0", "2x1x1\n1H\n", "position"),
        ("reveal -", 'board = ["EE"], click = [0]', "click must be"),
        ("reveal - --click 0,0", "", "standard input: there is no grid"),
        ("reveal absent.txt --click 0,0", "", "absent.txt: No such file"),
        ("convert - -o a.mbf", "2x1x1\n1H\n", "position"),
        ("convert - --mines 2", BOARD, "the board has 1"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(run, command, stdin, message):
    ran = run("mines", *command.split(), stdin=stdin)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
    assert not list(Path().iterdir())


def test_a_binary_board_through_real_pipes_in_an_ascii_locale():
    gridwise = [sys.executable, "-m", "gridwise", "mines"]
    settings = {"capture_output": True, "env": os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}}
    new = subprocess.run([*gridwise, "new", "--seed", "1", "--format", "mbf"], **settings)
    back = subprocess.run([*gridwise, "convert", "-"], input=new.stdout, **settings)
    assert back.stdout.decode() == f"{mines.generate(9, 9, 10, seed=1)}\n"
