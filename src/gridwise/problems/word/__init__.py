"""One word along a path of neighbouring cells."""

import random
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, ClassVar

from gridwise.classic import exist
from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.core.errors import quote
from gridwise.problems import grids, paths
from gridwise.problems.grids import Rows, rows_of
from gridwise.problems.inputs import Case
from gridwise.problems.letters import LettersProblem
from gridwise.problems.problem import Ending, Mistake, Series
from gridwise.problems.signature import Parameter, Signature, Type
from gridwise.words import find_path

_SWITCHES = "diagonal", "diagonals", "allow_diagonal", "allow_diagonals"


class Word(LettersProblem):
    """Its follow-ups build on it."""

    signature = Signature(
        "exist", (Parameter("board", Type.CHAR_GRID), Parameter("word", Type.STRING)), Type.BOOL
    )
    other_names: ClassVar[Sequence[str]] = ("exists", "word_search", "word_exists")
    switches: ClassVar = dict.fromkeys(_SWITCHES, False)
    reads_tiles: ClassVar[str | None] = "backtrack"
    diagonal: ClassVar[bool] = False

    @property
    def _moves(self) -> Sequence[Cell]:
        return AROUND if self.diagonal else SIDES

    def _case(self, board: Rows, word: str) -> Case:
        return {self.signature.parameters[0].name: board, "word": word}

    def edge_cases(self) -> list[str]:
        words = ["STIR", "SIP", "STARS", "TIPMES", "STITS"]
        small = ["A A", "A a", "aB aB", "aA AA", "AB ABA", "A AA", "ABC CA", "AB/DC ABCDA"]
        hard = ["CAA/AAA/BCD AAB", "AAA/AAA AAAAAAA"]
        return [*(f"STAR/EIRE/MPLY {word}" for word in words), *small, *hard]

    def tiny(self) -> Iterator[Case]:
        words = ["A" + "".join(rest) for size in range(5) for rest in product("AB", repeat=size)]
        for board in grids.every_grid("AB", [*grids.shapes_up_to(4), (2, 3), (3, 2)]):
            yield from (self._case(board, word) for word in words)

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for least, most in [(2, 3)] * 500 + [(3, 4)] * 1200 + [(1, 6)] * 500:
            yield self._planted(rng, rng.randint(least, most), rng.randint(least, most), 250)

    def large(self, rng: random.Random) -> Iterator[Case]:
        yield from (self._planted(rng, 6, 6, 3000) for _ in range(40))
        # Every short path fits, and only the last letter fails or succeeds.
        start = "A" * (4 if self.diagonal else 7)
        board = rows_of("AAAAAA/AAAAAA/AAAAAA/AAAAAA/AAAABB/AAAABC")
        yield from ({"board": board, "word": start + end} for end in ("C", "BC", "D"))
        yield {"board": [["A"] * 6] * 6, "word": "A" * (6 if self.diagonal else 10)}

    def series(self, rng: random.Random) -> Series:
        board = [list(string.ascii_letters[start : start + 6]) for start in range(0, 36, 6)]
        word = "abcdeflkjihgmno"
        cases = [(n, {"board": board, "word": word[: n - 1] + "J"}) for n in (3, 6, 9, 12, 15)]
        advice = "Give up a path as soon as one letter differs, not when it is as long as the word."
        return Series(cases, "letters in the word", 3.5, advice, ())

    def _planted(self, rng: random.Random, rows: int, cols: int, most_paths: int) -> Case:
        letters = rng.choice(
            ["AB", "AB", "AAB", "ABC", "ABC", "ABCDE", "aAbB", string.ascii_letters]
        )
        board = grids.random_grid(rng, rows, cols, letters)
        word = paths.tricky_word(rng, board, min(rng.randint(3, 20), 15), self._moves)
        # The hardest inputs within the limits would stall a solution that is right.
        while paths.likely_paths(board, word, self._moves) > most_paths:
            word = word[:-1]
        return self._case(board, word)

    def expected(self, case: Case, got: object = None) -> bool:
        board, word = case.values()
        return exist(board, word, diagonal=self.diagonal)

    def smaller(self, case: Case) -> Iterator[Case]:
        board, word = case.values()
        shorter = ["".join(grids.without(word, cut)) for cut in grids.cuts(len(word))]
        boards: list[Rows] = [*grids.cropped(board)]
        yield from (self._case(rows, word) for rows in boards)
        yield from (self._case(board, text) for text in shorter)
        parts = dict.fromkeys(word[i:j] for j in range(len(word), 0, -1) for i in range(j))
        yield from (self._case(rows, part) for rows in boards for part in parts)

    def depth(self, case: Case) -> int:
        return len(case["word"]) + 1

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        board, word = case.values()
        return find_path(board, word, diagonal=self.diagonal) or (), "a path"

    def mistakes(self) -> Iterator[Mistake]:
        def search(case: Case, **options: Any) -> bool:
            return paths.search(*case.values(), **options)

        for text, options in paths.mistakes(self._moves):
            yield text, partial(search, **options)

    def lesson_title(self, case: Case) -> str:
        return f"Trace the word {quote(case['word'])}"

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        board, word = case.values()
        diagonal = diagonal or self.diagonal
        path = paths.longest_path(board, word, AROUND if diagonal else SIDES)
        if answer:
            found = path or find_path(board, word, diagonal=diagonal) or ()
            return Ending("Done: the word is in the grid.", found, is_path=True)
        note = f"Done: the word is not in the grid. {_why_absent(board, word, path)}"
        return Ending(note.strip(), path or (), is_path=True)


def _why_absent(board: Rows, word: str, longest: Sequence[Cell] | None) -> str:
    held = Counter("".join(map("".join, board)))
    if missing := next((letter for letter in word if letter not in held), None):
        return f"The grid has no {quote(missing)}."
    scarce = next(iter(Counter(word) - held), None)
    if longest is None:
        return f"The grid has too few of {quote(scarce)}." if scarce else ""
    if not longest:
        return "No cell begins it."
    prefix = "".join(board[row][col] for row, col in longest)
    reached = f"The longest prefix reached is {quote(prefix)}"
    return f"{reached}: the grid has too few of {quote(scarce)}." if scarce else f"{reached}."


PROBLEM = Word()
