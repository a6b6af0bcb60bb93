from pathlib import Path

import pytest
from pypdf import PdfReader

from gridwise import save_book


@pytest.fixture
def book(run):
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
