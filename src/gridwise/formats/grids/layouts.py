"""The layouts that a grid may have in a text, and whether some lines as its rows fit one.

    titles and sizes, ROWS, footers
    titles and sizes, ROWS, a list of words, footers
    titles and sizes, a list of words, ROWS, footers

Every line must be accounted for, and a line that may be a damaged row is never a title.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from gridwise.core.errors import GridError, quote
from gridwise.core.notices import collect_notices, notify
from gridwise.formats.cells import Cells, shape_of
from gridwise.formats.grids import MAX_HEADING_LINES
from gridwise.formats.grids.lines import LIST_LABEL, Kind, Line
from gridwise.formats.grids.look import Look
from gridwise.formats.grids.reading import Grid
from gridwise.formats.options import ReadOptions


class Layout(NamedTuple):
    rows: list[Line]
    grid: Grid
    is_confirmed: bool
    """A size line fits the rows, or the words of a list are in them."""


def possible_rows(lines: list[Line], known: str) -> Iterator[range]:
    """Which lines may be the rows. All but the titles come first, since their error says most."""
    runs = _runs(lines)
    look = Look(lines[runs[0].start : runs[0].stop] if runs else lines, known)
    labels = (at for at, line in enumerate(lines) if at and LIST_LABEL.match(line.text))
    start, end = 0, len(lines) if known else next(labels, len(lines))
    while start < end - 1 and (look.is_size(lines[start]) or _is_title(look, lines, start)):
        start += 1
    yield range(start, end)
    for run in runs[:3]:
        rules = {at + step for at in run if lines[at].kind is Kind.RULE for step in (0, 1)}
        breaks = [at for at in run[1:] if lines[at].is_apart or at in rules]
        breaks = breaks[:2] + breaks[-2:]
        for start in sorted({*run[:3], *breaks}):
            yield from (range(start, end) for end in (run.stop, *breaks) if end - start > 1)
    for start, line in enumerate(lines[:MAX_HEADING_LINES], 1):
        heights = (height for height in line.numbers[:2] if 0 < height <= len(lines) - start)
        yield from (range(start, start + height) for height in heights)


def match_layout(
    lines: list[Line],
    span: range,
    known: str,
    cells_of: Callable[[list[Line]], Cells],
    options: ReadOptions,
) -> Layout:
    """The layout in which the `span` holds the rows, or a GridError if there is none."""
    above, rows, below = lines[: span.start], lines[span.start : span.stop], lines[span.stop :]
    look = Look(rows, known)
    sizes = [line for line in above if line.kind is Kind.SIZE and line.numbers[0]]
    if sizes and below and set(below[-1].numbers) == {0}:
        below = below[:-1]  # Judges end their input so.
    if below and any(len(rows) in size.numbers[:2] for size in sizes if size.numbers[1:]):
        below[0] = below[0]._replace(is_apart=True)  # The size says where the rows end.
    is_apart = bool(below) and (below[0].is_apart or below[0].kind in (Kind.RULE, Kind.HEADING))
    numbers = {size.number for size in sizes}

    def are_titles(taken: set[int]) -> bool:
        left = [at for at, line in enumerate(above) if line.number not in taken]
        return len(left) <= MAX_HEADING_LINES and all(_is_title(look, lines, at) for at in left)

    def are_footers(taken: set[int]) -> bool:
        left = [line for line in below if line.number not in taken]
        is_footer = (look.is_footer(line, is_apart=is_apart or bool(taken)) for line in left)
        return len(left) <= MAX_HEADING_LINES and all(is_footer)

    words, listed = None, set[int]()
    for side, is_other_clear in ((below, are_titles(numbers)), (above, are_footers(set()))):
        has_text = any(line.kind is not Kind.SIZE for line in side)
        if has_text and is_other_clear and not known and words is None:
            from gridwise.formats.grids.words import find_list

            with collect_notices():
                if found := find_list(side, rows, cells_of, options):
                    rows, listed, words = found
    if not (are_titles(numbers | listed) and are_footers(listed)):
        raise GridError(f"the lines around line {rows[0].number} are not titles or listed words")
    cells = cells_of(rows)
    _check_rows(rows, look, has_list=words is not None, is_stated=options.format is not None)
    is_sized = _check_sizes(sizes, shape_of(cells), len(words or ()), rows[0])
    for line in above + below:
        is_ours = re.match(r'"?(?:Title|Instructions): ', line.text)
        if line.number not in listed and line.kind not in (Kind.RULE, Kind.SIZE) and not is_ours:
            what = "title" if line.number < rows[0].number else "text"
            notify(f"skipped the {what} {quote(line.bare)} on line {line.number}")
    grid = Grid(cells, sizes[-1].bare if sizes else "", words)
    return Layout(rows, grid, is_confirmed=is_sized or words is not None)


def _runs(lines: list[Line]) -> list[range]:
    """Where lines of one shape follow each other, from the likeliest to be a grid."""

    def shape(line: Line) -> tuple[str, int] | None:
        is_text = line.kind is Kind.WORDS and max(map(len, line.cells)) > 2
        return None if is_text or line.kind is Kind.HEADING else line.shape

    def promise(run: range) -> tuple[bool, bool, int, int]:
        last = lines[run[-1]]
        cells = len(run) * len(last.cells) if len(run) > 1 else 0
        return len(run) > 1, bool(last.separator) and last.kind is Kind.ROW, cells, run.start

    runs, start = [], 0
    for key, group in groupby(lines, shape):
        run = range(start, start := start + len(list(group)))
        runs += [run] if key else []
    return sorted(runs, key=promise, reverse=True)


def _is_title(look: Look, lines: list[Line], at: int) -> bool:
    def touches(upper: int, other: int) -> bool:
        """Whether a line that may be a row is right above or below."""
        is_next = 0 <= upper < len(lines) - 1 and not lines[upper + 1].is_apart
        return is_next and lines[other].kind in (Kind.ROW, Kind.SIZE)

    is_last_apart = at + 1 < len(lines) and (
        lines[at + 1].is_apart or lines[at + 1].kind is Kind.RULE
    )
    is_alone = is_last_apart and (not touches(at - 1, at - 1) or lines[at].kind is Kind.WORDS)
    return look.is_title(lines[at], is_alone=is_alone)


def _check_rows(rows: list[Line], look: Look, *, has_list: bool, is_stated: bool) -> None:
    """Refuse lines that have the shape of a row, and yet are plainly something else."""
    is_size = re.search("[x×X]", rows[0].bare) and look.is_size(rows[0])
    if is_size and (len(rows) > 1 or look.is_game):
        raise GridError(f"the grid is cut off: line {rows[0].number} is its size, not a row")
    for line in () if is_stated or look.is_game else rows:
        is_rule = line.kind is Kind.RULE and line.bare[0] not in look.symbols
        if is_rule and (has_list or line.bare[0] in "=_~") and look.symbols:
            raise GridError(f"line {line.number} is a rule, not a row")


def _check_sizes(sizes: list[Line], shape: tuple[int, int], words: int, first_row: Line) -> bool:
    """Whether the numbers above a grid give its size. They catch a file that is cut off."""
    rows, cols = shape

    def fits(numbers: list[int]) -> bool:
        is_square = rows == cols and numbers == [rows, words]
        return numbers == [rows] or is_square or bool({*pairwise(numbers)} & {shape, (cols, rows)})

    is_sized = any(fits(line.numbers) for line in sizes)
    for line in sizes:
        is_apart = first_row.is_apart and line.shape != first_row.shape
        is_count = is_sized or is_apart or line.numbers[0] in (1, words)
        if not (fits(line.numbers) or (is_count and len(line.numbers) == 1)):
            raise GridError(
                f"line {line.number} says {quote(line.bare)}, but there are {rows:,} rows of "
                f"{cols:,}: the file is cut off, or that line is wrong"
            )
    return is_sized
