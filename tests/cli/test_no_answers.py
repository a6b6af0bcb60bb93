"""What is meant for a pupil gives no word away, in any kind of output."""

import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

HIDING = ["--no-answers", "--list clues", "--list first-letters", "--list none"]
HIDING += [f"{listing} --no-answers" for listing in HIDING[1:]]


@pytest.fixture
def make(run):
    Path("v.csv").write_text("Word,Clue\nhamster,It runs in a wheel\nparrot,It talks\n")
    # Words that run backwards cannot be read in the grid's rows.
    command = "words puzzle v.csv --seed 1 --directions left,up --message well"
    return lambda options: run(*f"{command} {options}".split())


def leaks(text):
    return [word for word in ("hamster", "parrot") if word in text.lower()]


@pytest.mark.slow
@pytest.mark.parametrize("options", HIDING)
def test_text_and_pictures(make, monkeypatch, options):
    for name in ("p.txt", "p.csv", "p.svg"):
        assert make(f"{options} -o {name}").status == 0
        assert not leaks(Path(name).read_text("utf-8"))
    piped = make(options).out
    assert piped == Path("p.txt").read_text("utf-8")
    assert ("It talks" in piped) == ("none" not in options)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = make(options)
    assert (shown.status, leaks(shown.out), "WELL" in shown.out) == (0, [], False)


@pytest.mark.parametrize("options", [one for one in HIDING if "--no-answers" in one])
def test_a_pdf(make, options):
    make(f"{options} -o p.pdf")
    (page,) = PdfReader("p.pdf").pages
    assert not leaks(page.extract_text())


@pytest.mark.parametrize("where", ["-o p.json", "-o p.html", "--json"])
def test_what_must_hold_the_answers_is_refused(make, where):
    ran = make(f"--no-answers {where}")
    assert (ran.status, ran.out, "always holds the answers" in ran.err) == (2, "", True)
    assert not list(Path().glob("p.*"))


def test_the_puzzle_can_be_kept_while_the_pupils_copy_is_written(make):
    assert make("--no-answers -o p.txt --json").json["words"] == ["HAMSTER", "PARROT"]
