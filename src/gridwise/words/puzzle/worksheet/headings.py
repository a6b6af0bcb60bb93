"""The words on a page that are not the user's, in each language."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from gridwise.words.puzzle.puzzle import Puzzle


class Headings(NamedTuple):
    # On any page
    title: str
    name: str
    date: str
    answers: str
    message: str
    words: str
    winding: str
    # In a book
    puzzle: str
    contents: str
    solutions: str
    solution_page: str
    page: str
    rules: str
    how_to_play: str
    example: str
    marking: str
    # On its cover
    count_of_puzzles: str
    large_print: str
    with_solutions: str
    back_text: str
    # On the web page
    drag: str
    pan: str
    keys: str
    hint: str
    restart: str
    undo: str
    solved: str
    near: str
    miss: str
    inside: str
    zoom_in: str
    zoom_out: str
    directions: str


_TABLES = tomllib.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
_HEADINGS = {language: Headings(**table) for language, table in _TABLES.items()}


def heading_language(language: str | None) -> str:
    """English stands in for a language that is not here."""
    return language if language is not None and language in _HEADINGS else "en"


def headings(language: str | None) -> Headings:
    return _HEADINGS[heading_language(language)]


def instructions_of(puzzle: Puzzle) -> str:
    """The user's own instructions; or else, if the words wind, a line that says so."""
    if puzzle.winding and not puzzle.instructions:
        return headings(puzzle.language).winding
    return puzzle.instructions


def copy_numbers(count: int) -> list[str]:
    """What tells apart the puzzles of one file, such as "2 / 30". A single one needs nothing."""
    return [f"{number} / {count}" for number in range(1, count + 1)] if count > 1 else [""]
