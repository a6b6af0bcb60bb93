"""gridwise words find"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise.cli import NOT_FOUND, inputs, options, output
from gridwise.cli.progress import progress
from gridwise.core.cells import Cell
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp, GridError, quote
from gridwise.words._trace import Clock
from gridwise.words.board import check_board, check_word
from gridwise.words.folding import Folding
from gridwise.words.paths import path_of

if TYPE_CHECKING:
    from gridwise.draw.picture import Picture

TIME_LIMIT = 10.0

Diagonal = Annotated[bool, typer.Option("--diagonal", help="A path may move diagonally too.")]
MatchCase = Annotated[bool, typer.Option("--match-case", help="Tell capitals from small letters.")]
IgnoreAccents = Annotated[
    bool, typer.Option("--ignore-accents", help="Let a letter match with or without its accents.")
]
Word = Annotated[
    str | None,
    typer.Argument(metavar="WORD", help="The word, unless the file is a pasted problem with one."),
]


def command(
    file: inputs.GridFile,
    word: Word = None,
    diagonal: Diagonal = False,
    match_case: MatchCase = False,
    ignore_accents: IgnoreAccents = False,
    timeout: options.Timeout = TIME_LIMIT,
    format: inputs.Format = None,
    encoding: inputs.Encoding = None,
    sheet: inputs.Sheet = None,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """Trace a word along a path of side-by-side cells, none used twice.

    Exits with 1 if there is no such path, and with 3 if the time runs out before that is known.

    \b
    Example:
      gridwise words find ABC/DEF abed
    """
    output.check_target(out)
    seconds = check_timeout(timeout)
    given = inputs.load_letters(file, format, encoding, sheet)
    word = given.word if word is None else options.typed_text(word)
    if word is None:
        raise GridError("no word to find: give one after the grid")
    board = check_board(given.grid)
    folding = Folding(not match_case, ignore_accents).suited_to(board)
    with searching(seconds) as clock:
        path = path_of(folding.board(board), check_word(folding.text(word)), diagonal, clock)
    summary = describe(word, path)

    def picture() -> "Picture":
        from gridwise.draw.words import words_picture

        return words_picture(given.grid, [path] if path else [], ring_starts=True, caption=summary)

    data = {"found": bool(path), "path": path or None}
    result = output.Result(lambda: [summary], lambda: data, picture, board.codes.size)
    output.show(result, as_json=as_json, out=out)
    return 0 if path else NOT_FOUND


@contextmanager
def searching(seconds: float) -> Iterator[Clock]:
    try:
        with progress("Searching"):
            yield Clock(seconds)
    except GaveUp as error:
        raise GaveUp(f"{error}; --timeout gives it longer") from None


def describe(word: str, path: Sequence[Cell]) -> str:
    return (
        f"Found {quote(word)} at {cells_text(path)}" if path else f"No path spells {quote(word)}."
    )


def cells_text(cells: Sequence[Cell]) -> str:
    return " ".join([f"{row},{col}" for row, col in cells])
