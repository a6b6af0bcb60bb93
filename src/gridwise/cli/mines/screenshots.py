"""The options of the commands that take a screenshot."""

from dataclasses import dataclass
from typing import Annotated

import typer

from gridwise.mines.screenshots import Size

_OF = "of the whole board, if it runs off a screenshot."


@dataclass(frozen=True)
class SizeOptions(Size):
    rows: Annotated[int | None, typer.Option("--rows", metavar="R", help=f"The rows {_OF}")] = None
    cols: Annotated[int | None, typer.Option("--cols", metavar="C", help=f"The columns {_OF}")] = (
        None
    )
    cut: Annotated[
        str | None,
        typer.Option(
            "--cut", metavar="SIDES", help="Where it is cut off, if in doubt: bottom, or top,left."
        ),
    ] = None
