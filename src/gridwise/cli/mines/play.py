"""gridwise mines play"""

from typing import Annotated

import typer

from gridwise.cli import inputs, options, screen, streams
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A board: a file, - for standard input, or a game ID."),
    ] = None,
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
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
    *,
    reading: inputs.BoardReading,
) -> int:
    """Play Minesweeper, with the mouse or the keyboard. Press ? for help.

    An unfinished game resumes: the latest, or the latest of the kind that you ask for.

    \b
    Example:
      gridwise mines play --preset expert
    """
    from gridwise.mines.formats.tatham import game_id
    from gridwise.mines.play.dealer import with_start
    from gridwise.mines.play.round import Round, Setup
    from gridwise.mines.play.store import Store, data_folder

    asked = any(
        value is not None for value in (preset, rows, cols, mines, seed, no_guess, difficulty)
    )
    size = options.board_size(preset, rows, cols, mines)
    setup = Setup(*size, no_guess is not False, difficulty).checked()
    wanted = Round(setup, seed=None if seed is None else check_int(seed, "seed")) if asked else None
    if file is not None:
        if asked:
            raise GridError(
                "FILE is the whole board: give no size, seed, --difficulty, --no-guess or --classic"
            )
        field = inputs.load_field(file, reading)
        wanted = Round(Setup(*field.shape, field.count).checked(), given=with_start(field))
    if not screen.attach():
        raise GridError(
            "the game needs a terminal; without one, 'gridwise mines reveal' makes a move at a time"
        )
    from gridwise.tui.play.app import PlayApp

    store = Store(data_folder())
    app = PlayApp(store.choose(wanted, new=new), store)
    status = screen.run(app)

    for notice in store.notices:
        streams.notice(notice)
    if warning := store.warning(app.session.round):
        streams.notice(warning)
    if app.saved:
        streams.note("The game is saved: 'gridwise mines play' resumes it.")
    elif game := app.session.round.game:
        streams.write(filter(None, [app.session.result, f"Game ID: {game_id(game.field)}"]))
        if app.session.round.end_saved:
            streams.note("'gridwise mines review' judges its moves.")
    return status
