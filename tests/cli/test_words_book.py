import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from gridwise import save_book


@pytest.fixture
def book(run, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    Path("lists").mkdir()
    Path("lists/pets.txt").write_text("cat\ndog\nhamster\n")
    Path("lists/sea.txt").write_text("crab\nwhale\njellyfish\n")
    Path("lists/trees.txt").write_text("oak\nash\n")
    return lambda *args: run("words", "book", "lists", *args)


def test_the_command_writes_what_the_library_does(book):
    ran = book("-o", "a.pdf", "--trim", "A5", "--title", "Mine", "--contents", "--json")
    assert ran.status == 0
    assert "at least 24" in ran.err
    assert ran.err.endswith("Wrote a.pdf: 3 puzzles on 8 pages\n")
    options = {"trim": "A5", "title": "Mine", "contents": True, "case": "upper"}
    made = save_book("lists", "b.pdf", seed=ran.json["seed"], **options)
    assert ran.json == made.to_dict()
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert len(PdfReader("a.pdf").pages) == 8


def test_each_list_that_will_not_fit_has_a_line(book):
    ran = book("-o", "a.pdf", "--rows", 6, "--cols", 6)
    pets, sea, summary = ran.err.splitlines()
    assert pets.startswith("gridwise: puzzle 1, 'Pets': found no way")
    assert sea.endswith("9x9 works")
    assert "2 of 3 lists" in summary
    assert (ran.status, Path("a.pdf").exists()) == (2, False)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("-o a.html", ".pdf"),
        ("-o a.pdf --trim 3x3", "--trim is '3x3'"),
        ("-o a.pdf --solutions 5", "--solutions must be"),
        ("none.txt -o a.pdf", "none.txt: No such file"),
        ("-o a.pdf --shape blob", "error: unknown shape"),
    ],
)
def test_refusals(book, args, cause):
    ran = book(*args.split())
    assert (ran.status, cause in ran.err) == (2, True)


def test_a_saved_book_is_printed_again(book, run):
    first = book("-o", "a.pdf", "--json", "--title", "Mine")
    assert (first.json["format"], first.json["version"]) == ("gridwise-book", 1)
    Path("saved.json").write_text(first.out, "utf-16")  # as PowerShell's > saves it
    again = run("words", "book", "saved.json", "-o", "b.pdf", "--json", "--title", "Mine")
    assert again.json["puzzles"] == first.json["puzzles"]
    save_book("saved.json", "c.pdf", title="Mine")
    assert len({Path(name).read_bytes() for name in ("a.pdf", "b.pdf", "c.pdf")}) == 1
    told = run("words", "book", "saved.json", "-o", "b.pdf", "--json", "--instructions", "Go")
    assert {puzzle["instructions"] for puzzle in told.json["puzzles"]} == {"Go"}


def test_a_book_without_a_version_is_printed_again(run):
    saved = Path(__file__).parents[1] / "release/13d7948/book.json"
    again = run("words", "book", saved, "-o", "b.pdf", "--json")
    assert again.json["puzzles"] == json.loads(saved.read_bytes())["puzzles"]
    assert run("words", "puzzle", saved, "--case", 2, "--json").json == again.json["puzzles"][1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "upgrade gridwise"),
        ({"puzzles": []}, '"puzzles" must be a list'),
        ({"puzzles": ["cat"]}, "not a saved puzzle"),
    ],
)
def test_a_saved_book_that_cannot_be_read(book, run, change, cause):
    Path("saved.json").write_text(json.dumps(book("-o", "a.pdf", "--json").json | change))
    ran = run("words", "book", "saved.json", "-o", "b.pdf")
    assert (ran.status, cause in ran.err) == (2, True)


def test_a_cover_and_its_sizes(book):
    sizes = "12.265 x 9.250 in, with 0.125 in of bleed and a spine of 0.015 in on cream paper"
    options = "-o", "a.pdf", "--paper-stock", "cream"
    assert f"A cover must be {sizes}" in book(*options).err
    ran = book(*options, "--cover", "c.pdf", "--back-text", "Enjoy", "--json")
    assert f"Wrote c.pdf: {sizes}" in ran.err
    assert ran.json["cover_size"] == [12.265, 9.25]
    assert "Enjoy" in PdfReader("c.pdf").pages[0].extract_text()
    assert "after --cover must end in" in book(*options, "--cover", "c.png").err
    assert "--cover-image needs --cover" in book(*options, "--cover-image", "a.png").err
