"""gridwise words find"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from gridwise.cli import NOT_FOUND, inputs, options, output, streaming
from gridwise.cli.progress import progress
from gridwise.core._clock import Clock
from gridwise.core.cells import Cell, cell_names
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.core.grids import Grid
from gridwise.words.folding import Folding
from gridwise.words.grid import check_letters, check_word
from gridwise.words.paths import path_of

if TYPE_CHECKING:
    from gridwise.core.clocks import TimeLimit
    from gridwise.draw.picture import Picture

TIME_LIMIT = 10.0
CELLS_A_LIMIT = 100_000_000
"""A grid that is read in tiles gets the default time limit for each so many cells."""

Diagonal = Annotated[bool, typer.Option("--diagonal", help="A path may move diagonally too.")]
MatchCase = Annotated[bool, typer.Option("--match-case", help="Tell capitals from small letters.")]
IgnoreAccents = Annotated[
    bool, typer.Option("--ignore-accents", help="Let a letter match with or without its accents.")
]
Word = Annotated[
    str | None,
    typer.Argument(metavar="WORD", help="The word, unless the file is a pasted problem with one."),
]


class Answer(NamedTuple):
    word: str
    path: Sequence[Cell]
    grid: Grid | None = None
    """If it was read whole."""


def command(
    file: inputs.GridFile,
    word: Word = None,
    diagonal: Diagonal = False,
    match_case: MatchCase = False,
    ignore_accents: IgnoreAccents = False,
    timeout: options.TimeoutIfGiven = None,
    *,
    reading: inputs.Reading,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """Trace a word along a path of side-by-side cells, none used twice.

    Exits with 1 if there is no such path, and with 3 if the time runs out before that is known.
    The default is 10 seconds. A large text, .npy or Zarr grid is read a tile at a time, and gets
    that for each 100 million cells.

    \b
    Example:
      gridwise words find ABC/DEF abed
    """
    output.check_target(out)
    seconds = TIME_LIMIT if timeout is None else check_timeout(timeout)
    folding = Folding(not match_case, ignore_accents)

    def sought(pasted: str | None) -> str:
        if word is not None:
            return options.typed_text(word)
        if pasted is None:
            raise GridError("no word to find: give one after the grid")
        return pasted

    def in_tiles(report: streaming.Report) -> Answer:
        from gridwise.large.words import open_letters, path_in

        text = sought(None)
        source = open_letters(file, folding.case)
        limit = tiled_limit(timeout, TIME_LIMIT, source.shape)
        path = path_in(source, check_word(folding.text(text)), diagonal, limit, None, report)
        return Answer(text, path or [])

    def in_memory() -> Answer:
        given = inputs.load_letters(file, reading)
        text, board = sought(given.word), check_letters(given.grid)
        suited = folding.suited_to(board)
        with searching(seconds) as clock:
            path = path_of(suited.board(board), check_word(suited.text(text)), diagonal, clock)
        return Answer(text, path, given.grid)

    with timeout_advice():
        request = streaming.Request(file, reading, scheduler, out)
        text, path, grid = request.answer(in_tiles, in_memory)
    summary = describe(text, path)
    result = output.Result(lambda: [summary], lambda: {"found": bool(path), "path": path or None})
    if grid is not None:

        def picture() -> "Picture":
            from gridwise.draw.words import words_picture

            return words_picture(grid, [path] if path else [], ring_starts=True, caption=summary)

        result = result._replace(picture=picture, cells=cells_in(grid))
    output.show(result, as_json=as_json, out=out)
    return 0 if path else NOT_FOUND


def tiled_limit(typed: float | None, default: float, shape: tuple[int, int]) -> "TimeLimit":
    from gridwise.core.clocks import TimeLimit

    allowed = default * max(1, round(shape[0] * shape[1] / CELLS_A_LIMIT))
    return TimeLimit.of(allowed if typed is None else typed)


@contextmanager
def searching(seconds: float) -> Iterator[Clock]:
    with progress("Searching"):
        yield Clock(seconds)


@contextmanager
def timeout_advice() -> Iterator[None]:
    try:
        yield
    except GaveUp as error:
        raise GaveUp(f"{error}; --timeout gives it longer") from None


def cells_in(grid: Grid) -> int:
    return len(grid) and len(grid) * len(grid[0])


def describe(word: str, path: Sequence[Cell]) -> str:
    return (
        f"Found {quote(word)} at {cell_names(path)}" if path else f"No path spells {quote(word)}."
    )
