"""Checks a word list, and works out how its words bear on each other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_PUZZLE_SIDE, MAX_PUZZLE_WORDS
from gridwise.formats.notation import headword
from gridwise.words.puzzle.directions import STEPS, two_way
from gridwise.words.puzzle.placing._automaton import Automaton
from gridwise.words.puzzle.spelling import Letters, Spelling, cells_of, check_list, check_text


class Entry(NamedTuple):
    label: str
    """As it was typed."""
    word: str
    """As the grid holds it."""
    letters: Letters
    reverses: int | None = None
    """The earlier entry whose cells this one shares, read from the other end."""


def check_labels(words: object) -> list[str]:
    listed = check_list(words, "the words", MAX_PUZZLE_WORDS)
    if not listed:
        raise GridError("there are no words: a puzzle needs at least one")
    return [check_text(word, f"word {number} of the list") for number, word in enumerate(listed)]


def check_clues(clues: object, words: Sequence[str]) -> dict[str, str]:
    """The clues of these checked words. Those of other words are left out."""
    if clues is None:
        return {}
    if not isinstance(clues, Mapping):
        raise GridError(f"clues must map each word to its clue, not {quote(clues)}")
    listed = set(words)
    tidied = (
        (" ".join(word.split()), clue) for word, clue in clues.items() if isinstance(word, str)
    )
    checked = {
        word: check_text(clue, f"the clue of {quote(word)}")
        for word, clue in tidied
        if word in listed and clue is not None
    }
    return {word: checked[word] for word in words if checked.get(word)}


def make_entries(
    labels: Sequence[str], spelling: Spelling, directions: Sequence[str], *, overlap: bool
) -> tuple[list[Entry], list[str]]:
    """Each different word once, and notices of those that will be seen in more than one place."""
    entries: list[Entry] = []
    numbers: dict[Letters, int] = {}
    notices = []
    can_share = overlap and bool(two_way([STEPS[name] for name in directions]))
    for position, label in enumerate(labels):
        word = spelling.word(headword(label))
        letters = cells_of(word)
        if not letters:
            raise GridError(f"word {position} of the list, {quote(label)}, has no letters")
        if len(letters) > MAX_PUZZLE_SIDE:
            raise GridError(f"{quote(label)} is longer than the limit of {MAX_PUZZLE_SIDE} letters")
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
    automaton = Automaton([entry.letters for entry in entries], str)
    hosts: dict[Letters, Entry] = {}
    for host in entries:
        for line in automaton.lines(list(host.letters), 1, range(len(host.letters))):
            if len(line) < len(host.letters):
                hosts.setdefault(host.letters[line.start : line.stop], host)
    notices = []
    for entry in entries:
        how = "" if entry.letters in hosts else " backwards"
        if outer := hosts.get(entry.letters) or hosts.get(entry.letters[::-1]):
            notices.append(
                f"{quote(entry.label)} is also inside {quote(outer.label)}{how}; "
                "it has a place of its own"
            )
    return notices
