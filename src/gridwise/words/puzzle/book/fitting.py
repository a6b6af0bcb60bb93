"""Gets each of a book's puzzles onto its page, or says which will not fit."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.types import Progress
from gridwise.picture.fonts import Fonts
from gridwise.picture.shapes import Page
from gridwise.words.puzzle.book.layout import Layout
from gridwise.words.puzzle.book.pages import Area, PuzzlePage
from gridwise.words.puzzle.building import build_puzzle
from gridwise.words.puzzle.collection import Part
from gridwise.words.puzzle.listing import check_listing
from gridwise.words.puzzle.options import BookOptions, PuzzleOptions
from gridwise.words.puzzle.puzzle import Puzzle
from gridwise.words.puzzle.worksheet.printing import font_advice


class FitError(GridError):
    """Some lists will not fit. The message is `summary`, and then one of `lines` for each."""

    summary: Message
    lines: list[str]


def laid_out(
    parts: Sequence[Part],
    made: Sequence[Puzzle | GridError],
    making: PuzzleOptions,
    options: BookOptions,
    fonts: Fonts,
    progress: Progress,
) -> tuple[Layout, list[Page]]:
    """All the pages. The error names both the lists that fit no grid and those that fit no page."""
    puzzles = [one for one in made if isinstance(one, Puzzle)]
    if not puzzles:
        raise _fit_error(parts, made)
    check_listing(options.listing, puzzles)
    with font_advice():
        layout = Layout(puzzles, options, fonts)
        if _has_free_size(making):
            snug = [
                one if isinstance(part, Puzzle) else _within_page(layout.area, one, making)
                for part, one in zip(parts, made, strict=True)
                if isinstance(one, Puzzle)
            ]
            layout = layout if snug == puzzles else Layout(snug, options, fonts)
        laid = iter(layout.puzzle_pages(progress))
        outcomes = [next(laid) if isinstance(one, Puzzle) else one for one in made]
        middle = [page for page in outcomes if isinstance(page, Page)]
        if len(middle) < len(parts):
            raise _fit_error(parts, outcomes)
        return layout, [*layout.front_pages(), *middle, *layout.back_pages()]


def _has_free_size(making: PuzzleOptions) -> bool:
    sizing = making.rows, making.cols, making.shape, making.mask
    return making.filler != "none" and all(value is None for value in sizing)


def _within_page(area: Area, puzzle: Puzzle, making: PuzzleOptions) -> Puzzle:
    """The puzzle; or, if its list has no room under it, its words in a shorter grid that has."""
    with suppress(GridError):  # laying out its page reports why it does not fit
        most_rows, most_cols = PuzzlePage(area, puzzle, 1).largest_grid()
        rows, cols = len(puzzle.grid), len(puzzle.grid[0])
        if (rows <= most_rows and cols <= most_cols) or most_rows < 1:
            return puzzle
        cells = rows * cols
        rows = min(most_rows, math.ceil(cells / min(cols, most_cols)))
        cols = min(most_cols, math.ceil(cells / rows))
        if sum(len(answer.cells) for answer in puzzle.answers) <= rows * cols:
            sized = replace(making, rows=rows, cols=cols, seed=puzzle.seed, pick=None)
            shorter = build_puzzle(puzzle.words, sized, puzzle.title, puzzle.clues)
            return replace(shorter, notices=list(dict.fromkeys(puzzle.notices + shorter.notices)))
    return puzzle


def _name(index: int, part: Part) -> str:
    title = part.title if isinstance(part, Puzzle) else part.name
    return f"puzzle {index + 1}, {quote(title, 60)}" if title else f"puzzle {index + 1}"


def _fit_error(parts: Sequence[Part], outcomes: Sequence[object]) -> FitError:
    lines = [
        f"{_name(index, part)}: {outcome}"
        for index, (part, outcome) in enumerate(zip(parts, outcomes, strict=True))
        if isinstance(outcome, GridError)
    ]
    summary = Message(
        f"{len(lines)} of {len(parts)} lists will not fit, so nothing was written: ",
        "shorten them, or change the size of the grid or ",
        Option("trim"),
    )
    error = FitError(Message(summary, *(f"\n  {line}" for line in lines)))
    error.summary, error.lines = summary, lines
    return error


def puzzle_notices(parts: Sequence[Part], puzzles: Sequence[Puzzle]) -> list[str]:
    """The notices of the puzzles, each with its puzzle's name unless all have it."""
    common = [one for one in puzzles[0].notices if all(one in puzzle.notices for puzzle in puzzles)]
    return common + [
        f"{_name(index, part)}: {notice}"
        for index, (part, puzzle) in enumerate(zip(parts, puzzles, strict=True))
        for notice in puzzle.notices
        if notice not in common
    ]
