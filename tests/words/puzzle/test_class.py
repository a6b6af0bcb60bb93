"""Clues, easier and harder versions of a list, and rude filler in other languages."""

import json
import pickle
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import GridError
from gridwise.words import Puzzle, make_puzzle
from gridwise.words.puzzle.languages import languages, offensive_words
from gridwise.words.puzzle.listing import item_lines
from gridwise.words.puzzle.worksheet.headings import _HEADINGS
from tests.words.puzzle.reference import SCRIPTS, SEA, check, places

PETS = {"cat": "It purrs", "guinea pig": "Not a pig: a rodent, really", "émeu": "A tall bird"}


def test_clues_and_instructions_are_kept():
    puzzle = make_puzzle([*PETS, "dog"], clues=PETS | {"other": "x"}, instructions=" Go  on ")
    assert (puzzle.clues, puzzle.instructions) == (PETS, "Go on")
    assert puzzle.notices == ["there is no clue for 'dog': such a word is listed as it is"]
    assert Puzzle.from_json(puzzle.to_json()) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert puzzle.to_dict() == json.loads(puzzle.to_json())


@pytest.mark.parametrize(
    ("listing", "solved", "expected"),
    [
        (None, False, ["1. It purrs: ____________", "2. sea cow"]),
        ("words", False, ["cat", "sea cow"]),
        ("first-letters", False, ["1. It purrs: c _ _", "2. s _ _   _ _ _"]),
        ("none", False, []),
        ("none", True, ["1. It purrs: cat", "2. sea cow"]),
    ],
)
def test_what_the_pupil_sees(listing, solved, expected):
    puzzle = make_puzzle(["cat", "sea cow"], clues=PETS)
    assert item_lines(puzzle, listing, solved=solved) == expected


@pytest.mark.parametrize("seed", range(4))
def test_words_kept_apart_share_no_cell(seed):
    puzzle = make_puzzle([*SEA, "stop", "pots"], seed=seed, overlap=False)
    check(puzzle)
    cells = [cell for answer in puzzle.answers for cell in answer.cells]
    assert len(cells) == len(set(cells))


@pytest.mark.parametrize(
    ("words", "options", "letters"),
    [
        (["Gato"], {"language": "es"}, "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"),
        (["Été"], {}, "ABCDEFGHIJKLMNOPQRSTUVWXYZÉ"),
        (["Été"], {"language": "fr", "accents": False}, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        (["Kedi"], {"language": "tr"}, "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
        (["кот"], {"language": "en"}, "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
    ],
)
def test_filler_from_the_whole_alphabet(words, options, letters):
    puzzle = make_puzzle(words, 25, 25, seed=1, filler="alphabet", **options)
    assert {letter for row in puzzle.grid for letter in row} == set(letters)


@pytest.mark.parametrize(
    ("word", "language", "spelled"),
    [
        ("Cœur brisé", "fr", "COEUR BRISE"),
        ("Pingüino añil", "es", "PINGUINO AÑIL"),
        ("Piñata", "fr", "PINATA"),
        ("Żółw", "pl", "ZOLW"),
        ("Ёжик мой", "ru", "ЕЖИК МОЙ"),
        ("किताब", "hi", "किताब"),
    ],
)
def test_a_grid_without_accents_under_a_list_with_them(word, language, spelled):
    puzzle = make_puzzle([word], seed=1, language=language, accents=False)
    assert (puzzle.words, puzzle.answers[0].word) == ([word], spelled)


def plain(text):
    marks = range(0x300, 0x370)
    return "".join(c for c in unicodedata.normalize("NFD", text.upper()) if ord(c) not in marks)


def accidents(puzzle, rude):
    grid = [list(map(plain, row)) for row in puzzle.grid]
    own = [set(answer.cells) for answer in puzzle.answers]
    found = places(grid, list(map(plain, rude)))
    return [word for word in found for seen in found[word] if not any(map(seen.issubset, own))]


@pytest.mark.parametrize("language", _HEADINGS)
def test_each_language_with_headings_has_clean_filler(language):
    rude = offensive_words(language)
    own = " ".join(languages()[language].get(tier, "") for tier in ("worst", "rude")).split()
    assert len(own) > 40
    # The words are made of the letters of the shortest rude ones, to tempt the filler.
    words = ["".join(sorted(own, key=len)[start : start + 3]) for start in (0, 3)]
    assert not accidents(make_puzzle(words, 20, 20, seed=1, language=language), rude)


def test_rude_words_are_matched_without_accents_and_without_a_language():
    words = ["túpá", "ólúç", "póté"]
    assert not accidents(make_puzzle(words, 40, 40, seed=1), ["puta", "culo", "pute", "cul"])
    assert accidents(make_puzzle(words, 40, 40, seed=1), ["pet"])
    assert not accidents(make_puzzle(words, 40, 40, seed=1, language="fr"), ["pet"])


def test_words_that_differ_only_in_accents_each_have_a_place():
    check(make_puzzle(["pêche", "péché", "à", "côte"], seed=1, message="la cote"))


def test_an_unknown_language_gets_a_notice():
    assert "no list of rude words" in make_puzzle(["katt"], language="sv").notices[0]
    assert not make_puzzle(SCRIPTS["pl"], language="pl").notices


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clues": ["a pet"]}, "must map each word"),
        ({"clues": {"cat": 3}}, "clue of 'cat' must be a string"),
        ({"clues": {"cat": "x" * 301}}, "limit of 300"),
        ({"filler": "noise"}, "words, alphabet or none"),
        ({"instructions": "\x1b"}, "control character"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(GridError, match=cause):
        make_puzzle(["cat"], **options)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.lists(st.text("ßsœoeéıiİςσﬁǆŉµ", min_size=2, max_size=4), min_size=1, max_size=3),
    st.sampled_from(["upper", "lower"]),
    st.sampled_from([None, "tr", "de", "el"]),
    st.booleans(),
)
def test_letters_that_fold_to_others_always_fit(words, case, language, accents):
    options = {"case": case, "language": language, "accents": accents}
    check(make_puzzle(words, 12, 12, seed=90, **options))
