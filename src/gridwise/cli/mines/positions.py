"""What the file of a position may leave out: the size of the board, and its total of mines."""

import sys
from typing import Annotated

from gridwise.cli import streams
from gridwise.cli.groups import Flag, Group
from gridwise.cli.mines.sizes import ROWS_AND_COLS
from gridwise.core.errors import GridError, quote
from gridwise.mines.board import Board, with_total
from gridwise.mines.screenshots import Size
from gridwise.mines.solver.odds import check_total
from gridwise.mines.usual import usual_total

Screenshot = Annotated[
    Size,
    Group(
        title="If the board runs off a screenshot",
        flags=ROWS_AND_COLS | {"cut": Flag(metavar="SIDES")},
    ),
]


def ask_for_total(board: Board) -> Board:
    """Ask at a terminal for a total that the board lacks. With no answer, it stays as it is."""
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if board.count is not None or not is_terminal:
        return board
    view = board.view_with_mines
    usual = usual_total(view)
    while True:
        try:
            if (count := _ask(usual)) is None:
                return board
            check_total(view, count)
            return with_total(board, count)
        except GridError as error:
            streams.note(error.message)


def _ask(usual: int | None) -> int | None:
    question = "How many mines does the board have in all? [a number, or Enter to skip] "
    if usual is not None:
        question = f"Does the board have the usual {usual} mines in all? [Y/n, or the number] "
    print(question, end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline().decode(errors="replace")
    if not line:  # Ctrl-D
        streams.note("")
        return None
    answer = line.strip().lower()
    if answer in ("n", "no"):
        return None if usual is None else _ask(None)
    if not answer or (usual is not None and answer in ("y", "yes")):
        return usual
    if not answer.isdecimal() or len(answer) > 18:
        raise GridError(f"expected a number of mines, not {quote(answer)}")
    return int(answer)
