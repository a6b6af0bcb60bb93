"""gridwise mines review"""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise import mines
from gridwise.cli import inputs, options, output
from gridwise.cli.mines import history
from gridwise.cli.progress import progress
from gridwise.core.errors import GridError
from gridwise.core.overwrites import check_input

if TYPE_CHECKING:
    from gridwise.picture.description import Picture


def command(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="A saved game, a replay, a game that 'mines history' lists, or - for standard "
            "input. By default, your last game.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List the safe moves and right flags too.")
    ] = False,
    move: Annotated[
        int | None,
        typer.Option("--move", metavar="N", help="Show the board before move N, from 1."),
    ] = None,
    timeout: options.Timeout = 60,
    as_json: options.Json = False,
    out: options.Out = None,
) -> None:
    """Judge each move of a game by what could be known at the time.

    It lists the guesses, blunders and doubtful flags, each with the better move and the reason.
    Replays may be .avf, .mvf, .rmv, .evf or .rawvf; all but the last need the `replays` extra.

    \b
    Example:
      gridwise mines review game.avf
    """
    output.check_target(out)
    recording = _recording(file)
    with progress("Judging moves") as report:
        review = mines.review(recording, timeout=timeout, progress=report)
    if move is not None and not 1 <= move <= len(review):
        raise GridError(f"--move must be from 1 to {len(review):,} in this game, not {move:,}")
    index = None if move is None else move - 1

    def lines() -> Iterator[str]:
        return review.lines(index, every=every)

    def picture() -> "Picture":
        from gridwise.mines.pictures import review_picture

        return review_picture(review, index)

    cells = recording.game.view.size
    result = output.Result(lines, review.to_dict, picture, cells, lambda: output.wrapped(lines()))
    output.show(result, as_json=as_json, out=out)


def _recording(file: str | None) -> mines.Replay:
    from gridwise.mines.formats.games import recording_in
    from gridwise.mines.play.folder import DataFolder, data_folder
    from gridwise.mines.play.history.archive import has_game, recording_of

    def names_game(name: str) -> bool:
        """Or is meant to: a mistyped one is no missing file."""
        return bool(re.fullmatch("[0-9a-f]{6,}", name)) or has_game(DataFolder(data_folder()), name)

    if file is None or (not os.path.lexists(file) and names_game(file)):
        check_input(data_folder())
        return _last_game() if file is None else recording_of(file)
    with inputs.open_document(file, typed=False) as document:
        return recording_in(document)


def _last_game() -> mines.Replay:
    for game in history.load():
        if game.level.kind != "replay":
            return game.recording()
    raise GridError(
        "no finished game is saved: play one with 'gridwise mines play', or give a FILE"
    )
