"""One word along a path of neighbouring cells."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core._grids import flat_ascii
from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.grids import Grid
from gridwise.words._trace import trace_flat
from gridwise.words.folding import Folding
from gridwise.words.grid import ASCII, LetterGrid, check_letters, check_word
from gridwise.words.match import WordPath
from gridwise.words.rules import Rules, boggle_points, check_rules, with_qu

EASY_STEPS = 4_000
"""What plain backtracking may spend, beyond a few steps per cell, before reasoning takes over."""


def find_path(
    grid: Grid,
    word: str,
    *,
    rules: Rules | None = None,
    diagonal: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
) -> WordPath | None:
    """Find a path that spells a word and uses no cell twice.

    The same arguments always give the same path. Tracing a word is NP-hard, so pass a `timeout`
    when the input is not your own.

    Args:
        grid: Rows of letters, as strings, lists or an array. A cell may hold a tile of several
            letters, which is used whole. An empty cell is a hole.
        word: What to look for. Letters are compared exactly, unless an option says otherwise.
        rules: How the word may run, as in `solve`. "paths", the default, moves between side-by-side
            cells, and "diagonal" to all 8 neighbours. "lines" keeps to one direction. "boggle" is
            diagonal, reads Q as the tile Qu, and finds no word of fewer than 3 letters.
        diagonal: Short for `rules="diagonal"`.
        ignore_case: Match capitals with small letters.
        ignore_accents: Match accented letters with plain ones.
        wildcard: A cell that holds this matches any one letter.
        timeout: Seconds after which `GaveUp` is raised.

    Returns:
        The path's cells, or None if there is no path.
    """
    if rules is not None or ignore_case or ignore_accents or wildcard is not None:
        folding = Folding.of(ignore_case, ignore_accents, wildcard)
        path = next(_paths_by(_rules_of(rules, diagonal), grid, word, folding, timeout), [])
    else:
        path = exact_path(grid, word, diagonal, timeout)
    return WordPath(path).on(grid) if path else None


def find_paths(
    grid: Grid,
    word: str,
    *,
    rules: Rules | None = None,
    diagonal: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
) -> Iterator[list[Cell]]:
    """Iterate over every path that spells a word, finding each only when it is asked for.

    The arguments and the first path are those of `find_path`. `timeout` counts from this call.
    """
    folding = Folding.of(ignore_case, ignore_accents, wildcard)
    return _paths_by(_rules_of(rules, diagonal), grid, word, folding, timeout)


def _rules_of(rules: object, diagonal: bool) -> Rules:
    if rules is None:
        return "diagonal" if diagonal else "paths"
    rules = check_rules(rules)
    if diagonal and rules in ("paths", "lines"):
        raise GridError(Message("give either ", Option("rules", rules), " or ", Option("diagonal")))
    return rules


def _paths_by(
    rules: Rules, grid: Grid, word: str, folding: Folding, timeout: float | None
) -> Iterator[list[Cell]]:
    """The arguments are checked at once, and each path is found when it is asked for."""
    clock, word = Clock(check_timeout(timeout)), check_word(word)
    letters = check_letters(grid, clock)
    if rules == "lines":
        from gridwise.words.trie.lines import lines_of

        return (match.cells for match in lines_of(letters, [word], folding, clock))
    folding = folding.suited_to(letters)
    letters = folding.board(letters, clock)
    spellings = list(map(check_word, folding.spellings(word)))
    if rules == "boggle":
        if not boggle_points(word):
            return iter(())
        letters = with_qu(letters)
    return _all_paths(letters, spellings, rules != "paths", clock)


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
