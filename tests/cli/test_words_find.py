from pathlib import Path

import pytest

from tests.words import hard_cases


def test_found_and_not_found(run):
    ran = run("words", "find", "ABC/DEF", "ABED", "--json")
    assert (ran.status, ran.json) == (0, {"found": True, "path": [[0, 0], [0, 1], [1, 1], [1, 0]]})
    ran = run("words", "find", "ABC/DEF", "AE", "--json")
    assert (ran.status, ran.json) == (1, {"found": False, "path": None})
    assert run("words", "find", "ABC/DEF", "AE", "--diagonal").out == "Found 'AE' at 0,0 1,1\n"


def test_a_pasted_problem_brings_its_word(run):
    pasted = 'Input: board = [["A","B"],["C","D"]], word = "ABD"'
    assert run("words", "find", "-", stdin=pasted).status == 0
    assert run("words", "find", "-", "AD", stdin=pasted).status == 1


@pytest.mark.parametrize(
    ("row", "word", "flags", "found"),
    [
        ("aBc", "AbC", [], True),
        ("aBc", "AbC", ["--match-case"], False),
        ("@[", "`{", [], False),
        ("STRASSE", "straße", [], True),
        ("straße", "STRASSE", [], True),
        ("STRAẞE", "straße", [], True),
        ("ΛΟΓΟΣ", "λογος", [], True),
        ("ΛΟΓΟΣ", "λόγος", [], False),
        ("ΛΟΓΟΣ", "λόγος", ["--ignore-accents"], True),
        ("İZMİR", "izmir", [], True),
        ("izmir", "İZMİR", [], True),
        ("ILIK", "ılık", [], True),
        ("ılık", "ILIK", [], True),
        ("İLİK", "ılık", [], False),
        ("İLİK", "ılık", ["--ignore-accents"], True),
        ("CAFÉ", "cafe\u0301", [], True),
        ("CAFÉ", "cafe", [], False),
        ("ŁÓDŹ", "lodz", ["--ignore-accents"], True),
        ("CAFÉ", "cafe", ["--ignore-accents", "--match-case"], False),
        ("किताब", "कताब", ["--ignore-accents"], False),
    ],
)
def test_case_and_accents(run, row, word, flags, found):
    ran = run("words", "find", "-", word, *flags, stdin=f"{row}\n{row}\n")
    assert ran.status == (0 if found else 1)


def test_gives_up_at_the_time_limit(run):
    grid, word = hard_cases.too_hard()
    ran = run("words", "find", "/".join(map("".join, grid)), word, "--timeout", "0.05")
    assert (ran.status, ran.out) == (3, "")
    assert "--timeout" in ran.err


@pytest.mark.parametrize(("args", "message"), [([], "no word to find"), ([""], "word is empty")])
def test_a_word_is_needed(run, args, message):
    ran = run("words", "find", "AB/CD", *args)
    assert ran.status == 2
    assert message in ran.err


def test_a_picture(run):
    assert run("words", "find", "ABC/DEF", "ABED", "-o", "path.svg").status == 0
    assert "ABED" in Path("path.svg").read_text()
