"""Words that look misspelt, and lists that repeat."""

import io
import warnings
from pathlib import Path

import pytest

import gridwise
from gridwise.words import make_puzzle
from gridwise.words.puzzle.proofreading import misspellings

SCHOOL = ["pencil", "teacher", "lunch box", "homework"]
FARM = ["cow", "sheep", "goat", "horse", "duck", "barn", "tractor", "field", "plough", "hay"]


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ("recieve", "'recieve' (receive?)"),
        ("Recieve", "'Recieve' (Receive?)"),
        ("best freind", "'freind' (friend?)"),
        ("SEPERATE", "'SEPERATE' (SEPARATE?)"),
        ("tommorow", "'tommorow' (tomorrow?)"),
        ("elefant", "'elefant' (elephant?)"),
        ("strawbery", "'strawbery' (strawberry?)"),
        ("Febuary", "'Febuary' (February?)"),
    ],
)
def test_a_misspelt_word_is_named_and_kept(typed, doubt):
    with pytest.warns(gridwise.Notice, match="check the spelling"):
        puzzle = make_puzzle([*SCHOOL, typed], seed=1)
    assert puzzle.notices == [f"check the spelling of {doubt}"]
    assert typed in puzzle.words


@pytest.mark.parametrize(
    "words",
    [
        "colour, centre, theatre, litre, organise, pyjamas, jewellery, travelling, tyre",
        "St. Kitts and Nevis, Côte d'Ivoire, New Zealand, Paris, Kyrgyzstan, Lesotho, Peru",
        "clownfish, man-o'-war, sea lion, narwhal, axolotl, coral, whale, shark, o’clock",
        "wand, potion, spell, broom, castle, owl, cloak, Patronus, Hogwarts",
        "elefante, tigre, jirafa, caballo, conejo, serpiente",
        "lampe, fenêtre, chaise, cuisine, appartement, adresse",
        "кошка, собака, 42",
    ],
)
def test_a_right_list_is_not_queried(words):
    assert misspellings(words.split(", "), None) == []


def test_the_language_settles_whether_a_list_is_english():
    assert misspellings([*SCHOOL, "adresse"], "fr") == []
    assert len(misspellings(["recieve", "beleive"], None)) == 2
    odd = ["recieve", "seperate", "Mjolnir", "Yggdrazzil"]
    assert misspellings(odd, None) == ["'recieve' (receive?)"]
    assert len(misspellings(odd, "en")) == 2


def test_a_book_names_its_repeats_and_misspellings_before_it_is_written(tmp_path):
    lists = {
        "Farm": FARM,
        "School": [*SCHOOL, "recieve"],
        "Again": [word.upper() for word in reversed(FARM)],
        "Nearly": [*FARM[:8], "pig"],
        "Half": [*FARM[:5], *SCHOOL],
    }
    book = gridwise.save_book(lists, io.BytesIO(), seed=1)
    assert book.notices[:2] == [
        "puzzle 3 ('Again') has the same words as puzzle 1 ('Farm'); "
        "puzzle 4 ('Nearly') has 8 of the 10 words of puzzle 1 ('Farm')",
        "check the spelling of 'recieve' (receive?) in puzzle 2 ('School')",
    ]
    with warnings.catch_warnings(action="error"), pytest.raises(gridwise.Notice, match="same"):
        gridwise.save_book(lists, tmp_path / "book.pdf", seed=1)
    assert not list(tmp_path.iterdir())


def test_the_command_says_so_once_for_a_class(run):
    Path("words.txt").write_text("\n".join([*SCHOOL, "recieve"]))
    ran = run("words", "puzzle", "words.txt", "--copies", 3, "-o", "class.txt")
    assert (ran.status, ran.err.count("'recieve' (receive?)")) == (0, 1)
