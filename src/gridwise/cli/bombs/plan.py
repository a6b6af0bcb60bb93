"""gridwise bombs plan"""

from typing import Annotated

import typer

from gridwise import bombs
from gridwise.bombs import Clearing, Plan
from gridwise.cli import INTERRUPTED, inputs, options, output, streams
from gridwise.cli.progress import progress
from gridwise.core.arrays import Codes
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
    reading: inputs.BombsReading,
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
    plan, interrupted = _search(grid, count, radius, timeout)
    if not plan.optimal:
        if interrupted:
            cause = "Interrupted"
        elif plan.too_large:
            cause = "The grid is too large for a proof, whatever the time"
        else:
            cause = f"No proof within the limit (--timeout {timeout:g})"
        streams.note(f"{cause}: this is the best plan so far, with a gap of {plan.gap:.2%}.")
    result = output.Result.of(plan, grid, lambda: [plan.summary(), *plan.places()], plan.places)
    output.show(result, as_json=as_json, out=out)
    return INTERRUPTED if interrupted else 0


def _search(
    grid: Codes, count: int | None, radius: int | None, timeout: float
) -> tuple[Plan | Clearing, bool]:
    """The best plan that was found, and whether Ctrl-C ended the search."""
    latest: Plan | Clearing | None = None

    def keep(better: Plan | Clearing) -> None:
        nonlocal latest
        latest = better
        report(*sorted((better.reached, better.bound)))

    try:
        with progress("Closing the gap") as report:
            if count is None:
                return bombs.plan_all(grid, radius=radius, timeout=timeout, progress=keep), False
            return bombs.plan(grid, count, radius=radius, timeout=timeout, progress=keep), False
    except KeyboardInterrupt:
        if latest is None:
            raise
        return latest, True
