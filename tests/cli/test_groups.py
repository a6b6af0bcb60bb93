from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import pytest
import typer

from gridwise.cli import flags, groups
from gridwise.cli.app import make_command
from gridwise.cli.groups import Flag, Group
from gridwise.core.errors import Message, Option
from gridwise.core.types import FilePath


@dataclass(frozen=True)
class Page:
    paper: Literal["a4", "letter"] = "a4"
    """The size of
    a `page`.

    Only programmers read this."""
    font: FilePath | None = None
    skip_lines: int | None = None
    sheet: str | int | None = None
    avoid: Sequence[str] = ()
    winding: bool = False
    overlap: bool = True
    header: bool | None = None
    case: Literal["upper", "lower"] = "upper"
    listing: str | None = None


@dataclass(frozen=True)
class Book(Page):
    trim: str = "6x9"
    """The size of the book."""


FLAGS = {
    "case": Flag("--lowercase", value="lower", help="Use small letters."),
    "listing": Flag("--list", metavar="KIND", parse=str.upper),
}


def command(
    *,
    book: Annotated[Book, Group(title="The book", flags=FLAGS)],
    words: Annotated[Page, Group(only=("sheet", "header"), prefix="words")],
):
    return book, words


def parse(line):
    return make_command("try", command).main(line.split(), standalone_mode=False)


def test_the_defaults_are_those_of_the_dataclass():
    assert parse("") == (Book(), Page())


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("--paper LETTER", "paper", "letter"),
        ("--font a.ttf", "font", Path("a.ttf")),
        ("--skip-lines 0", "skip_lines", 0),
        ("--skip-lines -1", "skip_lines", -1),
        ("--sheet 2", "sheet", "2"),
        ("--avoid a --avoid b", "avoid", ("a", "b")),
        ("--winding", "winding", True),
        ("--no-overlap", "overlap", False),
        ("--header", "header", True),
        ("--no-header", "header", False),
        ("--lowercase", "case", "lower"),
        ("--list clues", "listing", "CLUES"),
    ],
)
def test_a_flag_sets_its_field_and_no_other(line, field, value):
    book, words = parse(line)
    assert (book, words) == (Book(**{field: value}), Page())
    assert groups.given(book) == line.split()[:1]


def test_a_group_offers_only_its_own_fields_under_its_prefix():
    assert parse("--words-sheet b --no-words-header") == (Book(), Page(sheet="b", header=False))
    with pytest.raises(typer.TyperException, match="No such option"):
        parse("--words-font a.ttf")


def test_a_misspelled_field_is_refused():
    def wrong(page: Annotated[Page, Group(without=["fnot"])]): ...

    with pytest.raises(TypeError, match="fnot"):
        make_command("wrong", wrong)


def test_the_help_comes_from_the_docstrings(capsys):
    parse("--help")
    section = " ".join(capsys.readouterr().out.partition("The book:")[2].split())
    assert "--paper a4|letter The size of a page. [default: a4] --font FILE" in section
    assert "--lowercase Use small letters. --list KIND" in section
    assert section.endswith("--trim TEXT The size of the book. [default: 6x9]")


@pytest.mark.parametrize(
    ("option", "text"),
    [
        (Option("header", False), "--no-header"),
        (Option("header", True), "--header"),
        (Option("overlap"), "--no-overlap"),
        (Option("case", "lower"), "--lowercase"),
        (Option("skip_lines", 0), "--skip-lines 0"),
        (Option("skip_lines", 1), "--skip-lines 1"),
        (Option("listing", ...), "--list KIND"),
        (Option("words_sheet", "hidden=#"), '--words-sheet "hidden=#"'),
        (Option("sheet", "$1"), "--sheet '$1'"),
        (Option("absent", 1), "absent=1"),
    ],
)
def test_a_message_names_the_flag(option, text):
    parse("")
    assert flags.spelled(Message(option)) == text
