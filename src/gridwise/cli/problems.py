"""gridwise problems"""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from gridwise.cli import options, output, streams
from gridwise.core.errors import GridError

if TYPE_CHECKING:
    from gridwise.picture.description import Picture

_WIDTH = 88


def command(
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="A problem, or its number on the practice sites."),
    ] = None,
    hint: Annotated[
        int | None,
        typer.Option("--hint", metavar="N", help="Show one hint: 1 is a nudge, 3 the key insight."),
    ] = None,
    approaches: Annotated[
        bool, typer.Option("--approaches", help="Show the solutions, from brute force to best.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Read a practice problem, with its examples, hints and solutions.

    With no NAME, the problems are listed in the order in which to learn them.

    \b
    Example:
      gridwise problems 200
      gridwise problems 200 --hint 1
      gridwise problems 200 --approaches
    """
    from gridwise.problems import all_problems, find_problem, page

    if name is None:
        if hint is not None or approaches:
            raise GridError(f"name a problem: one of {', '.join(all_problems())}")
        if as_json:
            streams.write([output.json_text([*map(page.summary, all_problems().values())])])
        else:
            streams.write([*page.list_lines(), "", "Read one: gridwise problems NAME"])
        return
    problem = find_problem(name)
    screen = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else _WIDTH
    width = max(min(screen, _WIDTH), 40)
    if as_json:
        asked = {} if hint is None else {"hint": page.hint(problem, hint)}
        streams.write([output.json_text(problem.to_dict() | asked)])
        return
    if hint is not None:
        streams.write(page.hint_lines(problem, hint, width))
    if approaches:
        streams.write(page.approach_lines(problem, width))
    if hint is None and not approaches:
        for part in page.page(problem, width):
            if isinstance(part, str):
                streams.write([part])
            else:
                _print_boards(part)


def _print_boards(boards: Sequence[tuple[str, "Picture"]]) -> None:
    """Side by side under their titles, with one legend."""
    from rich.segment import Segment

    from gridwise.picture.terminal import legend_lines, picture_lines

    colour = sys.stdout.isatty() and streams.wants_colour()
    blocks = [
        [[Segment(title)], *picture_lines(replace(picture, keys=()), _WIDTH, colour=colour)]
        for title, picture in boards
    ]
    widths = [max(map(Segment.get_line_length, block)) + 4 for block in blocks[:-1]]
    lines = []
    for *left, last in zip(*blocks, strict=True):
        padded = map(Segment.adjust_line_length, left, widths)
        lines.append([*chain.from_iterable(padded), *last])
    lines += legend_lines(boards[0][1], _WIDTH, colour=colour)
    output.print_segments(([Segment("  "), *line] for line in lines), colour=colour)
