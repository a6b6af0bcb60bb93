"""Many words on one board."""

import random
import string
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any, TypeGuard

from gridwise.core.cells import SIDES
from gridwise.core.errors import quote
from gridwise.problems import grids, paths
from gridwise.problems.inputs import Case
from gridwise.problems.letters import LettersProblem
from gridwise.problems.problem import Ending, Mistake, Series
from gridwise.problems.signature import Parameter, Signature, Type
from gridwise.words import find_all


class Words(LettersProblem):
    signature = Signature(
        "find_words",
        (Parameter("board", Type.CHAR_GRID), Parameter("words", Type.STRINGS)),
        Type.STRINGS,
    )
    other_names = ("find_all_words",)
    reads_tiles = "trie"

    def checked(self, case: Case) -> Case:
        return case | {"words": list(dict.fromkeys(case["words"]))}

    def edge_cases(self) -> list[str]:
        return ["a a", "a b,aa", "abc abc,ab,a", "ab/dc abcda,ac,cba"]

    def tiny(self) -> Iterator[Case]:
        words = ["".join(word) for size in range(1, 5) for word in product("ab", repeat=size)]
        for board in grids.every_grid("ab", grids.shapes_up_to(6)):
            yield from ({"board": board, "words": some} for some in (words, words[::-3]))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for side in [3] * 300 + [4] * 400 + [8] * 60:
            letters = rng.choice(["ab", "abc", "abc", "abcde", string.ascii_lowercase])
            board = grids.random_grid(rng, rng.randint(2, side), rng.randint(2, side), letters)
            words = [paths.tricky_word(rng, board, rng.randint(1, 10), SIDES) for _ in range(5)]
            words += [word[: rng.randint(1, len(word))] for word in words[:2]]
            easy = [word for word in words if paths.likely_paths(board, word, SIDES) < 250]
            yield _case(rng, board, easy or ["z"])

    def large(self, rng: random.Random) -> Iterator[Case]:
        alphabet = string.ascii_lowercase
        sizes = (1, 12, "abc", 200), (12, 1, "abc", 200), (11, 12, "abcde", 400)
        for rows, cols, letters, count in (*sizes, (12, 12, alphabet, 30_000)):
            board = grids.random_grid(rng, rows, cols, letters)
            planted = min(count // 2, 1000)
            words = [
                paths.tricky_word(rng, board, rng.randint(1, 10), SIDES) for _ in range(planted)
            ]
            words += [
                "".join(rng.choices(letters, k=rng.randint(4, 10))) for _ in range(count - planted)
            ]
            yield _case(rng, board, words)

    def series(self, rng: random.Random) -> Series:
        # Each word begins like most paths, and its other letters are on the board's edge.
        others = string.ascii_lowercase[1:25]
        board = [list(others[:12]), *[["a"] * 12] * 10, list(others[12:])]
        words = ["aaaaa" + "".join(end) for end in product(others, repeat=3)]
        cases = [(n, _case(rng, board, rng.sample(words, n))) for n in (4, 16, 64, 256, 1024)]
        advice = (
            "These words share their first letters, so the time need hardly grow. Put them in a "
            "trie and search the board once, not once for each word."
        )
        return Series(cases, "words", 0.75, advice, ((1, "one search for each word"),))

    def expected(self, case: Case, got: object = None) -> list[str]:
        return [match.word for match in find_all(case["board"], case["words"])]

    def same(self, got: object, expected: object) -> bool:
        return _is_words(got) and _is_words(expected) and sorted(got) == sorted(expected)

    def describe(self, case: Case, got: object) -> str:
        if not _is_words(got):
            return "The answer is not a list of words."
        expected = set(self.expected(case))
        faults = {"is missing": expected - set(got), "does not belong": set(got) - expected}
        told = [
            f"The word {quote(min(words))} {fault}." for fault, words in faults.items() if words
        ]
        return " ".join(told) or "A word is listed more than once."

    def smaller(self, case: Case) -> Iterator[Case]:
        board, words = case["board"], case["words"]
        yield from (
            {"board": board, "words": grids.without(words, cut)} for cut in grids.cuts(len(words))
        )
        yield from ({"board": rows, "words": words} for rows in grids.cropped(board))
        if len(words) <= 10:
            lists = [[word[part] for word in words] for part in (slice(1, None), slice(-1))]
            for index, word in enumerate(words):
                lists += (
                    [*words[:index], part, *words[index + 1 :]] for part in (word[1:], word[:-1])
                )
            legal = [some for some in lists if all(some) and len(set(some)) == len(some)]
            yield from ({"board": board, "words": some} for some in legal)

    def ending(self, case: Case, answer: object, *, diagonal: bool) -> Ending:
        found = answer if _is_words(answer) else []
        listed = [*map(quote, found[:10]), "..."] if len(found) > 10 else map(quote, found)
        count = f"{len(found):,} of {len(case['words']):,}"
        return Ending(f"Done. Words found: {count}. {', '.join(listed)}".strip())

    def depth(self, case: Case) -> int:
        return max(map(len, case["words"])) + 1

    def evident_mistake(self, case: Case, got: object) -> str | None:
        if _is_words(got) and len(set(got)) < len(got):
            return (
                "A word with several paths is listed for each: take it out of the trie once found."
            )
        return super().evident_mistake(case, got)

    def mistakes(self) -> Iterator[Mistake]:
        def search(case: Case, **options: Any) -> list[str]:
            return [word for word in case["words"] if paths.search(case["board"], word, **options)]

        def shortest(case: Case) -> list[str]:
            found = self.expected(case)
            return [word for word in found if not word.startswith(tuple(set(found) - {word}))]

        yield "The search stops at a word, and misses longer ones that begin with it.", shortest
        for text, options in paths.mistakes(SIDES):
            yield text, partial(search, **options)


def _case(rng: random.Random, board: grids.Rows, words: list[str]) -> Case:
    distinct = list(dict.fromkeys(words))
    rng.shuffle(distinct)
    return {"board": board, "words": distinct}


def _is_words(answer: object) -> TypeGuard[list[str]]:
    return isinstance(answer, list) and all(isinstance(word, str) for word in answer)


PROBLEM = Words()
