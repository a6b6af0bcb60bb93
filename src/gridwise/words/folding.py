"""Comparing letters as a reader does: whatever their case and, on request, their accents."""

import re
import unicodedata
from collections.abc import Callable
from itertools import product
from typing import NamedTuple, TypedDict

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.checks import argument_error
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LIGATURES
from gridwise.core.text import composed, letters
from gridwise.words.grid import ASCII, WILD, LetterGrid

# Accents of the Latin, Greek and Cyrillic scripts, and the optional vowel points of Hebrew and
# Arabic. The marks of Indic scripts, Thai and kana make other letters, so they stay.
_ACCENTS = (
    *range(0x0300, 0x0370),
    *range(0x0591, 0x05BE),
    *(0x05BF, 0x05C1, 0x05C2, 0x05C4, 0x05C5, 0x05C7),
    *range(0x064B, 0x0660),
    0x0670,
)
_BARE: dict[int, int | str | None] = {**dict.fromkeys(_ACCENTS)} | str.maketrans(
    "ŁłØøĐđĦħı", "LlOoDdHhi"
)
_BARE |= str.maketrans({"Œ": "OE", "œ": "oe", "Æ": "AE", "æ": "ae"})
_OTHER_FORMS = str.maketrans(dict(zip("ךםןףץ", "כמנפצ", strict=True)) | {"ĳ": "ij"})
"""The final letters of Hebrew, and the IJ that is one cell in Dutch."""
_PART = 2**18


class Matching(TypedDict):
    """The keywords by which the searches compare letters."""

    ignore_case: bool
    ignore_accents: bool
    wildcard: str | None


class Folding(NamedTuple):
    """Which differences between letters don't count."""

    case: bool = True
    accents: bool = False
    turkish: bool = False
    """Pair I with ı and İ with i. Otherwise, without case, all four are one letter."""
    wildcard: str | None = None
    """A cell that holds this matches any one letter."""

    @classmethod
    def of(cls, ignore_case: object, ignore_accents: object, wildcard: object = None) -> "Folding":
        """The folding that the options of a search ask for."""
        if wildcard is not None and not (isinstance(wildcard, str) and wildcard.strip("\0")):
            raise argument_error(
                "wildcard", f"must be the text of a cell, such as '?', not {quote(wildcard)}"
            )
        return cls(bool(ignore_case), bool(ignore_accents), False, wildcard)

    def suited_to(self, grid: LetterGrid) -> "Folding":
        """A grid is taken to be Turkish if it holds a letter that only Turkic alphabets have."""
        return self._replace(turkish=not {"İ", "ı"}.isdisjoint(grid.tiles))

    def text(self, text: str) -> str:
        text = composed(text)
        if self.case:
            text = text.replace("I", "ı") if self.turkish else text.replace("ı", "i")
            text = text.casefold()
            if not text.isascii():
                text = text.replace("i\u0307", "i").translate(_OTHER_FORMS)
        if self.accents and not text.isascii():
            text = unicodedata.normalize("NFD", text).translate(_BARE)
        return composed(text)

    def spellings(self, word: str) -> list[str]:
        """What to look for: the folded word, and any more that a wildcard allows."""
        return [self.text(word)] if self.wildcard is None else wild_spellings(word, self.text)

    def board(self, grid: LetterGrid, clock: Clock = UNLIMITED) -> LetterGrid:
        """A cell may become a tile of several letters: ß is ss."""
        if self.wildcard is not None:
            wild, tiles = self.text(self.wildcard), map(self.text, grid.tiles)
            return LetterGrid(
                grid.codes, [WILD if tile and tile == wild else tile for tile in tiles]
            )
        if grid.tiles is not ASCII or self.turkish:
            return LetterGrid(grid.codes, [self.text(tile) for tile in grid.tiles])
        if not self.case:
            return grid
        flat = grid.codes.flatten()
        for start in range(0, flat.size, _PART):
            part = flat[start : start + _PART]
            part |= (part - np.uint8(ord("A")) < 26).view(np.uint8) * np.uint8(ord("a") - ord("A"))
            clock.spend(part.size // 8)
        return LetterGrid(flat.reshape(grid.codes.shape), ASCII)


def in_one_case(words: list[str]) -> list[str]:
    """A list in capitals as it is, and any other in small letters, so that one board fits all."""
    text = "".join(words)
    return words if text.isupper() else [word.replace("İ", "i").lower() for word in words]


def ligatures_in(text: str, fold: Callable[[str], str]) -> set[str]:
    """The letters that fold to several, such as ß and œ."""
    if text.isascii():
        return set()
    return {letter for letter in set(composed(text)) if len(letters(fold(letter))) > 1}


def wild_spellings(word: str, fold: Callable[[str], str]) -> list[str]:
    """The folded word, and then each way to leave some of its ligatures as they are.

    A wildcard may stand for the ß of "straße", but not for the ss of "miss". No folded cell holds
    a ß, so one that is left in the word matches only a wildcard.
    """
    ligatures = ligatures_in(word, fold)
    if not ligatures:
        return [fold(word)]
    # The ligatures are the odd-numbered parts.
    parts = re.split(f"([{''.join(ligatures)}])", composed(word))
    if len(parts) // 2 > MAX_LIGATURES:
        raise GridError(
            f"{quote(word)} has {len(parts) // 2:,} letters such as {parts[1]}: "
            f"with a wildcard, the limit is {MAX_LIGATURES}"
        )
    choices = [(fold(part), part) if part in ligatures else (fold(part),) for part in parts]
    return ["".join(chosen) for chosen in product(*choices)]
