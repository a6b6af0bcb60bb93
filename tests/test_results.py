"""Each command's JSON and picture come from one library call."""

import copy
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

import gridwise
from gridwise import GaveUp, GridError, bombs, large, mines, words
from gridwise.picture.drawable import Drawable
from tests.release import samples

LETTERS, BOMBS = ["PERS", "LATE"], ["0EWW", "EEEE", "0E0E"]
LIST = ["plate", "late", "zoo"]
CALLS = {
    "words find PERS/LATE pea": lambda: words.find_path(LETTERS, "pea", ignore_case=True),
    "words solve PERS/LATE --words -": lambda: words.solve(LETTERS, LIST, ignore_case=True),
    "words solve PERS/LATE --words - --lines": lambda: words.solve(
        LETTERS, LIST, rules="lines", ignore_case=True
    ),
    "words solve PERS/LATE --boggle": lambda: words.solve(
        LETTERS, rules="boggle", ignore_case=True
    ),
    "bombs best 0EWW/EEEE/0E0E": lambda: bombs.best(BOMBS),
    "bombs plan 0EWW/EEEE/0E0E --bombs 2": lambda: bombs.plan(BOMBS, 2),
    "bombs plan 0EWW/EEEE/0E0E --all": lambda: bombs.plan_all(BOMBS),
    "mines new --seed 7": lambda: mines.generate(9, 9, 10, seed=7),
    "mines reveal EEM/EEE --click 0,0": lambda: mines.reveal(mines.read_board("EEM\nEEE"), (0, 0)),
    "mines analyze 1H/HH --mines 1": lambda: mines.analyze([[1, -1], [-1, -1]], 1),
    "mines simulate --games 3 --seed 1": lambda: mines.simulate(16, 30, 99, games=3, seed=1),
}


@pytest.mark.parametrize("command", CALLS)
def test_json_is_to_dict(run, command):
    assert run(*command.split(), "--json", stdin="\n".join(LIST)).json == CALLS[command]().to_dict()


@pytest.mark.parametrize("command", [command for command in CALLS if "simulate" not in command])
def test_save_picture(command, tmp_path):
    result = CALLS[command]()
    for name in "x.png", "x.SVG":
        gridwise.save_picture(result, tmp_path / name)
    assert (tmp_path / "x.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "x.SVG").read_text("utf-8").startswith("<svg")


@pytest.mark.parametrize(
    ("result", "name"), [(None, "x.png"), ([(0, 0)], "x.svg"), (samples.game(), "x.jpg")]
)
def test_what_has_no_picture_is_refused(result, name, tmp_path):
    with pytest.raises(GridError, match="picture"):
        gridwise.save_picture(result, tmp_path / name)
    assert not list(tmp_path.iterdir())


def results():
    game = samples.lost_game()
    view = [[0, -1], [-1, -1], [-1, -1]]
    return [
        *(call() for call in CALLS.values()),
        game,
        samples.puzzle(),
        mines.Board.of(game),
        mines.hint(view, 1),
        mines.explain_cell(view, 1, (2, 0)),
        mines.review(game),
        mines.LazyField(6, 7, 8, seed=9),
        words.find_lines(["ab"], ["ba"]),
        words.best_board(2, 2, ["tea"], seed=1),
        bombs.best(np.array([list("E0E")])),
        large.best(BOMBS),
        large.find_path(LETTERS, "PER"),
    ]


def copies(value):
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in protocols]
    own = [value.copy()] if isinstance(value, list) else []
    return [copy.copy(value), copy.deepcopy(value), *own, *pickled]


def test_a_copy_or_pickle_of_a_result_keeps_its_data_and_its_picture():
    for result in results():
        data = json.loads(json.dumps(result.to_dict()))
        for back in copies(result):
            assert type(back) is type(result)
            assert back.to_dict() == data
            if isinstance(result, Drawable):
                assert back._repr_svg_() == result._repr_svg_()


def test_a_lexicon_and_the_errors_can_be_copied():
    for back in copies(words.Lexicon(["oath", "pea", "été"])):
        assert (list(back), back.has_prefix("ét")) == (["oath", "pea", "été"], True)
    for error in GridError("bad"), GaveUp("slow"):
        assert {(type(back), str(back)) for back in copies(error)} == {(type(error), str(error))}


def test_case_and_accents_can_be_ignored_in_every_search():
    grid, lexicon = ["CAFÉ"], words.Lexicon(["cafe", "Café"])
    for how, found in [({}, []), ({"ignore_case": True}, ["Café"])]:
        assert [match.word for match in words.find_all(grid, lexicon, **how)] == found
        assert [match.word for match in words.find_lines(grid, lexicon, **how)] == found
    assert words.find_path(grid, "CAFE", ignore_accents=True) == [(0, col) for col in range(4)]
    assert words.find_path(grid, "cafe", ignore_accents=True) is None
    assert words.find_path(["OEUF"], "œuf", ignore_case=True, ignore_accents=True)


def test_lines_have_a_time_limit():
    with pytest.raises(GaveUp):
        words.find_lines(["a" * 1000] * 1000, ["aa"], timeout=0)


def test_boggle_points_and_a_board_in_the_other_case():
    assert [words.boggle_points("é" * n) for n in range(10)] == [0, 0, 0, 1, 1, 2, 3, 5, 11, 11]
    for board, word in ("QIET", "quite"), ("qiet", "QUITE"), ("ÉTÉX", "été"):
        with pytest.raises(GridError, match=r"board 1, .*ignore_case=True"):
            words.boggle_scores(["zzzz", board], [word])
        assert words.boggle_scores([board], [word], ignore_case=True) == [words.boggle_points(word)]


USER_PROGRAM = """
import gridwise
from gridwise import bombs, mines, words

field = mines.generate(9, 9, 10, seed=1, opening=True)
game = mines.Game(field)
opened: int = game.reveal(field.start)
view: mines.View = game.view
cell: gridwise.Cell = mines.hint(view, 10).cell
grid: gridwise.Grid = ["ab"]
steps: list[gridwise.Step] = [*gridwise.explain.trace(lambda grid: grid[0][0], grid=grid)]
found: list[words.Match] = words.find_lines(grid, ["ab"])
print(words.find_all(grid, ["ab"]).to_dict(), game.changed.shape)
"""


@pytest.mark.slow
def test_a_users_program_passes_mypy(tmp_path):
    pytest.importorskip("mypy")
    exec(USER_PROGRAM, {})
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        "-c",
        USER_PROGRAM,
    ]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
