"""gridwise bombs plan"""

from collections.abc import Iterator
from typing import Annotated

import typer

from gridwise import bombs
from gridwise.bombs import Clearing, Plan
from gridwise.cli import INTERRUPTED, inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.cells import cell_names
from gridwise.core.errors import GridError


def command(
    file: inputs.GridFile,
    count: Annotated[
        int | None, typer.Option("--bombs", metavar="K", help="Place at most K bombs.")
    ] = None,
    kill_all: Annotated[
        bool, typer.Option("--all", help="Kill every enemy in reach with the fewest bombs.")
    ] = False,
    radius: options.Radius = None,
    timeout: options.Timeout = 30,
    *,
    reading: inputs.Reading,
    as_json: options.Json = False,
    out: options.Out = None,
) -> int:
    """Place several bombs so that together they kill the most.

    Each enemy counts once. At the time limit, or on Ctrl-C, you get the best plan so far and how
    far from the best it can be at most.

    \b
    Example:
      gridwise bombs plan EE0EE/0E0E0/EE0EE --bombs 2
    """
    if kill_all == (count is not None):
        raise GridError("give either --bombs K or --all")
    output.check_target(out)
    grid = inputs.load_bombs(file, reading)
    found: Plan | Clearing | None = None
    status = 0

    def keep(better: Plan | Clearing) -> None:
        nonlocal found
        found = better
        report(*sorted((better.reached, better.bound)))

    try:
        with progress("Closing the gap") as report:
            if count is None:
                found = bombs.plan_all(grid, radius=radius, timeout=timeout, progress=keep)
            else:
                found = bombs.plan(grid, count, radius=radius, timeout=timeout, progress=keep)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if found is None:
        return status
    answer = found
    if not answer.optimal:
        if status:
            cause = "Interrupted"
        elif answer.too_large:
            cause = "The grid is too large for a proof, whatever the time"
        else:
            cause = f"No proof within the limit (--timeout {timeout:g})"
        streams.note(f"{cause}: this is the best plan so far, with a gap of {answer.gap:.2%}.")

    result = output.Result(
        lambda: [answer.summary(), *_places(answer)],
        answer.to_dict,
        output.drawn(answer),
        grid.size,
        lambda: _places(answer),
    )
    output.show(result, as_json=as_json, out=out)
    return status


def _places(found: Plan | Clearing) -> Iterator[str]:
    if found.cells:
        yield f"Bombs: {cell_names(found.cells)}"
    if isinstance(found, Clearing) and found.unreachable:
        yield f"Out of reach: {cell_names(found.unreachable)}"
