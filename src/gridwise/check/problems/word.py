"""One word along a path of neighbouring cells."""

import random
import string
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, ClassVar

from gridwise.check.problems import base, paths
from gridwise.check.problems.base import Case, Problem, Rows, Series, Slip, rows_of
from gridwise.classic import exist
from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.words import find_path

_STATEMENT = (
    "Return True if the word can be spelled along a path of cells, and otherwise False. Each step "
    "of a path goes {}. A path may start anywhere, and may not use a cell twice."
)


class Word(Problem):
    name: ClassVar[str] = "word"
    topic = "word"
    functions: ClassVar[Sequence[str]] = ("exist", "exists", "word_search", "word_exists")
    signature = "(board: list[list[str]], word: str) -> bool"
    statement = (_STATEMENT.format("up, down, left or right"),)
    limits = (
        "1 to 6 rows and columns, and a word of 1 to 15 letters: A to Z and a to z, which differ."
    )
    diagonal: ClassVar = False

    @property
    def _moves(self) -> Sequence[Cell]:
        return AROUND if self.diagonal else SIDES

    def examples(self) -> list[Case]:
        pairs = [("STAR/EIRE/MPLY", word) for word in ("STIR", "SIP", "STARS", "TIPMES", "STITS")]
        pairs += [("A", "A"), ("A", "a"), ("aB", "aB"), ("aA", "AA"), ("AB", "ABA"), ("A", "AA")]
        pairs += [("ABC", "CA"), ("AB/DC", "ABCDA"), ("CAA/AAA/BCD", "AAB"), ("AAA/AAA", "A" * 7)]
        return [{"board": rows_of(text), "word": word} for text, word in pairs]

    def tiny(self) -> Iterator[Case]:
        words = ["A" + "".join(rest) for size in range(5) for rest in product("AB", repeat=size)]
        for board in base.every_grid("AB", [*base.shapes_up_to(4), (2, 3), (3, 2)]):
            yield from ({"board": board, "word": word} for word in words)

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
        board = base.random_grid(rng, rows, cols, letters)
        word = paths.tricky_word(rng, board, min(rng.randint(3, 20), 15), self._moves)
        # The hardest inputs within the limits would stall a solution that is right.
        while paths.likely_paths(board, word, self._moves) > most_paths:
            word = word[:-1]
        return {"board": board, "word": word}

    def expected(self, case: Case, got: Any = None) -> bool:
        return exist(case["board"], case["word"], diagonal=self.diagonal)

    def smaller(self, case: Case) -> Iterator[Case]:
        board, word = case["board"], case["word"]
        shorter = ["".join(base.without(word, cut)) for cut in base.cuts(len(word))]
        boards: list[Rows] = [*base.cropped(board)]
        yield from ({"board": rows, "word": word} for rows in boards)
        yield from ({"board": board, "word": text} for text in shorter)
        parts = dict.fromkeys(word[i:j] for j in range(len(word), 0, -1) for i in range(j))
        yield from ({"board": rows, "word": part} for rows in boards for part in parts)

    def explain(self, case: Case) -> str:
        letters = case["word"] + "".join(map("".join, case["board"]))
        flags = " --diagonal" * self.diagonal + " --match-case" * (not letters.isupper())
        return f"{base.typed(case['board'])} --word {case['word']}{flags}"

    def depth(self, case: Case) -> int:
        return len(case["word"]) + 1

    def marked(self, case: Case) -> tuple[Sequence[Cell], str]:
        return find_path(case["board"], case["word"], diagonal=self.diagonal) or (), "a path"

    def slips(self) -> Iterator[Slip]:
        def search(case: Case, **options: Any) -> bool:
            return paths.search(case["board"], case["word"], **options)

        for text, options in paths.mistakes(self._moves):
            yield text, partial(search, **options)


class WordDiagonal(Word):
    name = "word-diagonal"
    functions = ("exist_diagonal", "exist_diagonally", "exist_with_diagonals", "exist8")
    statement = (_STATEMENT.format("to any of the 8 neighbours, diagonals included"),)
    diagonal = True
