"""gridwise words board"""

from typing import Annotated, Any

import typer

from gridwise import words
from gridwise.cli import INTERRUPTED, inputs, options, output, streams
from gridwise.cli.progress import countdown, progress
from gridwise.core.errors import GridError
from gridwise.reading.writing import grid_lines
from gridwise.words.boards.make import scored_board
from gridwise.words.folding import in_one_case

BEST_SECONDS = 10.0


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


def command(
    rows: options.Rows = None,
    cols: options.Cols = None,
    words_file: Annotated[
        str | None, _option("--words", "FILE", "The words that score. Without it: English.")
    ] = None,
    min_score: Annotated[int | None, _option("--min-score", "N", "At least N points.")] = None,
    max_score: Annotated[int | None, _option("--max-score", "N", "At most N points.")] = None,
    containing: Annotated[
        list[str] | None,
        _option("--containing", "WORDS", "Words that it must hold, such as cat,dog."),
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
    side = next((side for side in (rows, cols) if side is not None), 4)
    size = (side if rows is None else rows), (side if cols is None else cols)
    listed = None if words_file is None else inputs.load_words(words_file, reading)
    lexicon = None if listed is None else words.Lexicon(in_one_case(listed))
    if best:
        board = _best(size, lexicon, seed, BEST_SECONDS if timeout is None else timeout)
    else:
        wanted = [word for some in containing or () for word in options.typed_text(some).split(",")]
        with progress("Searching") as report:
            board = scored_board(
                *size,
                seed=seed,
                lexicon=lexicon,
                min_score=min_score,
                max_score=max_score,
                containing=wanted,
                timeout=timeout,
                progress=report,
            )
    result = output.Result(
        lambda: grid_lines(board.grid), board.to_dict, output.drawn(board), size[0] * size[1]
    )
    output.show(result, as_json=as_json, out=out)
    found = "The best that was found; a better one may exist. " if best else ""
    streams.note(f"{found}{board.score:,} points. Seed {board.seed}.")
    return INTERRUPTED if board.interrupted else 0


def _best(
    size: tuple[int, int], lexicon: words.Lexicon | None, seed: int | None, seconds: float
) -> words.ScoredBoard:
    with countdown("Searching", seconds) as meter:
        return words.best_board(
            *size,
            lexicon,
            seed=seed,
            timeout=seconds,
            progress=lambda board: meter.retitle(f"Best so far: {board.score:,}"),
        )
