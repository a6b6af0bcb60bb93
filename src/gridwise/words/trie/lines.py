"""Words in straight lines, as in a printed puzzle."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.grids import Grid
from gridwise.core.text import composed
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.lexicon import words_of
from gridwise.words.match import Match, Matches
from gridwise.words.phrases import MARKS, run_together
from gridwise.words.trie._lines import scan
from gridwise.words.trie.index import Index

_BATCH = 1024


def find_lines(
    grid: Grid,
    words: Iterable[str],
    *,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
) -> Matches:
    """Find every place where one of the words runs in a straight line, in any of the 8 directions.

    A phrase is sought without its spaces and hyphens, and without the punctuation that the grid
    lacks. A word inside another counts, and a palindrome counts once at each place. The options are
    those of `find_all`.

    Returns:
        One `Match` for each place: in the order of the words, and for each word in the reading
        order of its starts.
    """
    clock, listed = Clock(check_timeout(timeout)), words_of(words)
    folding = Folding.of(ignore_case, ignore_accents, wildcard)
    return Matches(lines_of(check_letters(grid, clock), listed, folding, clock)).on(grid)


def lines_of(
    letters: LetterGrid, words: Sequence[str], folding: Folding, clock: Clock
) -> list[Match]:
    folding = folding.suited_to(letters)
    folded = folding.board(letters, clock)
    index = line_index(words, folding.text, lambda marks: folded.letters(clock), clock)
    if folding.wildcard is not None:
        index = index.for_wildcards(clock)
    matches = spell_out(readings_of(folded, index, clock), folded.codes.shape[1], index, clock)
    if not (folding.case and folding.turkish):
        return matches
    # One Turkish word does not make the others Turkish: PARIS may stand beside İZMİR.
    for recase in (str.upper, str.lower):
        typed = {recase(word): word for word in missing_words(words, matches)}
        found = lines_of(letters, list(typed), folding._replace(case=False), clock)
        matches += [Match(typed[word], cells) for word, cells in found]
    return in_order_of(words, matches)


def readings_of(letters: LetterGrid, index: Index, clock: Clock) -> Array:
    """A row for each reading of a word: its number, its first cell and its last cell."""
    if wildcards := index.wildcards(letters):
        from gridwise.words.trie._wild_lines import scan_with_wildcards

        return scan_with_wildcards(
            index.trie, letters.codes, index.tiles(letters), wildcards, clock
        )
    return scan(index.trie, letters.codes, index.tiles(letters), clock)


def line_index(
    words: Sequence[str],
    fold: Callable[[str], str],
    in_grid: Callable[[str], Container[str]],
    clock: Clock,
) -> Index:
    """The words as a grid would hold them. `in_grid` tells which of some marks it holds."""
    text = "".join(words)
    marks = "".join(mark for mark in MARKS if mark in text)
    kept = in_grid(marks) if marks else ()
    if marks:
        words = [
            word for word in words if run_together(word, kept) or not run_together(word, marks)
        ]
    return Index(words, clock, lambda text: fold(run_together(text, kept)))


def missing_words(words: Sequence[str], matches: list[Match]) -> list[str]:
    found = {composed(match.word) for match in matches}
    return [word for word in words if composed(word) not in found]


def in_order_of(words: Sequence[str], matches: list[Match]) -> list[Match]:
    places = {word: place for place, word in reversed(list(enumerate(words)))}
    return sorted(matches, key=lambda match: places[match.word])


def longest_first(matches: list[Match], clock: Clock) -> list[Match]:
    """Matches in lines, without those that lie inside a longer one."""
    kept: list[Match] = []
    # For a cell and the next: the most cells that a kept match has from there on. A single cell is
    # its own next.
    reach: dict[tuple[Cell, Cell], int] = {}
    ordered = sorted(matches, key=lambda match: -len(match.cells))
    for length, group in groupby(ordered, lambda match: len(match.cells)):
        clock.spend(100 * length * len(alike := list(group)))
        lines = [(match, sorted(match.cells)) for match in alike]
        new = [pair for pair in lines if reach.get((pair[1][0], pair[1][length > 1]), 0) < length]
        for match, cells in new:
            kept.append(match)
            reach.update({(cell, cell): 1 for cell in cells})
            for at, step in enumerate(pairwise(cells)):
                reach[step] = max(reach.get(step, 0), length - at)
    return kept


def spell_out(readings: Array, cols: int, index: Index, clock: Clock) -> list[Match]:
    """The matches for rows of (word, first cell, last cell), all as numbers."""
    readings = readings[np.lexsort(readings.T[::-1])]
    matches = []

    def rows() -> Iterator[list[int]]:
        for start in range(0, len(readings), _BATCH):
            clock.spend(100 * _BATCH)
            yield from readings[start : start + _BATCH].tolist()

    for number, group in groupby(rows(), itemgetter(0)):
        # A palindrome is read from both ends, and a single cell in all directions.
        places: dict[tuple[int, int], tuple[int, int]] = {}
        for _, first, last in group:
            places.setdefault((min(first, last), max(first, last)), (first, last))
        for word in index.spellings(number):
            for first, last in places.values():
                matches.append(Match(word, _line(divmod(first, cols), divmod(last, cols))))
                clock.spend(100 * len(word))
    return matches if index.keys is None else in_order_of(index.words, _once_each(matches))


def _once_each(matches: list[Match]) -> list[Match]:
    """The matches in reading order, with one for a word's several spellings at one place."""
    places: dict[tuple[str, frozenset[Cell]], Match] = {}
    for match in sorted(matches, key=lambda match: (match.cells[0], match.cells[-1])):
        places.setdefault((match.word, frozenset(match.cells)), match)
    return list(places.values())


def _line(first: Cell, last: Cell) -> list[Cell]:
    down, right = last[0] - first[0], last[1] - first[1]
    steps = max(abs(down), abs(right))
    if steps:
        down, right = down // steps, right // steps
    return [(first[0] + down * step, first[1] + right * step) for step in range(steps + 1)]
