"""The options, targets, notices and progress of the functions that make and save puzzles."""

import inspect
import io
import warnings
from dataclasses import fields
from typing import get_type_hints

import pytest

from gridwise import GridError, Notice, collect_notices, save_book, save_puzzles
from gridwise.words import make_puzzle, make_puzzles
from gridwise.words.puzzle import options
from gridwise.words.puzzle.options import BookOptions, PuzzleOptions, SheetOptions
from tests.words.puzzle.reference import SEA


@pytest.mark.parametrize(
    ("function", "keywords", "groups"),
    [
        (make_puzzle, options.SizedPuzzleKeywords, [PuzzleOptions]),
        (make_puzzles, options.SizedPuzzleKeywords, [PuzzleOptions]),
        (save_puzzles, options.SheetKeywords, [SheetOptions]),
        (save_book, options.BookKeywords, [PuzzleOptions, BookOptions]),
    ],
)
def test_type_checkers_and_help_see_every_option(function, keywords, groups):
    declared = [field for group in groups for field in fields(group)]
    assert get_type_hints(keywords) == {field.name: field.type for field in declared}
    parameters = inspect.signature(function).parameters
    for field in declared:
        assert parameters[field.name].default == field.default
    for name in parameters:
        assert f"\n    {name}: " in function.__doc__
        assert f"\n    {name}: \n" not in function.__doc__


def test_a_misspelled_keyword_is_refused():
    with pytest.raises(TypeError, match="dificulty"):
        make_puzzle(SEA, dificulty="easy")
    with pytest.raises(TypeError, match="paper"):
        save_book({"Sea": SEA}, io.BytesIO(), paper="a4")


@pytest.mark.parametrize("kind", ["pdf", "html", "svg", "csv", "json"])
def test_an_open_file_gets_what_a_path_does(kind, tmp_path):
    puzzle, stream = make_puzzle(["cat", "dog"], seed=1), io.BytesIO()
    save_puzzles(puzzle, tmp_path / f"path.{kind}")
    save_puzzles(puzzle, stream, format=None if kind == "pdf" else kind)
    with (tmp_path / f"open.{kind}").open("wb") as file:
        save_puzzles(puzzle, file)
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {stream.getvalue()}


def test_a_book_goes_to_an_open_file(tmp_path):
    stream = io.BytesIO()
    for target in (stream, tmp_path / "book.pdf"):
        save_book({"Pets": ["cat", "dog"]}, target, seed=1)
    assert stream.getvalue() == (tmp_path / "book.pdf").read_bytes()


def test_a_target_that_cannot_work_is_refused(tmp_path):
    puzzle = make_puzzle(["cat"], seed=1)
    for save in (save_puzzles, save_book):
        with pytest.raises(GridError, match="open binary file"):
            save(puzzle, io.StringIO())
    with pytest.raises(GridError, match=r"ends in \.pdf"):
        save_puzzles(puzzle, tmp_path / "a.pdf", format="svg")
    with pytest.raises(GridError, match="must be pdf, html, png"):
        save_puzzles(puzzle, io.BytesIO(), format="doc")


def test_each_listed_notice_is_given_once():
    words = ["cream", "ice cream"]
    with warnings.catch_warnings(record=True, action="always") as caught:
        puzzle, _ = make_puzzles(words, 2, seed=1)
        book = save_book({"Food": words, "Pets": ["cat"]}, io.BytesIO(), seed=1)
        listed = save_puzzles(puzzle, io.BytesIO(), format="json", listing="none")
    ours = [one for one in caught if one.category is Notice]
    assert [len(puzzle.notices), len(book.notices), len(listed)] == [1, 2, 1]
    assert [str(one.message) for one in ours] == [*puzzle.notices, *book.notices, *listed]
    assert {one.filename for one in ours} == {__file__}
    with collect_notices() as notices:
        make_puzzle(words, seed=1)
    assert notices == puzzle.notices


def test_progress_counts_the_pages():
    calls = []
    puzzles = make_puzzles(["cat", "dog"], 2, seed=1)
    save_puzzles(puzzles, io.BytesIO(), progress=lambda *call: calls.append(call))
    assert calls == [(1, 4), (2, 4), (3, 4), (4, 4)]
