"""gridwise mines history"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Annotated

import typer

from gridwise import mines
from gridwise.cli import inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError, Message
from gridwise.core.text import counted

USUAL_LIMIT = 20
NO_GAMES = "No finished game is saved: play one with 'gridwise mines play'."


def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="The replays for --add.")
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add these replays or saved games, and list them.")
    ] = False,
    every: Annotated[
        bool, typer.Option("--all", help=f"List every game, not the latest {USUAL_LIMIT}.")
    ] = False,
    boards: Annotated[
        bool, typer.Option("--boards", help="Show each board's game ID, to play it or send it.")
    ] = False,
    as_json: options.Json = False,
) -> int:
    """List your finished games, the newest first, or add replays to them.

    'gridwise mines review GAME' judges a listed game's moves. --json lists every game.

    \b
    Example:
      gridwise mines history --boards
    """
    if bool(files) != add:
        raise GridError("to add replays, give --add and the files: --add game.avf")
    games = _added(files) if files else load()
    shown = games if every or add else games[:USUAL_LIMIT]
    output.show(output.Result(lambda: _lines(shown, boards), games.to_dict), as_json=as_json)
    if not (games or add):
        streams.note(NO_GAMES)
    elif len(shown) < len(games) and not as_json:
        streams.note(f"--all lists the {counted(len(games) - len(shown), 'earlier game')} too.")
    return 2 if files and len(games) < len(files) else 0


def load() -> mines.History:
    with progress("Judging games") as report:
        return mines.history(progress=report)


def _added(files: Sequence[str]) -> mines.History:
    """A file that cannot be read does not stop the others."""
    from gridwise.mines.play.history.adding import add_document

    games = mines.History()
    with progress("Adding games") as report:
        for done, file in enumerate(files, 1):
            try:
                with inputs.open_document(file, typed=False) as document:
                    games.append(add_document(document))
            except GridError as error:
                streams.note(Message("gridwise: error: ", error.message))
            except OSError as error:
                streams.note(f"gridwise: error: {error.filename or file}: {error.strerror}")
            report(done, len(files))
    return games


def _lines(games: Sequence[mines.FinishedGame], boards: bool) -> Iterator[str]:
    rows = [["Game", "Ended", "Level", "Result", "Seconds", "3BV/s", "Board" if boards else ""]]
    for game in games:
        speed = game.three_bv_per_second
        rows.append(
            [
                game.id,
                date.fromtimestamp(game.ended).isoformat(),
                str(game.level),
                game.outcome,
                f"{game.seconds:.2f}" if game.seconds else "-",
                "-" if speed is None else f"{speed:.2f}",
                game.board if boards else "",
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if games else ():
        cells = zip(row, "<<<<>><", widths, strict=True)
        yield "  ".join(f"{text:{side}{width}}" for text, side, width in cells).rstrip()
