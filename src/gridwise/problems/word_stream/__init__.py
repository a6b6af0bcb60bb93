"""One word in a grid whose rows go by once, and cannot all be kept."""

import random
import string
from collections.abc import Iterator
from functools import partial

from gridwise.core.cells import SIDES
from gridwise.problems import grids, paths
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Mistake, Series
from gridwise.problems.signature import Parameter, Signature, Type
from gridwise.problems.word import Word

_LETTERS = string.ascii_lowercase
_LONGEST = 10


class WordStream(Word):
    signature = Signature(
        "exist_stream",
        (Parameter("rows", Type.CHAR_ROWS), Parameter("word", Type.STRING)),
        Type.BOOL,
    )
    other_names = ("exist_streaming", "exist_in_stream")
    borrowed_names = (Word.signature.function, *Word.other_names)
    reads_tiles = None
    max_held_bytes = 100_000

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for _ in range(900):
            board, word = self._planted(rng, rng.randint(1, 14), rng.randint(1, 4), 250).values()
            yield self._case(board, word[:_LONGEST])
        # A word straight down or up takes the most rows, and may lie across any boundary.
        for length in 2, 3, 5, _LONGEST:
            word = _LETTERS[:length]
            for start in range(3 * length):
                column = [[letter] for letter in "z" * start + word + "z" * (start % 3)]
                yield from (self._case(column, text) for text in (word, word[::-1]))

    def large(self, rng: random.Random) -> Iterator[Case]:
        for rows, cols in [(1, 100), (40, 100), *[(300, 6)] * 8]:
            board = grids.random_grid(rng, rows, cols, _LETTERS)
            yield self._case(board, paths.tricky_word(rng, board, _LONGEST, SIDES))
        # Long enough to be measured. The word ends in the last row, so all must be read.
        board = grids.random_grid(rng, 5000, 30, _LETTERS)
        board[-1][0] = "Z"
        yield self._case(board, "".join(row[0] for row in board[-3:]))

    def series(self, rng: random.Random) -> Series:
        heights = 25, 100, 400, 1600
        cases = [(n, self._case(grids.random_grid(rng, n, 8, _LETTERS), "abcZ")) for n in heights]
        advice = "A path of L letters lies within L rows: keep and search only the latest ones."
        return Series(cases, "rows", 1.5, advice, ((1, "O(m)"), (2, "O(m^2)")))

    def mistakes(self) -> Iterator[Mistake]:
        short = "The window is a row short: a word straight down takes a row for each letter."
        yield short, partial(_in_windows, fewer=1, overlaps=True)
        apart = "The blocks of rows do not overlap, so a word across two of them is missed."
        yield apart, partial(_in_windows, fewer=0, overlaps=False)
        yield from super().mistakes()


def _in_windows(case: Case, fewer: int, overlaps: bool) -> bool:
    rows, word = case.values()
    height = max(len(word) - fewer, 1)
    tops = range(0, len(rows), 1 if overlaps else height)
    return any(paths.search(rows[top : top + height], word, SIDES) for top in tops)


PROBLEM = WordStream()
