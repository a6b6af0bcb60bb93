"""Several different puzzles of one list, for a class."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypedDict, Unpack, cast

from gridwise.core.checks import check_callback, check_int, refusal
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_AVOIDED_LETTERS, MAX_COPIES
from gridwise.words.puzzle.entries import check_labels
from gridwise.words.puzzle.make import Filler, make_puzzle
from gridwise.words.puzzle.masks import read_mask
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.spelling import Case

MAX_REPEATED_PUZZLES = 20
"""Seeds in a row that may give no new puzzle."""


class Options(TypedDict, total=False):
    """The options of `make_puzzle` that can apply to many lists alike."""

    rows: int | None
    cols: int | None
    seed: int | None
    difficulty: str | None
    directions: Iterable[str] | None
    shape: Any
    mask: Any
    message: str
    case: Case | None
    language: str | None
    avoid: Iterable[str]
    overlap: bool
    filler: Filler
    accents: bool
    instructions: str
    winding: bool


def make_puzzles(
    words: Iterable[str],
    copies: int,
    *,
    title: str = "",
    clues: Mapping[str, str] | None = None,
    progress: Callable[[float, float], object] | None = None,
    **options: Unpack[Options],
) -> list[Puzzle]:
    """`copies` different puzzles of the same words. The options are those of `make_puzzle`.

    All have the size of the first, and take their seeds in turn from its seed on.
    `progress(done, total)` is called after each.
    """
    if not 1 <= check_int(copies, "copies", least=None) <= MAX_COPIES:
        raise refusal("copies", f"must be from 1 to {MAX_COPIES}, not {quote(copies)}")
    check_callback(progress)
    labels, options = check_labels(words), reusable(options)
    puzzles: list[Puzzle] = []
    misses = 0
    while len(puzzles) < copies:
        try:
            puzzle = make_puzzle(labels, title=title, clues=clues, **options)
        except GridError:
            if not puzzles:
                raise
            puzzle = puzzles[0]  # a tight fit, which only some seeds find
        rows, cols = len(puzzle.grid), len(puzzle.grid[0])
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
        options.update({"rows": rows, "cols": cols, "seed": puzzles[-1].seed + misses + 1})
    return puzzles


def reusable(options: Options) -> Options:
    """A copy that can be used many times: iterators are listed, and a mask's file is read."""
    copy: dict[str, Any] = {
        name: list(islice(value, MAX_AVOIDED_LETTERS + 1)) if isinstance(value, Iterator) else value
        for name, value in options.items()
    }
    if isinstance(copy.get("mask"), str | os.PathLike) and copy.get("shape") is None:
        copy["shape"], copy["mask"] = read_mask(copy["mask"])
    return cast(Options, copy)
