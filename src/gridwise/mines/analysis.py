"""All that the solver can say of a position: the odds, what is certain, and the move to make."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell, check_timeout
from gridwise.core.errors import GridError, Message, Option
from gridwise.core.grids import cells_where
from gridwise.core.notebook import Drawable
from gridwise.core.text import counted
from gridwise.mines.field import FLAG, MINE, Field, View
from gridwise.mines.formats.board import Board
from gridwise.mines.game import Game
from gridwise.mines.solver.clues import place, seconds_until
from gridwise.mines.solver.explanations import Explanation, explain_cell
from gridwise.mines.solver.hints import Hint, hint_from
from gridwise.mines.solver.odds import exact_risks
from gridwise.mines.solver.views import Risks, check_position


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Drawable):
    """What `analyze` finds."""

    view: View
    count: int
    probabilities: Risks
    hint: Hint | None
    """None once every safe cell is open."""
    start: Cell | None = None
    """The board's own start, while it is still hidden."""
    explanation: Explanation | None = None
    """Of the cell that was asked about."""

    @property
    def position(self) -> list[str]:
        """The view as rows of the .mine format: H is hidden, F a flag, ? a mine that is showing."""
        return [
            row.tobytes().decode() for row in np.frombuffer(b"012345678?FH", np.uint8)[self.view]
        ]

    @property
    def safe(self) -> list[Cell]:
        """The hidden cells that are provably safe."""
        return cells_where((self.view < 0) & (self.probabilities == 0))

    @property
    def mines(self) -> list[Cell]:
        """The hidden cells that are provably mines."""
        return cells_where((self.view < 0) & (self.probabilities == 1))

    @property
    def wrong_flags(self) -> list[Cell]:
        return cells_where((self.view == FLAG) & (self.probabilities == 0))

    def summary(self) -> str:
        safe, mines = counted(len(self.safe), "safe cell"), counted(len(self.mines), "certain mine")
        return f"{safe}, {mines} of {self.count:,}."

    def advice(self) -> Iterator[str]:
        about = self.explanation or self.hint
        if about is None:
            yield "Every safe cell is open."
        elif len(about.steps) < 2:
            yield about.reason
        else:
            yield f"{place(about.cell)} is {'a mine' if about.risk else 'safe'}:"
            for number, step in enumerate(about.steps, 1):
                yield f"{number:>3}. {'  ' * step.depth}{step.text}"
        if self.start is not None:
            yield f"The board names {place(self.start)} as its start, which is safe."
        if wrong := self.wrong_flags:
            yield f"Wrong flag{'s' * (len(wrong) > 1)}, with no mine: {place(*wrong)}."

    def table(self) -> Iterator[str]:
        """Opened cells as their counts, and hidden ones in percent: 0% or 100% only if certain."""
        for seen, chances in zip(self.view, self.probabilities, strict=True):
            yield " ".join(
                f"{number if 0 <= number < MINE else _percent(chance):>5}"
                for number, chance in zip(seen.tolist(), chances.tolist(), strict=True)
            )

    def to_dict(self) -> dict[str, Any]:
        cells = {"safe": self.safe, "mines": self.mines, "wrong_flags": self.wrong_flags}
        return {
            "probabilities": self.probabilities.tolist(),
            **{name: [*map(list, some)] for name, some in cells.items()},
            "hint": self.hint and self.hint.to_dict(),
            "position": self.position,
        } | ({"explanation": self.explanation.to_dict()} if self.explanation else {})

    def __repr__(self) -> str:
        return f"<Analysis: {self.summary()}>"


def analyze(
    position: Any,
    count: int | None = None,
    *,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Analysis:
    """The exact odds of a Board, a Game or a view, and a hint. Only what a player sees is used.

    `count` is the total of mines, where the position does not say it, and `cell` one to explain.
    Raises GaveUp as `probabilities` does.
    """
    seconds, start = check_timeout(timeout), None
    deadline = monotonic() + seconds
    if isinstance(position, Board | Field | Game):
        board = Board.of(position)
        position, start = np.where(board.exploded, np.int8(MINE), board.view), board.start
        count = board.count if count is None else count
    if count is None:
        unknown = "this position does not say how many mines there are: give "
        raise GridError(Message(unknown, Option("count", ...)))
    view, count = check_position(position, count)
    cell = None if cell is None else check_cell(cell, view.shape)
    risks = exact_risks(view, count, seconds)
    hint = hint_from(view, count, risks, deadline) if ((view < 0) & (risks < 1)).any() else None
    about = cell and explain_cell(view, count, cell, risks=risks, timeout=seconds_until(deadline))
    return Analysis(view, count, risks, hint, start if start and view[start] < 0 else None, about)


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.001), 0.999):.1%}"
