"""Finds the words that letters spell by accident, and fills a grid without spelling any.

A grid here is a flat list of letters with a border of "", which also stands for an empty cell.
"""

import random
import string
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files

from gridwise.words.folding import Folding
from gridwise.words.puzzle.spelling import Letters


@cache
def offensive_words() -> list[str]:
    lines = files(__package__).joinpath("offensive.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


class _Node:
    """The start of a word, `depth` letters long."""

    __slots__ = ("children", "depth", "ends", "fallback")

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.children: dict[str, _Node] = {}
        self.ends: tuple[tuple[int, bool], ...] = ()
        """For each word that ends here, its length and whether it is listed, not just avoided."""
        self.fallback = self
        """The longest proper ending of these letters that starts a word too."""

    def after(self, letter: str) -> "_Node":
        node = self
        while node.depth and letter not in node.children:
            node = node.fallback
        return node.children.get(letter, node)


class Watchlist:
    """Words, forwards and backwards, in an Aho-Corasick automaton, which reads a line just once.

    A letter matches its final form, as ς does σ.
    """

    def __init__(self, listed: Iterable[Letters], avoided: Iterable[Letters]) -> None:
        self._key = cache(Folding(turkish=True).text)
        self._root = _Node(0)
        self._longest = 0
        for words, is_listed in ((avoided, False), (listed, True)):
            for word in words:
                self._longest = max(self._longest, len(word))
                self._add(word, is_listed)
                self._add(word[::-1], is_listed)
        nodes = [self._root]
        for node in nodes:
            for letter, child in node.children.items():
                child.fallback = node.fallback.after(letter) if node.depth else node
                child.ends += child.fallback.ends
                nodes.append(child)

    def _add(self, word: Letters, is_listed: bool) -> None:
        node = self._root
        for letter in map(self._key, word):
            if letter not in node.children:
                node.children[letter] = _Node(node.depth + 1)
            node = node.children[letter]
        node.ends = ((len(word), is_listed),)

    def through(self, grid: Sequence[str], width: int, cell: int) -> Iterator[tuple[range, bool]]:
        """The cells of each word that is read through `cell`, and whether it is a listed one."""
        key = self._key
        for stride in (1, width - 1, width, width + 1):
            node, last, first = self._root, cell, cell
            farthest = cell - (self._longest - 1) * stride
            while first > farthest and grid[first - stride]:
                first -= stride
            for letter in grid[first:cell:stride]:
                node = node.after(key(letter))
            while (node := node.after(key(grid[last]))).depth * stride > last - cell:
                for length, is_listed in node.ends:
                    if length * stride > last - cell:
                        yield range(last - (length - 1) * stride, last + 1, stride), is_listed
                last += stride

    def in_runs(self, grid: Sequence[str], width: int, cells: Sequence[int]) -> Iterator[range]:
        """The words in each unbroken run of letters through any of `cells`, each run read once."""
        for stride in (1, width - 1, width, width + 1):
            read = bytearray(len(grid))
            for last in cells:
                if read[last] or not grid[last]:
                    continue
                while grid[last - stride]:
                    last -= stride
                node = self._root
                while letter := grid[last]:
                    node, read[last] = node.after(self._key(letter)), True
                    for length, _ in node.ends:
                        yield range(last - (length - 1) * stride, last + 1, stride)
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
