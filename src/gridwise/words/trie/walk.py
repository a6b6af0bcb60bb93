"""Every word of a list that a grid holds along a path."""

from collections.abc import Iterable

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.grids import Grid
from gridwise.words.folding import Folding
from gridwise.words.grid import WILD, LetterGrid, check_letters
from gridwise.words.lexicon import Lexicon, index_of
from gridwise.words.match import Match, Matches
from gridwise.words.paths import path_of
from gridwise.words.trie._walk import walk
from gridwise.words.trie.index import Index

CROWD = 16
"""Paths a cell that may spell one prefix. Past that, its words are sought one by one, with the
reasoning of `find_path`. In random letters, a prefix has less than one path per cell."""


def find_all(
    grid: Grid,
    lexicon: Lexicon | Iterable[str],
    *,
    diagonal: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
) -> Matches:
    """Find every word of a list that the grid holds along a path.

    Args:
        grid: Rows of letters, as for `find_path`.
        lexicon: The words to look for. Pass a `Lexicon` to build it only once.
        diagonal: Let a path move to all 8 neighbours, and not only side by side.
        ignore_case: Match capitals with small letters.
        ignore_accents: Match accented letters with plain ones.
        wildcard: A cell that holds this matches any one letter.
        timeout: Seconds after which `GaveUp` is raised.

    Returns:
        One `Match` for each word that has a path, in alphabetical order.
    """
    clock = Clock(check_timeout(timeout))
    letters = check_letters(grid, clock)
    folding = Folding.of(ignore_case, ignore_accents, wildcard).suited_to(letters)
    index = index_of(lexicon, folding, clock)
    return Matches(matches_of(folding.board(letters, clock), index, bool(diagonal), clock)).on(grid)


def matches_of(board: LetterGrid, index: Index, diagonal: bool, clock: Clock) -> list[Match]:
    paths = paths_of(board, index, diagonal, clock)
    return alphabetical(Match(word, path) for word, path in paths.items())


def paths_of(
    board: LetterGrid, index: Index, diagonal: bool, clock: Clock
) -> dict[str, list[Cell]]:
    if WILD in board.tiles:
        index = index.for_wildcards(clock)
    crowd = int(min(CROWD * (board.codes.size + 100), 2**31))
    found, deferred = walk(
        index.trie, board.codes, index.tiles(board), index.wildcards(board), diagonal, crowd, clock
    )
    letters = board.letters(clock) if deferred else set()
    for number in deferred:
        word = index.stored(number)
        if (WILD in letters or letters.issuperset(word)) and (
            path := path_of(board, word, diagonal, clock)
        ):
            found.append((number, path))
    return {index.words[number]: path for number, path in found}  # one for all of its spellings


def alphabetical(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (match.word.casefold(), match.word))
