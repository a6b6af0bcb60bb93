"""Makes one puzzle, or different ones of the same list."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from gridwise.core.checks import argument_error, check_callback, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_COPIES
from gridwise.core.notices import notify
from gridwise.core.options import lists_options
from gridwise.core.types import Progress
from gridwise.words.puzzle.building import build_puzzle, distinct_words, reusable
from gridwise.words.puzzle.entries import check_labels
from gridwise.words.puzzle.options import PuzzleKeywords, PuzzleOptions, SizedPuzzleKeywords
from gridwise.words.puzzle.picking import seed_of_new_pick
from gridwise.words.puzzle.proofreading import list_notices
from gridwise.words.puzzle.puzzle import Puzzle

MAX_REPEATED_PUZZLES = 20
"""Seeds in a row that may give no new puzzle."""


@lists_options(PuzzleOptions)
def make_puzzle(
    words: Iterable[str],
    rows: int | None = None,
    cols: int | None = None,
    *,
    title: str = "",
    clues: Mapping[str, str] | None = None,
    **options: Unpack[PuzzleKeywords],
) -> Puzzle:
    """Make a word search in which every word is placed and can be found just once.

    Args:
        words: The words or phrases to hide.
        title: The heading of the page.
        clues: The clue or translation of each word that has one.
        **options

    Returns:
        The puzzle. Each of its `notices` is also a `gridwise.Notice` warning.

    Raises:
        GridError: If the words do not fit the given size. It names a size that they do fit.
    """
    return make_puzzles(words, 1, title=title, clues=clues, rows=rows, cols=cols, **options)[0]


@lists_options(PuzzleOptions)
def make_puzzles(
    words: Iterable[str],
    copies: int,
    *,
    title: str = "",
    clues: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    **options: Unpack[SizedPuzzleKeywords],
) -> list[Puzzle]:
    """Make different word searches of the same words, as for a class.

    Args:
        words: The words or phrases to hide.
        copies: How many puzzles to make.
        title: The heading of each page.
        clues: The clue or translation of each word that has one.
        progress: Called as `progress(done, total)` after each puzzle.
        **options

    Returns:
        The puzzles. All are of one size, and take their seeds in turn from that of the first on.
    """
    labels = check_labels(words)
    if options.get("case") is None and "".join(labels).islower():
        options["case"] = "lower"
    return build_copies(labels, copies, PuzzleOptions(**options), title, clues, progress)


def build_copies(
    words: Sequence[str],
    copies: int,
    options: PuzzleOptions,
    title: str,
    clues: Mapping[str, str] | None,
    progress: Progress | None,
) -> list[Puzzle]:
    """`make_puzzles`, with its options in their group."""
    if not 1 <= check_int(copies, "copies", least=None) <= MAX_COPIES:
        raise argument_error("copies", f"must be from 1 to {MAX_COPIES}, not {quote(copies)}")
    check_callback(progress)
    words, options = check_labels(words), reusable(options)
    puzzles: list[Puzzle] = []
    misses = 0
    while len(puzzles) < copies:
        try:
            puzzle = build_puzzle(words, options, title, clues)
        except GridError:
            if not puzzles:
                raise
            puzzle = puzzles[0]  # a tight fit, which only some seeds find
        rows, cols = _size(puzzle)
        if all(puzzle.grid != earlier.grid for earlier in puzzles):
            puzzles.append(puzzle)
            misses = 0
            if progress:
                progress(len(puzzles), copies)
        elif (misses := misses + 1) == MAX_REPEATED_PUZZLES:
            raise GridError(
                f"found only {len(puzzles)} of {copies} different puzzles in {rows}x{cols}: "
                "use a larger size"
            )
        seed = max(options.seed or 0, puzzles[-1].seed) + 1
        if options.pick is None:
            options = replace(options, rows=rows, cols=cols, seed=seed)
        else:  # Other words may need a larger grid, so the size is settled at the end.
            drawn = [one.words for one in puzzles]
            seed = seed_of_new_pick(distinct_words(words, options), options.pick, seed, drawn)
            options = replace(options, seed=seed)
    largest = max(map(_size, puzzles))
    for number, puzzle in enumerate(puzzles):
        if _size(puzzle) != largest:
            with suppress(GridError):  # as when the words alone must fill the grid
                sized = replace(options, rows=largest[0], cols=largest[1], seed=puzzle.seed)
                puzzles[number] = build_puzzle(words, sized, title, clues)
    queries = list_notices(words, puzzles[0].language)
    puzzles = [replace(puzzle, notices=queries + puzzle.notices) for puzzle in puzzles]
    for notice in dict.fromkeys(notice for puzzle in puzzles for notice in puzzle.notices):
        notify(notice)
    return puzzles


def _size(puzzle: Puzzle) -> tuple[int, int]:
    return len(puzzle.grid), len(puzzle.grid[0])
