"""Spells any script in 30 symbols, so that a trie node's children fit one machine word."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import TypeAlias

import numpy as np

from gridwise.core.arrays import ArrayOf
from gridwise.words.trie._trie import count_letters

END = "\0"
"""Follows each word in the text that an alphabet is made from."""

SpelledTiles: TypeAlias = tuple[ArrayOf[np.uint32], bytes]
"""Where each tile's symbols start, and all the symbols."""

_NOTHING = "\x1f"
_SYMBOLS = [chr(symbol) for symbol in range(30)]
_SHORT = 26


class Alphabet:
    """The symbols that spell each letter of a text.

    The 26 commonest letters take one symbol each. No letter's symbols begin another's.
    """

    def __init__(self, text: str) -> None:
        counts = count_letters(text)
        self.ends = int(counts[ord(END)])
        letters = np.flatnonzero(counts[1:]) + 1
        ranked = letters[np.argsort(~counts[letters], kind="stable")].tolist()
        # In alphabetical order, a sorted list needs no sorting again.
        ranked[:_SHORT] = sorted(ranked[:_SHORT])
        self.counts: dict[str, int] = {chr(code): int(counts[code]) for code in letters.tolist()}
        self._symbols = dict(zip(ranked, _spellings(), strict=False))

    def spell_text(self, text: str) -> bytes:
        return text.translate(self._symbols | {ord(END): _NOTHING}).encode("ascii")

    def spell(self, tile: str) -> bytes:
        """A hole, or a tile with a letter from outside the alphabet, gets a symbol of no word."""
        symbols = [self._symbols.get(ord(letter), _NOTHING) for letter in tile]
        return ("".join(symbols) if tile and _NOTHING not in symbols else _NOTHING).encode("ascii")

    def spell_tiles(self, tiles: Sequence[str]) -> SpelledTiles:
        spelled = [self.spell(tile) for tile in tiles]
        return np.array([0, *accumulate(map(len, spelled))], np.uint32), b"".join(spelled)


def _spellings() -> Iterator[str]:
    yield from _SYMBOLS[:_SHORT]
    for lead, more in zip(_SYMBOLS[_SHORT:], (1, 2, 3, 5), strict=True):
        for rest in product(_SYMBOLS, repeat=more):
            yield lead + "".join(rest)
