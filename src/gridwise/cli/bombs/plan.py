"""gridwise bombs plan"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise import bombs
from gridwise.bombs import Clearing, Plan
from gridwise.cli import INTERRUPTED, inputs, options, output, streams
from gridwise.cli.options import counted
from gridwise.cli.progress import progress
from gridwise.core.cells import cell_names
from gridwise.core.errors import GridError

if TYPE_CHECKING:
    from gridwise.draw.picture import Picture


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
        report(*sorted((_reached(better), better.bound)))

    try:
        with progress("Closing the gap") as report:
            if count is None:
                found = bombs.plan_all(grid, radius=radius, timeout=timeout, on_progress=keep)
            else:
                found = bombs.plan(grid, count, radius=radius, timeout=timeout, on_progress=keep)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if found is None:
        return status
    answer = found
    if not answer.optimal:
        cause = "Interrupted" if status else f"No proof within the limit (--timeout {timeout:g})"
        streams.note(f"{cause}: this is the best plan so far, with a gap of {_gap(answer):.2%}.")

    def picture() -> "Picture":
        from gridwise.draw.bombs import blast_picture

        return blast_picture(grid, answer.cells, radius, caption=_summary(answer))

    result = output.Result(
        lambda: [_summary(answer), *_places(answer)],
        lambda: _data(answer),
        picture,
        grid.size,
        lambda: _places(answer),
    )
    output.show(result, as_json=as_json, out=out)
    return status


def _reached(found: Plan | Clearing) -> int:
    """The number that `bound` limits."""
    return found.kills if isinstance(found, Plan) else len(found.cells)


def _gap(found: Plan | Clearing) -> float:
    return abs(found.bound - _reached(found)) / max(found.bound, _reached(found), 1)


def _summary(found: Plan | Clearing) -> str:
    placed = f"{counted(len(found.cells), 'bomb')} kill{'s' * (len(found.cells) == 1)}"
    killed = counted(found.kills, "enemy", "enemies")
    if isinstance(found, Plan):
        proof = "proven the most" if found.optimal else f"no plan kills over {found.bound:,}"
    else:
        killed += ", all that are in reach"
        proof = "proven the fewest" if found.optimal else f"it takes at least {found.bound:,}"
    return f"{placed} {killed}: {proof}" + ("." if found.optimal else f" (gap {_gap(found):.2%}).")


def _places(found: Plan | Clearing) -> Iterator[str]:
    if found.cells:
        yield f"Bombs: {cell_names(found.cells)}"
    if isinstance(found, Clearing) and found.unreachable:
        yield f"Out of reach: {cell_names(found.unreachable)}"


def _data(found: Plan | Clearing) -> dict[str, object]:
    data = {name: value for name, value in vars(found).items() if not name.startswith("_")}
    return data | {"gap": _gap(found)}
