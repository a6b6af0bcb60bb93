"""What the problems of laying k mines on m rows and n columns share."""

import random
from collections.abc import Iterator, Sequence
from itertools import product
from typing import ClassVar

from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, quote
from gridwise.mines.pictures import letter_look
from gridwise.picture.colours import FAINT
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Draws, Problem, Symbol
from gridwise.problems.signature import Parameter, Type

PARAMETERS = (
    Parameter("m", Type.INT, "rows"),
    Parameter("n", Type.INT, "cols"),
    Parameter("k", Type.INT, "count"),
)

MINES_LOST = "A cell is drawn twice, or a count overwrites a mine."
FOUR_COUNTED = "Mines are counted in 4 directions. Count the diagonals too."


def sized(m: int, n: int, k: int) -> Case:
    return {"m": m, "n": n, "k": k}


def draws_of(*sizes: tuple[int, int, int, int]) -> tuple[Draws, ...]:
    return tuple(Draws(sized(m, n, k), times, (m, n), k, "mine") for m, n, k, times in sizes)


class LayoutProblem(Problem):
    symbols: ClassVar = {
        "M": Symbol(letter_look("M"), "mine"),
        "": Symbol(letter_look("E"), "no value"),
        **{digit: Symbol(letter_look(digit)) for digit in "12345678"},
        "0": Symbol(letter_look("0")._replace(ink=FAINT)),
    }
    settings = ("seed",)
    draws = draws_of(
        (2, 2, 1, 3000),
        (1, 3, 2, 6000),
        (2, 2, 2, 5000),
        (3, 2, 5, 2000),
        (2, 3, 3, 5000),
        (3, 3, 2, 2500),
        (4, 4, 2, 2000),
        (7, 9, 12, 500),
    )
    # Thin, sparse and full boards too, since a generator may choose its method by these.
    large_draws: ClassVar[Sequence[Draws]] = draws_of(
        (1, 100, 50, 60),
        (100, 1, 50, 60),
        (12, 13, 70, 70),
        (16, 30, 99, 30),
        (30, 30, 750, 6),
        (50, 40, 400, 5),
        (100, 100, 20, 3),
        (100, 100, 2000, 2),
    )

    def checked(self, case: Case) -> Case:
        m, n = check_int(case["m"], "rows", least=1), check_int(case["n"], "cols", least=1)
        if (k := check_int(case["k"], "the count of mines")) > m * n:
            most = f"a {quote(m)}x{quote(n)} board holds at most {quote(m * n)}"
            raise GridError(f"{quote(k)} mines do not fit: {most}")
        return case

    def edge_cases(self) -> list[str]:
        return ["1 1 0", "1 1 1", "4 4 0", "4 4 16"]

    def tiny(self) -> Iterator[Case]:
        for m, n in product(range(1, 5), repeat=2):
            yield from (sized(m, n, k) for k in range(m * n + 1) for _ in range(8))

    def sampled(self, rng: random.Random) -> Iterator[Case]:
        for m, n in ((rng.randint(1, 12), rng.randint(1, 12)) for _ in range(200)):
            yield sized(m, n, rng.randint(0, m * n))

    def smaller(self, case: Case) -> Iterator[Case]:
        m, n, k = case.values()
        for rows, cols in (m // 2, n), (m, n // 2), (m - 1, n), (m, n - 1):
            if rows and cols:
                yield sized(rows, cols, min(k, rows * cols))
                yield sized(rows, cols, k * rows * cols // (m * n))
        yield from (sized(m, n, fewer) for fewer in (k // 2, k - 1) if k)

    def shape(self, case: Case) -> tuple[int, int]:
        return case["m"], case["n"]

    def lesson_title(self, case: Case) -> str:
        return "{title}: {k:,} on {m}x{n}".format(title=self.text.title, **case)
