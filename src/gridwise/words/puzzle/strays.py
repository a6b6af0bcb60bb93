"""Finds the words that letters spell by accident, and fills a grid without spelling any.

A grid here is a flat list of letters with a border of "", which also stands for an empty cell.
"""

import random
import string
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from gridwise.words.folding import Folding
from gridwise.words.puzzle.spelling import Letters

_LISTED = "\0"
"""In a node where a word ends: whether it is a listed word, or only one to avoid."""


@cache
def offensive_words() -> list[str]:
    lines = files(__package__).joinpath("offensive.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


class Watchlist:
    """Words in a trie, forwards and backwards. A letter matches its final form, as ς does σ."""

    def __init__(self, listed: Iterable[Letters], avoided: Iterable[Letters]) -> None:
        self._key = cache(Folding(turkish=True).text)
        self._root: dict[str, Any] = {}
        self._longest = 0
        for words, is_listed in ((avoided, False), (listed, True)):
            for word in words:
                self._longest = max(self._longest, len(word))
                for reading in (word, word[::-1]):
                    node = self._root
                    for letter in reading:
                        node = node.setdefault(self._key(letter), {})
                    node[_LISTED] = is_listed

    def through(self, grid: Sequence[str], width: int, cell: int) -> Iterator[tuple[range, bool]]:
        """The cells of each word that is read through `cell`, and whether it is a listed one."""
        key = self._key
        for stride in (1, width - 1, width, width + 1):
            for first in range(cell, cell - self._longest * stride, -stride):
                if not grid[first]:
                    break
                node: dict[str, Any] | None = self._root
                last = first
                while node and (node := node.get(key(grid[last]))):
                    if last >= cell and _LISTED in node:
                        yield range(first, last + 1, stride), node[_LISTED]
                    last += stride


def fill(
    grid: list[str],
    width: int,
    cells: Sequence[int],
    pool: Sequence[str],
    watchlist: Watchlist,
    rng: random.Random,
) -> bool:
    """Fill the cells with letters drawn from the pool. If that fails, they are left empty."""
    alphabet = list(dict.fromkeys(pool))
    waiting, filler = list(reversed(cells)), set(cells)
    dead_ends = 50 + len(cells)

    def candidates() -> Iterator[str]:
        yield from rng.choices(pool, k=2)
        yield from rng.sample(alphabet, len(alphabet))

    while waiting and dead_ends:
        cell = waiting.pop()
        blame = []
        for grid[cell] in candidates():
            stray = next(watchlist.through(grid, width, cell), None)
            if stray is None:
                break
            blame += [other for other in stray[0] if other != cell and other in filler]
        else:
            # No letter will do here, so one of those in the way is chosen again, afterwards.
            dead_ends = dead_ends - 1 if blame else 0
            other = rng.choice(blame or [cell])
            grid[cell] = grid[other] = ""
            waiting += [other, cell]
    for cell in cells if waiting else ():
        grid[cell] = ""
    return not waiting


def kindred_letters(pool: Sequence[str], *, lower: bool) -> list[str]:
    """More letters of the words' script and case, for when their own are too few."""

    def kind(char: str) -> tuple[str, str]:
        return unicodedata.category(char), unicodedata.name(char, "").partition(" ")[0]

    first = pool[0][0]
    near = map(chr, range(max(ord(first) - 25, 0), min(ord(first) + 26, 0x110000)))
    kin = [
        char
        for char in near
        if kind(char) == kind(first) and unicodedata.is_normalized("NFKC", char)
    ]
    latin = string.ascii_lowercase if lower else string.ascii_uppercase
    choices = (kin if first.isalnum() or not first.isascii() else [], latin, string.digits)
    return list(next((letters for letters in choices if set(letters) - set(pool)), []))
