"""Word search a tile at a time.

A word of n letters fits in an n x n square, so the tile that holds the square's top left corner
sees all of it if it is read with n - 1 more rows below and n - 1 more columns on its right.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.arrays import Array, Codes
from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp, GridError
from gridwise.core.limits import MAX_READINGS
from gridwise.core.types import Progress
from gridwise.large.running import Job, Run
from gridwise.large.sources import LargeGrid, Source, is_chunked, open_grid, tiling_of
from gridwise.large.symbols import Symbols
from gridwise.large.tiles import TILE_CELLS, Shape, Tiling, Window
from gridwise.large.time_limit import TimeLimit
from gridwise.words.folding import Folding
from gridwise.words.grid import ASCII, LetterGrid, check_word
from gridwise.words.lexicon import words_of
from gridwise.words.match import Match, Matches, WordPath
from gridwise.words.paths import first_path
from gridwise.words.solution import Solution, count_skipped, long_enough, notify_skipped
from gridwise.words.trie.alphabet import END
from gridwise.words.trie.index import Index
from gridwise.words.trie.lines import (
    line_index,
    longest_first,
    missing_words,
    readings_of,
    spell_out,
)

FIRST_SHARE = 0.25
"""Each tile's share of the time limit at first, so that a hard one can't hide an easy find."""

_CELLS = bytes([0, *range(32, 127)])  # 0 is a hole


class _Query(NamedTuple):
    spellings: list[str]
    """The longest first."""
    diagonal: bool
    folding: Folding


def find_path(
    grid: LargeGrid,
    word: str,
    *,
    diagonal: bool = False,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
    tile: int | Shape | None = None,
    progress: Progress | None = None,
) -> WordPath | None:
    """Find a path that spells a word, as `words.find_path` does, in a grid of any size.

    The search stops once no earlier path can turn up, and leaves the rest of the grid unread.

    Args:
        grid: The path of a text, .npy or Zarr grid; or a Dask, Zarr or NumPy array. Each cell is
            one ASCII character.
        word: What to look for.
        diagonal: Let the path move to all 8 neighbours, and not only side by side.
        ignore_case: Match capitals with small letters.
        ignore_accents: Match a word's accented letters with plain ones.
        wildcard: A cell that holds this matches any one letter.
        timeout: Seconds for the whole search, reading included, after which `GaveUp` is raised.
        tile: The size of the piece that one task reads: a side, or (rows, cols).
        progress: A function that gets the tiles done and their total.

    Returns:
        The path's cells, or None if there is no path.
    """
    limit, folding = TimeLimit.of(timeout), Folding.of(ignore_case, ignore_accents, wildcard)
    spellings = list(map(check_word, folding.spellings(check_word(word))))
    path = _first_path(
        open_letters(grid, ignore_case),
        _Query(spellings, bool(diagonal), folding),
        limit,
        tile,
        progress,
    )
    return WordPath(path) if path else None


def find_lines(
    grid: LargeGrid,
    words: Iterable[str],
    *,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
    tile: int | Shape | None = None,
    progress: Progress | None = None,
) -> Matches:
    """Find words in straight lines, as `words.find_lines` does, in a grid of any size.

    The other arguments are those of `find_path`.
    """
    limit, folding = TimeLimit.of(timeout), Folding.of(ignore_case, ignore_accents, wildcard)
    listed, source = words_of(words), open_letters(grid, ignore_case)
    with limit.driver_clock() as clock:
        index = line_index(listed, folding.text, partial(_marks_in, source, limit, wildcard), clock)
        if wildcard is not None:
            index = index.for_wildcards(clock)
        return Matches(_all_lines(source, index, folding, limit, clock, tile, progress))


def solve_lines(
    grid: LargeGrid,
    words: Iterable[str] | None = None,
    *,
    min_length: int = 1,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    timeout: float | None = None,
    tile: int | Shape | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve a grid of any size, as `words.solve` does with `rules="lines"`.

    With no `words` it takes the built-in English list, in any case. Words of fewer than
    `min_length` letters are skipped. The other arguments are those of `find_path`.
    """
    given = None if words is None else words_of(words)
    listed = words_of(long_enough(given, min_length, UNLIMITED))
    matches = find_lines(
        grid,
        listed,
        ignore_case=ignore_case or given is None,
        ignore_accents=ignore_accents,
        wildcard=wildcard,
        timeout=timeout,
        tile=tile,
        progress=progress,
    )
    if given is None:
        return Solution(longest_first(matches, UNLIMITED), "lines")
    skipped = count_skipped(given, listed)
    notify_skipped(skipped)
    return Solution(matches, "lines", missing=missing_words(listed, matches), too_short=skipped)


def open_letters(grid: LargeGrid, ignore_case: bool) -> Source:
    read_as = _CELLS.lower() if ignore_case else _CELLS
    return open_grid(grid, Symbols.of(_CELLS, read_as, "an ASCII letter, digit or sign"))


def _first_path(
    source: Source,
    query: _Query,
    limit: TimeLimit,
    tile: int | Shape | None,
    progress: Progress | None,
) -> list[Cell] | None:
    length = len(query.spellings[0])
    # The overlap costs a row and a column of chunks, which count for less around a larger tile.
    tiling = _tiling(source, tile, length, TILE_CELLS * (4 if is_chunked(source) else 1))

    def jobs(cores: Iterable[Window], share: float) -> Iterator[Job[list[Cell] | None]]:
        for core in cores:
            window = core.widened(0, length - 1, source.shape)
            yield source.read(window).then(_path_in, window, query, limit, share)

    first: list[Cell] | None = None
    unsettled: list[Window] = []
    try:
        with Run(limit) as run:
            results = run.results(jobs(tiling.windows(), FIRST_SHARE if tiling.total > 1 else 1))
            for done, core in enumerate(tiling.windows(), 1):
                if first and (first[0] < core[:2] or unsettled):
                    break
                path = next(results)
                if path is None:
                    unsettled.append(core)
                elif path and (first is None or path < first):
                    first = path
                if progress is not None:
                    progress(done - len(unsettled), tiling.total)
            for path in run.results(jobs([] if first else unsettled, 1)):
                if path is None:
                    raise limit.ran_out()
                if path:
                    first = path
                    break
    except GaveUp:
        if not first:
            raise
    return first


def _all_lines(
    source: Source,
    index: Index,
    folding: Folding,
    limit: TimeLimit,
    clock: Clock,
    tile: int | Shape | None,
    progress: Progress | None,
) -> list[Match]:
    # Workers get the words as the index stores them: `index.key` may not pickle.
    keys = index.text()
    longest = max(map(len, keys.split(END))) or 1
    tiling = _tiling(source, tile, longest, TILE_CELLS // 4)  # a cell may start many words

    def jobs() -> Iterator[Job[Array | None]]:
        for core in tiling.windows():
            window = core.widened(0, longest - 1, source.shape)
            yield source.read(window).then(_lines_in, core, source.shape[1], keys, folding, limit)

    found, total = [np.empty((0, 3), np.int64)], 0
    try:
        with Run(limit) as run:
            for done, readings in enumerate(run.results(jobs()), 1):
                if readings is None:
                    raise limit.ran_out()
                total += len(readings)
                _check_count(total)
                found += [readings] if len(readings) else []
                if progress is not None:
                    progress(done, tiling.total)
    finally:
        _index_of.cache_clear()
    return spell_out(np.concatenate(found), source.shape[1], index, clock)


def _marks_in(source: Source, limit: TimeLimit, wildcard: str | None, marks: str) -> set[str]:
    """Those of these marks that the grid holds."""
    if not (letters := "".join(mark for mark in marks if mark.isascii() and mark != wildcard)):
        return set()
    tiling = _tiling(source, None, 1)
    with Run(limit) as run:
        jobs = (source.read(core).then(_among, letters) for core in tiling.windows())
        return {letter for some in run.results(jobs) for letter in some}


def _letters(codes: Codes, folding: Folding) -> LetterGrid:
    """A tile's case is folded as it is read, which leaves only the wildcard."""
    letters = LetterGrid(codes, ASCII)
    return letters if folding.wildcard is None else folding.board(letters)


def _tiling(
    source: Source, tile: int | Shape | None, length: int, cells: int = TILE_CELLS
) -> Tiling:
    """Tiles grow with a long word, so that the overlap never makes up most of what is read."""
    cells = max(cells, min(length, 1 << 13) ** 2)
    return tiling_of(source, tile, max(64, 8 * length), cells)


def _path_in(
    codes: Codes, window: Window, query: _Query, limit: TimeLimit, share: float
) -> list[Cell] | None:
    """A path, an empty list if there is none, or None if the time ran out."""
    try:
        with limit.clock(limit.seconds * share) as clock:
            letters = _letters(codes, query.folding)
            path = first_path(letters, query.spellings, query.diagonal, clock)
    except GaveUp:
        return None
    return [(window.top + row, window.left + col) for row, col in path]


def _lines_in(
    codes: Codes, core: Window, cols: int, keys: str, folding: Folding, limit: TimeLimit
) -> Array | None:
    """The readings that belong to this tile, with the whole grid's cell numbers."""
    index = _index_of(keys)
    try:
        with limit.clock(limit.seconds) as clock:
            readings = readings_of(_letters(codes, folding), index, clock)
    except GaveUp:
        return None
    _check_count(len(readings))
    down, right = np.divmod(readings[:, 1:].astype(np.int64), codes.shape[1])
    own = (down.min(1) < core.shape[0]) & (right.min(1) < core.shape[1])
    ends = (core.top + down[own]) * cols + core.left + right[own]
    return np.hstack([readings[own, :1], ends])


def _check_count(readings: int) -> None:
    if readings > MAX_READINGS:
        raise GridError(
            f"the words can be read in more than {MAX_READINGS:,} ways, which is the limit: "
            "look for fewer or longer words"
        )


@lru_cache(maxsize=1)
def _index_of(keys: str) -> Index:
    return Index(keys.split(END) if keys else [], UNLIMITED, str)


def _among(codes: Codes, letters: str) -> list[str]:
    return [letter for letter in letters if (codes == ord(letter)).any()]
