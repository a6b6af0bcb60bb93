"""How typed words are written in a grid: a letter per cell, in one case, without punctuation."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import islice
from typing import NamedTuple, TypeAlias

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_PUZZLE_TEXT
from gridwise.core.text import composed, letters, printable
from gridwise.words.folding import Folding
from gridwise.words.phrases import MARKS, run_together, unpunctuated
from gridwise.words.puzzle.options import Case

Letters: TypeAlias = tuple[str, ...]
"""A word, a cell at a time."""

_GREEK_ACCENTS = re.compile("(?<=[\u0391-\u03a9\u0308])[\u0300\u0301\u0313\u0314\u0342]+")
_VOWEL_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]")
# Georgian is written without capitals. Unicode 11 and 12 gave it some, and three phonetic letters
# too, but few fonts have them.
_UNUSED_CAPITALS = {
    code: chr(code).lower()
    for code in (*range(0x1C90, 0x1CC0), *range(0xA7C4, 0xA7C7), 0xA7CB, 0xA7DC)
}


class Spelling(NamedTuple):
    case: Case
    language: str | None
    accents: bool = True

    def word(self, typed: str) -> str:
        """The word as the grid holds it. It keeps its spaces and hyphens, which take no cell."""
        text = self._cased(unpunctuated(typed))
        return text if self.accents else "".join(map(self._bare, letters(text)))

    def _bare(self, letter: str) -> str:
        """Without its accent, unless that makes it a letter of its own."""
        if letter.lower() in ("й", "ї", "ў") or (letter in "ñÑ" and self.language == "es"):
            return letter
        return Folding(case=False, accents=True).text(letter)

    def _cased(self, text: str) -> str:
        if self.language == "nl":
            text = re.sub("[Ii][Jj]", "ĳ", text)  # One letter, which takes one cell
        if self.language in ("ar", "he"):
            text = _VOWEL_POINTS.sub("", text)
        return self.in_case(text)

    def in_case(self, text: str) -> str:
        """Any text in this case. Greek capitals have no accents."""
        turkish = self.language in ("tr", "az")
        if self.case == "lower":
            text = text.replace("İ", "i")
            return composed((text.replace("I", "ı") if turkish else text).lower())
        text = (text.replace("i", "İ") if turkish else text).upper().translate(_UNUSED_CAPITALS)
        return composed(_GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def cells_of(word: str, keep: Container[str] = ()) -> Letters:
    """`keep` is for a stored grid that gives a cell to a mark, as version 0.1 did to name dots."""
    return tuple(letters(run_together(word, keep)))


def marks_in(grid: Iterable[Iterable[str]]) -> set[str]:
    """The punctuation that has a cell in this grid."""
    return set(MARKS).intersection("".join(map("".join, grid)))


def check_spelling(case: object, language: object, accents: bool) -> Spelling:
    if not isinstance(case, str | None) or case not in ("upper", "lower", None):
        raise GridError(f"case must be 'upper' or 'lower', not {quote(case)}")
    return Spelling(
        "lower" if case == "lower" else "upper", check_language(language), bool(accents)
    )


def check_language(language: object) -> str | None:
    """The language of a tag such as tr, pt-BR or el_GR.UTF-8."""
    if language is None:
        return None
    tag = isinstance(language, str) and re.fullmatch(r"([A-Za-z]{2})(?:[-_][\w.-]+)?", language)
    if not tag:
        raise GridError(f"language must be a two-letter code, such as tr, not {quote(language)}")
    return tag[1].lower()


def check_list(words: object, name: str, most: int) -> list[object]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise GridError(f"{name} must be a list of strings, not {quote(words)}")
    listed = list(islice(words, most + 1))
    if len(listed) > most:
        raise GridError(f"{name} are past a puzzle's limit of {most:,}")
    # A set's order differs from one process to the next.
    return sorted(listed, key=repr) if isinstance(words, set | frozenset) else listed


def check_text(text: object, name: str, most: int = MAX_PUZZLE_TEXT) -> str:
    """One line of text, with single spaces."""
    if not isinstance(text, str):
        raise GridError(f"{name} must be a string, not {quote(text)}")
    if len(text) > most:
        raise GridError(f"{name}, {quote(text)}, is past the limit of {most} characters")
    line = " ".join(text.split())
    if printable(line) != line:
        raise GridError(f"{name}, {quote(text)}, holds a control character")
    return line
