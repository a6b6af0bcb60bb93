"""gridwise words board"""

from typing import Annotated

import typer

from gridwise import words
from gridwise.cli import INTERRUPTED, inputs, options, output, streams
from gridwise.cli.progress import countdown, progress
from gridwise.core.errors import GridError
from gridwise.formats.writing import grid_lines
from gridwise.words.boards.make import board_size, scored_board
from gridwise.words.folding import in_one_case

BEST_SECONDS = 10.0


def command(
    rows: options.Rows = None,
    cols: options.Cols = None,
    words_file: Annotated[
        str | None,
        typer.Option("--words", metavar="FILE", help="The words that score. Without it: English."),
    ] = None,
    min_score: Annotated[
        int | None, typer.Option("--min-score", metavar="N", help="At least N points.")
    ] = None,
    max_score: Annotated[
        int | None, typer.Option("--max-score", metavar="N", help="At most N points.")
    ] = None,
    containing: Annotated[
        list[str] | None,
        typer.Option(
            "--containing", metavar="WORDS", help="Words that it must hold, such as cat,dog."
        ),
    ] = None,
    best: Annotated[
        bool, typer.Option("--best", help="Search for the most points, for 10 s or --timeout.")
    ] = False,
    seed: options.Seed = None,
    timeout: options.TimeoutIfGiven = None,
    *,
    reading: inputs.WordsReading,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """Make a Boggle board: rolled, made to order, or the best that a search finds.

    It is 4x4 unless you give a size; one side gives a square. With --best, Ctrl-C gives the best
    board so far. Exits with 3 if no board is found that meets your order.

    \b
    Examples:
      gridwise words board --min-score 200 --max-score 300 --containing puzzles
      gridwise words board --best --rows 3
      gridwise words board | gridwise words solve - --boggle
    """
    output.check_target(out)
    if best and (containing or min_score is not None or max_score is not None):
        raise GridError("--best takes no --min-score, --max-score or --containing")
    size = board_size(rows, cols)
    listed = None if words_file is None else inputs.load_words(words_file, reading)
    lexicon = None if listed is None else words.Lexicon(in_one_case(listed))
    if best:
        board = _best(size, lexicon, seed, BEST_SECONDS if timeout is None else timeout)
    else:
        lists = map(options.typed_text, containing or ())
        with progress("Searching") as report:
            board = scored_board(
                *size,
                seed=seed,
                lexicon=lexicon,
                min_score=min_score,
                max_score=max_score,
                containing=[word for text in lists for word in text.split(",")],
                timeout=timeout,
                progress=report,
            )
    result = output.Result.of(board, board.grid, lambda: grid_lines(board.grid))
    output.show(result, as_json=as_json, out=out)
    caveat = "The best that was found; a better one may exist. " if best else ""
    streams.note(f"{caveat}{board.score:,} points. Seed {board.seed}.")
    return INTERRUPTED if board.interrupted else 0


def _best(
    size: tuple[int, int], lexicon: words.Lexicon | None, seed: int | None, seconds: float
) -> words.ScoredBoard:
    with countdown("Searching", seconds) as bar:
        return words.best_board(
            *size,
            lexicon,
            seed=seed,
            timeout=seconds,
            progress=lambda board: bar.retitle(f"Best so far: {board.score:,}"),
        )
