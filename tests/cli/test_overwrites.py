"""No output replaces an input, a read-only file, or a picture beside a book's grids."""

import os
import sys
from pathlib import Path

import pytest
from PIL import Image

import gridwise
from gridwise import GridError, mines, words
from gridwise.cli import main, output, tiles
from gridwise.cli.words import puzzle
from gridwise.words.puzzle.book import files as book_files
from tests.release import samples

needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
LETTERS, BOMBS, BOARD = "CAT\nDOG\n", "0E0\nE0E\n", "EEM\nEEE\n"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refuses(run):
    """Checks that a command fails for this cause, and changes no file."""
    Path("lists").mkdir()
    texts = {"w.txt": "cat\ndog\n", "v.csv": "cat,It purrs\ndog,It barks\n", "lists/a.txt": "owl\n"}
    texts |= {"g.txt": LETTERS, "bombs.txt": BOMBS, "b.txt": BOARD, "m.txt": "####\n" * 4}
    texts |= {"game.json": samples.game().to_json(), "avoid.txt": "zzz\n"}
    for name, text in texts.items():
        Path(name).write_text(text)
    shape = Image.new("L", (40, 40), "white")
    shape.paste(0, (5, 5, 35, 35))
    shape.save("shape.png")

    def refuses(command, cause="is also an input"):
        before = contents()
        ran = run(*command.split())
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1), ran.err
        assert cause in ran.err
        assert contents() == before

    return refuses


COMMANDS = [
    "words puzzle v.csv -o v.csv",
    "words puzzle w.txt -o lists/../w.txt",
    "words puzzle w.txt --avoid avoid.txt -o avoid.txt",
    "words puzzle w.txt --mask m.txt -o m.txt",
    "words puzzle w.txt --mask shape.png -o shape.png",
    "words find g.txt cat -o g.txt",
    "words solve g.txt --words w.txt -o w.txt",
    "words solve g.txt --words w.txt -o g.txt",
    "words board --words w.txt -o w.txt",
    "bombs best bombs.txt -o bombs.txt",
    "bombs plan bombs.txt --all -o bombs.txt",
    "mines analyze b.txt -o b.txt",
    "mines review game.json -o game.json",
    "mines convert game.json -o game.json",
    "mines reveal game.json --click 0,0 -o game.json",
    "mines convert b.txt --to mine -o b.txt",
    "explain reveal b.txt --click 0,0 -o b.txt",
    "explain trie g.txt --words w.txt -o w.txt",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_an_input_is_not_an_output(refuses, command):
    refuses(command)


def test_a_command_that_does_not_check_ahead_is_stopped_as_it_writes(refuses, monkeypatch):
    monkeypatch.setattr(output, "check_target", lambda *_: None)
    refuses("words find g.txt cat -o g.txt")


def test_the_refusal_comes_before_the_work(refuses, monkeypatch):
    monkeypatch.setattr(words, "find_path", None)
    monkeypatch.setattr(puzzle, "sheet_puzzles", None)
    monkeypatch.setattr(book_files, "book_puzzles", None)
    refuses("words find g.txt cat -o g.txt")
    refuses("words puzzle w.txt -o w.txt")
    refuses("words book lists --grids w.txt -o b.pdf", "is not a folder")


@needs_links
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_the_file(refuses, link):
    link("w.txt", "link.txt")
    link("lists/a.txt", "a.pdf")
    refuses("words puzzle w.txt -o link.txt")
    refuses("words puzzle link.txt -o w.txt")
    refuses("words book lists -o a.pdf")
    with pytest.raises(GridError, match="also an input"):
        gridwise.save_book("lists", "a.pdf")


@needs_links
def test_a_board_does_not_change_its_kind_through_a_link(refuses):
    Path("b.json").symlink_to("b.txt")
    refuses("mines reveal b.txt --click 0,0 -o b.json")


def test_a_font_is_an_input(refuses):
    import pymupdf_fonts

    Path("font.pdf").write_bytes(pymupdf_fonts.myfont("figo"))
    refuses("words book lists --font font.pdf -o font.pdf")
    with pytest.raises(GridError, match="also an input"):
        gridwise.save_puzzles(words.make_puzzle(["cat"]), "font.pdf", font="font.pdf")


def test_standard_input_may_be_the_file(refuses, monkeypatch, capsys):
    with Path("w.txt").open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert main(["words", "puzzle", "-", "-o", "w.txt"]) == 2
    assert "also an input" in capsys.readouterr().err


def test_a_grid_that_is_read_in_tiles(refuses, monkeypatch):
    zarr = pytest.importorskip("zarr")
    zarr.create_array("g.zarr", shape=(2, 2), dtype="uint8", fill_value=ord("0"))
    monkeypatch.setattr(tiles, "STREAM_FROM", 1)
    refuses("bombs best bombs.txt -o bombs.txt")
    refuses("bombs best g.zarr -o g.zarr/zarr.json")


@pytest.mark.parametrize("name", ["x.txt", "x.json", "x.csv", "x.npy"])
def test_a_board_is_updated(run, name):
    run("mines", "convert", "EEMEE/EEMEE/EEMEE", "-o", name)
    for click in ("0,0", "0,4"):
        assert run("mines", "reveal", name, "--click", click, "-o", name).status == 0
    assert str(mines.read_board(name)) == "B2M2B\nB3M3B\nB2M2B"


@pytest.mark.parametrize(
    "text", ['[["E", "E", "M"],\n ["E", "E", "E"]]', "\ufeffe e m\r\ne e e\r\n", "..*\n...\n"]
)
def test_a_typed_board_is_updated(run, text):
    Path("x.txt").write_bytes(text.encode())
    assert run("mines", "reveal", "x.txt", "--click", "0,0", "-o", "x.txt").status == 0
    assert Path("x.txt").read_text() == "B1M\nB1E\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.txt", f"My best board\n\n{BOARD}"),
        ("x.txt", f"{BOARD}\nMEE\nEEE\n"),
        ("x.txt", "3x3:0,0,u008"),  # letters would drop its start
        ("x.json", '{"board": ["EEM", "EEE"], "from": "my class"}'),
    ],
)
def test_a_file_with_more_than_the_board_is_kept(run, name, text):
    Path(name).write_text(text)
    ran = run("mines", "reveal", name, "--click", "0,0", "--case", 1, "-o", name)
    assert (ran.status, "also an input" in ran.err, Path(name).read_text()) == (2, True, text)


def test_a_saved_puzzle_is_updated_but_not_a_list_or_a_book(run, refuses):
    run("words", "puzzle", "w.txt", "-o", "p.json")
    assert run("words", "puzzle", "p.json", "--title", "New", "-o", "p.json").status == 0
    assert words.Puzzle.from_json(Path("p.json").read_text()).title == "New"
    Path("list.json").write_text('["cat", "dog"]')
    Path("book.json").write_text(run("words", "book", "p.json", "-o", "b.pdf", "--json").out)
    for name in ("list.json", "book.json"):
        refuses(f"words puzzle {name} -o {name}")


@pytest.mark.parametrize(
    "command",
    [
        "words puzzle w.txt -o old.txt",
        "words book lists -o old.pdf",
        "mines new -o old.txt",
        "mines reveal b.txt --click 0,0 -o b.txt",
        "explain dp -o old.txt",
    ],
)
def test_a_read_only_file_is_kept(refuses, command):
    target = Path(command.split()[-1])
    target.touch()
    target.chmod(0o444)
    refuses(command, f"{target}: It is read-only")
    with pytest.raises(PermissionError):
        mines.write_board(mines.generate(3, 3, 1), target, format="json")


@pytest.mark.slow
def test_grids_replace_those_of_an_earlier_book_and_nothing_else(run, refuses):
    assert run("words", "book", "lists", "w.txt", "--grids", "out/grids", "-o", "b.pdf").status == 0
    Path("out/grids/cover.png").write_text("mine")
    assert run("words", "book", "w.txt", "--grids", "out/grids", "-o", "b.pdf").status == 0
    names = ["001-solution.png", "001-solution.svg", "001.png", "001.svg", "cover.png"]
    assert sorted(path.name for path in Path("out/grids").iterdir()) == names
    with Image.open("out/grids/001.png") as picture:
        picture.verify()

    again = "words book w.txt --grids out/grids -o b.pdf"
    refuses(f"{again} --mask out/grids/001.png")
    Path("out/grids/007.png").write_bytes(Path("shape.png").read_bytes())
    refuses(again, "007.png is named like a grid")
    Path("out/grids/007.png").unlink()
    edited = Path("out/grids/001.svg")
    edited.write_bytes(edited.read_bytes().replace(b"<svg", b"<svg id='mine'"))
    refuses(again, "001.svg is named like a grid")


@pytest.mark.slow
def test_an_interrupted_book_leaves_the_earlier_one_whole(refuses):
    def interrupt(done, total):
        if done > total - 1:
            raise KeyboardInterrupt

    gridwise.save_book("w.txt", "b.pdf", grids="grids")
    before = contents()
    with pytest.raises(KeyboardInterrupt):
        gridwise.save_book(["lists", "w.txt"], "b.pdf", grids="grids", progress=interrupt)
    assert contents() == before
