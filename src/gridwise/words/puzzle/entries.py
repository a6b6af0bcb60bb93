"""Checks a word list, and works out how its words bear on each other."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_PUZZLE_WORDS
from gridwise.words.puzzle.directions import STEPS, two_way
from gridwise.words.puzzle.spelling import Letters, Spelling, cells_of, check_text


class Entry(NamedTuple):
    label: str
    """As it was typed."""
    word: str
    """As the grid holds it."""
    letters: Letters
    reverses: int | None = None
    """The earlier entry whose cells this one shares, read from the other end."""


def check_list(words: Any, name: str, most: int) -> list[Any]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise GridError(f"{name} must be a list of strings, not {quote(words)}")
    listed = list(islice(words, most + 1))
    if len(listed) > most:
        raise GridError(f"{name} are past a puzzle's limit of {most:,}")
    # A set's order differs from one process to the next.
    return sorted(listed, key=repr) if isinstance(words, set | frozenset) else listed


def check_labels(words: Any) -> list[str]:
    listed = check_list(words, "the words", MAX_PUZZLE_WORDS)
    if not listed:
        raise GridError("there are no words: a puzzle needs at least one")
    return [check_text(word, f"word {number} of the list") for number, word in enumerate(listed)]


def make_entries(
    labels: Sequence[str], spelling: Spelling, directions: Sequence[str]
) -> tuple[list[Entry], list[str]]:
    """Each different word once, and notices of those that will be seen in more than one place."""
    entries: list[Entry] = []
    numbers: dict[Letters, int] = {}
    notices = []
    can_share = bool(two_way([STEPS[name] for name in directions]))
    for position, label in enumerate(labels):
        word = spelling.word(label)
        letters = cells_of(word)
        if not letters:
            raise GridError(f"word {position} of the list, {quote(label)}, has no letters")
        if letters in numbers:
            first = entries[numbers[letters]].label
            notices.append(f"{quote(label)} has the letters of {quote(first)}, so is listed once")
            continue
        mirror = numbers.get(letters[::-1])
        if mirror is not None:
            outcome = "they share one place" if can_share else "each has a place of its own"
            notices.append(f"{quote(label)} is {quote(entries[mirror].label)} backwards: {outcome}")
        numbers[letters] = len(entries)
        entries.append(Entry(label, word, letters, mirror if can_share else None))
    if spelling.language is None and not {"ı", "İ"}.isdisjoint("".join(labels)):
        notices.append("if the words are Turkish, give the language as tr, so that i pairs with İ")
    return entries, notices + _nested(entries)


def _nested(entries: Sequence[Entry]) -> list[str]:
    """A notice for each word that can also be read inside a longer one."""

    def fenced(letters: Letters) -> str:
        return "\0" + "\0".join(letters) + "\0"

    texts = [fenced(entry.letters) for entry in entries]
    whole = "\n".join(texts)
    notices = []
    for entry, text in zip(entries, texts, strict=True):
        for reading, how in ((text, ""), (fenced(entry.letters[::-1]), " backwards")):
            if whole.count(reading) > texts.count(reading):
                host = next(at for at, other in enumerate(texts) if reading in other != reading)
                notices.append(
                    f"{quote(entry.label)} is also inside {quote(entries[host].label)}{how}; "
                    "it has a place of its own"
                )
                break
    return notices
