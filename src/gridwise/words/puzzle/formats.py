"""Puzzles as text, CSV and JSON. Each holds one puzzle, or several for a class."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from gridwise.core.cells import SIDES, json_cells
from gridwise.core.checks import check_cell, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import cell_rows
from gridwise.core.limits import (
    MAX_BOOK_PUZZLES,
    MAX_COPIES,
    MAX_PUZZLE_SIDE,
    MAX_PUZZLE_TEXT,
    MAX_PUZZLE_WORDS,
)
from gridwise.core.notices import collect_notices
from gridwise.core.types import JsonObject
from gridwise.formats.files import binary_format
from gridwise.formats.source import Document
from gridwise.formats.text import read_text
from gridwise.formats.writing import csv_line, grid_lines
from gridwise.words.match import Match
from gridwise.words.puzzle.directions import STEPS, check_directions
from gridwise.words.puzzle.entries import check_clues
from gridwise.words.puzzle.listing import item_lines
from gridwise.words.puzzle.options import Listing
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import cells_of, check_language, check_text, marks_in

FORMAT = "gridwise-puzzle"
BOOK_FORMAT = "gridwise-book"
VERSION = 1
"""The version of both formats."""
SPELLED = 3 * MAX_PUZZLE_TEXT
"""Characters in a word once it is in capitals, which can be longer: ß becomes SS."""


def text_lines(
    puzzles: Sequence[Puzzle],
    *,
    csv: bool = False,
    listing: Listing | None = None,
    answers: bool | None = None,
) -> Iterator[str]:
    """The title, the grid, and the words with their clues, in the layout that the readers take
    back. With a `listing`, or if `answers` is False, the list is only what a pupil is to see."""

    def line(*texts: str) -> str:
        return csv_line(filter(None, texts)) if csv else ": ".join(filter(None, texts))

    for number, puzzle in enumerate(puzzles):
        if number:
            yield ""
        for label, text in (("Title", puzzle.title), ("Instructions", puzzle.instructions)):
            yield from (line(f"{label}: {text}"), "") if text else ()
        yield from map(csv_line, puzzle.grid) if csv else _aligned(puzzle.grid)
        if listing is None and answers is not False:
            yield from ("", "Words:")
            yield from (line(word, puzzle.clues.get(word, "")) for word in puzzle.words)
        elif listing != "none":
            yield from ("", "Words:", *map(line, item_lines(puzzle, listing)))


def _aligned(grid: list[list[str]]) -> list[str]:
    """A grid with holes needs commas to read back; a space for each hole keeps its shape."""
    lines = grid_lines(grid, spaced=True)
    if lines != [",".join(row) for row in grid]:
        return lines
    return [",".join(letter or " " for letter in row).rstrip() for row in grid]


def json_text(puzzles: Sequence[Puzzle]) -> str:
    return json.dumps(puzzles_dict(puzzles))


def puzzles_dict(puzzles: Sequence[Puzzle]) -> JsonObject:
    saved = [_fields(puzzle) for puzzle in puzzles]
    body = saved[0] if len(saved) == 1 else {"puzzles": saved}
    return {"format": FORMAT, "version": VERSION, **body}


def _fields(puzzle: Puzzle) -> JsonObject:
    return {
        "title": puzzle.title,
        "grid": [list(row) for row in puzzle.grid],
        "words": [answer.word for answer in puzzle.answers],
        "answers": [
            {"word": answer.word, "typed": typed, "cells": json_cells(answer.cells)}
            | ({"clue": puzzle.clues[typed]} if typed in puzzle.clues else {})
            for answer, typed in zip(puzzle.answers, puzzle.words, strict=True)
        ],
        "message": puzzle.message,
        "directions": list(puzzle.directions),
        "language": puzzle.language,
        "seed": puzzle.seed,
    } | {name: value for name in ("instructions", "winding") if (value := getattr(puzzle, name))}


def saved_puzzles(document: Document) -> list[Puzzle]:
    """The saved puzzles of a file or a saved book, or none if it is some other kind of file."""
    if b"{" not in document.data[:100]:
        return []
    with collect_notices():  # If it is a list, its own reader names the encoding.
        text = "" if binary_format(document) else read_text(document)
    if not re.search(rf'"format"\s*:\s*"({FORMAT}|{BOOK_FORMAT})"', text):
        return []
    puzzles = read_puzzles(text)
    if document.options.case is None:
        return puzzles
    return [puzzles[document.options.choose_case(len(puzzles), "puzzles")]]


def read_puzzles(text: str | bytes) -> list[Puzzle]:
    try:
        saved = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError, TypeError) as error:
        raise GridError(f"this is not the JSON of a saved puzzle: {error}") from None
    if not _is_book(saved):
        return _puzzles(saved)
    _check_version(saved.get("version", 1), "book")
    return [one for each in _list(saved, "puzzles", MAX_BOOK_PUZZLES) for one in _puzzles(each)]


def _is_book(saved: object) -> bool:
    """The first books were saved with no format and no version."""
    if not isinstance(saved, dict):
        return False
    return saved["format"] == BOOK_FORMAT if "format" in saved else "pages" in saved


def _check_version(given: object, what: str) -> None:
    version = check_int(given, "the version", least=1)
    if version > VERSION:
        raise GridError(
            f"the {what} is saved in version {quote(version)} of the format, and this release "
            f"reads up to version {VERSION}: upgrade gridwise"
        )


def _puzzles(saved: object) -> list[Puzzle]:
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise GridError(f'this is not a saved puzzle: expected "format": "{FORMAT}"')
    _check_version(saved.get("version"), "puzzle")
    several = _list(saved, "puzzles", MAX_COPIES) if "puzzles" in saved else [saved]
    return [_puzzle(fields) for fields in several]


def holds_only(data: bytes, puzzles: Sequence[Puzzle]) -> bool:
    """Is this file the saved puzzles and nothing more, such as the rest of a book?"""
    try:
        return bool(json.loads(data) == puzzles_dict(puzzles))
    except ValueError:
        return False


def read_one(text: str | bytes) -> Puzzle:
    first, *rest = read_puzzles(text)
    if rest:
        raise GridError(f"this holds {1 + len(rest)} puzzles, not one")
    return first


def _list(fields: object, name: str, most: int) -> list[Any]:
    value = fields.get(name) if isinstance(fields, dict) else None
    if not isinstance(value, list) or not 0 < len(value) <= most:
        raise GridError(f'"{name}" must be a list of 1 to {most:,} items, not {quote(value)}')
    return value


def _puzzle(fields: JsonObject) -> Puzzle:
    rows = _list(fields, "grid", MAX_PUZZLE_SIDE)
    grid = cell_rows([_list({"a row": row}, "a row", MAX_PUZZLE_SIDE) for row in rows])
    marks = marks_in(grid)
    for letter in dict.fromkeys(letter for row in grid for letter in row):
        if letter and (
            cells_of(letter, marks) != (letter,) or check_text(letter, "a cell") != letter
        ):
            raise GridError(f"a cell must hold one letter, not {quote(letter)}")
    saved = _list(fields, "answers", MAX_PUZZLE_WORDS)
    if not isinstance(winding := fields.get("winding", False), bool):
        raise GridError(f'"winding" must be true or false, not {quote(winding)}')
    answers = [_answer(answer, grid, marks, winding) for answer in saved]
    words = [check_text(answer.get("typed"), "a typed word") for answer in saved]
    clues = {word: answer.get("clue") for word, answer in zip(words, saved, strict=True)}
    puzzle = Puzzle(
        grid,
        answers,
        words,
        check_directions(fields.get("directions")),
        check_int(fields.get("seed"), "the seed"),
        check_text(fields.get("title"), "the title"),
        check_text(fields.get("message"), "the message", SPELLED),
        check_language(fields.get("language")),
        clues=check_clues(clues, words),
        instructions=check_text(fields.get("instructions", ""), "the instructions"),
        winding=winding,
    )
    if tuple(grid[row][col] for row, col in puzzle.message_cells) != cells_of(
        puzzle.message, marks
    ):
        raise GridError(f"the unused cells do not spell the message {quote(puzzle.message)}")
    return puzzle


def _answer(saved: JsonObject, grid: list[list[str]], marks: set[str], winding: bool) -> Match:
    shape = len(grid), len(grid[0])
    cells = [
        check_cell(cell, shape, "an answer's cell")
        for cell in _list(saved, "cells", MAX_PUZZLE_SIDE)
    ]
    word = check_text(saved.get("word"), "an answer's word", SPELLED)
    steps = {(after[0] - row, after[1] - col) for (row, col), after in pairwise(cells)}
    if winding:
        is_joined = steps.issubset(SIDES) and len(set(cells)) == len(cells)
    else:
        is_joined = len(steps) <= 1 and steps.issubset(STEPS.values())
    if not is_joined or tuple(grid[row][col] for row, col in cells) != cells_of(word, marks):
        form = "path" if winding else "line"
        raise GridError(f"the grid does not hold {quote(word)} in a {form} at its answer's cells")
    return Match(word, cells)
