"""gridwise mines analyze"""

from typing import Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.mines import screenshots
from gridwise.cli.mines.totals import with_asked_total
from gridwise.cli.progress import progress
from gridwise.mines.board import to_symbols
from gridwise.mines.coach.analysis import analyze


def command(
    file: inputs.BoardFile,
    mines: options.Mines = None,
    cell: Annotated[
        str | None,
        typer.Option("--cell", metavar="R,C", help="Explain this cell, not the best move."),
    ] = None,
    timeout: options.Timeout = 60,
    *,
    size: screenshots.SizeOptions,
    reading: inputs.BoardReading,
    as_json: options.Json = False,
    out: options.Out = None,
) -> None:
    """Show each hidden cell's exact chance of a mine, and the move to make.

    FILE may be a screenshot of a game, as PNG or JPEG. The odds take the total of mines. Without
    it, only the cells that are certain for every total are shown.

    In a position, H is hidden, F a flag and 0 to 8 an opened count. Only what a player sees is
    used, even if the file says where the mines are. Flags count as hidden cells, and those that
    are provably wrong are listed. Exits with 3 if the position is too tangled to count.

    \b
    Example:
      gridwise mines analyze HHHHH/H121H/HHHHH --mines 2
    """
    output.check_target(out)
    asked = None if cell is None else options.parse_cell(cell, "--cell")
    board = inputs.load_board(file, reading, mines=mines, size=size)
    if file.lower().endswith((".png", ".jpg", ".jpeg")):
        rows = (row.tobytes().decode() for row in to_symbols(board, "mine"))
        for line in "The position that was read (H is hidden, F a flag):", *rows:
            streams.note(line)
    if not as_json:
        board = with_asked_total(board)
    with progress("Counting layouts"):
        found = analyze(board, cell=asked, timeout=timeout)
    result = output.Result(
        lambda: [*found.table(), found.summary(), *found.advice()],
        found.to_dict,
        output.drawn(found),
        found.view.size,
        lambda: output.wrapped(found.advice()),
    )
    output.show(result, as_json=as_json, out=out)
    if found.count is None:
        usual = f" ({found.usual_count} is usual at this size)" if found.usual_count else ""
        streams.note(f"For the odds, give the total of mines with --mines K{usual}.")
        if asked is None and len(found.safe) + len(found.mines) > 1:
            streams.note("For the reason behind any cell, give --cell R,C.")
