"""What the filler needs to know of a language: its alphabet and its rude words."""

import string
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from gridwise.words.puzzle.spelling import Spelling, cells_of

_LETTERS_AND_EMOJI = ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "So")


@cache
def languages() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("languages.toml").read_text("utf-8"))


def offensive_words(language: str | None = None) -> list[str]:
    """The worst words of every language, and all the rude words of this one."""
    lists = [known["worst"] for known in languages().values()]
    return " ".join([*lists, languages().get(language or "", {}).get("rude", "")]).split()


def filler_letters(own: Sequence[str], spelling: Spelling) -> list[str]:
    """Those of the words' `own` cells that filler may hold.

    A mark would give its word away, and so would a digit, unless the words are numbers.
    """
    letters = [cell for cell in own if unicodedata.category(cell[0]) in _LETTERS_AND_EMOJI]
    digits = [cell for cell in own if cell.isdecimal()]
    is_numeric = len(digits) > len(letters)
    return (digits if is_numeric else letters) or list(spelling.word("etaoinsr"))


def alphabet(own: Sequence[str], spelling: Spelling) -> list[str]:
    """The letters of the language, or else of the script of the words' `own` letters; and those."""
    codes = [spelling.language] if spelling.language in languages() else []
    for code in (*codes, "en", "ru", "el", "he", "ar", "hi"):
        letters = cells_of(spelling.word(" ".join(cells_of(languages()[code]["alphabet"]))))
        if _script(letters[0]) in map(_script, own):
            return list(dict.fromkeys([*letters, *own]))
    return list(dict.fromkeys([*kindred_letters(own), *own]))


def kindred_letters(pool: Sequence[str]) -> list[str]:
    """More letters of the words' script and case, for when their own are too few."""

    def kind(char: str) -> tuple[str, str]:
        return unicodedata.category(char), _script(char)

    first = pool[0][0]
    near = map(chr, range(max(ord(first) - 25, 0), min(ord(first) + 26, 0x110000)))
    kin = [
        char
        for char in near
        if kind(char) == kind(first) and unicodedata.is_normalized("NFKC", char)
    ]
    latin = string.ascii_lowercase if "".join(pool).islower() else string.ascii_uppercase
    choices = (kin if first.isalnum() or not first.isascii() else [], latin)
    return list(next((letters for letters in choices if set(letters) - set(pool)), []))


def _script(letter: str) -> str:
    return unicodedata.name(letter[0], "").partition(" ")[0]
