"""All that a command writes as JSON is either read back, or plainly a report."""

import json
import re
from pathlib import Path

import pytest

from gridwise import mines
from tests.release import samples

# A command that makes something, the one that reads it, and what both must agree on.
READ_BACK = {
    "mines new --no-guess --seed 1": ("mines convert saved.json", "board start seed no_guess"),
    "mines reveal EEM/EEE --click 0,0": ("mines convert saved.json", "board state"),
    "mines convert 1H/HH --mines 1": ("mines convert saved.json", "board mines"),
    "words puzzle w.txt --message hi": ("words puzzle saved.json", "grid answers message"),
    "words puzzle w.txt --copies 2": ("words puzzle saved.json", "puzzles"),
    "words book w.txt w.txt -o a.pdf": ("words book saved.json -o b.pdf", "puzzles pages"),
    "words board --seed 1": ("words solve saved.json --boggle", "score"),
}
# Each tells of an input that the user still has, or of options and a seed that make it again.
REPORTS = [
    "mines analyze 1H/HH --mines 1",
    "mines review game.json",
    "mines history",
    "mines stats",
    "mines simulate --preset beginner --games 1",
    "mines huge --size 2x2",
    "words find AB/CD ab",
    "words solve AB/CD --words ab,cd",
    "bombs best 0E/E0",
    "bombs plan 0E/E0 --all",
    "problems bomb",
    "explain dp --steps 1",
    "check bomb.py",
]


@pytest.fixture
def printed(run):
    Path("w.txt").write_text("cat\ndog\n")
    Path("game.json").write_text(samples.game().to_json())
    Path("bomb.py").write_text("def max_killed_enemies(grid):\n    return -1\n")
    return lambda command: run(*command.split(), "--json").json


def test_every_command_with_json_is_listed(run):
    def with_json(*names):
        usage, _, commands = run(*names, "--help").out.partition("Commands:")
        if "--json" in usage:
            yield " ".join(names)
        for name in re.findall(r"(?m)^  (\w+)", commands):
            yield from with_json(*names, name)

    found = list(with_json())
    listed = [*READ_BACK, *REPORTS]
    assert "words book" in found
    assert [name for name in found if not any(one.startswith(name) for one in listed)] == []


@pytest.mark.parametrize("command", READ_BACK)
def test_what_is_made_is_read_back(printed, command):
    reader, keys = READ_BACK[command]
    first = printed(command)
    Path("saved.json").write_text(json.dumps(first))
    again = printed(reader)
    for key in keys.split():
        assert again[key] == first[key]


def test_a_game_is_read_back():
    text = samples.game().to_json()
    assert mines.read_game(text).to_json() == text


@pytest.mark.parametrize("command", REPORTS)
def test_a_report_does_not_pass_for_a_saved_file(printed, command):
    assert not {"format", "version", "grid", "board", "puzzles"} & set(printed(command))
