"""gridwise mines analyze"""

from typing import Annotated

import typer

from gridwise.cli import inputs, options, output, streams
from gridwise.cli.mines.positions import Screenshot, ask_for_total
from gridwise.cli.progress import progress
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
    size: Screenshot,
    reading: inputs.BoardReading,
    as_json: options.Json = False,
    out: options.Out = None,
) -> None:
    """Show each hidden cell's exact chance of a mine, and the move to make.

    FILE may be a screenshot of a game, as PNG or JPEG. The odds take the total of mines, from its
    counter or from --mines. Without it, only the cells that are certain for every total are shown.

    In a position, H is hidden, F a flag and 0 to 8 an opened count. Only what a player sees is
    used, even if the file says where the mines are. Flags count as hidden cells, and those that
    are provably wrong are listed. Exits with 3 if the position is too tangled to count.

    \b
    Example:
      gridwise mines analyze HHHHH/H121H/HHHHH --mines 2
    """
    output.check_target(out)
    to_explain = None if cell is None else options.parse_cell(cell, "--cell")
    board = inputs.load_board(file, reading, mines=mines, size=size, echo_picture=True)
    if not as_json:
        board = ask_for_total(board)
    with progress("Counting layouts"):
        analysis = analyze(board, cell=to_explain, timeout=timeout)
    result = output.Result.of(
        analysis,
        analysis.view,
        lambda: [*analysis.table(), analysis.summary(), *analysis.advice()],
        lambda: output.wrapped(analysis.advice()),
    )
    output.show(result, as_json=as_json, out=out)
    if analysis.count is None:
        usual = f" ({analysis.usual_count} is usual at this size)" if analysis.usual_count else ""
        streams.note(f"For the odds, give the total of mines with --mines K{usual}.")
        if to_explain is None and len(analysis.safe) + len(analysis.mines) > 1:
            streams.note("For the reason behind any cell, give --cell R,C.")
