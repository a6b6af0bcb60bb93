"""gridwise mines play"""

from typing import Annotated

import typer

from gridwise.cli import groups, inputs, options, screen, streams
from gridwise.cli.mines import sizes
from gridwise.core.errors import GridError
from gridwise.core.notices import notify


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A board: a file, - for standard input, or a game ID."),
    ] = None,
    *,
    size: sizes.NewBoard,
    seed: options.Seed = None,
    no_guess: Annotated[
        bool | None,
        typer.Option(
            "--no-guess/--classic",
            help="A board that logic alone wins, as by default, or any board.",
            show_default=False,
        ),
    ] = None,
    difficulty: Annotated[
        str | None,
        typer.Option(
            "--difficulty",
            metavar="GRADE",
            help="A no-guess board that is easy, medium, hard or evil.",
        ),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start a new game; a saved one stays saved.")
    ] = False,
    reading: inputs.BoardReading,
) -> int:
    """Play Minesweeper, with the mouse or the keyboard. Press ? for help.

    An unfinished game resumes: the latest, or the latest of the kind that you ask for.

    \b
    Example:
      gridwise mines play --preset expert
    """
    from gridwise.mines.formats.tatham import game_id
    from gridwise.mines.play.dealer import round_on
    from gridwise.mines.play.folder import data_folder
    from gridwise.mines.play.round import Round, Setup
    from gridwise.mines.play.store import Store

    is_described = bool(groups.given(size)) or (seed, no_guess, difficulty) != (None, None, None)
    setup = Setup(*size.numbers(), no_guess is not False, difficulty).checked()
    if file is None:
        requested = Round(setup, seed=seed) if is_described else None
    elif is_described:
        raise GridError(
            "FILE is the whole board: give no size, seed, --difficulty, --no-guess or --classic"
        )
    else:
        requested = round_on(inputs.load_field(file, reading))
    if not screen.attach():
        raise GridError(
            "the game needs a terminal; without one, 'gridwise mines reveal' makes a move at a time"
        )
    from gridwise.tui.play.app import PlayApp

    store = Store(data_folder())
    app = PlayApp(store.choose(requested, new=new), store)
    status = screen.run(app)

    for notice in store.notices:
        notify(notice)
    if warning := store.warning(app.session.round):
        notify(warning)
    if app.saved:
        streams.note("The game is saved: 'gridwise mines play' resumes it.")
    elif game := app.session.round.game:
        streams.write(filter(None, [app.session.result, f"Game ID: {game_id(game.field)}"]))
        if app.session.round.end_saved:
            streams.note("'gridwise mines review' judges its moves.")
    return status
