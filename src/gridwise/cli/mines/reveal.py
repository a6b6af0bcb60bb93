"""gridwise mines reveal"""

from typing import Annotated

import numpy as np
import typer

from gridwise.cli import inputs, options
from gridwise.cli.mines import boards
from gridwise.mines.board import outcome, reveal


def command(
    file: inputs.BoardFile,
    clicks: Annotated[
        list[str] | None,
        typer.Option(
            "--click",
            metavar="R,C",
            help="The cell to open; repeat it for more. By default, the file's click or start.",
        ),
    ] = None,
    *,
    reading: inputs.BoardReading,
    as_json: options.Json = False,
    out: boards.Out = None,
) -> None:
    """Open a cell, and flood from it if no mine is near.

    A pipe gets a letter board, ready for the next reveal: M is a hidden mine, E a hidden empty
    cell, B an opened one with no mine near, 1 to 8 an opened count and X an opened mine.

    \b
    Example:
      gridwise mines new --seed 7 | gridwise mines reveal - --click 0,0
    """
    boards.check_output(None, as_json, out)
    cells = [options.parse_cell(click, "--click") for click in clicks or ()]
    before, cells, example = inputs.load_reveal(file, reading, cells)
    after = reveal(before, *cells)
    inputs.compare(example, str(after).split())
    opened = after.view != before.view
    caption = outcome(after, int(np.count_nonzero(opened)))
    boards.show_board(
        after, caption, format=None, as_json=as_json, out=out, marked=opened, before=before
    )
