"""gridwise mines huge"""

import re
from pathlib import Path
from typing import Annotated

import typer

from gridwise.cli import options, output, streams, tiles
from gridwise.cli.progress import progress
from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError, quote
from gridwise.mines.lazy import LazyField, Window

SIDE = 10**9
WINDOW = (16, 30)
KINDS = (*output.FILE_KINDS, ".zarr")

At = Annotated[
    str | None, typer.Option("--at", metavar="R,C", help="The window's top left cell; 0,0.")
]
Size = Annotated[
    str | None, typer.Option("--size", metavar="RxC", help="The window's rows and columns; 16x30.")
]
Tile = Annotated[
    str | None, typer.Option("--tile", metavar="RxC", help="The size of a Zarr chunk; 2048x2048.")
]
Out = Annotated[
    Path | None,
    options.out_option(
        "Write the window to a .txt, .json, .png or .svg file, or the whole field to .zarr."
    ),
]


def command(
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    seed: options.Seed = None,
    at: At = None,
    size: Size = None,
    tile: Tile = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    out: Out = None,
) -> None:
    """Show a window of a field that is too large to store, or write all of it to Zarr.

    The field is 10^9 x 10^9 with a mine in one cell of six, unless you say otherwise. The same
    size, mines and seed always give the same field.

    \b
    Examples:
      gridwise mines huge --seed 7 --at 500000000,123456789
      gridwise mines huge --rows 20000 --cols 20000 --mines 1000000 -o field.zarr
    """
    rows, cols = (SIDE if side is None else side for side in (rows, cols))
    field = LazyField(rows, cols, rows * cols // 6 if mines is None else mines, seed=seed)
    if out is not None and out.suffix.lower() == ".zarr":
        if at is not None or size is not None:
            raise GridError("a .zarr holds the whole field, so it takes no --at or --size")
        write_field(field, out, None if tile is None else parse_size(tile, "--tile"), scheduler)
        if as_json:
            streams.write([output.json_text(field.to_dict())])
    elif tile is not None or scheduler is not None:
        raise GridError("--tile and --scheduler are for writing a whole field: add -o FIELD.zarr")
    else:
        output.check_target(out, KINDS)
        corner = check_cell(options.parse_cell(at or "0,0", "--at"), field.shape, "--at")
        fitting = min(WINDOW[0], rows - corner[0]), min(WINDOW[1], cols - corner[1])
        shape = fitting if size is None else parse_size(size, "--size")
        window = Window(field, corner, shape)
        result = output.Result.of(window, window.cells, window.lines)
        output.show(result, as_json=as_json, out=out)
    if seed is None:
        streams.note(f"Seed {field.seed}.")


def write_field(field: LazyField, out: Path, tile: Cell | None, scheduler: str | None) -> None:
    from gridwise.large.fields import write_zarr

    with tiles.cluster(scheduler), progress("Writing") as report:
        write_zarr(field, out, tile=tile, progress=report)
    streams.note(f"Wrote {out}")


def parse_size(text: str, option: str) -> tuple[int, int]:
    """ROWSxCOLS, ROWS,COLS, or one number for a square."""
    found = re.fullmatch(r"\s*(\d{1,18})\s*(?:[xX×,]\s*(\d{1,18})\s*)?", text)
    if not found or not int(found[1]) or not int(found[2] or 1):
        raise GridError(f"{option} must be ROWSxCOLS, such as 16x30, not {quote(text)}")
    return int(found[1]), int(found[2] or found[1])
