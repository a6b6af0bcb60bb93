"""gridwise mines simulate"""

from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import options, output, tiles
from gridwise.cli.mines import sizes
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError
from gridwise.core.text import counted
from gridwise.mines.dealing import FirstClick
from gridwise.mines.solver.bot.simulation import simulate


def command(
    *,
    size: sizes.NewBoard,
    games: Annotated[int, typer.Option("--games", metavar="N", help="How many to play.")] = 1000,
    opening: Annotated[
        bool, typer.Option("--opening", help="The first click, at 3,3, has no mine around it.")
    ] = False,
    first_click: Annotated[
        FirstClick | None,
        typer.Option(
            "--first-click",
            metavar="RULE",
            help="opening, safe or any: the environment's rule, where the bot chooses the cell.",
        ),
    ] = None,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Deal boards that logic alone wins.")
    ] = False,
    difficulty: Annotated[
        str | None,
        typer.Option(
            "--difficulty", metavar="GRADE", help="No-guess boards: easy, medium, hard or evil."
        ),
    ] = None,
    seed: options.Seed = None,
    workers: Annotated[
        int | None,
        typer.Option("--workers", metavar="N", help="Use N cores, not all of them."),
    ] = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: Annotated[
        Path | None,
        options.out_option("Write a .txt or .json file."),
    ] = None,
) -> None:
    """Let the bot play random boards, and report its win rate.

    The board is expert unless you choose another, and the first click is a safe corner. A seed
    gives the same result on any number of cores, and on a cluster.

    \b
    Example:
      gridwise mines simulate --preset beginner --games 2000 --seed 1
    """
    output.check_target(out, (".txt", ".json"))
    rows, cols, mines = size.numbers(default="expert")
    if workers is not None and scheduler is not None:
        raise GridError("give either --workers or --scheduler, not both")
    title = f"Playing {counted(games, 'game')}"
    with tiles.cluster(scheduler) as client, progress(title) as report:
        executor = None if client is None else client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        simulation = simulate(
            rows,
            cols,
            mines,
            games=games,
            seed=seed,
            opening=opening,
            first_click=first_click,
            no_guess=no_guess,
            difficulty=difficulty,
            workers=workers,
            executor=executor,
            progress=report,
        )
    output.show(output.Result(simulation.lines, simulation.to_dict), as_json=as_json, out=out)
