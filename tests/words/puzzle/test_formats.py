import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from gridwise import GridError, save_puzzles
from gridwise.formats.source import Document
from gridwise.picture.opening import is_picture
from gridwise.words import Match, Puzzle, make_puzzle
from gridwise.words.puzzle import masks
from gridwise.words.puzzle.formats import json_text, read_puzzles
from tests.words.puzzle.reference import SCRIPTS, SEA

# Every later release must read this.
VERSION_1 = """{"format": "gridwise-puzzle", "version": 1, "title": "Pets",
 "grid": [["C", "A", "T"], ["H", "", "I"], ["G", "O", "D"]], "words": ["CAT", "DOG"],
 "answers": [{"word": "CAT", "typed": "Cat", "cells": [[0, 0], [0, 1], [0, 2]]},
             {"word": "DOG", "typed": "dog!", "cells": [[2, 2], [2, 1], [2, 0]]}],
 "message": "HI", "directions": ["right", "left"], "language": "en", "seed": 5}"""


def test_version_1_reads_and_is_what_is_written():
    puzzle = Puzzle.from_json(VERSION_1)
    assert puzzle.answers[1] == Match("DOG", [(2, 2), (2, 1), (2, 0)])
    assert (puzzle.words, puzzle.title, puzzle.seed) == (["Cat", "dog!"], "Pets", 5)
    assert puzzle.message_cells == [(1, 0), (1, 2)]
    assert json.loads(puzzle.to_json()) == json.loads(VERSION_1)


def test_round_trips():
    puzzles = [
        make_puzzle(words, seed=1, language=language, message=words[0][:2], shape="circle")
        for language, words in SCRIPTS.items()
    ]
    assert read_puzzles(json_text(puzzles)) == puzzles
    with pytest.raises(GridError, match="8 puzzles"):
        Puzzle.from_json(json_text(puzzles))


@settings(max_examples=60)
@given(st.lists(st.text(min_size=1, max_size=5), min_size=1, max_size=4), st.text(max_size=3))
def test_any_text_is_refused_or_reads_back(words, message):
    try:
        puzzle = make_puzzle(words, 8, 8, seed=1, message=message)
    except GridError:
        return
    assert Puzzle.from_json(puzzle.to_json()) == puzzle


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "upgrade gridwise"),
        ("gridwise-puzzle", "other", "not a saved puzzle"),
        ('{"format"', '// pets\n{"format"', "not the JSON"),
        ('"seed": 5}', '"seed"', "not the JSON"),
        ('["C", "A", "T"]', '["C", "U", "T"]', "does not hold 'CAT'"),
        ('["C", "A", "T"]', '["C", "A"]', "equally long"),
        ('"H", ""', '"HH", ""', "one letter"),
        ("[0, 2]]", "[0, 3]]", "off the 3x3 grid"),
        ('"HI"', '"HO"', "do not spell the message"),
    ],
)
def test_a_damaged_file_is_refused(old, new, cause):
    with pytest.raises(GridError, match=cause):
        Puzzle.from_json(VERSION_1.replace(old, new))


@pytest.mark.parametrize("value", [None, True, -1.5, "", [], [[]], [None], [{}], {}, [[["x"]]]])
def test_any_field_of_the_wrong_kind_is_refused_or_harmless(value):
    saved = json.loads(VERSION_1)
    changes = [saved | {name: value} for name in (*saved, "puzzles")]
    changes += [
        saved | {"answers": [saved["answers"][0] | {name: value}]}
        for name in ("word", "typed", "cells")
    ]
    for changed in changes:
        try:
            puzzle = Puzzle.from_json(json.dumps(changed))
        except GridError:
            continue
        assert puzzle.answers[0] == Puzzle.from_json(VERSION_1).answers[0]


def test_text():
    lines = str(make_puzzle(SEA, 12, 12, seed=1, title="Sea")).split("\n")
    assert lines[:2] == ["Title: Sea", ""]
    assert [len(line.split()) for line in lines[2:14]] == [12] * 12
    assert lines[14:] == ["", "Words:", *SEA]


def test_text_keeps_a_shape_in_sight():
    assert str(Puzzle.from_json(VERSION_1)).split("\n")[2:5] == ["C,A,T", "H, ,I", "G,O,D"]


PLUS = [[False, True, False], [True, True, True], [False, True, False]]


@pytest.mark.parametrize(
    "text",
    [
        ".#.\n###\n.#.\n",
        "\n    #\r\n   ###\r\n    #  \r\n\r\n",
        ". # .\n# # #\n. # .\n",
        "  X\nX X X\n  X\n",
        "\ufeff,x,\nx,x,x\n,x,\n",
        "sep=;\n;x;\nx;x;x\n;x;\n",
        "0\t1\t0\n1\t1\t1\n0\t1\t0\n",
        "[[0,1,0],[1,1,1],[0,1,0]]\n",
        "·█·\n███\n·█·\n",
        "⬜⬛⬜\n⬛⬛⬛\n⬜⬛⬜\n",
    ],
)
def test_text_masks(text):
    assert masks.text_mask(Document(text.encode())).tolist() == PLUS


def test_an_unclear_text_mask_is_refused():
    with pytest.raises(GridError, match="which of"):
        masks.text_mask(Document(b"oxo\nxxx\noxo\n"))


@pytest.mark.parametrize(
    ("mode", "paper", "ink", "kind"),
    [
        ("1", 1, 0, "BMP"),
        ("L", 0, 255, "GIF"),
        ("RGB", "white", "yellow", "JPEG"),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255, 255), "PNG"),
        ("I;16", 60000, 9000, "PNG"),
    ],
)
def test_picture_masks(mode, paper, ink, kind):
    image = Image.new(mode, (200, 160), paper)
    for box in ((64, 16, 111, 143), (16, 64, 159, 95)):
        ImageDraw.Draw(image).rectangle(box, ink)
    packed = io.BytesIO()
    image.save(packed, kind)
    assert is_picture(packed.getvalue())
    grid = make_puzzle(["cat"], 3, 3, shape=masks.picture_mask(packed.getvalue())).grid
    assert (np.array(grid) != "").tolist() == PLUS
    with pytest.raises(GridError, match="cut off or damaged"):
        masks.picture_mask(packed.getvalue()[:60])


@pytest.mark.parametrize(("side", "cause"), [(50, "blank"), (8000, "limit")])
def test_pictures_that_make_no_mask(side, cause):
    packed = io.BytesIO()
    Image.new("1", (side, side)).save(packed, "PNG")
    with pytest.raises(GridError, match=cause):
        masks.picture_mask(packed.getvalue())


@pytest.mark.parametrize(("width", "filled"), [(2, True), (30, False)])
def test_an_outline_is_filled_and_a_stout_ring_is_not(width, filled):
    image = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(image).ellipse((10, 10, 190, 190), outline=0, width=width)
    packed = io.BytesIO()
    image.save(packed, "PNG")
    mask = masks.picture_mask(packed.getvalue())
    assert (mask[90, 90], mask[0, 90], mask[0, 0]) == (filled, True, False)


# Version 0.1 gave a name dot a cell, and wrote this.
WITH_DOTS = """{"format": "gridwise-puzzle", "version": 1, "title": "", "grid": [["l", "s", "·",
 "l", "a", "s"], ["c", "o", "l", "·", "l", "a"], ["l", "l", "a", "c", "o", "s"]],
 "words": ["col·la", "sol"], "answers": [{"word": "col·la", "typed": "col·la",
 "cells": [[1, 0], [1, 1], [1, 2], [1, 3], [1, 4], [1, 5]]}, {"word": "sol",
 "typed": "sol", "cells": [[0, 1], [1, 1], [2, 1]]}], "message": "l·l a",
 "directions": ["right", "down"], "language": null, "seed": 1}"""


def test_a_stored_puzzle_whose_name_dots_have_cells_opens_and_prints(tmp_path):
    puzzle = Puzzle.from_json(WITH_DOTS)
    assert puzzle.to_dict() == json.loads(WITH_DOTS)
    assert "".join(puzzle.grid[row][col] for row, col in puzzle.message_cells) == "l·la"
    for kind in ("pdf", "svg", "html", "txt"):
        save_puzzles(puzzle, tmp_path / f"old.{kind}", progress=None)
    assert (tmp_path / "old.html").read_text("utf-8").count('class="secret"') == 4
    assert len(make_puzzle(["col·la"]).answers[0].cells) == 5


def test_to_dict_is_plain_json_and_shares_nothing():
    puzzle = Puzzle.from_json(VERSION_1)
    assert puzzle.to_dict() == json.loads(VERSION_1)
    puzzle.to_dict()["grid"][0].clear()
    assert puzzle == Puzzle.from_json(VERSION_1)
