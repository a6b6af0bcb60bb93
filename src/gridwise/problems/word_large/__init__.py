"""One long word on a large board with empty cells, where plain backtracking stalls."""

import random
import string
from collections.abc import Iterator
from itertools import product

from gridwise.core.cells import SIDES
from gridwise.problems import grids, paths
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Series
from gridwise.problems.word import Word

_ALPHABET = string.ascii_uppercase


class WordLarge(Word):
    signature = Word.signature._replace(function="exist_large")
    other_names = ()
    borrowed_names = (Word.signature.function, *Word.other_names)
    reads_tiles = None
    extends = "word"

    def edge_cases(self) -> list[str]:
        holes = ["[['']] A", "[['A','','B']] AB", "[['A',''],['B','C']] ABC"]
        return [*holes, *super().edge_cases()]

    def tiny(self) -> Iterator[Case]:
        words = ["A" + "".join(rest) for size in range(4) for rest in product("AB", repeat=size)]
        for board in grids.every_grid(["A", "B", ""], grids.shapes_up_to(4)):
            yield from (self._case(board, word) for word in words)

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for case in super().sampled(rng):
            for row, col in grids.cells_of(case["board"]):
                if rng.random() < 0.08:
                    case["board"][row][col] = ""
            yield case

    def large(self, rng: random.Random) -> Iterator[Case]:
        for rows, cols in [(1, 50), (50, 1), (2, 50), *[(50, 50)] * 12]:
            board = grids.random_grid(rng, rows, cols, [*_ALPHABET, ""])
            yield self._case(board, paths.tricky_word(rng, board, 100, SIDES))
        letters = grids.random_grid(rng, 50, 50, _ALPHABET)
        yield self._case(letters, "".join(letters[20] + letters[21][::-1]))
        yield from self._stalling()

    def _stalling(self) -> Iterator[Case]:
        """Counting the letters, or starting from the rarer end, settles each at once."""
        yield self._case([["A"] * 8] * 8, "A" * 65)
        plain = [["A"] * 50] * 49
        cornered = [*plain, ["A"] * 49 + ["B"]]
        yield self._case(cornered, "A" * 49 + "C" + "A" * 50)
        yield self._case(cornered, "A" * 49 + "BB" + "A" * 49)
        walled = [*plain[1:], ["A"] * 49 + [""], ["A"] * 48 + ["", "B"]]
        for board, word in (cornered, "A" * 40 + "B"), (walled, "A" * 99 + "B"):
            yield self._case(board, word)
            yield self._case(board, word[::-1])

    def series(self, rng: random.Random) -> Series:
        boards = [grids.random_grid(rng, side, side, _ALPHABET) for side in (6, 12, 25, 50)]
        cases = [(len(board) ** 2, self._case(board, "NOTHERE")) for board in boards]
        advice = (
            "On a board of nearly one letter, plain backtracking tries every path. Count the "
            "letters first, and start from the end of the word that is rarer on the board."
        )
        return Series(cases, "cells", 1.6, advice)


PROBLEM = WordLarge()
