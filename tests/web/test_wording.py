"""A message names only the controls that its page has."""

import html
from importlib.resources import files

import pytest

from gridwise.core.errors import Message, Option
from gridwise.web.errors import sentence
from gridwise.web.wording import FILE_LABELS, LABELS

RAGGED = "a b\nc  d e"


def test_every_label_is_on_a_page():
    web = files("gridwise.web")
    pages = html.unescape("".join(page.read_text("utf-8") for page in (web / "pages").iterdir()))
    assert [label for label in LABELS.values() if f">{label}<" not in pages] == []
    opener = (web / "static" / "lib" / "files.js").read_text("utf-8")
    assert [key for key, label in FILE_LABELS.items() if f'{key}: "{label}"' not in opener] == []


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["no fit: give ", Option("ignore_case", True)], "No fit: tick “Ignore capitals”."),
        (["no fit: give ", Option("rows", 1)], "No fit: give “1” in “Rows”."),
        (["no fit: give ", Option("start", ...)], "No fit."),
        (["no fit: end it, or else give ", Option("column", 2)], "No fit: end it."),
        ([Option("max_score"), " is low"], "The max score is low."),
    ],
)
def test_an_option_is_named_by_its_label_or_its_advice_is_left_out(parts, expected):
    assert sentence(Message(*parts)) == expected


def test_a_file_has_controls_that_typed_text_has_not(api):
    of_file = api.post("words/read", content=RAGGED).json()["error"]["message"]
    typed = api.post("words/solve", json={"grid": RAGGED}).json()["error"]["message"]
    assert typed.endswith("all rows must be equally long.")
    advice = "if line 1 is a title, give “1” in “Lines above the grid”."
    assert of_file == f"{typed[:-1]}; {advice}"


def test_the_advice_on_symbols_can_be_followed(api):
    unknown = api.post("bombs/read", content="xE\nE0").json()["error"]["message"]
    assert unknown.endswith("“wall=x” or “enemy=x” or “empty=x” in “Symbols”.")
    spaced = "E E\nE0E"
    assert (
        "“empty=” in “Symbols”" in api.post("bombs/read", content=spaced).json()["error"]["message"]
    )
    read = api.post("bombs/read", params={"symbols": "empty="}, content=spaced)
    assert read.json()["grid"] == ["E0E", "E0E"]


@pytest.mark.parametrize("route", ["bombs/read", "words/read", "mines/read"])
@pytest.mark.parametrize("text", ["[]", "[[]]"])
def test_a_file_with_no_cells_is_refused(api, route, text):
    assert "no cells" in api.post(route, content=text).json()["error"]["message"]


@pytest.mark.parametrize("size", [{}, {"rows": 5}, {"cols": 3}, {"rows": 3, "cols": 5}])
def test_a_word_board_has_the_size_that_the_command_gives(api, run, size):
    flags = [text for name, side in size.items() for text in (f"--{name}", str(side))]
    expected = run("words", "board", "--seed", "1", "--json", *flags).json["grid"]
    assert api.post("words/board", json=size | {"seed": 1}).json()["grid"] == expected


def test_a_wrong_number_is_refused_in_plain_words(api):
    for given, wanted in ({"count": 2.5}, "a whole number"), ({"timeout": None}, "a number"):
        answer = api.post("bombs/plan", json={"grid": "0E", "count": 1} | given).json()
        assert answer["error"]["message"] == f"This should be {wanted}."
