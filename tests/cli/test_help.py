import re

import pytest

from tests.cli.test_app import LEAVES

GROUPS = [[], ["mines"], ["words"], ["bombs"]]


@pytest.fixture
def help_of(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    return lambda *command: run(*command, "--help").out


@pytest.mark.parametrize("command", GROUPS + LEAVES, ids=" ".join)
def test_a_help_fits_80_columns_and_cuts_nothing_off(help_of, command):
    lines = help_of(*command).splitlines()
    assert not [line for line in lines if len(line) > 80]
    assert not [line for line in lines[1:] if re.search(r"[a-z]\.\.\.$", line)]


@pytest.mark.parametrize("command", LEAVES, ids=" ".join)
def test_every_option_is_explained_and_listed_once(help_of, command):
    entries = re.findall(r"^  (-.+?)(?: {2,}|\n {4,}|$)(.*)", help_of(*command), re.MULTILINE)
    assert not [flags for flags, text in entries if not text or text.startswith("[")]
    flags = [flag for flags, _ in entries for flag in re.findall(r"--[a-z-]+", flags)]
    assert "--help" in flags
    assert len(flags) == len(set(flags))


@pytest.mark.parametrize("command", LEAVES, ids=" ".join)
def test_a_help_offers_nothing_of_another_game(help_of, command):
    foreign = {
        "mines": ["--column", "--header", "wall=", "hole="],
        "bombs": ["--column", "--header", "hidden=", "hole="],
        "words": ["wall=", "hidden="],
    }.get(command[0], [])
    if command in (["words", "puzzle"], ["words", "book"], ["words", "board"]):
        foreign += ["--symbols", "--skip-lines"]
    text = help_of(*command)
    assert not [option for option in foreign if option in text]
