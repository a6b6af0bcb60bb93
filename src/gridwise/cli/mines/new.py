"""gridwise mines new"""

from typing import Annotated

import typer

from gridwise.cli import options
from gridwise.cli.mines import boards, sizes
from gridwise.cli.progress import progress
from gridwise.mines.board import Board
from gridwise.mines.grades import check_difficulty
from gridwise.mines.lay import generate


def command(
    *,
    size: sizes.NewBoard,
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
    difficulty: Annotated[
        str | None,
        typer.Option(
            "--difficulty",
            metavar="GRADE",
            help="easy, medium, hard or evil: the reasoning that it takes. Implies --no-guess.",
        ),
    ] = None,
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

    An easy board needs one number at a time, and a medium one two. A hard board needs a longer
    chain of reasoning once or twice, and an evil one three times or more.

    \b
    Examples:
      gridwise mines new --preset expert --no-guess -o board.json
      gridwise mines new --preset expert --difficulty evil -o board.json
    """
    format = boards.check_output(format, as_json, out)
    with progress("Laying mines") as report:
        field = generate(
            *size.numbers(),
            seed=seed,
            start=None if start is None else options.parse_cell(start, "--start"),
            opening=opening,
            no_guess=no_guess,
            difficulty=difficulty,
            timeout=timeout,
            progress=report,
        )
    board = Board.of(field)
    graded = "" if difficulty is None else f" Difficulty: {check_difficulty(difficulty)}."
    caption = f"{board.summary()}{graded} Seed {field.seed}."
    boards.show_board(board, caption, format=format, as_json=as_json, out=out)
