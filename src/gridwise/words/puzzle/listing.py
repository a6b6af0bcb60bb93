"""What a pupil is shown of each word: the word, its clue, its first letter, or nothing."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from gridwise.core.checks import check_choice
from gridwise.core.errors import GridError
from gridwise.words.puzzle.options import Listing
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import cells_of, marks_in


class Item(NamedTuple):
    """One entry of the list."""

    word: str
    clue: str
    """Empty if none is shown."""
    shown: str
    """What is given away of the word: all of it, its first letter and blanks, or nothing."""


def check_listing(listing: object, puzzles: Sequence[Puzzle]) -> None:
    if listing is not None:
        check_choice(listing, "listing", get_args(Listing))
    if listing == "clues" and not any(puzzle.clues for puzzle in puzzles):
        raise GridError(
            "there are no clues to list: give them in a second column, or as 'cat: It purrs'"
        )


def wants_clues(listing: Listing | None) -> bool | None:
    """For the readers: any second column holds clues if they are asked for; otherwise it may."""
    return True if listing == "clues" else None


def items(puzzle: Puzzle, listing: Listing | None = None, *, solved: bool = False) -> list[Item]:
    """By default, a word with a clue is shown as that. The answers have both."""
    if solved:
        return [Item(word, puzzle.clues.get(word, ""), word) for word in puzzle.words]
    marks, listed = marks_in(puzzle.grid), []
    for word, answer in zip(puzzle.words, puzzle.answers, strict=True):
        clue = "" if listing in ("words", "none") else puzzle.clues.get(word, "")
        if listing == "first-letters":
            shown = _first_letter(answer.word, marks)
        else:
            shown = "" if clue or listing == "none" else word
        listed.append(Item(word, clue, shown))
    return listed


def _first_letter(word: str, marks: set[str]) -> str:
    """A blank for each other cell. A line can break only between the words of a phrase."""
    parts = [["_"] * len(cells) for part in word.split() if (cells := cells_of(part, marks))]
    parts[0][0] = cells_of(word, marks)[0]
    return "\xa0\xa0 ".join(map("\xa0".join, parts))


def item_lines(puzzle: Puzzle, listing: Listing | None, *, solved: bool = False) -> list[str]:
    """The list as plain text, with numbers and blanks if it has clues."""
    listed = items(puzzle, listing, solved=solved)
    if not any(item.clue for item in listed):
        return [item.shown.replace("\xa0", " ") for item in listed if item.shown]
    lines = []
    for number, item in enumerate(listed, 1):
        clue = f"{item.clue}: " if item.clue else ""
        lines.append(f"{number}. {clue}{item.shown or '_' * 12}".replace("\xa0", " "))
    return lines
