"""What a grid is written in, which settles O against 0, and I against l."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from gridwise.words.scans.network import Odds

TILES = {"QU", "TH", "IN", "ER", "HE", "AN"}
"""Boggle's tiles of two letters."""


def _pairs(text: str) -> dict[str, str]:
    """From groups such as "O0○": the first of each is what the others stand for."""
    return {alike: group[0] for group in text.split() for alike in group[1:]}


_AS_CAPITALS = _pairs("O0○°Οο I1l|!丨Ι AΑ BΒ EΕ ZΖ HΗ KΚκ MΜ NΝ PΡρ TΤ YΥ XΧ× Vν Uυ")
_AS_SMALL = _pairs("o0○°Οο l1I|丨 g9 vν uυ aα pρ iι kκ xχΧ×")
_AS_DIGITS = _pairs("0Oo○ 1Il|丨 2Zz 5Ss 8B")


def likeliest(steps: Iterable[Odds]) -> tuple[str, float]:
    pairs = (pair for step in steps for pair in step.items())
    return max(pairs, key=lambda pair: pair[1], default=("", 0))


class Alphabet(NamedTuple):
    alike: dict[str, str]
    is_small: bool = False

    @classmethod
    def of(cls, glyphs: Sequence[list[Odds]]) -> "Alphabet":
        """By the letters that only one alphabet has."""
        seen = [likeliest(steps)[0] for steps in glyphs]

        def share(characters: str) -> float:
            return sum(one in characters for one in seen if one) / len(seen)

        if share("23456789") > 0.4:
            return cls(_AS_DIGITS)
        is_small = share("abdefghmnqrt") > share("ABDEFGHLMNQRT")
        return cls(_AS_SMALL if is_small else _AS_CAPITALS, is_small)

    def letter(self, character: str) -> str:
        """Empty for what is neither a Latin letter nor a digit."""
        plain = unicodedata.normalize("NFKC", character)
        plain = self.alike.get(plain, plain)
        cased = plain.lower() if self.is_small else plain.upper()
        if len(plain) > 1 or not unicodedata.name(plain, "").startswith(("LATIN", "DIGIT")):
            return ""
        return cased if len(cased) == 1 else plain

    def has(self, letter: str) -> bool:
        """A digit among letters is as likely a misread letter, and the other way round."""
        return letter.isdigit() == (self.alike is _AS_DIGITS)

    def odds(self, steps: list[Odds]) -> Odds:
        """Each letter's best odds at any of a glyph's steps."""
        best: Odds = defaultdict(float)
        read = []
        for step in steps:
            sums: Odds = defaultdict(float)
            for character, odds in step.items():
                sums[self.letter(character)] += odds
            sums.pop("", None)
            best.update({letter: max(odds, best[letter]) for letter, odds in sums.items()})
            read += [letter for letter, odds in sums.items() if odds > 0.5]
        text = "".join(letter for letter, _ in groupby(read))
        if text.upper() in TILES:
            return {text if self.is_small else text.capitalize(): min(best[one] for one in text)}
        return dict(best)
