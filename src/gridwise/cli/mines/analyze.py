"""gridwise mines analyze"""

from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from gridwise.cli import inputs, options, output
from gridwise.cli.progress import progress
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GridError
from gridwise.core.grids import cells_where, mask_of
from gridwise.mines.field import FLAG, MINE, View
from gridwise.mines.solver.clues import place
from gridwise.mines.solver.hints import Hint, hint_from
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.views import Risks, check_position

if TYPE_CHECKING:
    from gridwise.draw.picture import Picture


def command(
    file: inputs.BoardFile,
    mines: options.Mines = None,
    timeout: options.Timeout = 60,
    *,
    reading: inputs.BoardReading,
    as_json: options.Json = False,
    out: options.Out = None,
) -> None:
    """Show each hidden cell's exact chance of a mine, and the move to make.

    In a position, H is hidden, F a flag and 0 to 8 an opened count. Only what a player sees is
    used, even if the file says where the mines are. Flags count as hidden cells, and those that
    are provably wrong are listed. Exits with 3 if the position is too tangled to count.

    \b
    Example:
      gridwise mines analyze HHHHH/H121H/HHHHH --mines 2
    """
    output.check_target(out)
    seconds = check_timeout(timeout)
    board = inputs.load_board(file, reading, mines=mines)
    if board.count is None:
        raise GridError("this position does not say how many mines there are: give --mines K")
    view, count = check_position(np.where(board.exploded, np.int8(MINE), board.view), board.count)
    with progress("Counting layouts"):
        deadline = monotonic() + seconds
        risks = exact_risks(view, count, seconds)
        unfinished = ((view < 0) & (risks < 1)).any()
        move = hint_from(view, count, risks, deadline) if unfinished else None

    safe, certain = (view < 0) & (risks == 0), (view < 0) & (risks == 1)
    wrong = cells_where(safe & (view == FLAG))
    summary = (
        f"{options.counted(int(safe.sum()), 'safe cell')}, "
        f"{options.counted(int(certain.sum()), 'certain mine')} of {count:,}."
    )
    advice = ["Every safe cell is open." if move is None else move.reason]
    if board.start is not None and view[board.start] < 0:
        advice.append(f"The board names {place(board.start)} as its start, which is safe.")
    if wrong:
        advice.append(f"Wrong flag{'s' * (len(wrong) > 1)}, with no mine: {place(*wrong)}.")

    def data() -> object:
        return {
            "probabilities": risks,
            "safe": np.argwhere(safe),
            "mines": np.argwhere(certain),
            "wrong_flags": wrong,
            "hint": None if move is None else _hint_data(move),
        }

    def picture() -> "Picture":
        from gridwise.draw.mines import odds_picture

        marked = mask_of(move.numbers if move else (), view.shape)
        rings = [move.cell] if move else []
        return odds_picture(view, risks, marked=marked, rings=rings, caption=summary)

    result = output.Result(
        lambda: [*_table(view, risks), summary, *advice], data, picture, view.size, lambda: advice
    )
    output.show(result, as_json=as_json, out=out)


def _hint_data(move: Hint) -> object:
    names = "cell", "risk", "reason", "kind", "numbers", "mines", "flagged"
    return {name: getattr(move, name) for name in names}


def _table(view: View, risks: Risks) -> Iterator[str]:
    """Opened cells as their counts, and hidden ones in percent: 0% or 100% only if certain."""
    for seen, chances in zip(view, risks, strict=True):
        yield " ".join(
            f"{number if 0 <= number < MINE else _percent(chance):>5}"
            for number, chance in zip(seen.tolist(), chances.tolist(), strict=True)
        )


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.001), 0.999):.1%}"
