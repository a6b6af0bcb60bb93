"""One word along a path of neighbouring cells."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core._grids import flat_ascii
from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.grids import Grid
from gridwise.words._trace import trace_flat
from gridwise.words.folding import Folding
from gridwise.words.grid import ASCII, LetterGrid, check_letters, check_word
from gridwise.words.match import WordPath

EASY_STEPS = 4_000
"""What plain backtracking may spend, beyond a few steps per cell, before reasoning takes over."""


def find_path(
    grid: Grid,
    word: str,
    *,
    diagonal: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
) -> WordPath | None:
    """The cells of a path that spells `word` and uses no cell twice, or None if there is none.

    A path moves between side-by-side cells, or to all 8 neighbours with `diagonal`. The same
    arguments always give the same path. A cell that holds `wildcard` matches any one letter.
    Raises `GaveUp` after `timeout` seconds.
    """
    if ignore_case or ignore_accents or wildcard is not None:
        folding, clock = (
            Folding.of(ignore_case, ignore_accents, wildcard),
            Clock(check_timeout(timeout)),
        )
        path = first_path(*_folded(grid, word, folding, clock), bool(diagonal), clock)
    else:
        path = exact_path(grid, word, diagonal, timeout)
    return WordPath(path).on(grid) if path else None


def find_paths(
    grid: Grid,
    word: str,
    *,
    diagonal: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
) -> Iterator[list[Cell]]:
    """Every path that spells `word`, each found only when it is asked for.

    The first is that of `find_path`. It raises `GaveUp` once `timeout` seconds have passed since
    this call.
    """
    folding, clock = (
        Folding.of(ignore_case, ignore_accents, wildcard),
        Clock(check_timeout(timeout)),
    )
    return _all_paths(*_folded(grid, word, folding, clock), bool(diagonal), clock)


def _all_paths(
    letters: LetterGrid, spellings: Sequence[str], diagonal: bool, clock: Clock
) -> Iterator[list[Cell]]:
    # Backtracking alone could take forever to find the first path, or that there is none.
    firsts = {word: path for word in spellings if (path := path_of(letters, word, diagonal, clock))}
    if not firsts:
        return
    first = min(firsts.values())
    yield list(first)
    seen = {tuple(first)}
    for word in firsts:
        for path in letters.paths(word, diagonal, clock):
            if tuple(path) not in seen:
                if len(firsts) > 1:  # only another spelling can repeat a path
                    seen.add(tuple(path))
                yield path


def _folded(grid: Grid, word: str, folding: Folding, clock: Clock) -> tuple[LetterGrid, list[str]]:
    word = check_word(word)
    letters = check_letters(grid, clock)
    folding = folding.suited_to(letters)
    return folding.board(letters, clock), list(map(check_word, folding.spellings(word)))


def first_path(
    letters: LetterGrid, spellings: Sequence[str], diagonal: bool, clock: Clock
) -> list[Cell]:
    """The earliest of the paths of a word's spellings, or an empty list."""
    paths = (path_of(letters, word, diagonal, clock) for word in spellings)
    return min(filter(None, paths), default=[])


def exact_path(grid: Grid, word: str, diagonal: bool, timeout: float | None) -> list[Cell]:
    """`find_path` with the least overhead: a plain list, empty if there is no path."""
    seconds = inf if timeout is None else check_timeout(timeout)
    if type(word) is str and word.isascii() and word and (flat := flat_ascii(grid)):
        rows = len(grid)
        if (path := trace_flat(flat, rows, word, diagonal, EASY_STEPS, seconds)) is not None:
            return path
        letters = LetterGrid(np.frombuffer(flat, np.uint8).reshape(rows, -1), ASCII)
        return _reasoned(letters, word, bool(diagonal), Clock(seconds))
    clock, word, diagonal = Clock(seconds), check_word(word), bool(diagonal)
    return path_of(check_letters(grid, clock), word, diagonal, clock)


def path_of(letters: LetterGrid, word: str, diagonal: bool, clock: Clock) -> list[Cell]:
    path = letters.trace(word, diagonal, EASY_STEPS, clock)
    return _reasoned(letters, word, diagonal, clock) if path is None else path


def _reasoned(letters: LetterGrid, word: str, diagonal: bool, clock: Clock) -> list[Cell]:
    from gridwise.words.hard.search import reason_out

    return reason_out(letters, word, diagonal, clock)
