"""The tiles that a board is made of: Boggle's dice, or the letters of a lexicon."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from random import Random
from string import ascii_lowercase

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.errors import GridError
from gridwise.words.boards._anneal import Annealer
from gridwise.words.english import english_words
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid
from gridwise.words.lexicon import Lexicon, index_of
from gridwise.words.phrases import run_together
from gridwise.words.rules import QU, boggle_points, with_qu
from gridwise.words.trie.boggle import scorer_for
from gridwise.words.trie.walk import paths_of

_DICE = {
    # Boggle as it has been sold since 1987, and the first Big Boggle.
    (4, 4): "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw "
    "eiosst elrtty himnqu hlnnrz",
    (5, 5): "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz ccenst ceiilt ceilpt "
    "ceipst ddhnot dhhlor dhlnor dhlnor eiiitt emottt ensssu fiprsy gorrvw iprrry nootuw ooottu",
}


class Tiles:
    """A lexicon's letters, with how often each occurs. A q is always the tile Qu."""

    def __init__(self, lexicon: Lexicon | Iterable[str] | None, clock: Clock) -> None:
        self.index = index_of(_english() if lexicon is None else lexicon, Folding(False), clock)
        counts = {
            letter: n for letter, n in self.index.letter_counts.items() if run_together(letter)
        }
        if not counts:
            raise GridError("the lexicon has no letters to make a board of")
        # Of a list with a few names in it, only the small letters are taken.
        capitals = sum(n for letter, n in counts.items() if letter.isupper())
        small = sum(n for letter, n in counts.items() if letter.islower())
        self.recase = str.upper if capitals > small else str.lower
        self.counts = Counter(
            {letter: n for letter, n in counts.items() if self.recase(letter) == letter}
        )

    def roll(self, rows: int, cols: int, rng: Random) -> list[str]:
        """A board's tiles in reading order."""
        if (rows, cols) in _DICE and self._is_english():
            dice = self.recase(_DICE[rows, cols]).split()
            letters = [rng.choice(die) for die in rng.sample(dice, len(dice))]
        else:
            letters = rng.choices(list(self.counts), list(self.counts.values()), k=rows * cols)
        return [QU.get(letter, letter) for letter in letters]

    def _is_english(self) -> bool:
        plain = [self.counts[letter] for letter in self.recase(ascii_lowercase)]
        return sum(map(bool, plain)) >= 20 and sum(plain) >= 0.998 * self.counts.total()


class BoardEncoding:
    """Boards as one byte per cell, for the annealer: the commonest tiles, and those `needed`."""

    def __init__(self, tiles: Tiles, rows: int, cols: int, needed: Collection[str] = ()) -> None:
        self.index, self.shape = tiles.index, (rows, cols)
        counts = {QU.get(letter, letter): n for letter, n in tiles.counts.most_common()}
        if len(needed) > 200:
            raise GridError(
                "with a range of scores, the words may have at most 200 different letters"
            )
        self.tiles = tuple(dict.fromkeys(["", *needed, *counts]))[:256]
        self._codes = {tile: code for code, tile in enumerate(self.tiles)}
        most = max(counts.values())
        shares = (math.ceil(200 * counts.get(tile, 0) / most) for tile in self.tiles)
        self._bag = b"".join(bytes([code]) * share for code, share in enumerate(shares)) or b"\1"

    @property
    def heat(self) -> tuple[float, float]:
        """The share of its score that a board may lose in a move: at first, and at last."""
        area = math.prod(self.shape)
        return 0.65 / area, 0.26 / area

    def encode(self, board: Sequence[str]) -> bytes:
        return bytes(self._codes.get(tile, self._bag[0]) for tile in board)

    def draw(self, rng: Random) -> bytes:
        """A random board. For a large one this is far quicker than `Tiles.roll`."""
        generator = np.random.default_rng(rng.getrandbits(64))
        return generator.choice(np.frombuffer(self._bag, np.uint8), self.shape).tobytes()

    def decode(self, board: bytes) -> list[str]:
        return [self.tiles[code] for code in board]

    def annealer(self, low: float, high: float, clock: Clock) -> Annealer:
        def score_slowly(board: bytes) -> int:
            letters = LetterGrid(np.frombuffer(board, np.uint8).reshape(self.shape), self.tiles)
            return sum(map(boggle_points, paths_of(with_qu(letters), self.index, True, clock)))

        scorer = scorer_for(self.index, self.tiles)
        return Annealer(scorer, score_slowly, *self.shape, self._bag, low, high)


def in_rows(board: list[str], cols: int) -> list[list[str]]:
    return [board[start : start + cols] for start in range(0, len(board), cols)]


@cache
def _english() -> Lexicon:
    return Lexicon(english_words())
