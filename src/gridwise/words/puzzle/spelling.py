"""How typed words are written in a grid: a letter a cell, in one case, without punctuation."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_PUZZLE_TEXT
from gridwise.core.text import composed, letters, printable
from gridwise.words.phrases import run_together, unpunctuated

Letters: TypeAlias = tuple[str, ...]
"""A word, a cell at a time."""
Case: TypeAlias = Literal["upper", "lower"]

_GREEK_ACCENTS = re.compile("(?<=[\u0391-\u03a9\u0308])[\u0300\u0301\u0313\u0314\u0342]+")
_VOWEL_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]")


class Spelling(NamedTuple):
    case: Case
    language: str | None

    def word(self, typed: str) -> str:
        """The word as the grid holds it. It keeps its spaces and hyphens, which take no cell."""
        text = unpunctuated(typed)
        if self.language in ("ar", "he"):
            text = _VOWEL_POINTS.sub("", text)
        turkish = self.language in ("tr", "az")
        if self.case == "lower":
            text = text.replace("İ", "i")
            return composed((text.replace("I", "ı") if turkish else text).lower())
        text = (text.replace("i", "İ") if turkish else text).upper()
        if self.language == "el":
            text = _GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", text))
        return composed(text)


def cells_of(word: str) -> Letters:
    return tuple(letters(run_together(word)))


def choose_spelling(words: Iterable[str], case: Any, language: Any) -> Spelling:
    """Without a case, a list in small letters stays so, and any other is written in capitals."""
    if case is None:
        case = "lower" if "".join(words).islower() else "upper"
    if not isinstance(case, str) or case not in ("upper", "lower"):
        raise GridError(f"case must be 'upper' or 'lower', not {quote(case)}")
    return Spelling("upper" if case == "upper" else "lower", check_language(language))


def check_language(language: Any) -> str | None:
    """The language of a tag such as tr, pt-BR or el_GR.UTF-8."""
    if language is None:
        return None
    tag = isinstance(language, str) and re.fullmatch(r"([A-Za-z]{2})(?:[-_][\w.-]+)?", language)
    if not tag:
        raise GridError(f"language must be a two-letter code, such as tr, not {quote(language)}")
    return tag[1].lower()


def check_text(text: Any, name: str, most: int = MAX_PUZZLE_TEXT) -> str:
    """One line of text, with single spaces."""
    if not isinstance(text, str):
        raise GridError(f"{name} must be a string, not {quote(text)}")
    if len(text) > most:
        raise GridError(f"{name}, {quote(text)}, is past the limit of {most} characters")
    line = " ".join(text.split())
    if printable(line) != line:
        raise GridError(f"{name}, {quote(text)}, holds a control character")
    return line
