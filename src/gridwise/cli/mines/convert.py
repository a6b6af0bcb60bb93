"""gridwise mines convert"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import inputs, options
from gridwise.cli.mines import boards
from gridwise.cli.mines.positions import Screenshot, ask_for_total
from gridwise.core.errors import GridError


def command(
    file: inputs.BoardFile,
    target: Annotated[Path | None, typer.Argument(metavar="OUT", help="The same as -o.")] = None,
    format: Annotated[
        str | None, typer.Option("--to", "--format", metavar="NAME", help=boards.FORMAT_HELP)
    ] = None,
    *,
    from_format: inputs.FromFormat = None,
    reading: inputs.ConvertReading,
    mines: options.Mines = None,
    size: Screenshot,
    as_json: options.Json = False,
    out: boards.Out = None,
) -> None:
    """Write a board in another format, and say what that format drops.

    \b
    Examples:
      gridwise mines convert board.mbf --to id
      gridwise mines convert 3x3:0,0,u008 -o board.mbf
    """
    if target and out:
        raise GridError("give the file to write once: after FILE, or after -o")
    out = out or target
    format = boards.check_output(format, as_json, out)
    reading = replace(reading, format=from_format and from_format.lower())
    board = inputs.load_board(file, reading, mines=mines, size=size, flags={"format": "from"})
    if format == "mine" or (out and out.suffix.lower() in (".mine", ".json")):
        board = ask_for_total(board)
    boards.show_board(board, "", format=format, as_json=as_json, out=out)
