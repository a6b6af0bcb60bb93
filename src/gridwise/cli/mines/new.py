"""gridwise mines new"""

from typing import Annotated

import typer

from gridwise.cli import options
from gridwise.cli.mines import boards
from gridwise.mines.formats.board import Board
from gridwise.mines.lay import generate


def command(
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    seed: options.Seed = None,
    start: Annotated[
        str | None, typer.Option("--start", metavar="R,C", help="Keep this cell free of mines.")
    ] = None,
    opening: Annotated[
        bool, typer.Option("--opening", help="Keep the start's neighbours free too.")
    ] = False,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Logic alone wins from the start.")
    ] = False,
    timeout: options.Timeout = 60,
    format: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help=boards.FORMAT_HELP)
    ] = None,
    as_json: options.Json = False,
    out: boards.Out = None,
) -> None:
    """Make a random board: a beginner's, unless you give a size.

    A pipe gets M for a mine and the count of neighbouring mines for every other cell. The start
    cell is kept by the formats json and id.

    \b
    Example:
      gridwise mines new --preset expert --no-guess -o board.json
    """
    format = boards.check_output(format, as_json, out)
    field = generate(
        *options.board_size(preset, rows, cols, mines),
        seed=seed,
        start=None if start is None else options.parse_cell(start, "--start"),
        opening=opening,
        no_guess=no_guess,
        timeout=timeout,
    )
    board = Board.of(field)
    caption = f"{boards.describe(board)} Seed {field.seed}."
    boards.show_board(board, caption, format=format, as_json=as_json, out=out)
