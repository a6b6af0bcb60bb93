"""Picks a puzzle's word list out of the text around its grid.

The grid is the evidence: a column of text is part of the list if the grid holds most of it. That
tells it from titles, instructions and clues in any language, and keeps a word that is missing.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gridwise.core.errors import GaveUp
from gridwise.core.limits import MAX_PUZZLE_TEXT, MAX_PUZZLE_WORDS
from gridwise.core.text import letters
from gridwise.words.phrases import run_together
from gridwise.words.rules import Rules
from gridwise.words.solution import solve

LINE_SPACING = 3.2
"""The most from one entry of a column to the next, in ems."""
SECONDS = 2
"""For each search. A grid that is made to be slow has no list."""

_NUMBER = r"(?:^|(?<=\s))\.?\d{1,4}[.)](?:\s+|$|(?=\D))"
_BULLET = re.compile(rf"^(?:{_NUMBER}|[^\w\s¿¡'‘\"“(#@.]+\s*|_+\s*|[oO口]\s+(?=\w\w))")
_SEPARATOR = re.compile(rf"[,;•·|、，،□☐]|\s[-–—*/]\s|^[^:]*:|{_NUMBER}")
_WORD = r"[^\s,;.]+"
_TITLE = re.compile(r"(?i)\bword ?(?:search|find)\b")
_NO_ENTRY = re.compile(
    r"(?i):$|_\s*_|www\.|https?:|\.com\b|©|^\W*\d*\W*$|^(?:\S+\s+){5}"
    r"|^(?:the |hidden |find (?:the|these) )?(?:words?|clues)(?: list| bank| box| to find)?$"
)


class Phrase(NamedTuple):
    """Words on one line with no wide gap between them."""

    text: str
    left: float
    right: float
    middle: float
    size: float


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def word_list(
    phrases: list[Phrase],
    grid: list[list[str]],
    *,
    size_ratio: float,
    fewest: int = 2,
    by_spaces: bool = True,
) -> list[str] | None:
    """The entries, column by column, if the grid holds at least the `fewest` of them.

    Type is of one size if it differs by less than `size_ratio`. With `by_spaces`, a mere space may
    separate two entries.
    """
    phrases = [
        phrase._replace(text=_unspaced(_BULLET.sub("", phrase.text).strip()))
        for phrase in sorted(phrases, key=lambda phrase: phrase.middle)[: 2 * MAX_PUZZLE_WORDS]
        if len(phrase.text) <= MAX_PUZZLE_TEXT and not re.search(r"\w\s*_\s*_", phrase.text)
    ]
    columns = _columns([phrase for phrase in phrases if _parts(phrase.text)], size_ratio)
    texts = {text for column in columns for text in _readings(column)}
    if by_spaces:
        texts.update([word for text in texts for word in re.findall(_WORD, text)])
    best: list[str] = []
    most = (fewest - 1) / 2
    for rules in ("lines", "paths"):
        held = _held(grid, texts, rules)
        entries = _chosen(columns, held, size_ratio)
        # Paths find more by chance, so they must find far more, and nearly all.
        least = max(fewest, 0.75 * len(entries) * (rules == "paths"))
        if len(held.intersection(entries)) >= least and _evidence(entries, held) > 1.5 * most:
            best, most = entries, _evidence(entries, held)
    return best or None


def _evidence(entries: list[str], held: set[str]) -> float:
    """Any grid holds most pairs of letters by chance, but not of Chinese characters."""
    return sum(len(entry) - 1.7 * entry.isascii() for entry in held.intersection(entries))


def _unspaced(text: str) -> str:
    """A word in widely spaced type."""
    return text.replace(" ", "") if re.fullmatch(r"\w(?: \w){2,}", text) else text


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _SEPARATOR.split(text) if part.strip()]


def _columns(phrases: list[Phrase], size_ratio: float) -> list[list[Phrase]]:
    """Each phrase goes under the one above it, if they line up and are of one size."""
    columns: list[list[Phrase]] = []
    for phrase in phrases:
        above = [column for column in columns if _follows(column[-1], phrase, size_ratio)]
        if above:
            max(above, key=lambda column: column[-1].middle).append(phrase)
        else:
            columns.append([phrase])
    return columns


def _follows(upper: Phrase, lower: Phrase, size_ratio: float) -> bool:
    if not 0.5 < (lower.middle - upper.middle) / lower.size < LINE_SPACING:
        return False
    left, right = lower.left - upper.left, lower.right - upper.right
    is_aligned = min(abs(left), abs(right), abs(left + right) / 2) < lower.size
    return is_aligned and _is_one_size(upper, lower, size_ratio)


def _is_one_size(one: Phrase, other: Phrase, size_ratio: float) -> bool:
    return 1 / size_ratio < one.size / other.size < size_ratio


def _readings(column: list[Phrase]) -> Iterable[str]:
    """All that may be an entry: lines, their parts, and entries that are wrapped."""
    for at, phrase in enumerate(column):
        parts = _parts(phrase.text)
        yield from (phrase.text, *parts)
        wrapped = parts[-1]
        for lower in column[at + 1 : at + 4]:
            wrapped += " " + _parts(lower.text)[0]
            yield wrapped


def _held(grid: list[list[str]], texts: set[str], rules: Rules) -> set[str]:
    sought = sorted(text for text in texts if len(letters(run_together(text))) > 1)
    with suppress(GaveUp):
        found = solve(
            grid, sought, rules=rules, ignore_case=True, all_present=True, timeout=SECONDS
        )
        return {match.word for match in found.matches}
    return set()


def _entries(column: list[Phrase], held: set[str]) -> list[str]:
    entries: list[str] = []
    first = column[0]  # the line on which the last entry began
    for phrase in column:
        is_whole = phrase.text in held and len(run_together(phrase.text)) > 4
        parts = [phrase.text] if is_whole else _parts(phrase.text)
        if entries and (joined := f"{entries[-1]} {parts[0]}") in held:
            # SUN above FLOWER is two entries, even if the grid holds SUNFLOWER.
            edge = "right" if is_right_to_left(phrase.text) else "left"
            is_indented = abs(getattr(phrase, edge) - getattr(first, edge)) > phrase.size / 2
            if is_indented or not {entries[-1], parts[0]} <= held:
                entries[-1] = joined
                del parts[0]
        entries += parts
        first = phrase if parts else first
    return [word for entry in entries for word in _words(entry, held) if _is_entry(word, held)]


def _words(entry: str, held: set[str]) -> list[str]:
    """An entry whole, or else its words, if only spaces separate the entries."""
    words = [] if _TITLE.search(entry) else re.findall(_WORD, entry)
    found = [word for word in words if word in held]
    is_many = (
        bool(found)
        and (len(found) > 1 or len(words) == 1)
        and len("".join(found)) > 0.6 * len("".join(words))
    )
    return words if is_many and entry not in held else [entry]


def _is_entry(text: str, held: set[str]) -> bool:
    return text in held or not (
        _NO_ENTRY.search(text) or _TITLE.search(text) or len(letters(text)) < 2
    )


def _trimmed(column: list[Phrase], held: set[str]) -> list[Phrase]:
    """Without a heading or a sentence at either end: not in the grid, and set apart."""
    listed = [at for at, line in enumerate(column) if _evidence(_entries([line], held), held)]
    if not listed or len(column) < 3:
        return column
    gaps = [lower.middle - upper.middle for upper, lower in pairwise(column)]
    usual = median(gaps[listed[0] : listed[-1]] or [min(gaps)])
    first, last = listed[0], listed[-1]
    while first and gaps[first - 1] < 1.35 * usual and not column[first - 1].text.endswith("."):
        first -= 1
    while last < len(gaps) and gaps[last] < 1.35 * usual:
        last += 1
    return column[first : last + 1]


def _chosen(columns: list[list[Phrase]], held: set[str], size_ratio: float) -> list[str]:
    """The column of which the grid holds most, and those that go with it."""
    trimmed = (_trimmed(column, held) for column in columns)
    read = [(column, entries) for column in trimmed if (entries := _entries(column, held))]
    listed = [pair for pair in read if 2 * len(held.intersection(pair[1])) >= len(pair[1])]
    if not listed:
        return []
    main, _ = max(listed, key=lambda pair: (_evidence(pair[1], held), pair[0][0].middle))

    def goes_with_main(column: list[Phrase], entries: list[str]) -> bool:
        if not _is_one_size(column[-1], main[-1], size_ratio):
            return False
        if len(entries) > 1:
            return (column, entries) in listed
        # A lone word may be a title that the grid holds, or an entry that it lacks.
        is_level = any(abs(column[-1].middle - line.middle) < line.size / 2 for line in main)
        is_below = 0 < column[-1].middle - main[-1].middle < LINE_SPACING * main[-1].size
        if entries[0] in held:
            return is_level or (is_below and _evidence(entries, held) > 1)
        return is_level and len(listed) > 1 and " " not in entries[0]

    kept = [pair for pair in read if goes_with_main(*pair)]
    backwards = is_right_to_left(main[0].text)
    kept.sort(key=lambda pair: -pair[0][0].right if backwards else pair[0][0].left)
    chosen = dict.fromkeys(entry for _, entries in kept for entry in entries)
    # Among words in capitals, one in small letters is a scrap of the instructions.
    capitals = all(entry.isupper() for entry in chosen if entry in held and len(entry) > 3)
    return [entry for entry in chosen if not (capitals and entry.islower() and entry not in held)]
