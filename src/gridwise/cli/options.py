"""Options that several commands share, so that one thing has one name."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, quote


def out_option(help: str) -> object:
    """-o, for a command that writes other kinds of file than `Out` lists."""
    return typer.Option("--output", "-o", metavar="FILE", help=help)


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Out = Annotated[
    Path | None,
    out_option("Write a file of the kind that its extension names: .txt, .json, .png or .svg."),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="S", help="The same seed gives the same result."),
]
_TIMEOUT = typer.Option("--timeout", metavar="SECONDS", help="The time limit; inf for none.")
Timeout = Annotated[float, _TIMEOUT]
TimeoutIfGiven = Annotated[float | None, _TIMEOUT]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
]
Radius = Annotated[
    int | None,
    typer.Option("--radius", metavar="N", help="A blast reaches at most N cells each way."),
]
Rows = Annotated[int | None, typer.Option("--rows", metavar="R", help="The number of rows.")]
Cols = Annotated[int | None, typer.Option("--cols", metavar="C", help="The number of columns.")]
Mines = Annotated[int | None, typer.Option("--mines", metavar="K", help="The total of mines.")]


def parse_cell(text: str, option: str) -> Cell:
    """ROW,COL as people type or paste it: 3,0 or [3, 0] or (3 0)."""
    found = re.fullmatch(r"[\s(\[]*(-?\d{1,18})(?:\s*,\s*|\s+)(-?\d{1,18})[\s)\]]*", text)
    if not found:
        raise GridError(f"{option} must be ROW,COL, such as 3,0, not {quote(text)}")
    return int(found[1]), int(found[2])


def typed_text(argument: str) -> str:
    """A word or title as it was typed. An ASCII-only locale hands other letters over as bytes."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        try:
            return os.fsencode(argument).decode()
        except UnicodeError:
            raise GridError(f"the argument {quote(argument)} is not UTF-8 text") from None
    return argument
